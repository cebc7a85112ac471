"""What was read of a deck that is goldfished, and what was not, for every kind of result."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Protocol, runtime_checkable

from deckodds.model.notes import Abridged
from deckodds.model.option_names import escape_marks, flag
from deckodds.model.results import LeftOut, PlayedCard, unread_names
from deckodds.model.wording import plural
from deckodds.report.blocks import Block, Headline, Line, Table
from deckodds.report.short import only_a_caveat

_LONGEST_PART, _ROOM_FOR_NAMES = 240, 44  # Characters.
_NONE_READ = "No card was read to do anything."


@runtime_checkable
class Goldfished(Protocol):
    """A result that may come from playing a deck. If it does not, `played` is None."""

    @property
    def played(self) -> Sequence[PlayedCard] | None: ...

    @property
    def left_out(self) -> Sequence[LeftOut]: ...


def with_played_cards(
    blocks: list[Block], played: Sequence[PlayedCard], left_out: Sequence[LeftOut]
) -> list[Block]:
    """The unread cards come right under the headline, as the figure may be too low for them."""
    unread = [each for each in left_out if not each.needs_opponent]
    warning, ending = [], [_played(played)]
    if not (played or unread):
        warning.append(only_a_caveat(_NONE_READ))
    if unread:
        advice = f"{flag('effect')} can say what they do."
        warning.append(Line(Abridged(f"{unread_line(played, left_out)} {advice}")))
        warning.append(only_a_caveat(unread_caveat(left_out)))
        rows = [[each.name, _shortened(each.part)] for each in unread]
        ending.append(Table(["card", "part"], rows, "What was not played", [0, 1], quiet=True))
    if names := dict.fromkeys(each.name for each in left_out if each.needs_opponent):
        less = f"With no combat and no opponent, these do less: {'; '.join(names)}."
        ending.append(Line(Abridged(less)))
    top = 1 if blocks and isinstance(blocks[0], Headline) else 0
    return [*blocks[:top], *warning, *blocks[top:], *ending]


def unread_line(played: Sequence[PlayedCard] | None, left_out: Sequence[LeftOut]) -> str:
    """Empty if every part that could matter is played."""
    names = dict.fromkeys(each.name for each in left_out if not each.needs_opponent)
    partly = {each.name for each in played or ()}
    groups = {
        "Not played": names.keys() - partly,
        "Played only in part": names.keys() & partly,
    }
    return " ".join(
        f"{label}: {'; '.join(name for name in names if name in own)}."
        for label, own in groups.items()
        if own
    )


def quiet_unread(played: Sequence[PlayedCard] | None, left_out: Sequence[LeftOut]) -> str:
    """For a quiet line, in an answer of which only some figures are played."""
    return Abridged(unread_line(played, left_out), unread_caveat(left_out, "the played figures"))


def unread_caveat(left_out: Sequence[LeftOut], what: str = "this") -> str:
    """For a short answer: how many cards are unread, and as many of their names as fit."""
    names = unread_names(tuple(left_out))
    fit = max(1, sum(room <= _ROOM_FOR_NAMES for room in accumulate(len(n) + 2 for n in names)))
    more = f" and {len(names) - fit} more" if names[fit:] else ""
    cards = f"{plural(len(names), 'card')} that could change {what} {'are' if names[1:] else 'is'}"
    return f"{cards} not fully played: {escape_marks('; '.join(names[:fit]))}{more}."


def _shortened(part: str) -> str:
    return part if len(part) <= _LONGEST_PART else f"{part[:_LONGEST_PART].rsplit(' ', 1)[0]} …"


def _played(played: Sequence[PlayedCard]) -> Block:
    if not played:
        return Line(Abridged(f"{_NONE_READ} {flag('effect')} can add some."))
    names: dict[str, list[str]] = {}
    for card in played:
        names.setdefault(card.steps, []).append(card.name)
    rows = [["; ".join(cards), steps] for steps, cards in names.items()]
    return Table(["cards", "played as"], rows, "What was read", text_columns=[0, 1], quiet=True)
