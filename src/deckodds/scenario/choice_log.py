"""What a player's choices come to: how often they mulligan, and the hands that they keep."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from deckodds.decide.classed_problem import Rulebook
from deckodds.decide.exact_chance import counter
from deckodds.model import formula as f
from deckodds.model.errors import BudgetError
from deckodds.model.results import Chance
from deckodds.model.run import Budget, Run
from deckodds.play.problem import Mulligans, Problem, Window
from deckodds.report.chances import INTERVAL, interval, percent
from deckodds.solve import allowance

_GAMES, _SEED = 20_000, 0


class HandsKept(NamedTuple):
    mulligan_rate: Chance
    mean_hand: float

    def __str__(self) -> str:
        rate = self.mulligan_rate
        how = f" (simulated, {INTERVAL} {interval(rate)})" if rate.estimate else ""
        return f"{percent(rate)} of games mulligan{how}; the mean hand is {self.mean_hand:.2f}"


class Solved(NamedTuple):
    problem: Problem
    chance: Chance  # Given its condition, if it has one.
    hands: HandsKept | None = None  # If they were counted along with it.
    effort: float = 1  # Of the simulated player.


def counted_with_hands(
    problem: Problem, copies: Sequence[int], budget: Budget
) -> tuple[tuple[Fraction, Fraction], HandsKept | None]:
    """What a `counter` gives, and how the best policy mulligans, if it may."""
    if not problem.mulligans:
        return counter(problem, copies, budget)(copies), None
    from deckodds.decide.mulligans.keep_values import Planner

    planner = Planner(Rulebook(problem, copies, budget), budget)
    chances, (rate, mean) = planner.chances(copies), planner.hands_kept()
    return problem.as_asked(*chances), HandsKept(Chance(fraction=rate), float(mean))


class ChoiceLog:
    """The goals that one deck was played for."""

    def __init__(self, copies: Sequence[int]) -> None:
        self._copies, self.run = copies, Run()
        self.posed: dict[tuple[bool, int], Problem] = {}  # By going second, and the row's turn.
        self.solved: list[Solved] = []
        self.is_only_deck = False  # Whether no other deck's figures stand beside this one's.
        self.serves_cases = False

    def hands_by_rule(self, mulligans: Mulligans, hand: int, held: Mapping[int, int]) -> HandsKept:
        """Where rules say which hands are kept, the goal makes no difference."""
        problem = Problem(
            goal=f.constant(1),
            windows=(Window(0, 0),),
            hand=hand,
            held=held,
            mulligans=replace(mulligans, bottom=None),
        )
        return self._counted_hands(problem) or self._simulated_hands(problem, 0)

    def hands_for(self, problem: Problem, *, is_simulated: bool) -> HandsKept:
        """For the player whose figure was reported."""
        if solved := next((each for each in self.solved if each.problem is problem), None):
            return solved.hands or self._simulated_hands(problem, solved.effort)
        counted = None if is_simulated else self._counted_hands(problem)
        return counted or self._simulated_hands(problem, 1)

    def _counted_hands(self, problem: Problem) -> HandsKept | None:
        try:
            return counted_with_hands(problem, self._copies, allowance(self.run, "auto", None))[1]
        except BudgetError:
            return None

    def _simulated_hands(self, problem: Problem, effort: float) -> HandsKept:
        from deckodds.decide.play.simulated.player import SimulatedPlayer
        from deckodds.stats.intervals import Sample

        player = SimulatedPlayer(problem, self._copies, effort=effort)
        games = player.play(_SEED, 0, min(_GAMES, 10 * player.chunk)).outcomes
        rate = Sample(len(games), _SEED).share(int((games.mulligans > 0).sum()), len(games))
        return HandsKept(Chance(estimate=rate), float(games.hand.mean()))
