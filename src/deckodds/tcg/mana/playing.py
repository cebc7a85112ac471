"""What playing a Magic deck adds to a count of its lands."""

from deckodds.cards.describing import OTHER_COSTS
from deckodds.cards.program import CardProgram, Permanent, Way
from deckodds.cards.ramp import adds_mana, is_for_a_land
from deckodds.cards.steps import does_something
from deckodds.model.cards import members
from deckodds.model.catalog import Catalog
from deckodds.model.errors import DeckOddsError
from deckodds.model.game import Game
from deckodds.tcg.reading.card_reading import CardReading
from deckodds.tcg.rules_text.assumed import NEVER_CAST
from deckodds.tcg.rules_text.deck import read_deck


def beyond_counting(catalog: Catalog, game: Game) -> list[CardReading]:
    """The cards that a count misjudges: it takes one mana from a land, and none from a spell."""
    readings = read_deck(catalog, game)
    return [each for each in readings if not _is_plain(each.program)]


def never_cast(catalog: Catalog, game: Game) -> set[str]:
    """The cards that the deck uses without paying their costs, as it has none of their colours."""
    return {each.name for each in read_deck(catalog, game) if NEVER_CAST in each.assumes}


def _is_plain(program: CardProgram) -> bool:
    lands = [way for way in program.ways if way.kind == "land"]
    spells = [way for way in program.ways if way.kind != "land"]
    if lands[1:] or any(
        does_something(way) or way.cost.less or way.name in OTHER_COSTS for way in spells
    ):
        return False
    return all(map(_is_plain_land, lands))


def _is_plain_land(way: Way) -> bool:
    land = way.permanent or Permanent()
    plain = Permanent(land.traits, land.makes[:1], None if land.untapped_if is None else ())
    return way == Way("land", permanent=plain, name=way.name)


def land_stand_ins(catalog: Catalog, game: Game, cost: int) -> int:
    """The cards that give a land or mana for that cost or less, such as a landcycler or an Elf."""
    try:
        readings = read_deck(catalog, game)
    except DeckOddsError:
        return 0
    return sum(
        1 << card
        for card in members(catalog.of_deck(0))
        if any(way.cost.total <= cost and _stands_in(way) for way in readings[card].program.ways)
    )


def _stands_in(way: Way) -> bool:
    permanent = way.permanent or Permanent()
    steps = (*way.steps, *permanent.steps_on("enters"))
    lasts = any(mana.lasts for step in steps for mana in step.mana)
    return (
        bool(permanent.makes)
        or any(adds_mana(each) for each in permanent.abilities if not each.needs)
        or lasts
        or any(s.kind == "search" and is_for_a_land(s) for s in steps)
    )
