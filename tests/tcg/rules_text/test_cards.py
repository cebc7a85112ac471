"""Each shape of sentence, on invented cards."""

import pytest

from deckodds.cards.program import LANDS, Ability, Condition, Cost, Mana, Step
from deckodds.cards.steps import does_something
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.cards import read_card
from deckodds.tcg.rules_text.phrases import cost_of
from deckodds.tcg.rules_text.setting import Setting
from tests.cards import card, two_faced

SETTING = Setting("GUWBR", "UG", True, False, ("otter", "elf"), ("island", "forest"))
SEARCH = "Search your library for"
BASIC = f"{SEARCH} a basic land card, put it onto the battlefield tapped, then shuffle."
TAP = "{T}: Add {B}."


def read(kind, text, cost="{2}", setting=SETTING):
    return read_card(card("Wick", kind, "" if "Land" in kind else cost, text), setting)


LANDS_READ = [
    ("{T}: Add {C}.\n{T}: Add {W} or {B}. Wick deals 3 damage to you.", "makes WBC"),
    (
        "Wick enters the battlefield tapped.\n{T}: Add {2} to your mana pool.",
        "makes 2 C, enters tapped",
    ),
    (
        f"This land enters tapped unless you control an Island or a Desert.\n{TAP}",
        "makes B, enters untapped only with 1+ island or desert in play",
    ),
    (
        f"Wick enters tapped unless you control four or fewer other lands.\n{TAP}",
        "makes B, enters untapped only with at most 4 land in play",
    ),
    (
        f"If you control five or more other lands, Wick enters tapped.\n{TAP}",
        "makes B, enters untapped only with at most 4 land in play",
    ),
    (
        f"Wick enters tapped unless you control three or more basic lands.\n{TAP}",
        "makes B, enters untapped only with 3+ basic land in play",
    ),
    (f"As Wick enters, you may pay 4 life. If you don't, it enters tapped.\n{TAP}", "makes B"),
    (
        f"As Wick enters, you may reveal an Otter card from your hand. If you don't, Wick enters "
        f"tapped.\n{TAP}",
        "makes B, enters untapped only with 1+ otter in hand",
    ),
    (
        "When Wick enters, return a land you control to its owner's hand.\n{T}: Add {B}{C}.",
        "makes B, makes C, return one land",
    ),
    (f"When Wick enters, sacrifice it unless you pay {{2}}.\n{TAP}", "cost 2, makes B"),
    (
        f"When Wick enters, sacrifice it unless you return an untapped Island you control to its "
        f"owner's hand.\n{TAP}",
        "cost U, needs 1+ island in play, makes B, return one island",
    ),
    (
        f"{TAP}\n{{T}}: Add {{G}}. Activate only if you control a Cave.",
        "makes B, (tap, with 1+ cave in play: add G)",
    ),
    ("{B/G}, {T}: Add {W}{W}, {W}{U}, or {U}{U}.", "(pay {B/G}, tap: add 2 WU)"),
    ("{T}: Add {W}{W} or {U}{U}.", "makes 2 W, (tap: add 2 U)"),
    (
        "{T}: Add {B}. If you control a Cave and a Gate, add {B}{B} instead.",
        "makes B, (tap, with 1+ cave in play and 1+ gate in play: add 2 B)",
    ),
    (
        "{T}: Add {W}. If you played a land this turn, add {R} instead.",
        "(tap, with exactly 0 lands played this turn: add W), (tap, with 1+ lands played this "
        "turn: add R)",
    ),
    (
        "{3}, {T}: Add {U} for each Island you control.",
        "(pay 3, tap: add U for each island in play)",
    ),
    ("{T}, Pay 2 life: Add one mana of any color in your commander's color identity.", "makes UG"),
    (
        "As Wick enters, choose a color other than green.\n{T}: Add one mana of the chosen color.",
        "makes U; or makes W; or 2 more ways",
    ),
    (
        "As Wick enters, choose Elf, Rat, or Bat.\n{T}: Add {R}. Spend this mana only to cast a "
        "spell of the chosen type.",
        "makes R for elf spells",
    ),
    (
        f"{{T}}, Sacrifice Wick: {SEARCH} a basic Island or Cave card and put it onto the "
        f"battlefield. Then shuffle your library.",
        "(tap, sacrifice it: search [basic and island or basic and cave] to play)",
    ),
    (
        f"{{T}}, Sacrifice Wick: {BASIC} Then if you control six or more lands, untap that land.",
        "(tap, sacrifice it: land tapped (untapped with 6+ land in play))",
    ),
    (
        f"When Wick enters, surveil 3.\n{TAP}\nCycling {{4}}",
        "makes B, surveil 3; or cycle: cost 4, draw 1",
    ),
]
SPELLS_READ = [
    ("Artifact", "{2}, {T}: Add {R}{W}{W}.", "(pay 2, tap: add R and 2 W)"),
    ("Artifact", "{T}, Sacrifice Wick: Add {R}.", "add R that keeps until spent"),
    (
        "Artifact",
        "Wick doesn't untap during your untap step.\n{T}: Add {U}{U}.",
        "(tap, sacrifice it: add 2 U)",
    ),
    ("Snow Artifact", TAP, "makes BS"),
    (
        "Artifact",
        "Red creature spells you cast cost {3} less to cast.",
        "red creature spells cost 3 less",
    ),
    (
        "Artifact",
        "As Wick enters, choose a creature type.\nSpells of the chosen type cost {1} less to cast.",
        "otter spells cost 1 less",
    ),
    ("Creature", f"Flying, haste\n{TAP}", "makes B, haste"),
    (
        "Creature",
        "When Wick enters, create three Treasure tokens.",
        "add 3 WUBRG that keeps until spent",
    ),
    (
        "Creature",
        f"When Wick dies, draw a card.\n{{1}}, Sacrifice Wick: {BASIC}",
        "(pay 1, sacrifice it: draw 1, land tapped)",
    ),
    (
        "Creature",
        "Landfall — Whenever a land enters the battlefield under your control, add {U}.",
        "add U for each land that enters",
    ),
    ("Creature", "{T}: Untap target Island.", "(tap, with 1+ island land in play: add U)"),
    (
        "Enchantment",
        "You may play three additional lands on each of your turns.",
        "extra land 3 each turn",
    ),
    (
        "Enchantment",
        "At the beginning of your upkeep, you draw two cards and you lose 3 life.",
        "draw 2 each turn",
    ),
    (
        "Enchantment — Aura",
        "Enchant Swamp\nWhenever enchanted Swamp is tapped for mana, its controller adds an "
        "additional {R}.",
        "needs 1+ swamp in play, add R each turn",
    ),
    (
        "Enchantment — Aura",
        "Enchant creature\nWhen Wick enters, scry 4.",
        "needs 1+ creature in play, scry 4",
    ),
    ("Sorcery", "Add {W}{W}{W}{W}.", "makes 4 W"),
    (
        "Sorcery",
        f"Kicker {{5}}\n{BASIC} If Wick was kicked, draw four cards.",
        "land tapped; or kicked: cost 7, land tapped, draw 4",
    ),
    (
        "Sorcery",
        f"{SEARCH} up to two Cave cards, reveal those cards, put one onto the battlefield and "
        f"the other into your hand, then shuffle.",
        "search cave to play, search cave",
    ),
    (
        "Sorcery",
        f"{SEARCH} a basic land card or Desert card, reveal it, then shuffle and put that card "
        f"on top.",
        "search [basic and land or desert] to the top",
    ),
    (
        "Sorcery",
        f"As an additional cost to cast Wick, sacrifice a Swamp.\n{BASIC}",
        "needs 1+ swamp in play, sacrifice one swamp, land tapped",
    ),
    (
        "Sorcery",
        "Scry 4, then draw three cards, then discard a card. Mill five cards.",
        "scry 4, draw 3, discard 1, mill 5",
    ),
    (
        "Sorcery",
        "Look at the top nine cards of your library. Put two of them into your hand and the rest "
        "into your graveyard.",
        "look 9 keep 2, discard rest",
    ),
    (
        "Sorcery",
        "Look at the top two cards of your library. You may reveal a nonartifact, nonland card "
        "from among them and put it into your hand. Put the rest on the bottom of your library "
        "in any order.",
        "look 2 keep 1 of [nonartifact and nonland]",
    ),
    (
        "Instant",
        "Choose one —\n• Destroy target Wall.\n• You may put a land card from your hand onto the "
        "battlefield.",
        "put land from the hand to play",
    ),
]


