"""How much real ramp is played. Run with `-s` to see the shares."""

import gzip
import json
import re

import pytest

from deckodds.model.names import fold
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.cards import read_card
from deckodds.tcg.rules_text.setting import Setting

# Ramp, by a search of the text that shares nothing with the reader: a card other than a land that
# adds mana, makes Treasure, puts a land onto the battlefield for you, or makes spells cheaper.
RAMP = re.compile(
    r"\badds? (\{|\w+ mana|an additional|an amount)|\btreasure (artifact|token)"
    r"|\badditional lands?\b"
    r"|spells[\w ]* cost \{\d\} less"
    r"|(search your|each player (may )?search|put (a|target|up to \w+) (basic )?land)"
    r"[^.]*onto the battlefield",
    re.I,
)
LAND = re.compile(r"\b(land|plains|island|swamp|mountain|forest)\b", re.I)
# What a game with no opponent never has.
NEEDS_OPPONENT = re.compile(
    r"\b(dies|attacks|attacked|combat damage|target (creature|spell|land card))\b"
)


def ramp_lines(card):
    text = "\n".join(face.get("oracle_text", "") for face in card.get("card_faces", [card]))
    found = [(line, RAMP.search(line)) for line in re.sub(r"\(.*?\)", "", text).split("\n")]
    if "Land" in card["type_line"]:
        return []
    return [line for line, m in found if m and ("onto" not in m[0] or LAND.search(m[0]))]


def is_played_as_ramp(card):
    def ramps(steps):
        return any(s.mana or s.kind == "extra land" or s.to in ("play", "tapped") for s in steps)

    for way in read_card(card, Setting()).program.ways:
        if ramps(way.steps):
            return True
        if own := way.permanent:
            steps = [step for ability in own.abilities for step in ability.steps]
            steps += [step for each in own.triggers for step in each.steps]
            if own.makes or own.extra_lands or own.discounts or ramps(steps):
                return True
    return False


@pytest.fixture(scope="module")
def ramp(shared):
    with gzip.open(shared / "samples/cards/oracle.jsonl.gz", "rt", encoding="utf-8") as file:
        cards = [json.loads(line) for line in file]
    return {fold(card["name"]): card for card in cards if ramp_lines(card)}


def share(label, cards):
    missed = [card["name"] for card in cards if not is_played_as_ramp(card)]
    print(f"{label}: {len(cards) - len(missed)} of {len(cards)}", sorted(set(missed))[:12])
    return 1 - len(missed) / len(cards)


def test_the_ramp_of_the_precons_is_played(shared, ramp):
    decks = [
        path.read_text(encoding="utf-8") for path in (shared / "samples/precons").glob("*.txt")
    ]
    names = [fold(name) for deck in decks for name in re.findall(r"^\d+ ([^(\n]+)", deck, re.M)]
    listed = [ramp[name] for name in names if name in ramp]
    different = list({card["name"]: card for card in listed}.values())
    alone = [c for c in different if not all(map(NEEDS_OPPONENT.search, ramp_lines(c)))]
    assert len(decks) == 13
    assert share("cards in the decks", listed) >= 0.9
    assert share("different cards", different) >= 0.85
    assert share("different cards that need no opponent", alone) >= 0.9


def test_most_of_all_ramp_is_played(ramp):
    assert share("all ramp", list(ramp.values())) >= 0.55


def test_ramp_that_is_not_played_is_named(ramp):
    silent = [
        card["name"]
        for card in ramp.values()
        if not is_played_as_ramp(card)
        and not (reading := read_card(card, Setting())).unread
        and assumed.NO_BONUS not in reading.assumes
    ]
    assert silent == []
