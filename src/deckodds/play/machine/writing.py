"""Writing compiled rules into the machine's tables."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

from deckodds.cards.program import EVENTS, Zone
from deckodds.cards.steps import Move, moves_of
from deckodds.kernels.records import NONE, Rows, Span
from deckodds.model.cards import members, union
from deckodds.model.errors import LimitError
from deckodds.play import compiled_parts as c
from deckodds.play.compiled_rules import CompiledRules
from deckodds.play.machine import state as s
from deckodds.play.machine import tables as t

PLENTY = 10**6  # More cards than any deck has.

_MOVES = get_args(Move.__annotations__["do"])
_KINDS = {"land": t.LAND, "spell": t.SPELL, "ability": t.ABILITY}
_ZONES: Mapping[str, int] = {
    "library": s.LIBRARY,
    "hand": s.HAND,
    "play": s.BATTLEFIELD,
    "tapped": s.BATTLEFIELD,
    "graveyard": s.GRAVEYARD,
    "top": s.TOP,
    "bottom": s.BOTTOM,
    "seen": s.SEEN,
    "face down": s.FACE_DOWN,
    "exile": s.EXILE,
    "attached": s.ATTACHED,
    "evolved": t.EVOLVED,
    "lent": s.LENT,
    "lent longer": s.LENT_LONGER,
    "free": s.FREE,
    "aside": s.ASIDE,
    "discarded": s.GRAVEYARD,
    "lands played": t.PLAYED,
    "spells cast": t.PLAYED,
    "noted": t.NOTED,
    "turn": t.TURN,
    "it": t.IT,
    "counters": t.COUNTERS,
    "age": t.AGE,
}
_TALLIED = {"lands played": t.LAND, "spells cast": t.SPELL}
_AS_FROM_HAND = 1 << s.COMMAND | 1 << s.LENT | 1 << s.LENT_LONGER
_NUMBERED = ("take", "choose", "first", "add", "extra land", "create", "counter")
_MOST_GROUPS = 62


def _zones_of(action: c.Action) -> int:
    if action.source != c.NOTHING:
        return 1 << s.BATTLEFIELD
    is_like_any = action.comes_from == "hand" and action.kind != "ability"
    return 1 << _ZONES[action.comes_from] | _AS_FROM_HAND * is_like_any


class TableWriter:
    def __init__(self, rules: CompiledRules) -> None:
        self.rules, self.class_of = rules, rules.class_of
        self.shuffled = len(rules.classes) - len(rules.commanders) - len(rules.targets)
        self.numbers, self._in_set = Rows[int](), Rows[int]()
        self._instructions, self._checks = Rows[t.Instruction](), Rows[t.Check]()
        self._triggers, self.turns = Rows[t.Trigger](), Rows[t.Turn]()
        self.targets = Rows[t.Target]()
        self._sets: dict[tuple[int, ...], int] = {}
        self._programs: dict[tuple[tuple[c.Op, ...], Zone | None], int] = {}
        self._options, self._oldest = Rows[t.Action](), 0
        self._grants: list[tuple[int, int]] = []
        self._tallies: dict[tuple[int, int], int] = {}
        if len(rules.groups) > _MOST_GROUPS:
            message = f"Over {_MOST_GROUPS} cards can be used only once a turn, too many to play."
            raise LimitError(message, "Give some of them an effect with no limit.")
        self.written([t.Instruction(do=t.MAIN, is_optional=True), t.Instruction(do=t.OVER)])
        self._number_the_mana()
        self._actions = Rows[t.Action]()
        ways, abilities = (
            [self._actions.span(list(map(self._action, own))) for own in every]
            for every in (rules.ways, rules.abilities)
        )
        self._classes = [
            t.Class(
                ways=span,
                zones=union(map(_zones_of, own)),
                piece=piece,
                attaches=any(way.goes == "attached" for way in own),
            )
            for span, own, piece in zip(ways, rules.ways, rules.piece_of, strict=True)
        ]
        self._pieces = [self._piece(at, own) for at, own in enumerate(abilities)]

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

    def mana(self, units: Iterable[int]) -> Span:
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

    def _check(self, check: c.Check) -> t.Check:
        size = len(self.rules.pieces if check.among in c.OF_PIECES else self.rules.classes)
        weights = check.weights or [check.counted >> at & 1 for at in range(size)]
        if check.among == "age":
            self._oldest = max(self._oldest, check.least, (check.most or 0) + 1)
        counted = self._bytes((each + 128) % 256 - 128 for each in [*weights, *[0] * size][:size])
        notes = check.counted if check.among == "noted" else 0
        if check.among in _TALLIED:
            assert not check.is_distinct
            notes = self._tallies.setdefault((_TALLIED[check.among], counted), len(self._tallies))
        assert all(_ZONES[each.among] < 0 or each.among == "attached" for each in check.where)
        return t.Check(
            zone=_ZONES[check.among],
            is_distinct=check.is_distinct,
            counted=counted,
            least=check.least,
            most=PLENTY if check.most is None else check.most,
            where=self.test(check.where),
            notes=notes,
        )

    def test(self, checks: c.Checks) -> Span:
        return self._checks.span(list(map(self._check, checks))) if checks else Span()

    def price(self, price: c.Price) -> t.Price:
        less = dict(price.discounts)
        by_piece = (min(less.get(at, 0), 127) for at in range(len(self.rules.pieces)))
        return t.Price(
            pips=self.numbers.span([self.pip_kinds[u] for u, n in price.pips for _ in range(n)]),
            generic=min(price.generic, PLENTY),
            generic_kind=self.pip_kinds.get(price.payers, 0),
            discounts=self._bytes(by_piece) if less else NONE,
            less=self.test(price.less),
        )

    def _instruction(self, move: Move, op: c.Op, *, is_counted: bool) -> t.Instruction:
        among, items, number = NONE, Span(), min(move.number, t.MOST_CARDS)
        if move.do == "add":
            items = self.mana(op.units)
        elif move.do == "note":
            number = op.note.bit_length() - 1
        elif move.source == "play":
            among = self._pieces_set(op.cards or 0)
            self._oldest = max(self._oldest, move.do == "copy")
        elif move.do in ("choose", "first", "all", "take until") and not move.takes_any:
            assert move.source not in ("top", "face down")
            assert move.source != "library" or move.do in ("choose", "take until")
            chosen, cards = -1 if op.cards is None else op.cards, range(len(self.rules.classes))
            among = self.cards(chosen)
            if move.do == "first":
                items = self.numbers.span(sorted(cards, key=self._uses_in(move.source).count))
            elif move.do == "choose" and move.source == "library":
                items = self.numbers.span([at for at in cards[: self.shuffled] if chosen >> at & 1])
        return t.Instruction(
            do=_MOVES.index(move.do),
            source=_ZONES[move.source],
            to=_ZONES[move.to],
            is_optional=move.is_optional,
            is_tapped=move.to == "tapped",
            untapped_if=Span(stop=NONE) if op.untapped_if is None else self.test(op.untapped_if),
            number=number,
            per=self.test((op.per,) if op.per and is_counted else ()),
            needs=self.test(op.needs),
            among=among,
            items=items,
            piece=op.creates,
        )

    def _uses_in(self, zone: str) -> list[int]:
        """Each class, once for each condition that counts it in a zone, or way that plays it."""
        found = [m for c in self.rules.all_checks() if c.among == zone for m in members(c.counted)]
        return found + [each.card for each in self.rules.actions if each.comes_from == zone]

    def moves(self, ops: tuple[c.Op, ...], goes: Zone | None) -> list[t.Instruction]:
        """Each option of a step has the later steps in its own program, so nothing jumps back."""
        found = []
        for at, op in enumerate(ops):
            moves = moves_of(op.step)
            counted = next((move for move in moves if move.do in _NUMBERED), None)
            if moves[0].do != "branch":
                found += [self._instruction(m, op, is_counted=m is counted) for m in moves]
                continue
            options = [self._action(each, ops[at + 1 :], goes) for each in op.options]
            items, is_free = self._options.span(options), moves[0].is_optional
            found.append(t.Instruction(do=t.BRANCH, number=is_free, items=items))
        if goes:
            going = Move("all", to=goes, takes_any=True)
            found.append(self._instruction(going, c.Op("move all"), is_counted=False))
            found[-1].source = s.BEING_PLAYED
        return found

    def written(self, instructions: Sequence[t.Instruction]) -> int:
        return self._instructions.span([*instructions, t.Instruction(do=t.END)]).start

    def program(self, ops: tuple[c.Op, ...], goes: Zone | None = None) -> int:
        """`goes` is where the card that is played ends up."""
        if (ops, goes) not in self._programs:
            self._programs[ops, goes] = self.written(self.moves(ops, goes))
        return self._programs[ops, goes]

    def _piece(self, at: int, abilities: Span) -> t.Piece:
        piece, first_grant = self.rules.pieces[at], len(self._grants)
        self._grants += piece.grants
        triggers = [
            t.Trigger(
                event=t.event_number(event),
                program=self.program(ops),
                about=(self.cards if EVENTS[event].about == "card" else self._pieces_set)(about),
            )
            for event, ops, about in piece.reactions
        ]
        return t.Piece(
            units=self.mana(piece.units),
            is_tapped=piece.untapped_if is None,
            untapped_if=self.test(piece.untapped_if or ()),
            triggers=self._triggers.span(triggers),
            abilities=abilities,
            grants=Span(start=first_grant, stop=len(self._grants)),
            extra_lands=piece.extra_lands,
            is_creature="creature" in self.rules.traits_of(at),
        )

    def _action(
        self, action: c.Action, later: tuple[c.Op, ...] = (), goes: Zone | None = None
    ) -> t.Action:
        if action.card != c.NOTHING and action.source == action.enters == c.NOTHING:
            goes = action.goes
        changed: dict[str, Any] = {
            "kind": _KINDS[action.kind],
            "price": self.price(action.price),
            "program": self.program(action.ops + later, goes),
            "zones": _zones_of(action),
            "is_for_discards": action.comes_from == "discarded",
            "needs": self.test(action.needs),
            "from_turn": min(action.from_turn, t.MOST_CARDS),
        }
        return t.Action(**action._asdict() | changed)

    @property
    def zones_reached(self) -> set[int]:
        found = {each.to for each in self._instructions}
        found |= {s.LENT} if s.LENT_LONGER in found else set()
        return found | {s.EXILE} if found & {s.LENT, s.FREE} else found

    def _granted(self) -> Rows[t.Grant]:
        """Every unit must be known by now. Those that grants make of them are added."""
        spans = [self.mana([unit]) for _, unit in self._grants]
        for _, unit in self._grants:
            for pays, lasts in list(self._units):
                self._units.setdefault((pays | self.pays[unit], lasts), len(self._units))
        return Rows(
            t.Grant(
                pieces=self._pieces_set(pieces),
                unit=span,
                widened=self.numbers.span(
                    [self._units[pays | self.pays[unit], lasts] for pays, lasts in self._units]
                ).start,
            )
            for (pieces, unit), span in zip(self._grants, spans, strict=True)
        )

    def tables(self) -> t.Tables:
        grants = self._granted()
        return t.Tables(
            oldest=max(self._oldest, bool(grants)),
            tally_count=len(self._tallies),
            tallies=Rows(t.Tally(kind=kind, counted=cards) for kind, cards in self._tallies),
            has_grants=bool(grants),
            minds_discards=any(each.is_for_discards for each in self._actions),
            options=self._options,
            grants=grants,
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
            turns=self.turns,
            targets=self.targets,
            numbers=self.numbers,
            in_set=self._in_set,
        )
