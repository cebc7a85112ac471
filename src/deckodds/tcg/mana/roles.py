"""What a question in English needs to know of Magic cards: which are ramp, and when one is on curve."""

from collections.abc import Callable

from deckodds.cards.program import Way
from deckodds.cards.ramp import is_ramp
from deckodds.cards.steps import draws
from deckodds.model.catalog import Catalog
from deckodds.model.game import Game
from deckodds.tcg.mana.base import mana_base
from deckodds.tcg.mana.costs import COLOURS
from deckodds.tcg.mana.lands import Land
from deckodds.tcg.mana.listing import spells_called
from deckodds.tcg.rules_text.deck import read_deck


def _is_mana(way: Way, kind: str) -> bool:
    traits = way.permanent.traits if way.permanent else frozenset()
    is_kind = kind in traits and (kind == "creature" or "creature" not in traits)
    adds = way.permanent and (way.permanent.makes or any(s.kind == "add" for s in way.all_steps()))
    return is_kind and bool(adds) and is_ramp(way)


_SPELLS: dict[str, Callable[[Way], bool]] = {
    "ramp": is_ramp,
    "rock": lambda way: _is_mana(way, "artifact"),
    "dork": lambda way: _is_mana(way, "creature"),
    "draw": lambda way: way.kind == "spell" and draws(way.all_steps()),
}
_LANDS: dict[str, Callable[[Land], bool]] = {
    "fetch": lambda land: bool(land.finds),
    "tapland": lambda land: land.entry == "tapped",
    "untapped": lambda land: land.entry != "tapped",
    "dual": lambda land: not land.finds and len(land.makes & COLOURS.keys()) > 1,
}


def cards_in_role(catalog: Catalog, game: Game, role: str) -> int:
    if role in _LANDS:
        return sum(1 << at for at, land in mana_base(catalog).lands.items() if _LANDS[role](land))
    readings = read_deck(catalog, game)[: len(catalog.cards)]
    return sum(
        1 << at for at, each in enumerate(readings) if any(map(_SPELLS[role], each.program.ways))
    )


def turn_on_curve(catalog: Catalog, name: str) -> int:
    """The first turn on which lands alone could pay for a card, as `castable` reads its cost."""
    spells = spells_called(catalog, name.removeprefix("name:"))
    return max(1, min(spell.cost.lands for spell in spells))
