"""Trading card games: their deck lists and rules."""
