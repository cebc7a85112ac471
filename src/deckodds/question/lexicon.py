"""The words that a question can use, for reading names that are typed without quotes."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from deckodds.model.cards import NOT_HAND_TRAP
from deckodds.model.catalog import Catalog
from deckodds.model.game import Game
from deckodds.model.names import fold
from deckodds.model.places import PlaceName
from deckodds.question.lexer import KEYWORDS, Token

# Each counts only where the word on the right has a meaning, and the one on the left has none.
_SYNONYMS = {
    "cmc": "mv",
    "manavalue": "mv",
    "convertedmanacost": "mv",
    "highcardpoint": "hcp",
    "onepair": "pair",
    "quads": "four_of_a_kind",
}
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))
_SHORTEST_STEM = 3  # Or else K would be the singular of Ks, the king of spades.
_OPERANDS = ("word", "number", "text")
_PUNCTUATION = frozenset([*",.!?:&/-", "open"])
_GRAMMAR = frozenset(["turn", "card", "cards", "opening", "play", "deck", "name", "tag"])


class Found(NamedTuple):
    name: str
    length: int  # In tokens.


class _Index(NamedTuple):
    labels: dict[str, str]  # By folded key.
    keys: list[str]  # In order, for finding those that start alike.

    def continues(self, key: str) -> bool:
        """Whether a name starts with these letters."""
        at = bisect_left(self.keys, key)
        return at < len(self.keys) and self.keys[at].startswith(key)


def _indexed(labels: Iterable[str]) -> _Index:
    table = {fold(label): label for label in labels}
    for label in [label for label in table.values() if "&" in label]:
        table.setdefault(fold(label.replace("&", "and")), label)
    return _Index(table, sorted(table))


@lru_cache(maxsize=16)
def _index_of(catalog: Catalog, game: Game) -> _Index:
    """Every name, in any zone: one that is not shuffled gets a better refusal if it is found."""
    cards = [card for deck in catalog.decks for zone in deck.zones.values() for card in zone]
    return _indexed(
        [
            *_SYNONYMS,
            *(catalog.data.words if catalog.data else ()),
            *(catalog.facts.tags if catalog.data and catalog.data.has_long_tags else ()),
            *catalog.attribute_names,
            *[word.name for word in game.vocabulary],
            *[tag.label for key, tag in catalog.tags.items() if key != NOT_HAND_TRAP],
            *[face for card in cards if "/" in card.name for face in card.name.split("/") if face],
            *[name for card in cards for name in (*card.aliases, card.name)],
        ]
    )


class Lexicon:
    """`piles` are folded names, and `default` is the place of a count that names none."""

    def __init__(
        self,
        catalog: Catalog,
        game: Game,
        definitions: Iterable[str],
        piles: frozenset[str],
        default: PlaceName | None,
    ) -> None:
        self.catalog, self.game, self.piles, self.default = catalog, game, piles, default
        self.words = {fold(word.name): word for word in game.vocabulary}
        self.definitions = {fold(name): name for name in definitions}
        self.defining = ""  # The key of the definition being read, whose text may spell its name.

    def is_own(self, word: str) -> bool:
        """Whether the list, the game or a definition gives a word a meaning. It reads no data."""
        key, catalog = fold(word), self.catalog
        return (
            key in catalog.words
            or key in self.words
            or key in self.definitions
            or key in catalog.attribute_names
            or (catalog.data is not None and key in catalog.data.words)
            or bool(catalog.own_meanings(word) or catalog.marks(word))
        )

    def knows(self, word: str) -> bool:
        """Whether a word, as it is, has a meaning anywhere in a question."""
        key = fold(word)
        return self.is_own(word) or key == "name" or key in self._values or key in self._printed

    def is_attribute(self, word: str) -> bool:
        return fold(word) in self.catalog.attribute_names

    def is_cards(self, word: str) -> bool:
        """Whether a word stands for cards, and so for a whole number of them."""
        key = fold(word)
        is_other = key in self.words or key in self.definitions or self.is_attribute(word)
        return not is_other and self.knows(word)

    def names_cards(self, word: str) -> bool:
        """Whether a word can be counted or asked by itself, unlike the value of an attribute."""
        return self.is_own(word) or fold(word) in self._printed

    def cards_of(self, word: str) -> int:
        """The cards that are known to go by a word."""
        catalog = self.catalog
        found = [catalog.marked_type(word), *catalog.own_meanings(word)]
        meaning = next(filter(None, found), None) or catalog.printed_tag(word)
        return meaning.cards if meaning else 0

    @cached_property
    def _printed(self) -> Container[str]:
        return self.catalog.facts.tags

    @cached_property
    def _values(self) -> set[str]:
        tables = self.catalog.attributes.values()
        return {fold(value) for values in tables for value in values if isinstance(value, str)}

    @cached_property
    def _indexes(self) -> tuple[_Index, _Index]:
        return _index_of(self.catalog, self.game), _indexed(self.definitions.values())

    def starts_longer(self, word: str) -> bool:
        """Whether a word is the start of a longer name."""
        key = fold(word) + "\0"
        for _, keys in self._indexes:
            at = bisect_left(keys, key)
            if at < len(keys) and keys[at].startswith(key[:-1]):
                return True
        return False

    def meant(self, word: str) -> str | None:
        """The known word that this is, or is the plural, the singular or a synonym of."""
        if self.knows(word):
            return word
        forms = {_SYNONYMS.get(form, form) for form in forms_of(fold(word))}
        found = [form for form in forms if self.knows(form)]
        return found[0] if len(found) == 1 else None

    def longest(self, text: str, tokens: Sequence[Token], start: int) -> Found | None:
        """The longest name that two or more tokens spell, from this one on.

        Tokens that make sense one by one are left so: `fire and ice` is a card only if one of
        its words means nothing alone.
        """
        own, defined = self._indexes
        found, key = None, ""
        for stop in range(start + 1, len(tokens)):
            token = tokens[stop - 1]
            if token.kind in _OPERANDS or token.kind in KEYWORDS:
                key += fold(token.text)
            elif token.kind not in _PUNCTUATION or not key:
                break
            if stop > start + 1 and tokens[stop].kind != "(":
                run = tokens[start:stop]
                name = self._spelt_by(run, key, text[run[0].start : token.stop])
                if name and not self._reads_apart(run):
                    found = Found(name, len(run))
            if not own.continues(key) and not defined.continues(key):
                break
        return found

    def _spelt_by(self, run: Sequence[Token], key: str, typed: str) -> str:
        marks = [token.text.replace("’", "'") for token in run if token.kind in _PUNCTUATION]
        for form in forms_of(key):
            for labels, _ in self._indexes:
                label = labels.get(form, "").replace("’", "'")
                if (
                    label
                    and form != self.defining
                    and all(mark in label for mark in marks)
                    and (run[-1].kind not in _PUNCTUATION or label.endswith(marks[-1]))
                ):
                    if form in _SYNONYMS:
                        return self.meant(form) or ""
                    return typed if fold(typed) == fold(label) else labels[form]
        return ""

    def _reads_apart(self, run: Sequence[Token]) -> bool:
        """Whether these tokens could be part of a question, with each word a name of its own."""
        for before, token in zip([None, *run], run, strict=False):
            word = before.text.lower() if before else ""
            if token.kind in _OPERANDS:
                is_place = token.kind == "number" and word in ("turn", "card", "cards")
                if before and before.kind in _OPERANDS and not (is_place and before is not run[0]):
                    return False
            elif token.kind not in (*KEYWORDS, ",", "-") and word not in ("name", "tag"):
                return False
        if run[0].kind in KEYWORDS - {"not"} or run[-1].kind == ",":
            return False
        words = [token.text for token in run if token.kind in ("word", "text")]
        return all(
            fold(word) in _GRAMMAR or fold(word) in self.piles or word.isdigit() or self.knows(word)
            for word in words
        )


def forms_of(key: str) -> Iterator[str]:
    """A folded word, then each word that it could be the plural or the singular of."""
    yield key
    for many, one in _PLURALS:
        if key.endswith(many) and len(stem := key.removesuffix(many) + one) >= _SHORTEST_STEM:
            yield stem
    for many, one in _PLURALS if len(key) >= _SHORTEST_STEM else ():
        if key.endswith(one) and (many != "es" or key.endswith(("s", "x", "h", "o"))):
            yield key.removesuffix(one) + many
