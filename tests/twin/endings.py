"""Every way that a game can end, with any plays and any luck, and goals that ask for those."""

from collections import Counter
from typing import NamedTuple

from deckodds.model import formula as f
from tests.playing import Game, chance_by_playing

HELD, IN_PLAY, IN_DECK = range(3)  # The places of `random_position`.
_MOST_STATES, _DEEPEST, _MOST_THINGS = 4000, 90, 12


class Ending(NamedTuple):
    held: tuple
    in_play: tuple
    deck: tuple


class TooLargeError(Exception):
    """The game is slow to play out, or has a turn with no end."""


class _SmallGame(Game):
    states = depth = 0

    def worth(self, state):
        self.states, self.depth = self.states + 1, self.depth + 1
        size = max(len(state.pool), len(state.play))
        if self.states > _MOST_STATES or self.depth > _DEEPEST or size > _MOST_THINGS:
            raise TooLargeError
        found = super().worth(state)
        self.depth -= 1
        return found


class _Explorer(_SmallGame):
    """It never wins, so it tries everything."""

    def __init__(self, problem):
        super().__init__(problem)
        self.endings = set()

    def verdict(self, past, in_play, deck):
        self.endings.add(Ending(past[-1], in_play, deck))
        return 0


def chance_if_small(problem, copies):
    """It is None for a game that is too large."""
    try:
        return chance_by_playing(problem, copies, _SmallGame)[0]
    except TooLargeError:
        return None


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
