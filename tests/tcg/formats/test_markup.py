import pytest

from deckodds import Deck, DeckError
from tests.tcg.formats.reading import counts

DECKS = {
    "mtgo": '<Deck><Cards Quantity="4" Sideboard="false" Name="Séance &amp; Co"/>'
    '<Cards Quantity="2" Sideboard="true" Name="Fog"/></Deck>',
    "cockatrice": '<cockatrice_deck><zone name="main"><card number="4" name="Séance &amp; Co"/>'
    '</zone><zone name="side"><card number="2" name="Fog"/></zone>'
    '<zone name="tokens"><card number="1" name="Goblin"/></zone></cockatrice_deck>',
    "octgn": '<deck><section name="Main"><card qty="4">Séance &amp; Co</card></section>'
    '<section name="Sideboard"><card qty="2">Fog</card></section></deck>',
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("program", DECKS)
def test_each_program_in_each_encoding(tmp_path, program, encoding):
    path = tmp_path / "deck"
    path.write_text(f'\n<?xml version="1.0" encoding="utf-16"?>\n{DECKS[program]}', encoding)
    deck = Deck.read(path)
    assert (counts(deck.main), counts(deck.side)) == ({"Séance & Co": 4}, {"Fog": 2})
    assert deck.game == "magic"


def test_octgn_holds_other_games_too():
    assert Deck.parse(DECKS["octgn"].replace("<deck>", '<deck game="another">')).game is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE d [<!ENTITY a "Opt">]><deck><card qty="1">&a;</card></deck>', "entities"),
        ('<?xml version="1.0"?>\n<Deck>\n<Cards Quantity="x" Name="Opt"/></Deck>', "Line 3.*Opt"),
        ('<Deck>\n<Cards Quantity="1" Name="Opt"/>', "Line 2.*broken"),
        ("<html></html>", "not an MTGO"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(DeckError, match=message):
        Deck.parse(text)
