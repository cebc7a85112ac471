"""What goes between square brackets: a test of one card at a time."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from deckodds.model import figures
from deckodds.model.cards import members
from deckodds.model.catalog import Meaning
from deckodds.model.errors import QuestionError, Spot, refusal
from deckodds.model.formula import Count
from deckodds.model.names import did_you_mean, fold, nearest
from deckodds.model.wording import listed, quoted
from deckodds.question import misreadings
from deckodds.question.lexer import typed
from deckodds.question.scope import AttributeName, Definition, Scope
from deckodds.question.syntax import Bracket, Call, Name, Number, Operation, Syntax

_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}

_RANKS = {"ace": 14, "king": 13, "queen": 12, "jack": 11, "ten": 10}


class Selection(NamedTuple):
    """The cards that pass, and those for which the test needs a fact that they lack."""

    cards: int
    text: str
    unsure: int = 0
    needs: tuple[str, ...] = ()  # Attributes, and tags from card data, which start with #.


class _Figures(NamedTuple):
    """A number for each card that has one."""

    values: dict[int, int | Fraction]
    text: str
    needs: tuple[str, ...] = ()


class CardTests:
    def __init__(self, scope: Scope, within: int) -> None:
        """`within` is the cards that can be in the place being asked about."""
        self._scope, self._catalog, self._within = scope, scope.catalog, within

    def select(self, syntax: Syntax, *, as_written: bool = False) -> tuple[int, str]:
        """The cards that pass, and the test as it was read."""
        spot = syntax.test.spot if isinstance(syntax, Bracket) else syntax.spot
        cards, text = self.settled(self._test(syntax), spot)
        if not as_written:
            misreadings.check_lands(self._scope.lexicon, syntax, cards, text)
        return cards, text

    def select_some(self, syntax: Syntax) -> tuple[int, str]:
        """Like `select`, but refuses a test such as `spades and hearts`, which no card passes.

        It is for the arguments of functions, whose answers would hide that mistake.
        """
        cards, text = self.select(syntax)
        while isinstance(syntax, Bracket) or (
            isinstance(syntax, Operation) and syntax.kind == "group"
        ):
            syntax = syntax.test if isinstance(syntax, Bracket) else syntax.parts[0]
        parts = syntax.parts if isinstance(syntax, Operation) and syntax.kind == "and" else ()
        # With a comparison or a `not` among the parts, the player did mean `and`: allow no cards.
        if not cards and parts and all(isinstance(part, Name) for part in parts):
            either = self._joined("or", [self._test(part) for part in parts])
            fix = f"For the cards that pass any part, write {either.text}."
            meant = misreadings.source_meant(self._catalog, syntax) or either.text
            raise refusal(f"No single card is {text}.", fix, syntax.spot, meant)
        return cards, text

    def settled(self, selection: Selection, spot: Spot) -> tuple[int, str]:
        """The cards and text of a selection. Refuses it if any card lacks a needed fact."""
        if not selection.unsure:
            return selection.cards, selection.text
        for need in selection.needs:
            unsure = self._catalog.facts.unsure(fold(need[1:])) if need.startswith("#") else 0
            if lacking := selection.unsure & unsure:
                raise self._catalog.lacking(lacking, need[1:], spot)
        attributes = [need for need in selection.needs if not need.startswith("#")]
        self.require(selection.unsure, listed(dict.fromkeys(attributes), "or"), spot)
        return selection.cards, selection.text

    def require(self, lacking: int, attribute: str, spot: Spot) -> None:
        """Refuse the question if there are any cards in `lacking`, which lack the attribute."""
        if not lacking:
            return
        key, data = attribute.split()[0].strip(","), self._catalog.data
        fix = f"Add {key}=... to those lines of the list, "
        fix += "or narrow the question to cards that have it."
        if data and key in data.attributes and lacking & self._catalog.facts.unsure(key):
            fix += f"\nOr use card data. {data.advice}"
        message = f"There is no {attribute} for {self._catalog.describe(lacking)}."
        raise QuestionError(message, fix, spot)

    def named(self, name: Name, meaning: Meaning) -> Selection:
        is_own = meaning.kind == "name" or fold(meaning.label) in self._catalog.tags
        if is_own and not meaning.is_printed and not meaning.cards & self._within:
            message = f"No {quoted(meaning.label)} in the deck that this place is dealt from."
            raise QuestionError(message, "Check the place, or tag that deck's cards.", name.spot)
        text = f"{name.kind}:{typed(meaning.label)}" if name.kind else typed(meaning.label)
        unsure = meaning.unsure & self._within
        if unsure:
            return Selection(meaning.cards & self._within, text, unsure, (f"#{meaning.label}",))
        self._scope.legend.mention_name(text, meaning, self._within)
        return Selection(meaning.cards & self._within, text)

    def attribute(self, syntax: Syntax) -> str:
        """The key of the attribute that an argument names."""
        known = {key: key for key in ("name", *self._catalog.attribute_names)}
        if isinstance(syntax, Name) and fold(syntax.text) in known:
            return fold(syntax.text)
        word = str(syntax.spot)
        advice = (
            did_you_mean(word, known)
            or f"The attributes are {listed(known)}. To add one, put mv=2 on a card's line."
        )
        message = f"No card has the attribute {quoted(syntax.spot)}."
        raise refusal(message, advice, syntax.spot, *nearest(word, known))

    def _test(self, syntax: Syntax) -> Selection:
        self._scope.count_terms(isinstance(syntax, Name | Number))
        if isinstance(syntax, Number):
            syntax = self._scope.as_passcode(syntax) or syntax
        if isinstance(syntax, Name):
            return self._word(syntax)
        if isinstance(syntax, Call) and (counted := self._counted_by(syntax)):
            return counted
        if isinstance(syntax, Bracket):
            with self._scope.nested(syntax.spot):
                inner = self._test(syntax.test)
            return inner._replace(text=f"[{inner.text}]")
        if isinstance(syntax, Operation):
            if syntax.kind == "compare":
                return self._chain(syntax)
            if syntax.kind in ("and", "or"):
                return self._joined(syntax.kind, [self._test(part) for part in syntax.parts])
            if syntax.kind in ("not", "group"):
                with self._scope.nested(syntax.spot):
                    inner = self._test(syntax.parts[0])
                if syntax.kind == "group":
                    return inner._replace(text=f"({inner.text})")
                failing = self._within & ~inner.cards & ~inner.unsure
                return inner._replace(cards=failing, text=f"not {inner.text}")
        raise self._not_a_test(syntax)

    def _counted_by(self, call: Call) -> Selection | None:
        """The cards that a game's word counts, as `source(R)` does."""
        word, argument = self._scope.words.get(fold(call.name)), str(call.inside).strip()
        if not word or word.kind != "count" or not word.example:
            return None
        try:
            formula = word.build(self._catalog, 0, argument)
        except QuestionError as error:
            raise QuestionError(error.message, error.fix, call.spot) from None
        if not isinstance(formula, Count):
            return None
        text = f"{word.name}({argument})"
        self._scope.legend.mention(text, formula.cards, self._within)
        if word.assumes:
            self._scope.legend.mention_word(word, argument, self._within)
        return Selection(formula.cards & self._within, text)

    def _not_a_test(self, syntax: Syntax) -> QuestionError:
        return QuestionError(
            f"{quoted(syntax.spot)} does not say yes or no about a single card.",
            "Use a name, a tag, or a test of an attribute such as mv <= 2, with and, or, not.",
            syntax.spot,
        )

    def _word(self, name: Name) -> Selection:
        meaning = self._scope.resolve(name)
        if isinstance(meaning, Meaning):
            return self.named(name, meaning)
        if not isinstance(meaning, Definition):
            raise self._not_a_test(name)
        inner = self._expand(name, meaning, self._test)
        is_term = not isinstance(meaning.side.syntax, Operation)
        return Selection(inner.cards, inner.text if is_term else f"({inner.text})", *inner[2:])

    def _expand(self, name: Name, definition: Definition, read: Callable[[Syntax], Any]) -> Any:
        if definition.side.places:
            message = f"{quoted(name.text)} has a place, so it is not about a single card."
            raise QuestionError(message, "Define it without the place.", name.spot)
        with self._scope.nested(name.spot, definition.name):
            return read(definition.side.syntax)

    def _joined(self, word: str, parts: list[Selection], text: str = "") -> Selection:
        sure = possible = self._within if word == "and" else 0
        join = operator.and_ if word == "and" else operator.or_
        for part in parts:
            sure, possible = join(sure, part.cards), join(possible, part.cards | part.unsure)
        unsure = possible & ~sure
        needs = tuple(need for part in parts if part.unsure & unsure for need in part.needs)
        return Selection(sure, text or f" {word} ".join(part.text for part in parts), unsure, needs)

    def _chain(self, chain: Operation) -> Selection:
        if len(chain.parts) == 2 and (matched := self._text_match(chain)):
            return matched
        self._check_ranks(chain)
        sides = [self._figures(part) for part in chain.parts]
        tests, text = [], sides[0].text
        for left, sign, right in zip(sides, chain.signs, sides[1:], strict=False):
            results = _combined(left, sign, right)
            passing = sum([1 << index for index, passes in results.values.items() if passes])
            unsure = self._within & ~sum([1 << index for index in results.values])
            tests.append(Selection(passing, "", unsure, results.needs))
            text += f" {sign} {right.text}"
        return self._joined("and", tests, text)

    def _check_ranks(self, chain: Operation) -> None:
        names = {fold(part.text): part for part in chain.parts if isinstance(part, Name)}
        if "rank" not in names or not self._catalog.decks[0].built_in:
            return
        for tag, rank in _RANKS.items():
            name = names.get(tag) or names.get(tag[0])
            if name and not self._scope.is_defined(name.text):
                fix = f"Write {rank} for it, or use the tag {tag} by itself."
                message = f"A rank is a number, not {quoted(name.text)}."
                raise refusal(message, fix, name.spot, str(rank))

    def _text_match(self, chain: Operation) -> Selection | None:
        """`suit == spades`, if the chain is of that form."""
        for left, right in (chain.parts, chain.parts[::-1]):
            if not isinstance(left, Name) or not isinstance(right, Name):
                return None
            key, sign = fold(left.text), chain.signs[0]
            values = self._catalog.attributes.get(key, {})
            words = {fold(value): value for value in values if isinstance(value, str)}
            if not words or (fold(right.text) in self._catalog.attributes.keys() - words):
                continue
            if fold(right.text) not in words:
                raise refusal(
                    f"No card has {quoted(right.text)} as its {key}.",
                    did_you_mean(right.text, words) or f"It can be {listed(words.values(), 'or')}.",
                    right.spot,
                    *map(typed, nearest(right.text, words)),
                )
            if sign not in ("==", "!="):
                raise QuestionError(
                    "A word cannot be greater or less than another.", "Use == or !=.", chain.spot
                )
            having = sum(values.values())
            equal = sum(
                cards
                for value, cards in values.items()
                if isinstance(value, str) and fold(value) == fold(right.text)
            )
            passing = (equal if sign == "==" else having & ~equal) & self._within
            text = f"{key} {sign} {typed(words[fold(right.text)])}"
            return Selection(passing, text, self._within & ~having, (key,))
        return None

    def _figures(self, syntax: Syntax) -> _Figures:
        self._scope.count_terms(isinstance(syntax, Name | Number))
        if isinstance(syntax, Number):
            values = dict.fromkeys(members(self._within), syntax.value)
            return _Figures(values, figures.plain(syntax.value))
        if isinstance(syntax, Name):
            return self._attribute_figures(syntax)
        if isinstance(syntax, Operation) and syntax.kind == "group":
            with self._scope.nested(syntax.spot):
                inner = self._figures(syntax.parts[0])
            return inner._replace(text=f"({inner.text})")
        if not isinstance(syntax, Operation) or syntax.kind not in ("sum", "product"):
            raise self._not_a_figure(syntax)
        result, *others = map(self._figures, syntax.parts)
        if syntax.signs[:1] == ("-",):
            negated = {index: -value for index, value in result.values.items()}
            result = _Figures(negated, f"-{result.text}", result.needs)
        for sign, other in zip(syntax.signs[1:] or "*" * len(others), others, strict=True):
            result = _combined(result, sign, other)
        return result

    def _attribute_figures(self, name: Name) -> _Figures:
        key = fold(name.text)
        if name.kind or key not in self._catalog.attributes:
            meaning = self._scope.resolve(name)
            if isinstance(meaning, Definition):
                inner: _Figures = self._expand(name, meaning, self._figures)
                return inner._replace(text=f"({inner.text})")
            if not isinstance(meaning, AttributeName):
                raise self._not_a_figure(name)
            if key == "name":
                fix = "Write the card's name by itself."
                raise QuestionError("A name is not a number.", fix, name.spot)
        having = self._catalog.attribute(key)
        values = {
            index: value
            for value, cards in having.items()
            if not isinstance(value, str)
            for index in members(cards & self._within)
        }
        has_words = any(isinstance(value, str) for value in having)
        return _Figures(values, key, (f"{key} as a number" if has_words else key,))

    def _not_a_figure(self, syntax: Syntax) -> QuestionError:
        return QuestionError(
            f"{quoted(syntax.spot)} is not a number that a single card has.",
            "Compare a count outside the brackets, as in [creature] >= 2.\n"
            "In has(), write a role once for each card that it needs.",
            syntax.spot,
        )


def _combined(left: _Figures, sign: str, right: _Figures) -> _Figures:
    operation = _OPERATIONS[sign]
    values = {
        index: operation(value, right.values[index])
        for index, value in left.values.items()
        if index in right.values
    }
    return _Figures(values, f"{left.text} {sign} {right.text}", left.needs + right.needs)
