"""The grammar of places: `by turn 3`, `in cards 8..10`, `in north+south`."""

from deckodds.model import limits
from deckodds.model.errors import QuestionError, Spot, refusal
from deckodds.model.names import fold
from deckodds.model.places import ZONES, Part, PlaceName
from deckodds.question.cursor import Cursor
from deckodds.question.lexer import Token, unexpected
from deckodds.question.syntax import TypedPlace

PLACE_KEYWORDS = frozenset(["in", "by", "on", "drawn"])

_PLACES = "by turn 3, drawn on turn 3, in opening, in card 3, in cards 8..10 or in PILE"


def read_place(cursor: Cursor) -> TypedPlace:
    first = cursor.take()
    if first.kind == "in":
        return TypedPlace(_next_draws(cursor) or _union(cursor, first), cursor.since(first))
    is_drawn = first.kind == "drawn" and cursor.accept("on")
    if not (is_drawn or first.kind == "by") or not cursor.accept_words("turn"):
        fix = f"A place is {_PLACES}. Quote a name that holds the word {first.text}."
        raise QuestionError("This is not a place.", fix, cursor.since(first))
    turn = _ordinal(cursor, "Turns")
    part = Part("drawn on turn" if is_drawn else "by turn", first=turn)
    return TypedPlace((part,), cursor.since(first))


def _next_draws(cursor: Cursor) -> PlaceName | None:
    if cursor.accept_words("the", "next", "draw"):
        return (Part("next", last=1),)
    if cursor.ahead(3).text.lower() != "draws" or not cursor.accept_words("the", "next"):
        return None
    count = _ordinal(cursor, "Cards")
    cursor.take()
    return (Part("next", last=count),)


def _union(cursor: Cursor, first: Token) -> PlaceName:
    parts = [_part(cursor)]
    while _is_union(cursor):
        cursor.take()
        parts.append(_part(cursor))
    if len(parts) > 1 and any(part.kind in ZONES for part in parts):
        raise QuestionError(
            "The cards in play or in the deck cannot be joined to another place.",
            "Add the two counts, as in land in play + land in deck.",
            cursor.since(first),
        )
    return tuple(parts)


def _is_union(cursor: Cursor) -> bool:
    """Whether a + joins two piles, as in `north+south`, and does not add two terms."""
    plus, name, after = cursor.next, cursor.ahead(1), cursor.ahead(2)
    if plus.kind != "+" or name.kind not in ("word", "text"):
        return False
    if after.kind in ("(", ":") or after.kind in PLACE_KEYWORDS:
        return False
    if name.text.lower() in ("card", "cards") and after.kind == "number":
        return True
    tight = cursor.ahead(-1).stop == plus.start and plus.stop == name.start
    return tight or fold(name.text) in cursor.lexicon.piles or name.text.lower() == "opening"


def _part(cursor: Cursor) -> Part:
    token, piles = cursor.next, cursor.lexicon.piles
    if token.kind not in ("word", "text"):
        raise unexpected(cursor.text, token, "a pile, opening, card N or cards N..M")
    word = cursor.take().text.lower()
    if word == "opening":
        return Part("opening")
    if word in ("play", "deck") and word not in piles:
        return Part("in play" if word == "play" else "in deck")
    if word not in ("card", "cards") or (cursor.next.kind != "number" and word in piles):
        cursor.has_unknown_words |= fold(word) not in piles
        return Part("pile", token.text)
    first = last = _ordinal(cursor, "Cards")
    if cursor.accept(".."):
        last = _ordinal(cursor, "Cards")
    elif word == "cards":
        raise refusal(
            "This could be one card, or several.",
            f"Write in card {first} for that one card, or in cards 1..{first}.",
            cursor.since(token),
            *(f"cards 1..{first}", f"card {first}"),
        )
    if last < first:
        span = f"cards {last}..{first}"
        raise refusal("This span is empty.", f"Write {span}.", cursor.since(token), span)
    return Part("cards", first=first, last=last)


def _ordinal(cursor: Cursor, things: str) -> int:
    number = cursor.number()
    if not isinstance(number.value, int) or number.value < 1:
        raise _from_one(things, number.spot)
    limits.CARDS.check(number.value, "This place", number.spot)
    return number.value


def _from_one(things: str, spot: Spot) -> QuestionError:
    fix = "For the cards before any draw, write in opening." if things == "Turns" else ""
    return QuestionError(f"{things} are numbered 1, 2, 3 and so on.", fix, spot)
