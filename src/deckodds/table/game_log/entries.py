"""A log of games: a hand, a count, or yes or no on each line, as typed or saved from a sheet."""

import re
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from deckodds.model.catalog import Catalog
from deckodds.model.errors import DeckError, DeckOddsError, OptionError
from deckodds.model.option_names import flag, marked
from deckodds.model.wording import listed, plural, quoted
from deckodds.question.card_lists import Pick, read_cards, split_count
from deckodds.table.game_log.layout import MOST_ABOVE, Subject, read_rows
from deckodds.table.game_log.text import Row, cells_of, plain, refusal

Entry = bool | Fraction | tuple[Pick, ...]

AS_A_COUNT = "If it is a count of what the question asks about, write the number alone."


class Line(NamedTuple):
    """One distinct entry of a log: the line where it first appears, and its number of games."""

    number: int
    text: str
    entry: Entry
    games: int

    def refuse(self, problem: str, fix: str = "") -> OptionError:
        return refusal(self.number, self.text, problem, fix)


def read_log(
    text: str, catalog: Catalog, subject: Subject, check: Callable[[float], None]
) -> tuple[list[Line], list[str]]:
    """The games, and notes. Lines above the first game that name no card are a header."""
    rows, notes = read_rows(text, subject)
    games: Counter[str] = Counter()
    for row in rows:
        games[row.text] += row.games
    found: dict[str, Line] = {}
    above: list[str] = []
    for at, (number, line, times, is_cell) in enumerate(rows):
        if line in found:
            continue
        check(at / len(rows))
        may_be_title = not found and times == 1 and len(above) < MOST_ABOVE and at + 1 < len(rows)
        if is_cell and re.search("[0-9]", line):  # As in "about 3", which is a game.
            may_be_title = False
        if may_be_title and _is_title(line, rows[at + 1].text, catalog):
            above.append(line)
            games[line] -= 1
            continue
        try:
            found[line] = Line(number, line, _entry(line, catalog), games[line])
        except DeckOddsError as error:
            if _is_among_numbers(rows[at], rows):
                fix = "Write the number, or yes or no, alone. Remove a game that was not recorded."
                raise refusal(number, line, "this is no count or outcome.", fix) from None
            problem = marked(error.message).removeprefix(flag("log")).lstrip(": ")
            is_count = re.fullmatch(r"[0-9]+ [^;,0-9]+", line)
            fix = f"{marked(error.fix)}\n{AS_A_COUNT}" if is_count else marked(error.fix)
            raise refusal(number, line, problem, fix) from None
    lines = list(found.values())
    if not lines:
        raise OptionError(
            f"{flag('log')} has no games.", "Write one hand, or one count, on each line."
        )
    for each in lines:
        if type(each.entry) is not type(lines[0].entry):
            problem = f"this is not the same kind of entry as line {lines[0].number}."
            raise each.refuse(problem, "Log only hands, only counts, or only yes and no.")
    if above:
        notes.insert(0, f"Read as the log's header: {listed(map(quoted, above))}.")
    return lines, notes


def _is_among_numbers(row: Row, rows: list[Row]) -> bool:
    """Whether it is a slip in a log of counts or outcomes, where no card was meant."""
    is_several_numbers = all(plain(cell) is not None for cell in re.split(r"[;,\s]+", row.text))
    numbers = sum(plain(each.text) is not None for each in rows)
    return not is_several_numbers and 2 * numbers > len(rows)


def _is_title(line: str, following: str, catalog: Catalog) -> bool:
    if plain(line) is not None or not re.match(r'"?[^\W\d]', line):
        return False
    if plain(following) is not None:
        return True
    pieces = [split_count(piece.strip('" '))[1] for piece in re.split("[;,\t]", line)]
    if any(map(catalog.meanings, pieces)):
        return False
    try:
        _entry(line, catalog)
    except DeckError:  # A mistyped hand of playing cards must not pass for a title.
        return not (catalog.decks[0].built_in and re.search(r"[0-9.]", line))
    return False


def _entry(line: str, catalog: Catalog) -> Entry:
    if (value := plain(line)) is not None:
        return value
    if all(plain(cell) is not None for cell in re.split(r"[;,\s]+", line)):
        raise DeckError(
            f"this has {plural(len(re.split(r'[;, ]+', line.expandtabs(1))), 'number')}.",
            'Write one count a line, or head its column "value", and in a tally the other "times".',
        )
    within = catalog.of_deck(0)
    try:
        return tuple(read_cards(line.replace("\t", ";"), catalog, flag("log"), within))
    except DeckError as error:
        for delimiter in ";,":  # A sheet quotes its cells, and may have a card in each.
            try:
                return tuple(
                    read_cards(";".join(cells_of(line, delimiter)), catalog, flag("log"), within)
                )
            except DeckError:
                continue
        raise error from None
