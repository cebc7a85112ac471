"""From the plays of a list's cards to their programs."""

from collections.abc import Sequence
from typing import Literal

from deckodds.cards.program import (
    Ability,
    CardProgram,
    Condition,
    Permanent,
    Step,
    Trigger,
    Way,
    within,
)
from deckodds.tcg.yugioh.parts import Lock, Part, cards_of
from deckodds.tcg.yugioh.plays import Play
from deckodds.tcg.yugioh.read_card import ReadCard

Role = Literal["starter", "hand trap", ""]

_NO_DRAWS = Lock("draw", before=True)  # The machine has this one built in, but for abilities.


def programs_of(
    reads: Sequence[ReadCard], plays: Sequence[list[Play]], roles: Sequence[Role]
) -> list[CardProgram]:
    """Each argument has an item for each card of the list."""
    usable = _with_locks([[play for play in own if not play.part.is_idle] for own in plays])
    traits = _traits([play.part for own in usable for play in own])
    return [
        _program(frozenset(t for t in traits if cards_of(t) >> at & 1), own, read, role)
        for at, (own, read, role) in enumerate(zip(usable, reads, roles, strict=True))
    ]


def _not_noted(name: str) -> Condition:
    return Condition("noted", (frozenset({name}),), most=0)


def _with_locks(plays: list[list[Play]]) -> list[list[Play]]:
    """A lock and a play that it forbids each leave a note, which the other then looks for."""
    locks = dict.fromkeys(lock for own in plays for play in own for lock in play.part.locks)
    on_field = [play.part for own in plays for play in own if play.part.source == "play"]
    if not any(_NO_DRAWS in part.locks for part in on_field):
        locks.pop(_NO_DRAWS, None)
    for number, lock in enumerate(locks):

        def breaks(card: int, part: Part, lock: Lock = lock) -> bool:
            return (
                lock.deed == "anything" or lock.deed in part.deeds
            ) and not lock.spared >> card & 1

        if not any(breaks(card, play.part) for card, own in enumerate(plays) for play in own):
            continue
        locked, broken = f"lock {number}", f"what lock {number} forbids"
        for card, own in enumerate(plays):
            for at, (verb, part) in enumerate(own):
                roles = [(locked, broken, lock.after, lock.before)] * (lock in part.locks)
                roles += [(broken, locked, lock.before, lock.after)] * breaks(card, part)
                notes = tuple(Step("note", name=name) for name, _, tells, _ in roles if tells)
                needs = tuple(_not_noted(name) for _, name, _, asks in roles if asks)
                own[at] = Play(verb, Part(steps=notes, needs=needs).then(part))
    return plays


def _traits(parts: Sequence[Part]) -> set[str]:
    """Those that any step or condition looks for."""
    steps = list(within(step for part in parts for step in part.steps))
    tests = [*(part.needs for part in parts), *(o.needs for step in steps for o in step.options)]
    kinds = [step.cards for step in steps if isinstance(step.cards, tuple)]
    kinds += [need.kinds for test in tests for need in test if need.among != "noted"]
    return {trait for each in kinds for kind in each for trait in kind}


def _program(traits: frozenset[str], plays: list[Play], read: ReadCard, role: Role) -> CardProgram:
    abilities = [_ability(play, _worth(play, role)) for play in plays if play.part.source == "play"]
    triggers = (Trigger("turn begins", (Step("leave"),)),) if read.returns else ()
    # A Trap is face down, so nothing counts it for its name or its type.
    permanent = Permanent(
        frozenset() if "trap" in read.card.words else traits,
        abilities=tuple(abilities),
        triggers=triggers,
    )
    ways = [
        Way(
            kind="ability" if verb == "use" else "spell",
            steps=part.steps,
            permanent=permanent if part.goes == "play" else None,
            needs=part.needs,
            groups=part.limits,
            no_draws=_NO_DRAWS in part.locks,
            name=verb,
            worth=_worth(Play(verb, part), role),
            source="graveyard" if part.source == "graveyard" else "hand",
            goes=part.goes if part.goes and part.goes != "play" else "graveyard",
        )
        for verb, part in plays
        if part.source != "play"
    ]
    return CardProgram(traits, tuple(dict.fromkeys(ways)))


def _worth(play: Play, role: Role) -> float:
    """To a player with no goal, who also misses any card that it gives up."""
    if role == "hand trap" and play.verb != "Set" and not play.part.gains:
        return -1
    worths = {"Tribute Summon": 0.5, "Set": 0.7, "use": 0}
    return (
        worths.get(play.verb, 1) + play.part.gains + 2 * (role == "starter" and play.verb != "use")
    )


def _ability(play: Play, worth: float) -> Ability:
    """It taps, so even one with no limit is used only once a turn."""
    verb, part = play
    notes = tuple(Step("note", name=limit) for limit in part.limits)
    leaving = (
        (Step("leave", to=part.goes),) if part.goes not in (None, "graveyard") and part.goes else ()
    )
    return Ability(
        steps=(*notes, *leaving, *part.steps),
        sacrifices=part.goes == "graveyard",
        needs=(*part.needs, *map(_not_noted, part.limits)),
        name=verb,
        worth=worth,
    )
