"""Bridge's commands."""

from deckodds.api.area import Area

AREA = Area(games={"bridge": "deckodds.bridge.game:BRIDGE"})
