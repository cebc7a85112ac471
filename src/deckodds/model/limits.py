"""The sizes past which input is refused at once."""

from dataclasses import dataclass

from deckodds.model.errors import LimitError, Spot


@dataclass(frozen=True)
class Limit:
    most: int
    description: str

    def check(self, amount: int, subject: str, spot: Spot | None = None) -> None:
        if amount > self.most:
            raise LimitError(f"{subject} is past the limit of {self.description}.", spot=spot)


FILE_BYTES = Limit(10 * 2**20, "10 MB")
CARDS = Limit(100_000, "100,000 cards")
NAMES = Limit(10_000, "10,000 names")
TAGS = Limit(50_000, "50,000 tags")
QUESTION_BYTES = Limit(256 * 2**10, "256 KB")
TERMS = Limit(20_000, "20,000 terms, after definitions are expanded")
NESTING = Limit(100, "100 levels of nesting")
PILES = Limit(128, "128 piles")
ROLES = Limit(32, "32 roles")
ROWS = Limit(1_000, "1,000 rows")
DIGITS = Limit(18, "18 digits")
