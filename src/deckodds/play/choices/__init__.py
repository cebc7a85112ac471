"""What the player may do: the cards that are played, and the rules for mulligans."""
