"""Seeded random games: tiny ones for `tests.playing`, and whole decks of a few kinds of card."""

import random
from dataclasses import replace

from deckodds.cards import program as r
from deckodds.model import formula as f
from deckodds.model.deal import Deal
from deckodds.play.problem import BottomOrder, BottomStep, Mulligans, Problem, Window
from tests.problems import Formulas

STEP_KINDS = [  # Those that the exact solver takes.
    *("draw", "banish", "mill", "look", "scry", "surveil", "search", "discard", "put back"),
    *("discard hand", "shuffle hand", "bottom hand", "deploy", "return", "sacrifice", "add"),
    "extra land",
]
FEATURES = (
    *("abilities", "conditions", "restricted", "lasting", "discounts", "triggers", "extra lands"),
    *("groups", "no draws", "late", "income", "commanders", "targets", "zones", "two ways"),
)
LAND, FOREST, ELF, RELIC = map(frozenset, [{"land"}, {"land", "forest"}, {"elf"}, {"relic"}])


class Goals(Formulas):
    def __init__(self, rng, kinds, places):
        super().__init__(rng, kinds, Deal((), ()))
        self.places = places

    def place(self):
        return self.rng.randrange(self.places)

    def position(self):
        return self.count()

    def number(self, depth):
        number = super().number(depth)
        if isinstance(number, f.Lookup):
            return f.Lookup(number.table + number.table, number.index)
        return number

    def combos(self, among):
        """A goal of the usual sort, which no card can hurt."""
        rng = self.rng

        def piece():
            return f.AtLeast(f.Count(1 << rng.choice(among), self.place()), rng.choice([1, 1, 2]))

        combos = [[piece() for _ in range(rng.randint(1, 3))] for _ in range(rng.randint(1, 2))]
        return f.any_of(map(f.all_of, combos))


def random_mulligans(rng, kinds, hand):
    style = rng.choice(["london", "london", "free", "redraw", "partial", "partial"])
    shrinking = tuple(range(hand, rng.randint(0, hand) - 1, -1))
    sizes = {"london": shrinking, "free": (hand, *shrinking), "redraw": (hand, hand)}
    sizes = sizes.get(style, (hand,))
    ruled = [size for size in set(sizes[:-1] or sizes) if rng.random() < 0.3]
    rules = {size: Goals(rng, kinds, 1).condition(0) for size in ruled}
    return Mulligans(sizes=sizes, partial=style == "partial", rules=rules)


