"""The exact engine beside icepool, on hard questions, and as they grow.

scripts/uv run --group peers python -m benchmarks.exact
"""

import random
import statistics
from functools import partial

from benchmarks.icepool_cases import CASES
from benchmarks.measure import import_everything, milliseconds, peak_megabytes, print_table, timed
from benchmarks.variations import variations
from deckodds import Deck, ask


def answers(deck, question, options):
    parsed = Deck.parse(deck)
    return [ask(parsed, question, **each) for each in options]


def beside_icepool(cases):
    ratios = []
    for name, case in cases:
        job = partial(answers, case.deck, case.question, case.options)
        theirs, their_time = timed(case.peer, repeats=1)  # Each call makes a new evaluator.
        repeats = 15 if their_time < 0.05 else 3  # Short timings are the noisy ones.
        their_time = min(their_time, timed(case.peer, repeats=repeats - 1)[1])
        ours, our_time = timed(job, repeats=repeats)
        assert [answer.fraction for answer in ours] == theirs, name
        ratios.append(their_time / our_time)
        yield name, milliseconds(their_time), milliseconds(our_time), f"{ratios[-1]:.1f}"
    yield "geometric mean", "", "", f"{statistics.geometric_mean(ratios):.1f}"


def hard_questions(seed=1):
    rng = random.Random(seed)
    drops = " and ".join(f"land >= {turn} by turn {turn}" for turn in range(1, 11))
    yield "A land drop on each of 10 turns", "24 land, 36 spell", drops, {}

    roles = [rng.sample(range(99), size) for size in (30, 24, 20, 16, 12, 10)]
    lines = [
        f"1 c{card}" + "".join(f" #r{at}" for at, role in enumerate(roles) if card in role)
        for card in range(99)
    ]
    question = "has(r0, r1, r2, r3, r4, r5)"
    yield "`has` with 6 overlapping roles, 10 of 99 cards", "\n".join(lines), question, {"hand": 10}

    names = [f"k{number}" for number in range(30)]
    deck = "\n".join(f"2 {name}" for name in names)
    combos = " or ".join(" and ".join(rng.sample(names, rng.choice((2, 3)))) for _ in range(50))
    yield "50 combos over 30 names, 7 of 60 cards", deck, combos, {}

    costs = [0] * 37 + rng.choices(range(1, 9), [8, 14, 14, 10, 7, 5, 3, 1], k=62)
    deck = "\n".join(f"1 c{card} mv={cost}" for card, cost in enumerate(costs))
    yield "The distribution of `sum(mv)`, 20 of 99 cards", deck, "sum(mv)", {"hand": 20}

    deck = "4000 land, 6000 spell"
    yield "`land >= 410`, 1,000 of 10,000 cards", deck, "land >= 410", {"hand": 1000}
    yield "The distribution of `land`, 1,000 of 10,000 cards", deck, "land", {"hand": 1000}


def read_in_full(deck, question, options):
    answer = ask(Deck.parse(deck), question, **options)
    return getattr(answer, "distribution", answer)


def on_hard_questions():
    for name, *question in hard_questions():
        job = partial(read_in_full, *question)
        yield name, milliseconds(timed(job)[1]), f"{peak_megabytes(job):.1f} MB"


def combos_deck(names, copies=2):
    return "\n".join(f"{copies} k{number}" for number in range(names))


def chained_combos(count):
    return " or ".join(f"k{at} and k{at + 1} and k{at + 2} >= 2" for at in range(count))


def growing_questions():
    """Each is a function of a factor, 1 or 10, which scales what its name says."""
    hand = "2 <= land <= 4 and bolt"

    def lands(n):
        return f"{24 * n} land, {4 * n} bolt, {32 * n} spell"

    def drops(turns):
        return " and ".join(f"land >= {turn} by turn {turn}" for turn in range(1, turns + 1))

    yield f"Deck: `{hand}`, 60 cards", lambda n: (lands(n), hand, {})
    yield "Deck and hand: the distribution of `land`", lambda n: (lands(n), "land", {"hand": 7 * n})
    yield "Deck: 10 combos, 30 names", lambda n: (combos_deck(30 * n), chained_combos(10), {})
    yield (
        "Deck: `distinct`, 25 names",
        lambda n: (
            combos_deck(25 * n).replace("\n", " #x\n") + " #x",
            "distinct(x)",
            {},
        ),
    )
    yield "Question: 10 combos", lambda n: (combos_deck(102), chained_combos(10 * n), {})
    yield "Question: land drops for 3 turns", lambda n: (lands(1), drops(3 * n), {})


def at_ten_times():
    for name, question in growing_questions():
        jobs = [partial(read_in_full, *question(factor)) for factor in (1, 10)]
        times = [milliseconds(timed(job, repeats=3)[1]) for job in jobs]
        yield name, *times, *(f"{peak_megabytes(job):.2f} MB" for job in jobs)


def main():
    import_everything()
    headers = ["icepool", "deckodds", "Times faster"]
    print_table(["Case", *headers], beside_icepool(CASES.items()))
    print_table(["Variation", *headers], beside_icepool(variations()))
    print_table(["Question", "Time", "Peak memory"], on_hard_questions())
    headers = ["What grows", "Time", "At ten times", "Peak memory", "At ten times"]
    print_table(headers, at_ten_times())


if __name__ == "__main__":
    main()
