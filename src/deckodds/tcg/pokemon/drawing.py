"""Sentences that draw, look at the deck, or move cards between the hand and the other zones."""

import re

from deckodds.cards.program import Condition, Option, Rest, Step, Zone
from deckodds.tcg.pokemon import board as b
from deckodds.tcg.pokemon.actions import (
    UP_TO,
    Action,
    N,
    action_of,
    condition_if_possible,
    number,
    sentence,
)
from deckodds.tcg.pokemon.board import Board
from deckodds.tcg.pokemon.clauses import PRIZES
from deckodds.tcg.pokemon.nouns import cards_called
from deckodds.tcg.reading.shapes import Found, UnreadError

LOOK = "look at the top ([0-9]{1,2}) cards of your deck"
REST = (
    r"(shuffle the other cards back into your deck|discard the other cards"
    r"|(?:shuffle the other cards and put them|put the other cards?) on the bottom of your deck)"
)
_HOLDS_A_CARD = (Condition("hand", least=1),)
_HAND_TO_BOTTOM = Action((Step("bottom hand"),), "hand to the bottom", _HOLDS_A_CARD, is_sure=True)


def draw(cards: int) -> Action:
    return Action((Step("draw", cards),), f"draw {cards}", is_sure=True)


def rest_of(text: str) -> Rest:
    return "bottom" if "bottom" in text else "shuffle" if "back" in text else "graveyard"


def counted(count: str, phrase: str) -> str:
    """A number and a noun phrase, in short."""
    short = re.sub(r"in any combination of | cards?(?= |$)", "", phrase)
    return f"{number(count) if 'any' not in count else count} {short}"


def from_the_hand(count: str, phrase: str, to: Zone, board: Board) -> Action:
    kinds, cards = board.kinds(cards_called(phrase)), number(count)
    what = str(cards) if phrase.startswith("card") else counted(count, phrase)
    words = f"discard {what}" if to == "graveyard" else f"put {what} on the {to} of the deck"
    step = Step("move", cards, cards=kinds, source="hand", to=to)
    return Action((step,), words, (Condition("hand", kinds, cards),), is_sure=True)


@sentence(r"(draw [^.]+)\. If ([^.]+?), (draw [^.]+) instead")
def _draw_instead(found: Found, board: Board) -> Action:
    usual, other = action_of(found[1], board), action_of(found[3], board)
    if not (needs := condition_if_possible(found[2], board)):
        return usual if needs is None else other
    step = Step("if", options=(Option(other.steps, needs), Option(usual.steps)))
    return Action((step,), f"{usual.words}, or {other.words} if {found[2]}")


@sentence(f"(?:you draw|draw|each player draws|have each player draw) {N} (?:more )?cards?")
def _draw(found: Found, board: Board) -> Action:
    return draw(number(found[1]))


@sentence(
    r"(draw cards until [^.]+)\. Before drawing cards, "
    "you may discard any number of cards from your hand"
)
def _discard_and_draw_up(found: Found, board: Board) -> Action:
    step = Step("may move", number("any"), source="hand", to="graveyard")
    return Action((step,), "discard any cards").then(action_of(found[1], board))


@sentence("draw cards until you have ([0-9]{1,2}) cards in your hand")
def _draw_up(found: Found, board: Board) -> Action:
    size = int(found[1])
    options = [Option(draw(size - n).steps, (Condition("hand", most=n),)) for n in range(size)]
    needs = (Condition("hand", most=size - 1),)
    return Action((Step("if", options=tuple(options)),), f"draw up to a hand of {size}", needs)


@sentence("draw a card for each of your ([^.]+) in play")
def _draw_for_each(found: Found, board: Board) -> Action:
    count = Condition("play", board.kinds(cards_called(found[1])))
    return Action(
        (Step("draw", per=count),), f"draw 1 for each {found[1]}", (count._replace(least=1),)
    )


@sentence("discard your hand(?: and ([^.]+))?")
def _discard_hand(found: Found, board: Board) -> Action:
    return Action((Step("discard hand"),), "discard hand").then(action_of(found[1] or "", board))


@sentence(
    "(?:shuffle your hand into your|each player shuffles their hand into their) deck"
    "(?: and draws? ([0-9]{1,2}) cards)?"
)
def _shuffle_hand(found: Found, board: Board) -> Action:
    first = Action((Step("shuffle hand"),), "shuffle hand")
    return first.then(draw(int(found[1]))) if found[1] else first


@sentence("shuffle your hand and put it on the bottom of your deck")
def _bottom_hand(found: Found, board: Board) -> Action:
    return _HAND_TO_BOTTOM


@sentence(
    r"each player shuffles their hand and puts it on the bottom of their deck\. If either player "
    r"[^.]+ in this way, each player draws a card for each of their remaining Prize cards"
)
def _draw_for_prizes(found: Found, board: Board) -> Action:
    return _HAND_TO_BOTTOM._replace(needs=()).then(draw(PRIZES))


