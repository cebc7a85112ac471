"""The exact engine: it counts deals in integers, and knows no game."""
