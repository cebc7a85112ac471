"""The words that lists use for their zones and for types of card."""

import re

from deckodds.model.names import fold

_ZONE_WORDS = {
    "main": "deck main maindeck mainboard decklist mazo mazzo",
    "side": "side sideboard sidedeck sb outside reserve banquillo reserva",
    "extra": "extra extradeck",
    "commander": "commander commanders commandzone cmdr leader leaders commandant comandante "
    "kommandeur oathbreaker signaturespell",
    "companion": "companion companions compagnon companero gefahrte",
    "out": "maybe maybeboard considering wishlist acquireboard scratchpad tokensextras attractions "
    "stickers contraptions planes schemes avatar conspiracy dungeon don dondeck",
}
_ZONES = {word: zone for zone, words in _ZONE_WORDS.items() for word in words.split()}
_TYPE_WORDS = (
    "land creature instant sorcery artifact enchantment planeswalker battle spell nonland "
    "monster trap character event stage action song item location minion weapon "
    "pokemon trainer energy supporter stadium tool"
)
_TYPES = {
    form + ending: word
    for word in _TYPE_WORDS.split()
    for form in (word, word[:-1] + "ies" if word.endswith("y") else word + "s")
    for ending in ("", "card", "cards")
}


def zone_called(word: str) -> str | None:
    return _ZONES.get(fold(word))


def type_called(word: str) -> str | None:
    """`land` for Lands, `sorcery` for Sorceries, `trap` for Trap Cards."""
    return _TYPES.get(fold(word))


def names_types(word: str) -> bool:
    """Whether it is a type, or several: `Instants and Sorceries`, `Artifacts/Enchantments`."""
    parts = [part for part in re.split(r"(?i)\b(?:and|or|other)\b|[&/+,]", word) if part.strip()]
    return bool(parts) and all(map(type_called, parts))


def tag_for(word: str) -> str:
    """A type is asked for in the singular. A list's own category stays as it is written."""
    return type_called(word) or word
