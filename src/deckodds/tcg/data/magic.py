"""Magic's card data: a file if one is given, then the cache. Basic lands need neither."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deckodds.model.cards import FILLER, Card, CardData, DeckList, Facts
from deckodds.model.errors import DeckError
from deckodds.model.names import fold
from deckodds.model.option_names import command, flag
from deckodds.model.wording import quoted
from deckodds.tcg.data import store
from deckodds.tcg.data.records import Record, indexed, is_card, is_other_name, keys_for
from deckodds.tcg.mana.costs import COLOURS

MAGIC_GAMES = ("magic", "commander", "brawl")
LAND_TYPES = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}
_TYPES = (
    *("land", "creature", "artifact", "enchantment", "planeswalker", "battle"),
    *("instant", "sorcery", "kindred"),
)
_OTHER_WORDS = (
    *("basic", "legendary", "snow", "nonland", "permanent"),
    *("colorless", "colourless", "multicolored", "multicoloured"),
)


def _basics() -> dict[str, Record]:
    found = {}
    for name, mana in (*LAND_TYPES.items(), ("Wastes", "C")):
        for prefix, snow in (("", ""), ("Snow-Covered ", "Snow ")):
            kind = f"Basic {snow}Land" + (f" — {name}" if name in LAND_TYPES else "")
            record = {"name": prefix + name, "type_line": kind, "produced_mana": [mana]}
            found[fold(prefix + name)] = record
    return found


_BASICS = _basics()


class CardFile(NamedTuple):
    """A file of card data. It may be huge, so only the cards of a list are kept from it."""

    path: Path
    stamp: tuple[int, int]  # Its size and time, so that an edited file is another CardFile.


class MagicData(CardData):
    types = _TYPES
    words = frozenset([*_TYPES, *_OTHER_WORDS, *COLOURS.values(), *map(fold, LAND_TYPES)])
    shared_names = frozenset(map(fold, LAND_TYPES))
    attributes = frozenset(["mv"])
    advice = f"To get it, run {command('cards fetch')} DECK, or give {flag('cards', 'FILE')}."

    def __init__(self, file: CardFile | None = None, *, is_magic: bool = False) -> None:
        self._file, self._is_magic = file, is_magic
        self._from_file: dict[str, Record | None] = {}
        if file:
            self.advice = (
                f"To get it, run {command('cards fetch')} DECK, or add to the {flag('cards')} file."
            )

    def applies_to(self, decks: Sequence[DeckList]) -> bool:
        return (
            self._is_magic
            or any(deck.game in MAGIC_GAMES for deck in decks)
            or any(fold(card.name) in _BASICS for deck in decks for card in deck.main)
        )

    def revision(self) -> Hashable:
        return store.revision()

    def facts(self, cards: Sequence[Card]) -> list[Facts | None]:
        from deckodds.tcg.mana.changelings import facts_in_a_list

        found = zip(cards, facts_in_a_list(self.records(cards)), strict=True)
        return [Facts((), {}) if card.name == FILLER else facts for card, facts in found]

    def records(self, cards: Sequence[Card]) -> list[Record | None]:
        keys = [[] if card.name == FILLER else keys_for(card.name) for card in cards]
        found = self._read_file({key for each in keys for key in each}) | _BASICS
        missing = [each for each in keys if not any(key in found for key in each)]
        found |= store.read("magic", {key for each in missing for key in each})
        return [next((found[key] for key in each if key in found), None) for each in keys]

    def named(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        """The cards. One that is listed by a flavour name answers to its own name too.

        If the list has it under both, all of its copies take its own.
        """
        records = self.records(cards)
        spelt: dict[str, dict[str, bool]] = {}  # Each card's names here, and if they are flavour.
        for card, record in zip(cards, records, strict=True):
            if record:
                spelt.setdefault(record["name"], {})[card.name] = is_other_name(card.name, record)

        def renamed(card: Card, own: str) -> Card:
            if not spelt[own][card.name]:
                return card
            if len(spelt[own]) == 1:
                return replace(card, aliases=(*card.aliases, own, *own.split(" // ")[:1]))
            name = next((name for name, is_other in spelt[own].items() if not is_other), own)
            attributes = {**card.attributes, "printing": card.name}
            return Card(name, card.count, card.tags, attributes, (*card.aliases, card.name))

        pairs = zip(cards, records, strict=True)
        return tuple(renamed(card, record["name"]) if record else card for card, record in pairs)

    def _read_file(self, keys: set[str]) -> dict[str, Record]:
        if self._file and (wanted := keys - self._from_file.keys()):
            found = _cards_in(self._file.path, wanted)
            self._from_file |= {key: found.get(key) for key in wanted}
        return {key: record for key, record in self._from_file.items() if record}


def _cards_in(path: Path, wanted: set[str]) -> dict[str, Record]:
    from itertools import chain

    from deckodds.tcg.data.objects import objects_in

    try:
        with path.open("rb") as stream:
            cards = filter(is_card, objects_in(stream, quoted(path)))
            if (first := next(cards, None)) is None:
                fix = "It needs Scryfall's card objects, each with a name and a type_line."
                raise DeckError(f"{flag('cards')}: {quoted(path)} holds no cards.", fix)
            return {k: e.record for k, e in indexed(chain([first], cards), wanted).items()}
    except OSError as problem:
        message = f"Cannot read {quoted(path)}: {problem.strerror}."
        raise DeckError(message, "Check the path.") from None
