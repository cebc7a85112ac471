"""The plays from a Board that leave the library alone, listed once for all libraries."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deckodds.model.cards import members
from deckodds.play.compiled_parts import NOTHING, Action, Op
from deckodds.play.exact.board import Board, passes
from deckodds.play.exact.counts import Cards, joined, minus, others, plus, samples
from deckodds.play.exact.horizon import Horizon
from deckodds.play.exact.meter import Meter
from deckodds.play.exact.payments import Payments
from deckodds.play.exact.survey import Survey

_ON_TABLE = frozenset({"discard", "discard hand", "deploy", "return", "sacrifice"})


class Holding(NamedTuple):
    """The cards that the goal is told of only as a stage ends."""

    lent: Cards
    in_play: Cards


class Moment:
    """One object for each Board. `op` is the next step, if that is one that touches the deck."""

    __slots__ = ("choices", "op", "room", "table")

    def __init__(self, table: Board, op: Op | None) -> None:
        self.table, self.op = table, op
        self.choices: Choices | None = None
        self.room: int | None = None


class End(NamedTuple):
    """A way for a turn to end."""

    holding: Holding
    next_turn: Moment | None


class Choices(NamedTuple):
    """Where the player can get to before the deck is next touched, by plays in any order."""

    stops: tuple[Moment, ...]
    ends: tuple[End, ...]
    is_won: bool = False  # Whether every target is met, in a game with no other aim.


class _Play(NamedTuple):
    action: Action
    steps: tuple[int, ...]
    last_turn: int  # On which it can do any good.
    is_better_in_play: bool


class Moments:
    def __init__(self, survey: Survey, horizon: Horizon, meter: Meter) -> None:
        self._survey, self._horizon, self._meter = survey, horizon, meter
        self._compiled = compiled = survey.compiled
        self._draws = survey.book.problem.draws
        self._last_turn, self._size = len(self._draws), sum(survey.book.most)
        self._payments = Payments(
            compiled, meter, more_is_better=survey.rises or not survey.lent & survey.targets
        )
        rules = survey.book.problem.rules
        self._income = compiled.income(rules) if rules else []
        self._ops: list[Op] = []
        self._numbers: dict[Op, int] = {}
        self._ways = [list(map(self._prepared, ways)) for ways in survey.ways]
        self._abilities = [list(map(self._prepared, each)) for each in survey.abilities]
        self._on_entry = [self.numbered(piece.ops_on("enters")) for piece in compiled.pieces]
        self._on_land = [self.numbered(piece.ops_on("another enters")) for piece in compiled.pieces]
        self._each_turn = [self.numbered(piece.ops_on("turn begins")) for piece in compiled.pieces]
        self._notes_draws = any(action.no_draws for action in compiled.actions)
        in_goal = survey.counted | survey.counted_in_play | survey.counted_in_deck
        self._only_targets = survey.rises and bool(in_goal) and not in_goal & ~survey.targets
        self._in_goal = in_goal
        self._useful = [self._useful_copies(turn) for turn in range(self._last_turn + 1)]
        self._moments: dict[Board, Moment] = {}

    def numbered(self, ops: Iterable[Op]) -> tuple[int, ...]:
        """Steps as their numbers. Cards are drawn one at a time, so that more positions merge."""
        found = []
        for op in ops:
            times = (
                min(op.number, self._size + len(self._survey.classes)) if op.kind == "draw" else 1
            )
            single = Op("draw") if op.kind == "draw" else op
            if single not in self._numbers:
                self._numbers[single] = len(self._ops)
                self._ops.append(single)
            found += [self._numbers[single]] * times
        return tuple(found)

    def pending(self, table: Board) -> list[Op]:
        return [self._ops[step] for step in table.steps]

    def _prepared(self, action: Action) -> _Play:
        return _Play(
            action,
            self.numbered(self._horizon.steps_of(action)),
            self._last_turn - self._survey.is_too_slow(action),
            self._survey.is_better_in_play(action),
        )

    def _useful_copies(self, turn: int) -> list[int]:
        """For each class, the most copies in the hand that can matter from this turn on."""
        survey, compiled = self._survey, self._compiled
        more_lands = "extra land" in survey.kinds or any(p.extra_lands for p in compiled.pieces)
        plenty = self._size + sum(survey.book.held) + 1

        def plays(play: _Play) -> int:
            turns = max(0, play.last_turn - max(turn, play.action.from_turn, 1) + 1)
            if play.action.groups:
                return turns
            is_limited = play.action.kind == "land" and not more_lands
            return turns * (compiled.land_drops if is_limited else plenty)

        whole = survey.noticed | survey.lent | survey.deployed
        return [
            plenty if whole >> card & 1 else sum(map(plays, self._ways[card]))
            for card in survey.classes
        ]

    def opening(self, hand: Cards) -> Moment:
        waiting = self._survey.commanders | self._survey.targets & self._in_goal
        return self.of(
            self.taking(Board(0, (), (), (), (0,) * self._compiled.units, waiting), hand)
        )

    def of(self, table: Board) -> Moment:
        moment = self._moments.get(table)
        if moment is None:
            self._meter.charge(4, 500 + 8 * len(table.pool))
            settled = self._settled(table)
            if settled is not table:
                moment = self.of(settled)
            else:
                op = self._ops[table.steps[0]] if table.steps else None
                moment = Moment(table, None if op is None or op.kind in _ON_TABLE else op)
            self._moments[table] = moment
        return moment

    def _settled(self, table: Board) -> Board:
        """After the next thing that happens with no choice and no chance, if there is one."""
        if table.steps:
            op = self._ops[table.steps[0]]
            if op.kind == "add":
                times = sum([op.per.counted >> each & 1 for each in table.play]) if op.per else 1
                return table._replace(
                    steps=table.steps[1:], pool=plus(table.pool, op.units * times)
                )
            if op.kind == "extra land":
                extra = table.extra_lands + op.number
                return table._replace(steps=table.steps[1:], extra_lands=extra)
        elif table.turn and table.waiting:
            for target, prices in self._compiled.targets.items():
                if table.waiting >> target & 1 and any(
                    self._payments.pools_left(price, table.pool, table.play) for price in prices
                ):
                    return table._replace(waiting=table.waiting & ~(1 << target))
        return table

    def holding(self, table: Board) -> Holding:
        survey = self._survey
        if not survey.lent and not survey.counted_in_play:
            return Holding((), ())
        pieces = self._compiled.pieces
        cards = [pieces[piece].card for piece in table.play]
        cards += members(survey.targets & ~table.waiting)
        return Holding(
            tuple(sorted([card for card in (*cards, *table.hand) if survey.lent >> card & 1])),
            tuple(sorted([card for card in cards if survey.counted_in_play >> card & 1])),
        )

    def taking(self, table: Board, cards: Iterable[int]) -> Board:
        """With these cards in the hand."""
        hand, useful = table.hand, self._useful[table.turn]
        for card in cards:
            if hand.count(card) < useful[card]:
                hand = joined(hand, (card,))
        return table if hand is table.hand else Board(table.turn, hand, *table[2:])

    def placing(self, table: Board, card: int, op: Op) -> Board:
        """With a card that a step puts into play."""
        at = self._compiled.piece_of[card]
        if op.to == "play":
            return self._entering(table, at)
        test, play = op.untapped_if, (*table.play, at)
        return self._entering(
            table, at, test is not None and passes(test, table.hand, play, table.lands)
        )

    def _entering(self, table: Board, at: int, untapped: bool | None = None) -> Board:
        turn, hand, steps, play, pool = table[:5]
        piece = self._compiled.pieces[at]
        if untapped is None:
            test = piece.untapped_if
            untapped = test is not None and passes(test, hand, play, table.lands)
        steps += self._on_entry[at]
        if piece.is_land and self._survey.has_on_land:
            steps += tuple([step for each in play for step in self._on_land[each]])
        if turn < self._last_turn or not self._survey.spent >> at & 1:
            play = joined(play, (self._survey.piece_stand_ins[at],))
        return Board(
            turn, hand, steps, play, plus(pool, piece.units) if untapped else pool, *table[5:]
        )

    def choices(self, moment: Moment) -> Choices:
        if moment.choices is None:
            moment.choices = self._choices(moment) if moment.op is None else Choices((moment,), ())
        return moment.choices

    def _choices(self, moment: Moment) -> Choices:
        table = moment.table
        if table.steps:
            tables, may_end = list(self._carrying_out(table)), False
        elif self._only_targets and not table.waiting & self._survey.targets:
            return Choices((), (self._end(table._replace(hand=(), play=())),), is_won=True)
        else:
            tables, may_end = self._plays(table)
        stops: dict[Moment, None] = {}
        ends = {self._end(table): None} if may_end else {}
        for each in tables:
            found = self.choices(self.of(each))
            if found.is_won:
                return found
            stops.update(dict.fromkeys(found.stops))
            ends.update(dict.fromkeys(found.ends))
            self._meter.unpaid += 7 + len(found.stops) / 10 + len(found.ends) / 4
        self._meter.charge(5 + len(table.hand), 200 + 8 * (len(stops) + len(ends)))
        return Choices(tuple(stops), tuple(ends))

    def _plays(self, table: Board) -> tuple[list[Board], bool]:
        """Each play worth trying, and whether ending the turn is too."""
        found: list[Board] = []
        if not table.turn:
            return found, True
        may_end, commanders = True, table.waiting & self._survey.commanders
        sources = [(card, False) for card in dict.fromkeys(table.hand)]
        sources += [(card, True) for card in members(commanders)]
        for card, is_commander in sources:
            for play in self._ways[card]:
                if self._is_allowed(play, table):
                    tables = self._playing(play, table, is_commander)
                    if tables and self._horizon.eager >> card & 1:
                        return tables, False
                    found += tables
                    may_end &= not (tables and play.is_better_in_play)
        for piece in dict.fromkeys(table.play):
            for play in self._abilities[piece]:
                if self._is_allowed(play, table):
                    found += self._using(play, table)
        return found, may_end

    def _is_allowed(self, play: _Play, table: Board) -> bool:
        action = play.action
        if not action.from_turn <= table.turn <= play.last_turn or table.used & action.groups:
            return False
        if (action.draws and table.bans_draws) or (action.no_draws and table.has_drawn):
            return False
        if action.kind != "land":
            return True
        drops = self._compiled.land_drops + table.extra_lands
        drops += sum([self._compiled.pieces[piece].extra_lands for piece in table.play])
        return len(table.lands) < drops

    def _playing(self, play: _Play, table: Board, is_commander: bool) -> list[Board]:
        turn, hand, _, pieces, pool, waiting, lands, extra_lands, used, drawn, bans = table
        action = play.action
        pools = self._payments.pools_left(action.price, pool, pieces)
        if not pools or (is_commander and action.kind == "ability"):
            return []
        if is_commander:
            waiting &= ~(1 << action.card)
        else:
            hand = others(hand, (action.card,))
        if len(hand) < action.cards_needed or not passes(action.needs, hand, pieces, lands):
            return []
        if action.kind == "land":
            lands = joined(lands, (self._survey.land_marks[action.card],))
        drawn |= action.draws and self._notes_draws
        rest = (waiting, lands, extra_lands, used | action.groups, drawn, bans or action.no_draws)
        tables = [Board(turn, hand, play.steps, pieces, left, *rest) for left in pools]
        if action.enters == NOTHING:
            return tables
        return [self._entering(each, action.enters) for each in tables]

    def _using(self, play: _Play, table: Board) -> list[Board]:
        action, pool, pieces = play.action, table.pool, table.play
        if action.taps:
            pool = minus(pool, self._compiled.pieces[action.source].units)
            if min(pool) < 0:
                return []
        if len(table.hand) < action.cards_needed:
            return []
        if not passes(action.needs, table.hand, pieces, table.lands):
            return []
        if action.sacrifices:
            pieces = others(pieces, (action.source,))
        drawn = table.has_drawn or (action.draws and self._notes_draws)
        return [
            table._replace(steps=play.steps, play=pieces, pool=left, has_drawn=drawn)
            for left in self._payments.pools_left(action.price, pool, pieces)
        ]

    def _carrying_out(self, table: Board) -> Iterator[Board]:
        """Each way to carry out a step that does not touch the deck."""
        op, table = self._ops[table.steps[0]], table._replace(steps=table.steps[1:])
        hand, cards = table.hand, op.cards or 0
        if op.kind == "discard hand":
            yield table._replace(hand=())
        elif op.kind == "discard":
            for part in self.parts(hand, op.number):
                yield table._replace(hand=others(hand, part))
        elif op.kind == "deploy":
            for card in dict.fromkeys(hand):
                if cards >> card & 1:
                    yield self.placing(table._replace(hand=others(hand, (card,))), card, op)
            yield table
        else:
            pieces = [piece for piece in dict.fromkeys(table.play) if cards >> piece & 1]
            for piece in pieces:
                back = [self._compiled.pieces[piece].card] if op.kind == "return" else []
                yield self.taking(table._replace(play=others(table.play, (piece,))), back)
            if not pieces:
                yield table

    def parts(self, cards: Sequence[int], size: int) -> Iterator[Cards]:
        """Each way to choose so many of the cards, or all if there are fewer."""
        counts = plus((0,) * len(self._survey.classes), cards)
        for _, part in samples(counts, min(size, len(cards))):
            self._meter.charge(3)
            yield part

    def _end(self, table: Board) -> End:
        turn, compiled = table.turn, self._compiled
        if turn == self._last_turn:
            return End(self.holding(table), None)
        self._meter.unpaid += 10
        units = [unit for piece in table.play for unit in compiled.pieces[piece].units]
        units += self._income[turn] if turn < len(self._income) else ()
        kept = [count * (compiled.lasting >> unit & 1) for unit, count in enumerate(table.pool)]
        steps = self.numbered([Op("draw", self._draws[turn])])
        steps += tuple([step for piece in table.play for step in self._each_turn[piece]])
        play = table.play
        if turn + 1 == self._last_turn:
            play = tuple([piece for piece in play if not self._survey.spent >> piece & 1])
        empty = Board(turn + 1, (), steps, play, plus(tuple(kept), units), table.waiting)
        return End(self.holding(table), self.of(self.taking(empty, table.hand)))
