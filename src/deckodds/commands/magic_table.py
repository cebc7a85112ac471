"""The table for the commands that take only Magic lists."""

from deckodds.model.errors import OptionError
from deckodds.options.deal import DeckOptions
from deckodds.table.deck import catalog_of
from deckodds.table.setting import TableSetting, set_table
from deckodds.tcg.data.magic import MAGIC_GAMES


def magic_table(options: DeckOptions, name: str, fix: str) -> TableSetting:
    """`name` is the command's, and `fix` is for a list of another game."""
    deck, game = options.prepared(is_magic=True)
    if game.name not in MAGIC_GAMES or deck.built_in:
        what = deck.title if deck.built_in else game.name
        raise OptionError(f"{name} is for Magic lists, not {what}.", fix)
    return set_table(catalog_of(deck), game, guessed=options.game is None)
