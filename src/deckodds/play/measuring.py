"""Playing enough games for a figure, within some work."""

import math
from collections.abc import Sequence

import numpy as np

from deckodds.model.estimates import Estimate
from deckodds.play.player.player import Array, Player, numbered
from deckodds.play.player.search import CUT_OFF
from deckodds.play.standings import Standings, play_all
from deckodds.simulate.sampling import Sampler
from deckodds.stats.intervals import Sample

_CHUNK_WORK, _LARGEST_CHUNK = 80_000, 5000
_FEWEST_GAMES = 200
_AIM, _AIM_OF_A_LEAD = 0.01, 0.004  # Half the interval that more games are played for.
_SEEING_CHUNK, _FEWEST_SEEN, _MOST_SEEN = 10, 100, 10_000  # Games, for an upper bound.
_LONGEST_SEARCH = 3_000_000


def games_in(work: float, pace: float, most: int) -> int:
    return max(_FEWEST_GAMES, min(int(work / pace), most))


def chunk_of(pace: float) -> int:
    """The games that take a worker a few hundredths of a second."""
    return max(1, min(int(_CHUNK_WORK / pace), _LARGEST_CHUNK))


def chunk_games(at: int, chunk: int, games: int) -> range:
    return range(at * chunk, at * chunk + games)


def _play_chunk(shared: tuple[Sequence[Player], int], seed: int, at: int, games: int) -> Standings:
    return play_all(shared[0], seed, chunk_games(at, shared[1], games))


def measure(players: Sequence[Player], sampler: Sampler, least: float, most: float) -> Standings:
    """It does the `least` work, and up to the `most` while a chance is still rough.

    With several lists, `precision` is for each one's lead over the first.
    """
    pace, is_score = sum(each.pace for each in players), players[0].problem.is_scored
    chunk, fewest = chunk_of(pace), games_in(least, pace, int(least / 10))

    def margin(found: Standings, sample: Sample) -> float:
        if not found.counted(0):
            return 1
        leads = [found.lead(at, 0, sample.seed) for at in range(1, len(players))]
        return max(each.margin for each in leads or [found.chance(0, sample.seed)])

    def enough(found: Standings, sample: Sample) -> bool:
        aim = _AIM_OF_A_LEAD if players[1:] else _AIM
        return sample.trials >= fewest and not is_score and margin(found, sample) <= aim

    return sampler.sample(
        _play_chunk,
        (tuple(players), chunk),
        chunk=chunk,
        usual=games_in(most, pace, int(most / 10)),
        margin=(lambda *_: 0) if is_score and not players[1:] else margin,
        merge=Standings.plus,
        enough=enough,
        task="Playing",
    ).tally


def _rescue_chunk(shared: tuple[Player, int], seed: int, at: int, games: int) -> Array:
    """Of some games: those that count, the lost ones that foresight wins or may win, and work."""
    (player, foresight), numbers = shared, chunk_games(at, _SEEING_CHUNK, games)
    played = player.play(seed, numbers)
    counts = played.outcomes["is_within"] | (player.problem.within is not None)
    lost = numbered(numbers)[counts & ~played.outcomes["won"]]
    seen = player.play(seed, lost, foresight=foresight)
    unfinished = seen.outcomes["promise"] == CUT_OFF
    found = [counts.sum(), seen.outcomes["won"].sum(), unfinished.sum(), seen.work + games]
    return np.array(found, np.int64)


def upper_bound(
    player: Player, honest: Estimate, sampler: Sampler, work: float
) -> tuple[Estimate, float]:
    """The chance for a player who sees the deck's order, and how much of it is unfinished searches.

    Such a player wins whatever an honest one does, so only the games that were lost are searched.
    """
    own = Sampler(sampler.run, seed=sampler.seed, workers=sampler.workers)
    own.used, own.interrupted = True, sampler.interrupted
    (counted, rescued, unfinished, _), sample = own.sample(
        _rescue_chunk,
        (player, int(min(work / _FEWEST_SEEN, _LONGEST_SEARCH))),
        chunk=_SEEING_CHUNK,
        usual=_MOST_SEEN,
        margin=lambda *_: 0,
        enough=lambda found, sample: found[-1] >= work and sample.trials >= _FEWEST_SEEN,
        task="Finding the upper bound",
    )
    sampler.interrupted, counted = own.interrupted, max(int(counted), 1)
    gap = sample.share(int(rescued), counted)
    value = min(honest.value + gap.value, 1)
    down = math.hypot(honest.value - honest.low, gap.value - gap.low)
    up = math.hypot(honest.high - honest.value, gap.high - gap.value)
    found = gap._replace(value=value, low=max(value - down, 0), high=min(value + up, 1))
    return found, int(unfinished) / counted
