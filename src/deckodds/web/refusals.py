"""Refusals, as the API and the page receive them."""

from collections.abc import Callable
from typing import Any

from deckodds.model.errors import DeckOddsError
from deckodds.model.option_names import as_keys, spell
from deckodds.model.results import Result


class RefusedError(DeckOddsError):
    """A request that the server turns away before, or instead of, answering it."""

    def __init__(self, status: int, message: str, fix: str = "") -> None:
        super().__init__(message, fix)
        self.status = status


def _with_keys(text: str) -> str:
    return spell(text, as_keys)


def described(
    error: DeckOddsError,
    word: Callable[[str], str] = _with_keys,
    show: Callable[[Result], dict[str, Any]] = Result.to_dict,
) -> dict[str, Any]:
    """A refusal as JSON. `word` writes out the options that a text names, and `show` a reading."""
    spot = error.spot
    position = spot and {"text": spot.text, "start": spot.start, "stop": spot.stop}
    said = {"message": word(error.message), "fix": word(error.fix)}
    found = {**said, "position": position, "suggestions": list(error.suggestions)}
    if error.readings:
        found["readings"] = [show(each) for each in error.readings]
    if error.command:
        found |= {"command": error.command, "options": dict(error.options), "line": error.line}
    return found
