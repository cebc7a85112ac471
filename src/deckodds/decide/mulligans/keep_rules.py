"""A few readable rules that pick out a set of hands. Each rule bounds some counts of cards."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from deckodds.play.exact.hand_list import Array

Box = dict[int, tuple[int, int]]  # For some of the counts: the least and the most allowed.

UNBOUNDED = 2**30

_OPEN = (0, UNBOUNDED)
_SEEDS = 4
_STRICTNESS = (1e12, 4.0, 1.0)  # What taking in a wrong hand costs, beside leaving out a right one.
_FUSSY = 0.005  # Of all there is to gain. Inexact rules lose each bound that is worth less.


def inside(counts: Array, boxes: Sequence[Box]) -> Array:
    """Whether each hand, a row of counts, meets any of the rules."""
    found = np.zeros(len(counts), dtype=bool)
    for box in boxes:
        meets = np.ones(len(counts), dtype=bool)
        for column, (least, most) in box.items():
            meets &= (counts[:, column] >= least) & (counts[:, column] <= most)
        found |= meets
    return found


def learn(counts: Array, gains: Array, most: int) -> list[Box]:
    """At most so many rules, chosen greedily so that the hands they pick gain the most in all."""
    matter = gains != 0
    counts, gains = np.asfortranarray(counts[matter]), gains[matter]
    if not (gains < 0).any():
        return [{}]
    tries = []
    for strictness in _STRICTNESS:
        boxes = _cover(counts, np.where(gains < 0, gains * strictness, gains), most)
        picked = inside(counts, boxes)
        if (picked == (gains > 0)).all():
            return boxes
        tries.append((gains[picked].sum(), boxes))
    return _plainer(counts, gains, max(tries, key=lambda each: each[0])[1])


def both(counts: Array, first: Sequence[Box], second: Sequence[Box]) -> list[Box]:
    """Rules for just those of these hands that meet both sets of rules."""
    wanted = inside(counts, first) & inside(counts, second)
    for boxes in (first, second):
        if (inside(counts, boxes) == wanted).all():
            return _needed(counts, list(boxes))
    overlaps = _needed(counts, [_overlap(one, other) for one in first for other in second])
    for box in overlaps:
        for column in list(box):
            wider = {key: bounds for key, bounds in box.items() if key != column}
            if not (inside(counts, [wider]) & ~wanted).any():
                del box[column]
    return _needed(counts, overlaps)


def _overlap(one: Box, other: Box) -> Box:
    pairs = {column: (one.get(column, _OPEN), other.get(column, _OPEN)) for column in one | other}
    return {column: (max(a[0], b[0]), min(a[1], b[1])) for column, (a, b) in pairs.items()}


def _needed(counts: Array, boxes: list[Box]) -> list[Box]:
    """The rules, less any whose hands are all covered by the others."""
    picks = [inside(counts, [box]) for box in boxes]
    cover, needed = np.sum(picks, axis=0), []
    for box, picked in zip(boxes[::-1], picks[::-1], strict=True):
        if (cover[picked] == 1).any():
            needed.append(box)
        else:
            cover -= picked
    return needed[::-1]


def _plainer(counts: Array, gains: Array, boxes: list[Box]) -> list[Box]:
    """Simpler rules: drop the bounds that gain little, and then the rules that gain little."""
    slack = _FUSSY * gains[gains > 0].sum()

    def is_as_good(others: list[Box]) -> bool:
        lost = gains[inside(counts, boxes)].sum() - gains[inside(counts, others)].sum()
        return bool(lost < slack)

    for at in range(len(boxes)):
        for column in list(boxes[at]):
            for side in (1, 0):
                least, most = boxes[at].get(column, _OPEN)
                box = boxes[at] | {column: (least, UNBOUNDED) if side else (0, most)}
                box = {key: bounds for key, bounds in box.items() if bounds != _OPEN}
                if box != boxes[at] and is_as_good(wider := [*boxes[:at], box, *boxes[at + 1 :]]):
                    boxes = wider
    for at in reversed(range(len(boxes))):
        if is_as_good(fewer := boxes[:at] + boxes[at + 1 :]):
            boxes = fewer
    return boxes


def _cover(counts: Array, gains: Array, most: int) -> list[Box]:
    boxes: list[Box] = []
    left = gains.copy()
    while len(boxes) < most and left.max() > 0:
        seeds = [hand for hand in np.argsort(-left)[:_SEEDS] if left[hand] > 0]
        grown = [_grown(counts, left, hand, turned) for hand in seeds for turned in (False, True)]
        box = max(grown, key=lambda box: (left[inside(counts, [box])].sum(), -len(box)))
        boxes.append(box)
        left[inside(counts, [box])] = 0
    return _needed(counts, boxes)


def _grown(counts: Array, gains: Array, hand: int, turned: bool) -> Box:
    """Start from one hand, and move the bounds of each count in turn while that gains."""
    columns = list(range(counts.shape[1]))[:: -1 if turned else 1]
    tops = counts.max(axis=0).tolist()
    bounds = [(count, count) for count in counts[hand].tolist()]
    fails = np.asfortranarray(counts != counts[hand])
    failures = fails.sum(axis=1)
    for _ in range(4):
        before = list(bounds)
        for column in columns:
            own = counts[:, column]
            others = failures - fails[:, column]
            free = others == 0
            sums = np.bincount(own[free], gains[free], minlength=tops[column] + 1)
            bounds[column] = least, most = _best_stretch(sums.tolist())
            fails[:, column] = (own < least) | (own > most)
            failures = others + fails[:, column]
        if bounds == before:
            break
    return {
        column: (least, UNBOUNDED if most == tops[column] else most)
        for column, (least, most) in enumerate(bounds)
        if fails[:, column].any()
    }


def _best_stretch(sums: list[float]) -> tuple[int, int]:
    """The run of values with the greatest total, and the longest of those."""
    runs = [
        (total, most - least, least, most)
        for least in range(len(sums))
        for most, total in enumerate(accumulate(sums[least:]), least)
    ]
    return max(runs)[2:]
