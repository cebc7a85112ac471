from hypothesis import given, settings
from hypothesis import strategies as st

from deckodds import DeckOddsError
from deckodds.tcg.formats import lines

PIECES = [
    "Opt",
    "x",
    "X",
    " ",
    " ",
    "#",
    " #",
    "#!",
    ",",
    "-",
    "4",
    "é",
    "mv=1",
    "(M10)",
    "[a]",
    "*F*",
]


def outcome(read, line):
    try:
        return read(line)
    except DeckOddsError as error:
        return error.message


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=6))
def test_the_short_cut_for_plain_lines_changes_nothing(pieces):
    for start in ("4 ", "4 Opt", "4 x"):
        line = " ".join((start + "".join(pieces)).split())
        assert outcome(lines._entry, line) == outcome(lines._any_entry, line)
