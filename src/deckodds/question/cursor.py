"""A position among the tokens of a question, and ways to look at what comes next."""

import re
from fractions import Fraction
from functools import cache

from deckodds.model import limits
from deckodds.model.errors import Spot
from deckodds.question.lexer import Token, tokens, unexpected
from deckodds.question.lexicon import Found, Lexicon
from deckodds.question.syntax import Number

_CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
fourteen fifteen sixteen seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
_ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth
twentieth""".split()  # noqa: SIM905
NUMBER_WORDS = {word: value for value, word in enumerate(_CARDINALS)} | {"thirty": 30, "forty": 40}
_VALUES = NUMBER_WORDS | {word: value for value, word in enumerate(_ORDINALS)}

# Parts of the patterns that `Cursor.sees` takes. Four digits or more may be a card's passcode.
N = f"(?:[0-9]{{1,3}}|{'|'.join(NUMBER_WORDS)})"
NTH = f"(?:[0-9]{{1,3}}(?:st|nd|rd|th)|{'|'.join(_ORDINALS)})"

# Words that follow a term, and so start none, unless they begin a name.
CONNECTIVES = frozenset(
    """but with without nor plus is are being prized within among before after if when while
    assuming going than at between exactly""".split()  # noqa: SIM905
)
_QUANTITIES = frozenset(["at", "between", "exactly"])  # These may follow a term, or start one.
_LONGEST_PATTERN = 14  # In tokens.


def value_of(word: str) -> int:
    """The number that `N` or `NTH` matched."""
    return _VALUES[word] if word in _VALUES else int(word.rstrip("stndrh"))


class Cursor:
    def __init__(self, spot: Spot, lexicon: Lexicon) -> None:
        self.text, self.lexicon = spot.text, lexicon
        self.tokens = tokens(spot.text, spot.start, spot.stop)
        self.tokens += self.tokens[-1:] * 3  # So that looking ahead needs no check.
        self.at = 0
        self.next = self.tokens[0]
        self.in_arguments = False  # Whether a comma ends the expression.
        self._coming = -1, ""  # The text that `sees` last made, and the position that it is for.

    def take(self) -> Token:
        token = self.next
        if token.kind != "end":
            self.at += 1
        self.next = self.tokens[self.at]
        return token

    def accept(self, kind: str) -> bool:
        if self.next.kind != kind:
            return False
        self.take()
        return True

    def move_to(self, at: int) -> None:
        self.at, self.next = at, self.tokens[at]

    def ahead(self, steps: int) -> Token:
        return self.tokens[self.at + steps]

    def since(self, first: Token) -> Spot:
        return Spot(self.text, first.start, self.tokens[self.at - 1].stop)

    def spot(self, token: Token) -> Spot:
        return Spot(self.text, token.start, token.stop)

    def sees(self, pattern: str) -> re.Match[str] | None:
        """Match whole tokens from here on, written in lower case with a space between each two."""
        if self._coming[0] != self.at:
            coming = self.tokens[self.at : self.at + _LONGEST_PATTERN]
            words = ['"' if token.kind == "text" else token.text.lower() for token in coming]
            self._coming = self.at, " ".join(words).replace("’", "'") + " "
        return _whole_tokens(pattern).match(self._coming[1])

    def reads(self, pattern: str) -> re.Match[str] | None:
        """Like `sees`, but it moves past what matched."""
        if match := self.sees(pattern):
            self.move_to(self.at + length(match))
        return match

    def name_here(self, steps: int = 0) -> Found | None:
        """The name of several tokens that starts this far ahead."""
        return self.lexicon.longest(self.text, self.tokens, self.at + steps)

    def starts_term(self, steps: int = 0) -> bool:
        token = self.ahead(steps)
        if token.kind in ("text", "[", "(", "#", "number", "not"):
            return True
        if token.kind == "word" and token.text.lower() not in CONNECTIVES - _QUANTITIES:
            return True
        return self.name_here(steps) is not None

    def reads_before_term(self, pattern: str) -> re.Match[str] | None:
        """Read words that lead up to a term. They give way to a name of the deck."""
        match = self.sees(pattern)
        if not match or not self.starts_term(size := length(match)):
            return None
        if (name := self.name_here()) and name.length > size:
            return None
        word = self.next.text.lower()
        # Ten is a tag of the standard deck: `ten hcp` is still a number, but `ten + ace` is a sum.
        may_be_a_name = (size == 1 and word not in NUMBER_WORDS) or match[0].endswith("+")
        if may_be_a_name and self.next.kind == "word" and self.lexicon.is_own(word):
            return None
        self.move_to(self.at + size)
        return match

    def number(self) -> Number:
        token = self.next
        if self.take().kind != "number":
            raise unexpected(self.text, token, "a number")
        spot = Spot(self.text, token.start, token.stop)
        limits.DIGITS.check(len(token.text), "This number", spot)
        return Number(spot, int(token.text) if token.text.isdigit() else Fraction(token.text))


@cache
def _whole_tokens(pattern: str) -> re.Pattern[str]:
    """Each pattern is compiled when it is first used: a question in symbols needs none."""
    return re.compile(f"(?:{pattern})(?= )")


def length(match: re.Match[str]) -> int:
    """The tokens that `Cursor.sees` matched."""
    return match[0].count(" ") + 1
