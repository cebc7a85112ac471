"""A deck as it is dealt: its lists, the game's setting, posed questions and game logs."""
