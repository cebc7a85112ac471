"""Commands that give advice."""

from deckodds.api.area import Area

AREA = Area()
