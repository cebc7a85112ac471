"""How many, in words: `at least 3`, `2 to 4`, `no`, `two or three`."""

import re
from typing import NamedTuple

from deckodds.model.errors import Spot, refusal
from deckodds.question.cursor import NUMBER_WORDS, Cursor, N, value_of
from deckodds.question.syntax import Number, Operation, Syntax

MORE = "(?:or|and) (?:more|greater|higher|above|over|up)"
FEWER = "or (?:fewer|less|lower|under|below)"

# The first pattern that fits is taken. `a`, `no` and `?` (a number alone) come last, as shortest.
_FORMS = (
    (">=", f"(?:at[ -]?least|not? (?:fewer|less) than|(?:a )?minimum(?: of)?|>=|≥) ({N}|an?)"),
    ("<=", f"(?:at most|at-most|not? more than|up to|(?:a )?max(?:imum)?(?: of)?|<=|≤) ({N})"),
    (">", f"(?:more than|greater than|over|above|>) ({N})"),
    ("<", f"(?:fewer than|less than|under|below|<) ({N})"),
    (">=", f"({N}) {MORE}|({N})-plus"),
    (">=", f"({'|'.join(NUMBER_WORDS)}) \\+"),
    ("<=", f"({N}) {FEWER}"),
    ("..", f"between ({N}) (?:and|to) ({N})|(?:from |between )?({N})(?:-| (?:to|-|–|—) )({N})"),
    ("or", f"(?:(?:exactly|either) )?({N}(?: , {N})*(?: ,)?(?: or {N})+)"),
    ("==", f"(?:exactly|precisely|only|just) ({N})|(0|zero)"),
    ("a", "an?|any|some"),
    ("no", "no|none"),
    ("?", f"({N})(?: x)?|([0-9]{{1,3}})x"),
)
# The words that a quantity can start with, besides numbers.
OPENERS = frozenset(
    """at at-least at-most atleast no a an any some none minimum max maximum up more greater over
    above fewer less under below between from exactly either precisely only just""".split()  # noqa: SIM905
)


class Quantity(NamedTuple):
    sign: str  # A comparison; `..` for a span; `or` for several values; `a`, `no` or `?`.
    values: tuple[int, ...]
    spot: Spot

    @property
    def means_any(self) -> bool:
        return self.sign == "a" or (self.sign, self.values) in ((">=", (1,)), (">", (0,)))

    @property
    def means_none(self) -> bool:
        return self.sign == "no" or (self.sign, self.values) == ("==", (0,))

    def of(self, subject: Syntax, spot: Spot, *, is_whole: bool) -> Operation:
        """The condition that there are this many. `is_whole` says that the subject is a count."""
        sign, numbers = self.sign, [Number(self.spot, value) for value in self.values]
        if sign in ("a", "no"):
            return Operation(spot, sign, (subject,))
        if sign == "or":
            each = [Operation(spot, "compare", (subject, number), ("==",)) for number in numbers]
            return Operation(spot, "group", (Operation(spot, "or", tuple(each)),))
        if sign == "..":
            return Operation(spot, "compare", (numbers[0], subject, numbers[1]), ("<=", "<="))
        if is_whole and sign in ("<", ">") and (sign == ">" or self.values[0]):
            numbers = [Number(self.spot, self.values[0] + (1 if sign == ">" else -1))]
            sign += "="
        return Operation(spot, "compare", (subject, numbers[0]), (sign,))


def read_quantity(cursor: Cursor, *, before_term: bool) -> Quantity | None:
    """A quantity that stands before what it counts or, as in `hcp at least 15`, after it."""
    first = cursor.next
    for sign, pattern in _FORMS:
        if before_term:
            match = cursor.reads_before_term(pattern)
        else:
            match = None if sign in ("a", "no") else cursor.reads(pattern)
        if match:
            words = re.findall(rf"\b{N}\b", " ".join(filter(None, match.groups())))
            values = tuple(map(value_of, words)) or (1,)
            return _checked(Quantity(sign, values, cursor.since(first)))
    return None


def _checked(quantity: Quantity) -> Quantity:
    sign, values, spot = quantity
    if sign == ".." and values[0] > values[1]:
        span = f"{values[1]} to {values[0]}"
        raise refusal("This span is empty.", f"Write {span}.", spot, span)
    if sign == "or" and values == tuple(range(values[0], values[-1] + 1)):
        return Quantity("..", (values[0], values[-1]), spot)
    return quantity
