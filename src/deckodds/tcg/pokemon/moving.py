"""Sentences that attach or move Energy, switch the Active Pokémon, or take one out of play."""

from typing import Literal

from deckodds.cards.program import Condition, Kinds, Option, Step, Zone
from deckodds.tcg.pokemon import board as b
from deckodds.tcg.pokemon.actions import UP_TO, Action, N, number, sentence
from deckodds.tcg.pokemon.board import Board, Choice, kinds_of, maybe, when
from deckodds.tcg.pokemon.clauses import choice_of
from deckodds.tcg.pokemon.drawing import LOOK, REST, counted, rest_of, rest_to
from deckodds.tcg.pokemon.nouns import cards_called
from deckodds.tcg.pokemon.searching import SEARCH, basic_energies
from deckodds.tcg.reading.shapes import Found, UnreadError

_TO = "to ([^.]+?)( in any way you like)?"
_Source = Literal["hand", "graveyard", "seen", "library"]
_SOURCES: dict[str, _Source] = {"hand": "hand", "discard pile": "graveyard"}
_MOST_MOVED = 4  # Of "any amount of Energy".


def _energy(phrase: str, board: Board) -> Kinds:
    if "Energy" not in phrase:
        raise UnreadError
    return board.kinds(cards_called(phrase))


def _attaching(kinds: Kinds, source: Zone, most: int) -> Step:
    if source == "library":
        return Step("search", most, cards=kinds, to="attached")
    return Step("may move", most, cards=kinds, source=source, to="attached")


def _attach(
    kinds: Kinds, most: int, source: _Source, to: str, board: Board, *, is_spread: bool
) -> Action:
    """From the hand or the discard pile, the first card is no choice."""
    there = () if source == "library" else (Condition(source, kinds, 1),)
    one = _attaching(kinds, source, 1)
    first = one._replace(kind="move") if source in ("hand", "graveyard") else one
    more: tuple[Step, ...] = (_attaching(kinds, source, most - 1),) if most > 1 else ()
    if to == "this Pokémon":
        return Action((first, *more), "", there, first is not one, source != "library")
    if to.startswith("each"):
        raise UnreadError
    takers = choice_of(to, board)
    if is_spread:
        more = when(there, takers.pick, one) * (most - 1)
    steps, needs = (takers.pick, first, *more), (*there, takers.exists)
    return Action(steps, "", needs, first is not one, source != "library")


@sentence(f"attach {UP_TO} ([^.]+) from your (hand|discard pile) {_TO}")
def _attach_from(found: Found, board: Board) -> Action:
    kinds, most, source = _energy(found[3], board), number(found[2]), _SOURCES[found[4]]
    action = _attach(kinds, most, source, found[5], board, is_spread=bool(found[6]))
    return action._replace(
        words=f"attach {counted(found[2], found[3])} from the {found[4]} to {found[5]}"
    )


@sentence(f"{SEARCH} {UP_TO} ([^.]+) and attach (?:it|them) {_TO}")
def _search_and_attach(found: Found, board: Board) -> Action:
    kinds, most = _energy(found[3], board), number(found[2])
    action = _attach(kinds, most, "library", found[4], board, is_spread=bool(found[5]))
    return action._replace(
        words=f"attach {counted(found[2], found[3])} from the deck to {found[4]}"
    )


@sentence(rf"{LOOK} and attach {UP_TO} ([^.]+) you find there {_TO}\. {REST}")
def _look_and_attach(found: Found, board: Board) -> Action:
    seen, kinds = int(found[1]), _energy(found[4], board)
    most = min(number(found[3]), seen)
    action = _attach(kinds, most, "seen", found[5], board, is_spread=bool(found[6]))
    steps = (Step("take", seen, to="seen"), *when(action.needs, *action.steps))
    words = f"look at {seen}, attach {counted(found[3], found[4])} to {found[5]}"
    return Action((*steps, *rest_to(rest_of(found[7]))), words, action.needs[1:])


@sentence(
    rf"{SEARCH} up to 2 Basic Energy cards of different types and put 1 of them into your hand\. "
    "Attach the other to ([^.]+)"
)
def _take_one_attach_one(found: Found, board: Board) -> Action:
    types, takers, options = basic_energies(board), choice_of(found[1], board), []
    for cards in types:
        others = kinds_of(card for each in types if each is not cards for card in each)
        attach = (takers.pick, _attaching(others, "library", 1)) if others else ()
        keep = (Step("move all", source="seen"), *attach)
        options.append(Option(keep, (Condition("seen", kinds_of(cards), 1),)))
    every = kinds_of(card for cards in types for card in cards)
    steps = (Step("search", cards=every, to="seen"), Step("if", options=tuple(options)))
    return Action(steps, f"search 1 Basic Energy, attach 1 of another type to {found[1]}")


def _to_two(takers: Choice, attach: Step) -> tuple[Step, ...]:
    """Two Pokémon get a card each."""
    unmarked = takers.that(b.UNMARKED)
    second = maybe((unmarked.exists,), unmarked.pick, attach)
    return (takers.pick, attach, b.MARK, second, *b.UNMARK)


