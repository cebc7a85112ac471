"""A poker range as the cells of the 13 by 13 grid, and adding hands to its text."""

from contextlib import suppress
from fractions import Fraction
from typing import Any

from deckodds.model import figures
from deckodds.model.errors import OptionError
from deckodds.poker.cards import name_of
from deckodds.poker.categories import Ranking
from deckodds.poker.range_items import items_of
from deckodds.poker.range_text import range_text
from deckodds.poker.ranges import read_range
from deckodds.poker.variants import VARIANTS

_COMBOS = {"": 6, "s": 4, "o": 12}  # The hands in a cell: a pair, suited or offsuit.


def grid(text: str, variant: str, added: str) -> dict[str, Any]:
    """The `range`, with any hands `added` in full, and the `cells` that it touches.

    Each cell has the text for its part: `AKs`, or `AhKh:0.5`. With `can_extend`, any other cell
    may be written after the range, since nothing in it leaves hands out.
    """
    ranking = VARIANTS.get(variant, VARIANTS["holdem"]).ranking
    if added:
        text = _with_hands(text, added, ranking)
    found: dict[str, dict[str, Fraction | int]] = {}
    for hand, weight in read_range(text, ranking).weights.items():
        high, low = map(name_of, hand)
        kind = "" if high[0] == low[0] else "s" if high[1] == low[1] else "o"
        found.setdefault(high[0] + low[0] + kind, {})[high + low] = weight
    return {
        "range": text,
        "cells": {cell: _written(cell, hands) for cell, hands in found.items()},
        "can_extend": all(item.weight and not item.is_removed for item in items_of(text)),
    }


def _with_hands(text: str, added: str, ranking: Ranking) -> str:
    """The player's own text is kept, unless it leaves the hands out or gives them a weight."""
    if not text.strip():
        return added
    wanted = read_range(text, ranking).weights | read_range(added, ranking).weights
    longer = f"{text.strip()},{added}"
    with suppress(OptionError):
        if read_range(longer, ranking).weights == wanted:
            return longer
    return range_text(wanted, lowest=ranking.lowest)


def _written(cell: str, hands: dict[str, Fraction | int]) -> str:
    if len(hands) == _COMBOS[cell[2:]] and len(set(hands.values())) == 1:
        hands = {cell: hands.popitem()[1]}
    return ",".join(name if w == 1 else f"{name}:{figures.plain(w)}" for name, w in hands.items())
