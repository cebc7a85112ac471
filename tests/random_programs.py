"""Seeded tiny games that use all that a card's program can say, a few themes at a time.

They leave out what a program leaves open: the order of different permanents' triggers on one event,
and that of cards which move at once.
"""

import random
from dataclasses import replace
from typing import NamedTuple

from deckodds.cards import program as r
from deckodds.model import formula as f
from deckodds.play.problem import Problem, Window
from tests.random_games import (
    ELF,
    FEATURES,
    FOREST,
    LAND,
    RELIC,
    STEP_KINDS,
    CardMaker,
    random_game,
)

BEAST = frozenset({"elf", "creature"})
NOTES = ("a", "b")  # Groups have the same names.
OF_IT = ("it", "counters", "age", "attached")


class Theme(NamedTuple):
    """What makes some of the vocabulary matter."""

    steps: tuple = ()
    counts: tuple = ()
    places: tuple = ()  # Where steps send cards, and where a card goes once it is played.
    sources: tuple = ()  # Of ways.


THEMES = {
    "graveyard": Theme(
        ("mill", "discard", "move", "may move", "spend", "move all"),
        ("graveyard",),
        ("graveyard",),
        ("graveyard", "discarded"),
    ),
    "exile": Theme(("take", "move", "search", "banish"), ("exile",), ("exile", "face down")),
    "library": Theme(("reveal until", "shuffle", "move", "look"), (), ("top", "bottom", "library")),
    "seen": Theme(("sort",), ("hand",)),
    "lending": Theme(("take", "look", "move"), (), ("lent", "lent longer", "free"), ("free",)),
    "aside": Theme(("take",), ("turn",), ("aside",), ("aside",)),
    "counters": Theme(("counter", "counter", "pick", "leave"), ("counters", "age", "where")),
    "attaching": Theme(("pick", "pick", "move", "leave"), ("attached", "where"), ("attached",)),
    "evolving": Theme(("pick", "pick", "leave"), ("it", "age", "where"), ("evolved",)),
    "copying": Theme(("copy", "token"), ("play",)),
    "options": Theme(("choose", "if"), ("hand", "turn", "play")),
    "notes": Theme(("note",), ("noted", "spells cast", "lands played")),
    "deaths": Theme(("sacrifice", "leave", "token", "move"), ("play", "graveyard"), ("play",)),
    "arrivals": Theme(("token", "deploy"), ("play",), ("play", "tapped")),
    "casting": Theme((), ("spells cast",)),
    "grants": Theme(("token",)),
    "setup": Theme(("token", "deploy")),
    "per": Theme((), ("play", "hand")),
    "less": Theme((), ("play", "graveyard", "hand")),
}
EVENTS = {"deaths": "another dies", "arrivals": "another enters", "casting": "cast"}


