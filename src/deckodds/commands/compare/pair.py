"""One goal in two lists, counted or played alike."""

from functools import cached_property
from typing import TYPE_CHECKING

from deckodds.commands.ask import check_follows_turn
from deckodds.commands.compare.result import Contrast, ContrastRow
from deckodds.commands.either_side import CERTAIN, mixed_chance
from deckodds.model.places import BY_EACH_TURN
from deckodds.model.results import Chance, Reading
from deckodds.options.choices import EvaluatorOptions, GoalOptions
from deckodds.options.coin import CoinOptions
from deckodds.simulate.sampling import Sampler
from deckodds.table.posed_question import Posed
from deckodds.table.setting import TableSetting

if TYPE_CHECKING:
    from deckodds.play.evaluator import Evaluator, HandsKept, Value
    from deckodds.play.problem import Case


class PairOptions(EvaluatorOptions, GoalOptions, CoinOptions):
    """The options that a pair reads."""


class Pair:
    def __init__(self, request: PairOptions, tables: list[TableSetting], sampler: Sampler) -> None:
        self._request, self._tables, self._sampler = request, tables, sampler
        hope = request.hope(request.posed(tables[0]), request.on_the_draw)
        self._policies = [p for table in tables if (p := request.policy(table, request.let, hope))]
        self._hands: dict[bool, HandsKept | None] = {}  # In the first list, for the headline.

    @cached_property
    def _evaluator(self) -> "Evaluator":
        return self._request.evaluator(self._sampler)

    @property
    def notes(self) -> list[str]:
        own = [note for policy in self._policies for note in policy.notes]
        return [*own, *self._evaluator.notes] if self._policies else []

    def _cases(self, posed: list[Posed], second: bool, turn: int = 0) -> "list[Case]":
        pairs = zip(self._policies, posed, strict=True)
        return [policy.case(each, second=second, turn=turn) for policy, each in pairs]

    def headline(self, posed: list[Posed]) -> Contrast:
        request = self._request
        if not request.either_side:
            return self._on_one_side(posed, request.on_the_draw)[0]
        sides = [self._on_one_side(posed, second, weighs=True) for second in request.sides]
        contrasts, conditions = zip(*sides, strict=True)
        before = mixed_chance([each.before for each in contrasts], [c[0] for c in conditions])
        after = mixed_chance([each.after for each in contrasts], [c[1] for c in conditions])
        ends = [each.difference_interval for each in contrasts if each.difference_interval]
        margins = [(high - low) / 2 for low, high in ends]
        return _apart(before, after, max(margins, default=None))

    def _on_one_side(
        self, posed: list[Posed], second: bool, turn: int = 0, *, weighs: bool = False
    ) -> tuple[Contrast, list[Chance]]:
        """With `weighs`, each list's chance of the condition comes too."""
        if self._policies:
            spot = posed[0].questions[0].given_spot
            values = self._evaluator.compare(self._cases(posed, second), spot)
            self._hands[second] = values[0].hands
            return _contrast(*values), [each.condition for each in values]
        chances, conditions = [], []
        for each in posed:
            solver = self._request.solver(self._sampler.run, each.table)
            question = each.questions[0]
            solver.sampler, deal = self._sampler, each.deal(second=second, turn=turn)
            given = each.given(question)
            chances.append(solver.chance(question.condition.formula, deal, given))
            conditions.append(solver.chance_of_given(given, deal) if given and weighs else CERTAIN)
        return _apart(chances[0], chances[1]), conditions

    def rows(self, turns: range) -> list[ContrastRow]:
        request, sides = self._request, (False, True)
        posed = [Posed([request.goal], each, BY_EACH_TURN, request.let) for each in self._tables]
        check_follows_turn(posed[0])
        if self._policies:
            values = self._evaluator.by_turn(
                turns,
                lambda turn: {second: self._cases(posed, second, turn) for second in sides},
                spot=posed[0].questions[0].given_spot,
            )
            if headline := values.get((request.turn or 0, request.on_the_draw)):
                self._hands[request.on_the_draw] = headline[0].hands
            found = {key: _contrast(*pair) for key, pair in values.items()}
        else:
            found = {(t, s): self._on_one_side(posed, s, t)[0] for t in turns for s in sides}
        return [ContrastRow(turn=t, play=found[t, False], draw=found[t, True]) for t in turns]

    def read_back(self, reading: Reading, posed: Posed, second: bool) -> Reading:
        if not self._policies:
            return reading
        from deckodds.play.reading_back import read_back

        policy, hands = self._policies[0], self._hands.get(second)
        case = policy.case(posed, second=second)
        return read_back(reading, policy, self._evaluator, posed, second, case, hands)


def _apart(before: Chance, after: Chance, margin: float | None = None) -> Contrast:
    """With no `margin` for their difference, their errors may add up: they share a seed."""
    if not (estimates := [each.estimate for each in (before, after) if each.estimate]):
        return Contrast(before=before, after=after)
    gap = after.probability - before.probability
    margin = sum(each.margin for each in estimates) if margin is None else margin
    return Contrast(before=before, after=after, difference_interval=(gap - margin, gap + margin))


def _contrast(before: "Value", after: "Value") -> Contrast:
    ends = after.lead and (after.lead.low, after.lead.high)
    return Contrast(before=before.chance, after=after.chance, difference_interval=ends)
