"""What is counted, as players write it: `sol ring`, `creatures`, `2 drops`, `blue sources`."""

from deckodds.model.errors import Spot
from deckodds.model.names import fold
from deckodds.model.standard import RANK_WORDS
from deckodds.question.cursor import CONNECTIVES, Cursor, N, length, value_of
from deckodds.question.lexicon import Lexicon
from deckodds.question.syntax import Bracket, Call, Name, Number, Operation, Syntax, Worded

Noun = Name | Bracket | Call

COLOURS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
_MANA = COLOURS | {"colorless": "C", "colourless": "C"} | {each: each.upper() for each in "wubrg"}


def all_of(spot: Spot, tests: list[Syntax]) -> Worded:
    flat = [test.test if isinstance(test, Bracket) else test for test in tests]
    if len(flat) > 1:
        return Worded(spot, Operation(spot, "and", tuple(map(_grouped, flat))))
    test = flat[0]
    return Worded(spot, test._replace(spot=spot) if isinstance(test, Operation) else test)


def _grouped(test: Syntax) -> Syntax:
    is_loose = isinstance(test, Operation) and test.kind == "or"
    return Operation(test.spot, "group", (test,)) if is_loose else test


def spell_test(lexicon: Lexicon, spot: Spot) -> Operation:
    """The cards that can be cast. A land that has a mana value is a spell on its other face."""
    nonland, lands = Operation(spot, "not", (Name(spot, "land"),)), lexicon.cards_of("land")
    costs = lexicon.catalog.attribute("mv")
    if lands & ~sum(costs.values()) or not lands & ~costs.get(0, 0):
        return nonland
    has_cost = Operation(spot, "compare", (Name(spot, "mv"), Number(spot, 0)), (">",))
    return Operation(spot, "or", (nonland, has_cost))


def simple_noun(cursor: Cursor) -> Noun | None:
    """The noun that starts here, with nothing that describes it."""
    first, lexicon = cursor.next, cursor.lexicon
    if found := cursor.name_here():
        cursor.move_to(cursor.at + found.length)
        return Name(cursor.since(first), found.name)
    if first.kind not in ("word", "number") or cursor.ahead(1).kind in ("(", ":"):
        return None
    word = lexicon.meant(first.text) if first.kind == "word" else None
    if (word is None or cursor.ahead(1).kind == "word") and (short := _shorthand(cursor, word)):
        return short
    if first.kind == "number":
        return None
    cursor.take()
    while word is None and cursor.next.kind == "word" and not _ends_a_name(cursor):
        cursor.take()
    spot = cursor.since(first)
    return Name(spot, word or str(spot))


def _ends_a_name(cursor: Cursor) -> bool:
    word = cursor.next.text.lower()
    return word in CONNECTIVES or cursor.ahead(1).kind == "("


def _shorthand(cursor: Cursor, known: str | None) -> Noun | None:
    """Players' words for a test of cards. `known` is what the first word means by itself."""
    lexicon, first = cursor.lexicon, cursor.next

    def takes(pattern: str) -> str | None:
        """The pattern's group, unless the last word that it matches has a meaning of its own."""
        match = cursor.sees(pattern)
        if not match or lexicon.meant(cursor.ahead(length(match) - 1).text) not in (None, "source"):
            return None
        cursor.move_to(cursor.at + length(match))
        return match[1]

    if cost := takes(f"({N})[-_ ]?drops?"):
        return _drop(cursor, value_of(cost), cursor.since(first))
    if "source" in lexicon.words and (mana := takes(f"({'|'.join(_MANA)})(?: mana)? sources?")):
        return Call(cursor.since(first), "source", Spot(_MANA[mana], 0, 1))
    if known:
        return None
    if lexicon.meant(first.text):
        return None
    if negative := _negative(cursor):
        return negative
    spot, word = cursor.spot(first), fold(first.text)
    if word in ("spell", "spells") and lexicon.is_cards("land"):
        test = spell_test(lexicon, spot)
    elif lexicon.catalog.decks[0].built_in and (rank := _rank(word)):
        test = Operation(spot, "compare", (Name(spot, "rank"), Number(spot, rank)), ("==",))
    else:
        return None
    cursor.take()
    return Worded(spot, test)


def _negative(cursor: Cursor) -> Worded | None:
    """`noncreature`, `non-creature` or `non creature`."""
    first, lexicon = cursor.next, cursor.lexicon
    size = 2 if fold(first.text) == "non" and cursor.ahead(1).kind == "word" else 1
    word = fold("".join(cursor.ahead(at).text for at in range(size)))
    if not word.startswith("non") or not (rest := lexicon.meant(word[3:])):
        return None
    if not lexicon.is_cards(rest):
        return None
    cursor.move_to(cursor.at + size)
    spot = cursor.since(first)
    return Worded(spot, Operation(spot, "not", (Name(spot, rest),)), is_negative=True)


def _rank(word: str) -> int:
    word = {"sixes": "six", "deuce": "two", "deuces": "two"}.get(word, word.removesuffix("s"))
    return RANK_WORDS.index(word) + 2 if word in RANK_WORDS else 0


def _drop(cursor: Cursor, cost: int, spot: Spot) -> Worded:
    """The cards that cost this much. Where a game has lands, they are not among them."""
    catalog = cursor.lexicon.catalog
    has_cost = "cost" in catalog.attribute_names and "mv" not in catalog.attributes
    key = Name(spot, "cost" if has_cost else "mv")
    tests: list[Syntax] = [Operation(spot, "compare", (key, Number(spot, cost)), ("==",))]
    if cursor.lexicon.is_cards("land") and (not has_cost or catalog.marks("land")):
        tests.append(Operation(spot, "not", (Name(spot, "land"),)))
    return all_of(spot, tests)
