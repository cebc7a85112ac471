"""The first turns of a game with no mana: its figures by turn, for a player with no goal."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from deckodds.model.errors import OptionError
from deckodds.model.formula import Count, Formula, total
from deckodds.model.option_names import flag
from deckodds.model.results import Chance, Distribution
from deckodds.play.choices.policy import Policy
from deckodds.play.evaluator import Evaluator
from deckodds.play.measuring import chunk_games, chunk_of, games_in
from deckodds.play.player.player import Array, Player, Room
from deckodds.play.player.records import MOST_COUNTED
from deckodds.play.problem import HELD, IN_PLAY, Case
from deckodds.stats.intervals import Sample
from deckodds.tcg.first_turns import Outline, Tally

_MOST_GAMES = 50_000  # The 95% interval of any chance is then within half a point.
_LEARNING, _PLAYING = 0.3, 0.15  # Of the work.


class Tallied(NamedTuple):
    player: Player
    turns: dict[int, dict[str, Chance | Distribution]]  # By turn, and then by key.


def tallied(
    policy: Policy, evaluator: Evaluator, outline: Outline, turns: range, *, second: bool
) -> Tallied:
    """The player plans for the outline's turns, whichever are shown."""
    tallies = outline.tallies
    watched = tuple(_formula(each) for each in tallies if each.of in ("hand", "play"))

    def case(last: int) -> Case:
        problem = policy.scoring(last, second=second)
        return Case(replace(problem, horizon=outline.turns, watched=watched), policy.copies)

    usual = case(outline.turns)
    whole = case(turns[-1]) if turns[-1] > outline.turns else usual
    coach = evaluator.coach([usual], _LEARNING, [whole])
    player, pace = coach.player(whole), coach.player(usual).pace

    def margin(counts: Array, sample: Sample) -> float:
        games = int(counts[0, 0].sum())
        return sample.share(games // 2, games).margin if games else 1

    counts, sample = evaluator.sampler.sample(
        _count,
        (player, tallies, chunk_of(pace)),
        chunk=chunk_of(pace),
        usual=games_in(evaluator.work * _PLAYING, pace, _MOST_GAMES),
        margin=margin,
        task="Playing",
    )
    if not counts.any():
        fix = f"Allow more with {flag('trials')}."
        raise OptionError("No simulated game had an opening hand that can be kept.", fix)
    figures = {
        turn: {
            each.key: _figure(each, games, sample)
            for each, games in zip(tallies, counts[turn - 1], strict=True)
        }
        for turn in turns
    }
    return Tallied(player, figures)


def _formula(tally: Tally) -> Formula:
    in_play = Count(tally.cards, IN_PLAY)
    return in_play if tally.of == "play" else total([(1, Count(tally.cards, HELD)), (-1, in_play)])


def _count(shared: tuple[Player, Sequence[Tally], int], seed: int, at: int, games: int) -> Array:
    """For each turn and each tally, the games with each value."""
    player, tallies, chunk = shared
    draws = np.array(player.problem.draws)
    played = player.play(seed, chunk_games(at, chunk, games), Room(turns=len(draws)))
    turns = played.turns[played.outcomes["is_within"] != 0]
    watched, columns = iter(np.moveaxis(turns["watched"], 2, 0)), []
    for tally in tallies:
        if tally.of == "noted":
            group = player.rules.groups.get(tally.name)
            columns.append(turns["notes"] & (0 if group is None else 1 << group) != 0)
        else:
            columns.append(turns["gained"] - draws if tally.of == "gained" else next(watched))
    size, shape = MOST_COUNTED + 1, (len(draws), len(tallies))
    cells = np.stack(columns, axis=2).clip(0) + size * np.arange(np.prod(shape)).reshape(shape)
    return np.bincount(cells.ravel(), minlength=size * np.prod(shape)).reshape(*shape, size)


def _figure(tally: Tally, games: Array, sample: Sample) -> Chance | Distribution:
    if tally.of == "noted":
        return Chance(estimate=sample.share(int(games[1]), int(games.sum())))
    return Distribution(ways={at: n for at, n in enumerate(games.tolist()) if n}, sample=sample)
