"""The answer of `mulligan`, where it is too slow to count."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from deckodds.commands.mulligan_result import HandRow, PolicyRow
from deckodds.commands.mulligan_task import Held, Task, by_name, chosen
from deckodds.decide.mulligans.advice import membership
from deckodds.decide.mulligans.round_player import REPLACE_SOME, RoundPlayer
from deckodds.decide.mulligans.simulated_advice import Measured, Trial, learnt, measure
from deckodds.decide.play.simulated.player import SimulatedPlayer
from deckodds.model.results import Chance
from deckodds.scenario.hand_words import HandWords
from deckodds.simulate.sampling import Sampler

_BESIDE = {"never": "never", "by_rules": "rules", "by_keep": "own"}  # Keys, and their figures.
_CERTAIN = Chance(fraction=Fraction(1))


def simulated(task: Task, sampler: Sampler) -> dict[str, Any]:
    """The figures and the advice of a MulliganResult."""
    problem, copies, mulligans = task.problem, task.copies, task.problem.mulligans
    assert mulligans
    player = RoundPlayer(problem, copies)
    book, shuffled = player.book, sum(1 << card for card, count in enumerate(task.every) if count)
    classes = [cards & shuffled for cards in player.play_book.classes]
    hand = task.hand(classes)
    matter = [at for at, cards in enumerate(classes) if cards and book.cap[at]]
    words = HandWords(task.posed, classes, matter, problem.rules)
    trial = Trial(
        player,
        mulligans,
        membership(words.plain_sets, len(classes)),
        float(task.price),
        own=SimulatedPlayer(task.ruled, copies) if task.ruled else None,
        holder=_holder(task, hand) if hand else None,
    )
    trial = learnt(trial, sampler)
    found = measure(trial, sampler)
    policy = tuple(_policy_rows(trial, found, words))
    hold = tuple(_hand_rows(trial, found, hand))
    has = {"never": True, "by_rules": not mulligans.partial, "by_keep": bool(trial.own)}
    leads = {key: found.lead(name, "best") for key, name in _BESIDE.items() if has[key]}
    return {
        "estimate": (chosen(hold[0]) if hold else policy[0].chance).estimate,
        **{key: _chance(found, name) if has[key] else None for key, name in _BESIDE.items()},
        "difference_intervals": {key: (lead.low, lead.high) for key, lead in leads.items()},
        "policy": policy,
        "shorthand": words.shorthand_in([rule for row in policy for rule in row.keep]),
        "hand": dict(Counter(held.name for held in hand)) or None,
        "hold": hold,
    }


def _holder(task: Task, hand: Sequence[Held]) -> RoundPlayer:
    held = Counter(each.card for each in hand)
    left = [count - held[card] for card, count in enumerate(task.every)]
    return RoundPlayer(replace(task.problem, held=dict(held)), left)


def _chance(found: Measured, name: str, round_: int = 0) -> Chance:
    return Chance(estimate=found.chance(name, round_)._replace(lower_bound=True))


def _policy_rows(trial: Trial, found: Measured, words: HandWords) -> Iterator[PolicyRow]:
    sizes, is_partial = trial.mulligans.sizes, trial.mulligans.partial
    for at, (size, habit) in enumerate(zip(sizes, trial.habits, strict=True)):
        kept = _CERTAIN if at + 1 == len(sizes) else Chance(estimate=found.chance("kept", at))
        rules = tuple(words.rule(box, words.plain_sets) for box in habit.rules)
        yield PolicyRow(
            mulligans=at,
            size=size,
            reached=Chance(estimate=found.chance("reached", at)) if at else _CERTAIN,
            kept=None if is_partial else kept,
            chance=_chance(found, "best", at),
            keep=() if is_partial else rules,
            bottom=(),
            cards=(),
        )


def _hand_rows(trial: Trial, found: Measured, hand: Sequence[Held]) -> Iterator[HandRow]:
    if not (holder := trial.holder):
        return
    sizes, is_partial = trial.mulligans.sizes, trial.mulligans.partial
    hand = [held._replace(kind=holder.class_of[held.card]) for held in hand]
    for at, size in enumerate(sizes):
        has_choice = is_partial or at + 1 < len(sizes)
        lead = found.lead("keep worth", "mulligan worth", at) if has_choice else None
        yield HandRow(
            mulligans=at,
            size=size,
            decision="mulligan" if lead and lead.value < 0 else "keep",
            keep=_chance(found, "keep", at),
            mulligan=_chance(found, "mulligan", at) if has_choice else None,
            put_back=by_name(hand, holder.sent_back(REPLACE_SOME if is_partial else at)),
            difference=lead.value if lead else None,
            difference_interval=(lead.low, lead.high) if lead else None,
        )
