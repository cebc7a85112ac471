"""What a video poker machine pays for each hand, and reading that from a file."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations, product
from typing import NamedTuple
from unicodedata import normalize

from deckodds.model.errors import OptionError, Spot
from deckodds.model.files import without_fences
from deckodds.model.limits import Limit
from deckodds.model.names import did_you_mean, fold
from deckodds.model.standard import RANK_WORDS
from deckodds.model.wording import listed, quoted
from deckodds.poker.cards import ACE, JOKER, rank_of
from deckodds.poker.categories import ROYAL_FLUSH, Category, spoken

# A hand's category, the two ranks that count first, and how many wild cards it holds.
Kind = tuple[int, int, int, int]

MOST_PAY, MOST_PLACES = 10**7, 4

_LINES = Limit(200, "200 lines")
_ALL, _ANY_WILDS = range(13), range(5)
_WILD_CARDS = {"deuces": (0, 1, 2, 3), "joker": (JOKER,), None: ()}
# A line or a title that says which cards are wild, as in "Deuces Wild" or "wild, joker".
_SAYS_WILD = re.compile(
    r"(?:deuce|joker)s?\W*(?:are |is )?(?:wild|poker)|^\W*wild\W*(?:deuce|joker)"
)
_NAMES = {fold(each.key): each for each in Category} | {
    "5ofakind": Category.FIVE_OF_A_KIND,
    "4ofakind": Category.FOUR_OF_A_KIND,
    "quads": Category.FOUR_OF_A_KIND,
    "3ofakind": Category.THREE_OF_A_KIND,
    "trips": Category.THREE_OF_A_KIND,
    **dict.fromkeys(("twopairs", "2pair", "2pairs"), Category.TWO_PAIR),
    **dict.fromkeys(("onepair", "1pair"), Category.PAIR),
}
_RANK = rf"(?:{'|'.join(RANK_WORDS)}|deuce|10|[2-9tjqka])(?:'?s|es)?"
_RANKS = rf"({_RANK})(?: ?(?:-|–|to|through) ?({_RANK}))?"
_HIGH_PAIR = re.compile(rf"(?:pair (?:of )?)?({_RANK}) or better")
_QUADS = re.compile(rf"(?:four|4) {_RANKS}(?: with (?:any )?{_RANKS}(?: kicker)?)?")
_FIVES = re.compile(rf"(?:five|5) {_RANKS}")
_ROYAL = re.compile(
    r"(natural|wild)?royal(?:flush)?(?:(no|without|with)(?:a|the)?(?:deuce|joker|wild)s?)?"
)
_PAY = re.compile(r"[$€£]?\s*([-+]?[0-9.][0-9.,\s]*?(?:[eE][-+]?[0-9]+)?)\s*(?:[$€£]|for 1)?")
_EXAMPLE = "Write a hand and its pay for one coin on each line, as in: full house, 9"


class Line(NamedTuple):
    name: str
    pay: Fraction
    kinds: frozenset[Kind]


class PayTable(NamedTuple):
    name: str
    lines: tuple[Line, ...]
    notes: tuple[str, ...] = ()
    wild: str | None = None  # "deuces" or "joker".

    @property
    def wild_cards(self) -> tuple[int, ...]:
        return _WILD_CARDS[self.wild]

    @property
    def deck_size(self) -> int:
        return 53 if self.wild == "joker" else 52

    def line_for(self, kind: Kind) -> int | None:
        """The index of the narrowest line that covers a hand, such as a royal flush's own line."""
        covering = [at for at, line in enumerate(self.lines) if kind in line.kinds]
        return min(covering, key=lambda at: len(self.lines[at].kinds), default=None)


def kinds_of(
    categories: Iterable[Category],
    first: Iterable[int] = _ALL,
    second: Iterable[int] = _ALL,
    wilds: Iterable[int] = _ANY_WILDS,
) -> frozenset[Kind]:
    return frozenset(product(categories, first, second, wilds))


ROYALS = kinds_of([Category.STRAIGHT_FLUSH], [ACE])


