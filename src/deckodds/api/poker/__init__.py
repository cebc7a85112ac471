"""Poker's commands."""

from deckodds.api.area import Area, Command

AREA = Area(
    commands={
        "poker table": Command(
            "deckodds.api.poker.tabulating:TableRequest", "How often each hand comes, in any deck."
        ),
    },
    groups={"poker": "Hand frequencies, equity, outs and discards."},
)
