"""The ways to pay a price that are worth trying."""

from collections.abc import Iterable

from deckodds.play.compiled_parts import Price
from deckodds.play.compiled_rules import CompiledRules
from deckodds.play.exact.counts import Counts, minus, only, samples
from deckodds.play.exact.meter import Meter


class Payments:
    def __init__(self, compiled: CompiledRules, meter: Meter, *, more_is_better: bool) -> None:
        """`more_is_better` says that no mana left in the pool can hurt the goal."""
        self._meter = meter
        uses = {compiled.lasting}
        for price in compiled.all_prices():
            uses |= {price.payers, *[units for units, _ in price.pips]}
        tapping = {each.source for each in compiled.actions if each.taps}
        uses |= {1 << unit for piece in tapping for unit in compiled.pieces[piece].units}
        can = [
            sum(1 << at for at, units in enumerate(uses) if units >> unit & 1)
            for unit in range(compiled.units)
        ]
        # Pairs of units, of which the first does all that the second does.
        self._better = [
            (good, poor)
            for good in range(compiled.units if more_is_better else 0)
            for poor in range(compiled.units)
            if not can[poor] & ~can[good] and (can[good], good) > (can[poor], poor)
        ]
        self._found: dict[object, list[Counts]] = {}

    def pools_left(self, price: Price, pool: Counts, play: tuple[int, ...]) -> list[Counts]:
        """What each payment leaves of the pool, but for those that another is sure to beat."""
        pips, generic, payers, discounts, *_ = price
        if discounts:
            generic = max(0, generic - sum([less * play.count(at) for at, less in discounts]))
        key = (pips, generic, payers, pool)
        found = self._found.get(key)
        if found is None:
            found = self._found[key] = self._pay([*pips, (payers, generic)], pool)
            self._meter.charge(3, 300 + 100 * len(found))
        return found

    def _pay(self, parts: Iterable[tuple[int, int]], pool: Counts) -> list[Counts]:
        pools = {pool: None}
        for units, count in parts:
            before, pools = pools, {}
            for each in before:
                for _, spent in samples(only(each, units), count):
                    self._meter.charge(5 + len(self._better) / 4)
                    pools[minus(each, spent)] = None
        return [left for left in pools if not any(map(pools.__contains__, self._swaps(left)))]

    def _swaps(self, pool: Counts) -> Iterable[Counts]:
        for good, poor in self._better:
            if pool[poor]:
                better = list(pool)
                better[good] += 1
                better[poor] -= 1
                yield tuple(better)
