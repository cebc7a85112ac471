"""Writing one reading of a sentence in the formal language."""

import re
from dataclasses import replace
from itertools import takewhile

from deckodds.model.wording import quoted
from deckodds.question.english import joining
from deckodds.question.english.casting import Casting
from deckodds.question.english.clauses import Sentence
from deckodds.question.english.items import Item
from deckodds.question.english.names import any_of
from deckodds.question.english.parts import (
    ANY,
    OPENING,
    Amount,
    Choices,
    Cue,
    Fact,
    Noun,
    Part,
    Time,
    misplaced,
    setting,
)
from deckodds.question.english.times import Counted, Times
from deckodds.question.rewording import Situation

_FEW_COPIES = 4
_AT_ALL = (Amount(">="), Amount(">=", (1,)))


class Writer:
    def __init__(self, sentence: Sentence, situation: Situation, choose: Choices) -> None:
        self._sentence, self._situation, self._choose = sentence, situation, choose
        self._lexicon, self._catalog = situation.lexicon, situation.lexicon.catalog
        self._times = Times(sentence, situation, choose)
        self._casting = Casting(sentence, situation, choose, self._times)
        self._granted: list[str] = []  # What the facts that are asked take for granted.

    def question(self) -> str:
        sentence = self._sentence
        known = _added_up(sentence.known)
        given = [joining.written(known, self._known, self._choose)] if known else []
        given = [f"({text})" if " or " in text else text for text in given]
        if sentence.asks & {"mean", "position"} or self._is_a_bare_count():
            asked = self._number()
        else:
            counts_lands = any(_counts_lands(item) for item in sentence.asked)
            items = [i for i in sentence.asked if not (counts_lands and _is_loose(i))]
            asked = joining.written(items, self._asked, self._choose)
            if any(item.noun and item.noun.kind == "term" for item in items):
                asked = _with_one_place(asked)
        given += [each for each in dict.fromkeys(self._granted) if not _implies(given, each)]
        return f"{asked} given {' and '.join(given)}" if given else asked

    def _is_a_bare_count(self) -> bool:
        """`red creatures` asks for their number, as `creature` does in symbols."""
        item, *others = self._sentence.asked
        is_said = others or item.amounts or item.action or item.negation or item.lone
        is_timed = any(time.kind in ("on", "turn", "curve") for time in item.times)
        noun = item.noun if not (is_said or is_timed or self._sentence.known) else None
        if noun is None or noun.kind == "commander":
            return False
        if noun.kind not in ("term", "number") and not noun.is_plural:
            return False
        return noun.kind == "number" or not (self._sentence.asks or self._sentence.setting("games"))

    def _number(self) -> str:
        first, *others = items = self._sentence.asked
        nouns = [item.noun for item in items if item.noun]
        is_position = "position" in self._sentence.asks
        amount = first.amount or ANY
        is_counted = amount.sign not in (("any", "nth", "bare", ">=") if is_position else ("any",))
        if (
            len(nouns) < len(items)
            or first.negation
            or is_counted
            or not all(o.is_bare for o in others)
        ):
            whole = first.subject if isinstance(first.subject, Part) else amount
            raise misplaced(whole, "An average is of one kind of card: average lands by turn 3.")
        noun = self._meant(any_of(nouns))
        if "turns" in self._sentence.asks:
            self._sentence.settings.append(setting("turns", "1..12"))
            return f"{noun.text} >= {max(amount.values, default=1)}"
        if is_position and self._sentence.known:
            held, is_exact = self._times.held(noun)
            if not is_exact or any(
                item.times not in ([], [OPENING]) for item in self._sentence.known
            ):
                raise misplaced(noun, "Say how many of them are in the opening hand.")
            nth = max(amount.values, default=1)
            nth += (
                0
                if amount.sign == "nth" or (nth > held and not amount.is_new and amount.values)
                else held
            )
            self._note("This counts the draws after the opening hand.")
            return f"position({noun.test}, {nth}) - {self._situation.hand}"
        if is_position:
            self._note("This counts the cards seen, with those of the opening hand.")
            return f"position({noun.test}, {max(amount.values, default=1)})"
        time = self._times.time_of(first)
        return self._times.counted(first, noun, amount, time).text()

    def _meant(self, noun: Noun) -> Noun:
        if noun.others:
            noun = self._choose(
                noun.spot, *(replace(n, spot=noun.spot) for n in (noun, *noun.others))
            )
        return noun

    def _note(self, text: str) -> None:
        self._sentence.settings.append(Cue("note", text))

    def _known(self, item: Item) -> str:
        """What a player says that they hold, they hold exactly."""
        if isinstance(item.subject, list):
            return item.negated(f"({joining.written(item.subject, self._known, self._choose)})")
        time = item.times[0] if item.times and item.times[0].kind != "hand" else OPENING
        is_played = item.action == "cast" or time.text.startswith(("in play", "in deck"))
        if is_played or time.kind in ("next", "curve") or item.times[1:]:
            fix = "Say which cards have been seen, as in: if I have 3 lands by turn 3."
            raise misplaced(time if time.spot.text else item.noun or time, fix)
        if isinstance(item.subject, Fact):
            return self._fact(item, item.subject, item.times[0] if item.times else None, OPENING)
        assert item.noun is not None
        noun = item.noun if item.noun.kind == "card" else self._meant(item.noun)
        amounts = _amounts(item)
        exact = [
            replace(a, sign="==") if a.sign in ("bare", "only") and a.values else a for a in amounts
        ]
        if amounts == [ANY] and self._times.wants_another(noun):
            exact = [Amount("==", (1,))]
        return self._compared(item, noun, exact, Counted(noun.text, self._times.place(time)))

    def _asked(self, item: Item) -> str:
        if isinstance(item.subject, list):
            inner = [replace(each, times=each.times or item.times) for each in item.subject]
            return item.negated(f"({joining.written(inner, self._asked, self._choose)})")
        time = self._times.time_of(item)
        if isinstance(item.subject, Fact):
            return self._fact(item, item.subject, time, None)
        assert item.noun is not None
        noun, amounts = self._meant(item.noun), _amounts(item)
        if (word := self._casting.word_for(item, noun, time)) == "in play":
            return self._in_play(item, noun, time)
        if word:
            return self._casting.written(item, word, noun, time)
        if self._lexicon.game.redraw and (text := self._in_pokemon(item, noun, time)):
            return text
        if text := self._besides(item, noun, time):
            return text
        counted = self._times.counted(item, noun, amounts[-1], time)
        return self._compared(item, noun, amounts, counted)

    def _besides(self, item: Item, noun: Noun, time: Time | None) -> str:
        """In `Surge and a blue card` or `and another spell`, the Surge does not count twice."""
        asked, amount = self._sentence.asked, item.amount or ANY
        earlier = takewhile(lambda each: each.subject is not item.subject, asked)
        named = [each for each in earlier if each.noun and each.noun.cards & noun.cards]
        if not amount.is_new:
            is_plain = _is_one(item) and all(each.join != "or" for each in asked)
            named = [e for e in named if is_plain and _is_one(e) and _are_nested(e.noun, noun)]
        if not named or any(each.times != item.times for each in named):
            return ""
        roles = []
        for each in (*named, item):
            amount = each.amount or ANY
            if each.noun is None or each.negation or amount.sign not in ("any", "bare", ">="):
                raise misplaced(item.amount or noun, "Give one number for them all.")
            roles += [each.noun.text] * max(amount.values, default=1)
        return Counted(f"has({', '.join(roles)})", self._times.place(time)).test("")

    def _in_play(self, item: Item, noun: Noun, time: Time | None) -> str:
        if not (time and time.turn):
            raise misplaced(noun, "Say by which turn.")
        least = [amount.read_as(">=") for amount in _amounts(item)]
        return self._compared(item, noun, least, Counted(noun.text, f"in play by turn {time.turn}"))

    def _fact(self, item: Item, fact: Fact, time: Time | None, usual: Time | None) -> str:
        for amount in item.amounts or [ANY]:
            if amount.sign not in ("any", "none", "all") and amount not in _AT_ALL:
                raise misplaced(amount)
        if (time is None or time.kind in ("curve", "hand")) and fact.turn is not None:
            time = Time("by", fact.turn) if fact.turn else OPENING
        time = time or usual
        if callable(fact.text) and not (
            time and (time.turn or (time == OPENING and fact.is_loose))
        ):
            raise misplaced(fact, "Say by which turn.")
        text = fact.text(time.turn) if callable(fact.text) and time else str(fact.text)
        if fact.other:
            text = (
                fact.other
                if amount == Amount(">=")
                else self._choose("or better", text, fact.other)
            )
        place = "" if fact.is_placed else self._times.place(time, is_whole=True)
        if fact.is_loose:
            when = place.replace("in opening", "in the opening hand")
            self._note(f"Took {quoted(fact.spot)} to mean {_in_words(text)} {when}.")
        self._granted += [fact.given] if fact.given else []
        text = Counted(text, place).test("")
        return f"not ({text})" if bool(item.negation) != (amount.sign == "none") else text

    def _in_pokemon(self, item: Item, noun: Noun, time: Time | None) -> str:
        amount, place = item.amount or ANY, self._times.place(time)
        is_first = time is None or time.kind in ("opening", "hand")
        if item.lone or (amount == Amount("only") and is_first and noun.kind == "card"):
            own = "" if noun.test == "basic" else f"{noun.text} >= 1 and "
            others = "basic == 1" if item.lone == "lone" else f"[basic and not ({noun.test})] == 0"
            return item.negated(Counted(own + others, place).test(""))
        if (
            noun.test == "basic"
            and is_first
            and amount.values < (2,)
            and amount.sign in ("any", "none", ">=")
        ):
            self._sentence.settings.append(setting("no_redraw", True))
            self._note("This counts first hands, before any mulligan.")
        copies, least = self._catalog.copies(max(noun.cards, 0)), max(amount.values, default=1)
        is_spared = item.negation and item.negation.spot.start > noun.spot.start
        if place == "in deck" and not item.negation and amount.sign in ("any", ">="):
            return f"{noun.text} <= {copies - least} in opening+prizes"
        if place == "in prizes" and is_spared:
            is_every = amount.sign in ("all", "both") or (
                not item.amounts and self._choose(noun.spot, True, False)
            )
            return f"{noun.text} <= {0 if is_every else copies - least} in prizes"
        return ""

    def _compared(self, item: Item, noun: Noun, amounts: list[Amount], counted: Counted) -> str:
        if item.lone:
            raise misplaced(noun)
        if noun.kind == "term" and amounts[0].sign in ("any", "none"):
            text = counted.text()
            return f"not ({text})" if bool(item.negation) != (amounts[0].sign == "none") else text
        if item.negation and amounts == [ANY]:
            is_brick = noun.kind == "card" and "brick" in str(item.negation.spot).lower()
            return counted.test(self._choose("brick", ">= 1", "== 0") if is_brick else "== 0")
        tests = [self._test(item, noun, amount, counted) for amount in amounts]
        text = (" or " if _is_outside(amounts) else " and ").join(tests)
        return item.negated(f"({text})" if tests[1:] and not item.negation else text)

    def _test(self, item: Item, noun: Noun, amount: Amount, counted: Counted) -> str:
        sign, values = amount.sign, amount.values
        if sign in ("any", "none"):
            return counted.test(">= 1" if sign == "any" else "== 0")
        if sign in ("all", "both", "only") and not values:
            return self._every(noun, amount, counted)
        if not values:
            raise misplaced(amount, "Give a number.")
        if sign == "or" and list(values) != list(range(values[0], values[-1] + 1)):
            return f"({' or '.join(counted.test(f'== {value}') for value in values)})"
        if sign in ("..", "or"):
            if values[0] > values[-1]:
                raise misplaced(amount, f"This span is empty. Write {values[-1]} to {values[0]}.")
            return counted.span(values[0], values[-1])
        is_luck = "luck" in self._sentence.asks
        if sign == "only" or (sign == "bare" and noun.is_hand):
            return counted.test(f"{'<=' if is_luck and sign == 'only' else '=='} {values[0]}")
        if sign == "nth" or (sign == "bare" and item.action == "hit"):
            return counted.test(f">= {values[0]}")
        if amount.is_strict and noun.kind == "number":  # It may have halves.
            return counted.test(f"{sign[0]} {values[0] + (1 if sign == '<=' else -1)}")
        if sign == "bare" and is_luck and (seen := self._times.cards_seen(item)):
            is_few = values[0] * self._situation.size < seen * self._catalog.copies(noun.cards)
            return counted.test(f"{'<=' if is_few else '>='} {values[0]}")
        if sign == "bare":
            return counted.test(f"{self._choose('bare', '>=', '==')} {values[0]}")
        return counted.test(f"{sign} {values[0]}")

    def _every(self, noun: Noun, amount: Amount, counted: Counted) -> str:
        """`all` is every copy, or else every card that is looked at."""
        copies = self._catalog.copies(max(noun.cards, 0))
        if noun.kind in ("term", "number") or not copies or counted.before:
            raise misplaced(amount, "Give a number.")
        if amount.sign == "both":
            return counted.test(">= 2")
        is_set = self._catalog.decks[0].built_in and copies > _FEW_COPIES
        is_each = amount.sign == "all" and copies < self._situation.hand and not is_set
        if is_each or (
            amount.sign == "all" and noun.kind == "card" and "playset" in str(amount.spot)
        ):
            return counted.test(f">= {copies}")
        others = f"[not ({noun.test})]" if noun.is_compound else f"[not {noun.test}]"
        return Counted("land" if noun.test == "not land" else others, counted.place).test("== 0")