def read_pay_table(text: str, name: str) -> PayTable:
    paid: list[tuple[str, Fraction, Spot]] = []
    notes, columns, said = [], 0, set()
    for number, (cells, spot) in enumerate(_rows(text), 1):
        _LINES.check(number, "The pay table", spot)
        pays = [cell for cell in cells if _PAY.fullmatch(cell)]
        words = [cell for cell in cells if cell not in pays]
        if len(cells) <= columns and pays:  # The header has further columns, such as remarks.
            words = [word for word in words if _kinds_named(word)] or words
        if not pays and _SAYS_WILD.search(lowered := str(spot).lower()):
            if re.search(r"(?:double|two|2|five|5)\W*joker", lowered):
                raise OptionError("Only one joker can be wild.", "Write: joker wild", spot)
            said |= {wild for wild in ("deuces", "joker") if wild[:5] in lowered}
        elif not pays and not paid and _is_heading(cells):
            columns = len(cells)
            if columns == 1:
                notes.append(f"Took {quoted(spot)} for a title of the pay table: it has no pay.")
        elif len(pays) > 1:
            message = "This line of the pay table has several figures."
            raise OptionError(message, "Keep one, for one coin: 4000 for five coins is 800.", spot)
        elif len(words) != 1 or not pays:
            problem = "is not one hand and its pay" if pays else "has no figure for its pay"
            raise OptionError(f"This line of the pay table {problem}.", _EXAMPLE, spot)
        elif fold(words[0]) not in ("nothing", "allother", "other") or _pay(pays[0], spot):
            paid.append((words[0], _pay(pays[0], spot), spot))
    if not paid:
        raise OptionError("The pay table has no pays.", _EXAMPLE)
    wild_cards = _wild_cards(said, [(hand, spot) for hand, _, spot in paid])
    lines = [_line(*each, wild_cards) for each in paid]
    _check_overlaps(lines)
    return PayTable(name, tuple(lines), (*notes[:3], *_gaps(lines, wild_cards)), wild_cards)


def _wild_cards(said: set[str], hands: list[tuple[str, Spot]]) -> str | None:
    """What the table says is wild. Four deuces beside a hand that needs wild cards say so too."""
    needing = [(hand, spot) for hand, spot in hands if _needs_wild_cards(_kinds_named(hand))]
    if len(said) > 1:
        raise OptionError("The pay table has both deuces and a joker wild.", "Keep one.")
    if said or not needing:
        return next(iter(said), None)
    if any(fold(hand) in ("fourdeuces", "4deuces") for hand, _ in hands):
        return "deuces"
    message = f"{quoted(needing[0][0])} needs wild cards, and the pay table does not say which."
    raise OptionError(message, "Add the line: deuces wild. Or else: joker wild.", needing[0][1])


def _needs_wild_cards(kinds: frozenset[Kind]) -> bool:
    return bool(kinds) and all(kind[3] or kind[0] == Category.FIVE_OF_A_KIND for kind in kinds)


def _is_heading(cells: list[str]) -> bool:
    """Whether an opening line with no pay is a title or a row of column names.

    "Jacks or Better" by itself is the game's name. Any other hand is a line whose pay is missing.
    """
    if len(cells) > 1 and any(map(_kinds_named, cells)):
        return False
    return not re.search("royal|flush|straight|four|kind|house|pair", " ".join(cells).lower())


def _json_as_lines(text: str) -> str:
    text = re.sub(r",(?=\s*\}\s*\Z)", " ", text)  # A comma after the last pay.
    try:
        pairs = json.loads(text, object_pairs_hook=list, parse_float=str, parse_int=str)
    except (ValueError, RecursionError) as problem:
        spot = None
        if isinstance(problem, json.JSONDecodeError):
            spot = Spot(text, problem.pos, min(problem.pos + 1, len(text)))
        fix = 'Write it like {"full house": 9, "flush": 6}, with straight quotes.'
        raise OptionError("The pay table starts like JSON, but is not.", fix, spot) from None
    return "\n".join(f"{hand}\t{'null' if pay is None else pay}" for hand, pay in pairs)


def _rows(text: str) -> Iterator[tuple[list[str], Spot]]:
    text = without_fences(text)
    if text.lstrip().startswith("{"):
        text = _json_as_lines(text)
    for match in re.finditer(r"^[^\n#]+", text, re.MULTILINE):
        line, spot = normalize("NFKC", match[0]).strip(), Spot(text, *match.span())
        if len(line) > 1000:
            raise OptionError("This line is too long for a pay table.", _EXAMPLE, spot)
        # A comma between digits may be part of a figure, so any other separator comes first.
        if mark := re.search(r"[\t;|:=]", line) or re.search(r",(?![0-9])|(?<![0-9]),", line):
            cells = next(csv.reader([line], delimiter=mark[0], skipinitialspace=True))
        else:
            cells = _by_spaces(line.strip('"'))
        cells = [cell for each in cells if (cell := " ".join(each.split()).strip("\"'*"))]
        if re.search(r"\w", line) and not line.lower().startswith("sep="):
            yield cells, spot


def _by_spaces(line: str) -> list[str]:
    """The cells of a line that has only spaces between them.

    The first cell is the longest run of words that names a hand and leaves a word for the pay.
    """
    words = re.sub(r"\s+for 1$", "", line).split()
    for cut in range(len(words) - 1, 0, -1):
        if _kinds_named(" ".join(words[:cut])):
            return [" ".join(words[:cut]), *words[cut:]]
    if "," in line:
        return line.rsplit(",", 1)
    return line.rsplit(None, 1) if line[-1:].isdigit() else [line]