@pytest.mark.parametrize(("text", "steps"), LANDS_READ)
def test_lands(text, steps):
    reading = read("Land", text)
    assert (reading.steps, bool(reading.unread)) == (steps, False)


@pytest.mark.parametrize(("kind", "text", "steps"), SPELLS_READ)
def test_spells(kind, text, steps):
    reading = read(kind, text)
    assert (reading.steps, bool(reading.unread)) == (f"cost 2, {steps}", False)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("Land", f"Wick enters tapped unless it is raining.\n{TAP}"),
        ("Land", f"When you cast a spell, sacrifice Wick.\n{TAP}"),
        ("Land", f"{TAP} Wick doesn't untap during your next untap step."),
        ("Land", "{T}: Add {B}. Activate only if you control two or more other lands."),
        ("Artifact", f"Echo {{3}}\n{TAP}"),
        ("Artifact", "{T}: Add {B} for each tapped creature you control."),
        ("Artifact", "At the beginning of your upkeep, add {B}."),
        ("Artifact", "Noncolorless spells you cast cost {1} less to cast."),
        ("Creature", f"Level up {{1}}\nLEVEL 2+\n{TAP}"),
        ("Enchantment — Class", "{2}: Level 2\nSpells you cast cost {1} less to cast."),
        ("Artifact", f"When Wick enters, return all lands you control to your hand.\n{TAP}"),
        (
            "Sorcery",
            f"{SEARCH} a Cave card or an Elf card with mana value 2, put it into your hand.",
        ),
        ("Creature", f"Boast — {TAP}"),
        ("Instant", "Draw two cards, then discard a card at random."),
        ("Instant", "As an additional cost to cast Wick, exile a Wall you control.\nAdd {B}."),
    ],
)
def test_what_is_not_read_whole_is_named_and_not_played(kind, text):
    reading = read(kind, text)
    assert reading.unread
    assert len(reading.program.ways) == 1
    assert not does_something(reading.program.ways[0])