@sentence(f"discard {N} (?:other )?([^.]+) from your hand")
def _discard(found: Found, board: Board) -> Action:
    if "any" in found[1]:
        raise UnreadError
    return from_the_hand(found[1], found[2], "graveyard", board)


@sentence(f"put {N} (cards?) from your hand on (?:the )?(top|bottom) of your deck")
def _put_back(found: Found, board: Board) -> Action:
    return from_the_hand(found[1], found[2], "top" if found[3] == "top" else "bottom", board)


@sentence(
    "discard up to ([0-9]) ([^.]+) from your hand, and draw ([0-9]) cards for each card you "
    "discarded in this way"
)
def _discard_to_draw(found: Found, board: Board) -> Action:
    kinds, most = board.kinds(cards_called(found[2])), int(found[1])
    steps = (
        Step("move", cards=kinds, source="hand", to="seen"),
        Step("may move", most - 1, cards=kinds, source="hand", to="seen"),
        Step("draw", int(found[3]), per=Condition("seen")),
        Step("move all", source="seen", to="graveyard"),
    )
    words = f"discard up to {most} {found[2]}, draw {found[3]} for each"
    return Action(steps, words, (Condition("hand", kinds, 1),))


@sentence("discard the top ([0-9]{1,2}) cards of your deck")
def _mill(found: Found, board: Board) -> Action:
    return Action((Step("mill", int(found[1])),), f"discard the top {found[1]}")


@sentence(rf"{LOOK} and put ([0-9]) of them into your hand\. {REST}")
def _look_and_keep(found: Found, board: Board) -> Action:
    step = Step("look", int(found[1]), int(found[2]), rest=rest_of(found[3]))
    return Action((step,), f"look at {found[1]}, keep {found[2]}")


@sentence(
    rf"{LOOK}(?:\. You may|,) reveal {UP_TO} ([^.]+) you find there,? and put (?:it|them) into "
    rf"your hand\. {REST}"
)
def _look_for(found: Found, board: Board) -> Action:
    phrases = found[4].split(" and a ")  # "A Pokémon and a Trainer card" is one of each.
    first, *others = [board.kinds(cards_called(each)) for each in phrases]
    most, rest = number(found[3]), rest_of(found[5])
    steps = [Step("look", int(found[1]), most, first, rest="seen" if others else rest)]
    if others:
        steps += [Step("may move", cards=each, source="seen") for each in others]
        steps += rest_to(rest)
    return Action(tuple(steps), f"look at {found[1]}, keep {counted(found[3], found[4])}")


def rest_to(rest: Rest) -> list[Step]:
    """For the cards that were looked at, and not taken."""
    if rest == "shuffle":
        return [Step("move all", source="seen", to="library"), Step("shuffle")]
    return [Step("move all", source="seen", to=rest)]


@sentence(rf"{LOOK} and put an? ([^.]+) you find there onto your Bench\. {REST}")
def _look_to_bench(found: Found, board: Board) -> Action:
    kinds = board.for_the_bench(cards_called(found[2]))
    step = Step("look", int(found[1]), 1, kinds, "play", rest_of(found[3]))
    return Action((step,), f"look at {found[1]}, 1 {found[2]} to the Bench", (b.BENCH_HAS_ROOM,))


@sentence(f"put {UP_TO} ([^.]+) from your discard pile (into your hand|onto your Bench)")
def _recover(found: Found, board: Board) -> Action:
    cards, what = cards_called(found[3]), f"{counted(found[2], found[3])} from the discard pile"
    is_benched = found[4].endswith("Bench")
    kinds = board.for_the_bench(cards) if is_benched else board.kinds(cards)
    room = (b.BENCH_HAS_ROOM,) if is_benched else ()
    step = Step("move", cards=kinds, source="graveyard", to="play" if room else "hand", needs=room)
    words = f"put {what} on the Bench" if room else f"take {what}"
    return Action(
        _one_or_more(step, found[2]), words, (Condition("graveyard", kinds, 1), *room), True
    )


@sentence(f"shuffle {UP_TO} ([^.]+) from your discard pile into your deck")
def _recycle(found: Found, board: Board) -> Action:
    kinds = board.kinds(cards_called(found[3]))
    step = Step("move", cards=kinds, source="graveyard", to="library")
    words = f"shuffle in {counted(found[2], found[3])} from the discard pile"
    steps = (*_one_or_more(step, found[2]), Step("shuffle"))
    return Action(steps, words, (Condition("graveyard", kinds, 1),), is_sure=True)


def _one_or_more(step: Step, count: str) -> tuple[Step, ...]:
    """Where the cards are there for all to see, "up to" asks for one at least."""
    more = number(count) - 1
    return (step, step._replace(kind="may move", number=more)) if more else (step,)
