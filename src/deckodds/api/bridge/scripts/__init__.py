"""The command for scripts in dealer's language."""

from deckodds.api.area import Area

AREA = Area()
