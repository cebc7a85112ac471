"""Whether ranges can be dealt together at all."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from operator import or_

from deckodds.model.cards import members

_MOST_STEPS = 2_000_000


def can_be_dealt(ranges: Sequence[Sequence[int]]) -> bool | None:
    """Each range is a list of masks of two cards. None if a short search does not settle it."""
    cards = [reduce(or_, hands) for hands in ranges]
    for count in range(1, len(ranges) + 1):
        if any(reduce(or_, some).bit_count() < 2 * count for some in combinations(cards, count)):
            return False
    needs = sorted((_needs(hands, 2 * len(ranges)) for hands in ranges), key=len)
    later = [0] * (len(needs) + 1)  # The cards that matter to the players from here on.
    for at in reversed(range(len(needs))):
        later[at] = reduce(or_, needs[at], later[at + 1])
    taken, steps = {0}, 0
    for at, masks in enumerate(needs):
        steps += len(taken) * len(masks)
        if steps > _MOST_STEPS:
            return None
        taken = {
            (used | mask) & later[at + 1] for used in taken for mask in masks if not used & mask
        }
    return bool(taken)


def _needs(hands: Sequence[int], dealt: int) -> list[int]:
    """A card with more partners than the others can take is all that its player needs."""
    partners = Counter(card for hand in hands for card in members(hand))
    enough = [1 << card for card, count in partners.items() if count >= dealt - 1]
    return enough + [hand for hand in hands if not hand & sum(enough)]
