"""Noun phrases: "Basic {P} Pokémon with 70 HP or less" as a test of cards."""

import re
from collections.abc import Callable

from deckodds.model.names import fold
from deckodds.tcg.pokemon.printed import LETTERS, Cards, Printed
from deckodds.tcg.reading.shapes import Found, Shapes, UnreadError

UNMARKED = ("Tera", "Ancient", "Future")  # Card data does not say which cards are.

_NAME = re.compile(
    r"(?!.*\b(?:Pokémon|Active|Benched)\b)[A-Z][^\s,]*(?: (?:[A-Z][^\s,]*|ex|of|&))*"
)
_EITHER = re.compile(r",? (?:or|and) (?!less)(?:an? )?|, (?:an? )?")
_part = Shapes[Callable[[Found], Cards]]("(?:%s)(?: |$)")


def cards_called(phrase: str) -> Cards:
    """It takes no number or article. Several kinds may be joined by "or", or by "and"."""
    kinds = [_kind(each) for each in _EITHER.split(phrase.removeprefix("in any combination of "))]
    return lambda card: any(kind(card) for kind in kinds)


def _kind(phrase: str) -> Cards:
    tests, rest = list[Cards](), phrase
    while rest:
        for pattern, read in _part.compiled:
            if found := pattern.match(rest):
                tests.append(read(found))
                rest = rest[found.end() :]
                break
        else:
            return _named(re.sub(" cards?$", "", phrase))
    if not tests:
        raise UnreadError
    return lambda card: all(test(card) for test in tests)


def _named(name: str) -> Cards:
    if not _NAME.fullmatch(name):
        raise UnreadError
    return lambda card: card.is_called(name)


@_part("cards?|in play")
def _any(found: Found) -> Cards:
    return lambda card: True


@_part("(?:Pokémon )?(Tool|Item|Supporter|Stadium)")
def _trainer(found: Found) -> Cards:
    return lambda card: card.kind == found[1].lower()


@_part("Pokémon (ex|V)")
def _with_suffix(found: Found) -> Cards:
    return lambda card: card.is_pokemon and card.name.endswith(f" {found[1]}")


@_part("Pokémon|Trainer|Energy")
def _category(found: Found) -> Cards:
    return lambda card: card.category == fold(found[0])


@_part("[Bb]asic|Stage [12]|Special")
def _stage(found: Found) -> Cards:
    return lambda card: card.kind == fold(found[0])


@_part("Evolution")
def _evolution(found: Found) -> Cards:
    return lambda card: card.is_pokemon and card.kind not in ("", "basic", "restored", "vunion")


@_part("Mega Evolution")
def _mega(found: Found) -> Cards:
    return lambda card: card.name.startswith("Mega ")


@_part("|".join(UNMARKED))
def _tagged(found: Found) -> Cards:
    return lambda card: fold(found[0]) in card.tags


@_part(rf"(non-)?(?:\{{([A-Z])\}}|({'|'.join(LETTERS)}))")
def _typed(found: Found) -> Cards:
    letter = found[2] or LETTERS[found[3]]
    return lambda card: card.is_whole and (letter in card.types) != bool(found[1])


@_part(r"((?:[A-Z][\w.]* )?[A-Z]\w*'s)(?= Pokémon)")
def _owned(found: Found) -> Cards:
    return lambda card: card.name.replace("’", "'").startswith(f"{found[1]} ")


@_part("with ([0-9]{1,4}) HP or less")
def _small(found: Found) -> Cards:
    return lambda card: card.hp is not None and card.hp <= int(found[1])


@_part("with a Rule Box|that (do(?:es)?n't) have a Rule Box")
def _boxed(found: Found) -> Cards:
    return lambda card: card.has_rule_box != bool(found[1])


@_part('that ha(?:s|ve) "([^"]+)" in (?:its|their) name')
def _partly_named(found: Found) -> Cards:
    return lambda card: found[1] in card.name


@_part("that has no Abilities")
def _plain(found: Found) -> Cards:
    return lambda card: card.is_whole and not card.abilities


def is_pokemon(card: Printed) -> bool:
    return card.is_pokemon
