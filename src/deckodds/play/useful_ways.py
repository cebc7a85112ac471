"""What a deck's rules look at, and so which ways to play its cards could make a difference."""

from collections.abc import Hashable, Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar, cast

from deckodds.cards import program as r
from deckodds.cards.steps import empties_hand, names_permanents, takes_permanents

Part = TypeVar("Part")


def parts(value: object, kind: type[Part]) -> Iterator[Part]:
    """Every value of a type within nested tuples, which is what programs are."""
    if isinstance(value, r.CardProgram):
        yield from _parts_of_card(value, cast(Hashable, kind))
    elif isinstance(value, tuple):
        if isinstance(value, kind):
            yield value
        for each in value:
            if each and isinstance(each, tuple):
                yield from parts(each, kind)


@lru_cache(maxsize=4096)
def _parts_of_card(program: r.CardProgram, kind: Any) -> tuple[Any, ...]:
    """A table compiles the same programs for each of its rows."""
    return tuple(parts(program[1:], kind))


def minds_the_hand(rules: r.Rules) -> bool:
    """Whether it could ever help just to get a card out of the hand."""
    programs = tuple(rules.cards.values())
    return any(map(empties_hand, parts(programs, r.Step))) or any(
        each.among in ("hand", "lands played") and each.most is not None
        for each in parts(programs, r.Condition)
    )


def _counted_in_play(rules: object) -> list[r.Kinds]:
    """The kinds of permanent that some condition, step, grant or trigger looks for."""
    found = [each.kinds for each in parts(rules, r.Condition) if each.among == "play"]
    found += [each.kinds for each in parts(rules, r.Grant)]
    found += [each.kinds for each in parts(rules, r.Trigger) if each.event == "another enters"]
    steps = [step for step in parts(rules, r.Step) if names_permanents(step)]
    return list(dict.fromkeys(found + [s.cards for s in steps if isinstance(s.cards, tuple)]))


def kinds_in(rules: object) -> list[r.Kinds]:
    """All that tell cards apart."""
    found = [r.LANDS, *_counted_in_play(rules)]
    for each in parts(rules, r.Condition):
        found += [each.kinds] if each.by == "cards" else [(kind,) for kind in each.kinds]
    found += [each.cards for each in parts(rules, r.Step) if isinstance(each.cards, tuple)]
    found += [each.kinds for each in parts(rules, r.Trigger)]
    found += [each.only_for for each in parts(rules, r.Mana)]
    found += [kinds for each in parts(rules, r.Permanent) for kinds, _ in each.discounts]
    return list(dict.fromkeys(found))


def _watched(rules: object) -> tuple[list[r.Kinds], list[r.Kinds]]:
    """The kinds of card whose casting is noticed, and those that are noticed in the graveyard."""
    conditions = list(parts(rules, r.Condition))
    spells = [each.kinds for each in parts(rules, r.Trigger) if each.event == "cast"]
    spells += [r.ANY for each in conditions if each.among == "spells cast"]
    return spells, [each.kinds for each in conditions if each.among == "graveyard"]


def _without_idle_deaths(way: r.Way, victims: list[r.Traits]) -> r.Way:
    """Less the triggers on a death that nothing brings about."""

    def can_happen(trigger: r.Trigger, own: r.Permanent) -> bool:
        if trigger.event == "dies":
            return own.traits in victims
        return trigger.event != "another dies" or any(r.is_of(v, trigger.kinds) for v in victims)

    if not (own := way.permanent) or not own.triggers:
        return way
    triggers = tuple(each for each in own.triggers if can_happen(each, own))
    return way._replace(permanent=own._replace(triggers=triggers))


def _victims(rules: object) -> list[r.Traits]:
    taken = [s.cards for s in parts(rules, r.Step) if takes_permanents(s) and s.kind != "return"]
    return [
        each.traits
        for each in parts(rules, r.Permanent)
        if any(ability.sacrifices for ability in each.abilities)
        or any(step.kind == "leave" for step in each.all_steps())
        or any(isinstance(kinds, tuple) and r.is_of(each.traits, kinds) for kinds in taken)
    ]


def useful(
    programs: Mapping[int, r.CardProgram], others: object, wanted: int
) -> dict[int, r.CardProgram]:
    """The programs, less the ways to play that could change nothing but the size of the hand.

    `others` has the rest of the rules, and `wanted` the cards that keep every way.
    """
    ways = [
        way
        for card, each in programs.items()
        for way in each.ways
        if way.steps or way.permanent or way.goes != "graveyard" or wanted >> card & 1
    ]
    rules = (*ways, others, *(each.becomes for each in programs.values()))
    counted, (watched, buried), victims = _counted_in_play(rules), _watched(rules), _victims(rules)

    def matters(way: r.Way, program: r.CardProgram) -> bool:
        permanent = way.permanent
        noticed = (watched if way.kind == "spell" else []) + ([] if permanent else buried)
        if way.steps or way.kind == "land" or any(r.is_of(program.traits, k) for k in noticed):
            return True
        if permanent is None:
            return way.goes in ("attached", "evolved", "aside")
        # Without this way, a step must still put the card into play as the same thing.
        rest = program._replace(ways=tuple(each for each in program.ways if each is not way))
        return any(
            not each.is_plain or any(r.is_of(each.traits, kinds) for kinds in (r.LANDS, *counted))
            for each in (permanent, rest.permanent)
        )

    found = {}
    for card, program in programs.items():
        ways = [_without_idle_deaths(way, victims) for way in program.ways]
        program = program._replace(ways=tuple(way.without_idle_steps(counted) for way in ways))
        ways = [way for way in program.ways if wanted >> card & 1 or matters(way, program)]
        if not any(way.source == "aside" for way in ways) and not wanted >> card & 1:
            ways = [way for way in ways if way.steps or way.goes != "aside"]
        found[card] = program._replace(ways=tuple(ways))
    return found
