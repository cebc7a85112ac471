"""How each trading card game opens."""

from deckodds.model.game import Game, Mulligan

MAGIC = Game(name="magic", mulligan=Mulligan("london"), copy_limit=4)
COMMANDER = Game(
    name="commander", first_player_draws=True, mulligan=Mulligan("london", free=1), copy_limit=1
)
YUGIOH = Game(name="yugioh", hand=5, mulligan=Mulligan("none"), copy_limit=3)
POKEMON = Game(name="pokemon", first_player_draws=True, mulligan=Mulligan("none"), copy_limit=4)
HEARTHSTONE = Game(
    name="hearthstone",
    hand=3,
    second_player_extra=1,
    first_player_draws=True,
    mulligan=Mulligan("partial"),
    copy_limit=2,
)
LORCANA = Game(name="lorcana", mulligan=Mulligan("partial"), copy_limit=4)
ONEPIECE = Game(name="onepiece", hand=5, mulligan=Mulligan("redraw"), copy_limit=4)
