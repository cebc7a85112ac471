"""One goal in two lists, counted or played alike."""

from functools import cached_property
from typing import TYPE_CHECKING

from deckodds.commands.ask import check_follows_turn
from deckodds.commands.compare.result import Contrast, ContrastRow
from deckodds.model.places import BY_EACH_TURN
from deckodds.model.results import Reading
from deckodds.options.choices import EvaluatorOptions, GoalOptions
from deckodds.simulate.sampling import Sampler
from deckodds.table.posed_question import Posed
from deckodds.table.setting import TableSetting

if TYPE_CHECKING:
    from deckodds.play.evaluator import Evaluator, HandsKept, Value
    from deckodds.play.problem import Case


class PairOptions(EvaluatorOptions, GoalOptions):
    """The options that a pair reads."""


class Pair:
    def __init__(self, request: PairOptions, tables: list[TableSetting], sampler: Sampler) -> None:
        self._request, self._tables, self._sampler = request, tables, sampler
        hope = request.hope(request.posed(tables[0]), request.on_the_draw)
        self._policies = [p for table in tables if (p := request.policy(table, request.let, hope))]
        self._hands: HandsKept | None = None  # In the first list, for the headline.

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

    def contrast(self, posed: list[Posed], *, second: bool, turn: int = 0) -> Contrast:
        if self._policies:
            spot = posed[0].questions[0].given_spot
            values = self._evaluator.compare(self._cases(posed, second), spot)
            self._hands = values[0].hands
            return _contrast(*values)
        chances = []
        for each in posed:
            solver = self._request.solver(self._sampler.run, each.table)
            question = each.questions[0]
            solver.sampler, deal = self._sampler, each.deal(second=second, turn=turn)
            chances.append(solver.chance(question.condition.formula, deal, each.given(question)))
        before, after = chances
        # These two are simulated apart, with one seed, so their errors may add up.
        margin = sum(each.estimate.margin for each in chances if each.estimate)
        gap = after.probability - before.probability
        ends = (gap - margin, gap + margin) if before.estimate or after.estimate else None
        return Contrast(before=before, after=after, difference_interval=ends)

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
                self._hands = headline[0].hands
            found = {key: _contrast(*pair) for key, pair in values.items()}
        else:
            found = {(t, s): self.contrast(posed, second=s, turn=t) for t in turns for s in sides}
        return [ContrastRow(turn=t, play=found[t, False], draw=found[t, True]) for t in turns]

    def read_back(self, reading: Reading, posed: Posed) -> Reading:
        if not self._policies:
            return reading
        from deckodds.play.reading_back import read_back

        policy, second = self._policies[0], self._request.on_the_draw
        case = policy.case(posed, second=second)
        return read_back(reading, policy, self._evaluator, posed, second, case, self._hands)


def _contrast(before: "Value", after: "Value") -> Contrast:
    ends = after.lead and (after.lead.low, after.lead.high)
    return Contrast(before=before.chance, after=after.chance, difference_interval=ends)
