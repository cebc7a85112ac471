from deckodds.cards import program as r
from deckodds.play.compiled_rules import CompiledRules
from tests.random_games import basic, cost_of, rock, spell


def book_of(*programs, cost="", **options):
    targets = {len(programs): (r.Purchase(cost_of(cost)),)}
    rules = r.Rules(cards=dict(enumerate(programs)), targets=targets)
    return CompiledRules(rules, [1] * len(programs), lambda card: None, **options)


def test_lands_are_one_class_unless_a_cost_tells_their_colours_apart():
    lands = [basic("G"), basic("U"), basic("R")]
    assert book_of(*lands, cost="3").classes == [0b111, 0b1000]
    assert book_of(*lands, cost="2G").classes == [0b001, 0b110, 0b1000]


def test_a_search_tells_apart_the_cards_that_it_can_find():
    blank = r.CardProgram()
    book = book_of(blank, blank, blank, spell("", r.Step("search", cards=0b010)))
    assert book.classes == [0b101, 0b010, 0b1000, 0b10000]


def test_a_card_that_does_nothing_is_played_only_if_it_is_wanted_in_play():
    assert not book_of(rock("2")).actions
    assert [each.card for each in book_of(rock("2"), wanted_in_play=1).actions] == [0]


def test_a_way_that_does_nothing_still_says_what_a_step_puts_into_play():
    two_faced = r.CardProgram(ways=rock("2").ways + basic("G").ways)
    book = book_of(two_faced, spell("", r.Step("search", cards=0b01, to="play")))
    assert not book.pieces[book.piece_of[0]].is_land


def test_restricted_mana_pays_only_for_its_kind_of_spell():
    only_relics = r.Step("add", mana=(r.Mana("", "G", (frozenset({"relic"}),)),))
    book = book_of(spell("", only_relics), rock("G", "C"), spell("G", r.Step("draw")))
    (unit,) = book.actions[0].ops[0].units
    assert [each.price.payers >> unit & 1 for each in book.actions[1:]] == [1, 0]
