"""Poker: hand frequencies for any deck, equity, outs, discards and a hand evaluator."""

from deckodds.model import lazy as _lazy

_HOMES = {
    "equity": "deckodds.api.poker.contesting",
    "frequencies": "deckodds.api.poker.tabulating",
    "odds": "deckodds.api.poker.improving",
    "discard": "deckodds.api.poker.discarding",
    "evaluate": "deckodds.api.poker.evaluating",
    "categorize": "deckodds.api.poker.evaluating",
}
__all__ = list(_HOMES)
__getattr__, __dir__ = _lazy.exporter(globals(), _HOMES)