@sentence(
    rf"choose up to 2 of (your [^.]+)\. For each of those Pokémon, {SEARCH} an? ([^.]+) and attach "
    "it to that Pokémon"
)
def _search_for_two(found: Found, board: Board) -> Action:
    takers, step = choice_of(found[1], board), _attaching(_energy(found[2], board), "library", 1)
    words = f"attach {counted('1', found[2])} from the deck to each of 2 of {found[1]}"
    return Action(_to_two(takers, step), words, (takers.exists,))


@sentence(
    "choose up to 2 of (your [^.]+) and attach an? ([^.]+) from your discard pile to each of them"
)
def _recover_for_two(found: Found, board: Board) -> Action:
    takers, kinds = choice_of(found[1], board), _energy(found[2], board)
    step = Step("move", cards=kinds, source="graveyard", to="attached")
    words = f"attach {counted('1', found[2])} from the discard pile to each of 2 of {found[1]}"
    needs = (takers.exists, Condition("graveyard", kinds, 1))
    return Action(_to_two(takers, step), words, needs, True, True)


def _gathering(kinds: Kinds, givers: Choice, takers: Choice, most: int, *, is_one: bool) -> Action:
    """Energy moves from one Pokémon or, without `is_one`, from several."""
    givers = givers.that(Condition("attached", kinds, 1))
    lift = Step("move", cards=kinds, source="attached", to="seen")
    more = (maybe((givers.exists,), givers.pick, lift),) * (most - 1)
    if is_one and more:
        more = (lift._replace(kind="may move", number=most - 1),)
    drop = Step("move all", source="seen", to="attached")
    steps = (givers.pick, lift, *more, takers.pick, drop)
    if is_one:  # It may not go back where it came from.
        steps = (givers.pick, lift, *more, b.MARK, takers.that(b.UNMARKED).pick, drop, *b.UNMARK)
    return Action(steps, "", (givers.exists, takers.exists, b.HAS_A_BENCH), is_for_attacks=True)


@sentence(f"move {UP_TO} ([^.]*Energy) from ([^.]+?) to ((?:another of )?your [^.]+)")
def _move_energy(found: Found, board: Board) -> Action:
    kinds, most = _energy(found[3], board), min(number(found[2]), _MOST_MOVED)
    givers, takers = choice_of(found[4], board), choice_of(found[5], board)
    action = _gathering(kinds, givers, takers, most, is_one=found[4].startswith("1 of"))
    return action._replace(
        words=f"move {counted(found[2], found[3])} from {found[4]} to {found[5]}"
    )


@sentence(
    r"switch (?:it|this Pokémon) with your Active Pokémon(\. If you do, you may move any amount of "
    "Energy from your other Pokémon to this Pokémon)?"
)
def _step_in(found: Found, board: Board) -> Action:
    action = Action(b.SWITCH_IN, "switch it in", (b.BENCHED,), True, True)
    if not found[1]:
        return action
    gather = _gathering(b.ENERGY, b.THE_BENCH, b.THE_ACTIVE, _MOST_MOVED, is_one=False)
    steps = (*action.steps, maybe(gather.needs, *gather.steps))
    return action._replace(
        steps=steps, words=f"switch it in, move up to {_MOST_MOVED} Energy to it"
    )


@sentence("switch (your Active [^.]+) with (1 of your Benched [^.]+)")
def _switch(found: Found, board: Board) -> Action:
    return _switching(found[1], found[2], board)


@sentence("switch (1 of your Benched [^.]+) with (your Active [^.]+)")
def _switch_from_the_bench(found: Found, board: Board) -> Action:
    return _switching(found[2], found[1], board)


def _switching(old: str, new: str, board: Board) -> Action:
    active, benched = choice_of(old, board), choice_of(new, board)
    steps, needs = (benched.pick, *b.SWITCH_IN), (active.exists, benched.exists)
    return Action(steps, f"switch {old} with {new.rstrip(',')}", needs, True, True)


@sentence(f"discard {N} ([^.]*Energy) from this Pokémon")
def _discard_energy(found: Found, board: Board) -> Action:
    kinds, cards = _energy(found[2], board), number(found[1])
    step = Step("move", cards, cards=kinds, source="attached", to="graveyard")
    words = f"discard {counted(found[1], found[2])} from it"
    return Action((step,), words, (Condition("attached", kinds, cards),), is_sure=True)


@sentence("shuffle (?:it|this Pokémon) and all attached cards into your deck")
def _shuffle_it_away(found: Found, board: Board) -> Action:
    steps = (Step("leave", to="library"), Step("shuffle"), *b.FILL_ACTIVE_SPOT)
    return Action(steps, "shuffle it into the deck", (b.HAS_A_BENCH,))


@sentence("put (1 of your [^.]+) and all attached cards into your hand")
def _pick_up(found: Found, board: Board) -> Action:
    cards = choice_of(found[1], board)
    steps = (cards.pick, Step("leave", to="hand"), *b.FILL_ACTIVE_SPOT)
    return Action(steps, f"return {found[1]} to the hand", (cards.exists, b.HAS_A_BENCH))
