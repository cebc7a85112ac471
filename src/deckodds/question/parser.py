"""The grammar of questions, by recursive descent: conditions, and how they are joined.

It is written out, and not given to a parser generator, because building a generator's tables takes
longer than answering most questions, and because each mistake here gets its own advice.

Symbols and English are one grammar. An English form always has two words side by side, or a word
that means nothing alone, so it never changes the meaning of a question in symbols. Only in symbols
do `not` and `and` go before `or`: in English they need parentheses.
"""

import re
from typing import NamedTuple

from deckodds.model.errors import QuestionError, Spot, guessing, refusal
from deckodds.model.names import fold
from deckodds.model.places import Part, spelt
from deckodds.model.wording import quoted
from deckodds.question import joins, quantities
from deckodds.question.counts import VERBS, CountParser
from deckodds.question.cursor import NUMBER_WORDS
from deckodds.question.joins import Joined
from deckodds.question.lexer import Token
from deckodds.question.lexicon import Lexicon
from deckodds.question.noun_phrases import read_noun
from deckodds.question.place_syntax import SIDE
from deckodds.question.quantities import read_quantity
from deckodds.question.syntax import Name, Operation, Side, Syntax, TypedPlace
from deckodds.question.terms import COMPARISONS, FUNCTIONS

__all__ = ["FUNCTIONS", "Parsed", "misplaced_side", "parse_question", "parse_side"]

# Words that add nothing: at the start of a question, and at the start of any condition.
_LEAD = (
    "(?:(?:what (?:is|are)|what's|whats) )?(?:(?:the|my) )?"
    "(?:odds|chances?|probability|likelihood)(?: (?:of|that|to|for))?"
    "|how (?:often (?:do|will|would|does)|likely (?:am i to|are you to|is it (?:to|that)|is))"
    "|(?P<how_many>how many|(?:the )?number of)"
)
_VERB = f"(?:(?:(?:do|will) )?(?:i|you|we) (?:will )?|i'll )?{VERBS}"
_CLAUSE_OPENERS = frozenset(
    [
        *quantities.OPENERS,
        *NUMBER_WORDS,
        *"""both neither i i'll i’ll you we do will draw drew have get see hit find hold drawing
        having getting seeing hitting finding holding open opened opening start starting
        am be being""".split(),  # noqa: SIM905
    ]
)
_GIVEN = "(?:, )?(?:given|if|when|assuming)"
_MAY_JOIN = frozenset(["and", "&", ",", "word"])
_FORMAL_AFTER_NUMBER = COMPARISONS | {"..", "+", "*", "end", ")"}


class Parsed(NamedTuple):
    asked: Side
    given: Side | None
    second: bool | None  # Whether the question says on the draw, or on the play. None: neither.
    side_spot: Spot | None  # Where it says so.


def parse_question(text: str, lexicon: Lexicon) -> Parsed:
    if not text.strip():
        raise QuestionError("The question is empty.", "Ask something like: land >= 2")
    return _Parser(Spot(text, 0, len(text)), lexicon).question()


def parse_side(spot: Spot, lexicon: Lexicon) -> Side:
    """An expression with no `given`."""
    parser = _Parser(spot, lexicon)
    side = parser.side()
    parser.finish()
    return side


