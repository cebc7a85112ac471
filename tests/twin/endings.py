"""Every way that a game can end, with any plays and any luck, and goals that ask for those."""

from collections import Counter
from typing import NamedTuple

from deckodds.model import formula as f
from tests.playing import Game

HELD, IN_PLAY, IN_DECK = range(3)  # The places of `random_position`.
_MOST_STATES, _DEEPEST = 4000, 90


class Ending(NamedTuple):
    held: tuple
    in_play: tuple
    deck: tuple


class TooLargeError(Exception):
    """The game is slow to play out, or has a turn with no end."""


class _Explorer(Game):
    def __init__(self, problem):
        super().__init__(problem)
        self.endings, self.states, self.depth = set(), 0, 0

    def worth(self, state):
        self.states, self.depth = self.states + 1, self.depth + 1
        if (
            self.states > _MOST_STATES
            or self.depth > _DEEPEST
            or max(map(len, [state.pool, state.play])) > 12
        ):
            raise TooLargeError
        super().worth(state)
        self.depth -= 1
        return 0

    def verdict(self, past, in_play, deck):
        self.endings.add(Ending(past[-1], in_play, deck))
        return 0


def endings_of(problem, copies):
    """For a problem whose whole hand is known. A game that is too large has none."""
    game, deck = _Explorer(problem), Counter(dict(enumerate(copies)))
    try:
        game.opened(Counter(problem.held).elements(), tuple(deck.elements()))
    except TooLargeError:
        return []
    return sorted(game.endings)


def _at_least(cards, place):
    return [f.AtLeast(f.Count(1 << card, place), n) for card, n in Counter(cards).items()]


def at_least(ending, places):
    """A goal that only rises."""
    return f.all_of([part for place in places for part in _at_least(ending[place], place)])


def exactly(ending, rules, *, or_better=False):
    """With the same cards everywhere, and no further target. Or else with at least its targets."""
    cards = sum(1 << card for card in rules.cards)
    parts = [
        f.negation(f.AtLeast(f.Count(1 << target, HELD), 1))
        for target in rules.targets
        if target not in ending.held
    ]
    if or_better:
        parts = _at_least([card for card in ending.held if card in rules.targets], HELD)
    for place, there in enumerate(ending):
        there = [card for card in there if card not in rules.targets]
        parts += _at_least(there, place)
        parts += [f.negation(f.AtLeast(f.Count(cards, place), len(there) + 1))]
    return f.all_of(parts)
