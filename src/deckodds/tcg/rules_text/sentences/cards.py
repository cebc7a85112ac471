"""Sentences that draw and discard, or move cards between the hand and other zones."""

import re

from deckodds.cards.program import (
    Condition,
    Option,
    Permanent,
    Step,
    Trigger,
    Zone,
)
from deckodds.tcg.reading.effect import Effect, doing
from deckodds.tcg.reading.numbers import NUMBER, number
from deckodds.tcg.reading.shapes import Found, UnreadError
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.counts import condition_of, opposite
from deckodds.tcg.rules_text.grammar import (
    YOU,
    as_one,
    conditional,
    destination,
    effects_of,
    shape,
)
from deckodds.tcg.rules_text.paying import other_costs
from deckodds.tcg.rules_text.phrases import (
    SYMBOLS,
    kinds_of,
    mana_cost,
)
from deckodds.tcg.rules_text.setting import Setting


@shape(rf"(?:{YOU}|you and target opponent each )draws? ({NUMBER}) (?:additional )?cards?")
def _draw(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("draw", number(found[1])))


@shape(r"(?:you )?draw a card at the beginning of the next turn's upkeep")
def _draw_later(found: Found, setting: Setting) -> list[Effect]:
    later = Trigger("turn begins", (Step("draw"), Step("leave", to="exile")))
    promise = Permanent(frozenset({"name:draw for the next turn"}), triggers=(later,))
    return doing(Step("token", to="play", creates=promise))


@shape(
    rf"(?:you |each player |that player )?discards? ({NUMBER}) cards?"
    r"(?: unless (?:(?:you|they) (discard [^.]+)|([^.]+)))?"
)
def _discard(found: Found, setting: Setting) -> list[Effect]:
    effects = doing(Step("discard", number(found[1])))
    if found[2]:
        return [as_one(effects + other_costs(found[2], setting))]
    return conditional(opposite(condition_of(found[3], setting)), effects) if found[3] else effects


@shape(r"discard your hand|each player discards their hand")
def _discard_hand(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("discard hand"))


def _and_draw_as_many(giving: Step, to: Zone, more: int = 0) -> list[Effect]:
    """The cards wait aside, to be counted."""
    drawing = Step("draw", per=Condition("seen")), *[Step("draw")] * more
    return doing(giving, *drawing, Step("move all", to=to, source="seen"))


@shape(
    r"(?:each player discards their|(?:you may )?discard (?:all the cards in )?your) hand,? "
    r"(?:then |and )draws? (?:that many cards|cards equal to the (?:greatest )?number of cards "
    r"(?:a player )?discarded this way)"
)
def _wheel(found: Found, setting: Setting) -> list[Effect]:
    return _and_draw_as_many(Step("move all", to="seen"), "graveyard")


@shape(
    rf"(?:you may )?(discard|put) (?:up to ({NUMBER})|any number of) cards"
    r"(?: from your hand on the bottom of your library)?(?:, then|\. if you do,) "
    r"draw that many cards( plus one)?"
)
def _rummage(found: Found, setting: Setting) -> list[Effect]:
    giving = Step("may move", number(found[2] or "ten"), to="seen")
    return _and_draw_as_many(
        giving, "bottom" if "put" in found[1].lower() else "graveyard", bool(found[3])
    )


@shape(r"(?:~|it|target creature you control) connives")
def _connive(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("draw"), Step("discard"))


@shape(r"learn")
def _learn(found: Found, setting: Setting) -> list[Effect]:
    rummage = Effect((Step("discard"), Step("draw")), assumes=(assumed.NO_LESSON,))
    return [as_one([rummage], may=True)]


@shape(rf"put ({NUMBER}) cards? from your hand on top of your library(?: in any order)?")
def _put_back(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("put back", number(found[1])))


@shape(r"(?:you |target player )?(scry|scries|surveil) ([0-9]{1,2})")
def _scry(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("surveil" if found[1].lower() == "surveil" else "scry", int(found[2])))


