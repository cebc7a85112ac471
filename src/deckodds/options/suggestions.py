"""Whole questions to offer with a refusal. Each is tried, and offered only if it is answered."""

import re
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from deckodds.model.errors import DeckOddsError, QuestionError, guesses_of, suggest
from deckodds.model.run import CancelledError, Run
from deckodds.question.repairs import omissions, repairs

QUESTIONS = ("question", "goal", "case")  # The options that hold what is asked.
_TEXTS = (*QUESTIONS, "keep", "let")
# These say how an answer is found, and where. A trial needs none of them.
_LEFT_OUT = ("method", "trials", "precision", "seed", "workers")

_MOST_OFFERED, _MOST_EXAMPLES, _MOST_TRIED = 6, 2, 24
_LONGEST = 600  # Characters. A longer question is mended more easily than it is read again.
_PATIENCE = 0.1  # Seconds of counting. A question that gets this far has been understood.


class Trial(Run):
    """The run of a question that may be suggested. Its own refusal needs no suggestions."""


def add_suggestions(
    error: QuestionError, request: Any, examples: Callable[[], Iterable[str]]
) -> None:
    """Give a refusal the questions that the player may have meant, or else some examples."""
    texts = [text for name in _TEXTS for text in texts_in(getattr(request, name, None))]
    spot = error.spot
    faulty = spot.text if spot and spot.text in texts else next(iter(texts), None)
    if faulty is None:
        return
    search = _Search(request, faulty)
    if len(faulty) <= _LONGEST:
        search.mend(faulty, error)
    if search.found:
        suggest(error, search.found, are_examples=False)
        return
    found: list[str] = []
    for text in examples():
        if len(found) < _MOST_EXAMPLES and search.refusal_of(text) is None:
            found.append(text)
    suggest(error, found, are_examples=True)


def texts_in(value: object) -> Iterator[str]:
    """The questions in an option's value: one text, or pairs of a name and a text."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        yield from [text for _, text in value]


def with_texts(request: Any, names: Iterable[str], change: Callable[[str], str]) -> dict[str, Any]:
    """Those of the named options that hold questions, with each question changed."""
    values = {name: getattr(request, name, None) for name in names}
    return {
        name: change(value)
        if isinstance(value, str)
        else tuple([(key, change(text)) for key, text in value])
        for name, value in values.items()
        if value is not None
    }


class _Search:
    """Mends one fault at a time, likeliest first, until a question is answered."""

    def __init__(self, request: Any, faulty: str) -> None:
        self._request, self._faulty = request, faulty
        self._tried = {_tidy(faulty)}
        self.found: list[str] = []

    def mend(self, text: str, error: DeckOddsError, *, may_omit: bool = True) -> None:
        """Words are left out once at most, and only where nothing else helps."""
        spot = error.spot
        if spot and spot.text != text:
            return
        before = len(self.found)
        shorter = omissions(spot) if spot and may_omit and not before else ()
        for stage in (repairs(text, spot), guesses_of(error), shorter):
            for guess in map(_tidy, stage):
                is_done = len(self.found) >= _MOST_OFFERED or len(self._tried) > _MOST_TRIED
                if is_done or guess in self._tried or not re.search(r"[^\W\d]|\d{4}", guess):
                    continue
                self._tried.add(guess)
                if (refusal := self.refusal_of(guess)) is None:
                    self.found.append(guess)
                else:
                    self.mend(guess, refusal, may_omit=may_omit and stage is not shorter)
            if len(self.found) > before:
                return

    def refusal_of(self, text: str) -> DeckOddsError | None:
        request = self._request
        changes = with_texts(request, _TEXTS, lambda old: text if old == self._faulty else old)
        for name, option in request.options().items():
            if name in _LEFT_OUT or (option.reach != "anywhere" and name != "cards"):
                changes[name] = option.default
        try:
            replace(request, **changes).answer(Trial(cancelled=_after(_PATIENCE)))
        except CancelledError:
            return None
        except DeckOddsError as refusal:
            return refusal
        return None


def _after(seconds: float) -> Callable[[], bool]:
    """A test of whether this much time has passed since the first time that it was made."""
    times: list[float] = []

    def has_passed() -> bool:
        times[1:] = [time.monotonic()]
        return times[-1] - times[0] > seconds

    return has_passed


def _tidy(text: str) -> str:
    return " ".join(text.split()).replace("( ", "(").replace(" )", ")")
