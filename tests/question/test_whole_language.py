"""Random questions, each written twice: as text, and as Python that looks at a dealt deck."""

import operator
import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

from deckodds import Deck, QuestionError, ask

COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class Case:
    """Six cards: an opening hand of two, a pile of one, then a card each turn."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        kinds = [
            {
                "name": name,
                "tags": {tag for tag in "xyz" if rng.random() < 0.5} | {"xyz"[at % 3]},
                "mv": rng.choice([0, 1, 2, 3, Fraction(1, 2), -1]),
                "colour": rng.choice(["red", "blue"]),
            }
            for at, name in enumerate("abcd")
        ]
        self.cards = kinds + rng.choices(kinds, k=2)
        self.options = {"hand": 2, "pile": "spare=1", "second": rng.random() < 0.5, "let": {}}
        self.options["turn"] = 2
        self.style = rng.choice(["plain", "plain", "hold", "gone", "replace"])
        self.known = rng.randrange(6)
        if self.style in ("hold", "gone"):
            self.options[self.style] = self.cards[self.known]["name"]
        self.options["replace"] = self.style == "replace"

    def deck(self):
        return Deck.parse(
            "\n".join(
                f"1 {card['name']} mv={float(card['mv'])} colour={card['colour']} "
                + " ".join(f"#{tag}" for tag in card["tags"])
                for card in self.cards
            )
        )

    def deals(self):
        if self.style == "replace":
            return product(self.cards, repeat=4)
        if self.style == "plain":
            return permutations(self.cards)
        known, rest = (
            self.cards[self.known],
            self.cards[: self.known] + self.cards[self.known + 1 :],
        )
        return [(known,) * (self.style == "hold") + order for order in permutations(rest)]

    def place(self):
        second = self.options["second"]
        places = {
            "in opening": [0, 1],
            "in spare": [2],
            "in opening+spare": [0, 1, 2],
            "in cards 3..4": [2, 3],
            "in card 4": [3],
            "by turn 1": [0, 1, 3][: 2 + second],
            "drawn on turn 1": [3][:second],
        }
        if self.style != "replace":
            places |= {"by turn 2": [0, 1, 3, 4][: 3 + second], "drawn on turn 2": [3 + second]}
        if self.style != "hold":
            places["in card 2"] = [1]
        text, positions = self.rng.choice(list(places.items()))
        return text, lambda deal: [deal[at] for at in positions]

    def test(self, depth=1):
        rng = self.rng
        word, (sign, compare) = rng.choice("abcdxyz"), rng.choice(list(COMPARISONS.items()))
        colour = self.cards[0]["colour"]
        options = [
            (word, lambda card: word == card["name"] or word in card["tags"]),
            (f"mv {sign} 1", lambda card: compare(card["mv"], 1)),
            ("0 < 2 * mv - 1 <= 3", lambda card: 0 < 2 * card["mv"] - 1 <= 3),
            (f"colour != {colour}", lambda card: card["colour"] != colour),
        ]
        if depth:
            (a, first), (b, second) = self.test(0), self.test(0)
            options.append((f"{a} or {b}", lambda card: first(card) or second(card)))
            options.append((f"{a} and not {b}", lambda card: first(card) and not second(card)))
        return rng.choice(options)

    def term(self):
        """Text with no place, and a function of the cards in a place."""
        text, passes = self.test()
        word = self.rng.choice("xyz")

        def among(function):
            return lambda cards: function([card for card in cards if passes(card)])

        def most(key):
            return lambda cards: max(Counter(card[key] for card in cards).values(), default=0)

        def total(cards):
            return sum(card["mv"] for card in cards)

        return self.rng.choice(
            [
                (word, lambda cards: sum(word in card["tags"] for card in cards)),
                (f"[{text}]", among(len)),
                (f"distinct({text})", among(lambda cards: len({c["name"] for c in cards}))),
                ("most(name)", most("name")),
                (f"most(colour, {text})", among(most("colour"))),
                ("sum(mv)", total),
                (f"sum(mv, {text})", among(total)),
            ]
        )

    def number(self, depth):
        rng = self.rng
        if self.style == "plain" and rng.random() < 0.1:
            tag = rng.choice("xyz")
            nth = rng.randint(1, sum(tag in card["tags"] for card in self.cards))
            return f"position({tag}, {nth})", lambda deal: [
                at for at, card in enumerate(deal, 1) if tag in card["tags"]
            ][nth - 1]
        (term, value), (place, cards) = self.term(), self.place()
        if not depth:
            return f"{term} {place}", lambda deal: value(cards(deal))
        (a, first), (b, second), (c, holds) = self.number(0), self.number(0), self.condition(0)
        other, more = self.term()
        return rng.choice(
            [
                (f"{term} + {other} {place}", lambda deal: value(cards(deal)) + more(cards(deal))),
                (f"{a} - 0.5 * {b}", lambda deal: first(deal) - Fraction(1, 2) * second(deal)),
                (f"-{a} * {b}", lambda deal: -first(deal) * second(deal)),
                (f"min({a}, {b})", lambda deal: min(first(deal), second(deal))),
                (f"max({a}, {b}, 1)", lambda deal: max(first(deal), second(deal), 1)),
                (f"({c}) + {a}", lambda deal: holds(deal) + first(deal)),
            ]
        )

    def condition(self, depth):
        rng = self.rng
        (place, cards), (sign, compare) = self.place(), rng.choice(list(COMPARISONS.items()))
        (text, passes), bound = self.test(), rng.randint(0, 2)
        roles = [self.test() for _ in range(rng.randint(1, 4))]
        number, value = self.number(depth)

        def count(deal):
            return sum(map(passes, cards(deal)))

        def has(deal):
            hands = permutations(cards(deal), len(roles))
            return any(all(r[1](card) for r, card in zip(roles, h, strict=True)) for h in hands)

        options = [
            (f"({number}) {sign} {bound}", lambda deal: compare(value(deal), bound)),
            (f"0.5 < {number} < 3", lambda deal: 0.5 < value(deal) < 3),
            (f"{bound}+ [{text}] {place}", lambda deal: count(deal) >= bound),
            (f"1..2 [{text}] {place}", lambda deal: 1 <= count(deal) <= 2),
            (f"not [{text}] {place}", lambda deal: not count(deal)),
            (f"has({', '.join(role for role, _ in roles)}) {place}", has),
        ]
        if depth:
            (a, first), (b, second) = self.condition(0), self.condition(depth - 1)
            name = f"rule{len(self.options['let'])}"
            self.options["let"][name] = f"[{text}] and ({a})"
            options = [
                *options[:2],
                (f"{a} and ({b})", lambda deal: first(deal) and second(deal)),
                (f"not ({a}) or {b}", lambda deal: not first(deal) or second(deal)),
                (f"[{text}] or ({a}) {place}", lambda deal: count(deal) > 0 or first(deal)),
                (f"{name} {place}", lambda deal: count(deal) > 0 and first(deal)),
            ]
        return rng.choice(options)


def chances_of(answer):
    if hasattr(answer, "distribution"):
        return {row.value: row.fraction for row in answer.distribution}
    return {key: p for key, p in ((True, answer.fraction), (False, 1 - answer.fraction)) if p}


@pytest.mark.parametrize("block", range(4))
def test_questions_match_listing_every_deal(block):
    for seed in range(150 * block, 150 * (block + 1)):
        case = Case(seed)
        text, value = case.rng.choice([case.number, case.condition])(case.rng.randint(0, 2))
        deals = list(case.deals())
        text = text if text.startswith("-") else f"number of {text}"  # A sum needs it.
        if case.rng.random() < 0.3:
            given, holds = case.condition(1)
            text, deals = f"{text} given {given}", [deal for deal in deals if holds(deal)]
        if not deals:
            with pytest.raises(QuestionError, match="never holds"):
                ask(case.deck(), text, **case.options)
            continue
        expected = {v: Fraction(n, len(deals)) for v, n in Counter(map(value, deals)).items()}
        answer = ask(case.deck(), text, **case.options)
        assert chances_of(answer) == expected, (seed, text)
        again = ask(case.deck(), answer.reading.question, **case.options)
        assert chances_of(again) == expected, (seed, text, answer.reading.question)
