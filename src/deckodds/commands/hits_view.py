"""The view of `hits`."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from deckodds.commands.hits import HitsResult, HitsRow
from deckodds.model import figures
from deckodds.model.results import Distribution
from deckodds.model.wording import listed, plural
from deckodds.report.blocks import Block, Headline, Line, Table
from deckodds.report.chances import percent

_MOST_NAMES = 4
_COSTLY = 5  # The mana value from which a free card is worth the trouble of hideaway.


def blocks(result: HitsResult) -> list[Block]:
    rows = result.rows
    if result.card and len(rows) == 1:
        found = list(_one_dig(rows[0]))
    elif rows:
        found = list(_every_dig(rows))
    elif result.unread:
        found = [Line("There are no odds to give.")]
    else:
        nothing = f"{result.card} has no" if result.card else "No card of this list has a"
        found = [Line(f"{nothing} dig that can whiff.")]
    return [*found, *_remarks(result)]


def _label(row: HitsRow) -> str:
    return f"{row.name}, {row.case}" if row.case else row.name


def _mean(number: Distribution) -> str:
    return figures.decimals(number.mean_fraction, 2)


def _one_dig(row: HitsRow) -> Iterator[Block]:
    takes = [f"takes {_mean(row.taken)} on average"] * (row.source == "library")
    yield Headline(f"{percent(row.whiff)} to whiff", [*takes, "exact"])
    hits = (
        f"{row.hits} of the {row.out_of} {'is a hit' if row.hits == 1 else 'are hits'}: {row.hit}."
    )
    if row.source == "hand":
        yield Line(f"{_label(row)} is in the opening hand with {row.looks_at} other cards. {hits}")
    elif row.looks_at is None:
        yield Line(f"{_label(row)} turns over {_revealed(row)} cards on average. {hits}")
    else:
        yield Line(f"{_label(row)} looks at {plural(row.looks_at, 'card')}. {hits}")
    if len(row.taken.ways) > 2:
        each = [f"{each.value} in {percent(each)}" for each in row.taken.distribution]
        yield Line(f"It takes {listed(each, most=len(each))}.")
    if row.best_mana_value:
        yield Line(f"Its {_costliest(row.best_mana_value)}.")
    yield from _finds(row)


def _finds(row: HitsRow) -> Iterator[Table]:
    """Cards with as many copies are as likely, so a Commander deck needs few rows."""
    cells = []
    for (copies, chance), finds in groupby(row.finds, lambda f: (f.copies, percent(f.chance))):
        cells.append([chance, str(copies), "; ".join(each.name for each in finds)])
    verb = "holds" if row.source == "hand" else "sees" if row.looks_at else "finds"
    if cells:
        yield Table([f"{verb} each", "copies", "hits"], cells, text_columns=(2,))


def _revealed(row: HitsRow) -> str:
    return figures.decimals(row.mean_revealed or 0, 1)


def _costliest(values: Distribution) -> str:
    costly = values.chance_of(sum(ways for value, ways in values.ways.items() if value >= _COSTLY))
    mean = figures.decimals(values.mean_fraction, 1)
    often = f"{_COSTLY} or more in {percent(costly)}"
    return f"costliest card has mana value {mean} on average, and {often}"


def _every_dig(rows: Sequence[HitsRow]) -> Iterator[Block]:
    if looks := [row for row in rows if row.source == "library" and row.looks_at is not None]:
        cells = [
            [_label(row), percent(row.whiff), _mean(row.taken), str(row.looks_at), _hits(row)]
            for row in looks
        ]
        headers = ["card", "whiffs", "takes", "looks at", "hits"]
        yield Table(headers, cells, "Looking at the top cards", text_columns=(0, 4))
    for values, alike in groupby(looks, lambda row: row.best_mana_value):
        if values:
            yield Line(f"{listed(map(_label, alike))}: the {_costliest(values)}.")
    if untils := [row for row in rows if row.looks_at is None]:
        cells = [[_label(row), _hits(row), _found(row), _revealed(row)] for row in untils]
        headers = ["card", "hits", "finds", "turns over"]
        yield Table(headers, cells, "Going on until it hits", text_columns=(0, 1, 2))
    if held := [row for row in rows if row.source == "hand"]:
        cells = [[_label(row), percent(row.whiff), _hits(row)] for row in held]
        title = "Needing another card in the opening hand"
        yield Table(["card", "whiffs", "hits"], cells, title, text_columns=(0, 2))
    yield Line("Exact, from the whole deck less that copy.")


def _hits(row: HitsRow) -> str:
    return f"{row.hits}: {row.hit}"


def _found(row: HitsRow) -> str:
    if not row.finds:
        return "nothing: it whiffs"
    if row.finds[0].copies == 1 and len(row.finds) > _MOST_NAMES:
        return f"each {percent(row.finds[0].chance)}"
    return listed([f"{each.name} {percent(each.chance)}" for each in row.finds], most=_MOST_NAMES)


def _remarks(result: HitsResult) -> Iterator[Line]:
    yield from map(Line, result.assumptions)
    if result.card:
        yield from (Line(f"Not read: {each.text}") for each in result.unread)
    elif unread := dict.fromkeys(each.name for each in result.unread):
        yield Line(f"These may whiff, in a way that is not read: {'; '.join(unread)}.")
    if result.without_text and result.rows:
        names = listed(result.without_text)
        yield Line(f"With no rules text, these are taken to be only what is listed: {names}.")
    for names, why in (
        ("; ".join(result.takes_any), "These ask for no kind of card, so cannot whiff"),
        (
            "; ".join(result.needs_opponent),
            "These dig in other players' libraries, so have no odds",
        ),
    ):
        if names:
            yield Line(f"{why}: {names}.", quiet=bool(result.rows and not result.card))
