"""A Magic deck's first turns, for a player whose only aim is to cast spells."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from deckodds.cards.program import Ability, CardProgram, Rules, Step, Way
from deckodds.decide.play.simulated.player import SimulatedPlayer, first_game
from deckodds.decide.play.simulated.records import Array
from deckodds.model.results import Chance, Distribution
from deckodds.play.problem import Problem
from deckodds.simulate.sampling import Sampler
from deckodds.stats.intervals import Sample

USUAL_GAMES = 50_000  # The 95% interval of any chance is then within half a point.

_LAND_WORDS = {"land", "basic", "plains", "island", "swamp", "mountain", "forest", "gate", "desert"}


@dataclass(frozen=True, kw_only=True)
class TurnFigures:
    land_drops: Chance  # That a land was played on every turn so far.
    mana: Distribution  # What was spent this turn, and what was left over.
    mana_spent: Distribution
    commander: Chance | None  # That one was cast by then. None if the deck has no commander.


class Goldfished(NamedTuple):
    turns: Sequence[TurnFigures]  # From the first.
    mulligan_rate: Chance
    mean_hand: float


class _Tally(NamedTuple):
    """Counts of games. The arrays have a row for each turn, from the first."""

    no_land_missed: Array
    commander_cast: Array
    mana_made: Array
    mana_spent: Array
    mulliganed: int
    cards_kept: int

    def plus(self, other: "_Tally") -> "_Tally":
        return _Tally(*(mine + more for mine, more in zip(self, other, strict=True)))


def _tally(player: SimulatedPlayer, seed: int, index: int, number: int) -> _Tally:
    """A job for a Sampler: the games of one chunk."""
    outcomes, desk = player.play(seed, first_game(player, index), number)
    turns = slice(1, int(player.book.last_turn) + 1)
    return _Tally(
        no_land_missed=np.array(desk.no_land_missed[turns]),
        commander_cast=np.array(desk.commander_cast[turns]),
        mana_made=np.array(desk.mana_made[turns]),
        mana_spent=np.array(desk.mana_spent[turns]),
        mulliganed=int(np.count_nonzero(outcomes.mulligans)),
        cards_kept=int(outcomes.hand.sum()),
    )


def _widest_margin(tally: _Tally, sample: Sample) -> float:
    counts = [*tally.no_land_missed.tolist(), *tally.commander_cast.tolist()]
    return max(sample.share(count, sample.trials).margin for count in counts)


def play_many(player: SimulatedPlayer, sampler: Sampler) -> Goldfished:
    tally, sample = sampler.sample(
        _tally,
        player,
        chunk=player.chunk,
        usual=USUAL_GAMES,
        margin=_widest_margin,
        merge=_Tally.plus,
    )

    def chance(games: int) -> Chance:
        return Chance(estimate=sample.share(int(games), sample.trials))

    def number(games: Array) -> Distribution:
        counts = enumerate(games.tolist())
        return Distribution(ways={value: n for value, n in counts if n}, sample=sample)

    turns = [
        TurnFigures(
            land_drops=chance(drops),
            mana=number(made),
            mana_spent=number(spent),
            commander=chance(cast) if player.play_book.commanders else None,
        )
        for drops, cast, made, spent in zip(*tally[:4], strict=True)
    ]
    return Goldfished(turns, chance(tally.mulliganed), tally.cards_kept / sample.trials)


def ramp_cards(rules: Rules) -> list[int]:
    """The shuffled cards that, when cast, give more mana than a land a turn would."""
    return [
        card
        for card, program in sorted(rules.cards.items())
        if card not in rules.commanders and any(map(_is_ramp, program.ways))
    ]


def without_ramp(problem: Problem) -> Problem:
    """The same deck, in which no ramp is ever cast."""
    assert problem.rules
    cards = dict(problem.rules.cards)
    for card in ramp_cards(problem.rules):
        ways = tuple(way for way in cards[card].ways if not _is_ramp(way))
        cards[card] = CardProgram(cards[card].traits, ways)
    return replace(problem, rules=replace(problem.rules, cards=cards))


def _is_ramp(way: Way) -> bool:
    if way.kind == "land":
        return False
    steps = list(way.steps)
    if permanent := way.permanent:
        if permanent.makes or permanent.extra_lands or permanent.discounts:
            return True
        steps += [step for each in permanent.triggers for step in each.steps]
        steps += [step for each in permanent.abilities if not _filters(each) for step in each.steps]
    return any(map(_gives_mana, steps))


def _filters(ability: Ability) -> bool:
    """Whether it only changes the colour of mana."""
    only_adds = all(step.kind == "add" and step.per is None for step in ability.steps)
    return only_adds and sum(len(step.mana) for step in ability.steps) <= ability.cost.total


def _gives_mana(step: Step) -> bool:
    if step.to not in ("play", "tapped"):
        return step.kind in ("add", "extra land")
    if isinstance(step.cards, tuple):
        return any(kind & _LAND_WORDS for kind in step.cards)
    return step.to == "tapped"  # Among an effect's steps, that is `land tapped`.
