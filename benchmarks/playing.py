"""The simulated player: how near it is to the best play, and whole processes that use it.

    scripts/uv run python -m benchmarks.playing [--cards FILE [--timed N] DECK...]

Real Magic lists, and a file with their cards, add two tables. The first N lists are timed.
"""

import argparse
import json
import subprocess
from contextlib import suppress
from pathlib import Path

from benchmarks.measure import print_table, process
from deckodds import Deck, ask, mana, tune

ROWS = [json.loads(line) for line in Path(__file__).with_name("played_questions.jsonl").open()]


def widest(data):
    """Half the widest interval of any chance in some JSON, in points."""
    if not isinstance(data, dict | list):
        return 0
    parts = data if isinstance(data, list) else [v for k, v in data.items() if k != "distribution"]
    low, high = data.get("interval", (0, 0)) if "probability" in data else (0, 0)
    return max([50 * (high - low), *map(widest, parts)])


def timed(one_import, *words, **options):
    """Imports on one thread, the gain from a second, and the widest interval."""
    (cpu, one, out), (_, two, _) = (
        process("-m", "deckodds", *words, "--json", "--seed=1", f"--workers={n}", **options)
        for n in (1, 2)
    )
    margin = widest(json.loads(out))
    return f"{cpu / one_import:.1f}", f"{one / two:.2f}", f"{margin:.1f}" if margin else ""


def invented_decks(one_import):
    for row in ROWS:
        words = [row["command"], "-", row["goal"]]
        for name, given in row["options"].items():
            for value in given if isinstance(given, list) else [given]:
                words.append(f"--{name.replace('_', '-')}={value}")
        yield f"`{row['command']}`: {row['name']}", *timed(one_import, *words, input=row["deck"])


def mana_goal(deck, cards):
    """A commander a turn early, or the spell of up to four mana with most pips, on curve."""
    rows = mana(deck, cards=cards, goldfish=False).rows
    leaders = [card.name for card in Deck.read(deck).commander]
    if row := next((row for row in rows if row.name in leaders and row.turn > 2), None):
        return f'castable("{row.name}")', min(row.turn - 1, 5)
    early = [row for row in rows if row.turn <= 4] or rows
    row = max(early, key=lambda row: (sum(map(str.isalpha, row.cost)), row.turn))
    return f'castable("{row.name}")', row.turn


def gaps(cards, decks):
    for deck in decks:
        goal, turn = mana_goal(deck, cards)
        found = ask(deck, goal, turn=turn, cards=cards, goldfish=True, bound=True, seed=1)
        low, high = found.probability, found.upper_bound.probability
        yield (
            deck.stem,
            f"`{goal}`, {turn}",
            f"{low:.1%}",
            f"{high:.1%}",
            f"{100 * (high - low):.1f}",
        )


def real_decks(one_import, cards, decks):
    for deck in decks:
        goal, turn = mana_goal(deck, cards)
        jobs = [("ask", goal, f"--turn={turn}"), ("goldfish",), ("mana",), ("tune", "--mana-base")]
        for command, *more in jobs:
            with suppress(subprocess.CalledProcessError):  # One colour leaves no lands to swap.
                times = timed(one_import, command, deck, *more, "--cards", cards)
                yield f"`{command}`: {deck.stem}", *times


def best_curve():
    """Frank Karsten's best deck of 60 cards, in his model of 2020, beside ours."""
    spells = ", ".join(f"6 Drop{cost} #spell mana_cost={cost}" for cost in range(1, 7))
    found = tune(f"24 Wastes, {spells}", mana_base=True, fill="spell", seed=1)
    counts = {"Wastes": 24} | {f"Drop{cost}": 6 for cost in range(1, 7)}
    yield "Karsten", *map(str, (26, 3, 10, 10, 7, 4, 0))
    yield "`tune --mana-base`", *(str(n + found.changes.get(name, 0)) for name, n in counts.items())


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("decks", nargs="*", type=Path)
    parser.add_argument("--cards")
    parser.add_argument("--timed", type=int, default=2)
    given = parser.parse_args()
    ask("4 a, 56 b", "a", effect="a: draw 1", method="simulate", trials=1)  # This compiles.
    one_import = min(process("-c", "import scipy.stats")[0] for _ in range(3))
    headers = ["Whole process", "Imports", "Gain from a second thread", "Widest interval, ±"]
    if given.decks:
        print_table(headers, real_decks(one_import, given.cards, given.decks[: given.timed]))
        names = ["Deck", "Goal, and turn", "Player", "Upper bound", "Gap"]
        print_table(names, gaps(given.cards, given.decks))
    print_table(headers, invented_decks(one_import))
    print_table(["Best curve", "Lands", *map(str, range(1, 7))], best_curve())


if __name__ == "__main__":
    main()
