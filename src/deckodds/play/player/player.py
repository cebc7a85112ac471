"""A network, and the list that it plays: the way in to the kernel."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from deckodds.kernels.records import NONE, packed, zeros
from deckodds.model.errors import LimitError
from deckodds.play.compiled_rules import CompiledRules
from deckodds.play.machine.state import MOST_ROWS
from deckodds.play.player import games
from deckodds.play.player import records as k
from deckodds.play.problem import Problem

Array = Any

_desks: list[Array] = []  # Those that no thread is using.


class Room(NamedTuple):
    """How much of each optional result to keep."""

    positions: int = 0
    turns: int = 0
    classes: int = 0
    hand: int = 0
    snapshots: int = 0


class Played(NamedTuple):
    outcomes: Array
    positions: Array  # To learn from.
    turns: Array  # A row for each game.
    scores: Array  # What each class of card added, over all the games.
    hands: Array  # A row for each game, with the classes of its hand.
    snapshots: Array
    work: int = 0


def numbered(games: range) -> Array:
    return np.arange(len(games), dtype=np.int64) + games.start


def picked(games: Array, tasks: Array = 0) -> Array:
    picks = zeros(k.Pick, len(games))
    picks["game"], picks["task"] = games, tasks
    return picks


def play_games(
    setup: Array, network: Array, tasks: Array, batch: k.Batch, picks: Array, room: Room
) -> Played:
    number = len(picks)
    found = Played(
        zeros(k.Outcome, number),
        zeros(k.Position, room.positions),
        zeros(k.TurnOutcome, number * room.turns).reshape(number, room.turns),
        np.zeros(room.classes, np.int64),
        np.zeros((number, room.hand), np.int64),
        zeros(k.Snapshot, room.snapshots),
    )
    try:
        desks = _desks.pop()
    except IndexError:
        desks = zeros(k.Desk)
    if games.play_games(setup, network, tasks, desks, packed([batch]), picks, *found[:-1]) < number:
        raise LimitError(
            f"A game passed {MOST_ROWS:,} cards seen, which is the limit.",
            "Add once to an effect, or use fewer copies of its cards.",
        )
    found = found._replace(
        positions=found.positions[: desks["noted"][0]],
        snapshots=found.snapshots[: desks["shown"][0]],
        work=int(desks["work"][0]),
    )
    _desks.append(desks)
    return found


@dataclass(frozen=True)
class Player:
    """Plays one list for one problem. A seed and a game's number always give the same game."""

    problem: Problem
    rules: CompiledRules
    setup: Array
    network: Array
    task: Array
    pace: float = 1  # The work of a game.
    doubt: float = 1  # Roughly, the variance that a game adds to the chance.

    def play(
        self,
        seed: int,
        games: range | Array,
        room: Room | None = None,
        *,
        round_: int = NONE,
        only_judges: bool = False,
        foresight: int = 0,
    ) -> Played:
        """See `Batch` for the keywords. Where the question is a risk, `won` says that it came."""
        batch = k.Batch(seed=seed, round=round_, only_judges=only_judges, foresight=foresight)
        picks = picked(numbered(games) if isinstance(games, range) else games)
        played = play_games(self.setup, self.network, self.task, batch, picks, room or Room())
        played.outcomes["won"] ^= self.problem.avoids
        return played


@dataclass(frozen=True, kw_only=True)
class TakingSides(Player):
    """It goes first in the games with even numbers, and leaves the rest to the `second` player."""

    second: Player

    def play(self, seed: int, games: range | Array, room: Room | None = None, **how: Any) -> Played:
        """What there is `room` for is kept of the even games alone."""
        numbers = numbered(games) if isinstance(games, range) else games
        is_odd, outcomes = numbers % 2 == 1, zeros(k.Outcome, len(numbers))
        first = super().play(seed, numbers[~is_odd], room, **how)
        second = self.second.play(seed, numbers[is_odd], **how)
        outcomes[~is_odd], outcomes[is_odd] = first.outcomes, second.outcomes
        return first._replace(outcomes=outcomes, work=first.work + second.work)
