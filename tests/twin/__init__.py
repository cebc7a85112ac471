"""The parts of `tests.playing`, the slow and obvious twin of every player."""
