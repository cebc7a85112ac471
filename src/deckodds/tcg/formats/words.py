"""The words that lists use for their zones and for types of card."""

import re

from deckodds.model.names import fold

_ZONE_WORDS = {
    "main": "deck main maindeck mainboard decklist mazo mazzo baralho "
    "デッキ メインデッキ メイン 套牌 덱 колода",
    "side": "side sideboard sidedeck sb outside reserve banquillo reserva "
    "サイドボード サイドデッキ サイド 备牌 備牌 사이드보드 резерв",
    "extra": "extra extradeck エクストラデッキ exデッキ",
    "commander": "commander commanders commandzone cmdr leader leaders commandant comandante "
    "kommandeur oathbreaker signaturespell 統率者 リーダー 指挥官 指揮官 커맨더 командир",
    "companion": "companion companions compagnon companero gefahrte 相棒 行侣 단짝",
    "out": "maybe maybeboard considering wishlist acquireboard scratchpad tokensextras attractions "
    "stickers contraptions planes schemes avatar conspiracy dungeon don dondeck planardeck "
    "planechase planechasedeck planesdeck schemedeck schemesdeck archenemydeck attractiondeck "
    "contraptiondeck stickersheets",
}
_ZONES = {fold(word): zone for zone, words in _ZONE_WORDS.items() for word in words.split()}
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
_JOINT = re.compile(r"\b(?:and|or|other)\b|[&/+,]", re.IGNORECASE)
_OWN_DECK = re.compile(
    r"(?:ongoing)?schemes?|planes?|planar|phenomen(?:on|a)|vanguard|attractions?|contraptions?"
)


def has_own_deck(tag: str) -> bool:
    return bool(_OWN_DECK.fullmatch(fold(tag)))


def zone_called(word: str) -> str | None:
    """Joined words name the first one's zone, if none is the deck: `Sideboard & Maybeboard`."""
    if fold(word) in _ZONES:
        return _ZONES[fold(word)]
    zones = [_ZONES.get(fold(part)) for part in parts_of(word)]
    return zones[0] if len(zones) > 1 and not {None, "main"} & {*zones} else None


def parts_of(heading: str) -> list[str]:
    """`Leader` and `Base`, for `Leader and Base`."""
    return [part for part in _JOINT.split(heading) if part.strip()]


def type_called(word: str) -> str | None:
    """`land` for Lands, `sorcery` for Sorceries, `trap` for Trap Cards."""
    return _TYPES.get(fold(word))


def names_types(word: str) -> bool:
    """Whether it is a type, or several: `Instants and Sorceries`, `Artifacts/Enchantments`."""
    parts = parts_of(word)
    return bool(parts) and all(map(type_called, parts))


def tag_for(word: str) -> str:
    """A type is asked for in the singular. A list's own category stays as it is written."""
    return type_called(word) or word
