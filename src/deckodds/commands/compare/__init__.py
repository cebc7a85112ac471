"""`deckodds compare`."""
