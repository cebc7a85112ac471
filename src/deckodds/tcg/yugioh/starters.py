"""A starter stands for a whole combo, so a question that counts starters must not play them twice.

Otherwise a monster that adds another would be two starters, and a Normal Summon could be spent on
finding a starter that needs it.
"""

from deckodds.model.catalog import Catalog, Meaning
from deckodds.tcg.reading.card_reading import CardReading
from deckodds.tcg.yugioh.plays import NORMAL_SUMMON

STARTER_WORDS = ("starter", "starters")

_KEPT = "The question counts starters, so the Normal Summon is kept for one, and not used on these"
_SPENT = "A starter that is played to draw or add a card no longer counts as one"


def starters_of(catalog: Catalog) -> Meaning | None:
    return next((each for word in STARTER_WORDS for each in catalog.own_meanings(word)), None)


def when_counting_starters(card: CardReading, is_starter: bool) -> CardReading:
    ways = [way for way in card.program.ways if NORMAL_SUMMON not in way.groups]
    assumes = [_KEPT] if card.steps and len(ways) < len(card.program.ways) else []
    if is_starter:
        ways = [way._replace(permanent=None) for way in ways if way.steps and way.goes != "hand"]
        assumes += [_SPENT] if ways and card.steps else []
    program = card.program._replace(ways=tuple(ways))
    return card._replace(program=program, assumes=(*card.assumes, *assumes))
