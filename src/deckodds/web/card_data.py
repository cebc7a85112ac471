"""The card data that a link carries, checked before anything trusts it.

Links and kept decks store these records, so a field that is added later must be optional here.
"""

from collections.abc import Callable
from typing import Any

from deckodds.model.errors import DeckError
from deckodds.tcg.data import pokemon, yugioh
from deckodds.tcg.data.carried import Records
from deckodds.tcg.data.records import Record, indexed


def _magic(given: Record) -> Record | None:
    return next((entry.record for entry in indexed([given]).values()), None)


# These games' records are checked as a service's cards are. None is for one that is no card.
_TRIMMED: dict[str, Callable[[Record], Record | None]] = {
    "magic": _magic,
    "pokemon": pokemon.trimmed,
    "yugioh": yugioh.trimmed,
}
# The other games' fields, and the types of each. A list holds texts.
_FIELDS: dict[str, dict[str, tuple[type, ...]]] = {
    "lorcana": {"cost": (int,), "inkwell": (bool,), "words": (list,)},
    "hearthstone": {
        "name": (str,),
        "kind": (str,),
        "cost": (int, type(None)),
        "tribes": (list,),
        "is_quest": (bool,),
    },
}


def checked(given: Any) -> Records:
    """Raises DeckError for anything that a look-up could not have stored."""
    if not (isinstance(given, dict) and all(isinstance(each, dict) for each in given.values())):
        raise _damaged()
    return {
        game: {key: None if each is None else _record(game, each) for key, each in cards.items()}
        for game, cards in given.items()
    }


def _record(game: str, given: Any) -> Record:
    if isinstance(given, dict):
        if game in _TRIMMED and (record := _TRIMMED[game](given)):
            return record
        if game in _FIELDS and _has_just(_FIELDS[game], given):
            return given
    raise _damaged()


def _has_just(fields: dict[str, tuple[type, ...]], record: Record) -> bool:
    words = [word for each in record.values() if isinstance(each, list) for word in each]
    return (
        record.keys() == fields.keys()
        and all(type(record[key]) in types for key, types in fields.items())
        and all(isinstance(word, str) for word in words)
    )


def _damaged() -> DeckError:
    message = "The card data that came with this deck's link is damaged."
    return DeckError(message, "Press “Use my own card data”.")
