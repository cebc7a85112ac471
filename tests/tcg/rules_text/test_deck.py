import pytest

from deckodds import DeckOddsError
from deckodds.cards.program import Cost, Mana
from deckodds.model.cards import Card, DeckList
from deckodds.model.catalog import Catalog
from deckodds.tcg.data.card_file import CardFile
from deckodds.tcg.data.magic import MagicData
from deckodds.tcg.games import COMMANDER
from deckodds.tcg.mana.listing import spells_called
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.deck import purchases, read_deck
from tests.cards import as_lines, card

CARDS = [
    {"object": "card", "name": "Band", "type_line": "Artifact", "mana_cost": "{1}"},
    card("Ox", "Creature — Ox", "{2}"),
    card(
        "Spire",
        "Land",
        text="{T}, Pay 1 life: Add one mana of any color in your commander's color identity.",
    ),
    card("Bog", "Land", text="Bog enters tapped.\n{T}: Add {B}."),
    card("Shrine", "Legendary Land", text="{T}: Add {B}."),
    card("Queen", "Legendary Creature — Otter", "{1}{U}", "{R}: Queen gains haste. (Not {W}.)"),
    card("King", "Legendary Creature — Otter", "{G}"),
    card(
        "Idol",
        "Artifact",
        "{3}",
        "As Idol enters, choose a color.\n{T}: Add two mana of the chosen color.",
    ),
]


@pytest.fixture
def catalog(tmp_path):
    (file := tmp_path / "cards.jsonl").write_text(as_lines(CARDS), encoding="utf-8")

    def build(*main, commanders=()):
        data = MagicData(CardFile(file, (0, 0)), is_magic=True)
        return Catalog([DeckList(main=main, commander=tuple(map(Card, commanders)), data=data)])

    return build


def test_commanders_come_last_and_give_their_identity(catalog):
    readings = read_deck(catalog(Card("Spire"), Card("other"), commanders=["Queen"]), COMMANDER)
    assert [(each.name, each.steps) for each in readings] == [
        ("Spire", "makes UR"),
        ("other", ""),
        ("Queen", ""),
    ]


def test_without_a_commander_the_deck_gives_the_colours(catalog):
    spire, idol, _ = read_deck(catalog(Card("Spire"), Card("Idol"), Card("King")), COMMANDER)
    assert (spire.steps, idol.steps) == ("makes G", "cost 3, makes 2 G")
    assert assumed.NO_COMMANDER in spire.assumes
    assert idol.assumes == ("The chosen colour is green.",)


@pytest.mark.parametrize(
    ("listed", "steps"),
    [
        (Card("Bog", attributes={"makes": "WU"}), "makes WU, enters tapped"),
        (Card("Bog", tags=("Untapped",)), "makes B"),
        (Card("Forest", tags=("tapped",)), "makes G, enters tapped"),
        (Card("New", attributes={"makes": "R"}), "makes R"),
        (Card("New", attributes={"makes": "none"}), "a land that makes no mana"),
        (Card("Idol", attributes={"mana_cost": "1G"}), "cost 1G, makes 2 G"),
    ],
)
def test_the_list_comes_before_the_data(catalog, listed, steps):
    assert read_deck(catalog(listed), COMMANDER)[0].steps == steps


def test_tags_are_traits_but_do_not_make_a_land(catalog):
    (idol,) = read_deck(catalog(Card("Idol", tags=("Land", "Ramp"))), COMMANDER)
    assert {"ramp", "land"} & idol.program.traits == {"ramp"}


def test_a_card_that_may_be_a_land_is_refused(catalog):
    with pytest.raises(DeckOddsError, match='no card data for "New"'):
        read_deck(catalog(Card("New")), COMMANDER)


def test_a_second_legendary_land_stays_in_the_hand(catalog):
    one, two = [read_deck(catalog(Card("Shrine", n)), COMMANDER)[0] for n in (1, 2)]
    assert one.program.ways[0].needs == ()
    (needed,) = two.program.ways[0].needs
    assert needed.most == 0
    assert needed.kinds[0] <= two.program.permanent.traits
    assert two.program.permanent.makes == (Mana("B"),)


def test_purchases(catalog):
    deck = catalog(Card("Bog"), commanders=["Queen"])
    (queen,) = purchases(spells_called(deck, "commander"), deck, COMMANDER)
    assert queen.cost == Cost(("U",), 1)
    assert {"otter", "creature", "blue"} <= queen.traits
    assert [each.cost for each in purchases(spells_called(deck, "{2/W}"), deck, COMMANDER)] == [
        Cost(("W",)),
        Cost((), 2),
    ]


@pytest.mark.parametrize(
    ("commanders", "message"), [((), "has no commander"), (("King", "Queen"), "could mean 2 cards")]
)
def test_the_commander_must_be_one_card(catalog, commanders, message):
    with pytest.raises(DeckOddsError, match=message):
        spells_called(catalog(Card("Bog"), commanders=commanders), "commander")


def test_a_spell_whose_text_is_missing_from_the_data_is_named(catalog):
    readings = read_deck(catalog(Card("Band"), Card("Ox")), COMMANDER)
    assert [each.assumes for each in readings] == [(assumed.NO_TEXT,), ()]
