"""Well-known cards by name, with their steps as `--effect` takes them: ours, and a player's own."""

from collections.abc import Collection, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from deckodds.model.errors import OptionError
from deckodds.model.names import did_you_mean, fold
from deckodds.model.option_names import flag
from deckodds.model.toml_files import read_toml
from deckodds.model.wording import listed, quoted

VERSION = 1

_FILE = f"The {flag('known_cards')} file"
_KEYS = ("steps", "tags", "aliases", "left_out")
_EXAMPLE = 'Write a card as [pokemon."Ultra Ball"], and under it, steps = "discard 2, search mon".'


class KnownCard(NamedTuple):
    steps: str = ""  # Empty for a card that is not played.
    tags: tuple[str, ...] = ()  # What other cards' steps may call it, such as item.
    aliases: tuple[str, ...] = ()
    left_out: str = ""  # How the steps differ from the card.


KnownCards = Mapping[str, Mapping[str, KnownCard]]  # By game, and then by folded name.


@cache
def built_in() -> KnownCards:
    return read_known_cards(files(__name__).joinpath("cards.toml").read_text(encoding="utf-8"))


def read_known_cards(text: str, games: Collection[str] | None = None) -> KnownCards:
    """Raises OptionError for a malformed file, or for a game that is not among `games`."""
    tables = read_toml(text, name=_FILE, version=VERSION, example=_EXAMPLE)
    found: dict[str, dict[str, KnownCard]] = {}
    for game, cards in tables.items():
        if games is not None and game not in games:
            fix = did_you_mean(game, {each: each for each in games}) or _EXAMPLE
            raise _refusal(f"has {quoted(game)}, which is not a game", fix)
        if not isinstance(cards, dict):
            raise _refusal(f"has no cards under {quoted(game)}", _EXAMPLE)
        found[game] = {}
        for name, entry in cards.items():
            card = _card(name, entry)
            for each in (name, *card.aliases):
                if fold(each) in found[game]:
                    raise _refusal(f"has {quoted(each)} twice", "Keep one of them.")
                found[game][fold(each)] = card
    return found


def _card(name: str, entry: Any) -> KnownCard:
    if isinstance(entry, str):
        return KnownCard(entry)
    if not isinstance(entry, dict):
        raise _refusal(f"has no steps for {quoted(name)}", _EXAMPLE)
    if odd := [key for key in entry if key not in _KEYS]:
        raise _refusal(f"has {quoted(odd[0])} for {quoted(name)}", f"Use {listed(_KEYS, 'or')}.")
    steps, left_out = entry.get("steps", ""), entry.get("left_out", "")
    lists = (entry.get(key, []) for key in ("tags", "aliases"))
    tags, aliases = (tuple(each) if isinstance(each, list) else (each,) for each in lists)
    if not all(isinstance(each, str) for each in (steps, left_out, *tags, *aliases)):
        raise _refusal(f"has a value for {quoted(name)} that is not text", "Put it in quotes.")
    return KnownCard(steps, tags, aliases, left_out)


def _refusal(problem: str, fix: str) -> OptionError:
    return OptionError(f"{_FILE} {problem}.", fix)
