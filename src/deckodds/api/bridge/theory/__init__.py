"""Commands for the classic tables, and for testing real deals against them."""

from deckodds.api.area import Area

AREA = Area()
