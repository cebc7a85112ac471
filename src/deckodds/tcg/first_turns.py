"""What `goldfish` shows of a game with no mana: its players' figures, and their words.

A game joins by a line in `OUTLINES`. Its reader also gives each Way and Ability a `worth`, for
which the player with no goal plays.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

# By game: a function from a list's Catalog to its Outline.
OUTLINES = {game: f"deckodds.tcg.{game}.first_turns:outline" for game in ("pokemon", "yugioh")}


class Aim(NamedTuple):
    """A chance for a player who aims at it, as `ask --goldfish --turn N` gives it."""

    key: str  # In JSON.
    label: str
    question: str


class Tally(NamedTuple):
    """A figure of the player with no goal, as each turn ends.

    "hand" and "play" count the `cards` there. "gained" counts those that effects have brought to
    the hand in that turn. "noted" is the chance that the turn has had the group or note `name`.
    """

    key: str
    label: str
    of: Literal["hand", "play", "gained", "noted"]
    cards: int = 0
    name: str = ""


class Outline(NamedTuple):
    turns: int  # Those that are shown by default, and that the player plans for.
    aims: tuple[Aim, ...]
    tallies: tuple[Tally, ...]
    player: str  # How the player with no goal plays, in a line.
    # For shown games: the game's words for some of Magic's, such as "exile {}". A play is told by
    # the name of its Way or Ability, and then the card's, unless that name has a {} for the card.
    words: Mapping[str, str]
    notes: tuple[str, ...] = ()
    aim_share: float = 0.55  # Of the work of a plain goldfish, for each aim.
