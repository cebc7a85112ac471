"""Telling what a player hopes for from what they fear: screw, flood, bricks and missing cards."""

from deckodds.model import formula as f
from deckodds.model.deal import size_of
from deckodds.model.names import fold
from deckodds.play.choices.keep_rule import lands_of
from deckodds.play.choices.playing import Hope
from deckodds.table.posed_question import Posed

_UNWANTED = ("brick", "garnet", "dead", "deadcard", "clunky", "junk", "uninkable")
_LANDS_TO_KEEP, _LANDS_TO_FUNCTION = 2, 4


def hope_of(posed: Posed, *, second: bool, turn: int = 0, holds: bool = True) -> Hope:
    """How a player feels about the first question coming true or, without `holds`, false."""
    catalog, deal = posed.table.catalog, posed.deal(second=second, turn=turn)
    lands, unwanted = lands_of(catalog), 0
    for text, cards in posed.compiled.sets:
        unwanted |= cards if fold(text).removesuffix("s") in _UNWANTED else 0

    def of_bound(leaf: f.Count, bound: int, holds: bool) -> Hope:
        place = posed.compiled.places[leaf.place].name[0]
        if place.kind == "in deck":  # Cards left in the deck may be for a tutor, or be missed.
            return Hope.WANTED
        if leaf.cards and not leaf.cards & ~unwanted:
            return Hope.RISK if holds else Hope.WANTED
        if lands and leaf.cards & lands == lands and place.kind in ("opening", "by turn"):
            drops = (place.first or turn) if place.kind == "by turn" else 0
            if bound > drops and 2 * bound > size_of(deal.places[leaf.place]):
                return Hope.RISK if holds else Hope.WANTED
            if not holds and bound <= max(_LANDS_TO_KEEP, min(drops, _LANDS_TO_FUNCTION)):
                return Hope.RISK
        return Hope.WANTED if holds else Hope.LACK

    def of(part: f.Formula, holds: bool) -> Hope:
        if isinstance(part, f.AtLeast) and isinstance(part.value, f.Count):
            return of_bound(part.value, part.bound, holds)
        if isinstance(part, f.Apply) and part.operator == "not":
            return of(part.parts[0], not holds)
        if isinstance(part, f.Apply) and part.operator in ("and", "or") and part.parts:
            # `== 0` is written with `>= 0`, which says nothing.
            parts = [p for p in part.parts if not isinstance(p, f.AtLeast) or p.bound > 0]
            hopes = [of(each, holds) for each in parts or part.parts]
            needs_all = (part.operator == "and") == holds
            return max(hopes) if needs_all and Hope.RISK not in hopes else min(hopes)
        return Hope.WANTED if holds else Hope.LACK

    return of(posed.questions[0].condition.formula, holds)
