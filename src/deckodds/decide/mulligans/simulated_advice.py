"""Mulligans for a goal that is too slow to count: learnt on some games, and measured on others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from deckodds.decide.hand_list import Array
from deckodds.decide.mulligans.keep_rules import Box, inside
from deckodds.decide.mulligans.round_player import KEEP_ALL, REPLACE_SOME, RoundPlayer
from deckodds.decide.mulligans.short_rules import learn_short
from deckodds.decide.play.simulated.player import SimulatedPlayer
from deckodds.decide.tuning.shared_games import Standings
from deckodds.model.estimates import Estimate
from deckodds.play.problem import Mulligans
from deckodds.simulate.sampling import Sampler
from deckodds.stats.intervals import Sample

USUAL_GAMES = 40_000  # The 95% interval of any chance is then within half a point.

_RULES, _CHUNK, _LESSON_CHUNKS = 3, 2000, 6
# Rounds, and the games that are learnt from, are far apart in a seed's endless series of games.
_ROUND_GAP, _LESSONS = 2**54, 2**62

Figure = tuple[str, int]  # A name, and a round.


class Habit(NamedTuple):
    """Which hands of a round are kept: those whose promise reaches a bar, or else by the rules."""

    rules: Sequence[Box]
    bar: float | None = None


class Games(NamedTuple):
    """Some games of one round, with every hand kept."""

    won: Array
    promise: Array
    counts: Array  # Of each set of cards in the hand.


class Trial(NamedTuple):
    """All that a worker needs in order to play and to judge some games."""

    player: RoundPlayer
    mulligans: Mulligans
    member: Array  # Whether each class is in each set that rules may count.
    price: float  # Of each card lost.
    own: SimulatedPlayer | None = None  # Follows the user's rules.
    holder: RoundPlayer | None = None  # Is always dealt the hand that is being judged.
    habits: Sequence[Habit] = ()

    @property
    def chunk(self) -> int:
        return min(self.player.chunk, _CHUNK)

    def cost(self, round_: int) -> float:
        return self.price * (self.mulligans.sizes[0] - self.mulligans.sizes[round_])

    def games(self, round_: int, seed: int, first: int, number: int) -> Games:
        first += round_ * _ROUND_GAP
        outcomes = self.player.kept(round_, seed, first, number)
        counts = np.zeros((number, 0), int)
        if round_ + 1 < len(self.mulligans.sizes):
            counts = self.player.hands(seed, first, number) @ self.member
        return Games(np.array(outcomes.won, float), np.array(outcomes.promise), counts)


def learnt(trial: Trial, sampler: Sampler) -> Trial:
    """The trial with a habit for each round, found backwards from the last."""
    rounds, chunk = range(len(trial.mulligans.sizes)), trial.chunk
    if len(rounds) == 1:
        return trial._replace(habits=[Habit([{}])])
    batches: list[list[Games]] = []
    try:
        for at in range(_LESSON_CHUNKS):
            sampler.run.check("Studying hands", at / _LESSON_CHUNKS)
            first = _LESSONS + at * chunk
            batches.append([trial.games(each, sampler.seed, first, chunk) for each in rounds])
    except KeyboardInterrupt:
        if not batches:
            raise
        sampler.interrupted = True
    habits, later, later_by_rules = list[Habit](), 0.0, 0.0
    for round_ in reversed(rounds):
        games = Games(*map(np.concatenate, zip(*[b[round_] for b in batches], strict=True)))
        # A plan's promise is a chance, and has less noise than one game. A habit's only ranks.
        worths = (games.promise if trial.player.plans else games.won) - trial.cost(round_)
        # Rounding keeps a hand where nothing is lost.
        gains = (worths - later_by_rules).round(9)
        rules = learn_short(games.counts, gains, _RULES) if habits else [{}]
        habits.append(_habit(games, (worths - later).round(9), rules) if habits else Habit(rules))
        later_by_rules += float(gains[inside(games.counts, rules)].sum()) / len(gains)
        later = float(np.where(_keeps(habits[-1], games), worths, later).mean())
    return trial._replace(habits=habits[::-1])


def _habit(games: Games, gains: Array, rules: Sequence[Box]) -> Habit:
    """The rules, and the best bar too if it gains more than they do."""
    promises, which = np.unique(games.promise, return_inverse=True)
    from_each = np.bincount(which, gains)[::-1].cumsum()[::-1]
    best = int(from_each.argmax())
    if from_each[best] <= gains[inside(games.counts, rules)].sum() + 1e-6:
        return Habit(rules)
    return Habit(rules, float(promises[best - 1 : best + 1].mean()) if best else -np.inf)


def _keeps(habit: Habit, games: Games) -> Array:
    return inside(games.counts, habit.rules) if habit.bar is None else games.promise >= habit.bar


def _figures(trial: Trial, seed: int, first: int, number: int) -> dict[Figure, Array]:
    """Each figure's value in each game. A worth is a win, less the price of the cards lost."""
    rounds, is_partial = range(len(trial.habits)), trial.mulligans.partial
    found: dict[Figure, Array] = {}
    best = by_rules = worth = np.zeros(number)
    for at in reversed(rounds):
        games, habit = trial.games(at, seed, first, number), trial.habits[at]
        keeps = found["kept", at] = _keeps(habit, games)
        found["mulligan", at], found["mulligan worth", at] = best, worth
        best = found["best", at] = np.where(keeps, games.won, best)
        worth = np.where(keeps, games.won - trial.cost(at), worth)
        by_rules = np.where(inside(games.counts, habit.rules), games.won, by_rules)
    found["rules", 0], found["never", 0], reached = by_rules, games.won, np.ones(number, bool)
    for at in rounds:
        found["reached", at], reached = reached, reached & ~found["kept", at]
    if is_partial:
        found["never", 0] = trial.player.kept(KEEP_ALL, seed, first, number).won
    if trial.own:
        found["own", 0] = trial.own.play(seed, first, number).outcomes.won
    if trial.holder:
        for at in rounds:
            won = trial.holder.kept(KEEP_ALL if is_partial else at, seed, first, number).won
            found["keep", at], found["keep worth", at] = won, won - trial.cost(at)
        if is_partial:
            won = trial.holder.kept(REPLACE_SOME, seed, first, number).won
            found["mulligan", 0] = found["mulligan worth", 0] = won
    return found