class CardMaker:
    """Makes cards from a few kinds of step and a few features, so that each of them matters."""

    def __init__(self, rng, kinds, steps, features, *, has_mana):
        self.rng, self.kinds, self.has_mana = rng, kinds, has_mana
        self.step_kinds, self.features = steps, features

    def uses(self, feature, chance=0.5):
        return feature in self.features and self.rng.random() < chance

    def some_kinds(self):
        return self.rng.choice([r.ANY, r.LANDS, r.LANDS, (FOREST,), (ELF,), (ELF, RELIC)])

    def some_cards(self):
        return self.rng.choice([self.some_kinds(), self.rng.randrange(1, 1 << self.kinds)])

    def mana(self, *, may_last=True):
        colours = self.rng.choice(["G", "G", "U", "GU", "C"])
        if self.uses("restricted"):
            return r.Mana(self.rng.choice(["", "C"]), colours, self.some_kinds())
        return r.Mana(colours, lasts=may_last and self.uses("lasting"))

    def manas(self, **options):
        return tuple(self.mana(**options) for _ in range(self.rng.choice([1, 1, 2])))

    def cost(self, totals=(0, 1, 1, 2)):
        total = self.rng.choice(totals) if self.has_mana else 0
        pips = self.rng.choices(["G", "G", "U", "GU"], k=self.rng.randint(0, min(total, 2)))
        return r.Cost(tuple(pips), total - len(pips))

    def test(self):
        if not self.uses("conditions"):
            return ()
        rng = self.rng
        bounds = rng.choice([(1, None), (1, None), (2, None), (0, 0), (0, 1)])
        among = rng.choice(["play", "play", "hand", "lands played"])
        return (
            r.Condition(among, r.ANY if among == "lands played" else self.some_kinds(), *bounds),
        )

    def adding(self):
        per = self.some_kinds() if self.uses("conditions", 0.3) else None
        return r.Step(
            "add",
            mana=self.manas() if per is None else (self.mana(),),
            per=per and r.Condition("play", per),
        )

    def step(self, kind):
        rng, number = self.rng, self.rng.choice([1, 1, 2, 2, 3])
        if kind == "add":
            return self.adding()
        if kind in ("return", "sacrifice"):
            return r.Step(kind, cards=r.LANDS if kind == "return" else self.some_kinds())
        if kind not in ("look", "search", "deploy"):
            return r.Step(kind, min(number, 2) if kind in ("discard", "put back") else number)
        places = ["play", "tapped"] if self.has_mana or kind == "deploy" else []
        places += ["hand", "hand", "hand", "hand", "top", "graveyard"] if kind != "deploy" else []
        to = rng.choice(places)
        untapped_if = (self.test() or None) if to == "tapped" else None
        step = r.Step(kind, cards=self.some_cards(), to=to, untapped_if=untapped_if)
        if kind != "look":
            return step
        return step._replace(
            number=number,
            takes=rng.choice([1, 1, rng.randint(1, number)]),
            cards=rng.choice([None, None, step.cards]),
            rest=rng.choice(["bottom", "bottom", "graveyard", "shuffle"]),
        )

    def steps(self, *, of_land=False):
        """Only lands return to the hand, and none helps to replay itself, so every turn ends."""
        kinds = [k for k in self.step_kinds if not (of_land and k in ("deploy", "extra land"))]
        count = self.rng.choice([1, 1, 2]) if kinds else 0
        steps = tuple(self.step(self.rng.choice(kinds)) for _ in range(count))
        if of_land and "return" in kinds:
            steps = tuple(step for step in steps if step.to not in ("play", "tapped"))
        return steps

    def trigger(self):
        if not self.uses("triggers", 0.4):
            return ()
        return (self.adding() if self.has_mana and self.rng.random() < 0.6 else r.Step("draw"),)

    def ability(self, *, of_land):
        taps, sacrifices = self.rng.choice([(True, False), (True, True), (False, True)])
        steps = self.steps(of_land=of_land)
        return r.Ability(steps, self.cost((0, 0, 1)), taps, sacrifices, self.test())

    def triggers(self, *, of_land):
        yield r.Trigger("enters", self.steps(of_land=of_land) if self.rng.random() < 0.25 else ())
        yield r.Trigger("turn begins", self.trigger())
        yield r.Trigger("another enters", self.trigger(), r.LANDS)

    def permanent(self, traits):
        rng, is_land = self.rng, "land" in traits
        makes = self.has_mana and (is_land or rng.random() < 0.6)
        return r.Permanent(
            traits,
            makes=self.manas(may_last=False) if makes else (),
            untapped_if=None if rng.random() < 0.3 else self.test(),
            abilities=(self.ability(of_land=is_land),) if self.uses("abilities", 0.6) else (),
            triggers=tuple(each for each in self.triggers(of_land=is_land) if each.steps),
            extra_lands=int(not is_land and self.uses("extra lands", 0.7)),
            discounts=((self.some_kinds(), 1),) if self.uses("discounts") else (),
        )

    def way(self, traits):
        rng = self.rng
        if "land" in traits:
            return r.Way("land", permanent=self.permanent(traits))
        stays = rng.random() < (
            0.5 if self.has_mana or self.features & {"abilities", "zones"} else 0.1
        )
        return r.Way(
            "spell" if stays else rng.choice(["spell", "spell", "ability"]),
            steps=() if stays and rng.random() < 0.8 else self.steps(),
            cost=self.cost(),
            permanent=self.permanent(traits) if stays else None,
            needs=self.test(),
            groups=tuple(name for name in "ab" if self.uses("groups")),
            no_draws=self.uses("no draws"),
            from_turn=1 + self.uses("late"),
        )

    def program(self, traits):
        ways = [self.way(traits)]
        if self.uses("two ways"):
            ways.append(self.way(self.rng.choice([LAND, ELF]) if self.has_mana else traits))
        return r.CardProgram(traits, tuple(ways))

    def rules(self, turns):
        """The first cards can be played. Commanders and targets follow the deck's."""
        rng = self.rng
        traits = [rng.choice([ELF, RELIC]) for _ in range(rng.randint(1, 2))]
        if self.has_mana:
            traits = [FOREST, *[LAND] * rng.randint(0, 1), *traits][: self.kinds]
        cards = {card: r.CardProgram(rng.choice([ELF, RELIC])) for card in range(self.kinds)}
        cards |= {card: self.program(each) for card, each in enumerate(traits)}
        commanders = (self.kinds,) if "commanders" in self.features else ()
        cards |= {card: self.program(ELF) for card in commanders}
        count = rng.choice([1, 1, 2]) if "targets" in self.features else 0
        targets = {
            self.kinds + len(commanders) + at: tuple(
                r.Purchase(self.cost((2, 2, 3, 3, 4)), rng.choice([ELF, RELIC]))
                for _ in range(rng.choice([1, 1, 2]))
            )
            for at in range(count)
        }
        return r.Rules(
            cards=cards,
            commanders=commanders,
            targets=targets,
            land_drops=2 if self.uses("extra lands", 0.2) else 1,
            income=tuple(self.manas() for _ in range(turns) if self.uses("income", 0.8)),
        )


