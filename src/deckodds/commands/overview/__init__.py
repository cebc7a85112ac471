"""`deckodds overview`."""
