"""The cards of Hearthstone and Marvel Snap that change how a deck is dealt."""

from collections.abc import Mapping

from deckodds.model.cards import Card, members
from deckodds.model.catalog import Catalog
from deckodds.model.game import ADDED_BY, Start
from deckodds.model.names import fold

TAG = "starts in hand"  # A player's own mark, for a card that is newer than these tables.

# Every Quest and Questline, by DBF id, from the hearthstone-data package.
QUESTS = {
    "41099": "Jungle Giants",
    "41168": "Open the Waygate",
    "41222": "The Caverns Below",
    "41368": "The Marsh Queen",
    "41427": "Fire Plume's Heart",
    "41494": "Awaken the Makers",
    "41499": "Unite the Murlocs",
    "41856": "Lakkari Sacrifice",
    "41868": "The Last Kaleidosaur",
    "53496": "Untapped Potential",
    "53739": "Supreme Archaeology",
    "53907": "Making Mummies",
    "53924": "Unseal the Vault",
    "53945": "Raid the Sky Temple",
    "54311": "Bazaar Burglary",
    "54369": "Corrupt the Waters",
    "54391": "Hack the System",
    "54749": "Activate the Obelisk",
    "64280": "Raid the Docks",
    "64291": "Lost in the Park",
    "64308": "Rise to the Occasion",
    "64322": "Command the Elements",
    "64349": "Seek Guidance",
    "64375": "Final Showdown",
    "64488": "Sorcerer's Gambit",
    "64637": "Defend the Dwarven District",
    "64678": "Find the Imposter",
    "64900": "The Demon Seed",
    "117222": "Lie in Wait",
    "117341": "Dive the Golakka Depths",
    "117427": "Reanimate the Terror",
    "117538": "Spirit of the Mountain",
    "117544": "Reach Equilibrium",
    "117661": "Restore the Wild",
    "117672": "The Food Chain",
    "117716": "Enter the Lost City",
    "117827": "Escape the Underfel",
    "117871": "Unleash the Colossus",
    "118183": "The Forbidden Sequence",
    "121159": "Battle at the End Time",
}
_HEARTHSTONE = {fold(key): Start() for quest in QUESTS.items() for key in quest}
_SNAP = {"quicksilver": Start(), "agathaharkness": Start(is_extra=True), "domino": Start(turn=2)}
_SHUFFLED_IN = {
    "thanos": ("Infinity Stone", 6),
    "arishem": ("Random Card", 12),
    "agamotto": ("Ancient Arcana", 4),
    "kang": ("Kang", 3),
}


def hearthstone(catalog: Catalog) -> dict[int, Start]:
    """A deck code's card data is read already, for its names, and may know of newer Quests."""
    return _starts(
        catalog, _HEARTHSTONE, catalog.facts.tags.get("quest", 0) if catalog.passcodes else 0
    )


def snap(catalog: Catalog) -> dict[int, Start]:
    return _starts(catalog, _SNAP, 0)


def _starts(catalog: Catalog, known: Mapping[str, Start], more: int) -> dict[int, Start]:
    """For one copy of each name, as no deck may have two."""
    more |= catalog.tags[fold(TAG)].cards if fold(TAG) in catalog.tags else 0
    found: dict[str, tuple[int, Start]] = {}
    for index in members(catalog.of_deck(0)):
        card = catalog.cards[index]
        starts = [known[key] for key in map(fold, (card.name, *card.aliases)) if key in known]
        if card.count and (starts or more >> index & 1):
            found.setdefault(fold(card.name), (index, starts[0] if starts else Start()))
    return dict(found.values())


def shuffled_in(card: Card) -> Card | None:
    """What a Marvel Snap card adds to its deck."""
    if fold(card.name) not in _SHUFFLED_IN:
        return None
    name, count = _SHUFFLED_IN[fold(card.name)]
    tags, attributes = (card.tags, card.attributes) if fold(name) == fold(card.name) else ((), {})
    return Card(name, count, tags, {**attributes, ADDED_BY: card.name})
