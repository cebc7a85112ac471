"""What a spell or an ability does: each shape of sentence, and the steps that it becomes.

Shapes are tried in the order in which they are listed, so the plainest come last.
"""

# isort: off
from deckodds.tcg.rules_text.sentences import mana, library, cards, tokens, clauses, idle
from deckodds.tcg.rules_text.grammar import effects_of

__all__ = ["cards", "clauses", "effects_of", "idle", "library", "mana", "tokens"]
