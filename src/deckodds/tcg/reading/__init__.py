"""What the readers of each game's card text share."""
