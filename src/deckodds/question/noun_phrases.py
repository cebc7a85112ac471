"""Nouns with the words that describe them: `red or black creatures with mana value 2 or less`."""

from collections.abc import Sequence

from deckodds.model.errors import QuestionError, Spot, refusal
from deckodds.model.names import fold
from deckodds.model.wording import quoted
from deckodds.question.cursor import Cursor
from deckodds.question.nouns import COLOURS, Noun, all_of, simple_noun, spell_test
from deckodds.question.quantities import read_quantity
from deckodds.question.syntax import Bracket, Call, Name, Operation, Syntax, Worded

# Words that describe the noun after them, as does any that starts with non. Other words side by
# side may only lack an `and`.
_COLOURLESS = ("colorless", "colourless")
_ADJECTIVES = {*COLOURS, *_COLOURLESS, "multicolored", "multicoloured", "legendary", "snow"}
_BASIC = ("land", "pokemon")
_TYPES = {"artifact": ("creature", "land"), "enchantment": ("creature", "land")}
_ONLY_OF = {"basic": _BASIC, "nonbasic": _BASIC, **_TYPES}  # These describe only some nouns.
_MOST_ADJECTIVES = 8  # In a row, or in a list. It keeps a long `red or blue or ...` quick.
_COMPARISONS = ("<", "<=", "==", "!=", ">=", ">")


def may_describe(word: str) -> bool:
    """Whether a word could be an adjective, by its spelling alone."""
    word = word.lower()
    return word in _ADJECTIVES or word in _ONLY_OF or word.startswith("non")


def can_describe(adjective: Syntax, noun: Syntax) -> bool:
    kinds = _ONLY_OF.get(fold(str(adjective.spot)))
    return not kinds or _kind(noun) in kinds


def is_negative(noun: Syntax) -> bool:
    """Whether it is a word such as `noncreature`."""
    return isinstance(noun, Worded) and noun.is_negative


def _kind(noun: Syntax) -> str:
    return fold(noun.text).removesuffix("s") if isinstance(noun, Name) else ""


def _is_adjective(noun: Noun) -> bool:
    key = fold(noun.text) if isinstance(noun, Name) else ""
    return is_negative(noun) or key in _ADJECTIVES or key in _ONLY_OF or key == "nonland"


def read_noun(cursor: Cursor) -> Noun | None:
    """The noun that starts here. An unknown one is a Name too, which the binder will refuse."""
    first, words = cursor.next, _described(cursor, _MOST_ADJECTIVES)
    if not words:
        return None
    *adjectives, noun = words
    tests: list[Syntax] = [*words, *_implied(cursor, words)]
    if attribute := _attribute_test(cursor):
        is_any = isinstance(noun, Name) and fold(noun.text) in ("card", "cards")
        is_any = is_any and not cursor.lexicon.knows(str(noun.spot))
        tests = [attribute] if is_any else [*tests, attribute]
    spot = cursor.since(first)
    # In `colourless cards`, the adjective has been taken for the noun.
    if tests == [noun] and (spot == noun.spot or fold(str(noun.spot)) not in _COLOURLESS):
        noun.spot = spot
        return noun
    phrase = all_of(spot, tests)
    phrase.adjectives = tuple(adjectives)
    phrase.ending = f" with {attribute.spot}" if attribute else ""
    return phrase


def _described(cursor: Cursor, room: int) -> list[Noun]:
    """Any adjectives, then their noun. An adjective that describes nothing is the noun."""
    word = simple_noun(cursor)
    if word is None or not _is_adjective(word) or not room:
        return [word] if word else []
    after = cursor.at
    for may_be_a_list in (True, False):
        choices, joins = _choices(cursor, word) if may_be_a_list else ([word], set())
        if len(choices) == 1 and _starts_with_non(word) and not cursor.in_arguments:
            cursor.reads(",(?= non)")
        if isinstance(choices[-1], Call):
            raise _which_sources(choices, joins)
        if len(choices) > 1 and _idle_word(cursor, ("card", "cards")):
            _check_choices(choices, joins, cursor.spot(cursor.next))
            return [_any_of(choices)]
        rest = _described(cursor, room - 1) if cursor.starts_term() else []
        if rest and _is_cards(cursor, rest[-1]) and all(can_describe(c, rest[-1]) for c in choices):
            _check_land_colours(cursor, choices, rest[-1])
            _check_choices(choices, joins, rest[0].spot.through(rest[-1].spot))
            return [_any_of(choices), *rest]
        cursor.move_to(after)
        if len(choices) == 1:
            break
    return [word]


