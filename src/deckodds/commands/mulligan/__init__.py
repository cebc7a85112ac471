"""`deckodds mulligan`."""