def random_rules(rng, kinds, turns):
    has_mana = rng.random() < 0.6
    steps = rng.sample(STEP_KINDS, rng.randint(1, 3))
    steps += rng.sample(["draw", "look", "search", "add" if has_mana else "draw"], 1)
    features = set(rng.sample(FEATURES, rng.randint(0, 5)))
    if not has_mana:
        features -= {"targets"}
    elif rng.random() < 0.7:
        features |= {"targets"}
    return CardMaker(rng, kinds, steps, features, has_mana=has_mana).rules(turns), features


def random_game(seed, *, effects=True, mulligans=False):
    """A Problem, and a deck of six to eight cards. Without `effects`, it has no rules."""
    rng = random.Random(seed)
    kinds, hand = rng.randint(3, 5), rng.randint(2, 3)
    turns = rng.choice([1, 2, 2]) if effects else rng.randint(1, 3)
    cards = [*range(kinds), *rng.choices(range(kinds), k=hand + 5 - effects - kinds)]
    rules, features = random_rules(rng, kinds, turns) if effects else (None, ())
    windows = [Window(0, turns)]
    for _ in range(rng.choice([0, 0, 1, 2])):
        last = rng.randint(0, turns)
        windows.append(Window(0 if effects else rng.choice([0, last]), last))
    if "zones" in features:
        windows += [
            Window(0, turns, zone) for zone in rng.sample(["play", "deck"], rng.randint(1, 2))
        ]
    extras = [*rules.commanders, *rules.targets] if rules else []
    goals = Goals(rng, kinds + len(extras), len(windows))
    style = rng.random()
    if rules and rules.targets and style < 0.5:
        wanted = [f.AtLeast(f.Count(1 << target, 0), 1) for target in rules.targets]
        goal = rng.choice([f.all_of, f.any_of])(wanted)
    elif style < 0.75:
        plain = [card for card in range(kinds) if not (rules and rules.cards[card].ways)]
        goal = goals.combos([*rng.choice([plain or range(kinds), range(kinds)]), *extras])
    else:
        goal = goals.condition(rng.randint(0, 1))
    held = {cards.pop(): 1} if not mulligans and rng.random() < 0.2 else {}
    problem = Problem(
        goal=goal,
        windows=tuple(windows),
        hand=hand,
        draws=(rng.randint(0, 1), *[1] * (turns - 1)),
        held=held,
        hidden=rng.choice([0, 0, 1, 2]),
        given=Goals(rng, kinds, 1).condition(0) if not mulligans and rng.random() < 0.2 else None,
        mulligans=random_mulligans(rng, kinds, hand) if mulligans else None,
        rules=rules,
    )
    return problem, tuple(cards.count(card) for card in range(kinds))


def game_with_own_rules(seed, *, effects):
    """A random game with mulligans, whose player has a rule for which cards go back."""
    problem, copies = random_game(seed, effects=effects, mulligans=True)
    rng, kinds = random.Random(f"rules {seed}"), len(copies)
    if problem.mulligans.partial:
        rule = {"keep_cards": rng.randrange(1 << kinds)}
    else:
        sizes = [size for size in problem.mulligans.sizes if seed % 5 or rng.random() < 0.5]
        rule = {"bottoms": {size: random_order(rng, kinds) for size in sizes}}
    return replace(problem, mulligans=replace(problem.mulligans, **rule)), copies


def random_order(rng, kinds):
    steps = []
    for _ in range(rng.randint(0, 2)):
        cards = rng.randrange(1, 1 << kinds)
        floors = [(cards, 1), (cards | rng.randrange(1 << kinds), rng.randint(1, 2))]
        steps.append(BottomStep(cards, tuple(each for each in floors if rng.random() < 0.5)))
    return BottomOrder(tuple(steps), tuple(rng.sample(range(kinds), kinds)))


def cost_of(text):
    """As in "2GU"."""
    return r.Cost(tuple(filter(str.isalpha, text)), int("".join(filter(str.isdigit, text)) or 0))


def land(*makes, traits=LAND, untapped_if=(), **more):
    permanent = r.Permanent(traits, tuple(map(r.Mana, makes)), untapped_if, **more)
    return r.CardProgram(traits, (r.Way("land", permanent=permanent),))


def basic(colour):
    return land(colour, traits=LAND | {"basic"})


def rock(cost, *makes, untapped_if=(), **more):
    permanent = r.Permanent(RELIC, tuple(map(r.Mana, makes)), untapped_if, **more)
    return r.CardProgram(RELIC, (r.Way(cost=cost_of(cost), permanent=permanent),))


def spell(cost, *steps, **more):
    return r.CardProgram(ways=(r.Way(steps=steps, cost=cost_of(cost), **more),))


