"""Well-known cards by name, with their steps as `--effect` takes them: ours, and a player's own."""

import re
import tomllib
from collections.abc import Collection, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from deckodds.model.errors import OptionError, Spot, line_spot
from deckodds.model.names import did_you_mean, fold
from deckodds.model.option_names import flag
from deckodds.model.wording import listed, quoted

VERSION = 1

_FENCE = re.compile(r"^```\w*(?=\s*$)", re.MULTILINE)  # Round text that is copied from a chat.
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
    tables = _tables(text)
    version, fix = tables.pop("version", None), f"Start it with the line version = {VERSION}."
    if version is None:
        raise _refusal("has no version", fix)
    if isinstance(version, str) and re.fullmatch("[0-9]{1,9}", version):
        version = int(version)
    if type(version) is not int or version < 1:
        raise _refusal(f"has no version, since {quoted(version)} is not one", fix)
    if version > VERSION:
        raise _refusal(f"is of a version after {VERSION}", "Upgrade deckodds.")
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


def _tables(text: str) -> dict[str, Any]:
    text = _FENCE.sub("", text.lstrip("\ufeff").replace("\xa0", " "))
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as problem:
        place = re.search(r"\(at line ([0-9]+), column [0-9]+\)$", str(problem))
        spot = line_spot(text, int(place[1])) if place else None
        is_curly = re.search("[“”„‘]", str(spot))
        fix = 'Use straight quotes, as in "draw 2".' if is_curly else _EXAMPLE
        raise _refusal(f"is not TOML: {quoted(problem)}", fix, spot) from None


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


def _refusal(problem: str, fix: str, spot: Spot | None = None) -> OptionError:
    return OptionError(f"The {flag('known_cards')} file {problem}.", fix, spot)
