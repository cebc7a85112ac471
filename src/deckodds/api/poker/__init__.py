"""Poker's commands."""

from deckodds.api.area import Area, Command

AREA = Area(
    commands={
        "poker table": Command(
            "deckodds.api.poker.tabulating:TableRequest", "How often each hand comes, in any deck."
        ),
        "poker equity": Command(
            "deckodds.api.poker.contesting:EquityRequest",
            "Each hand's or range's share of the pot.",
        ),
    },
    groups={"poker": "Hand frequencies, equity, outs and discards."},
)
