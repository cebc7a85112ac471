"""Positions in which one fine point of the rules decides whether a prize can be had."""

import pytest

from deckodds.cards.program import (
    ANY,
    FREE,
    Ability,
    CardProgram,
    Condition,
    Cost,
    Grant,
    Mana,
    Option,
    Permanent,
    Purchase,
    Rules,
    Step,
    Trigger,
    Way,
)
from deckodds.model import formula as f
from deckodds.play.problem import Problem, Window
from tests.play.player.decks import adding, is_ever_won, land, spell
from tests.playing import chance_by_playing

ELF, BEAST = frozenset({"elf"}), frozenset({"elf", "creature"})
DRAW, RITUAL = Step("draw"), spell("", adding("G"))
IDLE, PRIZE = CardProgram(ELF, (Way(),)), CardProgram(ELF)


def body(traits=ELF, **more):
    return CardProgram(traits, (Way(permanent=Permanent(traits, **more)),))


def when(*condition, then=DRAW, **bounds):
    return Step("if", options=(Option((then,), (Condition(*condition, **bounds),)),))


def is_possible(*hand, library=PRIZE, target=None, hidden=0):
    """To hold the library's card on turn 1, or to meet a target. The twin and the search agree."""
    prize = len(hand)
    rules = Rules(
        cards=dict(enumerate([*hand, library])), targets={prize + 1: (target,)} if target else {}
    )
    problem = Problem(
        goal=f.AtLeast(f.Count(1 << prize + bool(target), 0), 1),
        windows=(Window(0, 1),),
        hand=len(hand),
        draws=(0,),
        held=dict.fromkeys(range(prize), 1),
        hidden=hidden,
        rules=rules,
    )
    copies = (*[0] * prize, 1 + hidden)
    found = is_ever_won(problem, copies, 40)
    assert chance_by_playing(problem, copies)[0] == found
    return found


def test_spells_cast_are_counted_by_their_kinds():
    asking = spell("", when("spells cast", (ELF,), 1))
    assert is_possible(asking, IDLE)
    assert not is_possible(asking, RITUAL)


def test_face_down_cards_are_not_in_exile_once_a_search_has_shown_them():
    assert not is_possible(spell("", Step("search", cards=0), when("exile", least=1)), hidden=1)


def test_a_card_that_bars_other_draws_may_draw_by_an_option_but_only_one_such_card():
    greedy = spell("", Step("choose", options=(Option((DRAW,)),)), no_draws=True)
    assert is_possible(greedy)
    twice = Purchase(FREE, needs=(Condition("spells cast", least=2),))
    assert not is_possible(greedy, greedy, target=twice)


def test_an_abilitys_cost_counts_its_own_counters():
    ability = Ability((DRAW,), Cost(generic=1, less=(Condition("counters"),)))
    assert is_possible(
        body(abilities=(ability,), triggers=(Trigger("enters", (Step("counter"),)),))
    )
    assert not is_possible(body(abilities=(ability,)))


def test_mana_is_added_as_many_times_as_the_steps_number():
    assert is_possible(spell("", adding("G")._replace(number=2)), target=Purchase(Cost(generic=2)))


def test_a_permanent_that_leaves_for_play_enters_again():
    blink = spell("", Step("pick", cards=ANY), Step("leave", to="play"))
    source, two = body(triggers=(Trigger("enters", (adding("G"),)),)), Purchase(Cost(generic=2))
    assert is_possible(source, blink, target=two)
    assert not is_possible(source, target=two)


def test_a_target_leaves_out_its_own_card_and_no_other_like_it():
    needs = (Condition("hand", least=1),)
    assert is_possible(PRIZE, target=Purchase(FREE, needs=needs, card=1))
    assert not is_possible(PRIZE, target=Purchase(FREE, needs=needs, card=0))


def test_only_a_creature_waits_to_use_granted_mana():
    giver, one = body(frozenset(), grants=(Grant((ELF,), Mana("G")),)), Purchase(Cost(generic=1))
    assert is_possible(giver, body(BEAST), body(ELF), target=one)
    assert not is_possible(giver, body(BEAST), target=one)


def test_a_plain_permanent_that_is_lent_is_cast_to_be_kept():
    assert is_possible(spell("", Step("take", to="lent")), library=body())


FROM_THE_GRAVEYARD = Way(steps=(DRAW,), source="graveyard", goes="exile")
RECYCLING = Step("move", cards=(ELF,), source="graveyard", to="exile")
WITH_NOTHING = Option(needs=(Condition("play", most=0),))
NOTED = Condition("noted", (frozenset({"a"}),), 1)


@pytest.mark.parametrize(
    "hand",
    [
        [CardProgram(ways=(Way(), FROM_THE_GRAVEYARD))],
        [IDLE, spell("", RECYCLING, when("exile", least=1))],
        [spell("", groups=("a",)), spell("", DRAW, needs=(NOTED,))],
        [IDLE, spell("", when("hand", most=0))],
        [body(), spell("", Step("if", options=(WITH_NOTHING, Option((DRAW,)))))],
    ],
    ids=["to cast it again", "to move it", "to note it", "to empty the hand", "to fail a test"],
)
def test_a_spell_that_does_nothing_is_cast_first_where_that_helps(hand):
    assert is_possible(*hand)


def test_a_land_can_follow_a_spell_that_its_trigger_counts():
    counting = adding("G")._replace(per=Condition("play", (ELF,)))
    watcher = body(
        frozenset(), triggers=(Trigger("another enters", (counting,), (frozenset({"land"}),)),)
    )
    needs = (Condition("play", (ELF,), most=0),)
    watcher = CardProgram(ways=(watcher.ways[0]._replace(needs=needs),))
    assert is_possible(watcher, body(), land(), target=Purchase(Cost(generic=1)))
