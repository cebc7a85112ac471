"""Numbers, as cards write them."""

from deckodds.tcg.reading.shapes import UnreadError

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER = rf"(?:an?|{'|'.join(_NUMBERS[1:])}|[0-9]{{1,2}})\b"


def number(word: str) -> int:
    word = word.lower()
    if word.isdecimal():
        return int(word)
    if word not in ("a", "an", *_NUMBERS):
        raise UnreadError
    return 1 if word in ("a", "an") else _NUMBERS.index(word)