def _pay(cell: str, spot: Spot) -> Fraction:
    text = re.sub(r"[$€£]|for 1", "", cell).strip()
    if re.fullmatch(r"[0-9]{1,2}(?: [0-9]{3})+", text):
        text = text.replace(" ", "")
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", text):
        fix = f"Write {text.replace('.', '')} or {text}0."
        raise OptionError(f"The pay {text} could have a decimal point or thousands.", fix, spot)
    thousands = re.fullmatch(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]*)?", text)
    text = text.replace(",", "" if thousands else ".")
    if re.fullmatch(r"(?:[0-9]{1,20}\.?|\.[0-9])[0-9]{0,20}(?:[eE][-+]?[0-9]{1,2})?", text):
        pay = Fraction(text)
        if pay <= MOST_PAY and (pay * 10**MOST_PLACES).denominator == 1:
            return pay
    fix = f"A pay runs from 0 to {MOST_PAY:,}, with {MOST_PLACES} decimals at most."
    raise OptionError(f"Cannot use the pay {quoted(cell)}.", fix, spot)


def _line(name: str, pay: Fraction, spot: Spot, wild: str | None) -> Line:
    if kinds := _kinds_named(name, wild):
        return Line(spoken(name).lower(), pay, kinds)
    names = [ROYAL_FLUSH, *(each.key for each in _NAMES.values()), "jacks_or_better"]
    fix = did_you_mean(name, {fold(each): spoken(each) for each in names})
    fix = fix or "Name a category, or write: tens or better, four aces, four 2-4 with A-4."
    raise OptionError(f"The pay table names no hand that is known: {quoted(name)}.", fix, spot)


def _kinds_named(name: str, wild: str | None = None) -> frozenset[Kind]:
    text = " ".join(spoken(name).lower().replace("’", "'").split())
    if match := _ROYAL.fullmatch(fold(text)):
        wilds = range(1, 5) if match[1] == "wild" or match[2] == "with" else range(1)
        return (
            kinds_of([Category.STRAIGHT_FLUSH], [ACE], wilds=wilds)
            if any(match.groups())
            else ROYALS
        )
    if match := _FIVES.fullmatch(text):
        return kinds_of([Category.FIVE_OF_A_KIND], _ranks(match[1], match[2]), wilds=range(4))
    if fold(text) in _NAMES:
        return kinds_of([_NAMES[fold(text)]])
    if match := _HIGH_PAIR.fullmatch(text.replace("-", " ")):
        return kinds_of([Category.PAIR], range(_rank(match[1]), 13))
    if match := _QUADS.fullmatch(text):
        kickers = _ranks(match[3], match[4]) if match[3] else _ALL
        if wild == "deuces" and list(_ranks(match[1], match[2])) == [0]:
            # Four wild cards make five of the other card's rank.
            return kinds_of([Category.FIVE_OF_A_KIND], kickers, wilds=[4])
        return kinds_of([Category.FOUR_OF_A_KIND], _ranks(match[1], match[2]), kickers)
    return frozenset()


def _rank(text: str) -> int:
    spelt = text.replace("deuce", "two")
    words = [at for at, word in enumerate(RANK_WORDS) if spelt.startswith(word)]
    return words[0] if words else rank_of(text[:2] if text.startswith("10") else text[0])


def _ranks(first: str, last: str | None) -> Iterable[int]:
    """The ranks from `first` to `last`. An ace at the start is low, as in A-4."""
    low, high = _rank(first), _rank(last or first)
    return [ACE, *range(high + 1)] if low == ACE > high else range(low, high + 1)


def _check_overlaps(lines: list[Line]) -> None:
    for one, other in combinations(lines, 2):
        nested = one.kinds < other.kinds or other.kinds < one.kinds
        if one.kinds & other.kinds and not nested and one.pay != other.pay:
            raise OptionError(
                f"{quoted(one.name)} and {quoted(other.name)} give one hand two pays.",
                "Keep one, or make one a part of the other.",
            )


def _gaps(lines: list[Line], wild: str | None) -> list[str]:
    """A note on unpaid hands that beat a paid one, since the user probably left out a line."""
    covered = frozenset().union(*(line.kinds for line in lines))
    weakest = min(kind[0] for kind in covered)
    wilds = range(len(_WILD_CARDS[wild]) + 1)
    above = [each for each in Category if weakest < each < Category.FIVE_OF_A_KIND]
    gaps = [spoken(each.key) for each in above if not kinds_of([each], wilds=wilds) <= covered]
    return [f"The pay table pays nothing for some or all of: {listed(gaps)}."] if gaps else []
