"""Once the opening hand is known, `drawing a land by turn 3` is about the cards that follow it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from typing import NamedTuple

from deckodds.model import formula as f
from deckodds.model.errors import QuestionError, Spot, guessing
from deckodds.model.places import OPENING, PlaceName, spelt
from deckodds.model.wording import quoted
from deckodds.question.syntax import (
    Bracket,
    Call,
    Name,
    Number,
    Operation,
    Syntax,
    Term,
    TypedPlace,
)

_Counted = Name | Bracket | Call

_DRAWING = ("draw", "drew", "drawing", "drawn", "find", "finding")
_HAVING = ("have", "having", "hold", "holding")
_ANY_OR_NONE = ((">=", 1), (">", 0), ("==", 0), ("<=", 0), ("<", 1))


class Known(NamedTuple):
    """Something that is known of some cards in the opening hand, or by some turn."""

    cards: int
    place: PlaceName
    least: int = 0
    is_none: bool = False


def known_from(condition: f.Formula, places: Sequence[PlaceName]) -> Iterator[Known]:
    """What a condition says of the cards in each place. `places` are in the formula's order."""
    for part in f.conjuncts(condition):
        is_most = isinstance(part, f.Apply) and part.operator == "not"
        test = f.parts_of(part)[0] if is_most else part
        if isinstance(test, f.AtLeast) and isinstance(count := test.value, f.Count):
            least, is_none = (0, test.bound == 1) if is_most else (test.bound, False)
            yield Known(count.cards, places[count.place], least, is_none)
        else:
            for place in f.places_of(test):
                yield from [Known(cards, places[place]) for cards in f.card_sets([test])]


def _comes_before(place: PlaceName, by_turn: PlaceName) -> bool:
    return place == OPENING or (
        place[0].kind == "by turn" and 0 < place[0].first < by_turn[0].first
    )


class NewDraws(NamedTuple):
    """Takes the opening hand out of the counts that are about the draws after it."""

    verbs: Mapping[Term, Spot]  # The verb that each term comes after, if any.
    given: list[Known]
    otherwise: list[Known]  # From held cards, and from the rest of what is asked.
    count_of: Callable[[_Counted], tuple[int, PlaceName] | None]  # The cards and place of a count.

    def rewritten(self, syntax: Syntax) -> Syntax:
        counted = _counted_in(syntax)
        if counted and self._is_new(counted, syntax):
            return _after_opening(counted, syntax)
        if (
            not isinstance(syntax, Operation)
            or counted
            or syntax.kind in ("compare", "sum", "product")
        ):
            return syntax
        return syntax._replace(parts=tuple(map(self.rewritten, syntax.parts)))

    def _is_new(self, term: _Counted, condition: Syntax) -> bool:
        """It refuses a count that players say both with the cards seen so far and without them."""
        verb, test = str(self.verbs.get(term, "")).lower(), _test_of(condition)
        is_in_words = verb or (isinstance(condition, Operation) and condition.kind != "compare")
        if not is_in_words or verb in _HAVING or not (count := self.count_of(term)):
            return False
        (cards, place), is_any = count, test in _ANY_OR_NONE
        opening = [each for each in self.given if each.place == OPENING]
        held = max([each.least for each in opening if not each.cards & ~cards], default=0)
        if place[0].kind != "by turn":
            has_opening = place == OPENING or (place[0].kind, place[0].first) == ("cards", 1)
            if held and is_any and verb in _DRAWING and has_opening:
                raise _already_drawn(term)
            return False
        if verb not in _DRAWING:
            if held and is_any and not verb:
                raise self._with_or_without(term, condition, place, OPENING)
            return bool(held and is_any)
        for each in (*[each for each in self.given if each.place != OPENING], *self.otherwise):
            if each.least and not each.cards & ~cards and _comes_before(each.place, place):
                raise self._with_or_without(term, condition, place, each.place)
        if not opening or any(each.is_none and not cards & ~each.cards for each in opening):
            return False
        is_met = test is not None and test[0] == ">=" and test[1] <= held
        if not is_any and not is_met and any(each.cards & cards for each in opening):
            raise self._with_or_without(term, condition, place, OPENING)
        return True

    def _with_or_without(
        self, term: _Counted, condition: Syntax, place: PlaceName, seen: PlaceName
    ) -> QuestionError:
        spot = condition.spot
        if verb := self.verbs.get(term):
            having = {"drawn": "", "drawing": "having", "finding": "having"}
            total = verb.replaced(having.get(str(verb).lower(), "have"))
            is_any = not isinstance(condition, Operation) or condition.kind == "a"
            start = spot.start if is_any else term.spot.start
            is_placed = term.place and not spot.text[term.spot.stop : term.place.spot.start].strip()
            stop = term.place.spot.stop if term.place and is_placed else term.spot.stop
            drawn = f"({term.spot} {spelt(place)} - {term.spot} {spelt(seen)})"
            new = Spot(spot.text, start, stop).replaced(f"at least 1 {drawn}" if is_any else drawn)
        else:
            new, total = (spot.replaced(f"{each} {spot}") for each in ("drawing", "having"))
        error = QuestionError(
            f"{quoted(spot)} could count the cards seen {spelt(seen)} too, or only later draws.",
            "Write having to count them all.",
            spot,
        )
        return guessing(
            error, [new, total] if _test_of(condition) in _ANY_OR_NONE else [total, new]
        )


def _counted_in(condition: Syntax) -> _Counted | None:
    """The one term of `sol ring`, `a land` or `2 to 4 lands`."""
    if not isinstance(condition, Operation):
        return None if isinstance(condition, Number) else condition
    if condition.kind not in ("a", "no", "compare"):
        return None
    terms = [part for part in condition.parts if not isinstance(part, Number)]
    return terms[0] if len(terms) == 1 and not isinstance(terms[0], Operation) else None


def _test_of(condition: Syntax) -> tuple[str, int] | None:
    """The sign and the number that a count is compared with. None for a span, or the like."""
    if not isinstance(condition, Operation) or condition.kind == "a":
        return ">=", 1
    if condition.kind == "no":
        return "==", 0
    _, number, *others = condition.parts
    if isinstance(number, Number) and not others:
        return condition.signs[0], int(number.value)
    return None


def _after_opening(term: _Counted, condition: Syntax) -> Operation:
    first = copy(term)
    first.place = TypedPlace(OPENING, term.spot)
    drawn = Operation(term.spot, "sum", (term, first), ("+", "-"))
    if not isinstance(condition, Operation) or condition.kind == "a":
        return Operation(condition.spot, "compare", (drawn, Number(term.spot, 1)), (">=",))
    return condition._replace(parts=tuple(drawn if p is term else p for p in condition.parts))


def _already_drawn(term: _Counted) -> QuestionError:
    spot = term.place.spot if term.place else Spot(term.spot.text, term.spot.stop, term.spot.stop)
    error = QuestionError(
        f"The opening hand is given to have {quoted(term.spot)} already.",
        "Say which draws to look at: by turn 3, or in the next 2 draws.",
        term.spot,
    )
    return guessing(error, [spot.replaced(" in the next draw")])
