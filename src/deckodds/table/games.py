"""Games by name."""

from deckodds.model.errors import OptionError
from deckodds.model.game import NO_GAME, Game
from deckodds.model.lazy import load
from deckodds.model.names import fold
from deckodds.model.option_names import flag, switch

_CARD_GAMES = (
    *("magic", "commander", "brawl", "yugioh", "pokemon", "hearthstone", "lorcana", "onepiece"),
    *("riftbound", "swu", "digimon", "snap", "pocket", "gundam", "fab"),
)

# Where each game is defined. It is imported when it is first used.
GAMES = {
    **{name: f"deckodds.tcg.games:{name.upper()}" for name in _CARD_GAMES},
    "poker": "deckodds.poker.game:POKER",
    "bridge": "deckodds.bridge.game:BRIDGE",
}


def game_called(name: str | None) -> Game:
    return NO_GAME if name is None else load(GAMES[name])


def check_no_redraw(game: Game, no_redraw: bool) -> None:
    if no_redraw and not game.redraw:
        fix = f"Leave it out, or add {flag('game', 'pokemon')}."
        raise OptionError(
            f"{switch('no_redraw')} is for a game that makes a player redraw a hand.", fix
        )


def games_with_word(word: str) -> list[str]:
    """The games in which a word is vocabulary or a seat."""
    return [
        name
        for name in GAMES
        if fold(word) in game_called(name).seats
        or any(fold(each.name) == fold(word) for each in game_called(name).vocabulary)
    ]
