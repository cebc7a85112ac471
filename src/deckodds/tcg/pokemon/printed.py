"""What is printed on a Pokémon card, from its record and its line in a list."""

import re
from collections.abc import Callable
from typing import NamedTuple

from deckodds.model.cards import Card
from deckodds.model.names import fold
from deckodds.tcg.data.pokemon import BASIC_ENERGY
from deckodds.tcg.data.records import Record

TYPES = {
    **{"G": "Grass", "R": "Fire", "W": "Water", "L": "Lightning", "P": "Psychic"},
    **{"F": "Fighting", "D": "Darkness", "M": "Metal", "Y": "Fairy", "N": "Dragon"},
    "C": "Colorless",
}
LETTERS = {name: letter for letter, name in TYPES.items()}
CATEGORIES = ("pokemon", "trainer", "energy")
TRAINERS = ("item", "supporter", "stadium", "tool")

# The data lacks the suffix of some Pokémon ex, so the name has to tell.
_RULE_BOX = re.compile(r"^Radiant |[ -](?:ex|EX|GX|V|VMAX|VSTAR|V-UNION|BREAK|◇)$")
_REMINDER = re.compile(r"\s*\([^()]*\)")


class Attack(NamedTuple):
    name: str
    cost: str  # A letter for each Energy.
    damage: int
    text: str


class Printed(NamedTuple):
    """A card of a list. If it is not `is_whole`, only its first five fields are known."""

    number: int  # In the deck's Catalog.
    name: str
    tags: frozenset[str]  # The player's own, folded.
    category: str  # One of CATEGORIES, or empty.
    kind: str  # A Pokémon's stage, one of TRAINERS, or whether an Energy is basic or special.
    is_whole: bool = False
    text: str = ""
    abilities: tuple[tuple[str, str], ...] = ()  # Each a name and a text.
    attacks: tuple[Attack, ...] = ()
    types: str = ""
    hp: int | None = None
    retreat: int | None = None
    evolves_from: str = ""
    grows_from: str = ""  # The Basic of a Stage 2, where the data has it.

    @property
    def is_pokemon(self) -> bool:
        return self.category == "pokemon"

    @property
    def is_basic(self) -> bool:
        """Whether it is a Basic Pokémon."""
        return self.is_pokemon and self.kind == "basic"

    @property
    def is_energy(self) -> bool:
        return self.category == "energy"

    @property
    def has_rule_box(self) -> bool:
        return bool(_RULE_BOX.search(self.name))

    def is_called(self, name: str) -> bool:
        return fold(self.name.partition(" (")[0]) == fold(name)


Cards = Callable[[Printed], bool]  # Some cards, as a test of each.


def printed(number: int, card: Card, record: Record | None, *, is_basic: bool) -> Printed:
    """`is_basic` says whether the card lets a hand be kept, which a player's own tag decides."""
    tags, record = frozenset(map(fold, card.tags)), record or {}
    name = record.get("name", card.name)
    category = fold(record.get("category", "")) or min(tags & {*CATEGORIES}, default="")
    kind = fold(record.get("kind", "")) or min(tags & {*TRAINERS}, default="")
    if is_basic:
        category, kind = "pokemon", "basic"
    elif kind in TRAINERS:
        category = "trainer"
    elif category == "energy":  # The data calls some Special Energies normal.
        element = BASIC_ENERGY.fullmatch(f"Basic {name.removeprefix('Basic ')}")
        if element and element[1] in LETTERS:
            return Printed(number, name, tags, category, "basic", True, types=LETTERS[element[1]])
        kind = "special"
    if ("attacks" if category == "pokemon" else "effect") not in record:
        return Printed(number, name, tags, category, kind)
    abilities = record.get("abilities", ())
    return Printed(
        *(number, name, tags, category, kind),
        is_whole=True,
        text=_plain(record.get("effect", "")),
        abilities=tuple(
            (each.get("name", ""), _plain(each.get("effect", ""))) for each in abilities
        ),
        attacks=tuple(map(_attack, record.get("attacks", ()))),
        types=_letters(record.get("types", ())) if category == "pokemon" else "",
        hp=record.get("hp"),
        retreat=record.get("retreat"),
        evolves_from=record.get("evolveFrom", ""),
        grows_from=record.get("basicStage", ""),
    )


def _attack(attack: Record) -> Attack:
    damage = re.match("[0-9]{1,4}", attack.get("damage", ""))
    text = _plain(attack.get("effect", ""))
    return Attack(
        attack.get("name", ""), _letters(attack["cost"]), int(damage[0]) if damage else 0, text
    )


def _letters(types: list[str]) -> str:
    """A type that is not known is one that nothing has or provides."""
    return "".join(LETTERS.get(each, "?") for each in types)


def _plain(text: str) -> str:
    """On one line, and without the reminders in brackets."""
    return " ".join(_REMINDER.sub("", text).replace("’", "'").replace("Pokemon", "Pokémon").split())
