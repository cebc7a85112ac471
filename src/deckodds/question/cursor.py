"""A position among the tokens of a question."""

from fractions import Fraction

from deckodds.model import limits
from deckodds.model.errors import Spot
from deckodds.question.lexer import Token, tokens, unexpected
from deckodds.question.lexicon import Found, Lexicon
from deckodds.question.syntax import Number


class Cursor:
    def __init__(self, spot: Spot, lexicon: Lexicon) -> None:
        self.text, self.lexicon = spot.text, lexicon
        self.tokens = tokens(spot.text, spot.start, spot.stop)
        self.tokens += self.tokens[-1:] * 3  # So that looking ahead needs no check.
        self.at = 0
        self.next = self.tokens[0]
        self.has_unknown_words = False  # The binder refuses them, unless they are English.

    def take(self, count: int = 1) -> Token:
        """Move past some tokens, and give the first."""
        token = self.next
        if token.kind != "end":
            self.at += count
        self.next = self.tokens[self.at]
        return token

    def accept(self, kind: str) -> bool:
        if self.next.kind != kind:
            return False
        self.take()
        return True

    def accept_words(self, *words: str) -> bool:
        if any(self.ahead(at).text.lower() != word for at, word in enumerate(words)):
            return False
        self.take(len(words))
        return True

    def ahead(self, steps: int) -> Token:
        return self.tokens[self.at + steps]

    def since(self, first: Token) -> Spot:
        return Spot(self.text, first.start, self.tokens[self.at - 1].stop)

    def spot(self, token: Token) -> Spot:
        return Spot(self.text, token.start, token.stop)

    def name_here(self) -> Found | None:
        """The name of several tokens that starts here."""
        return self.lexicon.longest(self.text, self.tokens, self.at)

    def number(self) -> Number:
        token = self.next
        if self.take().kind != "number":
            raise unexpected(self.text, token, "a number")
        spot = Spot(self.text, token.start, token.stop)
        limits.DIGITS.check(len(token.text), "This number", spot)
        return Number(spot, int(token.text) if token.text.isdigit() else Fraction(token.text))
