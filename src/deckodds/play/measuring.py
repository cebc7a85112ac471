"""Playing enough games for a figure, within some work."""

import math
from collections.abc import Sequence

import numpy as np

from deckodds.model.estimates import Estimate
from deckodds.play.player.player import Array, Player
from deckodds.play.standings import Standings, play_all
from deckodds.simulate.sampling import Sampler
from deckodds.stats.intervals import Sample

_CHUNK_WORK, _LARGEST_CHUNK = 80_000, 5000
_FEWEST_GAMES = 200
_AIM, _AIM_OF_A_LEAD = 0.01, 0.004  # Half the interval that more games are played for.
_SEEING_CHUNK, _MOST_SEEN = 25, 40_000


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


def _rescue_chunk(player: Player, seed: int, at: int, games: int) -> Array:
    """Of some games: those that count, those lost that a seer wins, and the work."""
    played = player.play(seed, numbers := chunk_games(at, _SEEING_CHUNK, games))
    counts = played.outcomes["is_within"] | (player.problem.within is not None)
    lost = np.array(numbers)[counts & ~played.outcomes["won"]]
    seen = player.play(seed, lost, sees_library=True)
    return np.array([counts.sum(), seen.outcomes["won"].sum(), played.work + seen.work])


def upper_bound(player: Player, honest: Estimate, sampler: Sampler, work: float) -> Estimate:
    """The chance for a player who sees the order of the deck.

    Such a player wins whatever an honest one does, so only the games that were lost are searched.
    """
    own = Sampler(sampler.run, seed=sampler.seed, workers=sampler.workers)
    own.interrupted = sampler.interrupted
    (counted, rescued, _), sample = own.sample(
        _rescue_chunk,
        player,
        chunk=_SEEING_CHUNK,
        usual=_MOST_SEEN,
        margin=lambda *_: 0,
        enough=lambda found, sample: found[2] >= work and sample.trials >= _FEWEST_GAMES,
        task="Finding the upper bound",
    )
    sampler.interrupted = own.interrupted
    gap = sample.share(int(rescued), max(int(counted), 1))
    value = min(honest.value + gap.value, 1)
    down = math.hypot(honest.value - honest.low, gap.value - gap.low)
    up = math.hypot(honest.high - honest.value, gap.high - gap.value)
    return gap._replace(value=value, low=max(value - down, 0), high=min(value + up, 1))
