"""Poker's commands."""

from deckodds.api.area import Area

AREA = Area()
