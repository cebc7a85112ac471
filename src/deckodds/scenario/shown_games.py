"""A simulated game's log, told play by play."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby

from deckodds.decide.play.simulated import records as k
from deckodds.decide.play.simulated.player import SimulatedPlayer
from deckodds.model.cards import members
from deckodds.model.errors import LimitError
from deckodds.model.option_names import flag
from deckodds.play.compiled_rules import NOTHING, Action

_VERBS = {k.SEARCH: "find", k.TAKE: "take", k.DEPLOY: "put", k.ARRANGE: "keep"}
_PLACES = {
    k.TO_PLAY: " into play",
    k.TO_TAPPED: " into play",
    k.TO_TOP: " on top",
    k.TO_GRAVEYARD: " to the graveyard",
}
_LEAVING = {k.TO_GRAVEYARD: "discard", k.TO_BOTTOM: "bottom", k.TO_SHUFFLE: "shuffle away"}


@dataclass(frozen=True, kw_only=True)
class ShownTurn:
    turn: int
    drawn: tuple[str, ...]  # Before the first play.
    plays: tuple[str, ...]  # Each in words, with what it found or drew.
    mana: int
    mana_spent: int


@dataclass(frozen=True, kw_only=True)
class ShownGame:
    sent_back: tuple[tuple[str, ...], ...]  # The hands that were not kept.
    hand: tuple[str, ...]  # As it was dealt.
    bottom: tuple[str, ...]  # Those of its cards that went to the bottom.
    turns: tuple[ShownTurn, ...]


def shown_game(
    player: SimulatedPlayer, name_of: Callable[[int], str], seed: int, number: int
) -> ShownGame:
    """One of the games that a seed stands for. `name_of` names a card of the rules."""
    desk = player.play(seed, number, 1, logs=True).desk
    if desk.logged == k.LOG_LENGTH:
        fix = f"Leave out {flag('show')}, or play fewer turns."
        raise LimitError(f"A game has over {k.LOG_LENGTH:,} events, too many to show.", fix)
    teller = _Teller(player, name_of)
    for event, first, second in desk.log[: desk.logged].tolist():
        teller.hear(event, first, second)
    return ShownGame(
        sent_back=tuple(teller.sent_back),
        hand=tuple(teller.hand),
        bottom=tuple(teller.bottom),
        turns=tuple(teller.turns),
    )


@dataclass
class _Play:
    words: str
    results: list[tuple[str, str]] = field(default_factory=list)  # Each a verb, and its object.

    def __str__(self) -> str:
        runs = groupby(self.results, key=lambda result: result[0])
        parts = [f"{verb} {' and '.join(what for _, what in run)}" for verb, run in runs]
        return f"{self.words} ({', '.join(parts)})" if parts else self.words


class _Teller:
    def __init__(self, player: SimulatedPlayer, name_of: Callable[[int], str]) -> None:
        self._book, self._play, self._name_of = player.book, player.play_book, name_of
        self.sent_back: list[tuple[str, ...]] = []
        self.hand: list[str] = []
        self.bottom: list[str] = []
        self.turns: list[ShownTurn] = []
        self._turn = 0
        self._drawn = self.hand
        self._plays: list[_Play] = []
        self._seen: list[str] = []  # Cards off the top of the deck that have gone nowhere yet.

    def _name(self, card_class: int) -> str:
        return self._name_of(next(members(self._play.classes[card_class])))

    def hear(self, event: int, first: int, second: int) -> None:
        match event:
            case k.MULLIGANED:
                self.sent_back.append(tuple(self.hand))
                self.hand.clear()
            case k.NEW_TURN:
                self._turn, self._drawn, self._plays = first, [], []
            case k.DREW if self._plays:
                self._result("draw", self._name(first))
            case k.DREW:
                self._drawn.append(self._name(first))
            case k.SAW:
                self._seen.append(self._name(first))
            case k.PLAYED:
                self._plays.append(_Play(self._words_for(self._play.actions[first])))
            case k.CHOSE if not self._turn:
                self.bottom.append(self._name(second))
            case k.CHOSE:
                self._chose(first, second)
            case k.ENTERED if self._play.pieces[first].is_land and not second:
                self._entered_tapped()
            case k.ENDED_TURN:
                turn = ShownTurn(
                    turn=self._turn,
                    drawn=tuple(self._drawn),
                    plays=tuple(map(str, self._plays)),
                    mana=first + second,
                    mana_spent=first,
                )
                self.turns.append(turn)

    def _words_for(self, action: Action) -> str:
        name = self._name(action.card)
        if action.source != NOTHING:
            if all(op.kind == "add" for op in action.ops):
                return f"{'use up' if action.sacrifices else 'tap'} {name} for mana"
            return f"{'sacrifice' if action.sacrifices else 'use'} {name}"
        if action.kind == "ability":
            return f"{action.name or 'use'} {name}"
        if action.name:
            name = action.name if action.name in name else f"{name} ({action.name})"
        return f"{'play' if action.kind == 'land' else 'cast'} {name}"

    def _result(self, verb: str, what: str) -> None:
        if not self._plays:
            self._plays.append(_Play("as the turn begins"))
        self._plays[-1].results.append((verb, what))

    def _entered_tapped(self) -> None:
        play = self._plays[-1]
        if play.results:
            verb, what = play.results[-1]
            play.results[-1] = (verb, f"{what} tapped")
        else:
            play.words += " tapped"

    def _chose(self, op: int, option: int) -> None:
        kind, to = int(self._book.op[op]), int(self._book.to[op])
        if kind == k.EMPTY_HAND:
            self._result(_LEAVING[to], "the hand")
        elif kind == k.CLEAR:
            for name in self._seen:
                self._result("mill" if to == k.TO_GRAVEYARD else _LEAVING[to], name)
            self._seen.clear()
        elif kind == k.REMOVE:
            name = self._name(self._play.pieces[option].card)
            self._result("return" if to == k.TO_HAND else "sacrifice", name)
        elif kind == k.GIVE_UP:
            self._result(_LEAVING.get(to, "put back"), self._name(option))
        else:
            if kind in (k.TAKE, k.ARRANGE):
                self._seen.remove(self._name(option))
            self._result(_VERBS[kind], self._name(option) + _PLACES.get(to, ""))
