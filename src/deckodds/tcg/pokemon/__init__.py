"""Pokémon: the rules of its first turns, and a reader of its cards' text."""
