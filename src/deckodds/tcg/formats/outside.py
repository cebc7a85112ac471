"""The cards that each game keeps out of the shuffle.

A Legend, Chosen Champion, Leader, Base or hero goes in the zone `commander`. Battlefields, runes,
Digi-Eggs, resources and arena cards go in `extra`. Other games' lists use these words as
categories, so a word names a zone only once the game is known.
"""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import combinations

from deckodds.model.cards import Card, DeckList, copies
from deckodds.model.errors import DeckError
from deckodds.model.names import fold
from deckodds.model.wording import listed, plural, quoted
from deckodds.tcg.formats.words import parts_of

_RUNE_WORDS = ("rune", "runes", "runepool", "runedeck")
_BATTLEFIELD_WORDS = ("battlefield", "battlefields")
_LEGEND_WORDS = ("legend", "legends", "championlegend")
_BASE_WORDS = ("base", "bases")
_EGG_WORDS = ("egg", "eggs", "eggdeck", "digiegg", "digieggs", "digieggdeck", "digitama")
_ARENA_WORDS = ("arena", "arenacards", "weapon", "weapons", "equipment")

ZONE_WORDS = {
    "riftbound": {
        **dict.fromkeys((*_LEGEND_WORDS, "champion", "chosenchampion"), "commander"),
        **dict.fromkeys((*_RUNE_WORDS, *_BATTLEFIELD_WORDS), "extra"),
    },
    "swu": dict.fromkeys(("leader", "leaders", *_BASE_WORDS), "commander"),
    "digimon": dict.fromkeys(_EGG_WORDS, "extra"),
    "gundam": dict.fromkeys(("resource", "resources", "resourcedeck"), "extra"),
    "fab": {"hero": "commander", "inventory": "side", **dict.fromkeys(_ARENA_WORDS, "extra")},
}
# As tags, these may be on cards of the deck: many units are champions, and only one is chosen.
_ONLY_AS_HEADINGS = ("champion", "resource", "resources")

_RUNE = re.compile(r"(?:Fury|Calm|Mind|Body|Chaos|Order) Rune\b", re.IGNORECASE)
_RESOURCE = re.compile(r"\b(?:RP?|T|EX[BR]P?)-[0-9]{3}\b|^(?:EX )?Resource$|^EX Base$")
PITCH = re.compile(r" ?\((red|yellow|blue)\)$", re.IGNORECASE)
_PITCHES = {"red": 1, "yellow": 2, "blue": 3}
_PITCHED_NAMES = 10  # With so many, a list is plainly of Flesh and Blood.
_RESOURCES = 10
_RUNES = 12
_RIFTBOUND_SHUFFLED = 39
_FIFTY = 50  # The cards shuffled in Digimon and in One Piece.
_MOST_EGGS = 5
# Each Digimon set numbers its eggs first. How many it has differs from set to set.
_SURELY_AN_EGG = re.compile(r"BT\d+-00[1-6]|ST\d+-01|EX(?!1-)\d+-00[12]")
_PERHAPS_AN_EGG = re.compile(r"(?:BT|RB|EX(?!1-))\d+-00[1-8]|P-\d+")


def zone_called(word: str, game: str | None) -> str | None:
    """The zone of a game's own heading, or of several joined, as in `Leader and Base`."""
    zones = {ZONE_WORDS.get(game or "", {}).get(fold(part)) for part in parts_of(word)}
    return zones.pop() if len(zones) == 1 else None


def is_a_zone_somewhere(word: str) -> bool:
    return any(zone_called(word, game) for game in ZONE_WORDS)


def game_with_headings(words: Collection[str]) -> str | None:
    """The game that a list's folded headings point to. No one of these words is enough alone."""

    def has(kind: Collection[str]) -> bool:
        return any(word in words for word in kind)

    if has(_RUNE_WORDS) + has(_BATTLEFIELD_WORDS) + has(_LEGEND_WORDS) >= 2:
        return "riftbound" if has(_RUNE_WORDS) or "champion" in words else None
    if has(_LEGEND_WORDS) and has(("champion", "chosenchampion")):
        return "riftbound"
    return "swu" if has(_BASE_WORDS) and has(("leader", "leaders")) else None


def game_with_cards(deck: DeckList) -> str | None:
    """The game that a list's runes, pitches, or tags for a Leader and a Base point to."""
    if sum(bool(PITCH.search(card.name)) for card in deck.main) >= _PITCHED_NAMES:
        return "fab"
    if copies(card for card in deck.main if _RUNE.match(card.name)) == _RUNES:
        return "riftbound"
    bases = [card for card in deck.main if card.tags and _has_tag(card, _BASE_WORDS)]
    if copies(bases) == 1 and (deck.commander or any(_has_tag(c, ["leader"]) for c in deck.main)):
        return "swu" if 30 <= copies(deck.main) <= 85 else None
    return None


def set_apart(deck: DeckList, game: str | None) -> DeckList:
    """The list without the cards that its game never shuffles, and with a note that names them."""
    if game == "onepiece":
        return _without_leader(deck)
    if game is None or game not in ZONE_WORDS:
        return deck
    if game == "fab":
        deck = replace(deck, main=_pitched(deck.main), side=_pitched(deck.side))
    for zone in ("commander", "extra"):
        tagged = [at for at, card in enumerate(deck.main) if _is_tagged_for(card, zone, game)]
        deck = moved(deck, tagged, zone, "by their tags")
    unmarked: dict[str, Callable[[DeckList], DeckList]] = {
        "riftbound": _without_runes,
        "digimon": _without_eggs,
        "gundam": _without_resources,
    }
    return unmarked[game](deck) if game in unmarked else deck


