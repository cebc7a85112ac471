"""Giving a deck its card data, and the option that names a file of it."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from deckodds.api.deck import Deck
from deckodds.api.kinds import Kind, Source
from deckodds.model.errors import OptionError
from deckodds.model.game import Game
from deckodds.model.wording import quoted
from deckodds.tcg.data.magic import CardFile, MagicData
from deckodds.tcg.data.numbered import HearthstoneData, YugiohData

MAGIC_GAMES = ("magic", "commander")

_NUMBERED = {"yugioh": YugiohData, "hearthstone": HearthstoneData}


class CardSource(Kind):
    """The one option that keeps a path: the file may be a gigabyte, so it is streamed."""

    metavar = "FILE"

    def parse(self, value: Any, source: Source) -> CardFile:
        from deckodds.tcg.data.objects import CARD_DATA_BYTES

        if not isinstance(value, str | os.PathLike):
            raise source.refuse(value, "the path of a file")
        try:
            path = Path(value).expanduser()
            status = path.stat()
        except (OSError, ValueError, RuntimeError) as problem:
            reason = getattr(problem, "strerror", None) or problem
            raise OptionError(
                f"Cannot read {quoted(value)}: {reason}.", "Check the path."
            ) from None
        if not path.is_file():
            raise source.refuse(value, "a file")
        CARD_DATA_BYTES.check(status.st_size, f"The file {quoted(value)}")
        return CardFile(path, (status.st_size, status.st_mtime_ns))


def with_data(deck: Deck, game: Game, file: CardFile | None) -> Deck:
    """A list of no known game may be a Magic list. Its data is read only if a question needs it."""
    if game.name in (None, *MAGIC_GAMES) and not deck.built_in:
        data = MagicData(file, is_magic=bool(file or game.name))
        if file:  # A bad file is refused whatever the question.
            data.records([card for cards in deck.zones.values() for card in cards])
        return replace(deck, data=data)
    if file:
        what = deck.title if deck.built_in else game.name
        raise OptionError(f"--cards holds Magic cards, not {what}.", "Leave it out.")
    if game.name not in _NUMBERED:
        return deck
    numbered = _NUMBERED[game.name]()
    main, side, extra = map(numbered.named, (deck.main, deck.side, deck.extra))
    return replace(deck, main=main, side=side, extra=extra, data=numbered)
