"""The best mulligan policy as rules that a player can follow, and the verdict on one hand."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from deckodds.decide.mulligans.bottom_order import Spare, Study, given_up, spare_order
from deckodds.decide.mulligans.keep_rules import Box, both, inside, learn
from deckodds.decide.mulligans.short_rules import learn_short
from deckodds.model.run import Run
from deckodds.play.exact.hand_list import Array
from deckodds.play.exact.induction import Options, Round, Values
from deckodds.play.exact.keep_values import MulliganSolver

_KEEP_RULES, _CARD_RULES = 8, 3
_SHORT_KEEP_RULES, _SHORT_CARD_RULES = 3, 1
_STUDIED = 4000  # Rules are drawn from the likeliest hands. They are judged on all.


class CardRule(NamedTuple):
    """When to keep the nth card of a class, in a partial mulligan. The rule stands alone."""

    card: int
    nth: int
    when: list[Box]


class RoundAdvice(NamedTuple):
    size: int
    reached: Fraction
    kept: Fraction  # Of the hands seen in this round. In a partial mulligan: kept whole.
    chance: Fraction
    keep: Sequence[Box] = ()
    bottom: Sequence[Spare] = ()  # In the order that they go. Each `card` is a group.
    cards: Sequence[CardRule] = ()


class Verdict(NamedTuple):
    size: int
    keep: Fraction
    mulligan: Fraction | None  # None where the hand must be kept.
    back: tuple[int, ...]  # By class: to the bottom if it is kept, or else to be replaced.
    lead: Fraction  # Of keeping, once the cards lost are paid for.


def membership(sets: Sequence[int], classes: int) -> Array:
    """The matrix that turns counts by class into counts by set of classes."""
    member = [[cards >> card & 1 for cards in sets] for card in range(classes)]
    return np.array(member, dtype=np.int32).reshape(classes, len(sets))


class Advisor:
    """The policy is the one that does best once each card lost has cost `price` of the chance."""

    def __init__(
        self,
        planner: MulliganSolver,
        copies: Sequence[int],
        run: Run,
        price: Fraction = Fraction(0),
    ) -> None:
        self._hands, self._partial, self._run = planner.hands, planner.mulligans.partial, run
        self._counted = [not cards & planner.book.ignored for cards in planner.book.classes]
        self._seen = planner.hands.counts[planner.book.problem.hand]
        self._chooser, self._values = planner.judge(copies)
        fewest = planner.mulligans.sizes[-1]
        self._priced = {
            size: _plus(values, price * (size - fewest)) for size, values in self._values.items()
        }
        self._rounds = self._chooser.best(self._priced)
        self._priced_outcomes = self._chooser.follow(self._rounds, self._priced)
        self._outcomes = self._chooser.follow(self._rounds, self._values)
        self.best, self.never = self._outcomes[0].chance, self._chooser.never(self._values)
        weights = self._chooser.weights
        self._shares: Array = (weights / weights.sum()).astype(float)
        self._studied = np.zeros(len(weights), dtype=bool)
        self._studied[np.argsort(-self._shares, kind="stable")[:_STUDIED]] = True

    def verdicts(self, hand: Sequence[int]) -> list[Verdict]:
        """For a hand, given as each card's class, in each round that it might be seen in."""
        index, found = self._hands.index(hand), []
        for at, each in enumerate(self._rounds):
            options, (wins, total) = self._chooser.options[each.size], self._values[each.size]
            own = np.flatnonzero(options.hand == index).tolist()
            parts = {one: self._hands.counts[options.size[one]][options.kept[one]] for one in own}
            # Of equal options, the one that keeps most cards, and then most that the goal counts.
            best = max(
                own[self._partial :] or own,
                key=lambda one: (wins[one], options.size[one], parts[one] @ self._counted),
            )
            kept = parts[best]
            worth = Fraction(int(wins[best]), total)
            back = tuple((self._seen[index] - kept).tolist())
            if self._partial:
                whole = Fraction(int(wins[own[0]]), total)
                found.append(Verdict(each.size, whole, worth, back, whole - worth))
            elif at + 1 == len(self._rounds):
                found.append(Verdict(each.size, worth, None, back, worth))
            else:
                priced = self._priced[each.size]
                lead = Fraction(int(priced.wins[best]), priced.total)
                lead -= self._priced_outcomes[at + 1].chance
                found.append(Verdict(each.size, worth, self._outcomes[at + 1].chance, back, lead))
        return found

    def rules(
        self, sets: Sequence[int], groups: Sequence[int], *, short: bool = False
    ) -> tuple[list[RoundAdvice], Fraction]:
        """The advice, and the chance for a player who follows it to the letter.

        Rules bound the number of cards in these sets of classes. Cards go to the bottom by their
        `groups`, and within a group the player parts with the card that helps least.
        """
        counts = self._seen @ membership(sets, self._seen.shape[1])
        grouping = membership(groups, self._seen.shape[1])
        learner, most = (learn_short, _SHORT_KEEP_RULES) if short else (learn, _KEEP_RULES)
        advice, followed, reached = [], [], Fraction(1)
        for at, (each, outcome) in enumerate(zip(self._rounds, self._outcomes, strict=True)):
            self._run.check("Writing the rules", at / len(self._rounds))
            options = self._chooser.options[each.size]
            cards, found = options.cards(self._hands), RoundAdvice(each.size, reached, *outcome)
            keeps = each.keeps
            if self._partial:
                most = _SHORT_CARD_RULES if short else _CARD_RULES
                by_card, kept = self._card_rules(each, cards, counts, learner, most)
                whole = self._chooser.share(options.size[each.picks] == each.size)
                found = found._replace(kept=whole, cards=by_card)
            else:
                keep = learner(counts, self._gains(at), most)
                keeps = inside(counts, keep)
                cards = cards @ grouping
                bottom, kept = self._bottom_rules(each._replace(keeps=keeps), cards, grouping)
                found = found._replace(keep=keep, bottom=bottom)
            advice.append(found)
            allowed = (cards == kept[options.hand]).all(axis=1)
            wins = np.where(allowed, self._values[each.size].wins, -1)
            picks = options.first(wins == options.best(wins)[options.hand])
            followed.append(Round(each.size, keeps, picks))
            reached *= 1 - outcome.kept
        return advice, self._chooser.follow(followed, self._values)[0].chance

    def _gains(self, at: int) -> Array:
        """What keeping each hand adds to the chance. Its sign is exact."""
        if at + 1 == len(self._rounds):
            return self._shares
        each, later = self._rounds[at], self._priced_outcomes[at + 1].chance
        wins, total = self._priced[each.size]
        margins = wins[each.picks].astype(object) * later.denominator - later.numerator * total
        gains: Array = (margins / (total * later.denominator)).astype(float) * self._shares
        # With very many hands, rules are made from the likeliest and then judged on all.
        return gains if len(gains) <= 5 * _STUDIED else np.where(_largest(abs(gains)), gains, 0)

    def _worths(self, each: Round, hands: Array) -> tuple[Options, Array, Array]:
        """The options of some hands, which those are, and each one's share of the chance."""
        options, (wins, total) = self._chooser.options[each.size], self._values[each.size]
        which = np.flatnonzero(hands[options.hand])
        hand = options.hand[which]
        worths = (wins[which] / total).astype(float) * self._shares[hand]
        starts = np.flatnonzero(np.diff(hand, prepend=-1))
        return Options(hand, options.size[which], options.kept[which], starts), which, worths

    def _bottom_rules(
        self, each: Round, cards: Array, grouping: Array
    ) -> tuple[list[Spare], Array]:
        """An order in which to give cards up, and what it leaves of each hand that is kept."""
        options, which, worths = self._worths(each, self._studied & each.keeps & (self._shares > 0))
        hands = options.hand[options.starts]
        seen = self._seen @ grouping
        study = Study(seen[hands], self._shares[hands], options.starts, cards[which], worths)
        counted = (np.array(self._counted) @ grouping > 0).tolist()
        order = spare_order(study.without_repeats(), each.size, counted)
        # The hands that were not studied may need more.
        left = given_up(seen, order, each.size)
        while (short := each.keeps & (left.sum(axis=1) > each.size)).any():
            order.append(Spare(int(left[short].sum(axis=0).argmax()), 0))
            left = given_up(left, order[-1:], each.size)
        return order, left

    def _card_rules(
        self,
        each: Round,
        cards: Array,
        counts: Array,
        learner: Callable[[Array, Array, int], list[Box]],
        most_rules: int,
    ) -> tuple[list[CardRule], Array]:
        """For each card, when to keep it, and what that leaves of each hand."""
        options, which, worths = self._worths(each, self._studied & (self._shares > 0))
        cards, hands = cards[which], options.hand[options.starts]
        kept, rules = np.zeros_like(self._seen), []
        for card, most in enumerate(self._seen.max(axis=0).tolist()):
            when: list[Box] = [{}]
            for nth in range(1, most + 1):
                self._run.check("Writing the rules", card / self._seen.shape[1])
                is_there = self._seen[:, card] >= nth
                open_ = is_there & (kept[:, card] == nth - 1)
                has = cards[:, card] >= nth
                gains = options.best(worths * has) - options.best(worths * ~has)
                gains = np.where(open_[hands], gains, 0)
                more = learner(counts[hands], gains, most_rules) if (gains > 0).any() else []
                # What was learnt holds only where the copy before is kept, so the rule says both.
                when = both(counts[is_there], when, more)
                keeps = is_there & inside(counts, when)
                kept[keeps, card] += 1
                worths = worths * (has == keeps[options.hand])
                if not when:
                    break
                rules.append(CardRule(card, nth, when))
        return rules, kept


def _plus(values: Values, more: Fraction) -> Values:
    if not more:
        return values
    wins = values.wins.astype(object) * more.denominator + more.numerator * values.total
    return Values(wins, values.total * more.denominator)


def _largest(sizes: Array) -> Array:
    chosen: Array = sizes >= np.partition(sizes, -5 * _STUDIED)[-5 * _STUDIED]
    return chosen
