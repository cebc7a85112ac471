"""Sentences that give mana or lands."""

from deckodds.cards.program import (
    LANDS,
    Condition,
    Step,
)
from deckodds.tcg.mana.costs import COLOURS
from deckodds.tcg.reading.effect import Effect, doing
from deckodds.tcg.reading.numbers import NUMBER, number
from deckodds.tcg.reading.shapes import Found
from deckodds.tcg.rules_text import adding, assumed
from deckodds.tcg.rules_text.counts import condition_of, count_of
from deckodds.tcg.rules_text.grammar import (
    shape,
)
from deckodds.tcg.rules_text.relevance import matters
from deckodds.tcg.rules_text.setting import Setting


@shape(
    r"add ([^.]+?)(?:\. if ([^.,]+), (?:instead add ([^.]+)|add ([^.]+) instead))?"
    r"(?:\. spend this mana only ([^.]+?)(?:, and that spell can't be countered)?)?(?=\.|$)"
)
def _add(found: Found, setting: Setting) -> list[Effect]:
    effects = adding.mana_in(found[1], setting)
    if found[2]:
        other = adding.mana_in(found[3] or found[4], setting)
        effects = adding.instead(effects, condition_of(found[2], setting), other)
    return adding.restricted(effects, found[5]) if found[5] else effects


@shape(r"(?:you )?add ((?:\{\w\})+)")
def _add_and_go_on(found: Found, setting: Setting) -> list[Effect]:
    return adding.mana_in(found[1], setting)


@shape(r"choose a color\. add an amount of mana of that color equal to ([^.]+)")
def _add_of_a_colour(found: Found, setting: Setting) -> list[Effect]:
    return [
        adding.adding(colour, count_of(found[1].replace("that color", COLOURS[colour]), setting))
        for colour in setting.identity
    ]


@shape(r"for each color among permanents you control, add one mana of that color")
def _add_each_colour(found: Found, setting: Setting) -> list[Effect]:
    return adding.each_colour_in_play(setting)


@shape(
    r"each player reveals the top card of their library\. for each nonland card revealed this way, "
    r"add \{([WUBRGC])\}"
)
def _add_for_revealed(found: Found, setting: Setting) -> list[Effect]:
    players = 1 + setting.opponents
    return [adding.adding(found[1] * (players // 2))._replace(assumes=(assumed.HALF_ARE_LANDS,))]


@shape(rf"you may play (?:up to )?({NUMBER}) additional lands? this turn")
def _extra_land(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("extra land", number(found[1])))


@shape(rf"return ({NUMBER}) lands? you control to (?:its|their) owner's hand")
def _return_land(found: Found, setting: Setting) -> list[Effect]:
    return doing(*[Step("return", cards=LANDS)] * number(found[1]))


@shape(rf"sacrifice ({NUMBER}) lands?")
def _sacrifice_lands(found: Found, setting: Setting) -> list[Effect]:
    return doing(*[Step("sacrifice", cards=LANDS)] * number(found[1]))


@shape(r"untap (?:another )?target (land|permanent|basic land|Forest|Plains|Island|Swamp|Mountain)")
def _untap_land(found: Found, setting: Setting) -> list[Effect]:
    effects = adding.mana_of_lands(found[1].replace("permanent", "land"), setting)
    return [effect.then(Effect(assumes=(assumed.UNTAP_AS_MANA,))) for effect in effects]


@shape(rf"untap (?:up to )?({NUMBER}) (?:target )?lands")
def _untap_lands(found: Found, setting: Setting) -> list[Effect]:
    lands = Condition("play", LANDS, most=number(found[1]))
    effect = adding.adding([setting.identity or "C"], lands)
    return [effect._replace(assumes=(assumed.DOUBLED_COLOURS,))]


@shape(r"(?:if|when) (?:(?:that|this) mana is spent|you spend this mana) [^.]+")
@shape(r"until end of turn, you don't lose this mana as steps and phases end")
def _rider(found: Found, setting: Setting) -> list[Effect]:
    return [Effect(assumes=(assumed.NO_RIDER,) if matters(found[0]) else ())]
