"""The order in which to deal classes. A walk's states multiply with what it leaves half-decided."""

from collections.abc import Sequence

from deckodds.exact.machine import Machine
from deckodds.model.cards import members

_MOST_COMPARISONS = 150_000


def finishing_order(machine: Machine, touched: Sequence[int], ignoring: int = 0) -> list[int]:
    """An order of classes, given the fields that each touches, which finishes subformulas early."""
    count = len(touched)
    if count < 3 or count * (count + len(machine.nodes)) > _MOST_COMPARISONS:
        # Leaves are numbered as the question mentions them, which keeps related cards together.
        return sorted(range(count), key=lambda index: touched[index] & -touched[index])
    groups: dict[int, None] = {}
    for support in dict.fromkeys([node.support & ~ignoring for node in machine.nodes]):
        group = sum([1 << index for index, fields in enumerate(touched) if fields & support])
        if 1 < group.bit_count() < count:
            groups[group] = None
    unfinished = list(groups)
    belongs = [0] * count
    for number, group in enumerate(unfinished):
        for index in members(group):
            belongs[index] |= 1 << number
    order: list[int] = []
    waiting = list(range(count))
    unopened, nearly_done = -1, 0
    while waiting:
        costs = [
            3 * (own & unopened).bit_count() - 2 * (own & nearly_done).bit_count() - own.bit_count()
            for own in [belongs[index] for index in waiting]
        ]
        if order and min(costs) >= 0:  # Finish what is open before turning to something apart.
            costs = [
                cost if belongs[index] & ~unopened else cost + 3 * count
                for index, cost in zip(waiting, costs, strict=True)
            ]
        least = min(costs)
        best = waiting[costs.index(least)]
        if order and costs.count(least) > 1:  # Of equals, take one from the group nearest its end.
            tied = sum([1 << i for i, cost in zip(waiting, costs, strict=True) if cost == least])
            begun = [unfinished[n] for n in members(~unopened) if unfinished[n] & tied]
            best = next(members(min(begun, key=int.bit_count, default=tied) & tied))
        waiting.remove(best)
        order.append(best)
        unopened &= ~belongs[best]
        for number in members(belongs[best]):
            unfinished[number] ^= 1 << best
            if unfinished[number].bit_count() == 1:
                nearly_done |= 1 << number
    return order
