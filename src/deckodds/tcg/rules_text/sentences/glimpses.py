"""Digs that cannot be played, such as one that transforms its card, read as far as their odds.

These steps say which cards are seen and which are hits, and not what becomes of them. What an
effect `assumes` follows the card's name.
"""

import re
from collections.abc import Callable

from deckodds.cards.program import Kinds, Step
from deckodds.tcg.reading.effect import Effect, doing
from deckodds.tcg.reading.numbers import NUMBER, number
from deckodds.tcg.reading.shapes import Found, Shapes, UnreadError
from deckodds.tcg.rules_text.phrases import each_kind_of, kinds_of, named
from deckodds.tcg.rules_text.setting import Setting

glimpse = Shapes[Callable[[Found, Setting], list[Effect]]]("(?i)%s")

AS_PLAYED = "as played"  # The trait of a face, since "a creature spell" may be any face of a card.
_EMPTY_GRAVEYARD = "with an empty graveyard"

_NONLAND: Kinds = (frozenset({"nonland"}),)
_SEE = (
    rf"(?:(?:look at|reveal|exile) the top (?:card|({NUMBER}) cards) of your library"
    rf"|mill ({NUMBER}) cards?)"
)
_WORDS = r"(?:(?!\b(?:put|may|then|from|onto|into|you)\b)[^.])*?"
_KINDS = rf"{_WORDS}(?:cards?|spells?|lands){_WORDS}"
_SEEN = r"(?:revealed|milled|exiled|put into your graveyard) this way"
_TAKING = re.compile(
    rf"\b(put|reveal|exile|cast|play|return|choose|and) (?:up to )?"
    rf"(?:({NUMBER}) |all |each |any number of |(?<=cast )|(?<=play ))({_KINDS}) "
    rf"(?:from among (?:them|(?:the |those )?(?:\w+ )?cards(?: {_SEEN})?)|{_SEEN})"
    r"(?= (?:onto|into|to|on|and|without|face|this turn|until)\b|[.,]|$)(?![^.]* if )",
    re.I,
)
_THE_REST = re.compile(r"(?:the rest|all other|all (?:\w+ )?cards[\w ]*(?:not|weren't)) [^.]*")


def _kinds(text: str, verb: str = "") -> Kinds:
    """With an article each, as in "a land card or a creature card with…", kinds share nothing."""
    kinds = tuple(kind for part in re.split(",? or an? ", text) for kind in kinds_of(part))
    if "spell" in text or verb.lower() == "cast":
        as_played = {AS_PLAYED} if "spell" in text else set()
        return tuple(kind | {"nonland"} | as_played for kind in kinds)
    return tuple(kind | {AS_PLAYED} for kind in kinds) if text.endswith("lands") else kinds


def _size(found: Found) -> int:
    return number(found[1] or found[2] or "one")


@glimpse(rf"{_SEE}(.* (?:from among|{_SEEN}).*)")
def _take_from_among(found: Found, setting: Setting) -> list[Effect]:
    text, steps = _THE_REST.sub("", found[3]), [Step("take", _size(found), to="seen")]
    for verb, count, kinds in _TAKING.findall(text):
        most = number(count) if count else _size(found)
        steps += [
            Step("may move", most, cards=_kinds(each, verb), source="seen")
            for each in each_kind_of(kinds)
        ]
    if not steps[1:] or "from among" in _TAKING.sub("", text):
        raise UnreadError
    return doing(*steps)


@glimpse(rf"{_SEE}((?!.*from among).*)")
def _count_among(found: Found, setting: Setting) -> list[Effect]:
    """Each kind that it counts, or asks about, is a question of its own."""
    size = _size(found)
    counted = re.findall(rf"(?i)\b(?:for each|the number of) ({_KINDS}) {_SEEN}", found[3])
    asked = re.findall(
        rf"(?i)\bif (?:an?|at least one|one or more) ({_KINDS}) (?:is|was|are|were) {_SEEN}",
        found[3],
    )
    if not 0 < len(counted + asked) == len(re.findall(_SEEN, _THE_REST.sub("", found[3]))):
        raise UnreadError
    takings = [(size, each) for each in counted] + [(1, each) for each in asked]
    return [Effect((Step("look", size, most, _kinds(each)),)) for most, each in takings]


@glimpse(
    rf"{_SEE}(?:, then |\. (?:then )?)(?:you may )?return ({NUMBER}) ({_KINDS}) from your gr.*"
)
def _mill_and_return(found: Found, setting: Setting) -> list[Effect]:
    if not found[2] or each_kind_of(found[4])[1:] or found[0].count("from your gr") > 1:
        raise UnreadError
    step = Step("look", _size(found), number(found[3]), _kinds(found[4]))
    return [Effect((step,), assumes=(_EMPTY_GRAVEYARD,))]


@glimpse(r"(?:(?:look at|reveal|exile) the top card of your library|mill a card)(.*)")
def _check_the_top(found: Found, setting: Setting) -> list[Effect]:
    """Each kind that it asks about is a question of its own."""
    asking = r"\bif (?:it's|it is|that card is|the card is) an? "
    kinds = re.findall(rf"(?i){asking}({_KINDS})(?=\.|, (?![^.]* if )(?!or |non)|$)", found[1])
    if not kinds or len(kinds) < len(re.findall(f"(?i){asking}", found[1])):
        raise UnreadError
    return [Effect((Step("look", 1, 1, _kinds(each)),)) for each in kinds]


@glimpse(
    rf"{_SEE}\. (?:until [^.,]+, )?you may cast (?:it|that card|them|those cards)(?![^.]* if ).*"
)
def _cast_any(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("look", _size(found), _size(found), _kinds("spell")))


@glimpse(
    rf"(?:reveal|exile) cards from the top of your library until you (?:reveal|exile) ({NUMBER}) "
    rf"({_KINDS})(?:\.|, (?=then|put)|$)(?![^.]*cast[^.]* if ).*"
)
def _until(found: Found, setting: Setting) -> list[Effect]:
    if each_kind_of(found[2])[1:]:
        raise UnreadError
    return doing(Step("reveal until", number(found[1]), cards=_kinds(found[2])))


@glimpse(r"(?:play|cast) (?!lands and cast spells from)(.+?) from the top of your library(?:\..*)?")
def _play_from_the_top(found: Found, setting: Setting) -> list[Effect]:
    parts = re.split(" (?:and|or) (?:cast|play) ", found[1])
    kinds = [kind | {AS_PLAYED} for part in parts for kind in _kinds(part)]
    return doing(Step("look", 1, 1, None if found[1] == "cards" else tuple(kinds)))


@glimpse(r"hideaway(?: (\d))?")
def _hideaway(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("look", int(found[1] or 4), 1, _NONLAND, "attached"))


@glimpse(r"explores?\b.*")
def _explore(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("look", 1, 1, kinds_of("land")))


@glimpse(rf"(?:manifest|cloak) (?:(dread)|the top (?:card|({NUMBER}) cards) of your library).*")
def _face_down(found: Found, setting: Setting) -> list[Effect]:
    """Only a creature card can be turned face up."""
    takes = number(found[2] or "one")
    return doing(Step("look", 2 if found[1] else takes, takes, kinds_of("creature")))


@glimpse(r"ripple (\d)")
def _ripple(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("look", int(found[1]), int(found[1]), (frozenset({named(setting.name)}),)))
