"""Commands and games for trading cards."""

from deckodds.api.area import Area

AREA = Area(
    games={
        name: f"deckodds.tcg.games:{name.upper()}"
        for name in (
            "magic",
            "commander",
            "yugioh",
            "pokemon",
            "hearthstone",
            "lorcana",
            "onepiece",
        )
    }
)
