"""A quick guess at the work of a count, so that one which cannot finish is not begun.

Walks go at random through the positions that the count would visit. The less often they meet, the
more positions there are: that is Chao's (1984) lower bound on the number of classes in a
population. The walks favour some positions, so it is divided by the share of visits that were not
the only one to their position. For a large count, that is mostly still too low.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from deckodds.model.errors import BudgetError
from deckodds.model.run import Budget
from deckodds.play.exact.classed_problem import ClassedProblem
from deckodds.play.exact.counts import Cards, Counts, Samples, minus, only, plus, spread
from deckodds.play.exact.expectimax import Expectimax, Position
from deckodds.play.exact.library import Library
from deckodds.play.exact.situations import Situation
from deckodds.play.exact.tiers import Tiered

_ROUNDS = (500, 1500, 4000, 10_000, 25_000)  # The work of the walks before each guess.
_LEAST_COVERAGE = 0.05
_MARGIN = 3  # A count skips choices once it has a sure win, and so may cost less than the guess.
_HAND_WORK = 12  # The least for an opening hand.
_LAND_TURN_WORK = 60  # The least that a turn adds to that, when there are lands to play.
_POSITION_WORK = 12  # Of any position, besides that of each outcome of its step.
_OUTCOME_WORK = 10
_LONGEST_WALK = 1000  # A chain of cards may never end.
_TRIES = 3  # To find an outcome of a step that leaves the game open.

Step = tuple[int, Sequence[Position]]  # How many outcomes it has, and the open positions after one.


def check_hands(book: ClassedProblem, budget: Budget) -> None:
    """Raise a BudgetError if there are too many opening hands to go through."""
    problem = book.problem
    has_lands = any(action.kind == "land" for action in book.compiled.actions)
    work = _HAND_WORK + _LAND_TURN_WORK * len(problem.draws) * (has_lands and not book.given)
    _check(Samples(book.most, problem.hand - sum(book.held)).count * work, budget)


def check_reach(play: Expectimax) -> None:
    """Raise a BudgetError if the count is clearly past its budget. The walks are charged for."""
    walks, meter = Walks(play), play.meter
    if not walks.hands.count:
        return
    for work in _ROUNDS:
        end = meter.work + work
        while meter.work < end:
            walks.walk()
        if walks.coverage() > 1 / 2 and meter.budget.affords(20 * walks.guess()):
            return
    _check(walks.guess() / _MARGIN, meter.budget)


def _check(work: float, budget: Budget) -> None:
    if not budget.affords(min(work, 10**18)):
        raise BudgetError(f"Counting this exactly takes more than {budget.seconds:g} s of work.")


class Walks:
    def __init__(self, play: Expectimax) -> None:
        self._play, self._book, self._rng = play, play.survey.book, Random(0)
        self.hands = Samples(play.deck, self._book.problem.hand - sum(self._book.held))
        self._visits: dict[str, Counter[Position]] = {}  # By the kind of step.
        self._work: dict[Position, float] = {}

    def coverage(self) -> float:
        """The share of visits that went where another did too."""
        counts = [count for visits in self._visits.values() for count in visits.values()]
        return 1 - counts.count(1) / sum(counts) if counts else 1

    def guess(self) -> float:
        total = 0.0
        for visits in self._visits.values():
            once = [self._work[each] for each, count in visits.items() if count == 1]
            twice = sum(count == 2 for count in visits.values())
            total += sum(map(self._work.__getitem__, visits))
            total += sum(once) * (len(once) - 1) / (2 * (twice + 1))
        return total / max(self.coverage(), _LEAST_COVERAGE)

    def walk(self) -> None:
        play, dealt = self._play, self.hands.pick(self._rng)
        play.meter.charge(5)
        if not play.is_allowed(dealt):
            return
        position = play.opening(spread(self._book.held) + dealt, minus(play.deck, dealt))
        for _ in range(_LONGEST_WALK):
            if position[0].value is not None:
                return
            situation, library = position
            here = (situation, library.merged(situation.merges) if situation.merges else library)
            outcomes, following = self._step(*here)
            play.meter.charge(8 + len(following))
            self._visits.setdefault(situation.kind, Counter())[here] += 1
            self._work[here] = _POSITION_WORK + len(following) + outcomes * _OUTCOME_WORK
            if not following:
                return
            position = self._rng.choice(following)

    def _step(self, situation: Situation, library: Library) -> Step:
        play, kind = self._play, situation.kind
        if kind == "choose":
            return 0, self._options(situation, library)
        if kind == "count deck":
            return 1, []
        if kind in ("put back", "shuffle hand", "bottom hand"):
            return 0, _open(play.gifts(situation, library))
        if kind == "banish":
            after = play.situations.taking(situation, ())
            return 0, _open([(after, library.banished(situation.op.number))])
        if kind == "draw":
            return self._draw(situation, library)
        if library.odds:  # Each step then goes through all of them.
            return len(library.odds), []
        if kind == "search":
            return self._search(situation, library)
        if kind == "look" and play.is_last_look(situation, library):
            return self._draw(situation, library)
        return self._uncover(situation, library)

    def _options(self, situation: Situation, library: Library) -> list[Position]:
        """None are open if a search wins, since the count tries those first and then stops."""
        for option in situation.options:
            if option.kind == "search" and not library.odds:
                merged = library.merged(option.merges) if option.merges else library
                if sum(only(merged.unseen, self._play.settling(option)[0])) > library.hidden:
                    return []
        return [(option, library) for option in situation.options]

    def _draw(self, situation: Situation, library: Library) -> Step:
        cards = [card for card, _ in library.chances()[1]]
        self._rng.shuffle(cards)
        for card in cards:
            after = self._play.after(situation, card)
            if after.value is None:
                return len(library.odds), [(after, library.drawn(card))]
        return 0, []

    def _search(self, situation: Situation, library: Library) -> Step:
        play, unseen = self._play, library.unseen
        winners = play.settling(situation)[0] if library.hidden else 0
        rest, known = only(unseen, ~winners), library.top + library.bottom
        if any(winners >> card & 1 for card in known) or play.wins_or_loses(situation, library):
            return 0, []
        hidden = min(library.hidden, sum(unseen)) - sum(unseen) + sum(rest)
        ways = self._samples(rest, hidden)
        for _ in range(min(_TRIES, ways.count)):
            deck = plus(minus(rest, ways.pick(self._rng)), known)
            if following := _open(play.finds(situation, deck)):
                return ways.count, following
        return 0, []

    def _uncover(self, situation: Situation, library: Library) -> Step:
        play, seen, idle = self._play, library.unseen, 0
        if situation.kind == "look" and play.is_plain_look(situation, library):
            seen, idle = only(seen, ~play.settling(situation)[0]), play.thinning(situation, library)
        # Cards that are thinned out count as one more class, after the others.
        counts = (*only(seen, ~idle), sum(only(seen, idle)))
        ways = self._samples(counts, library.uncover(situation.op.number)[1])
        for _ in range(min(_TRIES, ways.count)):
            cards = ways.pick(self._rng)
            live = tuple([card for card in cards if card < len(seen)])
            passed = len(cards) - len(live)
            if passed and len(set(live)) == 1:
                following = _open([play.thinned(situation, library, live, passed)])
            else:
                live += tuple(self._rng.sample(spread(only(seen, idle)), passed))
                following = _open(self._seeing(situation, library, live))
            if following:
                return ways.count, following
        return 0, []

    def _samples(self, counts: Counts, size: int) -> Samples:
        self._play.meter.charge(5 + max(size, 0) * len(counts) / 2)
        return Samples(counts, size)

    def _seeing(self, situation: Situation, library: Library, unseen: Cards) -> Iterable[Position]:
        play, depth = self._play, situation.op.number
        left, cards = library.without(depth, unseen), library.top[:depth] + unseen
        if situation.kind == "look":
            return play.picks(situation, cards, left)
        after = play.situations.taking(situation, ())
        if situation.kind == "mill":
            return [(after, left)]
        blanks = play.blanks(situation)
        return [(after, each) for each in play.sortings(situation, cards, left, blanks)]


def _open(positions: Iterable[Position]) -> list[Position]:
    """The choices that are left to look into. There are none if one of them wins."""
    found = []
    for position in positions:
        if position[0].value and not isinstance(position[0].value, Tiered):
            return []
        if position[0].value is None:
            found.append(position)
    return found
