"""The best chance of paying a cost by a turn, with no mulligans.

The fractions come from a separate solver in plain Python, which merges no states. It was written
to try out the design of the play model, and shares no code with this one.
"""

from fractions import Fraction

import pytest

from deckodds.cards import program as r
from deckodds.decide.exact_chance import counter
from deckodds.model import formula as f
from deckodds.model.run import Run
from deckodds.play.problem import Problem, Window
from deckodds.solve import allowance
from tests.random_games import adding, basic, cost_of, finding_a_basic, land, rock, spell

CARDS = {
    "Forest": basic("G"),
    "Island": basic("U"),
    "Simic Guildgate": land("GU", untapped_if=None),
    "Ancient Tomb": land("C", "C"),
    "Llanowar Elves": rock("G", "G", untapped_if=None),
    "Sol Ring": rock("1", "C", "C"),
    "Thought Vessel": rock("2", "C"),
    "Simic Signet": rock("2", abilities=(r.Ability((adding("G", "U"),), cost_of("1")),)),
    "Rampant Growth": spell("1G", finding_a_basic("tapped")),
    "Cultivate": spell("2G", finding_a_basic("tapped"), finding_a_basic("hand")),
    "Grizzly Bears": r.CardProgram(),
}
CASES = [
    ("24 Forest, 36 Grizzly Bears", "3", 3, "52994507/67196103"),
    ("20 Forest, 4 Llanowar Elves, 36 Grizzly Bears", "2G", 2, "927787/2992539"),
    ("20 Forest, 4 Ancient Tomb, 36 Grizzly Bears", "3G", 3, "9636461/22398701"),
    (
        "22 Forest, 4 Llanowar Elves, 4 Rampant Growth, 30 Grizzly Bears",
        "4G",
        4,
        "251952184907/514050187950",
    ),
    (
        "37 Forest, 1 Sol Ring, 9 Thought Vessel, 52 Grizzly Bears",
        "5",
        4,
        "14153708071201/28297056886956",
    ),
    (
        "36 Forest, 1 Sol Ring, 3 Llanowar Elves, 4 Cultivate, 55 Grizzly Bears",
        "5G",
        5,
        "644653189546399679/1536920059523264416",
    ),
    ("10 Forest, 10 Island, 4 Simic Signet, 36 Grizzly Bears", "2GU", 3, "29680853/116709021"),
    (
        "16 Forest, 16 Island, 5 Simic Guildgate, 1 Sol Ring, 5 Rampant Growth, 56 Grizzly Bears",
        "1GUU",
        3,
        "77112036528157/271282654068426",
    ),
    (
        "15 Forest, 14 Island, 8 Simic Guildgate, 1 Sol Ring, 2 Simic Signet, "
        "2 Thought Vessel, 2 Llanowar Elves, 2 Rampant Growth, 2 Cultivate, 51 Grizzly Bears",
        "2GU",
        3,
        "4538643367029503/10399168405956330",
    ),
]


def paying(deck, cost, turn):
    """A deck of 99 cards plays Commander, in which the first player draws too."""
    entries = [entry.split(" ", 1) for entry in deck.split(", ")]
    copies, target = [int(count) for count, _ in entries], len(entries)
    problem = Problem(
        goal=f.AtLeast(f.Count(1 << target, 0), 1),
        windows=(Window(0, turn),),
        hand=7,
        draws=(int(sum(copies) == 99), *[1] * (turn - 1)),
        rules=r.Rules(
            cards={card: CARDS[name] for card, (_, name) in enumerate(entries)},
            targets={target: (r.Purchase(cost_of(cost)),)},
        ),
    )
    return problem, copies


@pytest.mark.parametrize(("deck", "cost", "turn", "fraction"), CASES[:-1])
def test_ramp_is_counted_within_the_usual_budget(deck, cost, turn, fraction):
    problem, copies = paying(deck, cost, turn)
    budget = allowance(Run(), "auto", None)
    assert counter(problem, copies, budget)(copies) == (Fraction(fraction), 1)


if __name__ == "__main__":
    # The last case is too slow for every run: python -m tests.decide.play.exact.test_ramp
    *question, fraction = CASES[-1]
    problem, copies = paying(*question)
    budget = allowance(Run(), "exact", None)
    assert counter(problem, copies, budget)(copies) == (Fraction(fraction), 1)
