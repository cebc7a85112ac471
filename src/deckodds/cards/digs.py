"""Cards that dig: the steps that take some kinds of card from the top, as a question of odds."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from deckodds.cards.program import ANY, Kinds, Step
from deckodds.cards.steps import reads_top


class Want(NamedTuple):
    """Some hits, and how many of them may be taken."""

    cards: int  # A set of the deck's cards, as in a Formula.
    words: str
    most: int = 1


class Dig(NamedTuple):
    """A look at some shuffled cards. A card that several wants could take goes to only one."""

    looks_at: int | None  # None if it goes on until it has its hits, or is `in_hand`.
    wants: tuple[Want, ...]  # With none, it takes whatever it finds.
    in_hand: bool = False  # It needs all that it wants, among the other cards of the hand.
    hides: bool = False  # It keeps one card to play for free, so the costliest is of interest.
    case: str = ""  # What tells it from the card's other digs, such as "X = 4".


class DiggingCard(NamedTuple):
    """What a reader found on one card."""

    digs: tuple[Dig, ...] = ()
    unread: tuple[str, ...] = ()  # Text that seems to dig.
    needs_opponent: bool = False  # Whether it digs in another player's library.
    assumes: tuple[str, ...] = ()
    mana_value: int = 0
    lacks_text: bool = False
    is_unknown: bool = False  # Whether nothing says if it is a hit.


def digs_in(steps: Sequence[Step], wanted: Callable[[Kinds], Want]) -> Iterator[Dig]:
    """`wanted` gives the deck's cards of some kinds. A look whose size varies is passed over."""
    for at, step in enumerate(steps):
        for option in step.options:
            yield from digs_in(option.steps, wanted)
        if step.per or not step.number:
            continue
        if step.kind == "reveal until" and isinstance(step.cards, tuple):
            yield Dig(None, (wanted(step.cards)._replace(most=step.number),))
        elif step.kind == "look" or (step.kind == "take" and step.to == "seen"):
            takings = Counter({step.cards: step.takes})
            for each in _of_the_seen(steps[at + 1 :]):
                takings[each.cards] += step.number if each.kind == "move all" else each.number
            wants = [
                wanted(kinds)._replace(most=min(most, step.number))
                for kinds, most in takings.items()
                if isinstance(kinds, tuple) and kinds != ANY
            ]
            yield Dig(step.number, tuple(wants), hides=step.to == "attached")


def _of_the_seen(steps: Sequence[Step]) -> Iterator[Step]:
    """Those that move the cards just seen. A condition, such as room on the Bench, is met."""
    for step in takewhile(lambda step: not reads_top(step), steps):
        if len(step.options) == 1:
            yield from _of_the_seen(step.options[0].steps)
        elif step.source == "seen":
            yield step
