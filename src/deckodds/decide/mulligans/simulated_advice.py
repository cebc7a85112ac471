"""Mulligans for a goal that is too slow to count: the player's own, and short rules for them.

Each round is a fresh shuffle. So a game of each round, with the hand that began it, is enough to
judge any way of choosing between them, and all those ways then share their shuffles.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from deckodds.decide.mulligans.keep_rules import Box, inside
from deckodds.decide.mulligans.short_rules import learn_short
from deckodds.model.estimates import Estimate
from deckodds.play.machine.courses import KEEP_ALL, REPLACE_SOME
from deckodds.play.measuring import chunk_games, chunk_of, games_in
from deckodds.play.player.learning import LESSON_SEED
from deckodds.play.player.player import Array, Player, Room
from deckodds.play.problem import Mulligans
from deckodds.play.standings import Standings
from deckodds.simulate.sampling import Sampler
from deckodds.stats.intervals import Sample

_RULES, _MOST_GAMES = 3, 40_000
_STUDIED = range(2**61, 2**61 + 6000)  # The games whose hands the rules are made from.

Figure = tuple[str, int]  # A name, and a round.


class Trial(NamedTuple):
    """All that a worker needs in order to play and to judge some games."""

    player: Player
    mulligans: Mulligans
    member: Array  # Whether each class is in each set that rules may count.
    price: float  # Of each card lost.
    own: Player | None = None  # Follows the user's rules.
    holder: Player | None = None  # Is always dealt the hand that is being judged.
    rules: Sequence[Sequence[Box]] = ()  # For each round: a hand is kept if it meets one.

    @property
    def pace(self) -> float:
        plays = len(self.mulligans.sizes) + self.mulligans.partial
        return self.player.pace * (plays * (1 + bool(self.holder)) + bool(self.own))

    def cost(self, round_: int) -> float:
        return self.price * (self.mulligans.sizes[0] - self.mulligans.sizes[round_])

    def kept(
        self, round_: int, seed: int, games: range, *, only_judges: bool = False
    ) -> tuple[Array, Array]:
        """The outcomes of some games whose hand is kept, and the count of each set in the hand."""
        room = Room(hand=self.player.problem.hand)
        played = self.player.play(seed, games, room, round_=round_, only_judges=only_judges)
        return played.outcomes, self.member[played.hands].sum(axis=1)


def with_rules(trial: Trial, sampler: Sampler) -> Trial:
    """The rules are found backwards from the last round, by what each hand promises."""
    rounds, found, later = len(trial.mulligans.sizes), list[Sequence[Box]](), 0.0
    for at in reversed(range(rounds if rounds > 1 else 0)):
        sampler.run.check("Studying hands", 1 - at / rounds)
        hands, counts = trial.kept(at, LESSON_SEED, _STUDIED, only_judges=True)
        gains = (hands["promise"].astype(float) - trial.cost(at) - later).round(9)
        found.append(learn_short(counts, gains, _RULES) if found else [{}])
        later += float(gains[inside(counts, found[-1])].sum()) / len(gains)
    return trial._replace(rules=found[::-1] or [[{}]])


def sent_back(holder: Player, round_: int) -> list[int]:
    """Of a hand that is wholly held: the cards that go back, as counts by class."""
    snapshots = holder.play(0, range(1), Room(snapshots=2 * holder.problem.hand + 2), round_=round_)
    found = np.zeros(len(holder.rules.classes), int)
    for game, option in snapshots.snapshots[["game", "option"]]:
        if not game["turn"] and option >= 0:
            found[option] += 1
    return list(found.tolist())


def _figures(trial: Trial, seed: int, games: range) -> dict[Figure, Array]:
    """Each figure's value in each game. A worth is a win, less the price of the cards lost."""
    rounds, is_partial = range(len(trial.rules)), trial.mulligans.partial
    found: dict[Figure, Array] = {}
    best = by_rules = worth = np.zeros(len(games))
    for at in reversed(rounds):
        outcomes, counts = trial.kept(at, seed, games)
        won, bar = outcomes["won"], trial.player.task["rounds"]["bar"][0, at]
        keeps = found["kept", at] = (outcomes["promise"] >= bar) | (at == rounds[-1])
        found["mulligan", at], found["mulligan worth", at] = best, worth
        best = found["best", at] = np.where(keeps, won, best)
        worth = np.where(keeps, won - trial.cost(at), worth)
        by_rules = np.where(inside(counts, trial.rules[at]), won, by_rules)
    found["rules", 0], found["never", 0], reached = by_rules, won, np.ones(len(games), bool)
    for at in rounds:
        found["reached", at], reached = reached, reached & ~found["kept", at]
    if is_partial:
        found["never", 0] = trial.player.play(seed, games, round_=KEEP_ALL).outcomes["won"]
    if trial.own:
        found["own", 0] = trial.own.play(seed, games).outcomes["won"]
    if holder := trial.holder:
        for at in rounds:
            won = holder.play(seed, games, round_=KEEP_ALL if is_partial else at).outcomes["won"]
            found["keep", at], found["keep worth", at] = won, won - trial.cost(at)
        if is_partial:
            won = holder.play(seed, games, round_=REPLACE_SOME).outcomes["won"]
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


def _play_chunk(trial: Trial, seed: int, at: int, games: int) -> Measured:
    found = _figures(trial, seed, chunk_games(at, chunk_of(trial.pace), games))
    every = [np.ones(games)] * len(found)
    return Measured(tuple(found), Standings.of([*found.values()], every, np.zeros(0)), seed)


def measure(trial: Trial, sampler: Sampler, work: float) -> Measured:
    """On fresh games, so that the rules are not flattered by the hands that they were made from."""

    def margin(found: Measured, _: Sample) -> float:
        names = ("best", "keep", "mulligan") if trial.holder else ("best",)
        return max(found.chance(name).margin for name in names)

    return sampler.sample(
        _play_chunk,
        trial,
        chunk=chunk_of(trial.pace),
        usual=games_in(work, trial.pace, _MOST_GAMES),
        margin=margin,
        merge=Measured.plus,
        task="Playing",
    ).tally
