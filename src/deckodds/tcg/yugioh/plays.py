"""The plays that a card offers, by the game's rules: Summons, activations and effects."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from deckodds.cards.program import Condition, Step
from deckodds.tcg.yugioh.effects import ReadEffect
from deckodds.tcg.yugioh.parts import Part, Scene, branching, in_turn, kinds_of
from deckodds.tcg.yugioh.printed import Printed
from deckodds.tcg.yugioh.read_card import ReadCard
from deckodds.tcg.yugioh.timing import Summon

NORMAL_SUMMON = "normal summon"  # The group, as an effect names it in `once normal summon`.

_ZONES = 5  # For monsters.
_MONSTER_EFFECT = Part(deeds=frozenset({"monster effect"}))
_A_TURN_OLD = Part(needs=(Condition("age", least=1),))


class Play(NamedTuple):
    """`part.source` is where the card is, and `part.goes` where it ends up, if it moves."""

    verb: Summon | Literal["activate", "Set", "use"]
    part: Part


def plays_of(read: ReadCard, scene: Scene) -> list[Play]:
    card = read.card
    found = list(_effects_at_will(card, read))
    if read.obstacles or "equip" in card.words:
        return [play for play in found if play.part.source != "play"]
    return [*(_summons if card.is_monster else _activations)(card, read, scene), *found]


def _effects_at_will(card: Printed, read: ReadCard) -> Iterator[Play]:
    for at, effect in read.effects.items():
        for part in effect.parts if effect.timing.event == "at will" else ():
            source = part.source or ("play" if card.stays else None)
            is_spent = source == "play" or part.goes not in (None, "play")
            if at == read.activation or part.goes == "play" or not source or not is_spent:
                continue
            part = part._replace(source=source).then(_MONSTER_EFFECT if card.is_monster else Part())
            if part.goes == "hand" and not part.limits:  # It is only revealed.
                part = part._replace(limits=(f"effect {at} of {card.name}",))
            is_set = source == "play" and "trap" in card.words
            yield Play("use", part.then(_A_TURN_OLD) if is_set else part)


def _summons(card: Printed, read: ReadCard, scene: Scene) -> Iterator[Play]:
    ways: list[tuple[Summon, Part]] = []
    if card.can_be_normal_summoned and "level" in card.numbers:
        normal = Part(deeds=frozenset({"Normal Summon"}), limits=(NORMAL_SUMMON,))
        tributes = (card.numbers["level"] > 4) + (card.numbers["level"] > 6)
        free = read.without_tribute if tributes else [Part()]
        ways += [("Normal Summon", normal.then(part)) for part in free]
        if tributes:
            others = kinds_of(scene.select("monster") & ~scene.own)
            paid = Part(
                (),
                (Step("sacrifice", cards=others),) * tributes,
                (Condition("play", others, tributes),),
            )
            ways.append(("Tribute Summon", normal.then(paid)))
    for effect in read.effects.values():
        own = [part for part in effect.parts if (part.source, part.goes) == ("hand", "play")]
        ways += [("Special Summon", part) for part in own if effect.timing.event == "at will"]
    room = Part(needs=(Condition("play", kinds_of(scene.select("monster")), most=_ZONES - 1),))
    for summon, part in ways:
        arrival = part.then(read.on_arrival).then(Part() if summon == "Tribute Summon" else room)
        parts = [arrival._replace(source="hand", goes="play")]
        for effect in read.effects.values():
            if summon in effect.timing.summons:
                parts = _with_trigger(
                    parts, effect._replace(parts=in_turn(effect.parts, [_MONSTER_EFFECT]))
                )
        yield from (Play(summon, each) for each in parts)


def _with_trigger(arrivals: list[Part], effect: ReadEffect) -> list[Part]:
    """Each way to arrive with the effect that this sets off, and without it if that is legal."""
    found = []
    for arrival in arrivals:
        for part in (each for each in effect.parts if not each.goes and not each.source):
            if arrival.steps and part.needs:  # What was paid to arrive cannot be paid again.
                part = branching("if", [part], ", ".join(part.words))
            found.append(arrival.then(part))
    can_be_idle = any(part.limits or part.needs or part.is_idle for part in effect.parts)
    return [*found, *arrivals] if effect.is_optional or can_be_idle else found


def _activations(card: Printed, read: ReadCard, scene: Scene) -> Iterator[Play]:
    parts = [read.on_arrival]
    if card.stays:
        for effect in read.effects.values():
            if effect.timing.event == "activation":
                parts = (
                    _with_trigger(parts, effect)
                    if effect.is_optional
                    else in_turn(parts, effect.parts)
                )
        parts = in_turn(_replacing_a_field_spell(card, scene), parts)
    elif read.activation in read.effects:
        own = read.effects[read.activation]
        usable = [part for part in own.parts if not part.goes and own.timing.event != "summon"]
        parts = in_turn(parts, usable)
    else:
        parts = []
    limits = [Part(limits=(f"activation {n} of {card.name}",)) for n in range(read.activations)]
    parts = in_turn(parts, limits or [Part()])
    if "trap" not in card.words:
        goes: Literal["play", "graveyard"] = "play" if card.stays else "graveyard"
        yield from (Play("activate", part._replace(source="hand", goes=goes)) for part in parts)
        return
    yield Play("Set", Part(source="hand", goes="play"))
    for part in (each for each in parts if each.gains):
        # A counter marks a Continuous Trap that has been turned face-up.
        once = Part(steps=(Step("counter"),), needs=(Condition("counters", most=0),))
        part = (once if card.stays else Part(goes="graveyard")).then(part).then(_A_TURN_OLD)
        yield Play("activate", part._replace(source="play"))


def _replacing_a_field_spell(card: Printed, scene: Scene) -> list[Part]:
    """The card is on the field by the time of these steps, so a copy of it is a case apart."""
    if "field" not in card.words:
        return [Part()]
    own, others = kinds_of(scene.own), scene.select("Field Spell") & ~scene.own
    replacing = (Step("sacrifice", cards=kinds_of(others)),) if others else ()
    return [
        Part(steps=replacing, needs=(Condition("play", own, most=0),)),
        Part(steps=(Step("sacrifice", cards=own),), needs=(Condition("play", own, 1),)),
    ]
