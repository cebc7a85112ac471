"""Playing a deck: the rules as a machine, the players, and the evaluator that commands call."""
