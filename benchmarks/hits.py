"""How many real Magic lists get odds from `hits`, and how long an answer takes.

    scripts/uv run python -m benchmarks.hits --cards FILE FOLDER...

FILE has cards in Scryfall's form, one on a line, and each FOLDER has lists.
"""

import argparse
import json
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.measure import print_table
from benchmarks.reading import cards_in
from deckodds import Deck, hits
from deckodds.tcg.data.records import indexed, keys_for


def answers(records, paths, folder):
    """Each list gets a file of its own cards, so that the time is not that of a large file."""
    for at, path in enumerate(paths):
        deck, file = Deck.read(path), folder / f"{at}.jsonl"
        keys = [key for card in (*deck.main, *deck.commander) for key in keys_for(card.name)]
        lines = [json.dumps(records[key].record) for key in keys if key in records]
        file.write_text("\n".join(lines), encoding="utf-8")
        start = process_time()
        yield hits(deck, cards=file), process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=Path, required=True)
    parser.add_argument("folders", type=Path, nargs="+")
    options = parser.parse_args()
    paths = [path for folder in options.folders for path in sorted(folder.glob("*.txt"))]
    with TemporaryDirectory() as folder:
        found = answers(indexed(cards_in(options.cards)), paths, Path(folder))
        results, seconds = zip(*found, strict=True)
    tests = {
        "with a row": lambda each: each.rows,
        "with a row that digs in the library": lambda each: any(
            row.source == "library" for row in each.rows
        ),
        "with no row, and a dig that is not read": lambda each: each.unread and not each.rows,
        "with only digs that take any card, or are in other libraries": lambda each: (
            (each.takes_any or each.needs_opponent) and not (each.rows or each.unread)
        ),
    }
    rows = [
        [f"Lists {what}", str(sum(map(bool, map(test, results))))] for what, test in tests.items()
    ]
    rows += [
        ["Cards with a row", str(len({row.name for each in results for row in each.rows}))],
        [
            "Cards with a dig that is not read",
            str(len({u.name for r in results for u in r.unread})),
        ],
        ["Seconds, median and most", f"{median(seconds):.2f}, {max(seconds):.2f}"],
    ]
    print_table([f"Of {len(results)} lists", "Count"], rows)


if __name__ == "__main__":
    main()
