"""Commands that give advice."""

from deckodds.api.area import Area, Command

AREA = Area(
    commands={
        "mulligan": Command(
            "deckodds.api.decide.mulligans:MulliganRequest", "Which hands to keep for a goal."
        ),
        "tune": Command(
            "deckodds.api.decide.tuning:TuneRequest", "The best counts of cards for a goal."
        ),
        "compare": Command(
            "deckodds.api.decide.comparing:CompareRequest", "Two lists, or a sideboard plan."
        ),
    }
)
