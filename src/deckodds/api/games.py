"""Games by name."""

from deckodds.api.commands import GAMES
from deckodds.model.game import NO_GAME, Game
from deckodds.model.lazy import load
from deckodds.model.names import fold


def game_called(name: str | None) -> Game:
    return NO_GAME if name is None else load(GAMES[name])


def games_with_word(word: str) -> list[str]:
    """The games in which a word is vocabulary or a seat."""
    return [
        name
        for name in GAMES
        if fold(word) in game_called(name).seats
        or any(fold(each.name) == fold(word) for each in game_called(name).vocabulary)
    ]
