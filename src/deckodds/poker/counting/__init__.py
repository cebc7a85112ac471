"""Poker's own ways to count questions exactly. `special_counter` chooses among them."""
