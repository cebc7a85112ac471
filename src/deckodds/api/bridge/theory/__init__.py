"""Commands for the classic tables, and for testing real deals against them."""

from deckodds.api.area import Area, Command

AREA = Area(
    commands={
        "bridge table": Command(
            f"{__name__}.tables:TableRequest", "Patterns, points, splits and other classic tables."
        ),
        "bridge split": Command(
            f"{__name__}.splitting:SplitRequest", "How missing cards lie, given vacant places."
        ),
        "bridge audit": Command(
            f"{__name__}.auditing:AuditRequest", "Test real deals against a fair shuffle."
        ),
    },
)
