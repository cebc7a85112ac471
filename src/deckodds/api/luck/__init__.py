"""Tests of luck."""

from deckodds.api.area import Area, Command

AREA = Area(
    commands={
        "luck": Command(
            "deckodds.api.luck.judging:LuckRequest",
            "Test a record of games against a fair shuffle.",
        )
    }
)
