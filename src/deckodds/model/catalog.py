"""Finding cards by name, tag or attribute."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from deckodds.model.cards import Attribute, Card, DeckList, members
from deckodds.model.names import fold, spelling
from deckodds.model.wording import listed, quoted

_ZONE_NAMES = {"side": "sideboard", "extra": "extra deck", "commander": "command zone"}


@dataclass(frozen=True, slots=True)
class Meaning:
    """A set of cards that a word stands for."""

    kind: str  # "name" or "tag"
    label: str
    cards: int


class Catalog:
    """The shuffled cards of the decks in play, numbered in order."""

    def __init__(self, decks: Sequence[DeckList]) -> None:
        self.decks = tuple(decks)
        self.cards: tuple[Card, ...] = tuple(card for deck in decks for card in deck.main)
        self.everything = (1 << len(self.cards)) - 1
        self.totals = frozenset(total for deck in decks for total in deck.totals)
        self._names: dict[str, list[int]] = {}
        spelt: dict[str, int] = {}
        for index, card in enumerate(self.cards):
            self._names.setdefault(fold(card.name), []).append(index)
            for tag in card.tags:
                spelt[tag] = spelt.get(tag, 0) | 1 << index
        self.tags: dict[str, Meaning] = {}
        for tag, cards in spelt.items():
            if twin := self.tags.get(fold(tag)):
                tag, cards = twin.label, twin.cards | cards
            self.tags[fold(tag)] = Meaning("tag", tag, cards)

    def meanings(self, word: str, kind: str = "") -> list[Meaning]:
        """What a word could stand for, among names, tags or both. Equal sets count once."""
        found = [] if kind == "tag" else self._named(word)
        tag = None if kind == "name" else self.tags.get(fold(word))
        if tag and all(tag.cards != meaning.cards for meaning in found):
            found.append(tag)
        return found

    def _named(self, word: str) -> list[Meaning]:
        key = fold(word)
        indices = self._names.get(key) or self._aliases.get(key)
        if not indices:
            return []
        if len(indices) == 1:
            return [Meaning("name", self.cards[indices[0]].name, 1 << indices[0])]
        groups = self.same_name(sum(1 << index for index in indices))
        found = [Meaning("name", self.first(cards).name, cards) for cards in groups]
        return [each for each in found if spelling(each.label) == spelling(word)] or found

    @cached_property
    def _aliases(self) -> dict[str, list[int]]:
        aliases: dict[str, list[int]] = {}
        for index, card in enumerate(self.cards):
            faces = card.name.split("//") if "//" in card.name else card.name.split("/")
            for key in {fold(alias) for alias in (*card.aliases, *faces)}:
                aliases.setdefault(key, []).append(index)
        return aliases

    def of_deck(self, deck: int) -> int:
        before = sum([len(each.main) for each in self.decks[:deck]])
        return (1 << len(self.decks[deck].main)) - 1 << before

    def first(self, cards: int) -> Card:
        return self.cards[next(members(cards))]

    def same_name(self, cards: int) -> list[int]:
        """The cards, as one set for each name."""
        groups: dict[str, int] = {}
        for index in members(cards):
            key = spelling(self.cards[index].name)
            groups[key] = groups.get(key, 0) | 1 << index
        return list(groups.values())

    @cached_property
    def attributes(self) -> Mapping[str, Mapping[Attribute, int]]:
        """For each attribute, the cards that have each value."""
        table: dict[str, dict[Attribute, int]] = {}
        for index, card in enumerate(self.cards):
            for key, value in card.attributes.items():
                values = table.setdefault(fold(key), {})
                values[value] = values.get(value, 0) | 1 << index
        return table

    @cached_property
    def words(self) -> Mapping[str, str]:
        """Every name and tag, by folded key, for suggestions."""
        names = {key: self.cards[indices[0]].name for key, indices in self._names.items()}
        return names | {key: tag.label for key, tag in self.tags.items()}

    def copies(self, cards: int) -> int:
        return sum([self.cards[index].count for index in members(cards)])

    def describe(self, cards: int) -> str:
        return listed(dict.fromkeys(quoted(self.cards[index].name) for index in members(cards)))

    def unshuffled_zone(self, word: str) -> str | None:
        """Where a card is, if it is in a list but not shuffled."""
        for deck in self.decks:
            for zone, name in _ZONE_NAMES.items():
                if any(fold(card.name) == fold(word) for card in deck.zones[zone]):
                    return name
        return None
