"""`deckodds mana`."""
