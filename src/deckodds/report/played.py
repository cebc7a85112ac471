"""What was read of a deck that is goldfished, and what was not, for every kind of result."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from deckodds.model.option_names import flag
from deckodds.model.results import LeftOut, PlayedCard
from deckodds.report.blocks import Block, Headline, Line, Table

_LONGEST_PART = 90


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
    if unread:
        advice = f"{flag('effect')} can say what they do."
        warning.append(Line(f"{unread_line(played, left_out)} {advice}"))
        rows = [[each.name, _shortened(each.part)] for each in unread]
        ending.append(Table(["card", "part"], rows, "What was not played", text_columns=[0, 1]))
    if names := dict.fromkeys(each.name for each in left_out if each.needs_opponent):
        ending.append(Line(f"With no combat and no opponent, these do less: {'; '.join(names)}."))
    top = 1 if blocks and isinstance(blocks[0], Headline) else 0
    return [*blocks[:top], *warning, *blocks[top:], *ending]


def unread_line(played: Sequence[PlayedCard] | None, left_out: Sequence[LeftOut]) -> str:
    """Empty if every part that could matter is played."""
    names = dict.fromkeys(each.name for each in left_out if not each.needs_opponent)
    partly = {each.name for each in played or ()}
    groups = {
        "Not played, though they seem to make mana or find cards": names.keys() - partly,
        "Played only in part": names.keys() & partly,
    }
    return " ".join(
        f"{label}: {'; '.join(name for name in names if name in own)}."
        for label, own in groups.items()
        if own
    )


def _shortened(part: str) -> str:
    return part if len(part) <= _LONGEST_PART else f"{part[:_LONGEST_PART].rsplit(' ', 1)[0]} …"


def _played(played: Sequence[PlayedCard]) -> Block:
    if not played:
        return Line(f"No card was read to make mana or find cards. {flag('effect')} can add some.")
    names: dict[str, list[str]] = {}
    for card in played:
        names.setdefault(card.steps, []).append(card.name)
    rows = [["; ".join(cards), steps] for steps, cards in names.items()]
    return Table(["cards", "played as"], rows, "What was read", text_columns=[0, 1])
