"""How much of real Magic decks, and of the most played cards, is read from rules text.

    scripts/uv run python -m benchmarks.reading --cards FILE FOLDER...

FILE has cards in Scryfall's form, one on a line, and each FOLDER has lists.
"""

import argparse
import gzip
import json
import re
from pathlib import Path
from statistics import median

from benchmarks.measure import print_table
from deckodds import Deck
from deckodds.cards.program import Permanent, Step
from deckodds.cards.walking import parts
from deckodds.tcg.data.records import indexed, keys_for
from deckodds.tcg.rules_text.cards import read_card
from deckodds.tcg.rules_text.setting import Setting

MOST_PLAYED = 1000  # By EDHREC's rank.
SETTING = Setting(is_multiplayer=True, has_commander=True, creature_types=("elf",))

# Ramp and draw are told by a search of the text that shares nothing with the reader.
RAMP = re.compile(
    r"\badds? (\{|\w+ mana|an additional|an amount)|\bcreates? [^.]*\btreasure (artifact|token)"
    r"|\badditional lands?\b|spells[\w ]* cost \{\d\} less"
    r"|(search your|each player (may )?search|put (a|target|up to \w+) (basic )?(?=land))"
    r"[^.]*\b(land|plains|island|swamp|mountain|forest)\b[^.]*onto the battlefield",
    re.I,
)
DRAW = re.compile(
    r"(?<!opponent )(?<!would )(?<!ever you )(?<!can't )\bdraws? [\w ]*cards?\b", re.I
)
REAL_GAME = re.compile(
    r"\b(dies?|died|attack\w*|combat|deals damage|opponents?|counter target|its controller)\b", re.I
)


def lines_with(pattern, card):
    text = "\n".join(face.get("oracle_text", "") for face in card.get("card_faces", [card]))
    lines = re.sub(r"\(.*?\)", "", text).split("\n")
    return [] if "Land" in card["type_line"] else list(filter(pattern.search, lines))


def ramps(program):
    steps = any(
        step.mana or step.kind == "extra land" or (step.to in ("play", "tapped") and step.cards)
        for step in parts(program, Step)
    )
    permanents = parts(program, Permanent)
    return steps or any(p.makes or p.extra_lands or p.discounts or p.grants for p in permanents)


def draws(program):
    return any(step.kind in ("draw", "look", "take") for step in parts(program, Step))


def most_played(cards):
    """For ramp and for draw: all the cards, and those that need no combat and no opponent."""
    ranked = sorted((c for c in cards if c.get("edhrec_rank")), key=lambda c: c["edhrec_rank"])
    for kind, pattern, is_played in (("ramp", RAMP, ramps), ("draw", DRAW, draws)):
        every = [card for card in ranked[:MOST_PLAYED] if lines_with(pattern, card)]
        alone = [c for c in every if not all(map(REAL_GAME.search, lines_with(pattern, c)))]
        for label, some in ((kind, every), (f"{kind} that needs no opponent", alone)):
            missed = [c["name"] for c in some if not is_played(read_card(c, SETTING).program)]
            yield label, len(some), missed


def unread_slots(records, folder):
    """Of each list in a folder."""
    for path in sorted(folder.glob("*.txt")):
        deck, slots = Deck.read(path), 0
        for card in (*deck.main, *deck.commander):
            entry = next(filter(None, map(records.get, keys_for(card.name))))
            slots += card.count * bool(read_card(entry.record, SETTING).unread)
        yield slots


def cards_in(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return list(map(json.loads, file))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=Path, required=True)
    parser.add_argument("folders", type=Path, nargs="*")
    options = parser.parse_args()
    cards = cards_in(options.cards)
    records = indexed(cards)
    counts = {folder.name: list(unread_slots(records, folder)) for folder in options.folders}
    rows = [[name, *map(str, (len(n), median(n), max(n)))] for name, n in counts.items()]
    print_table(["Lists", "How many", "Median of unread slots", "Most"], rows)
    rows = [
        [label, str(size), f"{1 - len(missed) / size:.0%}"]
        for label, size, missed in most_played(cards)
    ]
    print_table([f"Among the {MOST_PLAYED:,} most played", "Cards", "Played"], rows)


if __name__ == "__main__":
    main()
