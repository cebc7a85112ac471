"""One card must not become two."""

import pytest

from deckodds import Deck, ask
from tests.tcg.formats.reading import counts, noted, tags


@pytest.mark.parametrize(
    "line",
    [
        *("Opt (XLN) 65 F", "Opt (XLN) 65 foil", "Opt (XLN) 65p (Foil) NM", "Opt (xln) 65 E"),
        *("Opt [XLN:65]", "Opt [XLN:65] [foil]", "Opt [XLN] [Foil]", "Opt [XLN] 65"),
        *("Opt (XLN 65)", "Opt [XLN 65]", "Opt (Foil)", "Opt (Showcase) (Foil Etched)"),
        *("Opt (0280)", "Opt - Full Art", "Opt <borderless>", "Opt (Extended Art) [XLN]"),
        *("Opt*", "Opt **", "Opt†", "Opt¹", "Opt[2]", "Opt $0.25", "Opt // cheap"),
    ],
)
def test_what_is_no_part_of_a_name(line):
    deck = Deck.parse(f"1 {line}\n3 Opt\n56 Island")
    assert (counts(deck.main), tags(deck)) == ({"Opt": 4, "Island": 56}, {})
    assert not noted(deck, "look like")


def test_the_spellings_of_a_split_card_are_joined_and_named():
    deck = Deck.parse("1 Fire\n2 Fire // Ice\n1 Fire/Ice\n56 Island")
    assert counts(deck.main) == {"Fire // Ice": 4, "Island": 56}
    assert noted(deck, 'one card: "Fire", "Fire // Ice" and "Fire/Ice"')


def test_a_name_with_and_without_its_accents_is_one_card():
    deck = Deck.parse("2 Lim-Dul's Vault\n2 Lim-Dûl's Vault\n56 Island")
    assert counts(deck.main) == {"Lim-Dûl's Vault": 4, "Island": 56}


def test_a_sheet_is_read_by_its_plain_names():
    deck = Deck.parse("Quantity,Name,Simple Name\n1,Opt (JP Art),Opt\n3,Opt,Opt\n2,Fog (Old),Fog")
    assert counts(deck.main) == {"Opt": 4, "Fog": 2}
    assert ask(deck, '"Fog (Old)"', hand=6).mean == 2
    assert counts(Deck.parse("count,name\n1,Opt (Foil)\n3,Opt").main) == {"Opt": 4}


def test_an_old_name_means_the_same_copies_or_is_refused():
    assert ask("4 Opt (Foil)\n6 Island", '"Opt (Foil)"', hand=10).mean == 4
    assert ask("1 Opt (Foil) #shiny\n3 Opt\n6 Island", '"Opt (Foil)"', hand=10).mean == 1
    assert ask("1 Opt (Foil), 3 Opt, 6 Island", '"Opt (Foil)"', hand=10).mean == 1
    with pytest.raises(ValueError, match="No card"):
        ask("1 Opt (Foil)\n3 Opt\n6 Island", '"Opt (Foil)"')


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Opt", "Opt (Ixalan)"),
        ("Opt (Dominaria)", "Opt (Ixalan)"),
        ("Opt", "Opt {XLN}"),
        ("Opt", "Opt XLN 65"),
        ("Opt", "Opt - my best card"),
        ("Fire", "Fire/Ice"),
        ("Start // Finish", "Start // Fire"),
        ("Kodama's Reach", "Kodamas Reach"),
        ("Mountain", "Mountains"),
        ("Lightning Bolt", "Lightnig Bolt"),
        ("Counterspell", "Counterspel"),
        ("Lightning Bolt", "Lihgtning Bolt"),
    ],
)
@pytest.mark.parametrize(
    "form",
    [
        "2 {}\n2 {}\n56 Island",
        "name,count\n{},2\n{},2",
        '<deck><card qty="2">{}</card><card qty="2">{}</card></deck>',
    ],
    ids=["text", "sheet", "xml"],
)
def test_names_that_look_like_one_card_get_a_note(one, other, form):
    deck = Deck.parse(form.format(one, other))
    assert counts(deck.main)[one] == counts(deck.main)[other] == 2
    assert noted(deck, f'counted apart: "{one}" and "{other}". ')


@pytest.mark.parametrize(
    "text",
    [
        "3 Snatch (red)\n3 Snatch (blue)",
        "4 Elsa - Snow Queen\n4 Elsa - Ice Maker",
        "3 Luke | Friend\n3 Luke | Knight",
        "2 Strike\n2 Strike+",
        "2 Forest\n2 Snow-Covered Forest\n1 Forest Bear",
        "1 Card 1\n1 Card 12\n1 Card 21",
        "1 Maliss <P> Cat\n1 Maliss <Q> Queen",
        "4 Nami (OP01-016)\n4 Nami (ST01-007)",
        "4 Bigmon BT5-020\n4 Bigmon (X Antibody) BT9-020",
    ],
)
def test_different_cards_get_no_note(text):
    deck = Deck.parse(text)
    assert len(deck.main) == text.count("\n") + 1
    assert not noted(deck, "one card")
