"""Expectimax with a transposition table: the chance of a goal under the best play.

A position is what the player knows, so no choice can depend on a hidden card. Its value is the
best over the player's choices, and the average over the cards that come.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations
from math import comb, perm

from deckodds.model.errors import BudgetError
from deckodds.model.game import swap_weights
from deckodds.model.run import Budget
from deckodds.play.exact.counts import Cards, Counts, minus, only, others, plus, samples, spread
from deckodds.play.exact.horizon import Horizon
from deckodds.play.exact.library import Library, Shelf
from deckodds.play.exact.meter import Meter
from deckodds.play.exact.situations import Situation, Situations, Worth
from deckodds.play.exact.survey import Survey
from deckodds.play.exact.tiers import Number, Tiered, parts_of

TOO_LONG = "This game is too long to play out in every way."

Position = tuple[Situation, Library]


class Expectimax:
    """The solver for one deck. Values are whole numbers: a sure win is worth `certain`."""

    def __init__(self, survey: Survey, deck: Sequence[int], budget: Budget) -> None:
        self.survey, self._book, book = survey, survey.book, survey.book
        extras = len(survey.classes) - len(deck)
        self.deck = (*deck, *[0] * extras)
        self._copies = copies = plus((*deck, *[1] * extras), spread(book.held))
        self.meter = meter = Meter(budget, lambda: book.goal.size)
        real = only(copies, ~survey.targets)
        self.horizon = horizon = Horizon(survey, real)
        budget.hold(horizon.denominator_bytes * 1000)
        self.certain = horizon.denominator(sum(deck))
        self.situations = Situations(survey, horizon, meter, copies, self.certain)
        self.shelf = Shelf(
            meter, len(copies), minds_hidden=horizon.minds_hidden, minds_bottom=horizon.minds_bottom
        )
        digits = self.certain.bit_length() // 7
        self._term_work, self._worth_bytes = 0.4 + digits / 500, 80 + digits
        if (tiers := book.problem.tiers) > 1:
            self._term_work *= 2 + tiers
            self._worth_bytes *= 1 + tiers
        self._scries: dict[tuple[Library, int, str, int], list[tuple[int, list[Library]]]] = {}
        self._settling: dict[Situation, tuple[int, int]] = {}
        self._steps: dict[str, Callable[[Situation, Library], Worth]] = {
            "choose": self._choose,
            "count deck": self._count_deck,
            "draw": self._draw,
            "banish": self._banish,
            "mill": self._mill,
            "look": self._look,
            "scry": self._scry,
            "surveil": self._scry,
            "search": self._search,
            "put back": self._give,
            "shuffle hand": self._give,
            "bottom hand": self._give,
        }

    def chances(self) -> tuple[Fraction, Fraction]:
        """With no mulligan: the chance of the goal and the given condition, and of that alone."""
        wins, allowed = self.chances_by_tier()
        return wins[0], allowed

    def chances_by_tier(self) -> tuple[list[Fraction], Fraction]:
        """The same for each tier of the goal, from the best."""
        book, allowed = self._book, 0
        size, held = book.problem.hand - sum(book.held), spread(book.held)
        wins: Worth = 0
        swapped = [at for at, cards in enumerate(book.classes) if cards & book.problem.swapped_in]
        wanted = sum(self.deck[at] for at in swapped)
        lone, several = swap_weights(wanted, sum(self.deck) - wanted, size)
        for ways, dealt in samples(self.deck, size):
            if self.is_allowed(dealt):
                ways *= lone if sum(card in swapped for card in dealt) == 1 else several
                allowed += ways
                wins += ways * self._opened(held + dealt, minus(self.deck, dealt), ())
        self.meter.settle()
        total = comb(sum(self.deck), size) * several
        parts = parts_of(wins, book.problem.tiers)
        return [Fraction(part, total * self.certain) for part in parts], Fraction(allowed, total)

    def is_allowed(self, dealt: Cards) -> bool:
        """Whether an opening hand meets the given condition."""
        given = self._book.given
        self.meter.charge(2 + len(self.deck) * bool(given))
        return not given or bool(given.close(given.holding(plus(self._book.held, dealt))).value)

    def worth(self, kept: Sequence[int], back: Sequence[int]) -> Number:
        """The worth of keeping some cards of a hand, with the rest on the bottom."""
        hand, bottom = spread(kept), spread(back)
        return parts_of(self._opened(hand, minus(self.deck, hand + bottom), bottom), 1)[0]

    def opening(self, hand: Cards, unseen: Counts, bottom: Cards = ()) -> Position:
        self.meter.charge(10 + len(hand))
        hidden = self._book.problem.hidden * self.horizon.minds_hidden
        return self.situations.opening(hand), self.shelf.of(unseen, hidden).put(bottom=bottom)

    def _opened(self, hand: Cards, unseen: Counts, bottom: Cards) -> Worth:
        try:
            return self._worth(*self.opening(hand, unseen, bottom))
        except RecursionError:
            raise BudgetError(TOO_LONG) from None

    def _worth(self, situation: Situation, library: Library) -> Worth:
        if situation.value is not None:
            return situation.value
        worths = situation.worths
        worth = worths.get(library)
        if worth is None:
            merged = library.merged(situation.merges) if situation.merges else library
            worth = None if merged is library else worths.get(merged)
            if worth is None:
                self.meter.charge(2, self._worth_bytes)
                worth = worths[merged] = self._steps[situation.kind](situation, merged)
            else:
                self.meter.charge(1, 50)
            worths[library] = worth
        return worth

    def _best(self, positions: Iterable[Position]) -> Worth:
        best: Worth = 0
        for situation, library in positions:
            self.meter.unpaid += 1
            worth = self._worth(situation, library)
            if worth == self.certain:
                return worth
            best = max(best, worth)
        return best

    def _average(self, outcomes: Iterable[tuple[int, Worth]]) -> Worth:
        wins: Worth = 0
        total = 0
        for ways, worth in outcomes:
            self.meter.charge(1 + self._term_work)
            wins += ways * worth
            total += ways
        return self._share(wins, total)

    def _share(self, wins: Worth, total: int) -> Worth:
        if isinstance(wins, Tiered):
            return Tiered(tuple([self._divided(part, total) for part in wins.parts]))
        return self._divided(wins, total)

    def _divided(self, wins: Number, total: int) -> Number:
        if isinstance(wins, int):
            whole, rest = divmod(wins, total)
            if not rest:
                return whole
        self.meter.charge(60 * self._term_work)
        return Fraction(wins, total)

    def _choose(self, situation: Situation, library: Library) -> Worth:
        best: Worth = 0
        self.meter.unpaid += len(situation.options) * 0.3
        for option in situation.options:
            worth = self._worth(option, library)
            if worth > best:
                if worth == self.certain:
                    return worth
                best = worth
        return best

    def _count_deck(self, situation: Situation, library: Library) -> Worth:
        counted, outlooks = self.survey.counted_in_deck, self.situations.outlooks
        blank = next((card for card in self.survey.classes if not counted >> card & 1), 0)
        stand_ins = tuple([card if counted >> card & 1 else blank for card in self.survey.classes])

        def worth(deck: Counts) -> Worth:
            closed = outlooks.close(situation.outlook, situation.holding, only(deck, counted))
            return self.situations.settled[closed.value or 0].value or 0

        return self._average(
            (ways, worth(deck)) for deck, ways in library.merged(stand_ins).contents()
        )

    def after(self, situation: Situation, card: int) -> Situation:
        """Once the step has taken one card, as `Library.chances` numbers them."""
        after = situation.after[card] = self.situations.taking(situation, (card % len(self.deck),))
        return after

    def _draw(self, situation: Situation, library: Library) -> Worth:
        total, cards = library.chances()
        if not total:
            return self._worth(self.situations.taking(situation, ()), library)
        wins: Worth = 0
        following, less = situation.after, library.less
        self.meter.unpaid += len(cards) * self._term_work
        for card, ways in cards:
            after = following.get(card) or self.after(situation, card)
            worth: Worth | None = after.value
            if worth is None:
                left = less.get(card) or library.drawn(card)
                worth = after.worths.get(left) or self._worth(after, left)
            wins += ways * worth
        return self._share(wins, total)

    def _banish(self, situation: Situation, library: Library) -> Worth:
        after = self.situations.taking(situation, ())
        return self._worth(after, library.banished(situation.op.number))

    def _mill(self, situation: Situation, library: Library) -> Worth:
        after = self.situations.taking(situation, ())
        outcomes = library.reveals(situation.op.number)
        return self._average((ways, self._worth(after, left)) for ways, _, left in outcomes)

    def _give(self, situation: Situation, library: Library) -> Worth:
        return self._best(self.gifts(situation, library))

    def gifts(self, situation: Situation, library: Library) -> Iterator[Position]:
        """Each way to carry out a step that puts cards from the hand in the deck."""
        for cards, after in self.situations.giving(situation):
            if situation.kind == "shuffle hand":
                yield after, library.shuffled(cards)
            elif situation.kind == "put back":
                yield after, library.put(top=cards)
            else:
                yield after, library.put(bottom=cards)

    def blanks(self, situation: Situation) -> int:
        """The classes that are never worth leaving on top, with those that now do as little."""
        blanks, merges = self.horizon.blanks, situation.merges
        return 1 << merges[blanks.bit_length() - 1] if blanks and merges else blanks

    def sortings(
        self, situation: Situation, cards: Cards, left: Library, blanks: int
    ) -> list[Library]:
        """Each way worth trying to carry out a scry or a surveil of these cards."""
        useful = tuple([card for card in cards if not blanks >> card & 1])
        return left.arrangements(useful, to_bottom=situation.kind == "scry")

    def _scry(self, situation: Situation, library: Library) -> Worth:
        after = self.situations.taking(situation, ())
        if after.value is not None:
            return after.value
        blanks = self.blanks(situation)
        key = (library, situation.op.number, situation.kind, blanks)
        outcomes = self._scries.get(key)
        if outcomes is None:
            outcomes = self._scries[key] = [
                (ways, self.sortings(situation, cards, left, blanks))
                for ways, cards, left in library.reveals(situation.op.number)
            ]
            self.meter.charge(4 * len(outcomes), 250 * len(outcomes))
        wins: Worth = 0
        total, known, certain = 0, after.worths, self.certain
        for ways, libraries in outcomes:
            best: Worth = 0
            for left in libraries:
                worth = known.get(left) or self._worth(after, left)
                if worth > best:
                    best = worth
                    if worth == certain:
                        break
            self.meter.unpaid += self._term_work + len(libraries) * 0.2
            wins += ways * best
            total += ways
        return self._share(wins, total)

    def settling(self, situation: Situation) -> tuple[int, int]:
        """The classes that win at once if the step takes one, and those that lose."""
        if situation not in self._settling:
            op, table, moments = situation.op, situation.table, self.situations.moments
            # With more to take, a card wins only if it does so whatever comes with it.
            more = moments.numbered([op._replace(takes=op.takes - 1)]) if op.takes > 1 else ()
            rest = table._replace(steps=more + table.steps) if op.kind == "look" and more else None
            found, cards = [0, 0], self.survey.cards_of(op)
            lent, tracked = moments.holding(table).lent, self.survey.tracked
            cards &= ~(self.survey.targets | self.survey.commanders)
            for card, stand_in in enumerate(situation.merges or self.survey.classes):
                may_come = lent.count(card) < self._copies[card] or not tracked >> card & 1
                if card == stand_in and cards >> card & 1 and may_come:
                    value = self.situations.taking(situation, (card,), rest).value
                    if value is not None and not isinstance(value, Tiered):
                        found[not value] |= 1 << card
            self._settling[situation] = found[0], found[1]
        return self._settling[situation]

    def is_plain_look(self, situation: Situation, library: Library) -> bool:
        """Whether it must take some of the cards, whichever they are, to the hand."""
        op = situation.op
        return bool(op.takes) and (op.cards, op.to) == (None, "hand") and not library.odds

    def is_last_look(self, situation: Situation, library: Library) -> bool:
        """Whether it takes one unseen card, and it cannot matter which others it passes over."""
        op, table = situation.op, situation.table
        if op.takes != 1 or op.rest == "graveyard" or library.top or library.hidden:
            return False
        return (
            self.is_plain_look(situation, library)
            and library.uncover(op.number)[1] > 0
            and self.horizon.only_searches(table, self.situations.moments.pending(table))
        )

    def _not_worth_taking(self, situation: Situation, library: Library) -> int:
        return self.settling(situation)[1] if situation.op.takes == 1 and not library.top else 0

    def thinning(self, situation: Situation, library: Library) -> int:
        """The classes that need not be listed if a plain look passes over them."""
        horizon, table = self.horizon, situation.table
        if horizon.thins and horizon.leaves_no_choice(
            table, self.situations.moments.pending(table)
        ):
            return self._not_worth_taking(situation, library)
        return 0

    def thinned(self, situation: Situation, library: Library, live: Cards, passed: int) -> Position:
        """Once a look has shown `live`, all of one class, and `passed` cards not worth taking."""
        idle = self._not_worth_taking(situation, library)
        unseen, pool = minus(only(library.unseen, ~idle), live), only(library.unseen, idle)
        return self.after(situation, live[0]), self.shelf.of(unseen, thinned=pool, missing=passed)

    def _look(self, situation: Situation, library: Library) -> Worth:
        depth = situation.op.number
        if not self.is_plain_look(situation, library):
            return self._average(
                (ways, self._best(self.picks(situation, cards, left)))
                for ways, cards, left in library.reveals(depth)
            )
        known, size = library.uncover(depth)
        self.meter.charge(15)
        if self.is_last_look(situation, library):
            return self._last_look(size, situation, library)
        winners, losers = self.settling(situation)[0], self._not_worth_taking(situation, library)
        if any(winners >> card & 1 for card in known):
            return self.certain
        rest = only(library.unseen, ~winners)
        total = comb(sum(library.unseen), size)
        wins: Worth = (total - comb(sum(rest), size)) * self.certain
        idle, useful = only(rest, losers), only(rest, ~losers)
        thins = self.thinning(situation, library)
        # Seeing nothing but cards that lose is worth nothing.
        for count in range(min(max(size - 1, 0), sum(idle)) + 1):
            for ways, live in samples(useful, size - count):
                self.meter.charge(3)
                if count and thins and live[0] == live[-1]:
                    worth = self._worth(*self.thinned(situation, library, live, count))
                    wins += ways * comb(sum(idle), count) * worth
                    continue
                for more, passed in samples(idle, count):
                    left = library.without(depth, live + passed)
                    picks = self.picks(situation, known + live, left, passed)
                    wins += ways * more * self._best(picks)
        return self._share(wins, total)

    def _last_look(self, size: int, situation: Situation, library: Library) -> Worth:
        """Where the cards passed over do not matter, the worth is that of the best card seen."""
        worths = [
            (self._worth(self.situations.taking(situation, (card,)), library.drawn(card)), copies)
            for card, copies in library.chances()[1]
        ]
        self.meter.charge(5 + 2 * len(worths))
        wins: Worth = 0
        cards = 0
        for worth, copies in sorted(worths):
            wins += worth * (comb(cards + copies, size) - comb(cards, size))
            cards += copies
        return self._share(wins, comb(cards, size))

    def picks(
        self, situation: Situation, cards: Cards, left: Library, passed: Cards = ()
    ) -> Iterator[Position]:
        """Each way to carry out a look at `cards`, and at `passed`, which are not worth taking."""
        op = situation.op
        allowed = sorted([card for card in cards if op.cards is None or op.cards >> card & 1])
        most = min(op.takes, len(allowed))
        choose = combinations if op.to in ("hand", "graveyard") else permutations
        count = comb if choose is combinations else perm
        for size in [most] if op.cards is None else range(most, -1, -1):
            self.meter.charge(4 + min(count(len(allowed), size), 10**18) / 4)
            for pick in dict.fromkeys(choose(allowed, size)):
                after, library = self.situations.taking(situation, pick), left
                if after.value is None:
                    if op.rest == "shuffle":
                        library = left.shuffled(others(cards, pick) + passed)
                    elif op.rest == "bottom" and self.shelf.minds_bottom:
                        library = left.put(bottom=others(cards, pick) + passed)
                    if op.to == "top":
                        library = library.put(top=pick)
                yield after, library

    def _search(self, situation: Situation, library: Library) -> Worth:
        """The player looks through the deck, and so learns which cards are not in it."""
        if not library.hidden:
            return self._average(
                (ways, self._best(self.finds(situation, deck))) for deck, ways in library.contents()
            )
        winners = self.settling(situation)[0]
        known = library.bottom + library.top
        if any(winners >> card & 1 for card in known):
            return self.certain
        rest, hidden = only(library.unseen, ~winners), min(library.hidden, sum(library.unseen))
        total, unlucky = comb(sum(library.unseen), hidden), 0
        # Unless every winning card is among the hidden ones, the search wins.
        more, every = hidden - sum(library.unseen) + sum(rest), plus(rest, known)
        self.meter.charge(10)
        wins: Worth = 0
        if self.wins_or_loses(situation, library):
            unlucky = comb(sum(rest), more) if more >= 0 else 0
        else:
            for ways, gone in samples(rest, more):
                self.meter.charge(4)
                unlucky += ways
                wins += ways * self._best(self.finds(situation, minus(every, gone)))
        return self._share(wins + (total - unlucky) * self.certain, total)

    def wins_or_loses(self, situation: Situation, library: Library) -> bool:
        """Whether a search either wins at once or loses, whatever it finds."""
        winners, losers = self.settling(situation)
        deck = plus(library.unseen, library.bottom + library.top)
        undecided = only(deck, self.survey.cards_of(situation.op) & ~(winners | losers))
        return not any(undecided) and self.situations.taking(situation, ()).value == 0

    def finds(self, situation: Situation, deck: Counts) -> Iterator[Position]:
        """Each card that a search of this deck can find, and finding none."""
        op, whole = situation.op, self.shelf.of(deck)
        cards = self.survey.cards_of(op)
        for card, count in enumerate(deck):
            if count and cards >> card & 1:
                after, left = situation.after.get(card) or self.after(situation, card), whole
                if after.value is None:
                    left = whole.less.get(card) or whole.drawn(card)
                yield after, left.put(top=(card,)) if op.to == "top" else left
        yield self.situations.taking(situation, ()), whole
