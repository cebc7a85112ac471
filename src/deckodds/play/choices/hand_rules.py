"""Reading `bottom` and `keep_cards`: a player's own rules for which cards of a hand go back."""

import re
from fractions import Fraction
from typing import NamedTuple

from deckodds.model import limits
from deckodds.model.cards import FILLER, members, union
from deckodds.model.catalog import Catalog
from deckodds.model.errors import OptionError
from deckodds.model.names import fold
from deckodds.model.option_names import escape_marks, flag
from deckodds.model.wording import listed, quoted
from deckodds.play.choices.effect_cards import find_cards
from deckodds.play.problem import BottomOrder
from deckodds.tcg.mana.costs import read_cost

_BEYOND = re.compile(r"(?P<cards>.*\S)\sbeyond\s(?P<stay>[0-9]{1,6})", re.IGNORECASE)
_ENTRY = re.compile(r"(?:\[[^\[\]]*\]|[^;\n])+")
_MOST_STEPS, _MOST_NAMED = 100, 5


class Bottom(NamedTuple):
    order: BottomOrder
    line: str  # The rule as it was understood.
    by_mana_value: tuple[int, ...]  # The cards of each mana value.


class KeptCards(NamedTuple):
    cards: int
    label: str


def read_bottom(text: str, catalog: Catalog) -> Bottom:
    """`other` is every card that no other step names, unless the list has a card of that name."""
    entries = _entries(text, "bottom", "land beyond 3; ramp; other")
    has_own_other = bool(catalog.own_meanings(FILLER))
    found: list[tuple[int | None, str, int]] = []
    for entry in entries:
        match = None if catalog.own_meanings(entry) else _BEYOND.fullmatch(entry)
        name, stay = (match["cards"], int(match["stay"])) if match else (entry, 0)
        if fold(name) == FILLER and not has_own_other:
            found.append((None, "any card not named here", stay))
        else:
            found.append((*find_cards(name, catalog, "bottom"), stay))
    rest = catalog.of_deck(0) & ~union([cards or 0 for cards, _, _ in found])
    steps = tuple((rest if cards is None else cards, stay) for cards, _, stay in found)
    values = _mana_values(catalog)
    ranking = sorted(members(catalog.of_deck(0)), key=lambda card: -values.get(card, 0))
    groups: dict[int | Fraction, int] = {}
    for card in ranking:
        groups[values.get(card, 0)] = groups.get(values.get(card, 0), 0) | 1 << card
    labels = [f"{label} beyond {stay}" if stay else label for _, label, stay in found]
    order = escape_marks(", then ".join(labels))
    line = f"to the bottom: {order}; otherwise {_ties(catalog, values)}"
    return Bottom(BottomOrder(steps, tuple(ranking)), line, tuple(groups.values()))


def dearest_first(catalog: Catalog) -> list[int]:
    """The deck's cards, after those that only fill it up."""
    values, cards = _mana_values(catalog), members(catalog.of_deck(0))
    return sorted(cards, key=lambda card: (~catalog.filler >> card & 1, -values.get(card, 0)))


def read_kept_cards(text: str, catalog: Catalog) -> KeptCards:
    entries = _entries(text, "keep_cards", "Lantern; [cost <= 2]")
    found = [find_cards(entry, catalog, "keep_cards") for entry in entries]
    label = escape_marks("; ".join(dict.fromkeys(each.label for each in found)))
    return KeptCards(union([each.cards for each in found]), label)


def _entries(text: str, option: str, example: str) -> list[str]:
    limits.QUESTION_BYTES.check(len(text), flag(option))
    entries = [" ".join(each.split()) for each in _ENTRY.findall(text) if each.strip()]
    if not 0 < len(entries) <= _MOST_STEPS:
        raise OptionError(
            f"{flag(option)} takes 1 to {_MOST_STEPS} names, tags or tests, not {len(entries)}.",
            f"List them like {quoted(example)}.",
        )
    return entries


def _mana_values(catalog: Catalog) -> dict[int, int | Fraction]:
    """Of each card that has one: its `mv`, or else that of its `mana_cost`."""
    values: dict[int, int | Fraction] = {}
    for card in members(catalog.of_deck(0)):
        if cost := read_cost(str(catalog.cards[card].attributes.get("mana_cost", ""))):
            values[card] = cost.value
    for value, cards in catalog.attribute("mv").items():
        if not isinstance(value, str):
            values |= dict.fromkeys(members(cards & catalog.of_deck(0)), value)
    return values


def _ties(catalog: Catalog, values: dict[int, int | Fraction]) -> str:
    if not values:
        return "the first in the list, as no card has an mv"
    lacking = [card for card in members(catalog.of_deck(0)) if card not in values]
    names = list(dict.fromkeys(escape_marks(catalog.cards[card].name) for card in lacking))
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    unknown = f" (taken as 0 for {listed(names)})" if names else ""
    return f"the highest mv{unknown}, then the first in the list"
