"""What the player is told of each card, piece and action. All of it follows from their steps."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from deckodds.cards.steps import (
    puts_into_play,
    reads_top,
    takes_permanents,
)
from deckodds.kernels.records import LANES, NONE, Rows, Span
from deckodds.kernels.vectors import Floats
from deckodds.model.cards import union
from deckodds.play.compiled_parts import NOTHING, Action, Op, Price, within
from deckodds.play.machine import state as s
from deckodds.play.machine.writing import TableWriter
from deckodds.play.player import records as k
from deckodds.play.player.ordering import Order
from deckodds.play.player.sight import BELOW_THE_TOP, FIRST_FREE_INPUT

# What a player with no goal gains, in mana, beside the cost of each spell that is not ramp.
_COMMANDER_REWARD, _RAMP_REWARD = 2.0, 0.1
_LAND_WORTH, _MANA_WORTH = 2.0, 1.5

_KEPT_IN = {"graveyard": s.GRAVEYARD, "aside": s.ASIDE}
_SMALL_DECK = 24  # Classes. In such a deck, it is worth knowing each card that has gone.


class Yield(NamedTuple):
    """The mana that something is good for on a later turn."""

    mana: int = 0
    units: int = 0  # Those that it could be.

    def plus(self, other: "Yield") -> "Yield":
        return Yield(self.mana + other.mana, self.units | other.units)


class FactWriter:
    def __init__(self, tables: TableWriter, counted: int) -> None:
        """`counted` has the classes that some goal counts."""
        self._tables, self._rules, self._counted = tables, tables.rules, counted
        rules = tables.rules
        self._ways, self._abilities = rules.ways, rules.abilities
        self._lanes = self._unions()
        self._yields = [self._yield_of_piece(at) for at in range(len(rules.pieces))]
        self._order = Order(rules)
        self._cards = [self._card(card) for card in range(len(rules.classes))]
        self._roles = [self._role(card) for card in range(len(rules.classes))]

    def _unions(self) -> list[int]:
        """The sets of units that Hall's theorem looks at: kinds of pip, then their unions."""
        prices = [price for each in self._rules.targets.values() for price in each]
        prices += [action.price for action in self._rules.actions]
        found = dict.fromkeys(units for price in prices for units, _ in price.pips)
        for price in dict.fromkeys(prices):
            unions: dict[int, None] = {}
            for units, _ in price.pips[:5]:
                unions |= dict.fromkeys([units, *(units | other for other in unions)])
            found |= unions
        return list(found)[:LANES]

    def _usable(self, units: Iterable[int]) -> Yield:
        usable = [unit for unit in units if self._rules.usable >> unit & 1]
        return Yield(len(usable), _mask(usable))

    def _yield_of_steps(self, ops: Iterable[Op], *, may_be_held: bool = False) -> Yield:
        """That of the lands and rocks which they find, and of the mana that they leave."""
        found, rules = Yield(), self._rules
        for op in within(ops):
            found = found.plus(self._usable(u for u in op.units if rules.lasting >> u & 1))
            if takes_permanents(op.step):
                found = found.plus(Yield(-1))
            elif op.cards and (puts_into_play(op.step) or (may_be_held and op.kind == "search")):
                pieces = [p for p in rules.pieces if p.card >= 0 and op.cards >> p.card & 1]
                units = self._usable(unit for piece in pieces for unit in piece.units).units
                found = found.plus(Yield(bool(units) and puts_into_play(op.step), units))
        return found

    def _yield_of_piece(self, at: int) -> Yield:
        piece = self._rules.pieces[at]
        mana, units = self._usable(piece.units)
        units |= _mask(unit for _, unit in piece.grants)
        for ability in self._abilities[at]:
            made = self._usable(unit for op in ability.ops for unit in op.units)
            found = self._yield_of_steps(ability.ops)
            units |= made.units | found.units
            if not ability.price.total:
                mana = max(mana, found.mana)
            if not ability.sacrifices and all(c.among == "counters" for c in ability.needs):
                mana = max(mana, made.mana - ability.price.total)
        return Yield(mana, units).plus(
            self._usable(unit for op in piece.ops_on("turn begins") for unit in op.units)
        )

    def _ops_of(self, action: Action) -> tuple[Op, ...]:
        """With those that its permanent sets off by entering."""
        has_piece = action.enters != NOTHING
        on_entry = self._rules.pieces[action.enters].ops_on("enters") if has_piece else ()
        return tuple(within(action.ops + on_entry))

    def _yield_of(self, action: Action) -> Yield:
        own = Yield() if action.enters == NOTHING else self._yields[action.enters]
        return own.plus(self._yield_of_steps(self._ops_of(action), may_be_held=True))

    def _supply(self, made: Yield) -> Floats:
        mana = max(made.mana, 1)
        return Floats(lanes=Rows(float(mana * bool(made.units & lane)) for lane in self._lanes))

    def _demand(self, price: Price) -> Floats:
        pips = [sum(n for units, n in price.pips if not units & ~lane) for lane in self._lanes]
        return Floats(lanes=Rows(map(float, pips)))

    def pips_of(self, prices: Iterable[Price]) -> int:
        return _mask(self._tables.pip_kinds[units] for each in prices for units, _ in each.pips)

    def _best_yield(self, card: int) -> Yield:
        yields = [self._yield_of(way) for way in self._ways[card]]
        units = union(each.units for each in yields)
        return Yield(max((max(each.mana, 0) for each in yields), default=0), units)

    def _is_slow(self, card: int) -> bool:
        pieces = [way.enters for way in self._ways[card] if way.kind == "land"]
        return not any(
            piece.untapped_if is not None
            and (
                self._usable(piece.units).mana
                or any(self._is_quick(a) for a in self._abilities[at])
            )
            for at, piece in ((at, self._rules.pieces[at]) for at in pieces if at != NOTHING)
        )

    def _is_quick(self, ability: Action) -> bool:
        return any(op.units or op.to == "play" or op.untapped_if for op in ability.ops)

    def _is_free_land(self, way: Action) -> bool:
        has_price = way.needs or way.price.total or way.from_turn > 1
        takes = any(takes_permanents(op.step) for op in self._ops_of(way))
        return way.kind == "land" and not has_price and not takes

    def _card(self, card: int) -> k.CardFacts:
        ways, made = self._ways[card], self._best_yield(card)
        is_land = any(way.kind == "land" for way in ways)
        spells = [w for w in ways if w.kind == "spell" and w.comes_from == "hand" and not is_land]
        usual = min(spells, key=lambda way: (bool(way.needs), way.price.total), default=None)
        price = usual and usual.price
        return k.CardFacts(
            supply=self._supply(made),
            demand=self._demand(price) if price else Floats(lanes=Rows()),
            mana=max(made.mana, is_land),
            cost=min(price.total, s.MOST_MANA + 1) if price else NONE,
            is_land=is_land,
            is_slow=self._is_slow(card),
            is_due=any(map(self._is_free_land, ways)) and all(w.kind != "spell" for w in ways),
            is_counted=bool(self._counted >> card & 1),
            pips=self.pips_of(way.price for way in ways),
        )

    def _action(self, at: int, action: Action) -> k.ActionFacts:
        made = self._usable(unit for op in action.ops for unit in op.units)
        only_adds = bool(action.ops) and all(op.kind == "add" for op in action.ops)
        is_mana = only_adds and action.enters == NOTHING and not made.units & self._rules.lasting
        own = self._usable(self._rules.pieces[action.source].units) if action.taps else Yield()
        rank, floor = self._order.rank_and_floor(at, action, is_mana=is_mana)
        finds_nothing = action.enters == NOTHING and [op.cards for op in action.ops] == [0]
        cost = action.price.total if action.kind == "spell" and not finds_nothing else 0
        if action.kind == "spell" and action.comes_from in ("aside", "free"):  # It is paid for.
            cost = max(cost, self._cards[action.card].cost)
        reward = _RAMP_REWARD * cost * (not is_mana) if action.is_ramp else float(cost)
        gives_up = action.cards_needed or any(takes_permanents(op.step) for op in action.ops)
        is_commander = action.source == NOTHING and action.card in self._rules.commanders
        return k.ActionFacts(
            rank=rank,
            floor=floor,
            score=0 if action.is_ramp else min(cost, s.MOST_MANA),
            reward=reward + action.worth + _COMMANDER_REWARD * is_commander,
            only_makes_mana=is_mana and action.source != NOTHING,
            adds_mana=is_mana
            and action.taps
            and not action.sacrifices
            and made.mana > own.mana + action.price.total,
            is_ramp=action.is_ramp and not is_commander,
            builds=cost > 0 and action.enters != NOTHING and not gives_up,
        )

    def _role(self, card: int) -> Hashable:
        """What a card is for, and what that costs."""
        ways = self._ways[card]
        if not ways:
            return None
        if self._cards[card].is_land:
            return "land", self._cards[card].is_slow
        way = min(ways, key=lambda each: each.price.total)
        later = self._abilities[way.enters] if way.enters != NOTHING else []
        ops = [*self._ops_of(way), *(op for each in later for op in each.ops)]
        found = [op.cards or 0 for op in ops if op.kind == "search"]
        if any(cards & self._counted for cards in found):
            role = "tutor"
        elif self._yield_of(way).mana > 0:
            role = "ramp"
        else:
            role = (
                "search" if found else "dig" if any(reads_top(op.step) for op in ops) else "spell"
            )
        return role, min(way.price.total, 7)

    def _counters(self, zone: int, kind: int) -> list[tuple[Hashable, int]]:
        """What a class or a piece in a zone counts towards, each with the most told apart."""
        colours = self._lanes[: min(len(self._tables.pip_kinds), 6)]
        if zone == s.BATTLEFIELD:
            made = self._yields[kind]
            totals = [(("colour", lane), 2) for lane in colours if made.units & lane]
            return [*totals, *[("mana", 12)] * made.mana, ((zone, kind), 3)]
        role, is_counted = self._roles[kind], self._cards[kind].is_counted
        own: list[tuple[Hashable, int]] = [((zone, kind), 3)]
        if zone == s.HAND:
            made, is_land = self._best_yield(kind), self._cards[kind].is_land
            totals = [(("held", lane), 1) for lane in colours if is_land and made.units & lane]
            return [*totals, *[("lands", 5)] * is_land, ((zone, role), 3), *own]
        if zone in (s.TOP, BELOW_THE_TOP, s.SEEN, s.FREE, s.LENT, s.LENT_LONGER):
            return [((zone, role), 2), *own]
        if zone in (s.COMMAND, s.PAID) or any(
            _KEPT_IN.get(way.comes_from) == zone or (way.goes == "attached" and zone == s.ATTACHED)
            for way in self._ways[kind]
        ):
            return own
        if zone == s.GRAVEYARD and self._order.buried >> kind & 1:
            return [("buried", 8), *own * is_counted]
        is_known = zone in (s.GRAVEYARD, s.BOTTOM, s.KNOWN, s.EXILE)
        # Where cards are searched for and thrown away all the time, these would be mostly noise.
        is_small = len(self._rules.classes) <= _SMALL_DECK and not self._rules.setup
        return own if is_known and (is_counted or is_small) else []

    def facts(self, instructions: int, targets: Sequence[Price]) -> k.Facts:
        rules = self._rules
        stride, room = 1 + max(len(rules.classes), len(rules.pieces)), k.MOST_INPUTS - instructions
        counted, bumps = Rows[Span](), Rows[k.Counter]()
        counters, inputs = dict[Hashable, k.Counter](), FIRST_FREE_INPUT
        reached = self._tables.zones_reached
        for zone in range(BELOW_THE_TOP + 1):
            size = len(rules.pieces if zone == s.BATTLEFIELD else rules.classes)
            for kind in range(-1, stride - 1):
                is_used = zone <= s.STACK or zone in reached or zone == BELOW_THE_TOP
                wanted = self._counters(zone, kind) if is_used and 0 <= kind < size else []
                for key, most in wanted:
                    has_room = inputs + most <= room and len(counters) < k.MOST_COUNTERS
                    if key not in counters and has_room:
                        counters[key] = k.Counter(number=len(counters), first=inputs, most=most)
                        inputs += most
                counted.add(bumps.span([counters[key] for key, _ in wanted if key in counters]))
        return k.Facts(
            stride=stride,
            counters_used=len(counters),
            evolves=any(each.goes == "evolved" for each in rules.actions)
            or any(op.to == "evolved" for op in rules.all_ops()),
            first_step=inputs,  # Last, so that a further problem moves no other input.
            inputs=inputs + instructions,
            counted=counted,
            bumps=bumps,
            cards=Rows(self._cards),
            pieces=Rows(
                k.PieceFacts(
                    supply=self._supply(made),
                    mana=made.mana,
                    worth=max(_LAND_WORTH * piece.is_land, _MANA_WORTH * made.mana),
                    cost=max(self._cards[piece.card].cost, 0) if piece.card >= 0 else 0,
                    is_fetch=piece.is_land
                    and not self._usable(piece.units).mana
                    and {each.sacrifices for each in own} == {True},
                )
                for piece, made, own in zip(
                    rules.pieces, self._yields, rules.abilities, strict=True
                )
            ),
            actions=Rows(self._action(at, each) for at, each in enumerate(rules.actions)),
            targets=Rows(
                k.TargetFacts(demand=self._demand(each), cost=min(each.total, s.MOST_MANA + 1))
                for each in targets
            ),
        )


def _mask(places: Iterable[int]) -> int:
    return union(1 << at for at in places)
