"""A starter stands for a whole combo, so a question that counts starters must not play them twice.

Otherwise a monster that adds another would be two starters, and a Normal Summon could be spent on
finding a starter that needs it.
"""

from deckodds.model.catalog import Catalog, Meaning
from deckodds.tcg.reading.card_reading import CardReading
from deckodds.tcg.yugioh.plays import NORMAL_SUMMON

STARTER_WORDS = ("starter", "starters")

_KEPT = ". Here the Normal Summon is kept for a starter"
_SPENT = ". Once played, it no longer counts as a starter"


def starters_of(catalog: Catalog) -> Meaning | None:
    return next((each for word in STARTER_WORDS for each in catalog.own_meanings(word)), None)


def when_counting_starters(card: CardReading, is_starter: bool) -> CardReading:
    ways = [way for way in card.program.ways if NORMAL_SUMMON not in way.groups]
    remark = _KEPT if len(ways) < len(card.program.ways) else ""
    if is_starter:
        ways = [way._replace(permanent=None) for way in ways if way.steps and way.goes != "hand"]
        remark += _SPENT if ways else ""
    steps = card.steps and card.steps + remark
    return card._replace(program=card.program._replace(ways=tuple(ways)), steps=steps)