def adding(*colours, lasts=False):
    return r.Step("add", mana=tuple(r.Mana(each, lasts=lasts) for each in colours))


def finding_a_basic(to):
    return r.Step("search", cards=(frozenset({"basic"}),), to=to)


OTHER_LANDS = (
    basic("U"),
    land("GU", untapped_if=None),
    land("GU", untapped_if=(r.Condition("play", r.LANDS, most=1),)),
    land("C", "C"),
    land(
        "G",
        "U",
        untapped_if=None,
        triggers=(r.Trigger("enters", (r.Step("return", cards=r.LANDS),)),),
    ),
    land(abilities=(r.Ability((finding_a_basic("tapped"),), sacrifices=True),)),
)
RAMP = (
    rock("G", "G", untapped_if=None),
    rock("1", "C", "C"),
    rock("2", "GU"),
    rock("2", abilities=(r.Ability((adding("G", "U"),), cost_of("1")),)),
    rock("G", extra_lands=1),
    rock("2", discounts=((r.ANY, 1),)),
    spell("1G", finding_a_basic("tapped")),
    spell("2G", finding_a_basic("tapped"), finding_a_basic("hand")),
    spell("G", adding("G", "G", "G")),
    spell("1", adding("GU", lasts=True)),
    spell("1G", r.Step("extra land"), r.Step("draw")),
)
DIGGING = (
    (r.Step("draw"),),
    (r.Step("draw", 2),),
    (r.Step("scry"), r.Step("draw")),
    (r.Step("surveil", 2),),
    (r.Step("look", 3, takes=1),),
    (r.Step("search", cards=0b11),),
    (r.Step("search", cards=0b01, to="top"),),
    (r.Step("draw", 2), r.Step("discard")),
)


def random_deck(seed):
    """A Problem, and a deck of 40 cards that is quick to count: either ramp or a combination."""
    rng = random.Random(seed)
    if rng.random() < 0.6:
        lands = [basic("G"), *rng.sample(OTHER_LANDS, rng.randint(0, 1))]
        programs = [*lands, *rng.sample(RAMP, rng.randint(1, 2))]
        copies = [rng.randint(7, 9) * 2 // len(lands) for _ in lands]
        copies += [rng.randint(2, 4) for _ in programs[len(lands) :]]
        turns, target = rng.randint(2, 3), len(programs) + 1
        pips = rng.choice(
            ["", "G", "GG", "GU" if lands[1:] and lands[1] in OTHER_LANDS[:3] else "G"]
        )
        cost = r.Cost(tuple(pips), turns + 1 - len(pips))
        rules = r.Rules(cards=dict(enumerate(programs)), targets={target: (r.Purchase(cost),)})
        goal = f.AtLeast(f.Count(1 << target, 0), 1)
    else:
        copies, turns = [rng.randint(2, 5), rng.randint(3, 6)], rng.randint(1, 2)
        paid = rng.random() < 0.4
        programs = [
            spell("1" if paid else "", *steps, groups=(str(at),) if rng.random() < 0.4 else ())
            for at, steps in enumerate(rng.sample(DIGGING, 1 if paid else rng.randint(1, 2)))
        ]
        copies += [rng.randint(2, 3) for _ in programs]
        if paid:
            programs, copies, turns = [*programs, basic("G")], [*copies, 14], turns + 1
        rules = r.Rules(cards=dict(enumerate(programs, start=2)))
        goal = f.all_of([f.AtLeast(f.Count(1 << card, 0), 1) for card in (0, 1)])
    problem = Problem(
        goal=goal,
        windows=(Window(0, turns),),
        hand=rng.choice([5, 7]),
        draws=(rng.randint(0, 1), *[1] * (turns - 1)),
        rules=rules,
    )
    return problem, (*copies, 40 - sum(copies))


def game_with_tokens(seed):
    """One card also makes tokens, and its permanent has a trigger on casting."""
    (problem, copies), rng = random_game(seed), random.Random(seed)
    cards, draw = dict(problem.rules.cards), r.Step("draw")
    clue = r.Ability((draw,), taps=False, sacrifices=True)
    token = r.Permanent(
        frozenset({"elf"}), (r.Mana("G"),) * (seed % 2), abilities=(clue,) * (seed % 3 == 0)
    )
    making = r.Step("token", rng.randint(1, 2), to="play", creates=token)
    trigger = r.Trigger(
        "cast", (rng.choice([draw, making]),), rng.choice([r.ANY, (frozenset({"elf"}),)])
    )
    way = r.Way(steps=(making,), permanent=r.Permanent(triggers=(trigger,)))
    cards[0] = cards[0]._replace(ways=(way,))
    return replace(problem, rules=replace(problem.rules, cards=cards)), copies
