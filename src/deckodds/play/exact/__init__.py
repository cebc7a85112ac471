"""The best play of the rules, counted exactly, for a player who cannot see the library."""
