"""What `goldfish` shows of a Yu-Gi-Oh! list."""

from deckodds.model.catalog import Catalog
from deckodds.model.option_names import flag
from deckodds.tcg.first_turns import Aim, Outline, Tally
from deckodds.tcg.yugioh.plays import NORMAL_SUMMON
from deckodds.tcg.yugioh.starters import starters_of

_PLAYER = (
    "the player has no opponent, uses what draws or adds a card, Normal Summons a starter if it "
    "can, and never Summons a hand trap"
)
_WORDS = {
    "find {}": "add {}",
    "take {}": "add {}",
    "return {}": "add {}",
    "sacrifice {}": "send {} from the field to the GY",
    "mill {}": "send {} to the GY",
    "exile {}": "banish {}",
    "bottom {}": "place {} on the bottom",
}
_NO_STARTERS = f"With {flag('tag', 'starter=NAME; NAME')}, the chance of a starter is given too."


def outline(catalog: Catalog) -> Outline:
    starters, monsters = starters_of(catalog), catalog.facts.tags.get("monster", 0)
    return Outline(
        turns=3,
        aims=(Aim("starter", "a starter, held or found", f"{starters.label} >= 1"),)
        if starters
        else (),
        tallies=(
            Tally("normal_summon", "a Normal Summon", "noted", name=NORMAL_SUMMON),
            Tally("cards_gained", "cards that effects drew or added", "gained"),
            Tally("monsters", "monsters on the field", "play", monsters),
            Tally("hand", "cards in hand", "hand", catalog.everything),
            Tally("hand_traps", "hand traps in hand", "hand", catalog.hand_traps),
        ),
        player=_PLAYER,
        words=_WORDS,
        notes=() if starters else (_NO_STARTERS,),
    )
