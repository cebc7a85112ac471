"""Reading Yu-Gi-Oh! cards: their kinds, hand traps, and the effects that draw or add a card."""
