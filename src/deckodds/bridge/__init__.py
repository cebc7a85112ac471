"""Contract bridge.

>>> from deckodds import bridge
>>> bridge.deals("hcp >= 25 in north", count=32, seed=1)[0].north.hcp >= 25
True
"""

from deckodds.model import lazy as _lazy

_HOMES = {
    "deals": "deckodds.api.bridge.dealing",
    "run": "deckodds.api.bridge.scripts.running",
    "audit": "deckodds.api.bridge.theory.auditing",
    "split": "deckodds.api.bridge.theory.splitting",
    "table": "deckodds.api.bridge.theory.tables",
}
__all__ = list(_HOMES)
__getattr__, __dir__ = _lazy.exporter(globals(), _HOMES)