def _implies(given: list[str], test: str) -> bool:
    return any(test in each and " or " not in each and "not" not in each for each in given)


def _with_one_place(text: str) -> str:
    """A definition may have a place of its own, and can then only share one that follows it."""
    places = set(re.findall(r" (?:in opening|by turn \d+)\b", text))
    return text.replace(place := places.pop(), "") + place if len(places) == 1 else text


def _amounts(item: Item) -> list[Amount]:
    """`a 2 land hand` has one amount, and `2 <= lands <= 4` has two."""
    amounts = [each for each in item.amounts if each != ANY] or [ANY]
    if amounts[0] == Amount(">=") and amounts[1:]:
        amounts = [amounts[1].read_as(">="), *amounts[2:]]
    if amounts[1:] and not all(each.sign in (">=", "<=", "!=") and each.values for each in amounts):
        raise misplaced(amounts[1], "Give one number for each kind of card.")
    return amounts


def _is_one(item: Item) -> bool:
    return item.amounts in ([], [ANY]) and not item.negation


def _are_nested(one: Noun | None, other: Noun) -> bool:
    """Whether one set of cards is a part of the other."""
    return one is not None and 0 < one.cards & other.cards == min(one.cards, other.cards)


def _is_outside(amounts: list[Amount]) -> bool:
    """Whether two bounds leave a gap between them: `under 2 or over 5 lands`."""
    bounds = {each.sign: each.values for each in amounts}
    return bounds.keys() == {"<=", ">="} and bounds["<="] < bounds[">="]


def _counts_lands(item: Item) -> bool:
    if isinstance(item.subject, list):
        return any(map(_counts_lands, item.subject))
    return item.noun is not None and item.noun.test == "land"


def _is_loose(item: Item) -> bool:
    return isinstance(item.subject, Fact) and item.subject.is_loose and not item.negation


def _added_up(known: list[Item]) -> list[Item]:
    """A hand that is listed card by card may name one twice."""
    found: list[Item] = []
    for item in known:
        is_one = item.noun and item.noun.kind == "card" and not (item.amounts or item.negation)
        twin = next(
            (each for each in found if (each.noun, each.times) == (item.noun, item.times)), None
        )
        if is_one and twin and item.join != "or":
            twin.amounts = [Amount("bare", (sum((twin.amount or ANY).values or (1,)) + 1,))]
        else:
            found.append(replace(item))
    return found


def _in_words(test: str) -> str:
    """A count of lands, as a player says it."""
    numbers = re.findall(r"\d+", test)
    if numbers[1:]:
        return f"{numbers[0]} to {numbers[1]} lands"
    return f"{numbers[0]} or {'more' if '>=' in test else 'fewer'} lands"
