"""The value of a formula on each of some deals."""

import numpy as np

from deckodds.bridge.counter.arrays import Array, Evaluator
from deckodds.model import formula as f
from deckodds.model.cards import members


class Values:
    """`hands` has a row for each deal, of each seat's set of cards."""

    def __init__(self, hands: Array) -> None:
        self._hands = hands.astype(np.int64)

    def _count(self, leaf: f.Count) -> Array:
        return np.asarray(sum(self._hands[:, leaf.place] >> at & 1 for at in members(leaf.cards)))

    def of(self, formula: f.Formula) -> list[int]:
        values = np.broadcast_to(Evaluator(self._count)(formula), len(self._hands))
        return list(values.astype(np.int64).tolist())
