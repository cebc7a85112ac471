"""What a spell or an ability does: each shape of sentence, and the steps that it becomes."""

import re
from collections.abc import Callable

from deckodds.cards.program import (
    LANDS,
    Ability,
    Condition,
    Cost,
    Kinds,
    Mana,
    Permanent,
    Step,
    Zone,
)
from deckodds.tcg.reading.effect import Effect, doing
from deckodds.tcg.reading.numbers import NUMBER, number
from deckodds.tcg.reading.shapes import Found, Shapes, UnreadError
from deckodds.tcg.rules_text import adding, assumed
from deckodds.tcg.rules_text.phrases import IDLE, condition_of, kinds_of, traits_of
from deckodds.tcg.rules_text.setting import Setting
from deckodds.tcg.rules_text.wording import matters

_shape = Shapes[Callable[[Found, Setting], list[Effect]]](
    r"(?i)(?:%s)(?:\.?$|[.,] then |\. |,? and |, )"
)
_MOST_CHOICES, _MOST_STEPS = 32, 24

_YOU = r"(?:you may |you |target player |each player (?:may )?)?"
_THEM = r"(?:it|them|that card|those cards|the card)"
_PLACE = r"(?:onto the battlefield(?: tapped)?|into your (?:hand|graveyard))"
_SEARCH = r"(?:you may )?search your library for "
_REVEAL = rf"(?:[,.] reveal {_THEM})?(?:,? and|,|\.) "
_SHUFFLE = r"(?:(?:[,.] then|\.|\. if you do,|\. if you search your library this way,) shuffle)?"
_TOP = rf"(?:look at|reveal) the top ({NUMBER}) cards of your library(?:\. |, then |, )"
_REST = (
    r"(?:\. (?:then )?put| and) (?:the rest|the others?)(?: of the cards)? "
    r"(on the bottom(?: of your library)?(?: in (?:any|a random) order)?|into your graveyard)"
)


def effects_of(text: str, setting: Setting) -> list[Effect]:
    """Each way to carry out the whole of a text. Raises UnreadError if any of it fits no shape."""
    effects, at = [Effect()], 0
    while at < len(text):
        choices, at = _next_sentence(text, at, setting)
        effects = [effect.then(choice) for effect in effects for choice in choices]
        if any(effect.needs and len(effect.steps) > 1 for effect in effects):
            raise UnreadError  # A condition on one sentence must not hold back the others.
        if not 0 < len(effects) <= _MOST_CHOICES or len(effects[0].steps) > _MOST_STEPS:
            raise UnreadError
    return effects


def _next_sentence(text: str, at: int, setting: Setting) -> tuple[list[Effect], int]:
    for pattern, build in _shape.compiled:
        if found := pattern.match(text, at):
            try:
                return build(found, setting), found.end()
            except UnreadError:
                continue
    raise UnreadError


def _destination(text: str) -> Zone:
    if "battlefield" in text:
        return "tapped" if text.endswith("tapped") else "play"
    return "hand" if text.endswith("hand") else "graveyard"


@_shape(
    r"add ([^.]+?)(?:\. if ((?![^.,]*with power)you [^.,]+), add ([^.]+) instead)?"
    r"(?:\. spend this mana only ([^.]+?)(?:, and that spell can't be countered)?)?(?=\.|$)"
)
def _add(found: Found, setting: Setting) -> list[Effect]:
    effects = adding.mana_in(found[1], setting)
    if found[2]:
        effects = adding.instead(effects, found[2], adding.mana_in(found[3], setting))
    return adding.restricted(effects, found[4], setting) if found[4] else effects


@_shape(r"for each color among permanents you control, add one mana of that color")
def _add_each_colour(found: Found, setting: Setting) -> list[Effect]:
    return adding.each_colour_in_play(setting)


@_shape(
    rf"(?:you )?create ({NUMBER}) (?:colorless )?(?:Treasure|Gold) "
    r"(?:(?:artifact )?tokens?|artifacts?)"
    r'(?:(?: with|\. they have|\. it has) "[^"]*: Add one mana of any color\.")?'
)
def _treasure(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("add", mana=(Mana(adding.EVERY_COLOUR, lasts=True),) * number(found[1])))


@_shape(
    rf"create ({NUMBER}) [01]/1 colorless Eldrazi (?:Spawn|Scion) creature tokens?"
    r'(?: with|\. they have|\. it has) "Sacrifice ~: Add \{[C1]\}\."'
)
def _spawn(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("add", mana=(Mana("C", lasts=True),) * number(found[1])))


def _tokens(count: str, name: str, types: set[str], *abilities: Ability) -> list[Effect]:
    traits = traits_of(frozenset({*types, "token", f"name:{name} token"}))
    token = Permanent(traits, abilities=abilities)
    return doing(Step("token", number(count), to="play", creates=token))


