"""The grammar of places: `by turn 3`, `by my third turn`, `in north+south`, `prized`."""

from deckodds.model import limits
from deckodds.model.errors import QuestionError, Spot, refusal
from deckodds.model.names import fold
from deckodds.model.places import IN_DECK, IN_PLAY, OPENING, ZONES, Part, PlaceName
from deckodds.model.wording import quoted
from deckodds.question.cursor import NTH, Cursor, N, value_of
from deckodds.question.lexer import Token, unexpected
from deckodds.question.syntax import TypedPlace

PLACE_KEYWORDS = frozenset(["in", "by", "on", "drawn"])
SIDE = (
    "(?:, )?(?:(?:if|when|while) )?(?:(?:i am|i'm|you are|you're|i|you) )?"
    "(?:on the (?P<side>draw|play)|(?:going|go|playing) (?P<order>first|second|1st|2nd))"
)

_PLACES = "by turn 3, drawn on turn 3, in opening, in card 3, in cards 8..10 or in PILE"
_OPENERS = frozenset(["prized", "within", "among", "before", "after", "is", "are", "being"])
_THE = "(?:(?:my|the|your|our|an|a) )?"
_TURN = f"(?:(?:the )?end of )?{_THE}(?:turn ({N})|t(?:urn)?-?([0-9]{{1,3}})|({NTH}) turn)"
_OPENING = (
    f"{_THE}(?:(?:opening|starting|initial)(?: (?P<size>{N})(?: cards)?| hands?)"
    "|opening|openers?|opening-hand|first hand)"
)


def starts_place(cursor: Cursor) -> bool:
    token = cursor.next
    if token.kind == "on":
        return not cursor.sees(SIDE)
    if token.kind != "word":
        return token.kind in PLACE_KEYWORDS
    word = token.text.lower()
    if word in ("is", "are", "being"):
        return cursor.ahead(1).kind in ("in", "drawn") or cursor.ahead(1).text.lower() == "prized"
    return word in _OPENERS


def read_place(cursor: Cursor) -> TypedPlace:
    first = cursor.next
    if first.kind == "word":
        cursor.reads("is|are|being")
    elif first.kind == "drawn" and cursor.ahead(1).kind in ("by", "in"):
        cursor.take()
    opener = cursor.take().text.lower()
    if opener == "prized":
        return TypedPlace((Part("pile", "prizes"),), cursor.since(first))
    if opener in ("in", "within", "among"):
        return _in_words(cursor, first) or TypedPlace(_union(cursor, first), cursor.since(first))
    return TypedPlace(_timed(cursor, first, opener), cursor.since(first))


def _timed(cursor: Cursor, first: Token, opener: str) -> PlaceName:
    if opener == "on" and cursor.reads("the (?:battlefield|board|field)"):
        return IN_PLAY
    if opener == "after" and (match := cursor.reads(f"({N}) turns?")):
        return _by_turn(value_of(match[1]), cursor.since(first))
    turn = _turn(cursor) if opener != "drawn" or cursor.accept("on") else None
    spot = cursor.since(first)
    if turn is None:
        fix = f"A place is {_PLACES}. Quote a name that holds the word {first.text}."
        raise QuestionError("This is not a place.", fix, spot)
    if opener in ("on", "after"):
        raise _which_turn(turn, spot)
    if opener == "before":
        return _by_turn(turn - 1, spot) if turn > 1 else OPENING
    return (Part("by turn" if opener == "by" else "drawn on turn", first=turn),)


def _turn(cursor: Cursor) -> int | None:
    first = cursor.next
    if first.text.lower() == "turn" and cursor.ahead(1).kind != "word":
        cursor.take()
        return _ordinal(cursor, "Turns")
    if match := cursor.reads(_TURN):
        return _by_turn(value_of(match[1] or match[2] or match[3]), cursor.since(first))[0].first
    return None


def _by_turn(turn: int, spot: Spot) -> PlaceName:
    if not turn:
        raise _from_one("Turns", spot)
    return (Part("by turn", first=turn),)


def _which_turn(turn: int, spot: Spot) -> QuestionError:
    return refusal(
        f"{quoted(spot)} could mean every card seen by then, or one draw.",
        f"Write by turn {turn} for every card so far, or drawn on turn {turn}.",
        spot,
        *(f"by turn {turn}", f"drawn on turn {turn}"),
    )


