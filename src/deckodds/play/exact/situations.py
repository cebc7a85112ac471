"""A Situation: a Board, with the state of the goal. Add a Library, and it is a whole position."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import permutations

from deckodds.play.compiled_parts import Op
from deckodds.play.exact.board import Board
from deckodds.play.exact.counts import Cards, Counts, others
from deckodds.play.exact.horizon import Horizon
from deckodds.play.exact.library import Library
from deckodds.play.exact.meter import Meter
from deckodds.play.exact.moments import End, Holding, Moment, Moments
from deckodds.play.exact.outlooks import Outlook, outlooks_for
from deckodds.play.exact.survey import INTO_PLAY, Survey
from deckodds.play.exact.tiers import Tiered, settled_worths

# A chance, times a number that makes nearly every one of them whole.
Worth = int | Fraction | Tiered


class Situation:
    """It is settled, or waits for a step that touches the deck, or is a choice among such."""

    __slots__ = (
        "after",
        "holding",
        "kind",
        "merges",
        "op",
        "options",
        "outlook",
        "table",
        "taken",
        "value",
        "worths",
    )

    outlook: Outlook
    table: Board  # Without the step that it waits for.
    op: Op
    options: list["Situation"]
    holding: Holding  # As the game ends, for a goal that looks at the deck.

    def __init__(self, kind: str, value: Worth | None = None) -> None:
        self.kind, self.value = kind, value
        self.merges: tuple[int, ...] = ()  # The class that stands in for each, if any differs.
        self.worths: dict[Library, Worth] = {}
        self.after: dict[int, Situation] = {}  # By the card that the step takes.
        self.taken: dict[Cards, Situation] = {}  # By the cards that it takes.


class Situations:
    def __init__(
        self, survey: Survey, horizon: Horizon, meter: Meter, copies: Counts, certain: int
    ) -> None:
        self._survey, self._horizon, self._meter = survey, horizon, meter
        self.moments = Moments(survey, horizon, meter)
        self.outlooks = outlooks_for(survey, meter, copies, repeats=horizon.repeats)
        worths = settled_worths(survey.book.problem.tiers, certain)
        self.settled = [Situation("settled", worth) for worth in worths]  # By the goal's value.
        self.lost, self.won = self.settled[0], self.settled[-1]
        self._stage_ends = {stage.turns[-1] for stage in survey.book.problem.stages()}
        # Then a player who holds what the goal wants can just wait.
        self._can_wait = survey.rises and not survey.counted_in_deck
        self._can_wait &= bool(survey.lent or survey.counted_in_play)
        self._loses_cards = survey.empties_hand or not survey.kinds.isdisjoint(
            ("return", "sacrifice")
        )
        self._found: dict[tuple[Outlook, Moment], Situation] = {}
        self._choices: dict[tuple[Situation, ...], Situation] = {}

    def opening(self, hand: Cards) -> Situation:
        goal = self._survey.book.goal
        state, moment = goal.start, self.moments.opening(hand)
        for card in hand:
            if self._survey.told >> card & 1:
                state = goal.add(state, card)
        return self.of(self.outlooks.of(state, self._room(moment)), moment)

    def _room(self, moment: Moment) -> int:
        if moment.room is None:
            moment.room = 0
            if self.outlooks.looks_ahead:
                self._meter.unpaid += 6
                moment.room = self._horizon.room(moment.table, self.moments.pending(moment.table))
        return moment.room

    def of(self, outlook: Outlook, moment: Moment) -> Situation:
        if outlook.value is not None:
            return self.settled[outlook.value]
        found = self._found.get((outlook, moment))
        if found is None:
            self._meter.charge(3, 150)
            if outlook.room and self._room(moment) < outlook.room:
                found = self.of(self.outlooks.of(outlook.state, self._room(moment)), moment)
            else:
                found = self._make(outlook, moment)
            self._found[outlook, moment] = found
        return found

    def _make(self, outlook: Outlook, moment: Moment) -> Situation:
        table = moment.table
        is_safe = self._can_wait and not (table.steps and self._loses_cards)
        if is_safe and self._wins_by_waiting(outlook, table):
            return self.won
        if moment.op is None:
            stops, ends, _ = self.moments.choices(moment)
            self._meter.unpaid += 2 + len(stops) / 2 + len(ends)
            # A search goes first, as the likeliest to settle the matter.
            options = [self._ending(outlook, table.turn, end) for end in ends]
            if self.won not in options:
                options = [*[self.of(outlook, stop) for stop in stops], *options]
                options.sort(key=lambda option: option.kind != "search")
            return self._choice(outlook, options)
        found = self._open(moment.op.kind, outlook)
        found.op = moment.op
        found.table = Board(table.turn, table.hand, table.steps[1:], *table[3:])
        return found

    def _open(self, kind: str, outlook: Outlook) -> Situation:
        self._meter.charge(3, 700)
        found = Situation(kind)
        found.outlook, found.merges = outlook, outlook.stand_ins if outlook.merges else ()
        return found

    def _choice(self, outlook: Outlook, options: Iterable[Situation]) -> Situation:
        worthwhile = tuple(dict.fromkeys([each for each in options if each is not self.lost]))
        if self.won in worthwhile:
            return self.won
        if len(worthwhile) <= 1:
            return worthwhile[0] if worthwhile else self.lost
        if worthwhile not in self._choices:
            found = self._choices[worthwhile] = self._open("choose", outlook)
            # Each option merges classes in its own way, and another outlook may share this choice.
            found.options, found.merges = list(worthwhile), ()
        return self._choices[worthwhile]

    def _wins_by_waiting(self, outlook: Outlook, table: Board) -> bool:
        holding = self.moments.holding(table)
        self._meter.unpaid += 4
        while outlook.value is None:
            outlook = self.outlooks.close(outlook, holding)
        return self.settled[outlook.value] is self.won

    def _ending(self, outlook: Outlook, turn: int, end: End) -> Situation:
        if end.next_turn is None and self._survey.counted_in_deck:
            found = self._open("count deck", outlook)
            found.holding = end.holding
            return found
        if turn in self._stage_ends:
            outlook = self.outlooks.close(outlook, end.holding)
        if end.next_turn is None:
            return self.settled[outlook.value or 0]
        return self.of(outlook, end.next_turn)

    def taking(self, situation: Situation, cards: Cards, table: Board | None = None) -> Situation:
        """Once the step has taken these cards from the deck, in this order."""
        found = situation.taken.get(cards) if table is None else None
        if found is None:
            self._meter.charge(4 + 2 * len(cards), 100)
            outlook, op, after = situation.outlook, situation.op, table or situation.table
            to = "hand" if op.kind == "draw" else op.to
            for card in cards if to == "hand" or to in INTO_PLAY else ():
                if self._survey.told >> card & 1 and outlook.value is None:
                    outlook = self.outlooks.add(outlook, card)
                if to == "hand":
                    after = self.moments.taking(after, (card,))
                else:
                    after = self.moments.placing(after, card, op)
            found = self.of(outlook, self.moments.of(after))
            if table is None:
                situation.taken[cards] = found
        return found

    def giving(self, situation: Situation) -> Iterable[tuple[Cards, Situation]]:
        """Each way to put cards from the hand in the deck, as the step says, and what follows."""
        table, op = situation.table, situation.op
        parts = self.moments.parts(table.hand, op.number) if op.kind == "put back" else [table.hand]
        for part in parts:
            after = self.taking(situation, (), table._replace(hand=others(table.hand, part)))
            for order in dict.fromkeys(permutations(part)) if op.kind == "put back" else [part]:
                yield order, after
