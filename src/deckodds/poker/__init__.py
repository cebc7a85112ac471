"""Poker: hand frequencies for any deck, equity, outs, discards and a hand evaluator."""

from deckodds.model import lazy as _lazy

_HOMES = {
    "equity": "deckodds.api.poker.contesting",
    "frequencies": "deckodds.api.poker.tabulating",
}
__all__ = list(_HOMES)
__getattr__, __dir__ = _lazy.exporter(globals(), _HOMES)
