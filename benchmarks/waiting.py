"""How long a player waits: fifty ordinary commands, each as a whole process.

    scripts/uv run python -m benchmarks.waiting [--samples FOLDER] [--only TEXT] [FILE]

FILE has other commands, such as benchmarks/holdem_commands.txt.

A time is in imports: its CPU time over that of `python -c "import scipy.stats"`, taken just before.
Commands about real lists are left out, with a note, where the folder of samples lacks them.
"""

import argparse
import json
import re
import shlex
import sys
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.measure import print_table, process
from benchmarks.reading import cards_in

ORDINARY = Path(__file__).with_name("ordinary_commands.txt")
AIM, AIM_FOR_COUNTS = 5, 0.5  # Imports.
CARD_DATA = {"magic": "oracle_2026", "pokemon": "pokemon", "yugioh": "yugioh"}  # By folder.
REAL_LIST = re.compile(r"\{(.+?)\}")


class Command(NamedTuple):
    game: str
    kind: str
    line: str

    @property
    def real_list(self):
        found = REAL_LIST.search(self.line)
        return found and Path(found[1])

    def __str__(self):
        return f"`{REAL_LIST.sub(lambda found: Path(found[1]).name, self.line)}`"


def commands(file):
    game = ""
    for line in file.read_text("utf-8").splitlines():
        if line.startswith("["):
            game = line.strip("[]")
        elif line and not line.startswith("#"):
            yield Command(game, *line.split(": ", 1))


def names_of(card):
    """What a list may call a card: its front's name, or in Yu-Gi-Oh! a passcode on a line."""
    passcodes = [f"\n{each.get('id')}\n" for each in (card, *card.get("card_images", ()))]
    return [card["name"].split(" // ")[0], *passcodes]


@cache
def card_file(samples, path, folder):
    """A file of just this list's cards, which costs about what looked-up cards do to read."""
    text, file = (samples / path).read_text("utf-8"), folder / f"{path.stem}.jsonl"
    cards = cards_in(samples / "cards" / f"{CARD_DATA[path.parts[0]]}.jsonl.gz")
    own = [card for card in cards if any(name in text for name in names_of(card))]
    file.write_text("\n".join(map(json.dumps, own)), "utf-8")
    return file


def arguments(command, samples, folder):
    words, path = shlex.split(command.line), command.real_list
    if path:
        words[1] = samples / path
        if path.parts[0] in CARD_DATA:
            words += ["--cards", card_file(samples, path, folder)]
    return words


def timed(words, repeats):
    """The least CPU time over an import's, and whether the answer is an estimate."""
    one_import = min(process("-c", "import scipy.stats").cpu for _ in range(repeats - 1))
    quickest = min(process("-m", "deckodds", *words) for _ in range(repeats))
    return quickest.cpu / one_import, "simulated" in quickest.printed.partition("\n")[0]


def summary(times):
    groups = {
        "All": (times, AIM),
        "Plain counts": ({c: t for c, t in times.items() if c.kind == "count"}, AIM_FOR_COUNTS),
        "The rest": ({c: t for c, t in times.items() if c.kind != "count"}, AIM),
    }
    for name, (group, aim) in groups.items():
        if spent := list(group.values()):
            figures = (len(spent), f"{median(spent):.2f}", f"{max(spent):.2f}", aim)
            yield name, *map(str, figures), str(sum(each > aim for each in spent))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=ORDINARY)
    parser.add_argument(
        "--samples", type=Path, default=Path(__file__).parents[2] / "shared/samples"
    )
    parser.add_argument("--only", default="", help="text in a command, or its game or kind")
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    times = {}

    def rows(folder):
        for command in commands(given.file):
            if not any(given.only in part for part in command):
                continue
            if command.real_list and not (given.samples / command.real_list).exists():
                print(f"Left out, for want of its list: {command}", file=sys.stderr)
                continue
            words = arguments(command, given.samples, folder)
            times[command], is_estimate = timed(words, max(2, given.repeats))  # One may compile.
            method = "simulated" if is_estimate else ""
            yield str(command), command.game, command.kind, method, f"{times[command]:.2f}"

    with TemporaryDirectory() as folder:
        print_table(["Command", "Game", "Kind", "Method", "Imports"], rows(Path(folder)))
    print_table(["In imports", "Commands", "Median", "Worst", "Aim", "Past it"], summary(times))


if __name__ == "__main__":
    main()
