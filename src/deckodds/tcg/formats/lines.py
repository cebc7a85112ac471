"""One card's line: `4 Lightning Bolt (M11) 149 *F* #burn #card advantage mv=1`."""

import re
from fractions import Fraction

from deckodds.model import limits
from deckodds.model.cards import Attribute, Card
from deckodds.model.errors import DeckError
from deckodds.model.names import fold
from deckodds.model.wording import quoted
from deckodds.question.card_lists import split_count

_LABEL = re.compile(r"(#!?)|(?<= )([^\W\d]\w{0,60}) ?= ?")
_FINISH = re.compile(r"(?: \*[A-Za-z]{1,6}\*){1,4}$")
# A set in lower case needs its number, so that `Potion (red)` keeps its whole name.
_PRINTING = re.compile(r" \((?:[A-Z0-9]{2,6}\)(?: \S{1,12})?|[a-z0-9]{2,6}\) \S{1,12})$")
_COUNT_LAST = re.compile(r"(.+) [x×] ?([0-9]{1,18})", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)")


def read_card(line: str) -> tuple[Card, bool]:
    """The card, and whether the line gave a count. Spaces in the line must be single."""
    head, *labels = _LABEL.split(line)
    count, name = split_count(head.strip())
    if count is None and (last := _COUNT_LAST.fullmatch(name)):
        count, name = int(last[2]), last[1]
    name = _PRINTING.sub("", _FINISH.sub("", name))
    if not name or (count is None and name.isdigit()):
        raise DeckError("there is no card name.", "Write the count, then the name: 4 Forest")
    tags: dict[str, str] = {}
    attributes: dict[str, Attribute] = {}
    for key, value in zip(labels[1::3], labels[2::3], strict=True):
        value = value.strip(" ,")
        if key is None:
            if value:
                tags.setdefault(fold(value), value)
        elif attributes.setdefault(key.lower(), parsed := _attribute(key, value)) != parsed:
            raise DeckError(f"{key} has two values.", "Keep one.")
    card = Card(name, 1 if count is None else count, tuple(tags.values()), attributes)
    return card, count is not None


def _attribute(key: str, value: str) -> Attribute:
    if not value or fold(key) == "name":
        raise DeckError(f"{quoted(f'{key}={value}')} is not an attribute.", "Write one like mv=2.")
    if not _NUMBER.fullmatch(value):
        return value.strip("\"'“”") or value
    limits.DIGITS.check(len(value), f"The number {quoted(value)}")
    number = Fraction(value)
    return number.numerator if number.denominator == 1 else number
