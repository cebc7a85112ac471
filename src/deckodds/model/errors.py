"""The errors that deckodds raises for bad input. Each quotes the input and names the fix."""

import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from deckodds.model import lazy
from deckodds.model.option_names import Spelling, as_keywords, command, marked, spell, worded
from deckodds.model.wording import printable, width

_CONTEXT = 60  # Characters shown on each side of a spot in a long line.


@dataclass(frozen=True, slots=True)
class Spot:
    """A stretch of the user's text."""

    text: str
    start: int
    stop: int

    def __str__(self) -> str:
        return self.text[self.start : self.stop]

    def through(self, last: "Spot") -> "Spot":
        return Spot(self.text, self.start, last.stop)

    def replaced(self, other: str) -> str:
        """The whole text, with something else in place of this stretch."""
        return self.text[: self.start] + other + self.text[self.stop :]

    def underlined(self) -> str:
        """The spot's line, cut to fit a screen, with carets below."""
        text = self.text
        first = text.rfind("\n", 0, self.start) + 1
        last = text.find("\n", self.start)
        last = len(text) if last < 0 else last
        stop = min(self.stop, last, self.start + 2 * _CONTEXT)
        before, marked, after = text[first : self.start], text[self.start : stop], text[stop:last]
        if len(before) > _CONTEXT:
            before = "..." + before[-_CONTEXT:]
        if len(after) > _CONTEXT:
            after = after[:_CONTEXT] + "..."
        before, marked, after = printable(before), printable(marked), printable(after.rstrip())
        return f"  {before}{marked}{after}\n  {' ' * width(before)}{'^' * max(1, width(marked))}"


def line_spot(text: str, number: int) -> Spot:
    """A whole line of a text. The first is number 1."""
    *above, line = text.split("\n")[:number]
    start = sum(len(each) + 1 for each in above)
    return Spot(text, start, start + len(line))


class DeckOddsError(ValueError):
    """Input that deckodds refuses.

    `message` says what is wrong, `fix` how to mend it (or is empty), and `spot` where it is in the
    user's text (or is None). Where a question is refused, `suggestions` has whole questions to ask
    in its place, each of which is answered. Where it could mean several things, `readings` has the
    result of each. Where it is for another command, `command` names that, `options` has its
    keywords, and `line` is what to type in a shell. `str(error)` shows them all.
    """

    suggestions: tuple[str, ...] = ()
    readings: tuple[Any, ...] = ()
    command: str | None = None
    options: Mapping[str, Any] = {}
    _deck: tuple[str, ...] = ("DECK",)  # The words of `line` that say which deck it is.
    _are_examples = False  # Whether the suggestions are examples, for want of any guess.
    _guesses: tuple[str, ...] = ()  # Texts that may have been meant. They have not been tried.

    def __init__(self, message: str, fix: str = "", spot: Spot | None = None) -> None:
        self.message = worded(message)
        self.fix = worded(fix)
        self.spot = spot
        super().__init__(self.message, self.fix, spot)

    def __str__(self) -> str:
        return self._shown(as_keywords)

    @property
    def line(self) -> str | None:
        if self.command is None:
            return None
        words = ["deckodds", self.command, self._deck[0]]
        for name, value in self.options.items():
            words += [] if name in ("goal", "question", "card") else [f"--{name.replace('_', '-')}"]
            words += [] if value is True else [str(value)]
        return shlex.join([*words, *self._deck[1:]])

    def _shown(self, spelling: Spelling) -> str:
        lines = [printable(spell(self.message, spelling))]
        if self.spot:
            lines.append(self.spot.underlined())
        lines += map(printable, spell(self.fix, spelling).splitlines())
        if self.line:
            lines.append(f"  {printable(self.line)}")
        if self.readings:
            lines += lazy.load(lazy.services["readings"])(self.readings, spelling)
        elif self.suggestions:
            lines.append("These would be answered:" if self._are_examples else "You may mean:")
            lines += [f"  {printable(text)}" for text in self.suggestions]
        return "\n".join(lines)


def asks_for_data(fix: str) -> bool:
    return command("cards fetch") in marked(fix)


def shown(error: DeckOddsError, spelling: Spelling) -> str:
    """A refusal as lines of text, with its options spelt for one interface."""
    return error._shown(spelling)


class DeckError(DeckOddsError):
    """A deck or a list of cards that cannot be read."""


class QuestionError(DeckOddsError):
    """A question that is malformed, ambiguous, or has no answer."""


class UnknownWordError(QuestionError):
    """A word that nothing defines. The layer that knows other games may improve on the fix."""


def refusal(message: str, fix: str, spot: Spot, *instead: str) -> QuestionError:
    """A refusal, with what the player may have meant in place of the spot."""
    return guessing(QuestionError(message, fix, spot), map(spot.replaced, instead))


def guessing(error: QuestionError, texts: Iterable[str]) -> QuestionError:
    """The error, with whole questions that the player may have meant, likeliest first."""
    error._guesses = tuple(texts)
    return error


def guesses_of(error: DeckOddsError) -> tuple[str, ...]:
    return error._guesses


def offer(
    error: QuestionError,
    suggestions: Iterable[str],
    readings: Iterable[Any] = (),
    *,
    are_examples: bool = False,
) -> QuestionError:
    """The error, with questions that have been tried, and the result of each if it may be meant."""
    error.suggestions, error.readings = tuple(suggestions), tuple(readings)
    error._are_examples = are_examples
    return error


def leading_to(error: QuestionError, name: str, options: Mapping[str, Any]) -> QuestionError:
    """The error, with the command that answers its question."""
    error.command, error.options = name, options
    error.fix = worded(f"That is a question for {command(name)}:")
    return error


def name_the_deck(error: DeckOddsError, words: Iterable[str]) -> None:
    """Put the deck in an error's `line` as it was typed, with the options that describe it."""
    error._deck = tuple(words)


class OptionError(DeckOddsError):
    """An option with a bad value, or options that contradict each other."""


class LimitError(DeckOddsError):
    """Input past one of the fixed limits."""


class BudgetError(DeckOddsError):
    """A calculation that needs more time or memory than it was given."""


class NeedsInstallError(Exception):
    """Work that a browser cannot do. It is no DeckOddsError, so that no fallback catches it."""
