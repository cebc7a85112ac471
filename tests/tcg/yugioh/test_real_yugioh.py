"""Today's tournament lists, and every card's text. They are other people's, and kept apart."""

import csv
import gzip
import json

import pytest

from deckodds import Deck
from deckodds.options.deal import DeckOptions
from deckodds.table.deck import catalog_of
from deckodds.tcg.yugioh.cards import read_card
from deckodds.tcg.yugioh.deck import read_deck
from deckodds.tcg.yugioh.parts import Scene
from deckodds.tcg.yugioh.plays import plays_of
from deckodds.tcg.yugioh.printed import Printed

SPELLS_AND_SUMMONS = [
    *("Spell/Trap: add", "Spell/Trap: draw", "Spell/Trap: excavate"),
    *("on Summon: add", "on Summon: draw"),
]
OTHER_EFFECTS = ["on field: add", "on field: draw", "from hand: add"]


def slots_played(shared):
    """For each kind of effect that draws or adds a card: the slots played, and all of them."""
    cards, slots = shared / "samples/cards/yugioh.jsonl.gz", []
    for path in (shared / "samples/yugioh").glob("*.ydk"):
        deck, game = DeckOptions.build({"deck": Deck.read(path), "cards": cards}).prepared()
        for card, read in zip(deck.main, read_deck(catalog_of(deck), game), strict=True):
            slots += [(card.name, bool(read.steps))] * card.count
    with (shared / "reference/shapes_other_games.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        names = {row["shape"]: row["cards"].split("; ") for row in rows if row["game"] == "yugioh"}
    found = {
        kind: [is_played for name, is_played in slots if name in names[kind]] for kind in names
    }
    return {kind: (sum(each), len(each)) for kind, each in found.items()}


@pytest.mark.slow
def test_most_slots_that_draw_or_add_are_played(shared):
    slots = slots_played(shared)
    for kinds in (SPELLS_AND_SUMMONS, SPELLS_AND_SUMMONS + OTHER_EFFECTS):
        played, total = map(sum, zip(*[slots[kind] for kind in kinds], strict=True))
        assert played / total > 0.85


@pytest.mark.slow
def test_every_card_can_be_read(shared):
    with gzip.open(shared / "samples/cards/yugioh.jsonl.gz", "rt", encoding="utf-8") as file:
        cards = [Printed(json.loads(line)) for line in file]
    scenes = (Scene([card, *cards[:5]], [], 1) for card in cards)
    plays = [plays_of(read_card(scene.cards[0], scene), scene) for scene in scenes]
    assert sum(any(play.part.gains for play in own) for own in plays) > 750
