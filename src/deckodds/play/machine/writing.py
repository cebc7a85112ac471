"""Writing compiled rules, and the problems that use them, into the machine's tables."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, get_args

from deckodds.cards.program import EVENTS
from deckodds.cards.steps import Move, Zone, moves_of
from deckodds.kernels.records import NONE, Rows, Span
from deckodds.model.cards import members
from deckodds.model.errors import LimitError
from deckodds.play import compiled_rules as c
from deckodds.play.fixed_choices import steps_by_class
from deckodds.play.machine import state as s
from deckodds.play.machine import tables as t
from deckodds.play.problem import Problem

PLENTY = 10**6  # More cards than any deck has.

_MOVES = get_args(Move.__annotations__["do"])
_KINDS = {"land": t.LAND, "spell": t.SPELL, "ability": t.ABILITY}
_CHECKED = {"play": s.BATTLEFIELD, "hand": s.HAND, "lands played": t.LANDS_PLAYED}
_ZONES: Mapping[Zone, int] = {
    "library": s.LIBRARY,
    "hand": s.HAND,
    "play": s.BATTLEFIELD,
    "tapped": s.BATTLEFIELD,
    "graveyard": s.GRAVEYARD,
    "top": s.TOP,
    "bottom": s.BOTTOM,
    "seen": s.SEEN,
    "face down": s.FACE_DOWN,
}
_MOST_MARKS = 62

# In a partial mulligan, these three programs take the place of the rounds.
FREE_CHOICE, KEEP_ALL, REPLACE_SOME = range(3)


class Course(NamedTuple):
    """How the games of one problem go, whatever the list."""

    opening: int
    rounds: list[int]  # The program that follows each hand, if it is kept.
    first_turn: int
    targets: Span
    marks: dict[int, int]  # By turn: its bit in `Row.held`.


class TableWriter:
    def __init__(self, rules: c.CompiledRules) -> None:
        self.rules, self.class_of = rules, rules.class_of
        self.shuffled = len(rules.classes) - len(rules.commanders) - len(rules.targets)
        self.numbers, self._in_set = Rows[int](), Rows[int]()
        self._instructions, self._checks = Rows[t.Instruction](), Rows[t.Check]()
        self._triggers, self._turns = Rows[t.Trigger](), Rows[t.Turn]()
        self.targets = Rows[t.Target]()
        self._sets: dict[tuple[int, ...], int] = {}
        self._programs: dict[tuple[c.Op, ...], int] = {}
        self._written([t.Instruction(do=t.MAIN, is_optional=True), t.Instruction(do=t.OVER)])
        self._number_the_mana()
        self._actions = Rows[t.Action]()
        ways, abilities = (
            [self._actions.span(list(map(self._action, own))) for own in every]
            for every in (rules.ways, rules.abilities)
        )
        self._classes = [
            t.Class(ways=w, piece=p) for w, p in zip(ways, rules.piece_of, strict=True)
        ]
        self._pieces = list(map(self._piece, rules.pieces, abilities))

    def _number_the_mana(self) -> None:
        """Kinds of pip, and the machine's own units: mana that pays for the same kinds is alike."""
        prices = list(self.rules.all_prices())
        kinds = [units for price in prices for units, _ in price.pips]
        kinds += [price.payers for price in prices if price.generic]
        self.pip_kinds = {units: at for at, units in enumerate(dict.fromkeys(kinds))}
        self.pays = [
            sum(1 << kind for units, kind in self.pip_kinds.items() if units >> unit & 1)
            for unit in range(self.rules.units)
        ]
        if len(self.pip_kinds) > t.MOST_PIP_KINDS:
            raise LimitError(
                f"This deck's costs have {len(self.pip_kinds)} kinds of pip; the limit is "
                f"{t.MOST_PIP_KINDS}.",
                "Leave out some of the lands whose mana is only for some spells.",
            )
        self._units: dict[tuple[int, bool], int] = {}

    def _mana(self, units: Iterable[int]) -> Span:
        usable = self.rules.usable
        keys = [(self.pays[u], bool(self.rules.lasting >> u & 1)) for u in units if usable >> u & 1]
        return self.numbers.span([self._units.setdefault(key, len(self._units)) for key in keys])

    def _bytes(self, values: Iterable[int]) -> int:
        """The byte before a set is 0, and is that of a token, whose class is NONE."""
        if (key := tuple(values)) not in self._sets:
            self._sets[key] = self._in_set.span([0, *key]).start + 1
        return self._sets[key]

    def cards(self, classes: int | None) -> int:
        """None stands for every card of the deck."""
        mask = (1 << self.shuffled) - 1 if classes is None else classes
        return self._bytes(mask >> at & 1 for at in range(len(self.rules.classes)))

    def _pieces_set(self, pieces: int) -> int:
        return self._bytes(pieces >> at & 1 for at in range(len(self.rules.pieces)))

    def _test(self, checks: c.Checks) -> Span:
        rows = [
            t.Check(
                zone=_CHECKED[among],
                counted=self._pieces_set(counted) if among == "play" else self.cards(counted),
                least=least,
                most=PLENTY if most is None else most,
            )
            for among, counted, least, most in checks
        ]
        return self._checks.span(rows) if rows else Span()

    def _price(self, price: c.Price) -> t.Price:
        less = dict(price.discounts)
        by_piece = (min(less.get(at, 0), 127) for at in range(len(self.rules.pieces)))
        return t.Price(
            pips=self.numbers.span([self.pip_kinds[u] for u, n in price.pips for _ in range(n)]),
            generic=min(price.generic, PLENTY),
            generic_kind=self.pip_kinds.get(price.payers, 0),
            discounts=self._bytes(by_piece) if less else NONE,
        )

    def _instruction(self, move: Move, op: c.Op) -> t.Instruction:
        among, items = NONE, Span()
        if move.do == "add":
            among = NONE if op.per is None else self._pieces_set(op.per)
            items = self._mana(op.units)
        elif move.source == "play":
            among = self._pieces_set(op.cards or 0)
        elif move.do == "choose":
            among, shuffled = self.cards(op.cards), (1 << self.shuffled) - 1
            if move.source == "library":
                items = self.numbers.span(list(members((op.cards or 0) & shuffled)))
        return t.Instruction(
            do=_MOVES.index(move.do),
            source=_ZONES[move.source],
            to=_ZONES[move.to],
            is_optional=move.is_optional,
            is_tapped=move.to == "tapped",
            untapped_if=Span(stop=NONE) if op.untapped_if is None else self._test(op.untapped_if),
            number=min(move.number, t.MOST_CARDS),
            among=among,
            items=items,
            piece=op.creates,
        )

    def _written(self, instructions: Sequence[t.Instruction]) -> int:
        return self._instructions.span([*instructions, t.Instruction(do=t.END)]).start

    def _program(self, ops: tuple[c.Op, ...]) -> int:
        if ops not in self._programs:
            moves = [self._instruction(move, op) for op in ops for move in moves_of(op.step)]
            self._programs[ops] = self._written(moves)
        return self._programs[ops]

    def _piece(self, piece: c.Piece, abilities: Span) -> t.Piece:
        triggers = [
            t.Trigger(
                event=t.event_number(event),
                program=self._program(ops),
                about=(self.cards if EVENTS[event].about == "card" else self._pieces_set)(about),
            )
            for event, ops, about in piece.reactions
        ]
        return t.Piece(
            units=self._mana(piece.units),
            is_tapped=piece.untapped_if is None,
            untapped_if=self._test(piece.untapped_if or ()),
            triggers=self._triggers.span(triggers),
            abilities=abilities,
            extra_lands=piece.extra_lands,
        )

    def _action(self, action: c.Action) -> t.Action:
        changed: dict[str, Any] = {
            "kind": _KINDS[action.kind],
            "price": self._price(action.price),
            "program": self._program(action.ops),
            "needs": self._test(action.needs),
            "from_turn": min(action.from_turn, t.MOST_CARDS),
        }
        return t.Action(**action._asdict() | changed)

    def course(self, problem: Problem) -> Course:
        last = len(problem.draws)
        looked_at = {w.last for w in problem.windows} | {w.first - 1 for w in problem.windows}
        marks = {turn: 1 << at for at, turn in enumerate(sorted(looked_at & {*range(last)}))}
        if len(marks) > _MOST_MARKS:
            raise LimitError(f"A simulated goal may look at {_MOST_MARKS} turns, and no more.")
        income = self.rules.income(problem.rules) if problem.rules else []
        turns = [
            t.Turn(
                program=self._program((c.Op("draw", cards),)),
                income=self._mana(income[turn - 1] if 0 < turn <= len(income) else ()),
                mark=marks.get(turn, 0),
            )
            for turn, cards in enumerate((0, *problem.draws))
        ]
        targets = [
            t.Target(card=self.class_of[card], price=self._price(price))
            for card in (problem.rules.targets if problem.rules else ())
            for price in self.rules.targets[self.class_of[card]]
        ]
        dealt = problem.hand - sum(problem.held.values())
        dealing = [t.Instruction(do=t.TAKE, to=s.HAND, number=dealt), t.Instruction(do=t.JUDGE)]
        hiding = t.Instruction(do=t.TAKE, to=s.FACE_DOWN, number=problem.hidden)
        return Course(
            opening=self._written(dealing),
            rounds=[self._written([*each, hiding]) for each in self._rounds(problem)],
            first_turn=self._turns.span(turns).start,
            targets=self.targets.span(targets),
            marks=marks,
        )

    def _rounds(self, problem: Problem) -> list[list[t.Instruction]]:
        mulligans, classes = problem.mulligans, self.rules.classes[: self.shuffled]

        def choosing(number: int, to: int, *, is_optional: bool = False) -> t.Instruction:
            return t.Instruction(
                do=t.CHOOSE,
                source=s.HAND,
                to=to,
                number=number,
                among=self.cards(None),
                is_optional=is_optional,
            )

        def in_order(cards: Sequence[int], to: int, size: int, beyond: int) -> t.Instruction:
            among, items = self.cards(sum(1 << each for each in cards)), self.numbers.span(cards)
            return t.Instruction(
                do=t.BY_RULE, to=to, number=size, among=among, items=items, beyond=beyond
            )

        if not mulligans:
            return [[]]
        if not mulligans.partial:
            if order := mulligans.bottom:
                steps = steps_by_class(order, classes)
                return [
                    [in_order(c, s.BOTTOM, n, beyond) for c, beyond in steps]
                    for n in mulligans.sizes
                ]
            return [[choosing(problem.hand - size, s.BOTTOM)] for size in mulligans.sizes]
        replacing = [
            t.Instruction(do=t.REPLACE, to=s.HAND),
            t.Instruction(do=t.ALL, source=s.SEEN, to=s.LIBRARY),
        ]
        free = [choosing(problem.hand, s.SEEN, is_optional=True)]
        forced = [choosing(1, s.SEEN), *free]
        if (kept := mulligans.keep_cards) is not None:
            others = [at for at, cards in enumerate(classes) if not cards & kept]
            free = forced = [in_order(others, s.SEEN, 0, 0)]
        return [[*free, *replacing], [], [*forced, *replacing]]

    def tables(self) -> t.Tables:
        return t.Tables(
            shuffled=self.shuffled,
            class_count=len(self._classes),
            land_drops=self.rules.land_drops,
            events=sum({1 << each.event for each in self._triggers}),
            classes=Rows(self._classes),
            pieces=Rows(self._pieces),
            actions=self._actions,
            instructions=self._instructions,
            triggers=self._triggers,
            checks=self._checks,
            units=Rows(t.Unit(pays=pays, lasts=lasts) for pays, lasts in self._units),
            turns=self._turns,
            targets=self.targets,
            numbers=self.numbers,
            in_set=self._in_set,
        )
