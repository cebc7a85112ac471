"""A simulated game, told play by play from what changed between its snapshots."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count, groupby, islice, pairwise, zip_longest
from typing import NamedTuple

from deckodds.cards.phrases import made_in_words
from deckodds.model.cards import members
from deckodds.model.errors import LimitError
from deckodds.model.frozen import Frozen
from deckodds.model.option_names import flag
from deckodds.model.results import Keys
from deckodds.play.compiled_parts import NOTHING, Action
from deckodds.play.machine import state as s
from deckodds.play.machine.tables import MAIN_AT
from deckodds.play.player.player import Array, Player, Room

_MOST_EVENTS = 5000

# The words for a card that moves, by where it goes, and then by where it came from.
_INTO_PLAY = {s.LIBRARY: "find {} into play", s.SEEN: "take {} into play", None: "put {} into play"}
_MOVES: dict[int, dict[int | None, str]] = {
    s.HAND: {s.LIBRARY: "draw {}", s.TOP: "draw {}", s.SEEN: "take {}", None: "return {}"},
    s.BATTLEFIELD: _INTO_PLAY,
    s.GRAVEYARD: {
        s.HAND: "discard {}",
        s.BATTLEFIELD: "sacrifice {}",
        s.ATTACHED: "discard {}",
        None: "mill {}",
    },
    s.EXILE: dict.fromkeys((s.HAND, s.GRAVEYARD, s.BATTLEFIELD, s.LIBRARY, s.SEEN), "exile {}"),
    s.ATTACHED: {None: "exile {} under it"},
    s.UNDER: {None: "evolve {}"},
    s.ASIDE: {None: "exile {} for later"},
    s.FREE: {None: "reveal {} to cast"},
    s.LENT: {s.LENT_LONGER: "", None: "exile {} to play"},
    s.LENT_LONGER: {None: "exile {} to play"},
    s.TOP: {s.LIBRARY: "find {} on top", s.HAND: "put back {}", None: "keep {} on top"},
    s.BOTTOM: {None: "bottom {}"},
    s.LIBRARY: {
        s.HAND: "shuffle away {}",
        s.SEEN: "shuffle away {}",
        s.GRAVEYARD: "shuffle away {}",
        s.BATTLEFIELD: "shuffle away {}",
    },
}


class ShownTurn(Frozen):
    turn: int
    drawn: tuple[str, ...]  # Before the first play.
    plays: tuple[str, ...]  # Each in words, with what it found or drew.
    mana: int | None  # None in a game with no mana.
    mana_spent: int | None


class ShownGame(Frozen):
    json = Keys(if_any=("setup",))

    sent_back: tuple[tuple[str, ...], ...]  # The hands that were not kept.
    hand: tuple[str, ...]  # As it was dealt.
    bottom: tuple[str, ...]  # Those of its cards that went to the bottom.
    turns: tuple[ShownTurn, ...]
    setup: tuple[str, ...] = ()  # What was done with the hand before the first turn.


def shown_games(
    player: Player,
    name_of: Callable[[int], str],
    seed: int,
    games: int,
    words: Mapping[str, str] | None = None,
) -> list[ShownGame]:
    """The first games that a seed stands for, of those whose hand can be kept.

    `name_of` names a card of the rules. A game with no mana gives `words` to say for Magic's.
    """

    def is_played(number: int) -> bool:
        dealt = player.play(seed, range(number, number + 1), only_judges=True)
        return bool(dealt.outcomes["is_within"][0])

    numbers = islice(filter(is_played, count()), games)
    return [_game(player, _Teller(player, name_of, words), seed, each) for each in numbers]


def _game(player: Player, teller: "_Teller", seed: int, number: int) -> ShownGame:
    room = Room(hand=player.problem.hand)
    whole = room._replace(turns=len(player.problem.draws), snapshots=_MOST_EVENTS)
    played = player.play(seed, game := range(number, number + 1), whole)
    if len(played.snapshots) == _MOST_EVENTS:
        fix = f"Leave out {flag('show')}, or play fewer turns."
        raise LimitError(f"A game has over {_MOST_EVENTS:,} events, too many to show.", fix)
    hands = [
        player.play(seed, game, room, round_=at, only_judges=True).hands
        for at in range(played.outcomes["mulligans"][0])
    ]
    hands.append(played.hands)
    *sent_back, hand = [tuple(map(teller.name, each[0, ::-1].tolist())) for each in hands]
    for before, after in pairwise(played.snapshots):
        teller.hear(before["game"], int(before["option"]), int(before["card"]), after["game"])
    first = next(each for each in played.snapshots["game"] if each["turn"])
    return ShownGame(
        sent_back=tuple(sent_back),
        hand=hand,
        bottom=tuple(teller.name(row.card) for row in _rows(first) if row.zone == s.BOTTOM),
        setup=tuple(play.outcome for play in teller.plays.get(0, ())),
        turns=tuple(
            ShownTurn(
                turn=turn,
                drawn=tuple(teller.drawn.get(turn, ())),
                plays=tuple(str(p) for p in teller.plays.get(turn, ()) if p.is_worth_telling),
                mana=int(figures["mana"]) if teller.has_mana else None,
                mana_spent=int(figures["spent"]) if teller.has_mana else None,
            )
            for turn, figures in enumerate(played.turns[0], 1)
        ),
    )


class _Row(NamedTuple):
    card: int = 0
    piece: int = 0
    zone: int = s.LIBRARY
    is_tapped: bool = False
    host: int = 0
    counters: int = 0


def _rows(game: Array) -> list[_Row]:
    rows = game["rows"][: game["size"]][list(_Row._fields)].tolist()
    return [_Row() if row.zone == s.STACK else row for row in map(_Row._make, rows)]


def _changes(before: Array, after: Array) -> Iterator[tuple[_Row, _Row]]:
    for old, new in zip_longest(_rows(before), _rows(after), fillvalue=_Row()):
        if old.card != new.card and s.LIBRARY not in (old.zone, new.zone):  # The row was reused.
            yield from ((old, _Row()), (_Row(), new))
        elif old.zone != new.zone and old.zone != s.BEING_PLAYED:
            yield old, new


@dataclass
class _Play:
    words: str
    results: list[tuple[str, str]] = field(default_factory=list)  # Each a verb, and its object.

    @property
    def is_worth_telling(self) -> bool:
        return bool(self.results) or not self.words.startswith("tap ")

    @property
    def outcome(self) -> str:
        runs = groupby(self.results, key=lambda result: result[0])
        return ", ".join(f"{verb} {' and '.join(what for _, what in run)}" for verb, run in runs)

    def attach_to(self, host: str) -> None:
        """Say where a card went, just after it is said to be attached."""
        verbs = pairwise([*(verb for verb, _ in self.results), ""])
        ends = (at for at, (a, b) in enumerate(verbs, 1) if a == "attach" and b not in (a, "to"))
        self.results.insert(next(ends, len(self.results)), ("to", host))

    def __str__(self) -> str:
        return f"{self.words} ({self.outcome})" if self.results else self.words


class _Teller:
    def __init__(
        self, player: Player, name_of: Callable[[int], str], words: Mapping[str, str] | None
    ) -> None:
        self._rules, self._name_of = player.rules, name_of
        self.has_mana, self._own_words = words is None, words or {}
        self._steps = player.setup["tables"]["instructions"][0]
        self._actions = player.setup["tables"]["actions"][0]
        self.drawn: dict[int, list[str]] = {}  # By turn.
        self.plays: dict[int, list[_Play]] = {}
        self._marked = NOTHING  # A row.

    def name(self, card_class: int) -> str:
        return self._name_of(next(members(self._rules.classes[card_class])))

    def _name_of_row(self, row: _Row) -> str:
        is_token = row.card == NOTHING
        return made_in_words(self._rules.traits_of(row.piece)) if is_token else self.name(row.card)

    def hear(self, before: Array, option: int, card: int, after: Array) -> None:
        """`card` is the unseen card that came in between, if one did."""
        turn, changes = int(after["turn"]), list(_changes(before, after))
        is_seen = card >= 0 and self._steps[before["at"]]["to"] == s.SEEN
        if is_seen and not any(old.zone == s.LIBRARY and new.card == card for old, new in changes):
            changes.append((_Row(card, zone=s.SEEN), _Row()))  # It went back before any snapshot.
        plays, is_choice = self.plays.setdefault(turn, []), option >= 0
        if is_choice and before["at"] == MAIN_AT:
            action, is_choice = self._rules.actions[option], False
            plays.append(_Play(self._words_for(action)))
            if action.source == NOTHING or action.sacrifices:
                zones = int(self._actions[option]["zones"])
                own = [c for c in changes if c[0].card == action.card and zones >> c[0].zone & 1]
                plays[-1].words += self._tapped(own[0][1]) if own else ""
                changes = [each for each in changes if not own or each is not own[0]]
        # A card that is left on top may be drawn before the next snapshot.
        sorts = self._steps[before["at"]]["to"] == s.TOP
        changes.sort(key=lambda change: (change[1].zone == s.HAND) == sorts)
        if not self.has_mana:
            changes.sort(key=lambda change: change[1].zone != s.ATTACHED)
        for old, new in changes:
            name = self._name_of_row(old if new.zone == s.LIBRARY else new)
            ways = _MOVES.get(new.zone, {})
            words = ways.get(old.zone, ways.get(None))
            if NOTHING in (old.card, new.card):
                words = "create {}" if new.card == NOTHING else "sacrifice {}"
            if is_choice and (old.zone, new.zone) == (s.LIBRARY, s.HAND):
                words = "find {}"
            elif sorts and new.zone == s.HAND:
                words = "draw {}"
            is_setup = not before["turn"] and not self.has_mana and words != "draw {}"
            if words == "draw {}" and not plays:
                self.drawn.setdefault(turn, []).append(name)
            elif (before["turn"] or is_setup) and (
                words := self._own_words.get(words or "", words)
            ):
                told = self.plays.setdefault(0, []) if is_setup else plays
                told += [] if told else [_Play("as the turn begins")]
                verb, _, rest = words.partition(" {}")
                told[-1].results.append((verb, name + rest + self._tapped(new)))
        if "mark {}" in self._own_words:
            self._hear_of_the_table(before, after)

    def _hear_of_the_table(self, before: Array, after: Array) -> None:
        """What cards were attached to, and which permanent has come to have the one counter."""
        rows, plays = _rows(after), self.plays.get(int(before["turn"]), [])
        for old, new in zip_longest(_rows(before), rows, fillvalue=_Row()):
            if new.zone == s.ATTACHED and old.zone != s.ATTACHED:
                plays[-1].attach_to(self.name(rows[new.host].card))
        marked = [at for at, row in enumerate(rows) if row.zone == s.BATTLEFIELD and row.counters]
        if after["at"] == MAIN_AT and marked and marked[0] != self._marked:
            was, self._marked = rows[self._marked], marked[0]
            if before["turn"] and plays and not (was.zone == s.UNDER and was.host == marked[0]):
                verb, _, rest = self._own_words["mark {}"].partition(" {}")
                plays[-1].results.append((verb, self.name(rows[marked[0]].card) + rest))

    def _tapped(self, row: _Row) -> str:
        traits = self._rules.traits_of(row.piece) if row.zone == s.BATTLEFIELD else frozenset()
        return " tapped" if row.is_tapped and traits & {"land", "creature"} == {"land"} else ""

    def _words_for(self, action: Action) -> str:
        name = self._name_of_row(_Row(action.card, action.source))
        if not self.has_mana:
            words = action.name or "play"
            return words.replace("{}", name) if "{}" in words else f"{words} {name}"
        if action.source != NOTHING:
            if all(op.kind == "add" for op in action.ops):
                return f"{'use up' if action.sacrifices else 'tap'} {name} for mana"
            return f"{action.name or ('sacrifice' if action.sacrifices else 'use')} {name}"
        if action.kind == "ability":
            return f"{action.name or 'use'} {name}"
        if action.name:
            name = action.name if action.name in name else f"{name} ({action.name})"
        return f"{'play' if action.kind == 'land' else 'cast'} {name}"
