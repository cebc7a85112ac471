"""Playing several decks on the same shuffles, so that their differences have little noise."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from deckodds.decide.play.simulated.player import SimulatedPlayer, first_game
from deckodds.model.estimates import Estimate
from deckodds.play.problem import Problem
from deckodds.simulate.sampling import Sampler
from deckodds.stats.intervals import Sample

Array = Any

_CHUNK = 2500


class Relisted(NamedTuple):
    cards: list[int]  # At each place of the list.
    new_places: list[int]


def relisted(base: Sequence[int], copies: Sequence[int]) -> Relisted:
    """A deck as a list, in which each card that it shares with `base` has the same place."""
    added = [card for card, more in enumerate(copies) for _ in range(more - base[card])]
    places: list[int | None] = [
        card if nth < copies[card] else None
        for card, count in enumerate(base)
        for nth in range(count)
    ]
    places += [None] * (sum(copies) - len(places))
    added += [card for card in places[sum(copies) :] if card is not None]
    new_places = [at for at, card in enumerate(places[: sum(copies)]) if card is None]
    filled = dict(zip(new_places, added, strict=True))
    cards = [filled[at] if card is None else card for at, card in enumerate(places[: sum(copies)])]
    return Relisted(cards, new_places)


def players_sharing(
    decks: Sequence[tuple[Problem, Sequence[int]]], *, plays_everything: bool = False
) -> list[SimulatedPlayer]:
    """A player for each deck, with a plan of its own. The decks must number their cards alike."""
    return [
        SimulatedPlayer(problem, copies, plays_everything=plays_everything).with_list(
            *relisted(decks[0][1], copies)
        )
        for problem, copies in decks
    ]


@dataclass(frozen=True)
class Standings:
    """Totals over the same games for each of some decks.

    A game's value is its score, or whether it was won. Only the games that meet a problem's
    condition count, so a deck's figure is the ratio of its values to its counted games.
    """

    games: int
    totals: Array  # The values of each deck, and then the counted games of each.
    products: Array  # The totals of the products of any two of those.
    card_scores: Array  # For each deck, what each class of card added to its scores.

    def plus(self, more: "Standings") -> "Standings":
        return Standings(*(mine + vars(more)[name] for name, mine in vars(self).items()))

    def only(self, decks: Sequence[int]) -> "Standings":
        rows = [*decks, *(deck + self.decks for deck in decks)]
        products = self.products[np.ix_(rows, rows)]
        return Standings(self.games, self.totals[rows], products, self.card_scores[[*decks]])

    @property
    def decks(self) -> int:
        return len(self.totals) // 2

    def counted(self, deck: int) -> int:
        return int(self.totals[self.decks + deck])

    def mean(self, deck: int) -> float:
        return float(self.totals[deck] / max(self.counted(deck), 1))

    def variance(self, deck: int, other: int | None = None) -> float:
        """For one game: of a deck's figure, or of its lead over another. By the delta method."""
        weights = np.zeros(len(self.totals))
        for each, sign in ((deck, 1), (other, -1)):
            if each is not None:
                scale = sign * self.games / max(self.counted(each), 1)
                weights[each] += scale
                weights[self.decks + each] -= scale * self.mean(each)
        used = np.flatnonzero(weights)
        square = weights[used] @ self.products[np.ix_(used, used)] @ weights[used]
        return max(float(square) / self.games, 0)

    def chance(self, deck: int, seed: int) -> Estimate:
        return Sample(self.games, seed).share(int(self.totals[deck]), self.counted(deck))

    def score(self, deck: int, seed: int) -> Estimate:
        return Sample(self.games, seed).mean(self.mean(deck), self.variance(deck), self.games, 1)

    def lead(self, deck: int, other: int, seed: int) -> Estimate:
        """How far one deck's figure is above another's."""
        gap, variance = self.mean(deck) - self.mean(other), self.variance(deck, other)
        return Sample(self.games, seed).mean(gap, variance, self.games, 1)


def play_all(players: Sequence[SimulatedPlayer], seed: int, first: int, number: int) -> Standings:
    rows = np.zeros((2 * len(players), number))
    card_scores = np.zeros((len(players), max(len(p.play_book.classes) for p in players)))
    for at, player in enumerate(players):
        outcomes, desk = player.play(seed, first, number)
        keeps_score = player.book.plays_everything
        rows[at] = outcomes.score if keeps_score else outcomes.won & outcomes.is_within
        rows[len(players) + at] = outcomes.is_within
        if keeps_score:
            card_scores[at] = desk.class_score[: card_scores.shape[1]]
    # These are whole numbers far below 2^53, so the order of the sums makes no difference.
    return Standings(number, rows.sum(axis=1), np.einsum("ik,jk", rows, rows), card_scores)


def _play_chunk(players: Sequence[SimulatedPlayer], seed: int, index: int, games: int) -> Standings:
    return play_all(players, seed, first_game(players[0], index), games)


def measure(players: Sequence[SimulatedPlayer], sampler: Sampler, usual: int) -> Standings:
    """The figures to report. `precision` is for each deck's lead over the first."""

    def margin(standings: Standings, sample: Sample) -> float:
        leads = [standings.lead(at, 0, sample.seed) for at in range(1, len(players))]
        return max((each.margin for each in leads), default=0)

    chunk = min(players[0].chunk, _CHUNK)
    return sampler.sample(
        _play_chunk, tuple(players), chunk=chunk, usual=usual, margin=margin, merge=Standings.plus
    ).tally
