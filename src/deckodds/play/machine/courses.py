"""Writing the course of a problem's games into the tables: the deal, mulligans and turns."""

from typing import NamedTuple

from deckodds.kernels.records import Span
from deckodds.model.errors import LimitError
from deckodds.play import compiled_parts as c
from deckodds.play.fixed_choices import ClassStep, steps_by_class
from deckodds.play.machine import state as s
from deckodds.play.machine import tables as t
from deckodds.play.machine.writing import TableWriter
from deckodds.play.problem import BottomOrder, Problem

_MOST_MARKS = 62

# In a partial mulligan, these three programs take the place of the rounds.
FREE_CHOICE, KEEP_ALL, REPLACE_SOME = range(3)


class Course(NamedTuple):
    """How the games of one problem go, whatever the list."""

    opening: int
    rounds: list[int]  # The program that follows each hand, if it is kept.
    first_turn: int
    targets: Span
    marks: dict[int, int]  # By turn: its bit in `Row.held`.


def course_of(writer: TableWriter, problem: Problem) -> Course:
    last = len(problem.draws)
    looked_at = {w.last for w in problem.windows} | {w.first - 1 for w in problem.windows}
    looked_at |= {0} if problem.mulligans and problem.given else set()
    marks = {turn: 1 << at for at, turn in enumerate(sorted(looked_at & {*range(last)}))}
    if len(marks) > _MOST_MARKS:
        raise LimitError(f"A simulated goal may look at {_MOST_MARKS} turns, and no more.")
    income = writer.rules.income(problem.rules) if problem.rules else []
    turns = [
        t.Turn(
            program=writer.program((c.Op("draw", cards),)),
            income=writer.mana(income[turn - 1] if 0 < turn <= len(income) else ()),
            mark=marks.get(turn, 0),
        )
        for turn, cards in enumerate((0, *problem.draws))
    ]
    targets = [
        t.Target(
            card=writer.class_of[card],
            price=writer.price(price),
            needs=writer.test(price.needs),
            without=price.card,
        )
        for card in (problem.rules.targets if problem.rules else ())
        for price in writer.rules.targets[writer.class_of[card]]
    ]
    dealt = problem.hand - sum(problem.held.values())
    dealing = [t.Instruction(do=t.TAKE, to=s.HAND, number=dealt), t.Instruction(do=t.JUDGE)]
    hiding = t.Instruction(do=t.TAKE, to=s.FACE_DOWN, number=problem.hidden)
    setup = writer.moves(writer.rules.setup_of(problem.rules) if problem.rules else (), None)
    return Course(
        opening=writer.written(dealing),
        rounds=[writer.written([*each, hiding, *setup]) for each in _rounds(writer, problem)],
        first_turn=writer.turns.span(turns).start,
        targets=writer.targets.span(targets),
        marks=marks,
    )


def _rounds(writer: TableWriter, problem: Problem) -> list[list[t.Instruction]]:
    mulligans, classes = problem.mulligans, writer.rules.classes[: writer.shuffled]

    def choosing(number: int, to: int, *, is_optional: bool = False) -> t.Instruction:
        return t.Instruction(
            do=t.CHOOSE,
            source=s.HAND,
            to=to,
            number=number,
            among=writer.cards(None),
            is_optional=is_optional,
        )

    def in_order(step: ClassStep, to: int, size: int) -> t.Instruction:
        spares = [
            c.Check("hand", sum(1 << each for each in among), stay + 1, None)
            for among, stay in step.floors
        ]
        items, needs = writer.numbers.span(step.classes), writer.test(tuple(spares))
        return t.Instruction(do=t.BY_RULE, to=to, number=size, items=items, needs=needs)

    def bottoming(size: int, order: BottomOrder | None) -> list[t.Instruction]:
        if order is None:
            return [choosing(problem.hand - size, s.BOTTOM)]
        return [in_order(step, s.BOTTOM, size) for step in steps_by_class(order, classes)]

    if not mulligans:
        return [[]]
    if not mulligans.partial:
        return [bottoming(size, mulligans.bottoms.get(size)) for size in mulligans.sizes]
    replacing = [
        t.Instruction(do=t.REPLACE, to=s.HAND),
        t.Instruction(do=t.ALL, source=s.SEEN, to=s.LIBRARY),
    ]
    free = [choosing(problem.hand, s.SEEN, is_optional=True)]
    forced = [choosing(1, s.SEEN), *free]
    if (kept := mulligans.keep_cards) is not None:
        others = [at for at, cards in enumerate(classes) if not cards & kept]
        free = forced = [in_order(ClassStep(others, []), s.SEEN, 0)]
    return [[*free, *replacing], [], [*forced, *replacing]]
