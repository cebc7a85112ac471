"""The decks that questions in English are asked of."""

from pathlib import Path

from deckodds import Deck

COMMANDER = Deck.parse(
    """
    20 Forest #land mv=0
    16 Island #land mv=0
    1 Sol Ring #artifact #ramp mv=1
    1 Kodama's Reach #sorcery #ramp mv=3
    1 Three Visits #sorcery #ramp mv=2
    1 Aang, Swift Savior #creature mv=3
    1 Sword of Fire and Ice #artifact mv=3
    1 Rest in Peace mv=2
    1 Not of This World mv=7
    1 By Force #sorcery #removal mv=1
    1 No Mercy mv=4
    1 Minsc & Boo mv=4
    1 Wear // Tear #removal mv=3
    1 Kaboom! #sorcery mv=5
    1 Praetors' Counsel #sorcery mv=8
    5 Llanowar Elves #creature #elf #green mv=1
    9 Moss Bear #creature #green mv=2
    3 Free Trinket #artifact mv=0
    33 Big Spell mv=6
    """
)
YUGIOH = """9 Spark #starter\n3 Ash Blossom & Joyous Spring #handtrap\n2 Maxx "C" #handtrap
3 Rock #brick\n4 Storm #going second\n19 Soldier"""
MAGIC = """12 Forest #land #basic mv=0 makes=G
10 Island #land #basic mv=0 makes=U
2 River Gate #land mv=0 makes=GU
4 Ember Jolt #instant #removal mv=1 mana_cost=U
4 Reed Scout #creature mv=1 mana_cost=G
4 Moss Bear #creature mv=2 mana_cost=1G
4 Tidal Denial #instant mv=2 mana_cost=UU
4 Mist Drake #creature mv=3 mana_cost=1UU
3 Velka, Storm Herald #creature mv=4 mana_cost=2GU
1 Sakura-Tribe Elder #creature mv=2 mana_cost=1G
12 Deep Serpent #creature mv=6 mana_cost=5U"""
TABLES = {
    "magic": {"deck": MAGIC, "game": "magic"},
    "commander": {"deck": COMMANDER, "game": "commander"},
    "yugioh": {"deck": YUGIOH, "game": "yugioh"},
    "pokemon": {
        "deck": "10 Pup #basic #pokemon\n4 Hound #pokemon\n4 Rare Candy\n2 Boss's Orders\n40 Rock",
        "game": "pokemon",
    },
    "poker": {"deck": "standard", "game": "poker"},
    "bridge": {"deck": "standard", "game": "bridge"},
}


def lines_of(name):
    """Each line of a file here, with the table that is named in brackets above it."""
    for line in Path(__file__).with_name(name).read_text("utf-8").splitlines():
        if line.strip("[]") in TABLES:
            table = line.strip("[]")
        elif not line.startswith("#"):
            yield table, line