@_shape(
    rf"(?:you )?create ({NUMBER}) (?:tapped )?\d+/\d+ ([\w ]+? creature) tokens?"
    r"(?: with (?:flying|vigilance|haste|trample|lifelink|deathtouch|reach|menace|defender))?"
)
def _creature_tokens(found: Found, setting: Setting) -> list[Effect]:
    words = found[2].split()
    name = " ".join(word for word in words if word.istitle()) or "creature"
    return _tokens(found[1], name, {*map(str.lower, words), IDLE} - {"and"})


@_shape(rf"(?:you )?create ({NUMBER}) (Food|Clue|Blood) tokens?|investigate")
def _artifact_tokens(found: Found, setting: Setting) -> list[Effect]:
    name, draw = (found[2] or "Clue").title(), Step("draw")
    abilities = {
        "Clue": [Ability((draw,), Cost(generic=2), taps=False, sacrifices=True)],
        "Blood": [Ability((Step("discard"), draw), Cost(generic=1), sacrifices=True)],
    }
    return _tokens(found[1] or "one", name, {"artifact", name.lower()}, *abilities.get(name, ()))


@_shape(
    r"each player reveals the top card of their library\. for each nonland card revealed this way, "
    r"add \{([WUBRGC])\}"
)
def _add_for_revealed(found: Found, setting: Setting) -> list[Effect]:
    players = 4 if setting.is_multiplayer else 2
    return [adding.adding(found[1] * (players // 2))._replace(assumes=(assumed.HALF_ARE_LANDS,))]


@_shape(
    rf"{_SEARCH}(a [^.]*?card) and put it ({_PLACE})\. each opponent may search [^.]+\. "
    r"for each opponent who [^.]+\. then each player who searched [^.]+"
)
def _search_with_offer(found: Found, setting: Setting) -> list[Effect]:
    step = Step("search", cards=kinds_of(found[1]), to=_destination(found[2]))
    return [Effect((step,), assumes=(assumed.OPPONENTS_DECLINE,))]


@_shape(
    rf"{_SEARCH}up to two ([^.]+? cards){_REVEAL}put one ({_PLACE}) and the other ({_PLACE})"
    rf"{_SHUFFLE}"
)
def _search_for_two_places(found: Found, setting: Setting) -> list[Effect]:
    kinds = kinds_of(found[1])
    return doing(*[Step("search", cards=kinds, to=_destination(found[at])) for at in (2, 3)])


@_shape(
    rf"{_SEARCH}(?:up to )?({NUMBER}) ([^.]*?cards?[^.,]*?){_REVEAL}put {_THEM} ({_PLACE})"
    rf"{_SHUFFLE}(?:\. then if ([^.,]+), untap that land)?"
)
def _search(found: Found, setting: Setting) -> list[Effect]:
    count, to = number(found[1]), _destination(found[3])
    test = condition_of(found[4]) if found[4] else None
    choices: list[list[Kinds]]
    if found[2] == "basic land cards that share a land type":
        types = setting.land_types or ("forest",)
        choices = [[(frozenset({"basic", kind}),)] * count for kind in types]
    else:
        choices = [[kinds_of(part) for part in re.split(r",? and an? |, an? ", found[2])] * count]
    return [
        Effect(tuple(Step("search", cards=kinds, to=to, untapped_if=test) for kinds in choice))
        for choice in choices
    ]


@_shape(
    rf"{_SEARCH}an? ([^.]*?card[^.,]*?)(?:,? (?:and )?reveal {_THEM})?(?:, then|\. then|\.) "
    rf"shuffle(?: and|, then) put {_THEM} on top(?: of it)?"
)
def _search_to_top(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("search", cards=kinds_of(found[1]), to="top"))


@_shape(rf"{_YOU}draws? ({NUMBER}) (?:additional )?cards?")
def _draw(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("draw", number(found[1])))


@_shape(rf"(?:you |each player )?discards? ({NUMBER}) cards?")
def _discard(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("discard", number(found[1])))


@_shape(r"discard your hand|each player discards their hand")
def _discard_hand(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("discard hand"))


@_shape(rf"put ({NUMBER}) cards? from your hand on top of your library(?: in any order)?")
def _put_back(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("put back", number(found[1])))


@_shape(r"(?:you )?(scry|surveil) ([1-9])")
def _scry(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("scry" if found[1].lower() == "scry" else "surveil", int(found[2])))


@_shape(
    rf"(?:you may |you |each player )?mills? ({NUMBER}) cards?"
    rf"|put the top (?:card|({NUMBER}) cards) of your library into your graveyard"
)
def _mill(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("mill", number(found[1] or found[2] or "one")))


def _look(found: Found, takes: int, cards: str | None, place: str, rest: str) -> list[Effect]:
    kinds = None if cards is None else kinds_of(cards)
    step = Step("look", number(found[1]), takes, kinds, _destination(place))
    return doing(step._replace(rest="bottom" if "bottom" in rest else "graveyard"))


@_shape(rf"{_TOP}put ({NUMBER})(?: of them| of those cards)? (into your hand){_REST}")
def _look_and_take(found: Found, setting: Setting) -> list[Effect]:
    return _look(found, number(found[2]), None, found[3], found[4])


@_shape(
    rf"{_TOP}(?:you may )?(?:put|reveal) (?:up to )?({NUMBER}|all|any number of) "
    rf"([^.]*?cards?[^.]*?) (?:from among them|revealed this way)(?: and put {_THEM})? "
    rf"({_PLACE}){_REST}"
)
def _look_for_kinds(found: Found, setting: Setting) -> list[Effect]:
    takes = found[1] if found[2] in ("all", "any number of") else found[2]
    if "and/or" in found[3] and number(takes) == 1:
        raise UnreadError  # One card of each kind.
    return _look(found, number(takes), found[3], found[4], found[5])


@_shape(rf"{_TOP}put them back in any order\. you may shuffle\. draw a card")
def _reorder_and_draw(found: Found, setting: Setting) -> list[Effect]:
    step = Step("look", number(found[1]), 1, rest="shuffle")
    return [Effect((step,), assumes=(assumed.LOOK_AND_SHUFFLE,))]


@_shape(rf"you may play (?:up to )?({NUMBER}) additional lands? this turn")
def _extra_land(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("extra land", number(found[1])))


@_shape(
    rf"{_YOU}put (?:up to )?({NUMBER}) ([^.]*?cards?) from (?:your|their) hand "
    r"(onto the battlefield(?: tapped)?)"
)
def _deploy(found: Found, setting: Setting) -> list[Effect]:
    step = Step("deploy", cards=kinds_of(found[2]), to=_destination(found[3]))
    return doing(*[step] * number(found[1]))


@_shape(rf"return ({NUMBER}) lands? you control to (?:its|their) owner's hand")
def _return_land(found: Found, setting: Setting) -> list[Effect]:
    return doing(*[Step("return", cards=LANDS)] * number(found[1]))


@_shape(rf"sacrifice ({NUMBER}) lands?")
def _sacrifice_lands(found: Found, setting: Setting) -> list[Effect]:
    return doing(*[Step("sacrifice", cards=LANDS)] * number(found[1]))


@_shape(r"you may sacrifice a land\. if you do")
def _may_sacrifice_land(found: Found, setting: Setting) -> list[Effect]:
    return [Effect((Step("sacrifice", cards=LANDS),), assumes=(assumed.ALWAYS_SACRIFICE,))]


@_shape(r"untap (?:another )?target (land|basic land|Forest|Plains|Island|Swamp|Mountain)")
def _untap_land(found: Found, setting: Setting) -> list[Effect]:
    effects = adding.mana_of_lands(found[1], setting)
    return [effect.then(Effect(assumes=(assumed.UNTAP_AS_MANA,))) for effect in effects]


@_shape(r"untap (two|three) target lands")
def _untap_lands(found: Found, setting: Setting) -> list[Effect]:
    count = number(found[1])
    lands = Effect((), (Condition("play", LANDS, count),), (assumed.DOUBLED_COLOURS,))
    return [adding.adding([setting.identity or "C"] * count).then(lands)]


@_shape(
    r"if [^.,]*(?:in your graveyard|exiled with ~|with power \d or greater), "
    r"(?:add [^.]+|instead search [^.]+)|add [^.]+ instead if [^.]+ in your graveyard"
    r"|you may behold [^.]+\. if you do, untap that land"
)
def _bonus(found: Found, setting: Setting) -> list[Effect]:
    return [Effect(assumes=(assumed.NO_BONUS,))]


@_shape(r"(?:if|when) (?:(?:that|this) mana is spent|you spend this mana) [^.]+")
def _rider(found: Found, setting: Setting) -> list[Effect]:
    return [Effect(assumes=(assumed.NO_RIDER,) if matters(found[0]) else ())]


@_shape(
    r"(?:you |target player )?loses? \d life|(?:~|it) deals \d damage to you"
    r"|you get a poison counter"
)
def _lose_life(found: Found, setting: Setting) -> list[Effect]:
    return [Effect(assumes=(assumed.LIFE,))]


@_shape(
    r"(?:you |target player )?gains? \d+ life|you get (?:\{E\})+|proliferate"
    r"|(?:each|target) opponent (?:loses \d life|gains \d life|discards \w+ cards?)"
    r"|each opponent (?:who didn't )?draws a card"
    r"|(?:~|it) deals \d damage to (?:any target|(?:each|target) (?:opponent|player))"
    r"(?: or planeswalker)?"
    r"|creatures you control (?:get \+\d/\+\d|gain \w+) until end of turn"
    r"|put a (?:\+1/\+1|\w+) counter on ~|prevent all combat damage that would be dealt this turn"
    r"|exile (?:target player's graveyard|all graveyards|all cards from all graveyards)"
)
def _changes_nothing(found: Found, setting: Setting) -> list[Effect]:
    return [Effect()]