def _in_words(cursor: Cursor, first: Token) -> TypedPlace | None:
    """A place after `in` that is written as players say it. A pile of the same name wins."""
    word, piles = cursor.next.text.lower(), cursor.lexicon.piles
    if cursor.next.kind not in ("word", "number") or _pile_here(cursor):
        return None
    if word in ("card", "cards") or (
        word == "opening" and cursor.ahead(1).kind not in ("word", "number")
    ):
        return None
    name: PlaceName | None = None
    size, is_top = 0, False
    if match := cursor.reads(_OPENING):
        name, size = OPENING, value_of(match["size"] or "0")
    elif match := cursor.reads(f"{_THE}(?:(?:first )?({N}) turns?|first turn)"):
        name = _by_turn(value_of(match[1] or "1"), cursor.since(first))
    elif match := cursor.reads(f"{_THE}next(?: ({N}))?(?: (?:draws?|cards?))?"):
        name = (Part("next", last=_cards(match[1], cursor.since(first))),)
    elif match := cursor.reads(f"{_THE}(?:first )?({N}) draws?"):
        raise _which_draws(_cards(match[1], cursor.since(first)), cursor.since(first))
    elif match := cursor.reads(f"{_THE}(?:(?:(first|top) )?({N}) cards?|(first|top) ({N}|card))"):
        cursor.reads(f"of {_THE}(?:deck|library)")
        last = _cards(match[2] or match[4].replace("card", "1"), cursor.since(first))
        name, is_top = (Part("cards", first=1, last=last),), "top" in (match[1], match[3])
    elif match := cursor.reads(f"{_THE}({NTH}) card"):
        nth = _cards(match[1], cursor.since(first))
        name = (Part("cards", first=nth, last=nth),)
    elif "prizes" in piles and cursor.reads(f"{_THE}prize(?: cards?)?"):
        name = (Part("pile", "prizes"),)
    elif cursor.sees("(?:my|the|your|our) [^ ]+") and _pile_here(cursor, 1):
        cursor.take()
    elif cursor.reads("(?:my|the|your|our) (?:deck|library)|library"):
        name = IN_DECK
    elif cursor.reads(f"{_THE}hand"):
        return _in_hand(cursor, first)
    return TypedPlace(name, cursor.since(first), size, is_top) if name else None


def _in_hand(cursor: Cursor, first: Token) -> TypedPlace:
    """The hand at the time that follows, or else at the time that the options give."""
    if cursor.next.kind in ("by", "on") and starts_place(cursor):
        return TypedPlace(_timed(cursor, first, cursor.take().kind), cursor.since(first))
    return TypedPlace(cursor.lexicon.default or OPENING, cursor.since(first), is_default=True)


def _cards(word: str | None, spot: Spot) -> int:
    if count := value_of(word or "1"):
        return count
    raise _from_one("Cards", spot)


def _which_draws(count: int, spot: Spot) -> QuestionError:
    return refusal(
        f"{quoted(spot)} could count the opening hand, or leave it out.",
        f"Write in the first {count} cards, or name a turn.",
        spot,
        *(f"in the first {count} cards", f"in the next {count} draws"),
        *(f"by turn {count}", f"by turn {count + 1}"),
    )


def _pile_here(cursor: Cursor, steps: int = 0) -> int:
    """The number of words that name a pile, this far ahead. The opening hand is not one."""
    found, key = 0, ""
    for size in (1, 2):
        token = cursor.ahead(steps + size - 1)
        if token.kind != "word":
            break
        key += fold(token.text)
        found = size if key in cursor.lexicon.piles and key != "opening" else found
    return found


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
    if parts[-1].kind == "pile" and cursor.next.text.lower() in ("hand", "pile"):
        cursor.take()
    return tuple(parts)


def _is_union(cursor: Cursor) -> bool:
    """Whether a + joins two piles, as in `north+south`, and does not add two terms."""
    plus, name, after = cursor.next, cursor.ahead(1), cursor.ahead(2)
    if plus.kind != "+" or name.kind not in ("word", "text"):
        return False
    if after.kind in ("(", ":") or after.kind in PLACE_KEYWORDS - {"on"}:
        return False
    if after.kind == "on" and cursor.ahead(3).text.lower() != "the":
        return False
    if name.text.lower() in ("card", "cards") and after.kind == "number":
        return True
    tight = cursor.ahead(-1).stop == plus.start and plus.stop == name.start
    return tight or fold(name.text) in cursor.lexicon.piles or name.text.lower() == "opening"


def _part(cursor: Cursor) -> Part:
    token, piles = cursor.next, cursor.lexicon.piles
    if token.kind not in ("word", "text"):
        raise unexpected(cursor.text, token, "a pile, opening, card N or cards N..M")
    if cursor.ahead(1).kind == "word" and _pile_here(cursor) == 2:
        return Part("pile", f"{cursor.take().text}_{cursor.take().text}")
    word = cursor.take().text.lower()
    if word == "opening":
        return Part("opening")
    if word in ("play", "deck") and word not in piles:
        return Part("in play" if word == "play" else "in deck")
    if word == "turn" and cursor.next.kind == "number":
        opener = cursor.ahead(-2)
        raise _which_turn(_ordinal(cursor, "Turns"), cursor.since(opener))
    if word not in ("card", "cards") or (cursor.next.kind != "number" and word in piles):
        return Part("pile", token.text)
    if match := cursor.reads("([1-9][0-9]{0,2})(?:-| (?:to|–|through) )([1-9][0-9]{0,2})"):
        first, last = int(match[1]), int(match[2])
    else:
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
