"""From some problems and their lists to the records of one player for them all."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import cycle
from typing import Any

from deckodds.cards.program import Rules
from deckodds.kernels.records import NONE, Rows, joined, packed
from deckodds.model import formula as f
from deckodds.model.cards import members, union
from deckodds.model.errors import LimitError
from deckodds.play.compiled_rules import CompiledRules
from deckodds.play.fixed_choices import compiled_for
from deckodds.play.machine import tables as t
from deckodds.play.machine.courses import course_of
from deckodds.play.machine.writing import TableWriter
from deckodds.play.player import records as k
from deckodds.play.player.facts import FactWriter
from deckodds.play.player.goal_writing import FormulaWriter
from deckodds.play.problem import Case, Problem, Window

_GOAL_BREADTH, _SCORE_BREADTH = 80, 200
_AS_THEY_ARE = (Window(0, t.MOST_CARDS), Window(0, t.MOST_CARDS, "play"))


class Lineup:
    """The problems must have the same cards. `known` has each card of any list."""

    def __init__(self, problems: Sequence[Problem], known: Sequence[int]) -> None:
        self._problems = problems = list({id(each): each for each in problems}.values())
        self._aims: dict[Hashable, int] = {}
        self.rules = rules = compiled(problems, known)
        tables = TableWriter(rules)
        self._formulas, self._tables = FormulaWriter(tables), tables
        counted = union(f.card_sets([each.goal for each in problems]))
        self._facts = FactWriter(tables, rules.classes_of(counted))
        self._tasks = {id(each): packed([self._task(each)]) for each in problems}
        machine = tables.tables()
        prices = [
            price
            for each in problems
            for card in (each.rules.targets if each.rules else ())
            for price in rules.targets[rules.class_of[card]]
        ]
        facts = self._facts.facts(len(machine.instructions), prices)
        setup = k.Setup(tables=machine, formulas=self._formulas.formulas(), facts=facts)
        self.setup = packed([setup])

    def _task(self, problem: Problem) -> k.Task:
        course, add, rules = course_of(self._tables, problem), self._formulas.add, self.rules
        mulligans, last = problem.mulligans, len(problem.draws)
        sizes = mulligans.sizes if mulligans else (problem.hand,)
        keeps = mulligans.rules if mulligans else {}
        rounds = [
            k.Round(program=program, size=size, rule=add(keeps.get(size)), bar=0)
            for program, size in zip(course.rounds, cycle(sizes), strict=False)
        ]
        held = [rules.class_of[card] for card, count in problem.held.items() for _ in range(count)]
        targets = union(1 << card for card in (problem.rules.targets if problem.rules else ()))
        swapped = rules.classes_of(problem.swapped_in)
        zones = {problem.windows[leaf.place].zone for leaf in f.leaves(problem.goal)}
        aim = (frozenset(f.card_sets([problem.goal])), problem.skips_ramp)
        return k.Task(
            number=self._aims.setdefault(aim, len(self._aims)),
            goal=add(problem.goal, problem.windows, course.marks),
            within=add(problem.given, [Window(0, 0)] * len(problem.windows), course.marks)
            if mulligans and problem.given  # It is known only once cards have gone back.
            else add(problem.within, problem.windows, course.marks),
            given=add(None if mulligans else problem.given),
            watched=Rows([add(each, _AS_THEY_ARE) for each in problem.watched]),
            is_rising=f.only_rises(problem.goal)
            and "deck" not in zones
            and not problem.plays_everything,
            counts_cards=bool(union(f.card_sets([problem.goal])) & ~targets)
            or targets.bit_count() > 1,
            plays_everything=problem.plays_everything,
            skips_ramp=problem.skips_ramp,
            is_partial=bool(mulligans and mulligans.partial),
            horizon=(problem.horizon or last) if problem.plays_everything else last,
            weight=problem.weight / (last + 1) / (4 if problem.skips_ramp else 1),
            lure=0,
            breadth=_SCORE_BREADTH if problem.plays_everything else _GOAL_BREADTH,
            pips=self._facts.pips_of(
                price for card in members(targets) for price in rules.targets[rules.class_of[card]]
            ),
            last_round=len(sizes) - 1,
            rounds=Rows(rounds),
            deal=t.Deal(
                opening=course.opening,
                last_turn=last,
                first_turn=course.first_turn,
                targets=course.targets,
                held=self._tables.numbers.span([*rules.commanders, *held]),
                swapped_in=self._tables.cards(swapped) if swapped else NONE,
                minds_library=any(each.zone == "deck" for each in problem.windows),
                size=0,
                copies=Rows(),
                places=Rows(),
            ),
        )

    def has(self, problem: Problem) -> bool:
        return any(each is problem for each in self._problems)

    def task(self, case: Case, base: Sequence[int]) -> Any:
        """An array of one Task.

        Each card that the list shares with `base` has the same place in both, so that they are
        dealt nearly the same cards in each game.
        """
        (problem, copies), task = case, joined([self._tasks[id(case.problem)]])
        if sum(copies) + sum(problem.held.values()) > t.MOST_CARDS:
            raise LimitError(f"A deck that is played may have {t.MOST_CARDS:,} cards, and no more.")
        cards, new_places = _relisted(base, copies)
        cards += [card for card, count in problem.held.items() for _ in range(count)]
        classes = [self.rules.class_of[card] for card in cards]
        owned, nths = [0] * len(self.rules.classes), [0] * len(cards)
        for place in sorted(range(len(cards)), key=lambda at: at not in new_places):
            nths[place] = owned[classes[place]]
            owned[classes[place]] += 1
        deal = task["deal"][0]
        deal["size"], deal["copies"][: len(owned)] = len(cards), owned
        deal["places"]["card"][: len(cards)], deal["places"]["nth"][: len(cards)] = classes, nths
        return task


def _relisted(base: Sequence[int], copies: Sequence[int]) -> tuple[list[int], set[int]]:
    """The card at each place of a list, and the places where that is not the card of `base`."""
    added = [card for card, more in enumerate(copies) for _ in range(more - base[card])]
    places: list[int | None] = [
        card if nth >= count - copies[card] else None
        for card, count in enumerate(base)
        for nth in range(count)
    ]
    places += [None] * (sum(copies) - len(places))
    added += [card for card in places[sum(copies) :] if card is not None]
    new_places = [at for at, card in enumerate(places[: sum(copies)]) if card is None]
    filled = dict(zip(new_places, added, strict=True))
    cards = [filled[at] if card is None else card for at, card in enumerate(places[: sum(copies)])]
    return cards, set(new_places)


def compiled(problems: Sequence[Problem], known: Sequence[int]) -> CompiledRules:
    """With classes of card that are fine enough for every problem."""
    first = problems[0]
    own = [each.rules or Rules(cards={}) for each in problems]
    rules = replace(
        own[0],
        targets={card: ways for each in own for card, ways in each.targets.items()},
        income=tuple(turn for each in own for turn in each.income),
        setup=sum(dict.fromkeys(each.setup for each in own), ()),
    )
    held = [max(each.held.get(card, 0) for each in problems) for card in range(len(known))]
    every = [count + more for count, more in zip(known, held, strict=True)]
    if first.plays_everything:  # Every card keeps its name, for a game that is shown.
        return CompiledRules(rules, every, lambda card: card, -1)
    mulligans = [each.mulligans for each in problems if each.mulligans]
    keeps = [rule for each in mulligans for rule in each.rules.values()]
    formulas = [x for each in problems for x in (each.goal, each.within, each.given) if x]
    signatures: dict[int, list[int]] = {}
    for at, cards in enumerate(f.card_sets([*formulas, *keeps])):
        for card in members(cards):
            signatures.setdefault(card, []).append(at)
    wanted = union(each.wanted_in_play for each in problems)
    return compiled_for(
        mulligans,
        lambda card: tuple(signatures.get(card, ())),
        lambda signature: CompiledRules(rules, every, signature, wanted),
    )
