"""Sentences that search the library, or look at its top."""

import re

from deckodds.cards.phrases import CARD_TYPES
from deckodds.cards.program import (
    LANDS,
    Kinds,
    Rest,
    Step,
    Zone,
)
from deckodds.tcg.reading.effect import Effect, doing
from deckodds.tcg.reading.numbers import NUMBER, number
from deckodds.tcg.reading.shapes import Found, UnreadError
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.counts import condition_of
from deckodds.tcg.rules_text.grammar import (
    COUNTED,
    PLACE,
    THEM,
    conditional,
    destination,
    effects_of,
    shape,
)
from deckodds.tcg.rules_text.phrases import (
    cheaper_than,
    each_kind_of,
    kinds_of,
)
from deckodds.tcg.rules_text.setting import Setting

_SEARCH = r"(?:you may )?search your library(?: and/or graveyard)? for "
_REVEAL = rf"(?:[,.] reveal {THEM})?(?:,? and|,|\.) "
_SHUFFLE = r"(?:(?:[,.] then|\.|\. if you do,|\. if you search your library this way,) shuffle)?"
_TOP = rf"(?:look at|reveal) the top ({NUMBER}) cards of your library(?:\. |, then |, )"
_ONE = r"(?:you may )?(?:look at|reveal) the top card of your library"
_REST = (
    r"(?:\. (?:then )?(?:put|shuffle)|,? and|, then put) "
    r"(?:the rest|the others?|all other cards)(?: of the(?: revealed)? cards)?"
    r"(?: revealed this way)? "
    r"(on the bottom(?: of your library)?(?: in (?:any|a random) order)?"
    r"|into your graveyard|into your library)"
)
_UNTIL = r"until (?:the )?end of (?:your next )?turn|until your next end step|this turn"
_PLAY = (
    rf"(?:({_UNTIL}), )?you may (?:play|cast) (?:{THEM}|the exiled cards?|cards exiled this way)"
    rf"(?: ({_UNTIL}))?"
)


def _rest(text: str) -> Rest:
    return "bottom" if "bottom" in text else "graveyard" if "graveyard" in text else "shuffle"


def _lent(*durations: str | None) -> Zone:
    if not any(durations):
        raise UnreadError
    return "lent longer" if any("next turn" in each for each in durations if each) else "lent"


def _seen(kind: str, to: Zone, cards: Kinds | None = None, number: int = 1) -> Step:
    return Step(kind, number, cards=cards, to=to, source="seen")


@shape(
    rf"{_SEARCH}(a [^.]*?card) and put it ({PLACE})\. each opponent may search [^.]+\. "
    r"for each opponent who [^.]+\. then each player who searched [^.]+"
)
def _search_with_offer(found: Found, setting: Setting) -> list[Effect]:
    step = Step("search", cards=kinds_of(found[1]), to=destination(found[2]))
    return [Effect((step,), assumes=(assumed.OPPONENTS_DECLINE,))]


@shape(
    rf"{_SEARCH}up to two ([^.]+? cards){_REVEAL}put one ({PLACE}) and the other ({PLACE})"
    rf"{_SHUFFLE}"
)
def _search_for_two_places(found: Found, setting: Setting) -> list[Effect]:
    kinds = kinds_of(found[1])
    return doing(*[Step("search", cards=kinds, to=destination(found[at])) for at in (2, 3)])


@shape(
    rf"{_SEARCH}(?:up to )?({NUMBER}) ([^.]*?cards?(?: named ~)?[^.,]*?){_REVEAL}put {THEM} "
    rf"({PLACE})"
    rf"{_SHUFFLE}(?:\. then if ([^.,]+), untap that land)?"
)
def _search(found: Found, setting: Setting) -> list[Effect]:
    count, to = number(found[1]), destination(found[3])
    test = condition_of(found[4], setting) if found[4] else None
    sought = found[2].replace("named ~", f"named {setting.name}")
    choices: list[list[Kinds]]
    if count == COUNTED:
        return doing(Step("search", count, cards=kinds_of(sought), to=to))
    if sought == "basic land cards that share a land type":
        types = setting.land_types or ("forest",)
        choices = [[(frozenset({"basic", kind}),)] * count for kind in types]
    else:
        choices = [[kinds_of(part) for part in re.split(r",? and an? |, an? ", sought)] * count]
    return [
        Effect(tuple(Step("search", cards=kinds, to=to, untapped_if=test) for kinds in choice))
        for choice in choices
    ]


@shape(
    rf"{_SEARCH}an? ([^.]*?card[^.,]*?)(?:,? (?:and )?reveal {THEM})?(?:, then|\. then|\.) "
    rf"shuffle(?: and|, then) put {THEM} on top(?: of it)?"
)
def _search_to_top(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("search", cards=kinds_of(found[1]), to="top"))


def _look(found: Found, takes: int, cards: str | None, place: str, rest: str) -> list[Effect]:
    kinds = None if cards is None else kinds_of(cards)
    return doing(Step("look", number(found[1]), takes, kinds, destination(place), _rest(rest)))


@shape(
    rf"{_TOP}put ({NUMBER})(?: of them| of those cards)? (into your hand)"
    rf"(?:\. if ([^.,]+), put ({NUMBER}) of those cards into your hand instead)?{_REST}"
    rf"(?:\. (?:if ([^.,]+), instead put ({NUMBER}) of them into your hand and the rest [^.]+"
    r"|put each of those cards into your hand instead if ([^.]+)))?"
)
def _look_and_take(found: Found, setting: Setting) -> list[Effect]:
    plain = _look(found, number(found[2]), None, found[3], found[6])
    if not (condition := found[4] or found[7] or found[9]):
        return plain
    more = _look(found, number(found[5] or found[8] or found[1]), None, found[3], found[6])
    return conditional(condition_of(condition, setting), more, plain)


