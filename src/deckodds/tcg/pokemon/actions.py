"""What some text was read as, and the reading of a run of sentences."""

import re
from collections.abc import Callable
from typing import NamedTuple

from deckodds.cards.program import Step, Test, within
from deckodds.tcg.pokemon.board import Board, when
from deckodds.tcg.pokemon.clauses import NeedsOpponentError, condition_of
from deckodds.tcg.reading.shapes import Found, Shapes, UnreadError

N = "(an?|another|any number of|any amount of|[0-9]{1,2})"
UP_TO = f"(up to )?{N}"
PLENTY = 8  # For "any number of".

_IF_YOU_DO = re.compile(r"if (?:you do|you [^,.]+ in this way), ", re.IGNORECASE)
# A search shuffles anyway, and nobody is there to be shown a card.
_IDLE_WORDS = re.compile(
    r", reveal (?:it|them),(?= and)| Then, shuffle your deck\.| in any order|(?<=\. )Then, "
)


class Action(NamedTuple):
    steps: tuple[Step, ...] = ()
    words: str = ""  # For a player to check.
    needs: Test = ()  # Without it, the steps could do nothing, and may not be begun.
    is_sure: bool = False  # Whether it then does happen, as "if you do" asks.
    is_for_attacks: bool = False  # Whether it only moves Energy, or changes the Active Pokémon.

    def then(self, other: "Action") -> "Action":
        if not self.steps:
            return other._replace(needs=self.needs + other.needs)
        if not other.steps:
            return self
        if other.needs and any(
            step.kind == "leave" for step in other.steps
        ):  # The last Pokémon may not leave.
            return self._replace(needs=self.needs + other.needs).then(other._replace(needs=()))
        return Action(
            self.steps + when(other.needs, *other.steps),
            ", ".join(filter(None, (self.words, other.words))),
            self.needs,
            other.is_sure and not other.needs,
            self.is_for_attacks and other.is_for_attacks,
        )


# Each pattern is for one sentence or more, less the last full stop.
sentence = Shapes[Callable[[Found, Board], Action]](r"(?i:%s)(?:\. |\.?$)")


def number(word: str) -> int:
    return int(word) if word.isdigit() else PLENTY if word.lower().startswith("any") else 1


def action_of(text: str, board: Board) -> Action:
    """Raises UnreadError unless all of the text is read."""
    found, last, rest = Action(), Action(), _IDLE_WORDS.sub("", text)
    while rest:
        if "this Pokémon" in rest and any(step.kind == "pick" for step in within(found.steps)):
            raise UnreadError  # Another Pokémon has become "it".
        sequel = _IF_YOU_DO.match(rest)
        try:
            action, rest = _first(rest[sequel.end() :] if sequel else rest, board)
        except UnreadError:
            if sequel and not last.steps:  # It follows on healing, or on the opponent's cards.
                raise NeedsOpponentError from None
            raise
        is_gain = any(step.kind != "note" for step in action.steps)
        if sequel and is_gain and not last.is_sure:
            raise UnreadError if last.steps else NeedsOpponentError
        last = action._replace(is_sure=action.is_sure and not (found.steps and action.needs))
        found = found.then(action)
    return found


def _first(text: str, board: Board) -> tuple[Action, str]:
    """What the text begins with, and the rest of it."""
    problem = UnreadError()
    for pattern, read in sentence.compiled:
        if found := pattern.match(text):
            try:
                return read(found, board), text[found.end() :]
            except NeedsOpponentError as error:
                problem = error
            except UnreadError:
                continue
    raise problem


def condition_if_possible(clause: str, board: Board) -> Test | None:
    """None for a condition that cannot hold without an opponent."""
    try:
        return condition_of(clause, board)
    except NeedsOpponentError:
        return None
