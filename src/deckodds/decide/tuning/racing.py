"""Finding the best of some decks by simulation: play them all, and drop those that fall behind."""

import math
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing
from functools import partial, reduce
from typing import Generic, NamedTuple, TypeVar

from deckodds.play.evaluator import Evaluator, Value
from deckodds.play.player.coach import Coach
from deckodds.play.player.player import Player, TakingSides
from deckodds.play.problem import Case
from deckodds.play.standings import Standings, play_all

Entry = TypeVar("Entry", bound=Hashable)

_BEHIND = 2.5  # Standard errors. A deck that is so far behind the leader is dropped.
_FEWEST, _FIRST_ROUND = 20, 1000  # Games. Each later round doubles the number played.
_MOST_SURVEYED = 40_000
_PIECE_WORK = 400_000  # Of a worker's job.
_RACE_GAMES = 2**62  # The number of a race's first game. Reported figures use other games.


class Target(NamedTuple, Generic[Entry]):
    """In place of the highest figure: the least `cost` among the decks that reach a chance."""

    chance: float
    cost: Callable[[Entry], int]


class Race(Generic[Entry]):
    """Ctrl-C ends a race with the order so far, and sets `sampler.interrupted`."""

    def __init__(
        self,
        coach: Coach,
        listed: Sequence[Case],
        copies: Callable[[Entry], Sequence[int]],
        evaluator: Evaluator,
        share: float,
        target: Target[Entry] | None = None,
    ) -> None:
        """All races together take a share of the work.

        The decks differ from the one `listed`, which has a case for each side that it is played on.
        """
        self._coach, self._sides, self._copies = coach, list(map(coach.player, listed)), copies
        self._pace = sum(each.pace for each in self._sides) / len(listed)
        self._sampler, self._target = evaluator.sampler, target
        self._allowed, self._done, self._next_game = share * evaluator.work, 0, _RACE_GAMES
        self.tried: set[Entry] = set()
        self._sampler.used = True

    def player_of(self, entry: Entry) -> Player:
        first, *second = (self._coach.relisted(each, self._copies(entry)) for each in self._sides)
        return TakingSides(**vars(first), second=second[0]) if second else first

    def run(
        self,
        entries: Sequence[Entry],
        share: float = 1,
        goes_on: Callable[[list[Entry]], bool] = bool,
    ) -> list[Entry]:
        """The entries, best first, after a share of the work. Earlier ones win a tie.

        It ends sooner unless it `goes_on` with those that are still in the race.
        """
        self.tried.update(entries)
        alive, dropped, standings = list(entries), list[Entry](), None
        stop, pace = min(self._done + share * self._allowed, self._allowed), self._pace
        with self._sampler.interruptible():
            players = [self.player_of(entry) for entry in alive]
            while len(alive) > 1 and (not standings or (self._done < stop and goes_on(alive))):
                affordable = int((stop - self._done) / (pace * len(alive)))
                games = (
                    min(standings.games, affordable)
                    if standings
                    else min(_FIRST_ROUND, affordable // 2)
                )
                more = self._play(players, max(games, _FEWEST), pace)
                pace = more.work / (more.games * len(alive))
                standings = standings.plus(more) if standings else more
                order = self._ranked(alive, standings)
                kept = [at for at in order if not self._is_beaten(at, order[0], alive, standings)]
                dropped[:0] = [alive[at] for at in order if at not in kept]
                alive, players = [alive[at] for at in kept], [players[at] for at in kept]
                standings = standings.only(kept)
        return alive + dropped

    def survey(self, teams: Sequence[Sequence[Entry]], share: float) -> Standings:
        """The teams take turns to play, and the decks at one place in each count as one."""
        players = [list(map(self.player_of, team)) for team in teams]
        pace, stop = self._pace, self._done + share * self._allowed
        found = reduce(Standings.plus, [self._play(team, _FEWEST, pace) for team in players])
        games = int((stop - self._done) * found.games / found.work / len(teams))
        for team in players if games > _FEWEST and len(teams[0]) > 1 else ():
            found = found.plus(self._play(team, min(games, _MOST_SURVEYED // len(teams)), pace / 4))
        return found

    def _play(self, players: Sequence[Player], number: int, pace: float) -> Standings:
        games = range(self._next_game, self._next_game + number)
        piece = max(1, min(int(_PIECE_WORK / (pace * len(players))), -(-number // 4)))
        jobs = [(self._sampler.seed, games[at:][:piece]) for at in range(0, number, piece)]
        self._next_game = games.stop

        def check() -> None:
            self._sampler.run.check("Racing decks", min(self._done / self._allowed, 1))

        job = partial(play_all, skips=True)
        with closing(self._sampler.workers.map(job, tuple(players), jobs, check)) as results:
            standings = reduce(Standings.plus, results)
        self._done += standings.work
        return standings

    def _ranked(self, entries: Sequence[Entry], standings: Standings) -> list[int]:
        def rank(at: int) -> tuple[bool, int, float]:
            mean, target = standings.mean(at), self._target
            if target and mean >= target.chance:
                return False, target.cost(entries[at]), -mean
            return True, 0, -mean

        return sorted(range(len(entries)), key=rank)

    def _is_beaten(self, at: int, leader: int, entries: Sequence[Entry], found: Standings) -> bool:
        def margin(deck: int, other: int | None = None) -> float:
            # A rare difference may not have shown at all yet, so a margin is never 0.
            variance = found.variance(deck, other) + 1 / found.games
            return _BEHIND * math.sqrt(variance / found.games)

        target = self._target
        if target and found.mean(leader) >= target.chance:
            extra = target.cost(entries[at]) - target.cost(entries[leader])
            if extra > 0:
                return found.mean(leader) - margin(leader) >= target.chance
            if extra < 0:
                return found.mean(at) + margin(at) < target.chance
        return found.mean(leader) - found.mean(at) > margin(at, leader)

    def climb(
        self, start: Entry, neighbours: Callable[[Entry], Sequence[Entry]], share: float
    ) -> list[Entry]:
        """Move to a clearly better deck nearby until there is none, and give the last order."""
        order, seen = [start], {start}
        while not self._sampler.interrupted and self._done < self._allowed:
            near = [here := order[0], *(each for each in neighbours(here) if each not in seen)]
            order = self.run(near, share, lambda alive: not seen.isdisjoint(alive))
            if order[0] == here:
                break
            seen.add(order[0])
        return order


MOST_RACED = 300  # Decks. Among more, the search climbs from the list as it is.

_LEARNING, _RACING, _MEASURING = 0.2, 0.45, 0.35  # Shares of the work.


class SimulatedTuning(Generic[Entry]):
    def __init__(
        self,
        listed: Sequence[Case],
        most: Sequence[int],
        copies: Callable[[Entry], Sequence[int]],
        evaluator: Evaluator,
        target: Target[Entry] | None = None,
    ) -> None:
        """One player serves every deck. It practises the list, and one halfway to the `most`."""
        fuller = [(a + b + 1) // 2 for a, b in zip(listed[0].copies, most, strict=True)]
        coach = evaluator.coach(
            [*listed, *(each._replace(copies=fuller) for each in listed)], _LEARNING
        )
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
