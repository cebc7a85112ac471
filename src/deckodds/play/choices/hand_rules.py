"""Reading `bottom` and `keep_cards`: a player's own rules for which cards of a hand go back."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from deckodds.model import limits
from deckodds.model.cards import FILLER, members, union
from deckodds.model.catalog import Catalog
from deckodds.model.errors import OptionError
from deckodds.model.names import fold
from deckodds.model.option_names import escape_marks, flag
from deckodds.model.wording import listed, quoted
from deckodds.play.choices.effect_cards import NamedCards, find_cards
from deckodds.play.problem import BottomOrder, BottomStep
from deckodds.tcg.mana.costs import read_cost

_BEYOND = re.compile(r"(?P<cards>.*\S)\sbeyond\s(?P<stay>[0-9]{1,6})", re.IGNORECASE)
_AMONG = r"beyond\s+[0-9]+\s*\((?:\([^()]*\)|[^()])*\)"
_ENTRY = re.compile(rf"(?:\[[^\[\]]*\]|{_AMONG}|[^;\n])+", re.IGNORECASE)
_OPENS_AN_ORDER = re.compile(r"\sbeyond\s[0-9]+\s?\(", re.IGNORECASE)
_EXAMPLE = "land beyond 3 (Forest beyond 1; Mountain); other"
_MOST_STEPS, _MOST_NAMED = 100, 5


class Bottom(NamedTuple):
    order: BottomOrder
    words: str  # The rule as it was understood.
    ties: str  # What goes first where it is silent.
    by_mana_value: tuple[int, ...]  # The cards of each mana value.


class KeptCards(NamedTuple):
    cards: int
    label: str


class _Entry(NamedTuple):
    cards: int
    label: str
    stay: int
    among: "Sequence[_Entry]"  # The order in which its own cards go.

    @property
    def words(self) -> str:
        among = f" ({_in_words(self.among)})" if self.among else ""
        return f"{self.label} beyond {self.stay}{among}" if self.stay or among else self.label

    def steps(self) -> list[BottomStep]:
        """Cards that its own order names but spares are the last of its cards to go."""
        floors = ((self.cards, self.stay),) if self.stay else ()
        inner = [step for each in self.among for step in each.steps()]
        unnamed = [BottomStep(self.cards & ~union(step.cards for step in inner))] if inner else []
        return [
            BottomStep(step.cards & self.cards, step.floors + floors)
            for step in (*inner, *unnamed, BottomStep(self.cards))
        ]


def read_bottom(text: str, catalog: Catalog) -> Bottom:
    entries = _order(text, catalog, catalog.of_deck(0))
    steps = tuple(step for entry in entries for step in entry.steps())
    values = _mana_values(catalog)
    ranking = sorted(members(catalog.of_deck(0)), key=lambda card: -values.get(card, 0))
    groups: dict[int | Fraction, int] = {}
    for card in ranking:
        groups[values.get(card, 0)] = groups.get(values.get(card, 0), 0) | 1 << card
    order, words = BottomOrder(steps, tuple(ranking)), escape_marks(_in_words(entries))
    return Bottom(order, words, _ties(catalog, values), tuple(groups.values()))


def _order(text: str, catalog: Catalog, within: int, outer: str = "") -> list[_Entry]:
    """`other` is every card that no other step names, unless the list has a card of that name."""
    texts = _entries(text, "bottom", _EXAMPLE if outer else "land beyond 3; ramp; other")
    found: list[tuple[NamedCards | None, int, str | None]] = []
    for entry in texts:
        name, stay, among = (entry, 0, None) if catalog.own_meanings(entry) else _parts(entry)
        if outer and among is not None:
            raise _misplaced_parentheses(entry)
        is_the_rest = fold(name) == FILLER and (outer or not catalog.own_meanings(FILLER))
        named = None if is_the_rest else find_cards(name, catalog, "bottom")
        if outer and named and not named.cards & within:
            raise OptionError(
                f"{flag('bottom')}: no card of {quoted(name)} is among {quoted(outer)}.",
                "Parentheses order the cards of the step before them. Move it out of them.",
            )
        found.append((named, stay, among))
    unnamed = within & ~union(named.cards for named, _, _ in found if named)
    rest = NamedCards(unnamed, "any card not named here")
    return [
        _Entry(*each, stay, () if among is None else _order(among, catalog, *each))
        for named, stay, among in found
        for each in [named or rest]
    ]


def _parts(entry: str) -> tuple[str, int, str | None]:
    """A step's cards, how many of them stay, and the order in its parentheses."""
    opening, among = _OPENS_AN_ORDER.search(entry), None
    if entry.count("(") > entry.count(")") or (opening and not entry.endswith(")")):
        raise _misplaced_parentheses(entry)
    if opening:
        entry, among = entry[: opening.end() - 1].rstrip(), entry[opening.end() : -1]
    match = _BEYOND.fullmatch(entry)
    return (match["cards"], int(match["stay"]), among) if match else (entry, 0, among)


def _misplaced_parentheses(entry: str) -> OptionError:
    return OptionError(
        f"{flag('bottom')}: the parentheses of {quoted(entry)} are out of place.",
        f"One pair may end a step, after beyond N: {quoted(_EXAMPLE)}.",
    )


def _in_words(entries: Sequence[_Entry]) -> str:
    return ", then ".join(each.words for each in entries)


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
