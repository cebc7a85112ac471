"""A whole `deckodds overview` of a Commander list, against its commands run one by one.

The list is invented: 38 lands, 8 mana rocks and 53 spells of three colours, with a file of card
data. Give a real list and its card data as two arguments to time that instead.
"""

import json
import shlex
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.measure import print_table, process

AIM = 5  # Seconds.
BASICS = {"Island": 9, "Swamp": 9, "Mountain": 8}


def invented(folder):
    """Write the list and its card data, and return their paths."""
    cards = [{"name": "Chief", "type_line": "Legendary Creature", "mana_cost": "{2}{U}{B}{R}"}]
    for n, pair in zip(range(12), cycle(["UB", "BR", "UR"])):
        text = f"This land enters tapped.\n{{T}}: Add {{{pair[0]}}} or {{{pair[1]}}}."
        land = {"type_line": "Land", "oracle_text": text, "produced_mana": list(pair)}
        cards.append({"name": f"Gate {n}", **land})
    for n in range(8):
        rock = {"type_line": "Artifact", "mana_cost": "{2}", "oracle_text": "{T}: Add {C}."}
        cards.append({"name": f"Rock {n}", **rock})
    for n, pips in zip(range(53), cycle(["U", "B", "R", "UU", "BB", "RR", "UB", "BR", "UBR"])):
        cost = "".join(f"{{{each}}}" for each in [1 + n % 5, *pips])
        cards.append({"name": f"Spell {n}", "type_line": "Creature", "mana_cost": cost})
    lines = ["Commander", "1 Chief", "Deck", *(f"1 {each['name']}" for each in cards[1:])]
    lines += [f"{count} {name}" for name, count in BASICS.items()]
    deck, data = folder / "deck.txt", folder / "cards.jsonl"
    deck.write_text("\n".join(lines))
    data.write_text("\n".join(map(json.dumps, cards)))
    return deck, data


def run(*arguments):
    return process("-m", "deckodds", *arguments)


def main():
    with tempfile.TemporaryDirectory() as name:
        deck, data = sys.argv[1:] or invented(Path(name))
        overview = ("overview", deck, "--cards", data)
        sections = json.loads(run(*overview, "--json").printed)["sections"]  # This may compile.
        apart = sum(run(*shlex.split(each["command"])[1:]).cpu for each in sections)
        times = {
            f"its {len(sections)} commands, one by one": apart,
            "`overview`": run(*overview).cpu,
            "`overview --html`": run(*overview, "--html", Path(name, "page.html")).cpu,
        }
    rows = [[job, f"{cpu:.1f} s", f"{cpu / apart:.2f}"] for job, cpu in times.items()]
    print_table(["whole processes", "CPU time", "ratio"], rows)
    print(f"The aim for `overview` is {AIM} s.\n")


if __name__ == "__main__":
    main()