def _starts_with_non(adjective: Noun) -> bool:
    return str(adjective.spot).lower().startswith("non")


def _is_cards(cursor: Cursor, noun: Noun) -> bool:
    return isinstance(noun, Bracket) or (
        isinstance(noun, Name) and cursor.lexicon.is_cards(noun.text)
    )


def _choices(cursor: Cursor, first: Noun) -> tuple[list[Noun], set[str]]:
    """The adjectives of `red, blue or black`, and the words between them.

    The last is a Call if the list is of colours and ends as `blue source` does.
    """
    choices, joins, whole = [first], list[str](), (1, cursor.at)
    pattern = "or(?: an?)?|and" if cursor.in_arguments else "(?:, )?(?:or(?: an?)?|and)|,"
    while len(choices) < _MOST_ADJECTIVES and (join := cursor.reads(pattern)):
        word = simple_noun(cursor) if may_describe(cursor.next.text) else None
        are_colours = all(_kind(each) in COLOURS for each in choices)
        if word is None or not (_is_adjective(word) or (isinstance(word, Call) and are_colours)):
            break
        is_colour = isinstance(word, Call) or _kind(word) in COLOURS
        # `An artifact or a red creature` is two nouns, and `legendary and red` is no choice.
        is_apart = _kind(first) in _TYPES and _kind(word) not in _TYPES
        if is_apart or ("and" in join[0] and not (are_colours and is_colour)):
            break
        choices.append(word)
        joins.append("and" if "and" in join[0] else "or" if "or" in join[0] else ",")
        whole = (
            whole
            if join[0] == "," and not (are_colours and is_colour)
            else (len(choices), cursor.at)
        )
        if isinstance(word, Call):
            break
    cursor.move_to(whole[1])
    words = set(joins[: whole[0] - 1])
    return choices[: whole[0]], {"and"} if words == {","} else words


def _any_of(choices: Sequence[Noun]) -> Noun:
    if len(choices) == 1:
        return choices[0]
    spot = choices[0].spot.through(choices[-1].spot)
    return Worded(spot, Operation(spot, "or", tuple(all_of(c.spot, [c]).test for c in choices)))


def _check_choices(choices: Sequence[Noun], joins: set[str], noun: Spot) -> None:
    """Refuse the lists of adjectives that players mean in more than one way."""
    spot, words = choices[0].spot.through(noun), [str(each.spot) for each in choices]
    each_one = [f"{word} {noun}" for word in words]
    either = f"[{' or '.join(each_one)}]"
    if "and" in joins:
        message = "could mean one card of all these colours, of any of them, or one of each."
        ways = [f"{' '.join(words)} {noun}", either, f"({' and '.join(each_one)})"]
    elif len(words) > 1 and _kind(choices[0]) in _TYPES:
        message = f"could mean any {words[0]}, or only {quoted(each_one[0])}."
        ways = [either, f"[{' or '.join(f'({w})' for w in words[:-1])} or {each_one[-1]}]"]
    elif len(words) > 1 and _starts_with_non(choices[0]):
        message = "could rule out all of these, or only the first."
        negatives = [w if w.lower().startswith("non") else f"non-{w}" for w in words]
        ways = [f"{' '.join(negatives)} {noun}", either]
    else:
        return
    raise refusal(f"{quoted(spot)} {message}", "", spot, *ways)


