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
        "poker odds": Command(
            "deckodds.api.poker.improving:OddsRequest", "What a hand becomes, and its outs."
        ),
        "poker discard": Command(
            "deckodds.api.poker.discarding:DiscardRequest", "Which cards to hold in five-card draw."
        ),
    },
    games={"poker": "deckodds.poker.game:POKER"},
    groups={"poker": "Hand frequencies, equity, outs and discards."},
)
