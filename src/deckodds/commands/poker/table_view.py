"""The view of `poker table`, for one deck."""

from deckodds.commands.poker.table import (
    FrequencyGrid,
    FrequencyTable,
    HandRow,
    departures_in_words,
)
from deckodds.model import figures
from deckodds.model.wording import listed, plural
from deckodds.poker.categories import Category, spoken
from deckodds.report import chances
from deckodds.report.blocks import Block, Headline, Line, Table
from deckodds.report.charts import Data, Spec, bars, on_a_log_scale, point


def blocks(result: FrequencyTable) -> list[Block]:
    deck = f"{plural(result.suits, 'suit')} of {result.ranks:,} ranks"
    shown = [row for row in result.rows if row.count or row.hand != Category.FIVE_OF_A_KIND.key]
    moved = {hand for pair in result.departures for hand in pair}
    places = {hand: place for place, hand in enumerate(result.order_by_rarity, 1)}
    cells = []
    for row in shown:
        star = "* " if row.hand in moved else ""
        rarity = f"{star}{places.get(row.hand, '')}"
        cells.append([spoken(row.hand), *_figures(row), rarity])
        if row.hand == Category.STRAIGHT_FLUSH.key:
            cells.append(["  of which royal", *_figures(result.royal_flush), ""])
    found: list[Block] = [
        Headline(f"{figures.large(result.total)} hands", ["exact"]),
        Line(f"{dealing(result)} from {result.size:,}: {', '.join([deck, *extras(result)])}"),
        Table(["hand", "count", "chance", "odds", "or better", "rarity"], cells, text_columns=[0]),
    ]
    if result.departures:
        found.append(Line(f"* Out of the usual order: {departures_in_words(result)}."))
        found.append(Line(f"Rarest first: {', '.join(map(spoken, result.order_by_rarity))}."))
    else:
        found.append(Line("The usual order holds: no hand is rarer than one that beats it."))
    if explained := [[spoken(row.hand), row.product] for row in shown if row.product]:
        order = "the wild cards, then " if result.jokers or result.wild else ""
        found += [
            Table(["hand", "count"], explained, "How each is counted", text_columns=[0, 1]),
            Line(f"Each product chooses {order}the ranks, then the cards of those ranks."),
            Line(
                "C(n,k) is n choose k. A plain number counts the ways to pick a straight's ranks."
            ),
        ]
    return found


def _figures(row: HandRow) -> list[str]:
    odds = chances.odds(row).removesuffix(" against")
    return [figures.large(row.count), chances.percent(row), odds, chances.percent(row.or_better)]


def dealing(result: FrequencyTable | FrequencyGrid) -> str:
    return "5 cards" if result.cards == 5 else f"the best five of {result.cards} cards"


def extras(result: FrequencyTable | FrequencyGrid) -> list[str]:
    """Phrases for what the deck has beyond one copy of its suits and ranks."""
    found = []
    if result.decks > 1:
        found.append(f"{result.decks:,} decks")
    if result.jokers:
        found.append(plural(result.jokers, "joker"))
    if result.wild:
        found.append(f"every {listed(result.wild)} wild")
    return found


def charts(shown: Data) -> list[Spec]:
    rows = [point(row, x=spoken(row["hand"])) for row in shown["rows"] if row["probability"]]
    subtitle = f"{shown['cards']} cards from {shown['suits']} suits of {shown['ranks']} ranks"
    spec = bars("How often each hand comes", subtitle, rows, x="", sideways=True)
    # Draw points, because a bar's length would mean nothing on a log scale, which has no zero.
    spec["layer"][0]["mark"] |= {"type": "point", "filled": True, "size": 90, "opacity": 1}
    spec["encoding"]["y"]["axis"]["grid"] = True
    return [on_a_log_scale(spec, rows, "x")]
