"""Looks up the words of a question, and refuses those with no meaning or with several."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from deckodds.model import limits
from deckodds.model.catalog import Meaning
from deckodds.model.errors import QuestionError, Spot, UnknownWordError, guessing, refusal
from deckodds.model.game import Word
from deckodds.model.names import did_you_mean, fold, nearest
from deckodds.model.option_names import command, escape_marks, flag
from deckodds.model.standard import split_cards
from deckodds.model.wording import listed, plural, quoted
from deckodds.question.legend import Legend
from deckodds.question.lexer import typed
from deckodds.question.lexicon import Lexicon
from deckodds.question.parser import parse_side
from deckodds.question.syntax import Name, Number, Side, Syntax, ungrouped
from deckodds.question.terms import FUNCTIONS, allow_depth

_PASSCODE_DIGITS = 4  # A shorter number is always a number. Quotes make it a name.
_SURELY_A_PASSCODE = 6  # Digits. No hand's attack points add up to as many.


class Definition(NamedTuple):
    name: str
    side: Side


class AttributeName(NamedTuple):
    key: str


class Scope:
    def __init__(self, lexicon: Lexicon, definitions: Mapping[str, str]) -> None:
        self.lexicon, self.catalog = lexicon, lexicon.catalog
        self.piles, self.words = lexicon.piles, lexicon.words
        self.legend = Legend(self.catalog)
        self.used: set[str] = set()  # The names of the definitions that were used.
        self.terms = self._depth = 0
        self._expanding: list[str] = []
        self._definitions = {}
        for name, text in definitions.items():
            lexicon.defining = key = fold(name)
            self._definitions[key] = Definition(name, parse_side(Spot(text, 0, len(text)), lexicon))
        lexicon.defining = ""

    def count_terms(self, terms: int = 1) -> None:
        self.terms += terms
        limits.TERMS.check(self.terms, "The question")

    @contextmanager
    def nested(self, spot: Spot, definition: str = "") -> Iterator[None]:
        if definition and definition in self._expanding:
            loop = " uses ".join(
                [*self._expanding[self._expanding.index(definition) :], definition]
            )
            raise QuestionError(f"A definition cannot use itself: {loop}.", spot=spot)
        if definition:
            self._expanding.append(definition)
            self.used.add(definition)
        self._depth += 1
        allow_depth(self._depth, spot)
        yield
        self._depth -= 1
        if definition:
            self._expanding.pop()

    def as_passcode(self, number: Number) -> Name | None:
        spot = number.spot
        if spot.stop - spot.start < _PASSCODE_DIGITS or not (text := str(spot)).isdigit():
            return None
        passcodes = self.catalog.passcodes
        spelling = passcodes.get(int(text))  # Some lists pad passcodes with zeros.
        if spelling is None and not (passcodes and self._must_be_a_passcode(text)):
            return None
        name = Name(number.spot, spelling or text, "name")
        name.place = number.place
        return name

    def _must_be_a_passcode(self, digits: str) -> bool:
        """Whether a number is too long for anything but a mistyped passcode."""
        values = [value for each in self.catalog.attributes.values() for value in each]
        has_large = any(not isinstance(value, str) and value >= 100 for value in values)
        return len(digits) >= (_SURELY_A_PASSCODE if has_large else _SURELY_A_PASSCODE - 1)

    def is_defined(self, word: str) -> bool:
        return fold(word) in self._definitions

    def defined_as(self, syntax: Syntax) -> Syntax:
        """What is inside any parentheses, and behind any name of a definition."""
        syntax = ungrouped(syntax)
        if isinstance(syntax, Name) and self.is_defined(syntax.text):
            meaning = self.resolve(syntax)
            return (
                self.defined_as(meaning.side.syntax) if isinstance(meaning, Definition) else syntax
            )
        return syntax

    def resolve(self, name: Name) -> Meaning | Definition | AttributeName | Word:
        found: list[Meaning | Definition | AttributeName | Word] = []
        key = fold(name.text)
        marked = self.catalog.marked_type(name.text, name.kind)
        found += [marked] if marked else self.catalog.own_meanings(name.text, name.kind)
        if not name.kind and not (name.is_quoted and found):
            found += self._as_type_too(key) if found else []
            if key in self._definitions:
                found.append(self._definitions[key])
            word = self.words.get(key)
            gives_way = word and (word.gives_way or word.build_with_hole)
            if gives_way and (found or key in self.catalog.attribute_names):
                word = None
            if word and not (found and word.example and not word.argument_is_optional):
                found.append(word)
            elif key in self.catalog.attributes or (key == "name" and not found):
                found.append(AttributeName(key))
        if not found and not name.kind and key in self.catalog.attribute_names:
            return AttributeName(key)
        if not found and name.kind != "name" and (printed := self.catalog.printed_tag(key)):
            return printed
        if len(found) == 1:
            return found[0]
        raise self._ambiguous(name, found) if found else self._unknown(name)

    def _as_type_too(self, key: str) -> list[Meaning]:
        """Forest is a card, and also a type that other cards of the list may have."""
        catalog = self.catalog
        if key in catalog.tags or not catalog.data or key not in catalog.data.shared_names:
            return []
        printed, named = catalog.printed_tag(key), catalog.own_meanings(key)[0]
        return [printed] if printed and printed.cards & ~named.cards else []

    def _ambiguous(
        self, name: Name, found: list[Meaning | Definition | AttributeName | Word]
    ) -> QuestionError:
        fixes = []
        for meaning in found:
            if isinstance(meaning, Meaning):
                cards = plural(self.catalog.copies(meaning.cards), "card")
                fixes.append(f"Write {meaning.kind}:{typed(meaning.label)} for the {cards}.")
            elif isinstance(meaning, Definition):
                fixes.append(f"For the definition, give it another name in {flag('let')}.")
            elif isinstance(meaning, Word):
                fixes.append("For the game's word, rename the card, tag or definition.")
            else:
                fixes.append(f"For the attribute, write sum({meaning.key}) or rename the other.")
        message = f"{quoted(name.text)} has {len(found)} meanings here."
        names = [f"{m.kind}:{typed(m.label)}" for m in found if isinstance(m, Meaning)]
        error = QuestionError(message, "\n".join(fixes), name.spot)
        return guessing(error, map(name.spot.replaced, names))

    def _unknown(self, name: Name) -> QuestionError:
        if zone := self.catalog.unshuffled_zone(name.text):
            return refusal(
                f"{quoted(name.text)} is in the {zone}, which is not shuffled.",
                "Move it to the main deck to ask about drawing it.",
                name.spot,
                *([f"castable({name.text})"] if zone == "command zone" else []),
            )
        what = {"name": "card", "tag": "tag"}.get(name.kind, "card or tag")
        error = UnknownWordError(
            f"No {what} {quoted(name.text)} in this deck.", self._advice(name), name.spot
        )
        return guessing(error, map(name.spot.replaced, self._near(name.text)))

    def _near(self, text: str) -> list[str]:
        """What may have been meant by an unknown name, as a question would have it."""
        if (cards := split_cards(text)) and all(map(self.catalog.meanings, cards)):
            return [f"({' and '.join(cards)})"]
        pieces = re.split("[-_]", text)
        if len(pieces) > 1 and all(p.isdigit() or self.lexicon.meant(p) for p in pieces):
            return [(" - " if "-" in text else " ").join(pieces)]
        if (counted := re.fullmatch(r"(\d+)x?(.+)", text)) and self.lexicon.meant(counted[2]):
            return [f"{counted[1]} {counted[2]}"]
        known = self._known()
        names = nearest(text, known) or nearest(text.removesuffix("s"), known)
        spaced = [" ".join(pieces)] if "_" in text else []
        is_phrase = spaced and self.lexicon.meant(pieces[-1])  # no_lands is not a slip for land.
        return spaced if is_phrase else [*spaced, *map(typed, names)]

    def _known(self) -> dict[str, str]:
        """Every word that a mistyped one may be, by folded key."""
        others = {key: word.name for key, word in self.words.items()}
        others |= {key: each.name for key, each in self._definitions.items()}
        others |= {key: key for key in (*self.catalog.attributes, *self.catalog.facts.tags)}
        return {**others, **self.catalog.words}

    def _advice(self, name: Name) -> str:
        text, known = name.text, self.catalog.words
        if text.isdigit() and self.catalog.passcodes:
            codes = {code: code for code in self.catalog.passcodes.values()}
            return did_you_mean(text, codes) or f"{command('deck')} lists the cards."
        if fold(text) in FUNCTIONS:
            return f"It is a function: write {text}(...)."
        if fold(text) in self.piles:
            return f"It is a pile: write a count before it, then in {text}."
        pieces = text.split("-")
        if len(pieces) > 1 and all(
            piece.isdigit() or fold(piece) in known or fold(piece) in self.catalog.attribute_names
            for piece in pieces
        ):
            return f"To subtract, add spaces: {' - '.join(pieces)}. A span is written 2..4."
        if (cards := split_cards(text)) and all(map(self.catalog.meanings, cards)):
            return f"Name each card: {' and '.join(cards)}."
        if (counted := re.fullmatch(r"(\d+)x?(.+)", text)) and fold(counted[2]) in known:
            return f"Write {counted[2]} == {counted[1]} for exactly, or {counted[1]}+ {counted[2]}."
        if advice := did_you_mean(text, self._known()):
            return advice
        tags = [tag.label for tag in self.catalog.tags.values()]
        have = f"Its tags are {listed(tags, most=12)}." if tags else ""
        if len(known) <= 12:
            have = f"It has {listed(known.values(), most=12)}."
        return (
            f"{have}\nTo make a tag, add #{escape_marks(text)} to lines of the list, "
            f"or use {flag('tag')}."
        ).lstrip()
