"""What a change of list does to the things that a player notices in a game."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from deckodds.model.estimates import Estimate
from deckodds.play.measuring import games_in
from deckodds.play.player.player import Array, Player, Room
from deckodds.play.standings import Standings

_MOST_GAMES, _TURN, _MANA = 20_000, 4, 3


class Felt(NamedTuple):
    name: str
    change: Estimate  # In the share of games.
    is_good: bool


def _events(
    player: Player, turns: Array, name_of: Callable[[int], str]
) -> Iterator[tuple[str, Array, bool]]:
    rules, commanders = player.rules, player.rules.commanders
    costs = {
        way.price.total: next(c for c, own in rules.class_of.items() if own == card)
        for card in commanders
        for way in rules.ways[card][:1]
    }
    if costs and (turn := max(min(costs), 1)) <= turns.shape[1]:
        who = "a commander" if commanders[1:] else name_of(costs[min(costs)]).split(", ")[0]
        then = turns[:, turn - 1]  # The player may have liked another spell better.
        could = (then["mana"] >= turn) & (then["stuck"] == 0)
        yield f"{who} can be cast by turn {turn}", could | (then["waiting"] < len(commanders)), True
    yield "a spell is stuck for a colour", turns["stuck"].max(axis=1) > 0, False
    if turns.shape[1] >= _TURN:
        is_short = turns["mana"][:, :_TURN].max(axis=1) < _MANA
        yield f"you are short of {_MANA} mana on turn {_TURN}", is_short, False


def felt(
    before: Player, after: Player, name_of: Callable[[int], str], seed: int, work: float
) -> Iterator[Felt]:
    """Both play as usual, with no goal."""
    games = range(games_in(work, before.pace + after.pace, _MOST_GAMES))
    room = Room(turns=len(before.problem.draws))
    one, two = (
        _events(each, each.play(seed, games, room).turns, name_of) for each in (before, after)
    )
    for (name, first, is_good), (_, second, _) in zip(one, two, strict=True):
        both = Standings.of([first, second], [np.ones(len(games))] * 2, np.zeros(0))
        yield Felt(name, both.lead(1, 0, seed), is_good)
