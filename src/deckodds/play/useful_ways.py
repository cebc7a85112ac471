"""What a deck's rules look at, and so which ways to play its cards could make a difference."""

from collections import defaultdict
from collections.abc import Mapping

from deckodds.cards import program as r
from deckodds.cards.steps import empties_hand, moves_of, names_permanents, takes_permanents
from deckodds.cards.walking import parts

_LENT, _OUT_OF_THE_WAY = ("lent", "lent longer"), ("graveyard", "exile", "aside", "face down")


def minds_the_hand(rules: r.Rules) -> bool:
    """Whether it could ever help just to get a card out of the hand."""
    programs = (*rules.cards.values(), *rules.targets.values())
    steps = tuple(parts(programs, r.Step))
    return (
        any(map(empties_hand, steps))
        or any(each.among == "hand" for each in parts(steps, r.Condition))
        or any(
            each.among in ("hand", "lands played") and each.most is not None
            for each in parts(programs, r.Condition)
        )
    )


def plays_from_elsewhere(rules: r.Rules) -> bool:
    """Whether a card that is not held could come to be, just by being played."""
    programs = (*rules.cards.values(), rules.setup)
    return any(step.to in _LENT or step.rest in _LENT for step in parts(programs, r.Step)) or any(
        way.source != "hand" or way.goes in _LENT for way in parts(programs, r.Way)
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
    found += [(frozenset({"creature"}),) for _ in parts(rules, r.Grant)]
    found += [each.only_for for each in parts(rules, r.Mana)]
    found += [kinds for each in parts(rules, r.Permanent) for kinds, _ in each.discounts]
    return list(dict.fromkeys(found))


def _watched(rules: object) -> dict[str, list[r.Kinds]]:
    """By place, the kinds of card that a condition counts there, or a step may take from there."""
    found = defaultdict[str, list[r.Kinds]](list)
    for condition in parts(rules, r.Condition):
        found[condition.among].append(condition.kinds)
    found["spells cast"] += [each.kinds for each in parts(rules, r.Trigger) if each.event == "cast"]
    for step in parts(rules, r.Step):
        for move in moves_of(step):
            found[move.source].append(step.cards if isinstance(step.cards, tuple) else r.ANY)
    return found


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
    steps = list(parts(rules, r.Step))
    taken = [s.cards for s in steps if takes_permanents(s) and s.kind != "return"]
    taken += [r.ANY for step in steps if step.kind == "leave" and step.to != "hand"]
    return [
        each.traits
        for each in parts(rules, r.Permanent)
        if any(ability.sacrifices for ability in each.abilities)
        or any(isinstance(kinds, tuple) and r.is_of(each.traits, kinds) for kinds in taken)
    ]


def useful(
    programs: Mapping[int, r.CardProgram], others: object, wanted: int
) -> dict[int, r.CardProgram]:
    """The programs, less the ways to play that could change nothing but the size of the hand.

    `others` has the rest of the rules, and `wanted` the cards that keep every way.
    """
    watched = _watched((*programs.values(), others))
    noted = frozenset().union(*(kind for kinds in watched["noted"] for kind in kinds))

    def is_noticed(way: r.Way, program: r.CardProgram) -> bool:
        """Whether it matters that the card is played, whatever it does."""
        places = ["spells cast"] if way.kind == "spell" else []
        places += [] if way.source == "hand" else [way.source.replace("discarded", "graveyard")]
        if not way.permanent:
            if way.goes not in _OUT_OF_THE_WAY or any(w.source == way.goes for w in program.ways):
                return True
            places.append(way.goes)
        return not noted.isdisjoint(way.groups) or any(
            r.is_of(program.traits, kinds) for each in places for kinds in watched[each]
        )

    ways = [
        way
        for card, each in programs.items()
        for way in each.ways
        if way.steps or way.permanent or wanted >> card & 1 or is_noticed(way, each)
    ]
    rules = (*ways, others, *(each.permanent for each in programs.values()))
    counted, victims = _counted_in_play(rules), _victims(rules)
    mourned = any("dies" in each.event for each in parts(rules, r.Trigger))
    keeps_deaths = mourned or bool(watched["graveyard"])

    def matters(way: r.Way, program: r.CardProgram) -> bool:
        if way.steps or way.kind == "land" or is_noticed(way, program):
            return True
        if way.permanent is None:
            return False
        # Without this way, a step must still put the card into play as the same thing.
        rest = program._replace(ways=tuple(each for each in program.ways if each is not way))
        return any(
            not each.is_plain or any(r.is_of(each.traits, kinds) for kinds in (r.LANDS, *counted))
            for each in (way.permanent, rest.permanent)
        )

    found = {}
    for card, program in programs.items():
        ways = [_without_idle_deaths(way, victims) for way in program.ways]
        ways = [way.without_idle_steps(counted, keeps_deaths=keeps_deaths) for way in ways]
        program = program._replace(ways=tuple(ways))
        for _ in range(2):  # One way may matter only for the sake of another, which does not.
            ways = [way for way in program.ways if wanted >> card & 1 or matters(way, program)]
            program = program._replace(ways=tuple(ways))
        found[card] = program
    return found
