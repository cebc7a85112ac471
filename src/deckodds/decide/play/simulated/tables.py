"""Writing a problem into a Book, which is all that the kernel is told of it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from deckodds.decide.play.simulated import records as k
from deckodds.model.cards import members
from deckodds.model.errors import LimitError
from deckodds.play.compiled_rules import Checks, CompiledRules, Op, Price

UNLIMITED = 10**6  # More cards than any deck has.

_PLACES = {
    "hand": k.TO_HAND,
    "play": k.TO_PLAY,
    "tapped": k.TO_TAPPED,
    "top": k.TO_TOP,
    "graveyard": k.TO_GRAVEYARD,
    "bottom": k.TO_BOTTOM,
    "shuffle": k.TO_SHUFFLE,
}
_AMONG = {"play": k.IN_PLAY, "hand": k.IN_HAND, "lands played": k.LANDS_PLAYED}
_MOST_PIP_KINDS = 12  # In one cost.
_SCALES = (1, 16, 256)


class Tables:
    """The columns of a Book, while they grow. Each method that adds a row gives its index."""

    def __init__(self, play: CompiledRules, cards: int) -> None:
        if play.units > k.MOST_UNITS:
            raise LimitError(
                f"This deck makes {play.units} kinds of mana; the limit is {k.MOST_UNITS}.",
                "Leave out some of the lands and rocks that have abilities of their own.",
            )
        self.columns: defaultdict[str, list[Any]] = defaultdict(list)
        self.numbers: dict[str, int] = {}
        self.longest = 0  # The most cards that a game may have to keep in order.
        self._sets: dict[tuple[int, ...], int] = {}
        self._prices: dict[Price, int] = {}
        self._pip_kinds: dict[int, int] = {}
        self._programs: dict[tuple[Op, ...], int] = {}
        for name in ("members", "checks", "groups", "rows", "discounts", "nodes", "parts"):
            self.columns[f"{name}_from"].append(0)
        self.columns["checks_from"].append(0)  # The test ALWAYS.
        self.numbers["no_members"] = self.listed(())
        self.all_cards = self.listed(range(cards))
        self._real = (1 << cards) - 1

    def row(self, **values: Any) -> int:
        for name, value in values.items():
            self.columns[name].append(value)
        return len(self.columns[next(iter(values))]) - 1

    def close(self, name: str, table: str) -> int:
        """End the stretch of a table that belongs to a new row of the column `name_from`."""
        return self.row(**{f"{name}_from": len(self.columns[table])}) - 1

    def listed(self, items: Iterable[int], *, anew: bool = False) -> int:
        """A set. With `anew`, it comes straight after the last one, even if it is known."""
        key = tuple(items)
        if anew or key not in self._sets:
            self.columns["member"] += key
            self._sets[key] = self.close("members", "member")
        return self._sets[key]

    def cards(self, classes: int | None) -> int:
        return self.all_cards if classes is None else self.listed(members(classes & self._real))

    def test(self, checks: Checks | None) -> int:
        if not checks:
            return k.NONE if checks is None else k.ALWAYS
        for among, counted, least, most in checks:
            self.row(
                check_among=_AMONG[among],
                check_set=self.listed(members(counted)) if among == "play" else self.cards(counted),
                check_least=least,
                check_most=UNLIMITED if most is None else most,
            )
        return self.close("checks", "check_among")

    def price(self, price: Price) -> int:
        if price not in self._prices:
            for units, pips in price.pips:
                if units not in self._pip_kinds:
                    self._pip_kinds[units] = self.row(pip_units=units, pip_share=0.0)
                self.row(group_kind=self._pip_kinds[units], group_pips=pips)
            self._hall_rows(price.pips)
            for piece, amount in price.discounts:
                self.row(discount_piece=piece, discount_amount=amount)
            self.close("groups", "group_kind")
            self.close("rows", "row_units")
            self.close("discounts", "discount_piece")
            pips = price.total - price.generic
            self._prices[price] = self.row(generic=price.generic, pips=pips, payers=price.payers)
        for units, pips in price.pips:
            self.columns["pip_share"][self._pip_kinds[units]] += pips
        return self._prices[price]

    def _hall_rows(self, pips: Sequence[tuple[int, int]]) -> None:
        """For each union of the units that pay some pips: all the pips that only those can pay."""
        if len(pips) > _MOST_PIP_KINDS:
            raise LimitError(f"A cost may have at most {_MOST_PIP_KINDS} different kinds of pip.")
        unions: set[int] = set()
        for units, _ in pips:
            unions |= {units, *(units | other for other in unions)}
        for union in sorted(unions):
            inside = [at for at, (units, _) in enumerate(pips) if not units & ~union]
            needed = sum(pips[at][1] for at in inside)
            self.row(row_units=union, row_pips=needed, row_groups=sum(1 << at for at in inside))

    def op(self, kind: int, number: int = 1, among: int | None = None, **more: int) -> int:
        usual = {"to": k.TO_HAND, "test": k.NONE, "per": k.NONE, "is_optional": 0}
        among = self.all_cards if among is None else among
        return self.row(op=kind, number=number, among=among, **(usual | more))

    @property
    def next_op(self) -> int:
        return len(self.columns["op"])

    def program(self, ops: tuple[Op, ...]) -> int:
        if ops not in self._programs:
            self._programs[ops] = self.next_op
            for op in ops:
                self._translate(op)
            self.op(k.END)
        return self._programs[ops]

    def trigger(self, ops: tuple[Op, ...]) -> int:
        return self.program(ops) if ops else k.NONE

    def _translate(self, op: Op) -> None:
        to, test = _PLACES[op.to], self.test(op.untapped_if)
        match op.kind:
            case "draw" | "banish" | "extra land":
                kinds = {"draw": k.DRAW, "banish": k.BANISH, "extra land": k.EXTRA_LAND}
                self.op(kinds[op.kind], op.number)
            case "mill" | "scry" | "surveil":
                self.op(k.UNCOVER, op.number)
                if op.kind != "mill":
                    self.op(k.ARRANGE, op.number, to=k.TO_TOP, is_optional=1)
                self.op(k.CLEAR, to=k.TO_BOTTOM if op.kind == "scry" else k.TO_GRAVEYARD)
            case "look":
                self.op(k.UNCOVER, op.number)
                may, stacks = op.cards is not None, (op.to, op.rest) == ("top", "shuffle")
                if stacks:  # The cards that are taken go on top of the shuffled deck.
                    self.op(k.SHUFFLE)
                self.op(k.TAKE, op.takes, self.cards(op.cards), to=to, test=test, is_optional=may)
                self.op(k.CLEAR, to=k.TO_UNSEEN if stacks else _PLACES[op.rest])
            case "search" | "deploy":
                kind = k.SEARCH if op.kind == "search" else k.DEPLOY
                self.op(kind, 1, self.cards(op.cards), to=to, test=test, is_optional=1)
            case "discard" | "put back":
                self.op(
                    k.GIVE_UP, op.number, to=k.TO_TOP if op.kind == "put back" else k.TO_GRAVEYARD
                )
            case "discard hand" | "shuffle hand" | "bottom hand":
                word = op.kind.split()[0]
                self.op(k.EMPTY_HAND, to=k.TO_GRAVEYARD if word == "discard" else _PLACES[word])
            case "add":
                per = k.NONE if op.per is None else self.listed(members(op.per))
                self.op(k.ADD, 1, self.listed(op.units), per=per)
            case "return" | "sacrifice":
                to = k.TO_HAND if op.kind == "return" else k.TO_GRAVEYARD
                self.op(k.REMOVE, 1, self.listed(members(op.cards or 0)), to=to)

    def book(self) -> tuple[k.Array, int]:
        """An array of one Book, and the scale of the records that it needs."""
        total = max(self.columns["pip_share"], default=1)
        self.columns["pip_share"] = [each / total for each in self.columns["pip_share"]]
        self.numbers["pip_kinds"] = len(self._pip_kinds)
        sizes = [self.longest / 250]
        for rows, names in (*k.BOOK_TABLES.values(), *k.FLOAT_TABLES.values()):
            sizes += [len(self.columns[name]) / rows for name in names.split()]
        scale = next((each for each in _SCALES if each >= max(sizes)), None)
        if scale is None:
            fix = "Use a shorter goal, fewer effects or a smaller deck."
            raise LimitError("This is too large to simulate with the player's choices.", fix)
        books = np.zeros(1, k.types(scale).book)
        for name, number in self.numbers.items():
            books[name] = number
        for name, column in self.columns.items():
            books[name][0, : len(column)] = column
        return books, scale
