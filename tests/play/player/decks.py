"""Small decks of invented cards, written as rules."""

from deckodds.cards.program import (
    LANDS,
    Ability,
    CardProgram,
    Condition,
    Cost,
    Mana,
    Permanent,
    Purchase,
    Rules,
    Step,
    Trigger,
    Way,
)
from deckodds.model import formula as f
from deckodds.model.run import Run
from deckodds.play.player.coach import LEARNT, Coach
from deckodds.play.player.learning import untaught
from deckodds.play.player.player import Player
from deckodds.play.player.setting_up import Lineup
from deckodds.play.problem import Case, Problem, Window
from deckodds.simulate.sampling import Sampler
from deckodds.simulate.workers import Workers

BASICS = (frozenset({"basic", "land"}),)


def coach_for(cases, seconds=2.1, threads=1):
    LEARNT.clear()
    return Coach(cases, 4.4e6 * seconds, Sampler(Run(), workers=Workers(threads=threads)))


def player_for(problem, copies, seconds=2.1):
    """By default, with the practice that a goal gets."""
    return coach_for([case := Case(problem, copies)], seconds).player(case)


def is_ever_won(problem, copies, games=8000):
    """By the search that sees the library. That is so just if the best play has any chance."""
    lineup = Lineup([problem], copies)
    task = lineup.task(Case(problem, copies), copies)
    player = Player(problem, lineup.rules, lineup.setup, untaught(lineup.setup), task)
    batches = (range(start, start + 40) for start in range(0, games, 40))
    return any(player.play(1, each, foresight=10**5).outcomes["won"].any() for each in batches)


def cost(text):
    generic = "".join(filter(str.isdigit, text))
    return Cost(tuple(filter(str.isalpha, text)), int(generic or 0))


def land(*makes, basic=False, **more):
    traits = frozenset({"land", "basic"} if basic else {"land"})
    permanent = Permanent(traits, tuple(map(Mana, makes)), **more)
    return CardProgram(traits, (Way("land", permanent=permanent),))


def spell(price, *steps, **more):
    return CardProgram(ways=(Way(cost=cost(price), steps=steps, **more),))


def rock(price, *makes, **more):
    return spell(price, permanent=Permanent(makes=tuple(map(Mana, makes)), **more))


def adding(*colours):
    return Step("add", mana=tuple(map(Mana, colours)))


def either(*programs):
    return CardProgram(programs[0].traits, tuple(way for each in programs for way in each.ways))


CYCLING = CardProgram(ways=(Way("ability", (Step("draw"),), cost("1")),))
FIND_TAPPED = Step("search", cards=BASICS, to="tapped")
CARDS = {
    "forest": land("G", basic=True),
    "island": land("U", basic=True),
    "gate": land("GU", untapped_if=None),
    "plains": land("W", basic=True),
    "thicket": either(land("G", untapped_if=None), CYCLING),
    "haven": either(*[land(colour, untapped_if=None) for colour in "GUW"]),
    "tomb": land("C", "C"),
    "wilds": land(abilities=(Ability((FIND_TAPPED,), sacrifices=True),)),
    "karoo": land(
        "G", "U", untapped_if=None, triggers=(Trigger("enters", (Step("return", cards=LANDS),)),)
    ),
    "shrine": land(abilities=(Ability((adding("C", "C"),), needs=(Condition("play", LANDS, 5),)),)),
    "ring": rock("1", "C", "C"),
    "vessel": rock("2", "C"),
    "elf": rock("G", "G", untapped_if=None),
    "signet": rock("2", abilities=(Ability((adding("G", "U"),), cost("1")),)),
    "growth": spell("1G", FIND_TAPPED),
    "cultivate": spell("2G", FIND_TAPPED, Step("search", cards=BASICS)),
    "ritual": spell("G", adding("G", "G", "G")),
    "opt": spell("U", Step("scry"), Step("draw")),
    "bear": rock("1G"),
}


def casting(deck, price, turn, *, first_draws=False):
    """Paying a price by a turn, and the copies of a list like "20 forest, 40 bear"."""
    entries = [each.split() for each in deck.split(", ")]
    target = len(entries)
    rules = Rules(
        cards={at: CARDS[name] for at, (_, name) in enumerate(entries)},
        targets={target: (Purchase(cost(price)),)},
    )
    problem = Problem(
        goal=f.AtLeast(f.Count(1 << target, 0), 1),
        windows=(Window(0, turn),),
        hand=7,
        draws=(int(first_draws), *[1] * (turn - 1)),
        rules=rules,
    )
    return problem, [int(count) for count, _ in entries]


# The best chances, from an independent exact solver that merges no states.
RAMP = [
    ("24 forest, 36 bear", "3", 3, 0.788654),
    ("20 forest, 4 elf, 36 bear", "2G", 2, 0.310033),
    ("20 forest, 4 tomb, 36 bear", "3G", 3, 0.430224),
    ("22 forest, 4 elf, 4 growth, 30 bear", "4G", 4, 0.490131),
    ("37 forest, 1 ring, 9 vessel, 52 bear", "5", 4, 0.500183),
    ("36 forest, 1 ring, 3 elf, 4 cultivate, 55 bear", "5G", 5, 0.419445),
    ("10 forest, 10 island, 4 signet, 36 bear", "2GU", 3, 0.254315),
    ("16 forest, 16 island, 5 gate, 1 ring, 5 growth, 56 bear", "1GUU", 3, 0.28425),
    (
        "15 forest, 14 island, 8 gate, 1 ring, 2 signet, 2 vessel, 2 elf, 2 growth, 2 cultivate, "
        "51 bear",
        "2GU",
        3,
        0.436443,
    ),
]


def ramp_case(deck, price, turn):
    size = sum(int(each.split()[0]) for each in deck.split(", "))
    return casting(deck, price, turn, first_draws=size == 99)