class _Parser(CountParser):
    def __init__(self, spot: Spot, lexicon: Lexicon) -> None:
        super().__init__(spot, lexicon)
        self._holder: TypedPlace | None = None  # The pile that `north has` named.
        self._second: bool | None = None
        self._side_spot: Spot | None = None

    def question(self) -> Parsed:
        lead = None
        if self.next.kind in ("on", "word") and self.ahead(1).kind == "word":
            is_name = self.name_here()
            if is_name and self.sees(f"{SIDE} ,"):
                raise self._side_or_name()
            if not is_name and self._side_of_the_table():
                self.accept(",")
            lead = self.reads_before_term(_LEAD)
        self._in_words = bool(lead and not lead["how_many"])
        asked, given = self.side(), None
        if lead and lead["how_many"]:
            asked = asked._replace(asks_how_many=True)
        if self.next.kind != "end":
            self._side_of_the_table()
            if self.accept("given") or self.reads(_GIVEN):
                if self.next.text.lower() == "that":
                    self.reads_before_term("that")
                given = self.side()
        if self.next.kind != "end":
            self._side_of_the_table()
            self.reads("[?.!]")
        self.finish()
        return Parsed(asked, given, self._second, self._side_spot)

    def side(self) -> Side:
        self._waiting, self._places, self._holder = [], [], None
        self._latest_verb, self._verbs = None, {}
        return Side(self._either(), tuple(self._places), self._verbs)

    def finish(self) -> None:
        if self.next.kind != "end" and self.sees(SIDE):
            first = self.next
            self.reads(SIDE)
            raise misplaced_side(self.since(first))
        self._close("end", "and, or, a comparison or the end")

    def _side_of_the_table(self) -> bool:
        """Read `on the draw` or the like, if it is next."""
        first = self.next
        if first.kind == "given" or not (match := self.reads(SIDE)):
            return False
        second = (match["side"] or match["order"]) in ("draw", "second", "2nd")
        if self._second not in (None, second):
            raise refusal(
                "This question is about both players.", "Keep one.", self.since(first), ""
            )
        self._second, self._side_spot = second, self.since(first)
        return True

    def _side_or_name(self) -> QuestionError:
        """The refusal of `going second, ...` where a tag is called that."""
        first = self.next
        self.reads(SIDE)
        words, rest = self.since(first), self.text[self.next.stop :].rstrip(" ?")
        message = f"{quoted(words)} could be the cards of that name, or say who goes first."
        error = QuestionError(message, "To say who goes first, put it at the end.", words)
        return guessing(error, [f"{rest} {words}", f"{words} and {rest}"])

    def _inside(self, *, in_arguments: bool) -> Syntax:
        outer = self.in_arguments, self._holder
        self.in_arguments, self._holder = in_arguments, None
        inner = self._either()
        self.in_arguments, self._holder = outer
        return inner

    def _either(self) -> Syntax:
        first, choices = self.next, list[Joined]()
        parts = [self._both(choices)]
        while self.accept("or"):
            parts.append(self._both(choices))
        if len(parts) == 1:
            return parts[0]
        spot = self.since(first)
        self._check_or(spot, choices)
        return Operation(spot, "or", tuple(parts))

    def _check_or(self, spot: Spot, choices: list[Joined]) -> None:
        """Refuse an `or` that the words around it could reach across."""
        between = [join for each in choices for join in each.joins]
        loose = [join for join in between if join.kind not in ("and", "&")]
        is_english = not self._in_card_test and (self._in_words or self._has_place_in_words())
        if is_english or self._in_card_test:
            joins.check_descriptions(choices, self.lexicon, in_card_test=self._in_card_test)
        conditions = (part for each in choices for part in each.parts)
        if loose or (is_english and not all(re.search("[<=>]", str(c.spot)) for c in conditions)):
            joins.check_negations(choices, self._places)
            if between:
                raise joins.which_joins_first(spot, choices, (loose or between)[0], self._places)

    def _has_place_in_words(self) -> bool:
        return any(fold(str(each.spot)) != fold(spelt(each.name)) for each in self._places[-1:])

    def _both(self, choices: list[Joined]) -> Syntax:
        """Conditions that must all hold. They are added to `choices` too, with their joins."""
        first, parts, between = self.next, [self._held()], []
        while self.next.kind in _MAY_JOIN:
            join = self.next
            if self.accept("and") or self.accept("&"):
                parts.append(self._held())
            elif join.kind == "," and (self.in_arguments or self.sees(f"{SIDE}|{_GIVEN}")):
                break
            elif self.reads("(?:, )?(?:but )?without"):
                parts.append(self._without(join))
            elif self.reads("(?:, )?(?:but|with)|, and|,"):
                parts.append(self._held())
            else:
                break
            between.append(join)
        choices.append(Joined(parts, between))
        return parts[0] if len(parts) == 1 else Operation(self.since(first), "and", tuple(parts))

    def _held(self) -> Syntax:
        """A condition. After `north has`, it and those that follow are about that pile."""
        first = self.next
        if (
            self.tokens[self.at + 1].kind == "word"
            and fold(first.text) in self.lexicon.piles - {"opening"}
            and self.ahead(1).text.lower() in ("has", "holds", "is")
            and self.ahead(2).kind in ("word", "number", "text", "[", "(")
        ):
            self.move_to(self.at + 2)
            self._holder = TypedPlace((Part("pile", first.text),), self.since(first))
            self._in_words = True
        if self._holder is None:
            return self._negation()
        outside, self._waiting = self._waiting, []
        condition = self._negation()
        if self._waiting:
            self._give(self._holder)
        self._waiting = outside
        return condition

    def _negation(self) -> Syntax:
        first = self.next
        if self._may_be_english(first) and (condition := self._in_english()):
            self._in_words = True
            return condition
        first = self.next
        if first.kind != "not" or self.name_here():
            return self._chain()
        self._descend(self.take())
        has_verb = self.next.kind == "word" and self._verb(_VERB)
        inner = (has_verb and self._none_drawn(first)) or self._negation()
        self._depth -= 1
        return Operation(self.since(first), "not", (inner,))

    def _may_be_english(self, first: Token) -> bool:
        if first.kind == "word":
            word = first.text.lower()
            return word in _CLAUSE_OPENERS or word[0].isdigit() or "-" in word
        after = self.tokens[self.at + 1]
        if first.kind == "number":
            return after.kind not in _FORMAL_AFTER_NUMBER
        return first.kind in COMPARISONS or (
            first.kind == "not" and after.text.lower() in ("more", "fewer", "less")
        )

    def _in_english(self) -> Syntax | None:
        """A condition that starts with a quantity, or with `either`, `both` or `neither`."""
        self._verb(_VERB)
        first, start = self.next, self.at
        if hand := self._poker_hand():
            return hand
        if first.kind in ("word", "number") and self._is_one_noun():
            return None
        if quantity := read_quantity(self, before_term=True):
            return self._counted(first, quantity)
        if not (match := self.reads_before_term("either|both|neither")):
            return None
        join = {"either": "or", "both": "and", "neither": "nor"}[match[0]]
        self._descend(first)
        parts = [self._negation()]
        while self.reads(join):
            parts.append(self._negation())
        self._depth -= 1
        spot = self.since(first)
        if len(parts) == 1:
            rest = self.text[self.tokens[start + 1].start : spot.stop]
            instead = f"at least 2 {rest}" if join == "and" else rest
            raise refusal(f"{quoted(first.text)} needs {join} after it.", "", spot, instead)
        if join != "and":
            joins.check_described(parts, self.lexicon)
        if join == "nor":
            parts = [Operation(part.spot, "no", (part,)) for part in parts]
        joined = Operation(spot, "or" if join == "or" else "and", tuple(parts))
        return Operation(spot, "group", (joined,))

    def _poker_hand(self) -> Syntax | None:
        """`at least a pair` and `exactly two pair` are about a hand's rank, and count nothing."""
        start, words = self.at, self.lexicon.words
        if "pair" not in words or not (match := self.reads("(at least|exactly)(?: an?)?")):
            return None
        noun = read_noun(self)
        if isinstance(noun, Name) and fold(noun.text) in words:
            if match[1] == "at least" and (better := words.get(fold(noun.text) + "orbetter")):
                noun.text = better.name
            return self._placed(self._wait(noun))
        self.move_to(start)
        return None

    def _chain(self) -> Syntax:
        first, parts, signs = self.next, [self._sum()], []
        while self.next.kind in COMPARISONS:
            signs.append(self.take().kind)
            parts.append(self._sum())
        if signs:
            return Operation(self.since(first), "compare", tuple(parts), tuple(signs))
        if first.kind == "number" and self.next.kind in ("or", "and"):
            self._check_reach_of_plus(first, parts[0])
        if self.next.kind in ("word", "number"):
            return self._quantity_after(first, parts[0])
        return parts[0]


def misplaced_side(spot: Spot) -> QuestionError:
    return refusal(
        f"{quoted(str(spot).strip(', '))} can only be said of the whole question or goal.",
        "Leave it out here, and put it at the end of that.",
        spot,
        "",
    )
