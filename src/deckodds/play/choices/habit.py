"""What a request says about mulligans. Every question imports this, so it imports nothing."""

from typing import NamedTuple

KeepRules = tuple[tuple[int | None, str], ...]


class Habit(NamedTuple):
    """How a player mulligans."""

    keep: KeepRules = ()
    down_to: int | None = None
    bottom: str | None = None
    keep_cards: str | None = None
    is_ordinary: bool = False  # Whether ordinary mulligans settle what the others leave open.
