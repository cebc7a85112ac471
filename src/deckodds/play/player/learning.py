"""Teaching a network, from nothing, by the games that it plays.

Each round plays games while the network learns from those of the rounds before. The rounds are the
same on any number of threads, and work is counted, not timed. So a deck always gets one network.
"""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from deckodds.kernels.records import LANES, NONE, joined, zeros
from deckodds.model.run import Run
from deckodds.play.player import network
from deckodds.play.player import records as k
from deckodds.play.player.player import Array, Room, numbered, picked, play_games
from deckodds.simulate.workers import Workers

LESSON_SEED = -1  # No user's seed, so that no figure comes from a game that was learnt from.

_ROUNDS, _BATCHES = 60, 4
_RATE = 12_000  # In millionths. It falls to nearly nothing by the last round.
_REPLAYS, _ROUNDS_REMEMBERED = 6, 8
_MOST_POSITIONS = 25_000  # From a batch.
_POSITIONS_A_GAME = 60
_LEAST_DOUBT = 0.03
_LURE, _LURED_ROUNDS = 0.001, 15  # It fades, so that it misleads no finished player.


class Syllabus(NamedTuple):
    setup: Array
    tasks: Array
    hands: int  # The rounds of mulligans to learn apart, or 0 to take hands as they come.


class _Lesson(NamedTuple):
    positions: Array
    work: int
    tasks: Array
    won: Array


def untaught(setup: Array) -> Array:
    inputs, net = int(setup["facts"]["inputs"][0]), zeros(k.Network)
    scattered = np.arange(inputs * LANES, dtype=np.int64) ** 2 % 65521 * 31421 % 65521 / 65521
    net["weights"]["lanes"][0, :inputs] = (scattered.reshape(inputs, LANES) - 0.5) * 0.04
    net["outputs"]["lanes"][0] = np.resize([-0.2, 0.2], LANES)
    return net


def _learnt(net: Array, lessons: list[_Lesson], rate: int) -> Array:
    net, steps = net.copy(), _REPLAYS * sum(len(each.positions) for each in lessons[-_BATCHES:])
    network.learn(net, joined([each.positions for each in lessons]), steps, rate, rate)
    return net


def _played(syllabus: Syllabus, net: Array, batch: k.Batch, picks: Array) -> _Lesson:
    room = Room(positions=min(_POSITIONS_A_GAME * len(picks), _MOST_POSITIONS))
    played = play_games(syllabus.setup, net, syllabus.tasks, batch, picks, room)
    work = played.work + (len(played.positions) * (1 + _REPLAYS))
    tasks = picks["task"].astype(np.intp)
    return _Lesson(joined([played.positions]), work, tasks, played.outcomes["won"])


def _picks(tasks: Array, lessons: list[_Lesson], first: int, number: int) -> Array:
    """Most practice goes where the outcome is most in doubt."""
    games, wins = np.full(len(tasks), 2.0), np.ones(len(tasks))
    for each in lessons:
        games += np.bincount(each.tasks, minlength=len(tasks))
        wins += np.bincount(each.tasks, each.won, len(tasks))
    doubt = np.where(
        tasks["plays_everything"], 1, np.square(4 * wins * (games - wins) / (games * games))
    )
    shares = (doubt + _LEAST_DOUBT) * tasks["weight"]
    ends, numbers = shares.cumsum(), numbered(range(first, first + number))
    return picked(numbers, np.searchsorted(ends, numbers * 40503 % 65536 / 65536 * ends[-1]))


def taught(syllabus: Syllabus, work: float, workers: Workers, run: Run) -> Array:
    """A network, after about so much work."""
    net, lessons, played, games = untaught(syllabus.setup), list[_Lesson](), 0, 1
    for round_ in range(_ROUNDS + 1):
        rate = int(_RATE * (1.03 - round_ / _ROUNDS))
        jobs: list[Callable[[], Any]] = [partial(_learnt, net, lessons, rate)] if lessons else []
        batches = _BATCHES if round_ < _ROUNDS and work > 0 else 0
        tasks = syllabus.tasks.copy()
        tasks["lure"] = _LURE * max(1 - round_ / _LURED_ROUNDS, 0)
        every = _picks(syllabus.tasks, lessons, played, batches * games)
        for at, picks in enumerate(every.reshape(batches, games)):
            hand = (round_ * _BATCHES + at) % syllabus.hands if syllabus.hands else NONE
            batch = k.Batch(seed=LESSON_SEED, round=hand)
            jobs.append(partial(_played, syllabus._replace(tasks=tasks), net, batch, picks))
        check = partial(run.check, "Learning to play this deck", round_ / _ROUNDS)
        with closing(workers.map(lambda _, job: job(), None, zip(jobs), check)) as results:
            net = next(results) if lessons else net
            new = list(results)
        if not new:
            break
        lessons = [*lessons, *new][-_ROUNDS_REMEMBERED * _BATCHES :]
        used, played = sum(each.work for each in new), played + batches * games
        work -= used
        games = max(1, min(int(work * games / used) // max(_ROUNDS - round_ - 1, 1), 4 * games))
    return net
