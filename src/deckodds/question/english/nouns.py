"""Joining the words that describe one kind of card: `red creatures that cost 2 or less`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckodds.model.errors import QuestionError, Spot
from deckodds.model.names import fold
from deckodds.question.card_tests import CardTests
from deckodds.question.english.names import any_of
from deckodds.question.english.parts import (
    AND,
    ANY,
    COMMA,
    OR,
    Amount,
    Choices,
    Cue,
    Fact,
    Group,
    Noun,
    Part,
    is_cue,
    misplaced,
)
from deckodds.question.lexicon import Lexicon
from deckodds.question.parser import parse_side
from deckodds.question.scope import Scope

_WITH = Cue("join", "with")
_MAKE_MANA = ("rock", "dork")


def both(nouns: Sequence[Noun]) -> Noun:
    """The cards that fit every one of these."""
    tests, cards = [noun for noun in nouns if noun.test], -1
    for noun in tests:
        cards &= noun.cards
    spot = nouns[0].spot.through(nouns[-1].spot)
    if len(tests) < 2:
        return replace(tests[0] if tests else nouns[0], spot=spot)
    test = " and ".join(
        f"({n.test})" if " or " in n.test and n.is_compound else n.test for n in tests
    )
    return Noun(
        test,
        "kind",
        cards,
        is_compound=True,
        is_hand=nouns[-1].is_hand,
        tag=tests[0].tag,
        spot=spot,
    )


def spells(lexicon: Lexicon) -> Noun:
    """The cards that can be cast. A land that has a mana value is a spell on its other face."""
    if not lexicon.is_cards("land"):
        return Noun("", "any")
    lands, costs = lexicon.cards_of("land"), lexicon.catalog.attribute("mv")
    has_faces = not lands & ~sum(costs.values()) and lands & ~costs.get(0, 0)
    cards = lexicon.catalog.everything & ~lands
    return Noun("not land or mv > 0" if has_faces else "not land", "any", cards, is_compound=True)


def costing(lexicon: Lexicon, comparison: str) -> Noun:
    """The cards whose cost passes a test. Where a game has lands, they are not among them."""
    catalog = lexicon.catalog
    has_cost = "cost" in catalog.attribute_names and "mv" not in catalog.attributes
    test, cards = f"{'cost' if has_cost else 'mv'} {comparison}", catalog.everything
    if lexicon.is_cards("land") and (not has_cost or catalog.marks("land")):
        test, cards = f"{test} and not land", cards & ~lexicon.cards_of("land")
    return Noun(test, "kind", cards, is_compound=True)


def joined_nouns(
    parts: Sequence[Part], lexicon: Lexicon, choose: Choices, *, is_test: bool
) -> list[Part]:
    nouns = _Nouns(lexicon, choose, is_test)
    found = list(parts)
    for rule in (nouns.attribute, nouns.adjectives, nouns.reach, nouns.adjacent, nouns.compared):
        at = 0
        while at < len(found):
            if change := rule(found[at - 1] if at else None, found[at : at + 5]):
                found[at : at + change[0]] = change[1]
                at -= bool(at) and change[0] > len(change[1])
            else:
                at += 1
    return [
        _with_its_cards(each, lexicon) if isinstance(each, Noun) else each
        for each in _with_others(found)
    ]


def _with_others(parts: list[Part]) -> Iterator[Part]:
    """`other lands` are those that have not been named."""
    named: list[Noun] = []
    for before, part in zip([None, *parts], parts, strict=False):
        if isinstance(part, Noun) and is_cue(before, "other"):
            rest = [n for n in named if n.cards & part.cards and part.cards & ~n.cards]
            if not (rest and part.test):
                raise misplaced(before or part, "Say which cards it leaves out.")
            test = f"not ({any_of(rest).test})"
            part = both([part, Noun(test, "kind", -1, is_compound=True, spot=part.spot)])
        named += [part] if isinstance(part, Noun) else []
        if not is_cue(part, "other") or part is parts[-1]:
            yield part


def _with_its_cards(noun: Noun, lexicon: Lexicon) -> Noun:
    """The noun, with just the cards that pass its test, if the formal language can tell."""
    if noun.kind in ("term", "number") or not (noun.is_compound or "(" in noun.test):
        return noun
    try:
        test = parse_side(Spot(noun.test, 0, len(noun.test)), lexicon).syntax
        tests = CardTests(Scope(lexicon, {}), lexicon.catalog.everything)
        return replace(noun, cards=tests.select(test, as_written=True)[0])
    except QuestionError:
        return noun


_Change = tuple[int, list[Part]] | None  # So many parts give way to these.


class _Nouns:
    """Each rule is shown the part before a point in the sentence, and the few that follow it."""

    def __init__(self, lexicon: Lexicon, choose: Choices, is_test: bool) -> None:
        self._lexicon, self._choose, self._is_test = lexicon, choose, is_test
        self._everything = lexicon.catalog.everything

    def attribute(self, before: Part | None, parts: list[Part]) -> _Change:
        """`cmc 2 or less`, `a 2 mana rock` and `nonbasic`."""
        match parts:
            case [Cue("non") as non, Noun("", _) | Noun(_, "term" | "number" | "commander"), *_]:
                raise misplaced(non)
            case [Cue("non") as non, Noun() as noun, *_]:
                test = f"not ({noun.test})" if noun.is_compound else f"not {noun.test}"
                cards, spot = self._everything & ~noun.cards, non.spot.through(noun.spot)
                return 2, [Noun(test, "adjective", cards, is_compound=True, spot=spot)]
            case [Cue("attribute", "mana") as key, Noun() as noun, *_] if str(
                key.spot
            ).lower() == "mana" and not (isinstance(before, Amount) and before.values):
                return 2, [noun]
            case [Amount() as n, Cue("attribute", "mana"), Noun(test) as noun, *_] if (
                test in _MAKE_MANA and noun.is_plural and not isinstance(before, Amount)
            ):
                return 3, [n, noun]
            case [Cue("attribute") as key, Amount(_, (_, *_)) as amount, *_]:
                return self._tested(key, amount, parts, "ending")
            case [Amount(_, (_, *_)) as amount, Cue("attribute") as key, *_]:
                return self._tested(key, amount, parts, "ending")
        return None

    def _tested(self, key: Cue, amount: Amount, parts: list[Part], kind: str) -> _Change:
        size = 2
        match parts[size:]:
            case [Amount(">=" | "<=" as sign, ()), *_]:
                size, amount = 3, replace(amount, sign=sign)
        is_cost = key.value in ("mana", "mv", "cost")
        if is_cost and is_cue(next(iter(parts[size:]), None), "attribute"):  # `costs 2 mana`
            return size + 1, [key, amount]
        if amount.sign in ("..", "or"):
            values = (
                amount.values
                if amount.sign == "or"
                else range(amount.values[0], amount.values[1] + 1)
            )
            tests = [f"== {value}" for value in values[:20]]
        else:
            tests = [
                f"{amount.sign if amount.sign in ('>=', '<=', '!=') else '=='} {amount.values[0]}"
            ]
        each = [
            costing(self._lexicon, test)
            if is_cost
            else Noun(f"{key.value} {test}", "kind", self._everything, is_compound=True)
            for test in tests
        ]
        if not each:
            raise misplaced(amount)
        spot = parts[0].spot.through(parts[size - 1].spot)
        return size, [replace(any_of(each), kind="ending", spot=spot)]

    def adjectives(self, before: Part | None, parts: list[Part]) -> _Change:
        """`red, blue or black`, and what players mean by `red and black` before a noun."""
        parts = [part for at, part in enumerate(parts) if at != 2 or part != ANY]
        match parts:
            case [
                Noun(_, "adjective") as one,
                Cue("join") as join,
                Noun(_, "adjective") as other,
                *_,
            ]:
                size = 3 + (str(one.spot.through(other.spot)).split()[-2] in ("a", "an"))
                are_negative = [each.test.startswith("not ") for each in (one, other)]
                if all(are_negative) and join in (COMMA, AND):
                    return size, [replace(both([one, other]), kind="adjective")]
                after = next(iter(parts[3:]), None)
                if are_negative[0] and join == OR and isinstance(after, Noun):
                    cards = one.cards & ~other.cards
                    neither = replace(one, test=f"{one.test} and not {other.test}", cards=cards)
                    return size, [
                        replace(
                            self._choose(one.spot, neither, any_of([one, other])), kind="adjective"
                        )
                    ]
                if any(are_negative) or not (isinstance(after, Noun) or after in (OR, COMMA, AND)):
                    return None
                ways = [any_of([one, other]), *([both([one, other])] if join == AND else [])]
                if join in (OR, COMMA, AND):
                    return size, [replace(self._choose(one.spot, *ways), kind="adjective")]
        return None

    def reach(self, before: Part | None, parts: list[Part]) -> _Change:
        """`a red instant or sorcery`: whether the words at one end describe both nouns."""
        if len(parts) > 4 and parts[1] == OR and parts[2] == ANY:
            parts = [*parts[:2], *parts[3:]]
            change = self.reach(before, parts) if parts[3] == _WITH else None
            return change and (change[0] + 1, change[1])
        match parts:
            case [
                Noun(_, "adjective") as word,
                Noun(_, "kind") as one,
                join,
                Noun(_, "kind") as other,
                *rest,
            ] if join == OR and not isinstance(next(iter(rest), None), Noun):
                is_shared = self._can_join(word, other) and self._choose(word.spot, True, False)
                return (4, [word, any_of([one, other])]) if is_shared else None
            case [Noun(_, "kind") as one, join, Noun(_, "kind") as other, after, *_] if join == OR:
                is_ending = after == _WITH or (isinstance(after, Noun) and after.kind == "ending")
                is_head = isinstance(after, Noun) and self._can_join(one, after)
                if isinstance(after, Noun) and after.kind == "any" and not isinstance(before, Noun):
                    return 3, [any_of([one, other])]
                is_open = (is_ending and one.test != "land" and self._has_ending(parts)) or is_head
                if is_open and not isinstance(before, Noun) and self._choose(one.spot, True, False):
                    return 3, [any_of([one, other])]
        return None

    def _has_ending(self, parts: list[Part]) -> bool:
        return len(parts) < 5 or any(isinstance(p, Noun) and p.kind == "ending" for p in parts[3:])

    def _can_join(self, one: Noun, other: Noun) -> bool:
        """Whether some card may fit both. Where there is no card data, any may."""
        return bool(one.cards & other.cards) or not (one.cards and other.cards)

    def adjacent(self, before: Part | None, parts: list[Part]) -> _Change:
        """Nouns side by side describe one card. Two names are two cards."""
        match parts:
            case [Noun() as noun, join, Noun(_, "ending") as ending, *rest] if join == _WITH and (
                not isinstance(next(iter(rest), None), Noun)
            ):
                return 3, [self._described(noun, ending)]
            case [
                Noun(_, "term" | "number" | "commander" | "card") as one,
                Noun(_, "any") as card,
                *_,
            ]:
                return 2, [replace(one, spot=one.spot.through(card.spot))] if card.test else [one]
            case [Noun(_, "commander"), Noun(_, "commander") as named, *_]:
                return 2, [named]
            case (
                [Noun(_, "term" | "number" | "commander"), Noun(), *_]
                | [
                    Noun(),
                    Noun(_, "term" | "number" | "commander"),
                    *_,
                ]
                | [Noun(_, "card"), Noun(_, "card"), *_]
            ):
                return None
            case [Noun() as one, Noun() as other, *_]:
                if (
                    one.test
                    and one.is_plural
                    and re.search(r"\ball (?:\w+ ){0,3}$", one.words_before)
                ):
                    every = f"{one.text} >= 1 and [{one.test} and not ({other.test})] == 0"
                    return 2, [Fact(every, spot=one.spot.through(other.spot))]
                if all(each.test.startswith(("mv ==", "cost ==")) for each in (one, other)):
                    return 2, [one, COMMA, other]
                return 2, [self._described(one, other)]
            case [Noun(test, "adjective") as noun, *_] if test.startswith(("not ", "colo")):
                return 1, [self._apart_from_lands(noun)]
        return None

    def _described(self, one: Noun, other: Noun) -> Noun:
        if other.kind == "any" and not other.test:
            return replace(one, spot=one.spot.through(other.spot))
        is_plain = "adjective" in (one.kind, other.kind) or {one.kind, other.kind} & {
            "ending",
            "any",
        }
        if not is_plain and not self._can_join(one, other):
            raise misplaced(
                both([one, other]), "No card is both. For two cards, join them with and."
            )
        for card, kind in ((one, other), (other, one)):
            if card.kind == "card" and not card.cards & ~kind.cards:
                return replace(card, spot=one.spot.through(other.spot))
        if other.kind == "any" and one.cards and not one.cards & ~other.cards:  # `removal spell`
            return replace(one, kind="kind", spot=one.spot.through(other.spot))
        found = both([one, other])
        is_open = (
            one.test.startswith("not ") and other.test == "permanent"
        ) or other.kind == "adjective"
        return replace(found, kind="adjective" if is_open else "kind")

    def _apart_from_lands(self, noun: Noun) -> Noun:
        """Lands pass `noncreature` and `colourless`, which players may not have in mind."""
        lands = self._lexicon.cards_of("land") if self._lexicon.is_cards("land") else 0
        if noun.test == "not basic" and lands:
            return both([noun, Noun("land", "kind", lands, spot=noun.spot)])
        spell = Noun("not land", "kind", ~lands, is_compound=True, spot=noun.spot)
        is_open = lands & noun.cards and "land" not in fold(noun.test) and not self._is_test
        found = self._choose(noun.spot, both([noun, spell]), noun) if is_open else noun
        return replace(found, kind="kind")

    def compared(self, before: Part | None, parts: list[Part]) -> _Change:
        """`more lands than spells`, `different hand traps` and `Swamps as my only lands`."""
        match parts:
            case [Cue("versus", sign) as more, Noun() as one, Cue("than"), Noun() as other, *_]:
                spot = more.spot.through(other.spot)
                return 4, [Fact(f"{one.text} {sign} {other.text}", spot=spot)]
            case [Cue("distinct"), Noun(_, "kind" | "any") as noun, *_] if noun.test:
                return 2, [Noun(f"distinct({noun.test})", "number", spot=noun.spot)]
            case [Amount("only", ()), Noun(), Cue("as"), Noun(), *_]:
                return 1, []
            case [Noun() as one, Cue("as") | Amount("only", ()), Noun() as kind, *_] if (
                one.cards & kind.cards
            ):
                is_one = not (one.is_plural or kind.is_plural)
                others = (
                    f"{kind.text} == 1" if is_one else f"[{kind.test} and not ({one.test})] == 0"
                )
                return 3, [Fact(f"{one.text} >= 1 and {others}", spot=one.spot.through(kind.spot))]
            case [
                Noun() as one,
                Cue("join", "and") as plus,
                Noun() as other,
                Amount(_, (_,)) as n,
                *_,
            ] if str(plus.spot) == "+" and str(n.spot)[0] in "<>=!":
                spot = one.spot.through(other.spot)
                return 3, [Noun(f"({one.text} + {other.text})", "number", spot=spot)]
        return None


def as_a_test(parts: Sequence[Part]) -> str:
    """What stands between brackets, or a function's parentheses, in symbols."""
    words = []
    for part in parts:
        match part:
            case Noun(test) if test:
                words.append(f"({test})" if part.is_compound and parts[1:] else test)
            case Group(inner):
                words.append(f"({as_a_test(inner)})")
            case Cue("join", word) if word != "vs":
                words.append("or" if word == "or" else "and")
            case Cue("argument"):
                words.append(",")
            case Cue("attribute", key):
                words.append("mv" if key == "mana" != str(part.spot) else key)
            case Cue("not") | Amount("none"):
                words.append("not")
            case Amount("any") | Cue("verb", "") | Cue("either"):
                pass
            case _:
                raise misplaced(part, "Between brackets, say what one card is.")
    return " ".join(words).replace(" ,", ",")