def test_an_unread_ability_does_not_stop_another():
    reading = read("Artifact", f"{TAP}\n{{T}}, Exert Wick: Add {{R}}{{R}}.")
    assert (reading.steps, bool(reading.unread)) == ("cost 2, makes B", True)


def test_a_card_that_does_nothing_can_still_be_cast():
    reading = read("Creature — Otter", "Flying\n{T}: Wick gains 1 life.", "{1}{U}")
    (way,) = reading.program.ways
    assert (reading.steps, bool(reading.unread), way.cost) == ("", False, Cost(("U",), 1))
    assert {"otter", "blue", "creature", "nonland"} <= way.permanent.traits


@pytest.mark.parametrize("kind", ["Creature", "Land Creature"])
def test_a_creature_waits_a_turn_to_tap(kind):
    permanent = read(kind, TAP).program.permanent
    assert (permanent.makes, permanent.untapped_if) == ((Mana("B"),), None)


def test_mana_of_any_one_colour_cannot_be_mixed():
    permanent = read("Artifact", "{T}: Add two mana of any one color.").program.permanent
    assert permanent.makes == (Mana("G"),) * 2
    assert permanent.abilities == tuple(
        Ability((Step("add", mana=(Mana(c),) * 2),)) for c in "UWBR"
    )


def test_a_land_that_takes_others_needs_them():
    text = (
        "If Wick would enter, sacrifice three lands instead. If you do, put Wick onto the "
        f"battlefield. If you don't, put it into its owner's graveyard.\n{TAP}"
    )
    (way,) = read("Land", text).program.ways
    assert way.needs == (Condition("play", LANDS, 3),)
    assert way.permanent.steps_on("enters") == (Step("sacrifice", cards=LANDS),) * 3


def test_a_chosen_basic_type_is_one_way_for_each():
    ways = read(
        "Land", "As Wick enters, choose a basic land type.\nWick is the chosen type."
    ).program.ways
    assert [way.permanent.makes for way in ways] == [(Mana(colour),) for colour in "GUWBR"]
    assert "forest" in ways[0].permanent.traits


def test_x_is_paid_for():
    reading = read("Sorcery", "You draw X cards.", "{X}{X}{B}")
    found = [(way.cost.generic, way.steps[0].number) for way in reading.program.ways]
    assert found == [(2 * x, x) for x in range(1, 7)]


@pytest.mark.parametrize(("is_multiplayer", "untapped_if"), [(True, ()), (False, None)])
def test_the_game_says_how_many_opponents_there_are(is_multiplayer, untapped_if):
    text = f"Wick enters tapped unless you have two or more opponents.\n{TAP}"
    reading = read("Land", text, setting=Setting(is_multiplayer=is_multiplayer))
    assert reading.program.permanent.untapped_if == untapped_if
    assert reading.assumes == (assumed.MANY_OPPONENTS if is_multiplayer else assumed.ONE_OPPONENT,)


def test_a_land_on_the_back_cannot_be_searched_for():
    record = two_faced("modal_dfc", card("Gust", "Sorcery", "{U}"), card("Crag", "Land", text=TAP))
    program = read_card(record, SETTING).program
    assert "land" not in program.traits
    assert [(way.kind, way.name) for way in program.ways] == [("spell", ""), ("land", "Crag")]


@pytest.mark.parametrize(
    ("layout", "text", "ways"),
    [
        ("split", "", 2),
        ("split", "Aftermath (Later.)", 1),
        ("prepare", "", 1),
        ("transform", "", 1),
    ],
)
def test_only_faces_in_the_hand_are_cast(layout, text, ways):
    faces = card("Now", "Sorcery", "{4}"), card("Then", "Sorcery", "{1}", text)
    assert len(read_card(two_faced(layout, *faces), SETTING).program.ways) == ways


def test_costs():
    assert cost_of("{X}{2}{W/U}{B/P}") == Cost(("WU",), 4)
    assert cost_of("two") is None


def test_a_text_longer_than_any_real_one_is_not_read():
    reading = read("Artifact", f"{TAP}\n" * 1000)
    assert (reading.steps, bool(reading.unread)) == ("", True)
