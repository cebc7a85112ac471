"""`deckodds mulligan`: the mulligans that make a goal likeliest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Unpack

from deckodds.commands import keywords as kw
from deckodds.commands.mulligan.counted import counted
from deckodds.commands.mulligan.result import MulliganResult, PolicyRow
from deckodds.commands.mulligan.task import MulliganQuestion
from deckodds.model.errors import OptionError, QuestionError
from deckodds.model.limits import Limit
from deckodds.model.option_names import command, flag, switch
from deckodds.model.run import Run
from deckodds.options import kinds
from deckodds.options.choices import EvaluatorOptions, GoalOptions
from deckodds.options.request import option
from deckodds.options.values import DeckLike
from deckodds.play.choices.playing import Habit
from deckodds.play.choices.policy import Policy
from deckodds.play.evaluator import HandsKept
from deckodds.play.problem import Problem
from deckodds.play.reading_back import read_back
from deckodds.table.posed_question import Posed

_LARGEST_HAND = Limit(100, "100 cards, for mulligan")
_BOUND = (
    "A simulated chance of the goal is a lower bound on that of the best play. It comes from a "
    "player who sees no hidden card. The differences are that player's own, and bound nothing."
)


class MulliganRequest(EvaluatorOptions, GoalOptions):
    """Find the mulligans that make a goal likeliest, by the game's own rule.

    It gives the best chance, the chance with no mulligan, and the policy as a few rules. With
    --hold, it judges one hand. With --keep, it also gives the chance under your own rule.
    """

    examples = (
        "mulligan '24 land, 4 bolt' --size 60 'land >= 3 and bolt' --turn 3",
        "mulligan '24 land' --size 60 'land >= 3' --turn 3 --hold '1 land; 6 other'",
        "mulligan '8 early, 4 boss' --size 60 'early and boss' --turn 2 --game lorcana",
    )

    down_to: int | None = option(
        kinds.Whole(), "Mulligan to no fewer than N cards: by default, two fewer than a hand."
    )
    hold: tuple[str, ...] = option(  # type: ignore[assignment]
        kinds.Many(kinds.Text("CARDS")), "Judge this hand: every card that was seen.", default=()
    )
    card_price: Fraction | None = option(
        kinds.Probability(),
        "Give up a card only if that adds this much to the chance, such as 10%.",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.mulligans is False:
            message = f"{command('mulligan')} does not go with {switch('mulligans', on=False)}."
            raise OptionError(message, "Leave it out: the answer has the chance with none too.")

    def answer(self, run: Run) -> MulliganResult:
        table, sampler = replace(self, hold=()).table(), self.sampler(run)
        posed = self.posed(table)
        if self.turns_goldfish_on(posed):
            return replace(self, goldfish=True).answer(run)
        self.check_is_wanted(posed, "mulligan")
        own = Policy(table, self.habit, self.playing(), self.let)
        ruled = self._problem(own, posed)
        assert ruled.mulligans
        _LARGEST_HAND.check(ruled.hand, "The hand")
        sizes = ruled.mulligans.sizes
        policy = Policy(table, Habit(down_to=sizes[-1]), self.playing(), self.let)
        price = self.card_price if self.card_price and sizes[-1] < sizes[0] else Fraction(0)
        problem = self._problem(policy, posed)
        has_rules = self.keep or self.bottom or self.keep_cards or self.mulligans
        task = MulliganQuestion(posed, problem, ruled if has_rules else None, self.hold, price)
        evaluator = self.evaluator(sampler)
        found = evaluator.attempt(lambda: counted(task, evaluator.budget))
        if found is None:
            from deckodds.commands.mulligan.simulated import simulated

            found = simulated(task, evaluator)
        question, second = posed.questions[0], self.on_the_draw
        reading = posed.reading(question.condition.text, posed.deal(second=second), second=second)
        hands, whose = _hands_kept(found["policy"]), "with the best policy, "
        return MulliganResult(
            **found,
            reading=read_back(reading, policy, evaluator, posed, second, None, hands, whose),
            kind=table.layout.game.mulligan.kind,
            card_price=float(price) or None,
            notes=(
                *table.catalog.decks[0].notes,
                *self.idle_options(posed),
                *own.notes,
                *self._remarks(task, is_simulated=sampler.used),
                *self.method_notes(sampler),
            ),
        )

    def _problem(self, policy: Policy, posed: Posed) -> Problem:
        problem = policy.case(posed, second=self.on_the_draw).problem
        if given := posed.given(posed.questions[0]):
            raise QuestionError(
                "Mulligans are chosen for a goal alone, so it cannot have a given.",
                f"Join the condition to the goal with and, or judge one hand with {flag('hold')}.",
                given.spot,
            )
        return problem

    def _remarks(self, task: MulliganQuestion, *, is_simulated: bool) -> Iterator[str]:
        if self.card_price and not task.price:
            yield f"{flag('card_price')} changed nothing: no mulligan here costs a card."
        if is_simulated:
            yield _BOUND


def _hands_kept(rows: Sequence[PolicyRow]) -> HandsKept | None:
    """The mulligan rate and the mean hand of the best policy, if its rows give them."""
    mean = float(rows[-1].size)
    for row in reversed(rows[:-1]):
        mean += row.kept.probability * (row.size - mean)
    return HandsKept(rows[0].kept.complement(), mean) if rows[0].kept else None


def mulligan(deck: DeckLike, goal: str, **options: Unpack[kw.Mulligan]) -> MulliganResult:
    """Find the mulligans that make a goal likeliest, under the game's own rule.

    The keywords are the options of `deckodds mulligan`. The result is the best chance, with `never`
    for no mulligans and `policy` for what to keep. `hold=` is the text of one whole hand, or a list
    of its cards: the result is then that hand's chance, and `hold` has the decision.

    Past the budget of exact counting, it simulates. Raises the errors of `ask`.

    >>> result = mulligan("24 land", "land >= 3", size=60, turn=3, hold="7 other")
    >>> result.hold[0].decision, result.hold[0].keep.fraction
    ('mulligan', Fraction(0, 1))
    """
    return MulliganRequest.build({"deck": deck, "goal": goal, **options}).answer(Run())