class ProgramMaker(CardMaker):
    def __init__(self, rng, kinds):
        self.themes = rng.sample(sorted(THEMES), rng.choice([1, 2, 2, 3]))
        parts = zip(*[THEMES[name] for name in self.themes], strict=True)
        steps, self.counts, self.places, self.sources = (sum(each, ()) for each in parts)
        steps = [*steps, *steps, rng.choice(STEP_KINDS), "draw", "add"]
        features = {*rng.sample(FEATURES, 2), "abilities", *self.themes} - {"triggers"}
        super().__init__(rng, kinds, steps, features, has_mana=True)
        self.events = ["turn begins"] * (rng.random() < 0.3)
        self.events += [EVENTS[name] for name in self.themes if name in EVENTS]
        self.depth = 0

    def some_kinds(self):
        return self.rng.choice([r.ANY, r.ANY, r.ANY, r.LANDS, (ELF,), (ELF, RELIC), (ELF, LAND)])

    def place(self):
        return self.rng.choice([*self.places, *self.places, "hand", "graveyard"])

    def count(self, among=None):
        rng = self.rng
        among = among or rng.choice(self.counts or ["play"])
        if among == "where":
            inner = self.bounded(rng.choice([each for each in self.counts if each in OF_IT]))
            return r.Condition("play", self.some_kinds(), where=(inner,))
        if among == "noted":
            return r.Condition(among, (frozenset(rng.sample(NOTES, rng.randint(1, 2))),))
        if rng.random() < 0.2:
            by = (
                "total"
                if among in ("lands played", "spells cast")
                else rng.choice(["kinds", "total"])
            )
            return r.Condition(among, (RELIC, BEAST, ELF, LAND), by=by)
        return r.Condition(among, self.some_kinds())

    def bounded(self, among=None):
        least, most = self.rng.choice([(1, None), (1, None), (2, None), (0, 0), (0, 1), (1, 1)])
        return self.count(among)._replace(least=least, most=most)

    def amount(self):
        return self.count()._replace(most=self.rng.choice([None, 1, 2]))

    def test(self, chance=0.3):
        return (self.bounded(),) if self.rng.random() < chance else ()

    def cost(self, totals=(0, 0, 1, 1, 2)):
        cost = super().cost(totals)
        if self.uses("less"):
            return r.Cost(cost.pips, cost.generic + 1, (self.amount(),))
        return cost

    def option(self, kind):
        """The machine pays in the best way, so it cannot spend a colour to get past an option."""
        steps, cost = self.steps() if self.rng.random() < 0.8 else (), self.cost((0, 0, 1))
        cost = r.Cost((), cost.total, cost.less) if kind == "if" else cost
        return r.Option(steps, self.test(0.5), cost)

    def moving(self, kind, to):
        rng = self.rng
        sources = [each for each in self.places if each in ("exile", "attached", "aside", "play")]
        sources += ["hand", "graveyard"] + ["library"] * (kind in ("move", "may move"))
        source = rng.choice([each for each in sources if each != to] if to != "play" else sources)
        cards = rng.choice([None, self.some_cards()])
        if kind == "spend" or (kind == "move all" and to in ("top", "play", "tapped", "evolved")):
            cards, source = 1 << rng.randrange(self.kinds), "graveyard" if to == "hand" else "hand"
        if source == "play":
            cards = self.some_kinds()
        needs = self.test(0.2) if kind in ("move", "may move") else ()
        return r.Step(kind, rng.choice([1, 1, 2]), cards=cards, to=to, source=source, needs=needs)

    def one_step(self, kind):
        rng, number, to = self.rng, self.rng.choice([1, 1, 2]), self.place()
        rest = rng.choice(["bottom", "graveyard", "shuffle", "exile", "hand", "lent"])
        if kind in ("move", "may move", "spend", "move all"):
            return self.moving(kind, to)
        if kind in ("choose", "if"):
            return r.Step(kind, options=tuple(self.option(kind) for _ in range(rng.randint(1, 2))))
        if kind == "token":
            made = self.permanent(rng.choice([BEAST, RELIC]))
            return r.Step(kind, number, to=rng.choice(["play", "play", "tapped"]), creates=made)
        if kind == "look":
            rest = rest if to in ("attached", "evolved") else rng.choice([rest, "top"])
            cards = None if rest == "top" else rng.choice([None, self.some_cards()])
            return r.Step(kind, 2, 1, cards, to, rest)
        untapped_if = (self.test(0.5) or None) if to == "tapped" else None
        steps = [
            r.Step("take", number, to=to, untapped_if=untapped_if),
            r.Step("search", number, cards=self.some_cards(), to=to, needs=self.test(0.2)),
            r.Step("reveal until", cards=self.some_cards(), to=to, rest=rest),
            r.Step("discard", number, cards=rng.choice([None, self.some_kinds()])),
            r.Step("add", number, mana=(self.mana(),)),
            r.Step("note", name=rng.choice(NOTES)),
            r.Step("pick", cards=self.some_kinds(), needs=self.test()),
            r.Step("counter", rng.choice([1, 1, 2, -1])),
            r.Step("leave", to="hand" if to == "top" else to),
            r.Step("copy", cards=self.some_kinds(), to=rng.choice(["play", "tapped"])),
        ]
        return next((each for each in steps if each.kind == kind), None) or self.step(kind)

    def run_of(self, kind):
        if kind == "sort":
            is_met = (self.bounded("seen"),)
            keeping = r.Step("may move", cards=self.some_cards(), source="seen", to=self.place())
            return (
                r.Step("take", 2, to="seen"),
                r.Step("if", options=(r.Option((keeping,), is_met),)),
                r.Step("move all", source="seen", to=self.rng.choice(["bottom", "graveyard"])),
            )
        step = self.one_step(kind)
        if kind == "pick":
            return step, self.one_step(self.rng.choice(["counter", "leave", "move", "search"]))
        is_numbered = kind in ("draw", "mill", "take", "search", "add", "token", "counter", "move")
        is_counted = is_numbered and self.rng.random() < (0.6 if "per" in self.themes else 0.15)
        return (step._replace(per=self.amount()) if is_counted else step,)

    def steps(self, *, of_land=False):
        self.depth += 1
        kinds = [k for k in self.step_kinds if self.depth < 2 or k not in ("token", "choose", "if")]
        runs = [self.run_of(self.rng.choice(kinds)) for _ in range(self.rng.choice([1, 1, 2]))]
        self.depth -= 1
        return sum(runs, ())

    def ability(self, *, of_land):
        if self.rng.random() < 0.7:
            return super().ability(of_land=of_land)
        once = r.Condition("noted", (frozenset({"used"}),), most=0)
        steps = (r.Step("note", name="used"), *self.steps())
        return r.Ability(steps, self.cost((0, 0, 1)), taps=False, needs=(once, *self.test()))

    def triggers(self, *, of_land):
        yield r.Trigger("enters", self.steps() if self.rng.random() < 0.3 else ())
        yield r.Trigger("dies", self.steps() if self.uses("deaths", 0.4) else ())
        if self.events and not self.depth and self.rng.random() < 0.6:
            yield r.Trigger(self.events.pop(), self.steps(), self.some_kinds())

    def permanent(self, traits):
        permanent = super().permanent(traits)
        if self.uses("grants"):
            return permanent._replace(grants=(r.Grant(self.some_kinds(), r.Mana("GU")),))
        return (
            r.Permanent(traits) if "land" not in traits and self.rng.random() < 0.2 else permanent
        )

    def way(self, traits):
        way = super().way(traits)
        if way.permanent or self.rng.random() < 0.5:
            return way
        way = way._replace(goes=self.place(), steps=way.steps * (self.rng.random() < 0.8))
        if way.goes in ("attached", "evolved"):
            return way._replace(steps=(*way.steps, self.one_step("pick")))
        return way

    def program(self, traits):
        ways = super().program(traits).ways
        if self.sources and self.rng.random() < 0.7:
            source = self.rng.choice(self.sources)
            way = self.way(traits)._replace(source=source, goes="exile")
            if source == "aside" and self.rng.random() < 0.5:
                way = way._replace(needs=(self.bounded("age"),))
            ways += (way,)
        becomes = self.permanent(traits) if self.uses("evolving", 0.3) else None
        return r.CardProgram(traits, ways, becomes)

    def plain(self, traits):
        """A card of a sort that the search prunes, or plays at a fixed point of the turn."""
        cost, mana = CardMaker.cost(self, (0, 0, 1)), (r.Mana("G"),)
        ways = [
            r.Way(cost=cost),
            r.Way(cost=cost, permanent=r.Permanent(traits)),
            r.Way(cost=cost, permanent=r.Permanent(traits, mana, self.rng.choice([(), None]))),
            r.Way(steps=(r.Step("add", mana=mana),)),
        ]
        land = r.Way("land", permanent=r.Permanent(traits, mana))
        return r.CardProgram(traits, (land if "land" in traits else self.rng.choice(ways),))

    def purchase(self, total):
        """Only generic mana is asked for: the machine may pay two targets' colours in two ways."""
        needs = self.test(0.7)
        cost = self.cost([0 if needs and self.rng.random() < 0.5 else total])
        card = self.rng.choice([None, self.rng.randrange(self.kinds)])
        return r.Purchase(r.Cost((), cost.total, cost.less), RELIC, needs, card)

    def rules(self, turns):
        rng, kinds = self.rng, self.kinds
        traits = [rng.choice([FOREST, FOREST, RELIC]), *rng.choices([BEAST, ELF, RELIC], k=kinds)]
        cards = {card: self.program(traits[card]) for card in range(kinds - 1)}
        for card in rng.sample(range(kinds - 1), rng.choice([0, 0, 1, kinds - 2])):
            cards[card] = self.plain(traits[card])
        cards[kinds - 1] = r.CardProgram(traits[kinds - 1])
        cards[kinds] = self.program(BEAST)
        commanders = (kinds,) * (rng.random() < 0.2)
        first = kinds + len(commanders)
        return r.Rules(
            cards={card: cards[card] for card in range(first)},
            commanders=commanders,
            targets={first + at: (self.purchase(2 + at),) for at in range(rng.randint(1, 2))},
            income=tuple(self.manas() for _ in range(turns)),
            setup=self.steps() if "setup" in self.themes else (),
        )


