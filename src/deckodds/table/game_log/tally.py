"""From the lines of a log to the values that the question took."""

import re
from collections import Counter
from collections.abc import Callable, Container, Sequence
from fractions import Fraction

from deckodds.model import formula as f
from deckodds.model.cards import members
from deckodds.model.deal import Deal, size_of
from deckodds.model.errors import OptionError
from deckodds.model.evaluate import value_of, value_on
from deckodds.model.formula import card_sets, splits
from deckodds.model.names import fold
from deckodds.model.option_names import flag
from deckodds.model.places import OPENING
from deckodds.model.wording import plural, quoted
from deckodds.table.game_log.entries import AS_A_COUNT, Line
from deckodds.table.posed_question import Posed

Value = int | Fraction

_OPENING_WORDS = "(?:in(?:the|my)?)?(?:opening|starting|opener)(?:hand|seven|7)?"


class Tallier:
    """Works out the question's value for each line of a log."""

    def __init__(
        self, posed: Posed, deal: Deal, text: str, possible: Callable[[], Container[Value]]
    ) -> None:
        """`possible` gives the values of a question that is a number."""
        self._text, self._possible, self._named = text, possible, posed.compiled.sets
        question = posed.questions[0]
        self._asked, self._given = question.asked, question.given
        self._catalog, self._deal = posed.table.catalog, deal
        phrases = [each for each in (self._asked, self._given) if each]
        self._leaves = [leaf for each in phrases for leaf in f.leaves(each.formula)]
        self._sets = card_sets([each.formula for each in phrases])
        leaves = f.leaves(self._asked.formula)
        counts = {(x.cards, x.place) if isinstance(x, f.Count) else None for x in leaves}
        # The cards and place of the question's count, if it depends on just one.
        self._count = counts.pop() if len(counts) == 1 else None
        self._is_opening = all(use.name == OPENING for use in posed.compiled.places)

    def is_called(self, word: str) -> bool:
        """Whether a word, such as `lands` or `land count`, names what a logged number is of."""
        key = re.sub(_OPENING_WORDS, "", fold(word)) if self._is_opening else fold(word)
        key = re.sub("^(?:numberof|noof|num)|(?:count|drawn|inhand)$", "", key)
        forms = {fold(word), key, key.removesuffix("s"), key.removesuffix("es")} - {""}
        if fold(self._text) in forms:
            return True
        if self._count is None or self._asked.kind == "number":
            return False
        cards, catalog = self._count[0], self._catalog
        named = [fold(text) for text, each in self._named if each == cards]
        return any(
            form in named or any(each.cards == cards for each in catalog.own_meanings(form))
            for form in forms
        )

    def may_be(self, number: Fraction) -> bool:
        if self._asked.kind != "condition":
            return number in self._possible()
        return number.denominator == 1 and 0 <= number <= self._most()

    def _most(self) -> int:
        """The largest number that a condition's log may have."""
        if self._count is None:
            return 1
        most = size_of(self._deal.places[self._count[1]])
        in_deck = self._catalog.copies(self._count[0])
        return most if self._deal.pools[0].replace else min(most, in_deck)

    def values(
        self, lines: Sequence[Line], check: Callable[[float], None]
    ) -> list[tuple[Line, Value | None]]:
        """None is for a hand that fails the condition after `given`."""
        if isinstance(lines[0].entry, tuple):
            size, found = self._hand_size(), []
            for at, line in enumerate(lines):
                check(at / len(lines))
                found.append((line, self._of_hand(self._hand(line, size))))
            return found
        if isinstance(lines[0].entry, bool):
            if self._asked.kind == "number":
                raise lines[0].refuse("the question is a number.", "Log its value in each game.")
            return [(line, int(line.entry is True)) for line in lines]
        numbers = [(line, line.entry) for line in lines if isinstance(line.entry, Fraction)]
        return self._outcomes(numbers) if self._asked.kind == "condition" else [*numbers]

    def _outcomes(self, numbers: list[tuple[Line, Fraction]]) -> list[tuple[Line, Value | None]]:
        """The numbers are those of the condition's one count, or else 1 and 0 for yes and no."""
        as_typed: list[tuple[Line, Value | None]] = [*numbers]
        all_bits = all(number in (0, 1) for _, number in numbers)
        if self._count is None:
            if all_bits:
                return as_typed
            line = next(line for line, number in numbers if number not in (0, 1))
            raise line.refuse("one count cannot answer this question.", "Log hands, or yes and no.")
        found: list[tuple[Line, Value | None]] = []
        for line, number in numbers:
            if not self.may_be(number):
                problem = f"the count must be from 0 to {self._most()}."
                raise line.refuse(problem, "Check it and the deck.")
            found.append((line, self._of_count(int(number))))
        if all_bits and found != as_typed:
            raise OptionError(
                f"{flag('log')} has only 0 and 1, which could be counts of cards, or no and yes.",
                "Write no and yes, or ask about the count itself.",
            )
        return found

    def _of_count(self, count: int) -> int:
        return value_of(self._asked.formula, lambda _: count)

    def _of_hand(self, hand: list[int]) -> Value | None:
        if self._given and not value_on(self._given.formula, hand):
            return None
        return Fraction(value_on(self._asked.formula, hand), self._asked.scale)

    def _hand_size(self) -> int:
        places = [self._deal.places[leaf.place] for leaf in self._leaves]
        cards = {
            frozenset((pool, at) for pool, start, stop in place for at in range(start, stop))
            for place in set(places)
        }
        if len(cards) != 1 or any(isinstance(leaf, f.Position) for leaf in self._leaves):
            raise OptionError(
                "A logged hand is one set of cards, but this question needs more than that.",
                "Ask about one place, or log yes and no, "
                f"or use {flag('hits')} and {flag('games')}.",
            )
        return size_of(places[0])

    def _hand(self, line: Line, size: int) -> list[int]:
        assert isinstance(line.entry, tuple)
        wanted: Counter[int] = Counter()
        for meaning, number in line.entry:
            wanted[meaning.cards] += 1 if number is None else number
            if splits(self._sets, meaning.cards):
                problem = f"{quoted(meaning.label)} stands for cards that the question tells apart."
                raise line.refuse(problem, "Name the cards.")
            there = self._catalog.copies(meaning.cards)
            if wanted[meaning.cards] > there and not self._deal.pools[0].replace:
                problem = f"the deck has only {there} of {quoted(meaning.label)}."
                raise line.refuse(problem, "Check that the log is of this deck.")
        if wanted.total() != size:
            problem = f"this is {plural(wanted.total(), 'card')}, but the question looks at {size}."
            fix = (
                "List every card, as dealt before any mulligan, "
                f"or set the size with {flag('hand')}."
            )
            raise line.refuse(problem, f"{fix}\n{AS_A_COUNT}" if len(line.entry) == 1 else fix)
        return [next(members(cards)) for cards in wanted.elements()]
