"""Coverage-guided fuzzing of the parsers. The only outcomes allowed are a result and a refusal.

    scripts/uv run --group fuzz python -m tests.fuzzing TARGET -max_total_time=600

Further arguments go to libFuzzer. With no target, each gets a short seeded run.
"""

import contextlib
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
DECK = "4 Bear #creature mv=2 colour=green\n3 Fire // Ice mv=0.5 colour=red\n5 land mv=0 colour=no"
# Numba cannot compile instrumented code.
COMPILED = ["deckodds.kernels", "deckodds.simulate"]

SEEDS = {
    "questions": [
        "2 <= land <= 4 and 'Fire' by turn 3 given not bear in cards 1..2",
        "has(bear, ice or land) + 2 * distinct(land) - most(name) in opening+card 8",
        "[creature and mv <= 2 or colour == red] >= min(sum(mv, bear), position(land, 2))",
        "odds of at least two bears, 2-4 lands but no 2 drops by my third turn on the draw?",
        "either a bear with cmc 2 or less or fire // ice in the next 2 draws if i have 0 lands",
        "2+ name:bear or 1..2 tag:creature drawn on turn 2",
    ],
    "bridge_questions": ["shape(any 4432 + 5xxx - 0xxx) and losers(spades) + top3(hearts) > hcp"],
    "decks": [
        *[
            path.read_text(encoding="utf-8")[:600]
            for path in sorted(ROOT.glob("examples/*.[tc][xs]?"))
        ],
        "Commander\n1x Sol Ring (c21) 1 *F* [Ramp{top}] #!a b mv=1\nSB: 2 [M14:1] Fog|M14",
        "#main\n8633261\n#extra\n1\n!side\n2",
        "ydke://CDfpAQ==!CDfpAQ==!!",
        "AAECAQcBrwQBsAIAAA==",
        "1xOP09-081 4xOP09-089",
        "Hero: A, B intellect=3\nWeapons: C, D\n(3) E (red)\n// Sideboard ideas\n1x F (blue)",
        "Energy: Water\n2 A A1 87\n2 B A4a 20\n2 C P-A 007",
        '{"entries": {"lands": [{"count": 1, "raw_text": "1 Fog", "card_digest": null}]}}',
        "Pokémon: 4\n4 Mew ex MEW 151\nEnergy: 2\n2 Basic {P} Energy SVE 5",
        '<cockatrice_deck><zone name="main"><card number="1" name="Fog"/></zone></cockatrice_deck>',
        '<Deck><Cards Quantity="1" Sideboard="false" Name="Fog"/></Deck>',
    ],
    "card_lists": ["2 Bear; name:ice, 1 land", "tag:creature", "[bear or mv < 1]; ice"],
    "setups": [(ROOT / "examples/combo.toml").read_text(encoding="utf-8")],
    "effects": ["Bear: look 3 keep 1, banish 1, once", "ice: search land, scry 2, draw 1"],
    "ranges": ["QQ+,AKs,99-66,A9s-A6s,JTs-76s,AQs:0.75,Ah10h,random"],
    "scripts": [
        'title "t" predeal south SAQ5, HK\npointcount 4 3 2 1\nx = hcp(north) > 9 ? 1 : -2 // c\n'
        "condition x % 2 == 1 and not shape(west, any 4333 + 5xxx) || hascard(east, QS)\n"
        'action average "a" cccc(north) / 3, frequency (top3(north, spades), 0, 3), printpbn',
    ],
    "records": [
        '[Deal "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"] {c}\n% c',
        "qx|o1|md|3SAKQJT98765432HDC,SHAKQJT98765432DC,SHDAKQJT98765432C,|sv|o|",
    ],
    "logs": ["lands\n2\n3\n0", "2 Bear; 3 land; 2 Ice\n4 Bear, 3 land", "game,lands\n1,yes\n2,no"],
}


def targets():
    from deckodds import Deck
    from deckodds.commands.registry import COMMANDS
    from deckodds.model.lazy import load
    from deckodds.model.run import CancelledError, Run
    from deckodds.poker.ranges import read_range

    deck = Deck.parse(DECK)

    def begin(command, **options):
        """Reading is what is tested, so long work is called off."""
        with contextlib.suppress(CancelledError):
            request = load(COMMANDS[command].request).build(options)
            str(request.answer(Run(cancelled=lambda: True)))

    def ask(**options):
        begin("ask", method="exact", **options)

    return {
        "questions": lambda text: ask(deck=deck, question=text),
        "bridge_questions": lambda text: ask(deck="standard", game="bridge", question=text),
        "decks": Deck.parse,
        "card_lists": lambda text: ask(deck=deck, question="land", hold=text, tag={"x": text}),
        "effects": lambda text: ask(deck=deck, question="land >= 3", hand=3, effect=text),
        "setups": lambda text: ask(deck=deck, question="land", setup=text),
        "ranges": read_range,
        "scripts": lambda text: begin("bridge run", script=text, method="exact"),
        "records": lambda text: begin("bridge audit", files=[text]),
        "logs": lambda text: begin("luck", deck=deck, question="land", log=text),
    }


def fuzz(name, arguments):
    import atheris

    with atheris.instrument_imports(include=["deckodds"], exclude=COMPILED):
        target = targets()[name]
        for text in SEEDS[name]:
            with contextlib.suppress(ValueError):
                target(text)  # So that its late imports are instrumented too.
    from deckodds import DeckOddsError

    def attempt(data):
        with contextlib.suppress(DeckOddsError):
            target(data.decode(errors="replace"))

    with tempfile.TemporaryDirectory() as corpus:
        for number, text in enumerate(SEEDS[name]):
            Path(corpus, str(number)).write_text(text, encoding="utf-8")
        atheris.Setup([sys.argv[0], corpus, "-max_len=700", "-timeout=60", *arguments], attempt)
        atheris.Fuzz()


def fuzz_each_briefly():
    for name in SEEDS:
        command = [sys.executable, "-m", "tests.fuzzing", name, "-seed=1", "-runs=3000"]
        finished = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
        if finished.returncode or "Done 3000 runs" not in finished.stderr:
            sys.exit(finished.stdout + finished.stderr[-3000:])
        print(f"fuzzed {name}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        fuzz(sys.argv[1], sys.argv[2:])
    else:
        fuzz_each_briefly()
