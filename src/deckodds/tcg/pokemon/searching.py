"""Sentences that search the deck for the hand or the Bench, and those that evolve a Pokémon."""

import re
from collections.abc import Iterable

from deckodds.cards.program import Condition, Option, Step, Test, Zone
from deckodds.tcg.pokemon import board as b
from deckodds.tcg.pokemon.actions import UP_TO, Action, number, sentence
from deckodds.tcg.pokemon.board import Board, Choice, kinds_of
from deckodds.tcg.pokemon.drawing import counted
from deckodds.tcg.pokemon.nouns import cards_called
from deckodds.tcg.pokemon.printed import Printed
from deckodds.tcg.reading.shapes import Found, UnreadError

SEARCH = "search your deck for"

_NEXT_KIND = re.compile(r"(?:,| and|, and) (?=an? )")
_SOUGHT = re.compile(f"{UP_TO} (.+)")


def basic_energies(board: Board) -> list[list[Printed]]:
    """Those of each type."""
    cards = [card for card in board.cards if card.is_energy and card.kind == "basic"]
    return [[c for c in cards if c.types == t] for t in dict.fromkeys(c.types for c in cards)]


def _searches(text: str, to: Zone, board: Board) -> Action:
    """For "a Pokémon, an Item card, and up to 2 Energy cards"."""
    steps, words = [], []
    room = (b.BENCH_HAS_ROOM,) if to == "play" else ()
    for part in _NEXT_KIND.split(text):
        if not (found := _SOUGHT.fullmatch(part)):
            raise UnreadError
        cards = cards_called(found[3])
        kinds = board.for_the_bench(cards) if room else board.kinds(cards)
        steps.append(Step("search", number(found[2]), cards=kinds, to=to, needs=room))
        words.append(counted(found[2], found[3]))
    place = {"play": " to the Bench", "top": " to the top", "graveyard": " to discard"}.get(to, "")
    return Action(tuple(steps), f"search {' and '.join(words)}{place}", room)


@sentence(f"{SEARCH} ([^.]+?)(?: or ([0-9] [^.]+))? and put (?:it|them) into your hand")
def _to_the_hand(found: Found, board: Board) -> Action:
    first = _searches(found[1], "hand", board)
    if not found[2]:
        return first
    other = _searches(found[2], "hand", board)
    step = Step("choose", options=(Option(first.steps), Option(other.steps)))
    return Action((step,), f"{first.words}, or {other.words}")


@sentence(
    f"{SEARCH} any number of Basic Energy cards of different types and put them into your hand"
)
def _one_of_each_type(found: Found, board: Board) -> Action:
    steps = tuple(Step("search", cards=kinds_of(cards)) for cards in basic_energies(board))
    return Action(steps, "search 1 Basic Energy of each type")


@sentence(f"{SEARCH} ([^.]+) and put (?:it|them) onto your Bench")
def _to_the_bench(found: Found, board: Board) -> Action:
    if "Item" in found[1]:  # Fossils.
        raise UnreadError
    return _searches(found[1], "play", board)


@sentence(f"{SEARCH} ([^.]+) and discard them")
def _to_the_discard_pile(found: Found, board: Board) -> Action:
    return _searches(found[1], "graveyard", board)


@sentence(
    rf"{SEARCH} ([^.]+)[,.] shuffle your deck, then put (?:that card|those cards) on top of it"
)
def _to_the_top(found: Found, board: Board) -> Action:
    return _searches(found[1], "top", board)


@sentence(
    rf"reveal up to ([0-9]) ([^.]+) in your hand and put them into your deck\. If you do, {SEARCH} "
    "up to that many ([^.]+) and put them into your hand"
)
def _trade(found: Found, board: Board) -> Action:
    given, sought = (board.kinds(cards_called(found[at])) for at in (2, 3))
    options = tuple(
        Option(
            (
                Step("move", n, cards=given, source="hand", to="library"),
                Step("search", n, cards=sought),
            ),
            (Condition("hand", given, n),),
        )
        for n in range(1, int(found[1]) + 1)
    )
    words = f"trade up to {found[1]} {found[2]} for {found[3]} from the deck"
    return Action((Step("choose", options=options),), words, (Condition("hand", given, 1),))


def _evolving(
    pairs: Iterable[tuple[Printed, list[Printed]]],
    source: Zone,
    where: Test,
) -> Step:
    """The choice of one card, to put onto one of the Pokémon that it is paired with."""
    options = []
    for card, earlier in pairs:
        base, kinds = Choice(kinds_of(earlier), where), kinds_of([card])
        held = (Condition("hand", kinds, 1),) if source == "hand" else ()
        step = Step("move" if held else "search", cards=kinds, to="evolved")
        options += [Option((base.pick, step), (base.exists, *held))] if earlier else []
    return Step("choose", options=tuple(options))


@sentence(
    r"choose 1 of your (Basic [^.]+)\. If you have a Stage 2 card in your hand that evolves from "
    r"that Pokémon, put [^.]+ to evolve it, skipping the Stage 1\. You can't use this card during "
    "your first turn or on a [^.]+ that was put into play this turn"
)
def _skip_a_stage(found: Found, board: Board) -> Action:
    allowed, tops = cards_called(found[1]), board.playable(lambda card: card.kind == "stage2")
    pairs = [(card, list(filter(allowed, board.basics_under(card)))) for card in tops]
    lines = [f"{earlier[0].name} to {card.name}" for card, earlier in pairs if earlier]
    words = f"evolve {' or '.join(dict.fromkeys(lines)) or 'nothing in this deck'}"
    step = _evolving(pairs, "hand", (b.SETTLED,))
    return Action((step,), words, (b.AFTER_TURN_ONE,))


@sentence(
    rf"{SEARCH} a (card that has no Abilities) and evolves from 1 of your Pokémon, and put it onto "
    r"that Pokémon to evolve it\. You can use this card on a Pokémon you put down when you were "
    "setting up to play or on a Pokémon that was put into play this turn"
)
def _evolve_at_once(found: Found, board: Board) -> Action:
    pairs = [(card, board.earlier_stage(card)) for card in board.playable(cards_called(found[1]))]
    words = "evolve any Pokémon at once, into one with no Abilities from the deck"
    return Action((_evolving(pairs, "library", ()),), words)
