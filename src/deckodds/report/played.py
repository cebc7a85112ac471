"""What was read of a deck that is goldfished, and what was not, for every kind of result."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from deckodds.model.option_names import flag
from deckodds.model.results import PlayedCard
from deckodds.report.blocks import Block, Headline, Line, Table


@runtime_checkable
class Goldfished(Protocol):
    """A result that may come from playing a deck. If it does not, `played` is None."""

    @property
    def played(self) -> Sequence[PlayedCard] | None: ...

    @property
    def unread(self) -> Sequence[str]: ...


def with_played_cards(
    blocks: list[Block], played: Sequence[PlayedCard], unread: Sequence[str]
) -> list[Block]:
    """The unread cards come right under the headline, as the figure may be too low for them."""
    warning = []
    if unread:
        names = "; ".join(unread)
        text = f"Not played, though they seem to make mana or find cards: {names}."
        warning.append(Line(f"{text} {flag('effect')} can say what they do."))
    top = 1 if blocks and isinstance(blocks[0], Headline) else 0
    return [*blocks[:top], *warning, *blocks[top:], _played(played)]


def _played(played: Sequence[PlayedCard]) -> Block:
    if not played:
        return Line(f"No card was read to make mana or find cards. {flag('effect')} can add some.")
    names: dict[str, list[str]] = {}
    for card in played:
        names.setdefault(card.steps, []).append(card.name)
    rows = [["; ".join(cards), steps] for steps, cards in names.items()]
    return Table(["cards", "played as"], rows, "What was read", text_columns=[0, 1])
