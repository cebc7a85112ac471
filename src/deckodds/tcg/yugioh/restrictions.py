"""Sentences that are no effect of their own: limits, locks, and whatever else a card states.

One that is not understood, and may restrict something, stops that from being played.
"""

import re
from collections.abc import Callable
from contextlib import suppress

from deckodds.cards.program import Condition
from deckodds.tcg.reading.shapes import Found, Shapes, UnreadError
from deckodds.tcg.yugioh.card_text import NAME
from deckodds.tcg.yugioh.locks import read_lock
from deckodds.tcg.yugioh.parts import Part, Scene, kinds_of
from deckodds.tcg.yugioh.read_card import ReadCard

RESTRICTION = re.compile(r"You (?:can only|cannot|can activate up to)|If Summoned this way,")
# These never stand in a card's way.
HARMLESS = re.compile(
    r"\(.*\)|(?:This card c|C)annot be (?:Normal Summoned(?:/Set| or Set)?|Special Summoned)\."
    r"|Must (?:first )?be (?:Special|Ritual) Summoned\b.*"
    r"|You cannot activate these effects .* Chain\."
    r"|(?:.*, y|Y)ou can (?:also )?activate this card (?:from your hand|the turn it was Set).*"
    r"|This card's (?:activation|name|effect)[^.]* (?:cannot be negated|becomes)[^.]*\."
    r"|.*cannot activate [^.]* in response to [^.]*\."
)
_OPTIONAL = re.compile(r"(?:If (?!it |that |you do)|When|While|During|Once)[^:]*, you can (?!only)")
_ABOUT_THE_LAST = re.compile(r"[Tt]his effect|this way")
_ABOUT_ANY = re.compile(r"[Tt]he effects? of|each effect|(?:previous|these|this card's) effects?")
_GOES_ON = re.compile(
    r"^(?:Otherwise|Then|Also|If (?:it|that|you do|not))|\b(?:that|those) (?:card|monster|name)"
)
_LIMITING = re.compile(r"\b(?:only|must|cannot|unless)\b")
# What may bind a player for as long as the card is on the field, or keep it from getting there.
_BINDING = re.compile(
    r"\b[Yy]ou (?:cannot|must|can only)|[Nn]either player|No (?:player|card|monster)|[Ss]kip"
    r"|[Cc]annot be (?:Normal|Tribute|added|Summoned)|can only be|^(?:This card r|R)equires"
    r"|Activate (?:this card|only|by)|treated as a Normal Monster while"
    r"|(?:[Dd]estroy|[Ss]end|[Bb]anish) this (?:card|monster)(?! when)|banished instead"
    r"|[Nn]egate (?:all|the effects)|instead of (?:conducting|drawing)"
    r"|[Cc]ards (?:and effects )?cannot be (?:activated|drawn|sent|banished)"
)
_IN_BATTLE = re.compile(r"attack|battle")

_limit: Shapes[Callable[[Found, ReadCard, Scene, int], None]] = Shapes()


def read_restriction(read: ReadCard, at: int, scene: Scene) -> None:
    """Apply the sentence at a place to the card's effects, which have all been read."""
    effect, every, last = read.card.effects[at], [*read.effects], _last(read, at)
    for pattern, apply in _limit.compiled:
        if found := pattern.fullmatch(effect.text):
            return apply(found, read, scene, at)
    if HARMLESS.fullmatch(effect.text):
        return None
    is_about_any = bool(_ABOUT_ANY.search(effect.text))
    is_about_last = bool(_ABOUT_THE_LAST.search(effect.text))
    with suppress(UnreadError):
        lock = read_lock(effect.action.removeprefix("If Summoned this way, "), scene)
        if is_about_last or is_about_any or not read.card.stays:
            return read.restrict(last if is_about_last else every, lock)
        read.on_arrival = read.on_arrival.then(lock)
        return None
    read.unread.append(effect)
    if _OPTIONAL.match(effect.text):
        return None
    if (
        (is_about_any or is_about_last)
        and "opponent" not in effect.text
        and _LIMITING.search(effect.text)
    ):
        read.give_up(every if is_about_any else last)
    elif read.activation in last or _GOES_ON.search(effect.text):
        read.give_up(last)
    elif _BINDING.search(effect.text) and (effect.bullets or not _IN_BATTLE.search(effect.text)):
        read.obstacles.append(effect.text)
    return None


def _last(read: ReadCard, at: int) -> list[int]:
    """The place of what a sentence means by "this effect", if there is any."""
    effects = enumerate(read.card.effects[:at])
    return [place for place, each in effects if not RESTRICTION.match(each.text)][-1:]


@_limit(rf"You can (?:only activate (1)|activate up to (\d)) {NAME} per turn\.")
def _activations(found: Found, read: ReadCard, scene: Scene, at: int) -> None:
    read.activations = int(found[1] or found[2])


@_limit(rf"You can only control 1 {NAME}\.")
def _only_one(found: Found, read: ReadCard, scene: Scene, at: int) -> None:
    alone = Condition("play", kinds_of(scene.own), most=0)
    read.on_arrival = read.on_arrival.then(Part(needs=(alone,)))


@_limit(rf"You can only Special Summon {NAME}(?:\(s\))? once per turn(?: this way)?\.")
def _one_summon(found: Found, read: ReadCard, scene: Scene, at: int) -> None:
    summons = [place for place, each in read.effects.items() if each.parts[0].goes == "play"]
    read.restrict(summons, Part(limits=(f"Special Summon of {read.card.name}",)))


@_limit(
    rf"You can only use 1 (?:{NAME} effect|of the(?:se| following) effects of {NAME}) per turn,? "
    r"and only once that turn\."
)
def _one_effect(found: Found, read: ReadCard, scene: Scene, at: int) -> None:
    read.restrict([*read.effects], Part(limits=(f"effect of {read.card.name}",)))


@_limit(rf"You can only use ([\w ]+?) of {NAME} once per turn(?:, and cannot [^.]* Chain)?\.")
@_limit(rf"(The effect) of {NAME} can only be used once per turn\.")
def _each_effect(found: Found, read: ReadCard, scene: Scene, at: int) -> None:
    places = [place for place in read.effects if place > at or "following" not in found[1]]
    is_last = re.fullmatch(r"th(?:is|e previous|e preceding) effect", found[1])
    for place in _last(read, at) if is_last else places:
        read.restrict([place], Part(limits=(f"effect {place} of {read.card.name}",)))
