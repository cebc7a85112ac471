import pytest

from deckodds import Deck, ask

DECK = Deck.parse(
    """
    20 Forest #land mv=0
    4 Kodama's Reach #ramp #card advantage mv=3
    4 Éowyn, Fearless Knight #creature mv=4
    4 Fire // Ice mv=2
    4 OP09-093 mv=1
    3 8633261 mv=1
    2 Strike mv=1
    1 Strike+ mv=1
    1 Unown ? mv=1
    2 Unown ! mv=1
    """
)


@pytest.mark.parametrize(
    ("question", "reading"),
    [
        ("land >= 3 and ramp by turn 3", "land >= 3 by turn 3 and ramp >= 1 by turn 3"),
        ("land in opening or ramp by turn 2", "land >= 1 in opening or ramp >= 1 by turn 2"),
        (
            "(land in card 1 and ramp) by turn 2",
            "land >= 1 in card 1 and ramp >= 1 by turn 2",
        ),
        ("land by turn 4 given ramp", "land by turn 4 given ramp >= 1 in opening"),
        ("land given ramp by turn 4", "land in opening given ramp >= 1 by turn 4"),
        ("2..4 land", "2 <= land <= 4 in opening"),
        ("2+ land AND NOT ramp", "land >= 2 in opening and not (ramp >= 1 in opening)"),
        ("2 + land", "2 + land in opening"),
        ("land ≥ 2", "land >= 2 in opening"),
        ("land - 1", "land - 1 in opening"),
        (
            "land or ramp and land",
            "land >= 1 in opening or (ramp >= 1 in opening and land >= 1 in opening)",
        ),
        ("has(land, ramp by turn 2)", "has(land, ramp) by turn 2"),
        ("kodamas_reach", '"Kodama\'s Reach" in opening'),
        ("'Kodama's Reach'", '"Kodama\'s Reach" in opening'),
        ("“kodama’s reach”", '"Kodama\'s Reach" in opening'),
        ("eowyn_fearless_knight", '"Éowyn, Fearless Knight" in opening'),
        ("ice", '"Fire // Ice" in opening'),
        ("op09-093", '"OP09-093" in opening'),
        ("08633261 >= 1", 'name:"8633261" >= 1 in opening'),
        ("2+ 8633261", 'name:"8633261" >= 2 in opening'),
        ("card_advantage", '"card advantage" in opening'),
        ("#land", "tag:land in opening"),
        ("number of strike + 'Strike+'", 'number of Strike + "Strike+" in opening'),
        ("'Unown ?'", '"Unown ?" in opening'),
    ],
)
def test_an_answer_says_how_it_was_read(question, reading):
    assert ask(DECK, question).reading.question == reading


def test_a_place_in_a_definition_stays_there():
    let = {"keep": "2..4 land in opening", "plan": "ramp and land >= 3"}
    expected = "2 <= land <= 4 in opening and ramp >= 1 by turn 3 and land >= 3 by turn 3"
    assert ask(DECK, "keep and plan by turn 3", let=let).reading.question == expected
    assert ask(DECK, "plan and keep", let=let, turn=3).fraction == ask(DECK, expected).fraction


def test_a_prefix_settles_a_word_with_two_meanings():
    deck = Deck.parse("4 Forest #forest\n2 Bayou #forest\n4 other")
    assert ask(deck, "name:forest", hand=1).mean == 0.4
    assert ask(deck, "tag:forest", hand=1).mean == 0.6


def test_a_card_that_cannot_pass_needs_no_attribute():
    deck = Deck.parse("4 Bear #creature mv=2\n6 Forest")
    assert ask(deck, "[creature and mv <= 2]", hand=1).mean == 0.4


@pytest.mark.parametrize("card", ["Td", "10d", "T♦", "10♦️", "DT", "ten_of_diamonds"])
def test_the_ways_to_write_a_card(card):
    assert ask("standard", f"{card} in card 1", hand=1).reading.question == "Td in card 1"