@shape(
    rf"{_TOP}(?:you may )?(?:put|reveal) (?:up to )?({NUMBER}|all|any number of) "
    rf"([^.]*?cards?[^.]*?) (?:from among them|revealed this way)(?: and put {THEM})? "
    rf"({PLACE}){_REST}"
)
def _look_for_kinds(found: Found, setting: Setting) -> list[Effect]:
    takes = found[1] if found[2] in ("all", "any number of") else found[2]
    if (each := each_kind_of(found[3]))[1:]:
        return _one_of_each(found, each, found[4], found[5])
    return _look(found, number(takes), found[3], found[4], found[5])


def _one_of_each(found: Found, each: list[str], place: str, rest: str) -> list[Effect]:
    taking = [_seen("may move", destination(place), kinds_of(kind)) for kind in each]
    last = Step("look", 0, rest=_rest(rest))
    return doing(Step("take", number(found[1]), to="seen"), *taking, last)


@shape(
    rf"{_TOP}for each card type, you may put a card of that type from among the revealed cards "
    rf"({PLACE}){_REST}"
)
def _look_for_each_type(found: Found, setting: Setting) -> list[Effect]:
    return _one_of_each(found, [*sorted(CARD_TYPES), "Kindred"], found[2], found[3])


@shape(r"choose (\w+) or (\w+)\. (reveal [^.]+\. put all )cards of the chosen type([^.]+)")
def _look_for_a_type(found: Found, setting: Setting) -> list[Effect]:
    texts = [f"{found[3]}{kind} cards{found[4]}" for kind in found.group(1, 2)]
    return [effect for text in texts for effect in effects_of(text, setting)]


@shape(
    rf"{_TOP}put one of them into your hand, put one of them on the bottom of your library, and "
    rf"exile one of them\. {_PLAY}"
)
def _look_and_share_out(found: Found, setting: Setting) -> list[Effect]:
    places: list[Zone] = ["hand", _lent(found[2], found[3]), "bottom"]
    return doing(Step("take", number(found[1]), to="seen"), *[_seen("move", to) for to in places])


@shape(rf"{_TOP}put them back in any order\. you may shuffle\. draw a card")
def _reorder_and_draw(found: Found, setting: Setting) -> list[Effect]:
    step = Step("look", number(found[1]), 1, rest="shuffle")
    return [Effect((step,), assumes=(assumed.LOOK_AND_SHUFFLE,))]


@shape(rf"{_TOP}put them back in any order(?:\. you may shuffle)?")
def _reorder(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("look", number(found[1]), number(found[1]), to="top"))


@shape(
    rf"{_ONE}\. if it's an? ([^.,]+), (you may )?(?:reveal it and )?put (?:it|that card) ({PLACE})"
    rf"(?:\. otherwise, (?:put {THEM} ({PLACE})|(draw a card)))?"
)
def _top_card(found: Found, setting: Setting) -> list[Effect]:
    taking = _seen(
        "may move" if found[2] else "move all", destination(found[3]), kinds_of(found[1])
    )
    if found[2] and (found[4] or found[5]):
        raise UnreadError
    rest = destination(found[4]) if found[4] else "hand" if found[5] else "top"
    return doing(Step("take", to="seen"), taking, _seen("move all", rest))


@shape(rf"{_ONE} and put (?:it|that card) into your hand")
def _top_card_to_hand(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("take"))


@shape(r"(?:~|it|target creature you control) explores")
def _explore(found: Found, setting: Setting) -> list[Effect]:
    sorting = _seen("may move", "graveyard"), _seen("move all", "top")
    return doing(Step("take", to="seen"), _seen("move all", "hand", LANDS), *sorting)


@shape(
    rf"(?:exile|(mill)) (?:the top )?(?:a )?(?:card|({NUMBER}) cards)"
    rf"(?: of your library)?\. {_PLAY}"
)
def _exile_and_play(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("take", number(found[2] or "one"), to=_lent(found[3], found[4])))


@shape(rf"exile the top ({NUMBER}) cards of your library\. choose one(?: of them)?\. {_PLAY}")
def _exile_and_play_one(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("look", number(found[1]), 1, to=_lent(found[2], found[3]), rest="exile"))


@shape(
    rf"mill ({NUMBER}) cards(?:\. |, )(?:then )?(you may )?(?:put|return) (?:up to )?({NUMBER}) "
    r"([^.]*?cards?[^.]*?) (?:from among (?:the cards milled this way|the milled cards|them)"
    r"|milled "
    rf"this way) (?:in)?({PLACE}|to your hand)"
)
def _mill_and_take(found: Found, setting: Setting) -> list[Effect]:
    if (each := each_kind_of(found[4]))[1:]:
        return _one_of_each(found, each, found[5], "graveyard")
    return _look(found, number(found[3]), found[4], found[5], "graveyard")


@shape(
    r"reveal cards from the top of your library until you reveal an? ([^.,]+)(?:\. |, )"
    rf"(?:then )?(?:put {THEM} ({PLACE}){_REST}|put those cards into your graveyard)"
)
def _reveal_until(found: Found, setting: Setting) -> list[Effect]:
    to, rest = destination(found[2] or ""), _rest(found[3] or "graveyard")
    return doing(Step("reveal until", cards=kinds_of(found[1]), to=to, rest=rest))


def cascading(value: int) -> Step:
    return Step("reveal until", cards=cheaper_than(value), to="free")


@shape(r"discover (\d+)")
def _discover(found: Found, setting: Setting) -> list[Effect]:
    step = cascading(int(found[1]) + 1)
    return [Effect((step,)), Effect((step._replace(to="hand"),))]
