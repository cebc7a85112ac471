"""A formula as an automaton that reads one card at a time, and the cards it treats alike."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deckodds.exact.lowering import Counted, Lowering, Matched, is_positive
from deckodds.exact.matching import FILLED
from deckodds.exact.residuals import Node, descendants, guard_of, shift_of
from deckodds.model.cards import members
from deckodds.model.deal import Pile, Pool
from deckodds.model.formula import Formula, leaves
from deckodds.model.run import Budget

EVERYWHERE = -1  # As a set of places.

_STATE_BYTES = 450


class Leaf(NamedTuple):
    node: Node
    meaning: Counted | Matched
    places: int
    only_grows: bool  # Whether it is true for good as soon as its bound is met.


class Lowered:
    """A formula, simplified for any deck that has at most these copies of each card."""

    def __init__(self, formula: Formula, copies: Sequence[int], budget: Budget) -> None:
        places = 1 + max((leaf.place for leaf in leaves(formula)), default=0)
        # With a pile for each place, and none the whole deck, nothing is assumed about sizes.
        pool = Pool(tuple(copies), sum(copies) + 2)
        lowering = Lowering([pool], [Pile(0, 1, 1 << at) for at in range(places)], budget)
        self.root, self.algebra = lowering.lower(formula), lowering.algebra
        self.leaves: list[Leaf] = []
        # For each card, and each leaf and place: its weight, or the roles that it fits.
        self.weights: dict[int, dict[tuple[int, int], int]] = {}
        for node in descendants(self.root):
            if meaning := lowering.leaves.get(node):
                self._add(node, meaning, budget)

    def _add(self, node: Node, meaning: Counted | Matched, budget: Budget) -> None:
        if isinstance(meaning, Matched):
            terms = [(meaning.piles, role, 1 << at) for at, role in enumerate(meaning.roles)]
            only_grows = True
        else:
            terms = list(meaning.counter)
            only_grows = meaning.bound is not None and is_positive(meaning.counter)
        inside = 0
        for places, cards, weight in terms:
            budget.spend(places.bit_count() * cards.bit_count())
            inside |= places
            for card in members(cards):
                weights = self.weights.setdefault(card, {})
                for place in members(places):
                    key = (len(self.leaves), place)
                    weights[key] = weights.get(key, 0) + weight
        self.leaves.append(Leaf(node, meaning, inside, only_grows))

    def signature(self, card: int) -> frozenset[tuple[tuple[int, int], int]]:
        return frozenset(item for item in self.weights.get(card, {}).items() if item[1])

    def counted_in(self, places: int) -> int:
        """The cards that count in any of these places."""
        return sum(
            1 << card
            for card, weights in self.weights.items()
            if any(weight and places >> place & 1 for (_, place), weight in weights.items())
        )


def card_classes(
    copies: Sequence[int], formulas: Sequence[Lowered], sets: Sequence[int] = ()
) -> list[int]:
    """The cards of the deck, grouped so that no formula and no set tells two of a group apart."""
    groups: dict[object, int] = {}
    for card, count in enumerate(copies):
        if count:
            key = (*[each.signature(card) for each in formulas], *[s >> card & 1 for s in sets])
            groups[key] = groups.get(key, 0) | 1 << card
    return list(groups.values())


def ignored_cards(copies: Sequence[int], formulas: Sequence[Lowered]) -> int:
    """The cards of the deck that no formula counts."""
    return sum(
        1 << card
        for card, count in enumerate(copies)
        if count and not any(each.signature(card) for each in formulas)
    )


def class_counts(classes: Sequence[int], copies: Sequence[int]) -> tuple[int, ...]:
    return tuple([sum([copies[card] for card in members(cards)]) for cards in classes])


class State:
    """What is still undecided, and the counts that bear on it. Equal states are one object."""

    __slots__ = ("after", "closed", "counts", "node", "stage", "value")

    def __init__(self, node: Node, stage: int, counts: dict[int, int]) -> None:
        self.node, self.stage, self.counts = node, stage, counts
        self.value = None if node.support else node.low
        self.after: dict[int, State] = {}
        self.closed: State | None = None


class Goal:
    """An automaton over classes of card. Within a stage, the order of the cards does not matter.

    It is defined for any cards at all, even for more copies than a deck has, so that one class
    may stand in for another that does the same.
    """

    def __init__(
        self,
        lowered: Lowered,
        classes: Sequence[int],
        stages: Sequence[int],
        budget: Budget,
        zones: tuple[int, int] = (0, 0),
    ) -> None:
        """`stages` has, for each stage, the places that its cards count in.

        `zones` has the places that look instead at what is in play, and at the deck, in the end.
        """
        self.leaves, self.classes, self.stages = lowered.leaves, len(classes), len(stages)
        self._algebra, self._budget = lowered.algebra, budget
        self._states: dict[object, State] = {}
        self._charged, self._unpaid = self._algebra.work, 0
        cards = [lowered.weights.get(next(members(each)), {}) for each in classes]
        budget.spend(len(stages) * sum(map(len, cards)))
        self.counted = [bool(weights) for weights in cards]
        apart = zones[0] | zones[1]
        self.moves = [
            [
                _moves(weights, places)
                for places in (now & ~apart, now & ~later & ~apart, *(zones if apart else ()))
                for weights in cards
            ]
            for now, later in zip(stages, [*stages[1:], 0], strict=True)
        ]
        stages = [places | apart for places in stages]
        self._closing: list[list[int]] = [[] for _ in stages]
        for number, leaf in enumerate(self.leaves):
            last = max((at for at, s in enumerate(stages) if s & leaf.places), default=0)
            self._closing[last].append(number)
        self.start = self._state(lowered.root, 0, {})

    @property
    def size(self) -> int:
        """Roughly the bytes held."""
        return self._algebra.size + len(self._states) * (_STATE_BYTES + 40 * self.classes)

    def add(self, state: State, card: int) -> State:
        """The state once a card of this class has come."""
        return state.after.get(card) or self._step(state, card)

    def lend(self, state: State, card: int) -> State:
        """Like `add`, for a card that may yet leave: it counts only in places that end now."""
        return self.add(state, self.classes + card)

    def put_in_play(self, state: State, card: int) -> State:
        return self.add(state, 2 * self.classes + card)

    def leave_in_deck(self, state: State, card: int) -> State:
        return self.add(state, 3 * self.classes + card)

    def holding(self, counts: Iterable[int]) -> State:
        state = self.start
        for card, count in enumerate(counts):
            for _ in range(count):
                state = self.add(state, card)
        return state

    def close(self, state: State) -> State:
        """The state at the start of the next stage. After the last, it has a value."""
        if state.value is not None:
            return state
        if state.closed is None:
            event = 0
            for number in self._closing[state.stage]:
                event |= _verdict(self.leaves[number], state.counts.get(number, 0))
            node = self._algebra.given(state.node, event)
            state.closed = self._state(node, state.stage + 1, state.counts)
        return state.closed

    def _step(self, state: State, move: int) -> State:
        following, support = state, state.node.support
        if state.value is None:
            counts, event = state.counts.copy(), 0
            for number, weight in self.moves[state.stage][move]:
                node, meaning, _, only_grows = self.leaves[number]
                if not node.support & support:
                    continue
                if isinstance(meaning, Matched):
                    counts[number] = meaning.matcher.step(counts.get(number, 0), weight, 1, -1)
                    met = counts[number] == FILLED
                else:
                    counts[number] = counts.get(number, 0) + weight
                    met = only_grows and counts[number] >= (meaning.bound or 0)
                if met:
                    event |= node.literal
            if event or counts != state.counts:
                following = self._state(self._algebra.given(state.node, event), state.stage, counts)
        state.after[move] = following
        self._unpaid += 4 + len(state.counts) // 2
        if self._unpaid > 2000:
            self._budget.spend(self._unpaid + (self._algebra.work - self._charged) / 3)
            self._budget.hold(self.size)
            self._charged, self._unpaid = self._algebra.work, 0
        return following

    def _state(self, node: Node, stage: int, counts: dict[int, int]) -> State:
        support, known = node.support, self.leaves
        if counts:
            counts = {at: n for at, n in counts.items() if n and known[at].node.support & support}
        key = (node, stage, frozenset(counts.items())) if support else node
        state = self._states.get(key)
        if state is None:
            state = self._states[key] = State(node, stage, counts)
        return state


def _moves(weights: dict[tuple[int, int], int], places: int) -> list[tuple[int, int]]:
    """What a card adds to each leaf, if it counts in these places."""
    totals: dict[int, int] = {}
    for (leaf, place), weight in weights.items():
        if places >> place & 1:
            totals[leaf] = totals.get(leaf, 0) + weight
    return [item for item in totals.items() if item[1]]


def _verdict(leaf: Leaf, count: int) -> int:
    """The event that settles a leaf which gets no more cards."""
    node, meaning = leaf.node, leaf.meaning
    if isinstance(meaning, Matched):
        return node.literal >> 1
    if meaning.bound is not None:
        return node.literal >> (count < meaning.bound)
    return guard_of(node) | min(max(count, node.low), node.high) + node.number << shift_of(node)
