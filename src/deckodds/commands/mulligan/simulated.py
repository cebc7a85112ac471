"""The answer of `mulligan`, where it is too slow to count."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from deckodds.commands.mulligan.result import HandRow, PolicyRow
from deckodds.commands.mulligan.task import Held, MulliganQuestion, by_name, chosen
from deckodds.decide.mulligans.advice import membership
from deckodds.decide.mulligans.hand_words import HandWords
from deckodds.decide.mulligans.simulated_advice import (
    Measured,
    Trial,
    measure,
    sent_back,
    with_rules,
)
from deckodds.model.cards import union
from deckodds.model.formula import card_sets
from deckodds.model.results import Chance
from deckodds.play.evaluator import LEARNING, Evaluator
from deckodds.play.machine.courses import REPLACE_SOME
from deckodds.play.player.setting_up import compiled
from deckodds.play.problem import Case

_BESIDE = {"never": "never", "by_rules": "rules", "by_keep": "own"}  # Keys, and their figures.
_CERTAIN = Chance(fraction=Fraction(1))
_PLAYING = 0.6  # Of the work for one goal: each round has games of its own.

_Labeller = Callable[[str, int], Chance]


def simulated(task: MulliganQuestion, evaluator: Evaluator) -> dict[str, Any]:
    """The figures and the advice of a MulliganResult."""
    case, mulligans = Case(task.problem, task.copies), task.problem.mulligans
    assert mulligans
    shuffled = sum(1 << card for card, count in enumerate(task.every) if count)
    ruled = [Case(task.ruled, task.copies)] if task.ruled else []
    rules = compiled([each.problem for each in (case, *ruled)], task.copies)
    classes = [cards & shuffled for cards in rules.classes]
    hand = task.hand(classes)
    held = [_holding(task, hand)] if hand else []
    coach = evaluator.coach([case], LEARNING, [*ruled, *held])
    player = coach.player(case, float(task.price))
    counted = rules.classes_of(union(card_sets([task.problem.goal])))
    played = {action.card for action in rules.actions}
    matter = [
        at for at, cards in enumerate(classes) if cards and (counted >> at & 1 or at in played)
    ]
    words = HandWords(task.posed, classes, matter, task.problem.rules)
    trial = Trial(
        player,
        mulligans,
        membership(words.plain_sets, len(classes)),
        float(task.price),
        own=coach.player(ruled[0]) if ruled else None,
        holder=coach.player(held[0]) if held else None,
    )
    trial = with_rules(trial, evaluator.sampler)
    found = measure(trial, evaluator.sampler, _PLAYING * evaluator.work)

    def chance(name: str, round_: int = 0) -> Chance:
        return evaluator.labelled(found.chance(name, round_), task.problem)

    policy = tuple(_policy_rows(trial, found, chance, words))
    hold = tuple(_hand_rows(trial, found, chance, hand))
    has = {"never": True, "by_rules": not mulligans.partial, "by_keep": bool(trial.own)}
    leads = {key: found.lead(name, "best") for key, name in _BESIDE.items() if has[key]}
    return {
        "estimate": (chosen(hold[0]) if hold else policy[0].chance).estimate,
        **{key: chance(name) if has[key] else None for key, name in _BESIDE.items()},
        "difference_intervals": {key: (lead.low, lead.high) for key, lead in leads.items()},
        "policy": policy,
        "shorthand": words.shorthand_in([rule for row in policy for rule in row.keep]),
        "hand": dict(Counter(held.name for held in hand)) or None,
        "hold": hold,
    }


def _holding(task: MulliganQuestion, hand: Sequence[Held]) -> Case:
    held = Counter(each.card for each in hand)
    left = [count - held[card] for card, count in enumerate(task.every)]
    return Case(replace(task.problem, held=dict(held)), left)


def _policy_rows(
    trial: Trial, found: Measured, chance: _Labeller, words: HandWords
) -> Iterator[PolicyRow]:
    sizes, is_partial = trial.mulligans.sizes, trial.mulligans.partial
    for at, (size, boxes) in enumerate(zip(sizes, trial.rules, strict=True)):
        kept = _CERTAIN if at + 1 == len(sizes) else Chance(estimate=found.chance("kept", at))
        rules = tuple(words.rule(box, words.plain_sets) for box in boxes)
        yield PolicyRow(
            mulligans=at,
            size=size,
            reached=Chance(estimate=found.chance("reached", at)) if at else _CERTAIN,
            kept=None if is_partial else kept,
            chance=chance("best", at),
            keep=() if is_partial else rules,
            bottom=(),
            cards=(),
        )


def _hand_rows(
    trial: Trial, found: Measured, chance: _Labeller, hand: Sequence[Held]
) -> Iterator[HandRow]:
    if not (holder := trial.holder):
        return
    sizes, is_partial = trial.mulligans.sizes, trial.mulligans.partial
    for at, size in enumerate(sizes):
        has_choice = is_partial or at + 1 < len(sizes)
        lead = found.lead("keep worth", "mulligan worth", at) if has_choice else None
        yield HandRow(
            mulligans=at,
            size=size,
            decision="mulligan" if lead and lead.value < 0 else "keep",
            keep=chance("keep", at),
            mulligan=chance("mulligan", at) if has_choice else None,
            put_back=by_name(hand, sent_back(holder, REPLACE_SOME if is_partial else at)),
            difference=lead.value if lead else None,
            difference_interval=(lead.low, lead.high) if lead else None,
        )
