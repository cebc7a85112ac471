"""The rules of play as a compiled machine, which stops whenever it needs a card or a choice."""