class Measured(NamedTuple):
    figures: tuple[Figure, ...]
    standings: Standings
    seed: int

    def plus(self, more: "Measured") -> "Measured":
        return self._replace(standings=self.standings.plus(more.standings))

    def chance(self, name: str, round_: int = 0) -> Estimate:
        return self.standings.chance(self.figures.index((name, round_)), self.seed)

    def lead(self, name: str, other: str, round_: int = 0) -> Estimate:
        one, two = (self.figures.index((each, round_)) for each in (name, other))
        return self.standings.lead(one, two, self.seed)


def _play_chunk(trial: Trial, seed: int, index: int, number: int) -> Measured:
    found = _figures(trial, seed, index * trial.chunk, number)
    rows = np.vstack([*found.values(), np.ones((len(found), number))])
    products = np.einsum("ik,jk", rows, rows)
    standings = Standings(number, rows.sum(axis=1), products, np.zeros((len(found), 0)))
    return Measured(tuple(found), standings, seed)


def measure(trial: Trial, sampler: Sampler) -> Measured:
    """On fresh games, so that the rules are not flattered by the hands that they were made from."""

    def margin(found: Measured, _: Sample) -> float:
        names = ("best", "keep", "mulligan") if trial.holder else ("best",)
        return max(found.chance(name).margin for name in names)

    usual = min(USUAL_GAMES, 20 * trial.chunk)
    return sampler.sample(
        _play_chunk, trial, chunk=trial.chunk, usual=usual, margin=margin, merge=Measured.plus
    ).tally
