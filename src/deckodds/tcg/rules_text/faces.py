"""One face of a card: each way to play it, for each X, kicker and way to pay."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from deckodds.cards.program import FREE, Ability, Cost, Permanent, Step, Traits, Way
from deckodds.cards.steps import does_something
from deckodds.tcg.mana.costs import USUAL_X
from deckodds.tcg.mana.faces import PERMANENTS, Face
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.casting import Payment, read_casting
from deckodds.tcg.rules_text.draft import Draft
from deckodds.tcg.rules_text.permanents import read_permanent
from deckodds.tcg.rules_text.phrases import SYMBOLS, cost_of, costs_of, mana_cost
from deckodds.tcg.rules_text.relevance import matters
from deckodds.tcg.rules_text.restraint import restraint
from deckodds.tcg.rules_text.setting import Setting
from deckodds.tcg.rules_text.spells import MOST_X, read_spell
from deckodds.tcg.rules_text.wording import lines_of, with_modes

Play = tuple[Effect, Permanent | None]

_LARGEST_X, _MOST_KICKS = 9, 3
_KICKER = re.compile(rf"(Multik|K)icker ({SYMBOLS})")
_X = re.compile(r"(?<!\{)\bX\b(?!/)")
_COUNTER = re.compile(
    r"(?:[Rr]emove \w+|for each|number of|has (?:an?|no|\w+ or more)) (\S+) counters? (?:from|on) "
    r"(?:~|it\b)"
)


class FaceReading(NamedTuple):
    ways: list[Way]
    draft: Draft


def read_face(face: Face, traits: Traits, setting: Setting) -> FaceReading:
    setting, lines = _setting_of(face, setting), lines_of(face)
    draft, plays = _read(face, lines, traits, setting)
    ways, is_sized = _ways(face, lines, draft, plays, USUAL_X), False
    if "{X}" in face.cost:
        sized = list(_for_each_x(face, lines, traits, setting))
        if is_sized := len({tuple(plays) for _, _, plays in sized}) > 1:
            draft.unread = [] if not sized[-1][1].unread else draft.unread
            draft.assumes += [*sized[-1][1].assumes, assumed.X_IS_SMALL]
            ways = [way for x, own, plays in sized for way in _ways(face, lines, own, plays, x)]
        elif not any(map(does_something, ways)):  # It takes all that there is.
            values = {*range(1 if "{X}{X}" in face.cost else USUAL_X, _LARGEST_X + 1)} - {USUAL_X}
            ways += [way for x in sorted(values) for way in _ways(face, lines, draft, plays, x)]
        draft.assumes += [] if is_sized else [assumed.X_FROM_TWO]
    for kicker in filter(None, map(_KICKER.fullmatch, lines)):
        for kicks in range(1, 1 + (_MOST_KICKS if kicker[1] == "Multik" else 1)):
            own, kicked = _read(face, lines, traits, setting._replace(kicks=kicks))
            cost = mana_cost(kicker[2] * kicks)
            price = Effect(more_mana=cost.generic, more_pips=cost.pips)
            draft.unread += own.unread
            new = [(price.then(effect), p) for effect, p in kicked if (effect, p) not in plays]
            ways += [
                w._replace(name=f"kicked{f' {kicks} times' * (kicks > 1)} {w.name}".strip())
                for w in _ways(face, lines, own, new, USUAL_X)
            ]
    if "land" in face.types and draft.setting.chosen_colour:  # A reading takes the first it may.
        orders = [first + setting.colours.replace(first, "") for first in setting.colours]
        readings = [_read(face, lines, traits, setting._replace(colours=each)) for each in orders]
        ways = [way for each in readings for way in _ways(face, lines, *each, USUAL_X)]
    from_hand = [
        way._replace(steps=draft.on_cycling + way.steps) if way.name == "cycle" else way
        for way in draft.from_hand
    ]
    return FaceReading(list(dict.fromkeys(ways + from_hand)), draft)


def payments_of(face: Face, setting: Setting) -> list[Payment]:
    """Each way to pay for it from the hand."""
    casting = read_casting(lines_of(face), _setting_of(face, setting))
    return [each for each in casting.payments if each.source == "hand"]


def _setting_of(face: Face, setting: Setting) -> Setting:
    lines = lines_of(face)
    counted = [found[1] for text in lines if matters(text) and (found := _COUNTER.search(text))]
    if face.loyalty and any(re.match(r"\[?[−–-]\d", text) and matters(text) for text in lines):
        counted = ["loyalty"]
    return setting._replace(
        name=face.name,
        is_spell=not face.types & PERMANENTS,
        generic=(cost_of(face.cost) or FREE).generic,
        power=int(face.power) if face.power.isdecimal() else None,
        counter=next(iter(counted), ""),
    )


def _for_each_x(
    face: Face, lines: tuple[str, ...], traits: Traits, setting: Setting
) -> Iterator[tuple[int, Draft, list[Play]]]:
    if not any(_X.search(text) for text in lines) or any("where X is" in t for t in lines):
        return
    # Nobody pays more for X than the card that is found needs.
    lines = tuple(t.replace("value X or less", "value X") if "earch y" in t else t for t in lines)
    for x in range(0 if any(re.search("earch y.*value X", t) for t in lines) else 1, MOST_X + 1):
        yield x, *_read(face, tuple(_X.sub(str(x), text) for text in lines), traits, setting)


def _read(
    face: Face, lines: tuple[str, ...], traits: Traits, setting: Setting
) -> tuple[Draft, list[Play]]:
    casting = read_casting(lines, setting)
    draft = Draft(traits, setting, dormant=list(casting.dormant))
    held = restraint(lines, is_permanent=not setting.is_spell)
    plays: list[Play]
    if setting.is_spell:
        effects = read_spell(casting.rest, draft)
        plays = [(draft.price.then(effect), None) for effect in effects or [Effect()]]
    else:
        loyalty = int(face.loyalty) if face.loyalty.isdecimal() else None
        read_permanent(with_modes(casting.rest), draft, loyalty)
        draft.is_spoilt |= "planeswalker" in face.types and "{X}" in face.cost  # No loyalty.
        plays = [_as_played(each, draft) for each in draft.permanents()]
    if draft.is_spoilt:
        lost = [text for text in lines if matters(text) and text in casting.rest]
        for text in lost or (lines if "land" in face.types else ()):
            draft.leave_out(text)
    if assumed.NO_ANSWERS in held.assumes:
        draft.dormant, draft.unread = draft.dormant + draft.unread, []
    for effect, _ in plays:
        draft.note(effect.then(held))
    return draft, [
        (
            Effect(
                e.steps, tuple(dict.fromkeys(e.needs + held.needs)), (), e.more_mana, e.more_pips
            ),
            p,
        )
        for e, p in plays
    ]


def _ways(face: Face, lines: tuple[str, ...], draft: Draft, plays: list[Play], x: int) -> list[Way]:
    if "land" in face.types:
        toll = FREE if draft.is_spoilt else draft.toll
        return [Way("land", e.steps, toll, permanent, e.needs) for e, permanent in plays]
    casting, printed = read_casting(lines, draft.setting), costs_of(face.cost, x)
    if not printed and not casting.others:
        draft.unread += [text for text in lines if matters(text)]
    ways = [
        way._replace(name=" ".join(filter(None, [way.name, f"X={x}" * ("{X}" in face.cost)])))
        for play in plays
        for payment in casting.payments
        for cost in (printed if payment.cost is None else [FREE])
        for way in _paid(play, payment, cost, draft)
    ]
    return ways + casting.setting_aside


def _paid(play: Play, payment: Payment, printed: Cost, draft: Draft) -> Iterator[Way]:
    effect, permanent = play
    steps, goes = effect.steps, payment.goes or draft.goes
    if permanent and payment.goes:  # It is gone before it could do more.
        steps += permanent.steps_on("enters") + permanent.steps_on("dies") * (goes == "graveyard")
        permanent = None
    is_idle = not does_something(Way(steps=steps, permanent=permanent))
    if is_idle and payment.source == "graveyard":
        return
    paid = payment.then(effect)
    if payment.name and payment.off.less and not paid.of(printed).less:  # There is nothing to save.
        return
    draft.note(payment.effect)
    yield Way(
        steps=payment.effect.steps + steps,
        cost=paid.of(printed),
        permanent=permanent,
        needs=tuple(
            each for each in paid.effect.needs if each.among != "turn" or each.most is not None
        ),
        from_turn=max([1, *(each.least for each in paid.effect.needs if each.among == "turn")]),
        groups=payment.groups,
        name=payment.name,
        source=payment.source,
        goes=goes,
    )


def _as_played(permanent: Permanent, draft: Draft) -> Play:
    """An artifact that only sacrifices itself for one mana is played as a Treasure is."""
    price = Effect() if draft.is_spoilt else draft.price
    if len(permanent.abilities) == 1 and not permanent.traits & {"land", "creature"}:
        ability = permanent.abilities[0]
        mana = ability.steps[0].mana
        simplest = Ability((Step("add", mana=mana),), taps=ability.taps, sacrifices=True)
        if len(mana) == 1 and permanent == Permanent(permanent.traits, abilities=(simplest,)):
            return price.then(Effect((Step("add", mana=(mana[0]._replace(lasts=True),)),))), None
    return price, permanent
