"""Keep rules that are short enough to remember: each bound must earn its place."""

from itertools import accumulate

import numpy as np

from deckodds.decide.mulligans.keep_rules import UNBOUNDED, Box, inside
from deckodds.play.exact.hand_list import Array

_MOST_COUNTS = 4  # In one rule.
_TOLL = 0.006  # What each bound must gain, as a share of all that there is to gain.
_STRICTNESS = (1.0, 3.0, 12.0)  # What taking in a wrong hand costs, while a rule is first drafted.


def learn_short(counts: Array, gains: Array, most: int) -> list[Box]:
    """At most so many rules, whose hands gain as much as can be found. `gains` may be noisy."""
    if not (gains < 0).any():
        return [{}]
    counts, gains = _merged(counts, gains)
    toll = _TOLL * float(gains[gains > 0].sum())

    def worth(boxes: list[Box]) -> float:
        bounds = sum(_bounds(*stretch) for box in boxes for stretch in box.values())
        return float(gains[inside(counts, boxes)].sum()) - toll * bounds

    tries: list[list[Box]] = [[], [{}]]
    for strictness in _STRICTNESS:
        strict, boxes = np.where(gains < 0, gains * strictness, gains), list[Box]()
        for _ in range(most):
            boxes.append(_fitted(counts, strict * ~inside(counts, boxes), {}, toll))
            polished = list(boxes)
            for at, box in enumerate(boxes):
                others = inside(counts, polished[:at] + polished[at + 1 :])
                polished[at] = _fitted(counts, gains * ~others, box, toll)
            tries.append(polished)
    return [dict(sorted(box.items())) for box in max(tries, key=worth)]


def _merged(counts: Array, gains: Array) -> tuple[Array, Array]:
    """One row for the hands whose counts are all alike."""
    # Random weights hash each row to one number. A clash could worsen the advice, not a figure.
    codes = counts @ np.random.default_rng(0).integers(2**40, size=counts.shape[1])
    _, firsts, which = np.unique(codes, return_index=True, return_inverse=True)
    return np.asfortranarray(counts[firsts]), np.bincount(which, gains)


def _bounds(least: int, most: int) -> int:
    return (least > 0) + (most < UNBOUNDED)


def _fitted(counts: Array, gains: Array, box: Box, toll: float) -> Box:
    """Make the best change to the bounds of one count, until none gains."""
    while True:
        now, best, better = float(gains[inside(counts, [box])].sum()), toll / 1000 + 1e-15, None
        for column in list(box) if len(box) == _MOST_COUNTS else range(counts.shape[1]):
            others = {key: stretch for key, stretch in box.items() if key != column}
            sums = np.bincount(counts[:, column], gains * inside(counts, [others])).tolist()
            paid = toll * _bounds(*box.get(column, (0, UNBOUNDED)))
            for least in range(len(sums)):
                for end, total in enumerate(accumulate(sums[least:]), least):
                    stretch = (least, UNBOUNDED if end == len(sums) - 1 else end)
                    if (gain := total - toll * _bounds(*stretch) - now + paid) > best * 1.000001:
                        best = gain
                        better = others | {column: stretch} if _bounds(*stretch) else others
        if better is None:
            return box
        box = better
