"""The functions that look at sets of cards: has, distinct, most, sum, best and position."""

from itertools import pairwise
from math import lcm

from deckodds.model import formula as f
from deckodds.model import limits
from deckodds.model.cards import FILLER
from deckodds.model.catalog import Catalog
from deckodds.model.errors import QuestionError, Spot
from deckodds.model.names import fold
from deckodds.model.option_names import flag
from deckodds.model.wording import plural
from deckodds.question.card_tests import CardTests
from deckodds.question.phrases import Phrase, term
from deckodds.question.syntax import Call, Number, Operation, Syntax

_USAGE = {
    "distinct": (1, 1, "distinct(creature)"),
    "most": (1, 2, "most(name) or most(name, not land)"),
    "sum": (1, 2, "sum(mv) or sum(mv, creature)"),
    "best": (2, 3, "best(2, mv) or best(2, mv, creature)"),
    "position": (1, 2, "position(land, 3)"),
}


class Functions:
    """Builds each function for one place. The phrases do not yet name that place."""

    def __init__(self, catalog: Catalog, tests: CardTests, within: int, place: int) -> None:
        self._catalog, self._tests, self._within, self._place = catalog, tests, within, place

    def call(self, call: Call) -> Phrase:
        if call.name == "has":
            return self._has(call)
        least, most, example = _USAGE[call.name]
        if not least <= len(call.arguments) <= most:
            message = f"{call.name}() cannot take {len(call.arguments)} arguments."
            raise QuestionError(message, f"Write it like {example}.", call.spot)
        first, second, third = (*call.arguments, None, None)[:3]
        assert first is not None
        if call.name == "best":
            assert second is not None
            how_many = _whole(first, "Write best(2, mv) for the sum of the two greatest.")
            return self._best(how_many, self._tests.attribute(second), third, call.spot)
        if call.name == "distinct":
            return self._distinct(first)
        if call.name == "position":
            return self._position(first, second)
        build = self.total if call.name == "sum" else self._most
        return build(self._tests.attribute(first), second, call.spot)

    def _has(self, call: Call) -> Phrase:
        limits.ROLES.check(len(call.arguments), "This has()", call.spot)
        roles, texts = zip(*map(self._tests.select_some, call.arguments), strict=True)
        return term(f.Match(roles, self._place), "condition", f"has({', '.join(texts)})")

    def _distinct(self, test: Syntax) -> Phrase:
        cards, text = self._tests.select_some(test)
        self._check_named(cards, f"distinct({_without_filler(test)})", test.spot)
        seen = [f.AtLeast(f.Count(each, self._place), 1) for each in self._catalog.same_name(cards)]
        return term(f.total([(1, each) for each in seen]), "count", f"distinct({text})")

    def _check_named(self, cards: int, instead: str, spot: Spot) -> None:
        if filler := cards & self._catalog.filler:
            count = plural(self._catalog.copies(filler), "card")
            raise QuestionError(
                f"This depends on the names of the {count} that {flag('size')} added, "
                "which have none.",
                f"Leave them out with {instead}, or list them.",
                spot,
            )

    def _among(self, key: str, test: Syntax | None) -> tuple[int, str]:
        if test is None:
            return self._within, key
        cards, text = self._tests.select_some(test)
        return cards, f"{key}, {text}"

    def _most(self, key: str, test: Syntax | None, spot: Spot) -> Phrase:
        cards, text = self._among(key, test)
        if key == "name":
            self._check_named(cards, f"most(name, {_without_filler(test)})", spot)
            groups = self._catalog.same_name(cards)
        else:
            by_value: dict[object, int] = {}
            for value, having in self._catalog.attribute(key).items():
                same = fold(value) if isinstance(value, str) else value
                by_value[same] = by_value.get(same, 0) | having & cards
            groups = [group for group in by_value.values() if group]
            self._tests.require(cards & ~sum(groups), key, spot)
        counts = tuple([f.Count(group, self._place) for group in groups])
        return term(f.Apply("max", counts) if counts else f.constant(0), "number", f"most({text})")

    def total(self, key: str, test: Syntax | None, spot: Spot) -> Phrase:
        cards, text = self._among(key, test)
        by_value, scale = self._numbers(key, cards, spot)
        terms = [(value, f.Count(having, self._place)) for value, having in by_value.items()]
        return term(f.total(terms), "number", f"sum({text})", scale=scale)

    def _best(self, how_many: int, key: str, test: Syntax | None, spot: Spot) -> Phrase:
        """Each step down to the next value is paid once for each card taken from above it."""
        cards, text = self._among(key, test)
        by_value, scale = self._numbers(key, cards, spot)
        terms, above = list[tuple[int, f.Formula]](), 0
        for value, lower in pairwise([*sorted(by_value, reverse=True), 0]):
            above |= by_value[value]
            taken = f.Apply("min", (f.constant(how_many), f.Count(above, self._place)))
            terms.append((value - lower, taken))
        return term(f.total(terms), "number", f"best({how_many}, {text})", scale=scale)

    def _numbers(self, key: str, cards: int, spot: Spot) -> tuple[dict[int, int], int]:
        """These cards by their value times a scale, and that scale, which makes each whole."""
        values = self._catalog.attribute(key)
        numbers = {value: having for value, having in values.items() if not isinstance(value, str)}
        if not numbers and (values or key == "name"):
            fix = f"For the largest group that shares one, write most({key})."
            raise QuestionError(f"A card's {key} is not a number, so it has no sum.", fix, spot)
        lacking = cards & ~sum(numbers.values())
        self._tests.require(lacking, key if values == numbers else f"{key} as a number", spot)
        scale = lcm(*[value.denominator for value in numbers])
        return {int(n * scale): each & cards for n, each in numbers.items() if each & cards}, scale

    def _position(self, test: Syntax, which: Syntax | None) -> Phrase:
        cards, text = self._tests.select_some(test)
        nth = 1 if which is None else _whole(which, "Write position(land, 3) for the third land.")
        copies = self._catalog.copies(cards)
        if nth > copies:
            message = f"The deck has only {plural(copies, 'such card')}."
            raise QuestionError(message, spot=(which or test).spot)
        return term(f.Position(cards, nth, self._place), "number", f"position({text}, {nth})")


def tests_of(call: Call) -> tuple[Syntax, ...]:
    """The arguments of a function that say which cards it looks at."""
    if call.name in ("has", "distinct"):
        return call.arguments
    if call.name == "best":
        return call.arguments[2:]
    return call.arguments[1:] if call.name in ("most", "sum") else ()


def _whole(number: Syntax, fix: str) -> int:
    if not isinstance(number, Number) or not isinstance(number.value, int) or number.value < 1:
        raise QuestionError("This must be a whole number, from 1 up.", fix, number.spot)
    return number.value


def _without_filler(test: Syntax | None) -> str:
    if test is None or fold(str(test.spot)) == FILLER:
        return f"not {FILLER}"
    is_loose = isinstance(test, Operation) and test.kind == "or"
    return f"({test.spot}) and not {FILLER}" if is_loose else f"{test.spot} and not {FILLER}"
