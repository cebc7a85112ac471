"""Teaching a network, from nothing, by the games that it plays.

Each round plays games while the network learns from those of the rounds before. The rounds are the
same on any number of threads, and work is counted, not timed. So a deck always gets one network.
"""

from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from deckodds.kernels.records import LANES, NONE, zeros
from deckodds.model.run import Run
from deckodds.play.player import network
from deckodds.play.player import records as k
from deckodds.play.player.player import Array, Player
from deckodds.simulate.workers import Workers

LESSON_SEED = -1  # No user's seed, so that no figure comes from a game that was learnt from.

_ROUNDS, _BATCHES = 60, 4
_RATE = 12_000  # In millionths. It falls to nearly nothing by the last round.
_REPLAYS, _ROUNDS_REMEMBERED = 6, 8
_STEP_WORK = 0.3  # Of one step of gradient descent.
_MOST_POSITIONS = 25_000  # From a batch.
_POSITIONS_A_GAME = 60


class Lesson(NamedTuple):
    positions: Array
    work: int


def untaught(setup: Array) -> Player:
    inputs, net = int(setup["facts"]["inputs"][0]), zeros(k.Network)
    scattered = np.arange(inputs * LANES, dtype=np.int64) ** 2 % 65521 * 31421 % 65521 / 65521
    net["weights"]["lanes"][0, :inputs] = (scattered.reshape(inputs, LANES) - 0.5) * 0.04
    net["outputs"]["lanes"][0] = np.resize([-0.2, 0.2], LANES)
    return Player(setup, net)


def _learnt(player: Player, lessons: list[Lesson], rate: int) -> Array:
    positions = np.concatenate([each.positions.view(np.uint8) for each in lessons])
    net, steps = (
        player.network.copy(),
        _REPLAYS * sum(len(x.positions) for x in lessons[-_BATCHES:]),
    )
    network.learn(net, positions.view(lessons[0].positions.dtype), steps, rate, rate)
    return net


def _played(player: Player, tasks: Array, batch: k.Batch, games: int) -> Lesson:
    room = min(_POSITIONS_A_GAME * games, _MOST_POSITIONS)
    played = player.play(tasks, batch, games, positions=room)
    work = played.work + int(len(played.positions) * (1 + _REPLAYS * _STEP_WORK))
    return Lesson(played.positions.view(np.uint8).copy().view(played.positions.dtype), work)


def _do(_: None, job: Any) -> Any:
    return job()


def taught(
    player: Player,
    tasks: Array,
    *,
    work: float,
    most_games: int,
    hands: int,
    workers: Workers,
    run: Run,
) -> Player:
    """The player, after about so much work or so many games.

    `hands` is the number of rounds of mulligans to learn apart, or 0 to take them as they come.
    """
    lessons: list[Lesson] = []
    played, games = 0, 4
    for round_ in range(_ROUNDS + 1):
        rate = int(_RATE * (1.03 - round_ / _ROUNDS))
        jobs: list[Any] = [partial(_learnt, player, lessons, rate)] if lessons else []
        for at in range(_BATCHES if round_ < _ROUNDS else 0):
            hand = (round_ * _BATCHES + at) % hands if hands else NONE
            batch = k.Batch(seed=LESSON_SEED, first=played + at * games, round=hand)
            jobs.append(partial(_played, player, tasks, batch, games))
        check = partial(run.check, "Learning to play this deck", round_ / _ROUNDS)
        with closing(workers.map(_do, None, [(job,) for job in jobs], check)) as results:
            player = player._replace(network=next(results)) if lessons else player
            new = list(results)
        lessons = [*lessons, *new][-_ROUNDS_REMEMBERED * _BATCHES :]
        used, played = sum(each.work for each in new), played + len(new) * games
        work -= used
        affordable = min(work * games * _BATCHES / max(used, 1), most_games - played)
        games = max(1, min(int(affordable) // _BATCHES // max(_ROUNDS - round_ - 1, 1), 4 * games))
    return player
