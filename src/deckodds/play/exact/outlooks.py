"""States of the goal, merged where the few cards still to come cannot tell them apart.

Near the end, most cards either win or do nothing. Treating those as two classes is what makes
playing out every card affordable.
"""

from collections.abc import Hashable, Sequence
from itertools import product
from math import prod

from deckodds.play.exact.automaton import State
from deckodds.play.exact.counts import Cards, Counts, first_alike, spread
from deckodds.play.exact.meter import Meter
from deckodds.play.exact.moments import Holding
from deckodds.play.exact.survey import Survey

_MOST_HOLDINGS = 20_000  # Past this, looking ahead at each of them costs more than it saves.


class Outlook:
    """States with the same room share one Outlook if no cards to come can tell them apart."""

    __slots__ = ("after", "closed", "merges", "room", "stand_ins", "state", "value")

    def __init__(self, state: State, room: int, value: int | None = None) -> None:
        self.state, self.room, self.value = state, room, value
        self.after: Sequence[Outlook] = ()  # By class, with one card less of room.
        self.closed: Sequence[Outlook] = ()  # The next stage, by the lent cards held.
        self.stand_ins: tuple[int, ...] = ()  # For each class, the first that does the same.
        self.merges = False  # Whether any class has a stand-in.


class Outlooks:
    """The goal's states as they are, for a game in which the cards to come have no bound."""

    looks_ahead = False

    def __init__(self, survey: Survey, meter: Meter) -> None:
        self._goal, self._survey, self._meter = survey.book.goal, survey, meter
        self._found: dict[tuple[State, int], Outlook] = {}

    def of(self, state: State, room: int) -> Outlook:
        outlook = self._found.get((state, room))
        if outlook is None:
            outlook = self._found[state, room] = self._make(state, room)
        return outlook

    def _make(self, state: State, room: int) -> Outlook:
        self._meter.charge(2, 300)
        return Outlook(state, 0, state.value)

    def add(self, outlook: Outlook, card: int) -> Outlook:
        """Once a card has come that the goal is told of at once."""
        return self.of(self._goal.add(outlook.state, card), 0)

    def close(self, outlook: Outlook, holding: Holding, deck: Counts = ()) -> Outlook:
        """The outlook in the next stage."""
        goal, state = self._goal, self._lending(outlook.state, holding.lent)
        if state.stage == goal.stages - 1:
            for card in holding.in_play:
                state = goal.put_in_play(state, card)
            for card in spread(deck):
                state = goal.leave_in_deck(state, card)
        self._meter.charge(2 + (len(holding.lent) + len(holding.in_play) + sum(deck)) / 4)
        return self.of(goal.close(state), 0)

    def _lending(self, state: State, cards: Cards) -> State:
        for card in cards:
            state = self._goal.lend(state, card)
        return state


class MergedOutlooks(Outlooks):
    looks_ahead = True

    def __init__(self, survey: Survey, meter: Meter, lendable: Sequence[int]) -> None:
        """`lendable` has the most copies of each class that may be lent."""
        super().__init__(survey, meter)
        holdings = product(*[range(most + 1) for most in lendable])
        self._holdings = {spread(each): at for at, each in enumerate(holdings)}
        meter.charge(len(self._holdings) * 10, len(self._holdings) * 200)
        named = {survey.cards_of(op) for op in survey.ops if op.kind in ("look", "search")}
        self._kinds = first_alike(
            card if survey.tracked >> card & 1 else tuple([each >> card & 1 for each in named])
            for card in survey.classes
        )
        self._shapes: dict[Hashable, Outlook] = {}

    def add(self, outlook: Outlook, card: int) -> Outlook:
        return outlook.after[card]

    def close(self, outlook: Outlook, holding: Holding, deck: Counts = ()) -> Outlook:
        return outlook.closed[self._holdings[holding.lent]]

    def _make(self, state: State, room: int) -> Outlook:
        if state.value is not None:
            return self._shapes.setdefault(state.value, Outlook(state, 0, state.value))
        goal, told, classes = self._goal, self._survey.told, self._survey.classes
        lending = len(self._holdings) * (1 + self._survey.lent.bit_count())
        self._meter.charge(4 + len(classes) // 2 + lending, 150)
        closed = [self.of(goal.close(self._lending(state, each)), room) for each in self._holdings]
        after = [
            self.of(goal.add(state, card) if told >> card & 1 else state, room - 1)
            for card in (classes if room else ())
        ]
        following = {*closed, *after}
        if len(following) == 1 and closed[0].value is not None:
            return closed[0]
        shape = (state.stage, room, *closed, *after)
        outlook = self._shapes.get(shape)
        if outlook is None:
            self._meter.charge(0, 500 + 60 * len(classes) + 16 * len(closed))
            outlook = self._shapes[shape] = Outlook(state, room)
            outlook.after, outlook.closed = after, closed
            # Two cards that do the same now may yet differ if they come in a later stage.
            later = {each.stand_ins for each in following if each.value is None}
            outlook.stand_ins = first_alike(
                zip(self._kinds, after or self._kinds, *later, strict=True)
            )
            outlook.merges = outlook.stand_ins != tuple(classes)
        return outlook


def outlooks_for(survey: Survey, meter: Meter, copies: Counts, *, repeats: bool) -> Outlooks:
    """`copies` has those of each class, with one of each commander and target."""
    lendable = [count * (survey.lent >> card & 1) for card, count in enumerate(copies)]
    is_too_wide = prod(most + 1 for most in lendable) > _MOST_HOLDINGS
    if repeats or is_too_wide or survey.counted_in_play or survey.counted_in_deck:
        return Outlooks(survey, meter)
    return MergedOutlooks(survey, meter, lendable)
