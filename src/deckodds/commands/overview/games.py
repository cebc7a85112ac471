"""What the players of each game look for, most useful first."""

from collections.abc import Mapping
from typing import NamedTuple

from deckodds.commands.overview.pokemon import Attackers
from deckodds.commands.overview.topics import (
    Ask,
    Basics,
    ByTurn,
    Commander,
    Copies,
    Curve,
    Duplicates,
    HardestSpells,
    Level,
    MulliganRate,
    Prizes,
    Roles,
    Topic,
)
from deckodds.commands.overview.yugioh import Counted, DeadHands, HandTraps, SecondStarter


class Outline(NamedTuple):
    topics: tuple[Topic, ...]


_MAGIC = Outline(
    (
        Ask("Lands in the opening hand", {"question": "land"}),
        MulliganRate(),
        ByTurn(
            "Land drops", tuple((f"{n} lands by turn {n}", f"land >= {n}", n) for n in (3, 4, 5))
        ),
        ByTurn(
            "Screw and flood",
            (
                ("2 lands or fewer by turn 4", "land <= 2", 4),
                ("8 lands or more by turn 7", "land >= 8", 7),
            ),
        ),
        Commander(),
        HardestSpells(),
        Roles("1..5"),
        Copies("1..5"),
    )
)
_ANY_CARDS = (MulliganRate(), Roles("1..4"), Copies("1..4"))

# By the game's name. None is for a list of no known game.
OUTLINES: Mapping[str | None, Outline] = {
    None: Outline((*_ANY_CARDS, Duplicates())),
    "magic": _MAGIC,
    "commander": _MAGIC,
    "brawl": _MAGIC,
    "yugioh": Outline(
        (
            Counted(Roles("1..1", types=("monster", "spell", "trap"), is_wanted=True)),
            DeadHands(),
            SecondStarter(),
            HandTraps(),
            Duplicates(),
            Counted(Copies("1..1")),
        )
    ),
    "pokemon": Outline(
        (
            Basics(),
            Attackers(),
            Prizes(),
            Roles("1..3", types=("supporter", "energy")),
            Copies("1..3"),
        )
    ),
    "hearthstone": Outline((Curve(), *_ANY_CARDS)),
    "lorcana": Outline(
        (
            Curve(),
            Ask("Uninkable cards in the opening hand", {"question": "uninkable"}),
            ByTurn(
                "Ink", tuple((f"{n} inkable by turn {n}", f"inkable >= {n}", n) for n in (3, 5, 7))
            ),
            *_ANY_CARDS,
        )
    ),
    "onepiece": Outline((Curve(first=1, second=2, step=2), *_ANY_CARDS)),
    "riftbound": Outline((Curve(first=2, second=3, step=2, turns=3), *_ANY_CARDS)),
    "swu": Outline((Curve(first=2, second=2), *_ANY_CARDS)),
    "digimon": Outline((Level(3), *_ANY_CARDS)),
    "snap": Outline((Curve(turns=6), Roles("1..6"), Copies("1..6"))),
    "pocket": Outline(
        (
            Ask("Starting with a lone Basic", {"question": "basic == 1"}),
            Roles("1..4", types=("supporter",)),
            Copies("1..4"),
        )
    ),
    "gundam": Outline(_ANY_CARDS),
    "fab": Outline((Ask("Blue cards in a hand", {"question": "blue"}), *_ANY_CARDS)),
}
