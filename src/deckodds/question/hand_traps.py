"""Hand traps are used in the opponent's first turn, before the player going second has drawn."""

from collections.abc import Sequence

from deckodds.model.errors import refusal
from deckodds.model.names import fold
from deckodds.model.places import BY_EACH_LATER_TURN, OPENING, PlaceName, spelt
from deckodds.model.wording import quoted
from deckodds.question.card_tests import CardTests
from deckodds.question.functions import tests_of
from deckodds.question.scope import Scope
from deckodds.question.syntax import Bracket, Call, Name, Syntax, Term


class HandTraps:
    """Where hand traps are counted when they have no place. `default` is that of other cards."""

    def __init__(self, scope: Scope, default: PlaceName | None) -> None:
        self._scope, self._default = scope, default or OPENING
        self._tests = CardTests(scope, scope.catalog.everything)
        part = self._default[0]
        has_turn_one = part.kind == "by turn" and part.first <= 1
        self._cards = scope.catalog.hand_traps if has_turn_one else 0
        self._place = OPENING if part.first else BY_EACH_LATER_TURN

    def place_of(self, node: Term) -> PlaceName | None:
        """The place of a term that counts only hand traps. None for any other."""
        if not self._cards:
            return None
        tests, counted, is_named = self._tests_in(node), 0, False
        for cards, text in map(self._tests.select, tests):
            counted |= cards
            is_named |= bool(cards & self._cards) and (
                "handtrap" in fold(text) or fold(text) in ("ht", "hts")
            )
        if not counted & ~self._cards:
            # A tag such as trap may hold only hand traps, and still be asked about as traps.
            is_meant = is_named or not all(map(self._is_tag, tests))
            return self._place if counted and is_meant else None
        if is_named:
            raise refusal(
                f"{quoted(node.spot)} has hand traps, which count before the first draw, "
                "and other cards, which count after it.",
                "Add one place for all of them, or count them apart.",
                node.spot,
                *(f"{node.spot} {spelt(place)}" for place in (OPENING, self._default)),
            )
        return None

    def apart(self, has: Call) -> list[Call]:
        """`has(starter, handtrap)` as one call for each kind, if no card can fill both kinds."""
        if not self._cards:
            return []
        traps, others = list[Syntax](), list[Syntax]()
        for role in has.arguments:
            cards, _ = self._tests.select(role)
            if cards & self._cards and cards & ~self._cards:
                return []
            (traps if cards & self._cards else others).append(role)
        calls = [Call(has.spot, has.name, has.inside, tuple(roles)) for roles in (others, traps)]
        for call in calls:
            call.place = has.place
        return calls if traps and others else []

    def _is_tag(self, test: Syntax) -> bool:
        return isinstance(test, Name) and not self._scope.catalog.own_meanings(test.text, "name")

    def _tests_in(self, node: Term) -> Sequence[Syntax]:
        if isinstance(node, Name):
            is_cards = node.kind or self._scope.lexicon.is_cards(node.text)
            return [node] if is_cards else []
        if isinstance(node, Call):
            return tests_of(node)
        return [node] if isinstance(node, Bracket) else []
