"""What is printed on a Yu-Gi-Oh! card, from its record in YGOPRODeck's form."""

import re
from dataclasses import dataclass
from functools import cached_property

from deckodds.tcg.data.records import Record
from deckodds.tcg.yugioh.card_text import Effect, effects_in, halves, masked, names_in

ATTRIBUTES = ("dark", "divine", "earth", "fire", "light", "water", "wind")
MONSTER_TYPES = (
    *("aqua", "beast", "beast-warrior", "creator god", "cyberse", "dinosaur", "divine-beast"),
    *("dragon", "fairy", "fiend", "fish", "illusion", "insect", "machine", "plant", "psychic"),
    *("pyro", "reptile", "rock", "sea serpent", "spellcaster", "thunder", "warrior"),
    *("winged beast", "wyrm", "zombie"),
)
EXTRA_DECK = ("fusion", "synchro", "xyz", "link")
FRAMES = (
    *("normal", "effect", "ritual", "pendulum", "tuner", "flip", "gemini", "spirit", "toon"),
    *("union", *EXTRA_DECK),
)
ICONS = ("normal", "continuous", "counter", "equip", "field", "quick-play", "ritual")
NUMBERS = ("level", "atk", "def")

_NO_NORMAL_SUMMON = re.compile(r"(?:^|[.)] |This card )[Cc]annot be Normal Summoned")
_ALWAYS = re.compile(
    r"This card(?:'s name)? is (?:also )?(not |always )treated as (an? )?([^.]+)\."
)


@dataclass(frozen=True, eq=False)
class Printed:
    record: Record

    @property
    def name(self) -> str:
        return str(self.record["name"])

    @property
    def is_whole(self) -> bool:
        """Earlier releases kept only a card's name and type line."""
        return bool(self.record.get("desc"))

    @cached_property
    def type_line(self) -> frozenset[str]:
        """The words of `Pendulum Effect Monster`, or of `Spell Card`."""
        words = frozenset(self.record["type"].lower().split()) - {"card"}
        is_implied = words & {"tuner", "gemini", "spirit", "toon"} and "normal" not in words
        return words | {"effect"} if is_implied else words

    @property
    def is_monster(self) -> bool:
        return "monster" in self.type_line

    @property
    def stays(self) -> bool:
        """On the field, once it is played."""
        return self.is_monster or bool(self.words & {"continuous", "field", "equip"})

    @cached_property
    def words(self) -> frozenset[str]:
        """Its type line, with a monster's Type and Attribute, or the icon of a Spell or a Trap."""
        others = (self.record.get(key, "").lower() for key in ("race", "attribute"))
        return self.type_line | {word.replace("creator-", "creator ") for word in others if word}

    @property
    def numbers(self) -> dict[str, int]:
        return {key: self.record[key] for key in NUMBERS if key in self.record and self.is_monster}

    @cached_property
    def text(self) -> str:
        """Masked. A Normal Monster's is only flavour, but for a Pendulum Effect and its names."""
        text = masked(self.record.get("desc", ""), self.name)
        if self.is_monster and "normal" in self.type_line and not halves(text)[0]:
            return " ".join(re.findall(r"\(This card[^)]*\)", text))
        return text

    @cached_property
    def effects(self) -> list[Effect]:
        """Those that it has as a monster, a Spell or a Trap: not its Pendulum Effect."""
        return effects_in(halves(self.text)[1])

    @property
    def can_be_normal_summoned(self) -> bool:
        is_barred = self.type_line & {"ritual", *EXTRA_DECK} or _NO_NORMAL_SUMMON.search(self.text)
        return self.is_monster and not is_barred

    @property
    def needs_normal_summon(self) -> bool:
        """Whether it is a monster whose text gives no other way to use it from the hand."""
        has_other_way = "pendulum" in self.type_line or any(e.is_from_hand for e in self.effects)
        return self.is_whole and self.can_be_normal_summoned and not has_other_way

    @cached_property
    def mentions(self) -> frozenset[str]:
        return frozenset(names_in(self.text))

    @cached_property
    def _treated_as(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {"name": [self.name], "archetype": [], "never": []}
        for how, article, names in _ALWAYS.findall(self.text):
            kind = "never" if how == "not " else "archetype" if article else "name"
            found[kind] += names_in(names)
        return found

    def is_called(self, name: str) -> bool:
        return name in self._treated_as["name"]

    def is_of(self, archetype: str) -> bool:
        """By the game's rule: its name has those words, or its text says that it counts."""
        treated = self._treated_as
        names = (*treated["name"], *treated["archetype"])
        return archetype not in treated["never"] and any(archetype in name for name in names)
