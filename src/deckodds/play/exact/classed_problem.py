"""A Problem in terms of the classes of card that it tells apart."""

from collections.abc import Sequence

from deckodds.cards.program import Rules
from deckodds.cards.steps import names_permanents
from deckodds.model.cards import members
from deckodds.model.formula import Formula, only_rises
from deckodds.model.run import Budget
from deckodds.play.compiled_parts import NOTHING
from deckodds.play.compiled_rules import CompiledRules
from deckodds.play.exact.automaton import EVERYWHERE, Goal, Lowered, class_counts, ignored_cards
from deckodds.play.fixed_choices import compiled_for
from deckodds.play.problem import Problem


class ClassedProblem:
    """It serves every deck with at most `copies` of each card, besides those that are held.

    `classes` are those of the deck. The compiled rules and the goal have one more for each
    commander and each target.
    """

    def __init__(self, problem: Problem, copies: Sequence[int], budget: Budget) -> None:
        self.problem, rules = problem, problem.rules or Rules(cards={})
        held = [problem.held.get(card, 0) for card in range(len(copies))]
        every = [count + more for count, more in zip(copies, held, strict=True)]
        extras = {*rules.commanders, *rules.targets}
        with_extras = [*every, *[0] * (max(extras, default=0) + 1 - len(every))]
        for card in extras:
            with_extras[card] = 1
        keeping = problem.mulligans.rules if problem.mulligans else {}
        formulas = [problem.goal, problem.given, problem.within, *keeping.values()]
        lowered = {
            each: Lowered(each, with_extras, budget) for each in formulas if each is not None
        }
        self.goal_only_rises = only_rises(problem.goal)
        zones = [self._places(zone) for zone in ("held", "play", "deck")]
        self._counted = [lowered[problem.goal].counted_in(places) for places in zones]
        self.compiled = compiled_for(
            [problem.mulligans] if problem.mulligans else [],
            lambda card: tuple([each.signature(card) for each in lowered.values()]),
            lambda signature: CompiledRules(rules, every, signature, problem.wanted_in_play),
        )
        self.classes = self.compiled.classes[: len(self.compiled.classes) - len(extras)]
        self.ignored = ignored_cards(every, list(lowered.values())) & ~self._named_by_rules()
        is_split = sum(bool(cards & self.ignored) for cards in self.classes) > 1
        if is_split and problem.mulligans and problem.mulligans.sets:
            self.ignored = 0  # The player's own rules tell them apart, so none is a mere blank.
        self.most, self.held = self.counts(copies), self.counts(held)
        self.first = (0,) * len(self.held)  # Dealt to the first hand, but free to be sent back.
        if problem.mulligans:
            self.most, self.held, self.first = self.counts(every), self.first, self.held

        def test(formula: Formula) -> Goal:
            return Goal(lowered[formula], self.classes, (EVERYWHERE,), budget)

        def aim(formula: Formula) -> Goal:
            stages, classes = [stage.places for stage in problem.stages()], self.compiled.classes
            return Goal(lowered[formula], classes, stages, budget, (zones[1], zones[2]))

        self.goal = aim(problem.goal)
        self.within = aim(problem.within) if problem.within else None
        self.given = test(problem.given) if problem.given else None
        self.rules = {size: test(rule) for size, rule in keeping.items()}

    def counts(self, copies: Sequence[int]) -> tuple[int, ...]:
        """A deck, as the copies of each class."""
        return class_counts(self.classes, copies)

    def counted_by_zone(self) -> list[int]:
        """The classes that the goal counts while they are held, in play, and in the deck."""
        classes = list(enumerate(self.compiled.classes))
        return [sum(1 << at for at, each in classes if each & cards) for cards in self._counted]

    def _places(self, zone: str) -> int:
        return sum(1 << at for at, each in enumerate(self.problem.windows) if each.zone == zone)

    def _named_by_rules(self) -> int:
        """The cards that can be played, or that a step or a condition looks for."""
        compiled, named = self.compiled, 0
        for action in compiled.actions:
            named |= 1 << action.card if action.card != NOTHING else 0
        for op in compiled.all_ops():
            named |= 0 if names_permanents(op.step) else op.cards or 0
        for check in compiled.all_checks():
            named |= check.counted if check.among == "hand" else 0
        return sum(compiled.classes[at] for at in members(named))