def random_position(seed):
    """A Problem with a known hand and no goal yet, and a library of two to four cards."""
    rng = random.Random(f"position {seed}")
    kinds, turns = rng.randint(3, 5), rng.choice([1, 2, 2, 2, 3])
    hand = [*rng.sample(range(kinds - 1), 2), *rng.choices(range(kinds), k=rng.randint(0, 2))]
    library = rng.choices(range(kinds), k=rng.randint(2, 4))
    problem = Problem(
        goal=f.constant(0),
        windows=tuple(Window(0, turns, zone) for zone in ("held", "play", "deck")),
        hand=len(hand),
        draws=(0, *rng.choices([0, 1], k=turns - 1)),
        held={card: hand.count(card) for card in hand},
        hidden=rng.choice([0, 0, 0, 1]),
        rules=ProgramMaker(rng, kinds).rules(turns),
    )
    return problem, tuple(library.count(card) for card in range(kinds))


def game_with_a_novelty(seed):
    """One that the exact solver would take, but for one part of one card."""
    (problem, copies), rng = random_game(seed), random.Random(f"novelty {seed}")
    maker, cards = ProgramMaker(rng, len(copies)), dict(problem.rules.cards)
    card = rng.choice([card for card in cards if cards[card].ways])
    way, *others = cards[card].ways
    step = maker.run_of(rng.choice([*STEP_KINDS, *maker.step_kinds]))[0]
    if step.kind in ("discard", "put back", "deploy", "sacrifice", "search", "add"):
        step = step._replace(number=rng.choice([1, 1, 2]))
    changes = [{"steps": (*way.steps, step)}] * 4
    changes += [{"goes": maker.place()}, {"needs": maker.test(1)}, {"cost": maker.cost()}]
    cards[card] = cards[card]._replace(ways=(way._replace(**rng.choice(changes)), *others))
    return replace(problem, rules=replace(problem.rules, cards=cards)), copies
