"""Choices that make a goal likeliest: mulligans, the play of effects, and the counts of cards."""
