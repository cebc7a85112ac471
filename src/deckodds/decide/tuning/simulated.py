"""The best of some decks for a goal, where their chances are too slow to count."""

from collections.abc import Callable, Sequence
from typing import Generic

from deckodds.decide.tuning.racing import Entry, Race, Target
from deckodds.play.evaluator import Evaluator, Value
from deckodds.play.problem import Case

MOST_RACED = 300  # Decks. Among more, the search climbs from the list as it is.

_LEARNING, _RACING, _MEASURING = 0.2, 0.45, 0.35  # Shares of the work.


class SimulatedTuning(Generic[Entry]):
    def __init__(
        self,
        listed: Case,
        most: Sequence[int],
        copies: Callable[[Entry], Sequence[int]],
        evaluator: Evaluator,
        target: Target[Entry] | None = None,
    ) -> None:
        """One player serves every deck. It practises the list, and one halfway to the `most`."""
        fuller = [(a + b + 1) // 2 for a, b in zip(listed.copies, most, strict=True)]
        coach = evaluator.coach([listed, listed._replace(copies=fuller)], _LEARNING)
        self.race = Race(coach, listed, copies, evaluator, _RACING, target)
        self._evaluator = evaluator

    def measure(self, entries: Sequence[Entry]) -> dict[Entry, Value]:
        """On fresh games, so that winning a race flatters no deck. Leads are over the first.

        A deck is left out if the goal's condition held in none of its games.
        """
        decks, evaluator = list(dict.fromkeys(entries)), self._evaluator
        players, work = list(map(self.race.player_of, decks)), _MEASURING * evaluator.work
        found = evaluator.measure(players, work / 2, work)
        return {
            deck: evaluator.value_of(players[at].problem, found, at)
            for at, deck in enumerate(decks)
            if found.counted(at)
        }
