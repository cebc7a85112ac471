"""Counting any question about a few small piles, by ranks first and then by suits.

The ranks of the piles have few patterns: 3.8 million for two hands and a flop, against 28 billion
deals. The ways to give a pattern suits depend only on its shape, and there are few shapes. So the
patterns are tallied by shape, the suits are listed once for each shape, and the tallies multiplied.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from deckodds.model import formula as f
from deckodds.model.evaluate import value_of
from deckodds.model.run import Budget
from deckodds.poker.counting.layout import Layout
from deckodds.poker.counting.outline import Outline
from deckodds.poker.counting.rank_patterns import RankPatterns
from deckodds.poker.counting.shapes import Column, Shapes
from deckodds.poker.counting.suit_patterns import Run, Suited, SuitPatterns
from deckodds.poker.vocabulary import StraightFlush

# Work for each shape with and without its marks, each way to give one suits, each product of
# tallies, and each part of the outline that is evaluated.
_SHAPE, _MARKED_SHAPE, _SUITED, _PRODUCT, _PART = 500, 80, 0.15, 0.3, 2
_SUITED_BYTES = 400


def count_by_patterns(
    formula: f.Formula, layout: Layout, budget: Budget, skip: int | None
) -> Counter[int]:
    """The number of deals that give each value. That of `skip` may be too low.

    Raises UnsuitedError if it cannot count the formula, and BudgetError as soon as it can tell.
    """
    outline = Outline(formula, layout)
    shapes = Shapes(layout, sorted(f.card_sets(outline.by_suits)))
    ranks, suits = (
        RankPatterns(layout, outline, shapes, skip, budget),
        SuitPatterns(layout, outline),
    )
    tallies: dict[int, dict[int, int]] = defaultdict(dict)
    for (shape, code), patterns in ranks.tally().items():
        tallies[shape][code] = patterns
    joint = Counter[tuple[int, tuple[int, int]]]()
    for shape, outcomes in _by_suits(list(tallies), shapes, suits, ranks.marks, budget):
        budget.spend(len(tallies[shape]) * len(outcomes) * _PRODUCT)
        for code, patterns in tallies[shape].items():
            for outcome, deals in outcomes.items():
                joint[code, outcome] += patterns * deals
    parts = [*outline.by_ranks, *outline.by_suits, *outline.runs]
    stand_ins = {part: f.Count(0, 0) for part in parts}  # So that `value_of` asks for their values.
    top, ways = f.substituted(outline.formula, dict(stand_ins)), Counter[int]()
    budget.spend(len(joint) * len(f.parts_first(top)) * _PART)
    by_ranks, by_suits = cache(ranks.last.values_in), cache(suits.evaluation.values_in)
    for (code, (suit_code, flushes)), deals in joint.items():
        values = by_ranks(code) | by_suits(suit_code)
        values |= {part: flushes >> at & 1 for at, part in enumerate(outline.runs)}
        known: dict[f.Formula, int] = {stand_ins[part]: value for part, value in values.items()}
        if deals:
            ways[value_of(top, known.__getitem__)] += deals
    return ways


def _by_suits(
    found: Sequence[int],
    shapes: Shapes,
    suits: SuitPatterns,
    marks: Mapping[StraightFlush, range],
    budget: Budget,
) -> Iterator[tuple[int, Mapping[tuple[int, int], int]]]:
    """Each shape, and the deals that give each outcome of its suits."""
    if suits.evaluation.codes == 1 and not marks:
        yield from ((shape, {(0, 0): shapes.ways(shapes.columns(shape))}) for shape in found)
        return
    budget.spend(len(found) * _MARKED_SHAPE)
    variants: dict[tuple[Column, ...], dict[int, list[Column]]] = defaultdict(dict)
    for shape in found:
        columns = shapes.columns(shape)
        plain = tuple(Column(rank, counts, 0) for rank, counts, _ in columns if any(counts))
        variants[plain][shape] = columns
    sizes = {plain: shapes.ways(plain) // suits.exchanges + 1 for plain in variants}
    budget.hold(max(sizes.values(), default=0) * _SUITED_BYTES)
    budget.foresee(sum(_SHAPE + size * _SUITED for size in sizes.values()))
    for plain, marked in variants.items():
        budget.spend(_SHAPE + sizes[plain] * _SUITED)
        suited = Suited(suits, plain)
        for shape, columns in marked.items():
            runs = [_runs(columns, flush.place, own) for flush, own in marks.items()]
            yield shape, suited.outcomes(runs)


def _runs(columns: Sequence[Column], place: int, marks: range) -> list[Run]:
    marked = (tuple([each.rank for each in columns if each.marks >> at & 1]) for at in marks)
    return [(place, ranks) for ranks in marked if ranks]
