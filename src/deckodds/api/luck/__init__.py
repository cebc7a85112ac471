"""Tests of luck."""

from deckodds.api.area import Area

AREA = Area()
