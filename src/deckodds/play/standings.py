"""Playing several lists on the same shuffles, so that their differences have little noise."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from deckodds.model.estimates import Estimate
from deckodds.play.player.dealing import PLACE_BITS
from deckodds.play.player.player import Array, Player, Room, numbered
from deckodds.stats.intervals import Sample

# The columns of `Standings.tallies`. What each class of card added to the scores follows.
_WINS, _MULLIGANS, _CARDS_KEPT, _CARD_SCORES = range(4)
_CALL_WORK = 1500  # Of each entry into the kernel.


@dataclass(frozen=True)
class Standings:
    """Totals over the same games for each of some lists.

    A game's value is its score, or whether it was won. Only the games that meet a problem's
    condition count, so a list's figure is the ratio of its values to its counted games.
    """

    games: int
    totals: Array  # The values of each list, and then the counted games of each.
    products: Array  # The totals of the products of any two of those.
    tallies: Array  # A row for each list.
    work: int = 0

    @classmethod
    def of(
        cls, values: Sequence[Array], counted: Sequence[Array], tallies: Array, work: int = 0
    ) -> "Standings":
        rows = np.array([*values, *counted], float)
        # These are whole numbers far below 2^53, so the order of the sums makes no difference.
        return cls(rows.shape[1], rows.sum(axis=1), np.einsum("ik,jk", rows, rows), tallies, work)

    def plus(self, more: "Standings") -> "Standings":
        return Standings(*(mine + vars(more)[name] for name, mine in vars(self).items()))

    def only(self, decks: Sequence[int]) -> "Standings":
        rows = [*decks, *(deck + self.decks for deck in decks)]
        products = self.products[np.ix_(rows, rows)]
        return Standings(self.games, self.totals[rows], products, self.tallies[[*decks]])

    @property
    def decks(self) -> int:
        return len(self.totals) // 2

    def counted(self, deck: int) -> int:
        return int(self.totals[self.decks + deck])

    def mean(self, deck: int) -> float:
        return float(self.totals[deck] / max(self.counted(deck), 1))

    def variance(self, deck: int, other: int | None = None) -> float:
        """For one game: of a list's figure, or of its lead over another. By the delta method."""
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

    def outright(self, deck: int, seed: int) -> Estimate:
        """The chance of the goal among all games, whether or not they count."""
        return Sample(self.games, seed).share(int(self.tallies[deck, _WINS]), self.games)

    def condition(self, deck: int, seed: int) -> Estimate:
        return Sample(self.games, seed).share(self.counted(deck), self.games)

    def mulligan_rate(self, deck: int, seed: int) -> Estimate:
        return Sample(self.games, seed).share(int(self.tallies[deck, _MULLIGANS]), self.games)

    def mean_hand(self, deck: int) -> float:
        return int(self.tallies[deck, _CARDS_KEPT]) / self.games

    def card_score(self, deck: int, card_class: int) -> float:
        """What a class of card adds to the mean score."""
        return int(self.tallies[deck, _CARD_SCORES + card_class]) / self.games

    def score(self, deck: int, seed: int) -> Estimate:
        return Sample(self.games, seed).mean(self.mean(deck), self.variance(deck), self.games, 1)

    def lead(self, deck: int, other: int, seed: int) -> Estimate:
        """How far one list's figure is above another's."""
        gap, variance = self.mean(deck) - self.mean(other), self.variance(deck, other)
        return Sample(self.games, seed).mean(gap, variance, self.games, 1)


def play_all(
    players: Sequence[Player], seed: int, games: range, *, skips: bool = False
) -> Standings:
    """With `skips`, a later list plays only the games that its changes are likely to touch.

    That is several times quicker, and nearly right: enough to race lists, but not to report on.
    """
    room = Room(classes=max(len(each.rules.classes) for each in players))
    first = players[0].play(seed, games, room)
    values, counted, tallies, work = [], [], [], 0
    for at, player in enumerate(players):
        played, outcomes = first, first.outcomes
        if at:
            again = _touched(players[0], player, outcomes) if skips else np.ones(len(games), bool)
            played, outcomes = (player.play(seed, numbered(games)[again], room), outcomes.copy())
            outcomes[again] = played.outcomes
        won, is_within = outcomes["won"], outcomes["is_within"]
        work += played.work + _CALL_WORK
        values.append(outcomes["score"] if player.problem.is_scored else won & is_within)
        counted.append(is_within)
        mulligans = np.count_nonzero(outcomes["mulligans"])
        tallies.append([won.sum(), mulligans, outcomes["hand"].sum(), *played.scores])
    return Standings.of(values, counted, np.array(tallies), work)


def _touched(first: Player, other: Player, outcomes: Array) -> Array:
    """The games that reached a changed place, or that searched for a card of which few are left."""
    one, two = first.task["deal"][0], other.task["deal"][0]
    if one["size"] != two["size"]:
        return np.ones(len(outcomes), bool)
    places = np.zeros(PLACE_BITS, bool)
    places[np.flatnonzero(one["places"]["card"] != two["places"]["card"]) % PLACE_BITS] = True
    touched = (outcomes["reached"] & np.packbits(places, bitorder="little").view("<i8")).any(axis=1)
    is_scarce = (one["copies"] != two["copies"]) & (np.minimum(one["copies"], two["copies"]) < 2)
    if any(first.rules.sought >> card & 1 for card in np.flatnonzero(is_scarce).tolist()):
        touched |= outcomes["has_searched"]
    return touched