def _which_sources(choices: Sequence[Noun], joins: set[str]) -> QuestionError:
    spot, last = choices[0].spot.through(choices[-1].spot), str(choices[-1].spot)
    sources = [*[f"{each.spot} source" for each in choices[:-1]], last]
    if "and" in joins:
        both = " and ".join(sources)
        message = "could mean a source of each colour, or one land that makes them all."
        ways = [f"({both})", f"[{both}]"]
    else:
        cards = " or ".join(f"{each.spot} card" for each in choices[:-1])
        message = f"could mean a source of any of these colours, or a {cards}."
        ways = [f"[{' or '.join(sources)}]", f"[{cards} or {last}]"]
    return refusal(f"{quoted(spot)} {message}", "", spot, *ways)


def _check_land_colours(cursor: Cursor, choices: Sequence[Noun], noun: Noun) -> None:
    colours = [_kind(each) for each in choices]
    is_printed = all(
        each in COLOURS and each not in cursor.lexicon.catalog.tags for each in colours
    )
    if is_printed and _kind(noun) == "land":
        spot, named = choices[0].spot.through(noun.spot), choices[0].spot.through(choices[-1].spot)
        sources = [f"source({COLOURS[each]})" for each in colours]
        joins = ("and", "or") if " and " in str(named).lower() else ("or",)
        ways = [f"[{f' {join} '.join(sources)}]" for join in joins] if sources[1:] else sources
        raise refusal(
            f"{quoted(spot)} could mean lands that make {named} mana, or lands that are {named}.",
            f"Write {ways[0]} for the mana: few lands have a colour.",
            spot,
            *ways,
        )


def _idle_word(cursor: Cursor, words: Sequence[str]) -> bool:
    """Whether one of these words is next, and the deck gives it no meaning."""
    word = cursor.next.text.lower()
    is_listed = cursor.next.kind == "word" and word in words
    return is_listed and not cursor.name_here() and cursor.lexicon.meant(word) is None


def _implied(cursor: Cursor, words: Sequence[Noun]) -> list[Syntax]:
    """Read `card`, `spell` or `hand` after a noun. Gives any test that the words imply."""
    lexicon, noun, spot = cursor.lexicon, words[-1], cursor.spot(cursor.next)
    is_game_word = isinstance(noun, Name) and fold(noun.text) in lexicon.words
    is_spell = _idle_word(cursor, ("spell", "spells")) and not is_game_word
    if is_spell or _idle_word(cursor, ("hand",) if is_game_word else ("card", "cards")):
        cursor.take()
    if is_spell and isinstance(noun, Name) and _kind(noun) != "land":
        has_lands = lexicon.cards_of(noun.text) & lexicon.cards_of("land")
        return [spell_test(lexicon, spot)] if has_lands else []
    if fold(str(noun.spot)).removesuffix("s") == "nonbasic" and is_negative(noun):
        kind = next(filter(lexicon.cards_of, _BASIC), None)
        return [Name(noun.spot, kind)] if kind else []
    return []


def _attribute_test(cursor: Cursor) -> Operation | None:
    """The end of `creatures with mana value 2 or less`."""
    start = cursor.at
    if cursor.next.kind != "word" or not cursor.reads("with(?: an?)?"):
        return None
    first, key = cursor.next, simple_noun(cursor)
    lexicon = cursor.lexicon
    is_total = isinstance(key, Name) and fold(key.text) in lexicon.catalog.totals
    if isinstance(key, Name) and lexicon.is_attribute(key.text) and not is_total:
        if cursor.next.kind in _COMPARISONS and cursor.ahead(1).kind == "number":
            sign, number = cursor.take().kind, cursor.number()
            return Operation(cursor.since(first), "compare", (key, number), (sign,))
        cursor.reads("of")
        if quantity := read_quantity(cursor, before_term=False):
            exact = quantity._replace(sign="==") if quantity.sign == "?" else quantity
            return exact.of(key, cursor.since(first), is_whole=False)
    cursor.move_to(start)
    return None