@shape(
    rf"{YOU}mills? ({NUMBER}) cards?"
    rf"|put the top (?:card|({NUMBER}) cards) of your library into your graveyard"
)
def _mill(found: Found, setting: Setting) -> list[Effect]:
    if found[0].lower().startswith("target") and not setting.uses_graveyard:
        return [Effect()]
    return doing(Step("mill", number(found[1] or found[2] or "one")))


@shape(
    rf"{YOU}put (?:up to )?({NUMBER}) ([^.]*?cards?) from (?:your|their) hand "
    r"(onto the battlefield(?: tapped)?)"
)
def _deploy(found: Found, setting: Setting) -> list[Effect]:
    step = Step("deploy", cards=kinds_of(found[2]), to=destination(found[3]))
    return doing(*[step] * number(found[1]))


@shape(r"(?:you may )?put any number of ([^.]*?cards) from your hand (onto the battlefield[a-z ]*)")
def _deploy_many(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("may move", 10, cards=kinds_of(found[1]), to=destination(found[2])))


@shape(r"(?:you may )?cast an? ([^.]*?spell[^.]*?) from your hand without paying its mana cost")
def _cast_free(found: Found, setting: Setting) -> list[Effect]:
    kinds = tuple(kind | {"nonland"} for kind in kinds_of(found[1]))
    return doing(Step("may move", cards=kinds, to="free"))


@shape(
    rf"(?:you may )?(?:return|put) (?:up to )?(all|{NUMBER}|another|(?=target))"
    r" ?(?:target )?([^.]*?cards?[^.]*?) from your graveyard (?:on|in)?"
    r"(to your hand|to the battlefield(?: tapped)?| top of your library)"
)
def _from_graveyard(found: Found, setting: Setting) -> list[Effect]:
    step = Step("move all", 1, 0, kinds_of(found[2]), destination(found[3]), source="graveyard")
    if found[1] == "all":
        return doing(step)
    count = 1 if found[1] in ("", "another") else number(found[1])
    return doing(step._replace(kind="may move", number=count))


@shape(
    r"return target ([^.]+) to its owner's hand\. if you controlled (?:it|that permanent), ([^.]+)"
)
def _return_yours(found: Found, setting: Setting) -> list[Effect]:
    kinds = kinds_of(found[1])
    own = Effect((Step("return", cards=kinds),), (Condition("play", kinds, 1),))
    return [Effect(), *map(own.then, effects_of(found[2], setting))]


@shape(r"exile target ([^.]*card) from a graveyard(?=\. add)")
def _exile_for_mana(found: Found, setting: Setting) -> list[Effect]:
    return other_costs(f"exile a {found[1]} from your graveyard", setting)


@shape(r"(?:an|target) opponent gains control of ~")
def _given_away(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("leave", to="exile"))


@shape(r"sacrifice ~ unless you ([^.]+)")
def _upkeep_cost(found: Found, setting: Setting) -> list[Effect]:
    leaving = doing(Step("leave", to="graveyard"))
    if mana := re.fullmatch(rf"pay ({SYMBOLS})", found[1]):
        cost = mana_cost(mana[1])
        return doing(Step("choose", options=(Option(cost=cost), Option(leaving[0].steps))))
    return [as_one(other_costs(found[1], setting) + leaving)]


@shape(r"(?:sacrifice|(exile)) (?:~|it)|return ~ to its owner's (hand)")
def _leave(found: Found, setting: Setting) -> list[Effect]:
    if setting.is_spell or (found[0].startswith(("exile it", "Exile it"))):
        raise UnreadError
    return doing(Step("leave", to="hand" if found[2] else "exile" if found[1] else "graveyard"))


@shape(rf"(?:you may )?(put|remove) ({NUMBER}) (\S+) counters? (?:on|from) (?:~|it)")
def _counters(found: Found, setting: Setting) -> list[Effect]:
    count = number(found[2]) * (1 if found[1].lower() == "put" else -1)
    return doing(Step("counter", count)) if found[3] == setting.counter else [Effect()]
