"""What a card's program needs from the deck's other cards, once they have all been read."""

from deckodds.cards.program import (
    FREE,
    CardProgram,
    Condition,
    Mana,
    Step,
    Traits,
    Trigger,
    Way,
    is_of,
)
from deckodds.cards.walking import parts
from deckodds.tcg.reading.card_reading import CardReading
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.phrases import named


def fitted_together(readings: list[CardReading], used_otherwise: set[str]) -> list[CardReading]:
    """`used_otherwise` names the cards whose text gives them a use without being cast."""
    rules = tuple((each.program, each.setup) for each in readings)
    steps = list(parts(rules, Step))
    asked = [step.cards for step in steps if isinstance(step.cards, tuple)]
    asked += [each.kinds for each in parts(rules, Condition)]
    asked += [each.kinds for each in parts(rules, Trigger)]
    words = {word for kinds in asked for kind in kinds for word in kind}
    casts_free = any(step.to == "free" for step in steps)
    colours = {
        colour
        for mana in parts(rules, Mana)
        for colour in mana.colours + mana.restricted
        if not mana.lasts
    }
    cheated = [s.cards for s in steps if s.to in ("play", "tapped") and isinstance(s.cards, tuple)]
    found = []
    for each in readings:
        program = _with_traits(each.program, words, named(each.name))
        reading = each._replace(program=_with_free_ways(program) if casts_free else program)
        has_use = each.name in used_otherwise or any(is_of(program.traits, k) for k in cheated)
        found.append(_within_colours(reading, colours) if has_use and colours else reading)
    return found


def _within_colours(reading: CardReading, colours: set[str]) -> CardReading:
    """So that nobody is told to add lands for a card that they only discard."""
    program = reading.program
    ways = tuple(way for way in program.ways if all(colours & set(pip) for pip in way.cost.pips))
    if any(way.kind == "spell" and not way.name for way in ways) or ways == program.ways:
        return reading
    program = CardProgram(program.traits, ways, program.permanent)
    return reading._replace(program=program, assumes=(*reading.assumes, assumed.NEVER_CAST))


def _with_traits(program: CardProgram, asked: set[str], name: str) -> CardProgram:
    """A card has its name, and a trait such as "nonhuman", only if some card asks for it."""

    def widened(traits: Traits) -> Traits:
        lacking = {word for word in asked if word.startswith("non") and word[3:] not in traits}
        return traits | lacking | asked & {name}

    def with_permanent(way: Way) -> Way:
        own = way.permanent
        return way._replace(permanent=own._replace(traits=widened(own.traits))) if own else way

    return CardProgram(widened(program.traits), tuple(map(with_permanent, program.ways)))


def _with_free_ways(program: CardProgram) -> CardProgram:
    """A spell that is cast for free has no X, and none of its other costs."""
    plain = [way for way in program.ways if way.kind == "spell" and not way.name]
    free = [way._replace(cost=FREE, source="free", name="for free") for way in plain]
    return program._replace(ways=tuple(dict.fromkeys([*program.ways, *free])))
