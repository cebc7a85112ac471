"""A log of games: a hand, a count, or yes or no on each line, as typed or saved from a sheet."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from deckodds.model.catalog import Catalog
from deckodds.model.errors import DeckError, DeckOddsError, OptionError
from deckodds.model.names import fold
from deckodds.model.wording import listed, plural, quoted
from deckodds.question.card_lists import Pick, read_cards, split_count

Entry = bool | Fraction | tuple[Pick, ...]

_WORDS = dict.fromkeys(("yes", "y", "true", "hit"), True)
_WORDS |= dict.fromkeys(("no", "n", "false", "miss"), False)
_NUMBER = re.compile(r"[+-]?[0-9]{1,18}(?:\.[0-9]{1,18})?")
_LABEL = re.compile(r"^(?:(?:game|hand) ?#?[0-9]{1,9} ?[:.)-]|#?[0-9]{1,9}[:.)]|[-*•]) +", re.I)
# A game's number, or a sheet's error such as #N/A, must not pass for a comment.
_REMARK = re.compile(r"^(?:#(?![0-9]|N/A|[A-Z/0]+[!?])|//|```|sep=.$).*|\s#\s.*")
_HAND_TITLES = ("hand", "hands", "openinghand", "cards", "count", "result")
_MOST_ABOVE = 5  # Lines of title and header.
_LONGEST_LINE = 20_000


class Line(NamedTuple):
    """The first line that has some text, and how many have it."""

    number: int
    text: str
    entry: Entry
    games: int

    def refuse(self, problem: str, fix: str = "") -> OptionError:
        return _refusal(self.number, self.text, problem, fix)


def _refusal(number: int, text: str, problem: str, fix: str) -> OptionError:
    return OptionError(f"--log, line {number:,}, {quoted(text)}: {problem}", fix)


def read_log(
    text: str, catalog: Catalog, question: str, check: Callable[[float], None]
) -> tuple[list[Line], list[str]]:
    """The games, and notes. Lines above the first game that name no card are a header."""
    texts = list(_texts(text, question))
    games = Counter(line for _, line in texts)
    found: dict[str, Line] = {}
    above: list[str] = []
    for at, (number, line) in enumerate(texts):
        if line in found:
            continue
        check(at / len(texts))
        may_be_title = not found and len(above) < _MOST_ABOVE and at + 1 < len(texts)
        if may_be_title and _is_title(line, texts[at + 1][1], catalog):
            above.append(line)
            games[line] -= 1
            continue
        try:
            found[line] = Line(number, line, _entry(line, catalog), games[line])
        except DeckOddsError as error:
            problem = error.message.removeprefix("--log: ").removeprefix("--log ")
            raise _refusal(number, line, problem, error.fix) from None
    lines = list(found.values())
    if not lines:
        raise OptionError("--log has no games.", "Write one hand, or one count, on each line.")
    for each in lines:
        if type(each.entry) is not type(lines[0].entry):
            problem = f"this is not the same kind of entry as line {lines[0].number}."
            raise each.refuse(problem, "Log only hands, only counts, or only yes and no.")
    return lines, [f"Read as the log's header: {listed(map(quoted, above))}."] * bool(above)


def _texts(text: str, question: str) -> Iterator[tuple[int, str]]:
    """Each line's content. Below a header that names the question or the hand, only that column."""
    name = fold(question)
    column: tuple[str, int, int] | None = None
    for number, raw in enumerate(text.replace("\ufeff", "").splitlines(), 1):
        if len(raw) > _LONGEST_LINE:
            raise _refusal(number, raw, "this is past the limit of 20,000 characters.", "")
        line = _REMARK.sub("", raw.replace("\xa0", " ").strip(" "))
        if not line.strip(' \t,;"'):
            continue
        if column:
            delimiter, at, columns = column
            cells = _cells(line, delimiter)
            if any(cells[columns:]) or not any(cells[at : at + 1]):
                fix = "Fill it in, and put quotes round a cell that holds the separator."
                raise _refusal(number, line, "this row does not fit the header.", fix)
            line = cells[at]
        elif number <= _MOST_ABOVE * 2 and (column := _column(line, name)):
            continue
        yield number, _LABEL.sub("", line.strip().strip(",;\t ").removeprefix("'"))


def _cells(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _column(line: str, name: str) -> tuple[str, int, int] | None:
    for delimiter in "\t;,":
        titles = [fold(cell) for cell in _cells(line, delimiter)]
        if len(set(titles)) == len(titles) > 1 and not any(t[:1].isdigit() for t in titles):
            for wanted in (name, name + "s", *_HAND_TITLES):
                if wanted in titles:
                    return delimiter, titles.index(wanted), len(titles)
    return None


def _plain(line: str) -> bool | Fraction | None:
    word = line.strip('" ').lower()
    return Fraction(word) if _NUMBER.fullmatch(word) else _WORDS.get(word)


def _is_title(line: str, following: str, catalog: Catalog) -> bool:
    if _plain(line) is not None or not re.match(r'"?[^\W\d]', line):
        return False
    if _plain(following) is not None:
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
    if (plain := _plain(line)) is not None:
        return plain
    if all(_plain(cell) is not None for cell in re.split(r"[;,\s]+", line)):
        raise DeckError(
            f"this has {plural(len(re.split(r'[;, ]+', line.expandtabs(1))), 'number')}.",
            "Write one count a line, or head its column with the question or with count.",
        )
    within = catalog.of_deck(0)
    try:
        return tuple(read_cards(line.replace("\t", ";"), catalog, "--log", within))
    except DeckError as error:
        for delimiter in ";,":  # A sheet quotes its cells, and may have a card in each.
            try:
                return tuple(
                    read_cards(";".join(_cells(line, delimiter)), catalog, "--log", within)
                )
            except DeckError:
                continue
        raise error from None
