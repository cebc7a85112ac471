"""A Magic deck's first turns, for a player whose only aim is to cast spells."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from deckodds.model.frozen import Frozen
from deckodds.model.results import Chance, Distribution
from deckodds.play.choices.policy import Policy
from deckodds.play.evaluator import WEEK, Evaluator
from deckodds.play.machine.state import MOST_MANA
from deckodds.play.measuring import chunk_games, chunk_of, games_in
from deckodds.play.player.player import Array, Player, Room
from deckodds.play.problem import Case
from deckodds.simulate.sampling import Sampler
from deckodds.stats.intervals import Sample

_MOST_GAMES = 50_000  # The 95% interval of any chance is then within half a point.
_LEARNING, _COMMANDER, _PLAYING = 0.12, 0.5, (0.22, 0.07)  # Of the work. With ramp, and without.


class TurnFigures(Frozen):
    land_drops: Chance  # That on every turn so far, as many lands had been played as turns.
    mana: Distribution  # What was spent this turn, and what was left over.
    mana_spent: Distribution
    commander: Chance | None  # For a player who aims to cast one by then. None if there is none.


class Goldfished(NamedTuple):
    player: Player
    turns: Sequence[dict[int, TurnFigures]]  # With the ramp and, if there is any, without.


def goldfished(
    policy: Policy, evaluator: Evaluator, turns: range, *, second: bool, has_ramp: bool
) -> Goldfished:
    """The player plans for a week of turns, whichever are shown."""
    skips = (False, True) if has_ramp else (False,)
    commanders = [f'"{policy.cards.name_of(card)}"' for card in policy.cards.commanders]

    def cases(last: int) -> list[Case]:
        problem = replace(policy.scoring(last, second=second), horizon=WEEK)
        return [Case(replace(problem, skips_ramp=each), policy.copies) for each in skips]

    def casting(turn: int) -> dict[bool, list[Case]]:
        problem = policy.paying_for(commanders, turn, second=second)
        return {each: [Case(replace(problem, skips_ramp=each), policy.copies)] for each in skips}

    weeks = cases(WEEK)
    wholes = cases(turns[-1]) if turns[-1] > WEEK else weeks
    coach = evaluator.coach(weeks, _LEARNING, wholes)
    players = [coach.player(each) for each in wholes]
    commander = evaluator.by_turn(turns, casting, share=_COMMANDER) if commanders else {}
    found = []
    for skip, week, player in zip(skips, weeks, players, strict=True):
        pace = player.pace if wholes is weeks else coach.player(week).pace
        games = games_in(evaluator.work * _PLAYING[skip], pace, _MOST_GAMES)
        tally, sample = _tallied(player, evaluator.sampler, games, chunk_of(pace))
        found.append(
            {
                turn: TurnFigures(
                    land_drops=Chance(estimate=sample.share(int(drops[1]), sample.trials)),
                    mana=_number(made, sample),
                    mana_spent=_number(spent, sample),
                    commander=commander[turn, skip][0].chance if commander else None,
                )
                for turn in turns
                for drops, made, spent in [tally[turn - 1]]
            }
        )
    return Goldfished(players[0], found)


def _tally(shared: tuple[Player, int], seed: int, at: int, games: int) -> Array:
    """For each turn, the games with each value of: no land drop missed, mana, and mana spent."""
    player, chunk = shared
    last = len(player.problem.draws)
    turns = player.play(seed, chunk_games(at, chunk, games), Room(turns=last)).turns
    is_on_course = turns["lands_played"].cumsum(axis=1) > np.arange(last)
    figures = np.stack([is_on_course.cumprod(axis=1), turns["mana"], turns["spent"]], axis=2)
    cells = figures + (MOST_MANA + 1) * np.arange(3 * last).reshape(last, 3)
    return np.bincount(cells.ravel(), minlength=(MOST_MANA + 1) * 3 * last).reshape(last, 3, -1)


def _tallied(player: Player, sampler: Sampler, games: int, chunk: int) -> tuple[Array, Sample]:
    def margin(tally: Array, sample: Sample) -> float:
        return max(sample.share(each, sample.trials).margin for each in tally[:, 0, 1].tolist())

    return sampler.sample(
        _tally, (player, chunk), chunk=chunk, usual=games, margin=margin, task="Playing"
    )


def _number(games: Array, sample: Sample) -> Distribution:
    return Distribution(ways={at: n for at, n in enumerate(games.tolist()) if n}, sample=sample)