def is_resource(card: Card) -> bool:
    """Whether it is one of Gundam's resources or tokens."""
    return bool(_RESOURCE.search(card.name))


def _without_resources(deck: DeckList) -> DeckList:
    resources = [at for at, card in enumerate(deck.main) if is_resource(card)]
    tagged = [at for at, card in enumerate(deck.main) if _has_tag(card, ZONE_WORDS["gundam"])]
    if not resources and sum(deck.main[at].count for at in tagged) == _RESOURCES:
        resources = tagged
    return moved(deck, resources, "extra", "as resources")


def _pitched(cards: Sequence[Card]) -> tuple[Card, ...]:
    """`Strike (red)` is a Strike that is tagged red. Its whole name still means that one alone."""
    found = []
    for card in cards:
        if (pitch := PITCH.search(card.name)) and pitch.start():
            colour = pitch[1].lower()
            tags = card.tags if _has_tag(card, [colour]) else (*card.tags, colour)
            attributes = {"pitch": _PITCHES[colour], **card.attributes}
            name, aliases = card.name[: pitch.start()], (*card.aliases, card.name)
            card = Card(name, card.count, tags, attributes, aliases)
        found.append(card)
    return tuple(found)


def _is_tagged_for(card: Card, zone: str, game: str) -> bool:
    """A card with a pitch is in the deck, even if it is equipment."""
    tags = [tag for tag in card.tags if fold(tag) not in _ONLY_AS_HEADINGS]
    return "pitch" not in card.attributes and any(zone_called(tag, game) == zone for tag in tags)


def _has_tag(card: Card, words: Collection[str]) -> bool:
    return any(fold(tag) in words for tag in card.tags)


def moved(deck: DeckList, places: Collection[int], zone: str, reason: str) -> DeckList:
    """The list with some cards of `main` in another zone, and a note that gives the reason."""
    if not places:
        return deck
    cards = tuple(deck.main[at] for at in sorted(places))
    main = tuple(card for at, card in enumerate(deck.main) if at not in places)
    note = f"Not shuffled, {reason}: {listed(quoted(card.name) for card in cards)}."
    deck = replace(deck, main=main, notes=(*deck.notes, note))
    if zone == "commander":
        return replace(deck, commander=deck.commander + cards)
    if zone == "side":
        return replace(deck, side=deck.side + cards)
    return replace(deck, extra=deck.extra + cards)


def _without_leader(deck: DeckList) -> DeckList:
    """One Piece's Leader is a single copy: the first card, or else the last, or the only one."""
    singles = [at for at, card in enumerate(deck.main) if card.count == 1]
    if deck.commander or not singles or copies(deck.main) == _FIFTY:
        return deck
    at, last = singles[-1], len(deck.main) - 1
    if singles[0] == 0:
        at, which = 0, "The first card"
    elif copies(deck.main) == _FIFTY + 1 and (at == last or len(singles) == 1):
        which = "The last card" if at == last else "The only single card"
    else:
        return deck
    note = f"{which}, {quoted(deck.main[at].name)}, is the Leader, and is not shuffled."
    main = deck.main[:at] + deck.main[at + 1 :]
    return replace(deck, main=main, commander=(deck.main[at],), notes=(*deck.notes, note))


def _without_runes(deck: DeckList) -> DeckList:
    """With no headings, the order is Legend, Champion, deck, battlefields, runes and sideboard."""
    runes = [at for at, card in enumerate(deck.main) if _RUNE.match(card.name)]
    if not runes:
        return deck
    first, counts = runes[0], [card.count for card in deck.main]
    singles = counts[:2] + counts[max(0, first - 3) : first]
    if singles != [1] * 5 or sum(counts[:first]) != _RIFTBOUND_SHUFFLED + 5:
        return moved(deck, runes, "extra", "as runes")
    deck = moved(deck, range(runes[-1] + 1, len(counts)), "side", "as the sideboard")
    deck = moved(deck, range(first - 3, runes[-1] + 1), "extra", "as battlefields and runes")
    return moved(deck, range(2), "commander", "as the Legend and the Chosen Champion")


def _without_eggs(deck: DeckList) -> DeckList:
    """Most exports mix the eggs in. They are the cards over 50, and have low numbers."""
    surplus = copies(deck.main) - _FIFTY
    if deck.extra or not 0 < surplus <= _MOST_EGGS:
        return deck
    sure = _numbered(deck.main, _SURELY_AN_EGG)
    perhaps = [at for at in _numbered(deck.main, _PERHAPS_AN_EGG) if at not in sure]
    missing = surplus - sum(deck.main[at].count for at in sure)
    ways = [
        others
        for size in range(missing + 1)
        for others in combinations(perhaps[:20], size)
        if sum(deck.main[at].count for at in others) == missing
    ]
    if len(ways) != 1:
        raise DeckError(
            f"This Digimon list has {plural(surplus, 'card')} over 50, "
            "and does not say which are Digi-Eggs.",
            "Add #egg to their lines, or put them last, under a line that says Egg Deck.",
        )
    return moved(deck, [*sure, *ways[0]], "extra", "as Digi-Eggs, going by their numbers")


def _numbered(cards: Sequence[Card], number: re.Pattern[str]) -> list[int]:
    return [
        at
        for at, card in enumerate(cards)
        if any(number.fullmatch(name) for name in (card.name, *card.aliases))
    ]
