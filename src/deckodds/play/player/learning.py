"""A player for some problems: it learns their values by playing them, and then plays for figures."""

import os
import threading
from contextlib import closing
from typing import Any, NamedTuple

import numpy as np

from deckodds.kernels.records import LANES, NONE, packed, zeros
from deckodds.model.errors import LimitError
from deckodds.model.run import Run
from deckodds.play.machine.state import MOST_ROWS
from deckodds.play.player import games, network
from deckodds.play.player import records as k
from deckodds.simulate.workers import Workers

P = lambda name, default: type(default)(os.environ.get(name, default))

_LESSON_SEED = P(
    "LS", -2
)  # No user's seed, so that no figure comes from a game that was learnt from.
_ROUNDS, _BATCHES = P("ROUNDS", 60), 4
_RATE, _REPLAYS, _WINDOW = P("RATE", 0.012), P("REPLAYS", 8.0), P("WINDOW", 8)
_POSITIONS_A_GAME = 40
_HANDS = 1500

_local = threading.local()


class Played(NamedTuple):
    outcomes: Any
    work: int
    positions: Any
    turns: Any
    scores: Any
    hands: Any
    frames: Any


class Player(NamedTuple):
    setup: Any
    network: Any

    def play(
        self,
        tasks: Any,
        batch: games.Batch,
        number: int,
        *,
        positions: int = 0,
        turns: int = 0,
        classes: int = 0,
        hand: int = 0,
        frames: int = 0,
    ) -> Played:
        """Play some of a seed's endless series of games. The keywords make room for more results."""
        if not hasattr(_local, "desk"):
            _local.desk = zeros(k.Desk)
        desk = _local.desk
        desk["work"] = 0
        found = Played(
            zeros(k.Outcome, number),
            0,
            zeros(k.Position, positions),
            zeros(k.TurnOutcome, number * turns).reshape(number, turns),
            np.zeros(classes, np.int64),
            np.zeros((number, hand), np.int64),
            zeros(k.Frame, frames),
        )
        arrays = (found.outcomes, *found[2:])
        filled = games.play_games(self.setup, self.network, tasks, desk, packed([batch]), *arrays)
        if filled == games.TOO_MANY_CARDS:
            raise LimitError(
                f"A game passed {MOST_ROWS:,} cards seen, which is the limit.",
                "Add once to an effect, or use fewer copies of its cards.",
            )
        return found._replace(
            work=int(desk["work"][0]),
            positions=found.positions[:filled],
            frames=found.frames[:filled],
        )


def untaught(setup: Any, inputs: int) -> Player:
    net = zeros(k.Network)
    scattered = np.arange(inputs * LANES, dtype=np.int64) ** 2 % 65521 * 31421 % 65521 / 65521
    net["weights"]["lanes"][0, :inputs] = (scattered.reshape(inputs, LANES) - 0.5) * P("INIT", 0.04)
    net["outputs"]["lanes"][0] = np.resize([-1, 1], LANES) * P("OUT", 0.2)
    return Player(setup, net)


def _job(shared: Any, kind: str, *arguments: Any) -> Any:
    player, tasks = shared
    if kind == "learn":
        net = player.network.copy()
        network.learn(net, *arguments)
        return net
    batch, number = arguments
    played = player.play(tasks, batch, number, positions=_POSITIONS_A_GAME * number)
    return played.positions.copy(), played.work


def taught(
    player: Player, tasks: Any, work: float, most_games: int, workers: Workers, run: Run
) -> tuple[Player, float]:
    """The player after about so much work, and the work of one of its games.

    Each round plays games while the network learns from those of the rounds before. So the result
    is the same on any number of threads.
    """
    lessons: list[Any] = []
    played, spent, number, per_game = 0, 0, 8, 0.0
    for round_ in range(_ROUNDS + 1):

        def check() -> None:
            run.check("Learning to play this deck", round_ / _ROUNDS)

        jobs: list[tuple[Any, ...]] = []
        if lessons:
            positions = np.concatenate(lessons[-_WINDOW * _BATCHES :])
            steps = int(_REPLAYS * sum(map(len, lessons[-_BATCHES:]))) if len(positions) else 0
            rate = int(1e6 * _RATE * (1.03 - round_ / _ROUNDS))
            jobs.append(("learn", positions, steps, rate, round_))
        for at in range(_BATCHES if round_ < _ROUNDS else 0):
            batch = games.Batch(seed=_LESSON_SEED, first=played + at * number, round=NONE)
            jobs.append(("play", batch, number))
        with closing(workers.map(_job, (player, tasks), jobs, check)) as results:
            if lessons:
                player = player._replace(network=next(results))
            done = list(results)
        if done:
            lessons = [*lessons[-_WINDOW * _BATCHES :], *(positions for positions, _ in done)]
            used = sum(each for _, each in done)
            played, spent, per_game = (
                played + _BATCHES * number,
                spent + used,
                used / (_BATCHES * number),
            )
            left = max(_ROUNDS - round_ - 1, 1)
            wanted = min((work - spent) / max(per_game, 1), most_games - played) / left / _BATCHES
            number = max(1, int(min(wanted, 4 * number)))
    if os.environ.get("SAY"):
        print(
            "  trained on",
            played,
            "games;",
            int(per_game),
            "work a game;",
            sum(map(len, lessons[-4:])) / (4 * number),
            "positions",
        )
    return player, per_game
