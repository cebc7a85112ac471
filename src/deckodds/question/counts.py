"""The grammar of counts in words: `at least 2 lands`, `none of A or B`, `without ramp`."""

from deckodds.model.errors import QuestionError, Spot, guessing, refusal
from deckodds.model.option_names import escape_marks
from deckodds.model.wording import quoted, shortened
from deckodds.question import joins
from deckodds.question.lexer import Token
from deckodds.question.noun_phrases import read_noun
from deckodds.question.nouns import Noun
from deckodds.question.quantities import FEWER, MORE, Quantity, read_quantity
from deckodds.question.syntax import Bracket, Name, Operation, Syntax, Worded
from deckodds.question.terms import ARITHMETIC, COMPARISONS, TermParser

VERBS = (
    "(?:draw|drew|have|get|see|hit|find|hold|drawing|having|getting|seeing|hitting|finding|holding"
    "|(?:open|opened|opening)(?: with)?|(?:start|starting) with|(?:am|be|being) dealt)"
)
_ARTICLE = "(?: an?| any)?"


class CountParser(TermParser):
    """The middle of the parser: it reads one condition on a count, and joins none."""

    def _verb(self, pattern: str) -> bool:
        """Read a verb such as `drawing`, if one is next."""
        if not self.reads_before_term(pattern):
            return False
        self._in_words, self._latest_verb = True, self.spot(self.ahead(-1))
        return True

    def _counted(self, first: Token, quantity: Quantity) -> Syntax:
        """What a quantity counts."""
        of_several = self.reads_before_term("of") and self._several(first, quantity)
        subject = of_several or self._term()
        if not quantity.means_any and self.next.kind in ("or", "and"):
            self._check_reach(first, subject, is_none=quantity.means_none)
        self._placed(subject)
        if quantity.sign == "?":
            if not (match := self.reads(f"({MORE})|{FEWER}")):
                raise _exactly_or_at_least(quantity, subject)
            quantity = quantity._replace(sign=">=" if match[1] else "<=")
            self._placed(subject)
        if self.next.kind in ARITHMETIC:
            raise self._count_in_a_sum(first, subject)
        is_whole = isinstance(subject, Bracket) or (
            isinstance(subject, Name) and self.lexicon.is_cards(subject.text)
        )
        return quantity.of(subject, self.since(first), is_whole=is_whole)

    def _without(self, first: Token) -> Syntax:
        self._verb(VERBS)
        start = self.at
        quantity = None if self._is_one_noun() else read_quantity(self, before_term=True)
        if quantity and not quantity.means_any:
            counted = self._counted(self.tokens[start], quantity)
            return Operation(self.since(first), "not", (counted,))
        return self._counted(first, Quantity("no", (), self.spot(first)))

    def _quantity_after(self, first: Token, subject: Syntax) -> Syntax:
        """`hcp between 15 and 17`, `mv is 2`."""
        start, verb = self.at, self.reads("is|are|equals|of")
        quantity = read_quantity(self, before_term=False)
        is_bare = quantity and quantity.sign == "?"
        if not quantity or (self.next.kind != "end" and self.starts_term()):
            self.move_to(start)
            return subject
        if is_bare and not verb:
            raise _exactly_or_at_least(quantity, subject)
        self._placed(subject)
        quantity = quantity._replace(sign="==") if is_bare else quantity
        return quantity.of(subject, self.since(first), is_whole=False)

    def _none_drawn(self, first: Token) -> Syntax | None:
        """The list in `not drawing A or B`, which is only ever said for neither of them."""
        start = self.at
        self.reads_before_term("an?|any")
        head, after = self._listed_noun(), self.at
        if head and (rest := self._more_nouns(f"and{_ARTICLE}")):
            raise _neither_or_not_both(self.since(first), [head, *rest])
        rest = self._more_nouns(f"(?:(?:, )?n?or|,){_ARTICLE}") if head else []
        has_or = any(token.text.lower() in ("or", "nor") for token in self.tokens[after : self.at])
        if head and has_or:
            return self._placed(self._as_one([head, *rest]))
        self.move_to(start)
        return None

    def _is_one_noun(self) -> bool:
        """Whether a number here belongs to the noun, as in `2 drops`."""
        is_drop = self.ahead(1).text.lower() in ("drop", "drops")
        return is_drop and self.lexicon.meant("drop") is None

    def _several(self, first: Token, quantity: Quantity) -> Syntax | None:
        """The list in `at least one of A, B or C`, as one set of cards."""
        start = self.at
        head = self._name() if self.next.kind == "text" else read_noun(self)
        rest = self._more_nouns("(?:, )?(?:or|and)|,") if head else []
        if not head or not rest:
            self.move_to(start)
            return None
        nouns = [head, *rest]
        if not quantity.means_any and quantity.sign != "no":
            either = " or ".join(str(noun.spot) for noun in nouns)
            raise refusal(
                f"{quoted(self.since(first))} could count every copy, or different names.",
                f"Write [{either}] for every copy, or distinct({either}).",
                self.since(first),
                *(f"{quantity.spot} [{either}]", f"{quantity.spot} distinct({either})"),
            )
        return self._as_one(nouns)

    def _listed_noun(self) -> Noun | None:
        """Read a bare name or tag, as a list has them."""
        start = self.at
        is_counted = not self._is_one_noun() and read_quantity(self, before_term=True)
        noun = None if is_counted else self._name() if self.next.kind == "text" else read_noun(self)
        is_cards = noun and (not isinstance(noun, Name) or self.lexicon.is_cards(noun.text))
        if is_cards and self.next.kind not in COMPARISONS | ARITHMETIC:
            return noun
        self.move_to(start)
        return None

    def _more_nouns(self, join: str) -> list[Noun]:
        """Read each join that a bare name or tag follows, with that noun."""
        nouns, start = [], self.at
        while self.reads(join) and (noun := self._listed_noun()):
            nouns.append(noun)
            start = self.at
        self.move_to(start)
        return nouns

    def _as_one(self, nouns: list[Noun]) -> Syntax:
        joins.check_described(nouns, self.lexicon, is_list=True)
        spot = nouns[0].spot.through(nouns[-1].spot)
        return self._wait(Worded(spot, Operation(spot, "or", tuple(nouns))))

    def _check_reach(self, first: Token, subject: Syntax, *, is_none: bool) -> None:
        """Refuse `at least 2 lands or ramp`, where the quantity may be for both."""
        start, join, counted = self.at, self.next.kind, self.since(first)
        rest = [] if self.sees(f"{MORE}|{FEWER}") else self._more_nouns(join)
        is_join = first.text.lower() in ("without", "but", ",")
        if (
            join == "and"
        ):  # `2+ lands and ramp` is two things. `2+ instants and sorceries` may not be.
            is_unclear = rest and (is_join or self._is_plural(rest[0]))
        else:
            is_unclear = rest and (is_none or not self._is_another_thing(subject, rest[0]))
        if is_unclear:
            spot = counted.through(rest[-1].spot)
            either = " or ".join(str(noun.spot) for noun in (subject, *rest))
            lead = self.text[first.start : subject.spot.start]
            tail = self.text[counted.stop : spot.stop]
            apart = f"and (no {subject.spot}){tail}" if is_join else f"({counted}){tail}"
            raise refusal(
                f"{quoted(spot)} could count them together, or only {quoted(subject.spot)}.",
                f"Write [{either}] to count them together, or add parentheses.",
                spot,
                *(f"{lead}[{either}]", f" {apart}" if first.kind == "," else apart),
            )
        self.move_to(start)

    def _check_reach_of_plus(self, first: Token, condition: Syntax) -> None:
        """Refuse `2+ instants or sorceries` as `at least 2` would be."""
        other = self.ahead(1)
        is_in_words = self._in_words or (
            other.kind == "word"
            and (self.ahead(2).kind == "word" or not self.lexicon.is_own(other.text))
        )
        if is_in_words and isinstance(condition, Operation) and condition.signs == (">=",):
            subject = condition.parts[0]
            if first.text != "1" and subject.spot.stop == self.ahead(-1).stop:
                self._check_reach(first, subject, is_none=False)

    def _is_another_thing(self, subject: Syntax, other: Noun) -> bool:
        """Whether the second noun is plainly not counted with the first: `3 lands or Sol Ring`."""
        if not isinstance(other, Name) or str(other.spot).lower().endswith("s"):
            return False
        is_card = bool(self.lexicon.catalog.own_meanings(other.text, "name"))
        return is_card and self._is_plural(subject)

    def _is_plural(self, noun: Syntax) -> bool:
        """Whether a noun ends with a plural's s, and not that of a card's own name."""
        if not str(noun.spot).lower().endswith("s"):
            return False
        own = self.lexicon.catalog.own_meanings(str(noun.spot), "name")
        return not own or bool(self.lexicon.catalog.marks(str(noun.spot)))

    def _count_in_a_sum(self, first: Token, subject: Syntax) -> QuestionError:
        counted, sign = self.since(first), self.take()
        if quantity := read_quantity(self, before_term=True):
            spot = Spot(self.text, sign.start, quantity.spot.start)
            return refusal("Conditions are joined with words.", "Write and.", spot, " and ")
        self._sum()
        spot = Spot(self.text, subject.spot.start, self.ahead(-1).stop)
        both = [self.spot(sign).replaced(" and ")] if sign.kind == "+" else []
        error = QuestionError(
            f"{quoted(counted)} could be one condition, or go on to the end of the sum.",
            "Put a sum in parentheses, or join conditions with and.",
            self.since(first),
        )
        return guessing(error, [*both, spot.replaced(f"({spot})")])


def _exactly_or_at_least(quantity: Quantity, subject: Syntax) -> QuestionError:
    count, spots = quantity.values[0], sorted([quantity.spot, subject.spot], key=lambda s: s.start)
    spot = spots[0].through(spots[1])
    cards = escape_marks(shortened(str(subject.spot)))
    error = QuestionError(
        f"{quoted(spot)} could mean exactly {count}, or at least {count}.",
        f"Write {cards} == {count} for exactly, or {count}+ {cards}.",
        spot,
    )
    ways = [quantity.spot.replaced(f"{way} {count}") for way in ("at least", "exactly")]
    return guessing(error, ways)


def _neither_or_not_both(said: Spot, nouns: list[Noun]) -> QuestionError:
    """The refusal of `not drawing A and B`."""
    lead, names = said.text[said.start : nouns[0].spot.start], [str(each.spot) for each in nouns]
    first, others = said.through(nouns[0].spot), said.text[nouns[0].spot.stop : said.stop]
    return refusal(
        f"{quoted(said)} could rule out each of these, all of them together, or only the first.",
        "Write or for none of them, or add parentheses.",
        said,
        *(lead + " or ".join(names), f"{lead}({' and '.join(names)})", f"({first}){others}"),
    )
