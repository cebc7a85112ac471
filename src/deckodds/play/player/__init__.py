"""The simulated player: it searches the turn, and judges positions by a learnt value."""
