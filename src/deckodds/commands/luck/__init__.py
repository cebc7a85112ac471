"""`deckodds luck`."""
