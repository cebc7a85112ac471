"""Telling which cards are ramp, from their steps."""

from deckodds.cards.program import Ability, Rules, Step, Way, within
from deckodds.cards.steps import puts_into_play

_LARGEST_RAMP_CREATURE = 4
_LAND_WORDS = {"land", "basic", "plains", "island", "swamp", "mountain", "forest", "gate", "desert"}


def ramp_cards(rules: Rules) -> list[int]:
    """The shuffled cards that can be played as ramp."""
    return [
        card
        for card, program in sorted(rules.cards.items())
        if card not in rules.commanders and any(map(is_ramp, program.ways))
    ]


def is_ramp(way: Way) -> bool:
    """Whether it is played to have more mana than a land a turn would give.

    A large creature is played for itself, and so is one that only brings some Treasure along.
    """
    is_creature = way.permanent is not None and "creature" in way.permanent.traits
    if way.kind == "land" or (is_creature and way.cost.total > _LARGEST_RAMP_CREATURE):
        return False
    steps = list(way.steps)
    if permanent := way.permanent:
        if permanent.makes or permanent.extra_lands or permanent.discounts:
            return True
        steps += [step for each in permanent.triggers for step in each.steps]
        steps = [step for step in steps if not (is_creature and step.kind == "add")]
        steps += [step for each in permanent.abilities if not _filters(each) for step in each.steps]
    return any(map(_gives_mana, within(steps)))


def is_for_a_land(step: Step) -> bool:
    return isinstance(step.cards, tuple) and any(kind & _LAND_WORDS for kind in step.cards)


def adds_mana(ability: Ability) -> bool:
    """Whether all that it does is give more mana than it costs, as a Signet's does."""
    return all(step.kind == "add" for step in ability.steps) and not _filters(ability)


def _filters(ability: Ability) -> bool:
    """Whether it only changes the colour of mana."""
    only_adds = all(step.kind == "add" and step.per is None for step in ability.steps)
    return only_adds and sum(len(step.mana) for step in ability.steps) <= ability.cost.total


def _gives_mana(step: Step) -> bool:
    if not puts_into_play(step):
        return step.kind in ("add", "extra land")
    # Among an effect's steps, which name cards by number, a tapped one is `land tapped`.
    return is_for_a_land(step) if isinstance(step.cards, tuple) else step.to == "tapped"
