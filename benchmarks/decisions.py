"""Mulligans, tuning and effects, each beside its goal and beside asking once for each case.

scripts/uv run python -m benchmarks.decisions
"""

import random
from functools import partial
from itertools import islice, product

from benchmarks.measure import import_everything, milliseconds, peak_megabytes, print_table, timed
from deckodds import ask
from deckodds.commands.mulligan.request import mulligan
from deckodds.commands.tune.request import tune

EIGHT = "14 plains, 10 island, 8 early, 6 draw, 4 answer, 4 engine, 4 payoff, 10 other"
EIGHT_GOAL = (
    "plains >= 2 and island and plains + island >= 4 and "
    "(engine and payoff or early >= 2 and answer or draw >= 2 and payoff)"
)
SIX = "22 land, 8 early, 6 answer, 4 engine, 4 payoff, 16 other"
SIX_GOAL = "3 <= land <= 5 and (engine and payoff or early and answer)"
WIDE = {"land": (18, 27), "early": (2, 11), "answer": (0, 9), "engine": (0, 9), "payoff": (0, 9)}
WIDE_DECK = "22 land, 8 early, 6 answer, 4 engine, 4 payoff, 26 other"

EFFECTS = {
    "draw 1": "draw 1",
    "look 6 keep 1": "look 6 keep 1, once",
    "banish 10, draw 2": "banish 10, draw 2, once",
    "search": "search k0; k1; k2; k3, once",
}


def combo_list(seed=1):
    """40 cards: twelve pieces, three copies each of two effect cards, and ten combos."""
    rng, names = random.Random(seed), [f"k{number}" for number in range(12)]
    lines = [f"{3 if at % 3 else 2} {name}" for at, name in enumerate(names)]
    rng.shuffle(names)
    # In a chain, every piece counts, and no combo holds another.
    pairs = [(names[at], names[at + 1]) for at in range(7)]
    triples = [(names[at], names[at + 1], names[(at + 2) % 12]) for at in (8, 9, 10)]
    goal = " or ".join(" and ".join(combo) for combo in pairs + triples)
    return ", ".join([*lines, "3 one", "3 two", "2 other"]), goal


def jobs():
    for game in ("magic", "commander", "lorcana"):
        job = partial(mulligan, EIGHT, EIGHT_GOAL, turn=4, game=game)
        yield f"Best mulligan with its rules, 8 classes, turn 4, {game}", 3, job
    yield "The same, turn 8, magic", 3, partial(mulligan, EIGHT, EIGHT_GOAL, turn=8)
    job = partial(tune, WIDE_DECK, SIX_GOAL, turn=4, vary=WIDE, workers=1)
    yield "Tuning 100,000 decks", 1, job
    vary = {"land": (18, 27), "early": (2, 11)}
    job = partial(tune, SIX, SIX_GOAL, turn=4, vary=vary, down_to=5, workers=1)
    yield "Tuning 100 six-class decks, best mulligans", 5, job
    deck, goal = combo_list()
    names = list(EFFECTS)
    for at, one in enumerate(names):
        for two in names[at + 1 :]:
            effects = [f"one: {EFFECTS[one]}", f"two: {EFFECTS[two]}"]
            job = partial(ask, deck, goal, game="yugioh", effect=effects, method="exact")
            yield f"10 combos in 40 cards; `{one}` and `{two}`", 1, job


def against_goals():
    for name, goal, job in jobs():
        seconds = timed(job, repeats=2)[1]
        yield name, milliseconds(seconds), f"{seconds / goal:.2f}", f"{peak_megabytes(job):.0f} MB"


def against_asking(sample=200):
    def one_by_one():
        for counts in islice(product(*[range(b, a, -1) for a, b in WIDE.values()]), sample):
            deck = ", ".join(f"{count} {name}" for count, name in zip(counts, WIDE, strict=True))
            ask(deck, SIX_GOAL, size=70, turn=4)

    result, ours = timed(partial(tune, WIDE_DECK, SIX_GOAL, turn=4, vary=WIDE, workers=1))
    theirs = timed(one_by_one, repeats=2)[1] / sample * result.decks
    name = f"{result.decks:,} decks (`ask` timed on {sample})"
    yield name, milliseconds(theirs), milliseconds(ours), f"{theirs / ours:,.0f}"


def main():
    import_everything()
    print_table(["Job", "Time", "Share of its goal", "Peak memory"], against_goals())
    print_table(["Job", "`ask` for each", "`tune`", "Times faster"], against_asking())


if __name__ == "__main__":
    main()
