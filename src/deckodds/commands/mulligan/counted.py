"""The answer of `mulligan`, counted exactly."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from deckodds.commands.mulligan.result import CardAdvice, HandRow, PolicyRow, Spare
from deckodds.commands.mulligan.task import Held, MulliganQuestion, by_name, chosen
from deckodds.decide.mulligans.advice import Advisor, CardRule, Verdict
from deckodds.decide.mulligans.hand_words import HandWords
from deckodds.model.results import Chance
from deckodds.model.run import Budget
from deckodds.play.exact.chances import counter
from deckodds.play.exact.classed_problem import ClassedProblem
from deckodds.play.exact.keep_values import MulliganSolver

_SCREEN_LINES, _LINE_WIDTH = 14, 60  # Of the rules alone.


def counted(task: MulliganQuestion, allowance: Callable[[], Budget]) -> dict[str, Any]:
    """The figures and the advice of a MulliganResult."""
    budget, copies = allowance(), task.copies
    book = ClassedProblem(task.problem, copies, budget)
    hand = task.hand(book.classes)
    advisor = Advisor(MulliganSolver(book, budget), copies, budget.run, task.price)
    by_keep = task.ruled and Chance(fraction=counter(task.ruled, copies, allowance())(copies)[0])
    played = {action.card for action in book.compiled.actions}
    matter = [at for at in range(len(book.classes)) if book.goal.counted[at] or at in played]
    words = HandWords(task.posed, book.classes, matter, task.problem.rules)
    policy, by_rules = _advice(advisor, words, len(book.classes))
    verdicts = advisor.verdicts([held.kind for held in hand]) if hand else []
    hold = tuple(_hand_row(at, each, hand) for at, each in enumerate(verdicts))
    return {
        "fraction": chosen(hold[0]).fraction if hold else advisor.best,
        "never": Chance(fraction=advisor.never),
        "by_rules": Chance(fraction=by_rules),
        "by_keep": by_keep,
        "policy": policy,
        "shorthand": words.shorthand_in(_rules_of(policy)),
        "hand": dict(Counter(held.name for held in hand)) or None,
        "hold": hold,
    }


def _advice(
    advisor: Advisor, words: HandWords, classes: int
) -> tuple[tuple[PolicyRow, ...], Fraction]:
    """The fullest rules if they fit on a screen, and else a few in players' words."""
    if words.are_short:
        singles = [1 << at for at in range(classes)]
        policy, chance = _written(advisor, words, words.every_set, singles, short=False)
        if sum(1 + len(rule) // _LINE_WIDTH for rule in _rules_of(policy)) <= _SCREEN_LINES:
            return policy, chance
    return _written(advisor, words, words.plain_sets, words.groups, short=True)


def _rules_of(policy: Sequence[PolicyRow]) -> list[str]:
    by_card = [rule for row in policy for each in row.cards for rule in each.keep]
    return [rule for row in policy for rule in row.keep] + by_card


def _written(
    advisor: Advisor, words: HandWords, sets: Sequence[int], groups: Sequence[int], *, short: bool
) -> tuple[tuple[PolicyRow, ...], Fraction]:
    advice, chance = advisor.rules(sets, groups, short=short)
    rows = tuple(
        PolicyRow(
            mulligans=mulligans,
            size=each.size,
            reached=Chance(fraction=each.reached),
            kept=Chance(fraction=each.kept),
            chance=Chance(fraction=each.chance),
            keep=tuple(words.rule(box, sets) for box in each.keep),
            bottom=tuple(Spare(cards=words.cards(groups[at]), beyond=n) for at, n in each.bottom),
            cards=_card_advice(each.cards, words, sets),
        )
        for mulligans, each in enumerate(advice)
    )
    return rows, chance


def _card_advice(
    rules: Sequence[CardRule], words: HandWords, sets: Sequence[int]
) -> tuple[CardAdvice, ...]:
    rows: list[CardAdvice] = []
    for card, nth, when in rules:
        cards, keep = words.cards(1 << card), tuple(words.rule(box, sets) for box in when)
        if rows and (rows[-1].cards, rows[-1].keep) == (cards, keep):
            rows[-1] = replace(rows[-1], last=nth)
        else:
            rows.append(CardAdvice(cards=cards, first=nth, last=nth, keep=keep))
    return tuple(rows)


def _hand_row(mulligans: int, verdict: Verdict, hand: Sequence[Held]) -> HandRow:
    return HandRow(
        mulligans=mulligans,
        size=verdict.size,
        decision="keep" if verdict.lead >= 0 else "mulligan",
        keep=Chance(fraction=verdict.keep),
        mulligan=None if verdict.mulligan is None else Chance(fraction=verdict.mulligan),
        put_back=by_name(hand, verdict.back),
    )
