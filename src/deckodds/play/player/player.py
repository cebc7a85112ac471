"""A network and the rules that it plays by: the way in to the kernel."""

import threading
from typing import Any, NamedTuple

import numpy as np

from deckodds.kernels.records import packed, zeros
from deckodds.model.errors import LimitError
from deckodds.play.machine.state import MOST_ROWS
from deckodds.play.player import games
from deckodds.play.player import records as k

Array = Any

_local = threading.local()


class Played(NamedTuple):
    outcomes: Array
    positions: Array
    turns: Array  # A row for each game.
    scores: Array  # What each class of card added, over all the games.
    hands: Array  # A row for each game, with the classes of its hand.
    snapshots: Array
    work: int = 0


class Player(NamedTuple):
    setup: Array
    network: Array

    def play(
        self,
        tasks: Array,
        batch: k.Batch,
        number: int,
        *,
        positions: int = 0,
        turns: int = 0,
        classes: int = 0,
        hand: int = 0,
        snapshots: int = 0,
    ) -> Played:
        """Play some of a seed's endless series of games. Each keyword makes room for a result."""
        if not hasattr(_local, "desks"):
            _local.desks = zeros(k.Desk)
        found = Played(
            zeros(k.Outcome, number),
            zeros(k.Position, positions),
            zeros(k.TurnOutcome, number * turns).reshape(number, turns),
            np.zeros(classes, np.int64),
            np.zeros((number, hand), np.int64),
            zeros(k.Snapshot, snapshots),
        )
        if games.play_games(*self, tasks, _local.desks, packed([batch]), *found[:-1]) < number:
            raise LimitError(
                f"A game passed {MOST_ROWS:,} cards seen, which is the limit.",
                "Add once to an effect, or use fewer copies of its cards.",
            )
        desk = _local.desks[0]
        return found._replace(
            positions=found.positions[: desk["noted"]],
            snapshots=found.snapshots[: desk["shown"]],
            work=int(desk["work"]),
        )
