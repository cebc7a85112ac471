"""What each card of a Yu-Gi-Oh! list does, as a program."""

from deckodds.cards.program import CardProgram
from deckodds.model.cards import FILLER, Card
from deckodds.model.catalog import Catalog
from deckodds.model.errors import OptionError
from deckodds.model.game import Game
from deckodds.model.names import fold
from deckodds.tcg.data.yugioh import YugiohData
from deckodds.tcg.reading.card_reading import CardReading
from deckodds.tcg.yugioh.cards import read_card
from deckodds.tcg.yugioh.parts import Scene
from deckodds.tcg.yugioh.plays import plays_of
from deckodds.tcg.yugioh.printed import ATTRIBUTES, ICONS, MONSTER_TYPES, Printed
from deckodds.tcg.yugioh.programs import Role, programs_of
from deckodds.tcg.yugioh.starters import starters_of
from deckodds.tcg.yugioh.telling import told

_STAND_INS = ("starter", "extender", "handtrap", "engine", "nonengine", "brick", "garnet")
_NO_DATA = (
    "These have no card data, so they do nothing, and only their lines let a search find them"
)


def read_deck(catalog: Catalog, game: Game) -> list[CardReading]:
    """One for each card of the catalog. Raises OptionError if any card's data lacks its text."""
    data = catalog.data
    assert isinstance(data, YugiohData)
    printed = data.printed(catalog.cards)
    if thin := sum(1 << at for at, each in enumerate(printed) if each and not each.is_whole):
        names = catalog.describe(thin)
        message = f"To be played, cards need their text, and none is stored for {names}."
        raise OptionError(message, data.advice)
    cards = [each or _as_listed(card) for card, each in zip(catalog.cards, printed, strict=True)]
    extra = data.printed([card for card in catalog.decks[0].extra for _ in range(card.count)])
    known = [each for each in extra if each and each.is_whole]
    reads, plays = [], []
    for card in cards:
        own = sum(1 << at for at, each in enumerate(cards) if each.name == card.name)
        scene = Scene(cards, known if len(known) == len(extra) else [], own)
        reads.append(read_card(card, scene))
        plays.append(plays_of(reads[-1], scene) if card.is_whole else [])
    programs = programs_of(reads, plays, _roles(catalog))
    return [
        told(card.name, programs[at], plays[at], reads[at])
        if printed[at] or card.name == FILLER
        else _without_data(card, programs[at])
        for at, card in enumerate(catalog.cards)
    ]


def _without_data(card: Card, program: CardProgram) -> CardReading:
    is_stand_in = fold(card.name).removesuffix("s") in _STAND_INS
    unread = () if is_stand_in else ("all of it: there is no card data",)
    return CardReading(card.name, program, unread=unread, assumes=(_NO_DATA,))


def _roles(catalog: Catalog) -> list[Role]:
    starters = tagged.cards if (tagged := starters_of(catalog)) else 0
    return [
        "starter" if starters >> at & 1 else "hand trap" if catalog.hand_traps >> at & 1 else ""
        for at in range(len(catalog.cards))
    ]


def _as_listed(card: Card) -> Printed:
    """A card with no data, as far as its line describes it: `#warrior level=4`."""
    tags = set(map(fold, (card.name, *card.tags)))
    race = next((word for word in MONSTER_TYPES if fold(word) in tags), "")
    attribute = next((word for word in ATTRIBUTES if word in tags), "")
    kinds = tags & {"monster", "spell", "trap", "tuner", "ritual"} | (
        {"monster"} if race else set()
    )
    for icon in ICONS:
        for kind in ("spell", "trap"):
            if fold(icon + kind) in tags or {fold(icon), kind} <= tags:
                race, kinds = icon, kinds | {kind}
    numbers = {key: value for key, value in card.attributes.items() if isinstance(value, int)}
    line = {"name": card.name, "type": " ".join(kinds), "race": race, "attribute": attribute}
    return Printed(numbers | line)
