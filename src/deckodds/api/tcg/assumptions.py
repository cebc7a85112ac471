"""What an answer about mana takes for granted, said only where the deck has such cards."""

from collections.abc import Callable, Sequence

from deckodds.model.wording import listed
from deckodds.tcg.mana.base import ManaBase, Spell
from deckodds.tcg.mana.lands import Land

_LANDS: tuple[tuple[Callable[[Land], object], str], ...] = (
    (lambda land: land.entry == "tapped", "Always tapped, so no use on the turn they are played"),
    (lambda land: land.entry == "conditional", "Sometimes tapped, but counted as untapped"),
    (
        lambda land: land.finds,
        "Fetch lands make any mana that the list has a land for them to find",
    ),
    (lambda land: land.is_spell, "Spells counted as lands"),
    (
        lambda land: land.restricted,
        "Mana for some spells only counts for those, of any chosen type",
    ),
    (lambda land: land.has_conditions, "Conditions on making mana are taken as met"),
    (lambda land: not land.mana_for(None), "No mana, so not counted as lands"),
)
_COSTS = (
    ("{X}", "X is 0."),
    ("/P}", "Phyrexian mana is paid with life, which makes the turn earlier."),
    ("{2/", "A pip like {2/W} is paid in colour, which makes the turn earlier."),
)


def assumptions(base: ManaBase, spells: Sequence[Spell]) -> tuple[str, ...]:
    lines = ["A land a turn, in the best order, each for one mana. Nothing else makes mana."]
    for applies, text in _LANDS:
        names = [base.catalog.cards[i].name for i, land in base.lands.items() if applies(land)]
        if names:
            lines.append(f"{text}: {listed(dict.fromkeys(names), most=40)}.")
    lines += [text for mark, text in _COSTS if any(mark in each.cost.text for each in spells)]
    return tuple(lines)
