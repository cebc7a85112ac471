"""The places `in play` and `in deck`, which only playing the cards can fill."""

import pytest

import deckodds
from deckodds.commands.ask import check_follows_turn
from deckodds.model.places import BY_EACH_TURN, IN_DECK, IN_PLAY
from deckodds.options.deal import DealOptions, idle_options
from deckodds.table.posed_question import Posed

DECK = "24 land, 36 spell"


def played(question, default=None, **keywords):
    options = DealOptions.build({"deck": DECK, **keywords})
    table = options.table()._replace(plays_cards=True)
    return options, Posed([question], table, default or options.default_place(table))


def test_the_zones_are_empty_places_with_no_size_in_the_reading():
    _, posed = played("land in play >= 3 and spell IN DECK")
    deal = posed.deal(second=False)
    assert [use.name for use in posed.compiled.places] == [IN_PLAY, IN_DECK]
    assert deal.places == ((), ())
    assert posed.uses_zones
    assert posed.questions[0].asked.text == "land >= 3 in play and spell >= 1 in deck"
    assert not any("in play" in term for term in posed.reading("", deal).terms)


def test_the_turn_counts_as_used():
    options, posed = played("land in play >= 3", turn=3, on_the_draw=True)
    assert idle_options(options, posed) == ()
    check_follows_turn(played("land in play >= 3", BY_EACH_TURN)[1])


@pytest.mark.parametrize("zone", ["play", "deck"])
def test_a_zone_is_refused_where_no_cards_are_played(zone):
    with pytest.raises(deckodds.QuestionError, match=f"nothing can be counted in {zone}"):
        deckodds.ask(DECK, f"land in {zone} == 0", goldfish=False)


@pytest.mark.parametrize("zone", ["play", "deck"])
def test_a_pile_of_the_same_name_wins(zone):
    assert deckodds.ask(DECK, f"land in {zone}", pile={zone: 5}).mean == 2


def test_a_zone_is_not_joined_to_another_place():
    with pytest.raises(deckodds.QuestionError, match="cannot be joined"):
        played("land in opening+play")
