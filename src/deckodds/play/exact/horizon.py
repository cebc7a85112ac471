"""How far a game with one deck can go: the cards that may yet come, and the steps that may run."""

from collections.abc import Iterable, Sequence
from math import factorial, perm
from typing import NamedTuple

from deckodds.cards.steps import shuffles
from deckodds.model.cards import members, union
from deckodds.play.compiled_parts import NOTHING, Action, Op
from deckodds.play.exact.board import Board
from deckodds.play.exact.survey import Survey

_LARGEST_THINNED = 300  # Cards in the deck. Past this, the common denominator costs too much.
_MOST_SHUFFLES = 8  # That the common denominator provides for.


class Family(NamedTuple):
    """Classes that reach equally far."""

    takes: int  # The most cards that one of them can take from the deck.
    groups: int  # Those that it cannot be played without using.
    is_told: bool
    reads_top: bool
    is_eager: bool


def _takes(ops: Iterable[Op]) -> int:
    return sum(
        {"draw": op.number, "look": op.takes, "search": 1}.get(op.kind, 0)
        for op in ops
        if op.kind == "draw" or op.to not in ("top", "graveyard")
    )


class Horizon:
    def __init__(self, survey: Survey, copies: Sequence[int]) -> None:
        """`copies` has those of each class, with the cards held and the commanders."""
        self._survey, problem, compiled = survey, survey.book.problem, survey.compiled
        self._draws, self._last_turn, self._size = problem.draws, len(problem.draws), sum(copies)
        self._ops = [self._ops_of(card) if copies[card] else [] for card in survey.classes]
        abilities = [each for each in compiled.actions if each.source != NOTHING]
        again = [
            op
            for piece in compiled.pieces
            for op in (*piece.ops_on("turn begins"), *piece.ops_on("another enters"))
        ]
        again += [op for each in abilities if not each.sacrifices for op in each.ops]
        # Then one card may take from the deck time after time, and nothing here is bounded.
        self.repeats = any(
            op.kind in survey.from_top or op.kind == "search"
            for op in (survey.ops if "return" in survey.kinds else again)
        )
        self._reach = problem.hand + problem.hidden + sum(problem.draws)  # Cards that may leave.
        self._shuffles = self._bottoms = 0
        ops: list[Op] = []
        for card, own in enumerate(self._ops):
            plays = min(copies[card], self._last_turn) if self._groups(card) else copies[card]
            self._reach += plays * sum(op.number for op in own if op.kind in survey.from_top)
            self._reach += plays * sum(op.kind == "search" for op in own)
            self._shuffles += plays * sum(shuffles(op.step) for op in own)
            self._bottoms += plays * sum(op.kind in ("look", "scry") for op in own)
            ops += own if plays else ()
        if self.repeats or survey.empties_hand:
            self._reach, self._bottoms = max(self._reach, self._size * self.repeats), self._shuffles
        self.minds_bottom = bool(self._shuffles or survey.counted_in_deck)
        # Unseen cards are all alike, so it takes a shuffle or an empty deck to notice some gone.
        in_deck = self._size - survey.commanders.bit_count()
        self.minds_hidden = self.minds_bottom or self.repeats or self._reach > in_deck
        # Whether the top card is always as likely to be any unseen card as any other.
        self.is_orderless = not self.minds_hidden and not any(
            op.kind in ("scry", "surveil", "put back") or op.to == "top" for op in ops
        )
        self.thins = self.is_orderless and self._size <= _LARGEST_THINNED
        self.thins &= any(op.kind == "look" for op in ops)
        # If cards are only drawn or sorted, a blank card on top just delays every card under it.
        only_sorts = not (self.minds_hidden or survey.noticed) and survey.rises
        only_sorts &= survey.from_top <= {"draw", "scry", "surveil"}
        self.blanks = survey.every & ~survey.tracked & ~survey.counted if only_sorts else 0
        self.eager = self._eager_classes()
        self._families: dict[Family, int] = {}
        for card in survey.classes:
            if copies[card] and (self._ops[card] or survey.ways[card]):
                family = self._family(card)
                self._families[family] = self._families.get(family, 0) | 1 << card
        self._copies = {
            family: sum(copies[card] for card in members(cards))
            for family, cards in self._families.items()
        }
        self._left_in_piece = [
            max((_takes(each.ops) for each in abilities), default=0)
            for abilities in survey.abilities
        ]

    def _ops_of(self, card: int) -> list[Op]:
        """Every step that a card of the class could set off."""
        survey = self._survey
        ops = [op for way in survey.ways[card] for op in way.ops]
        for at, piece in survey.pieces_of(card):
            ops += [
                *piece.ops_on("enters"),
                *piece.ops_on("turn begins"),
                *piece.ops_on("another enters"),
            ]
            ops += [op for ability in survey.abilities[at] for op in ability.ops]
        return ops

    def _groups(self, card: int) -> int:
        ways = self._survey.ways[card]
        if not ways or self._survey.pieces_of(card):
            return 0
        return ~union(~way.groups for way in ways)

    def _family(self, card: int) -> Family:
        ops = self._ops[card]
        return Family(
            _takes(ops),
            self._groups(card),
            bool(self._survey.told >> card & 1),
            any(op.kind in self._survey.from_top for op in ops),
            bool(self.eager >> card & 1),
        )

    def steps_of(self, action: Action) -> list[Op]:
        return [op for op in action.ops if not (self.is_orderless and op.kind == "banish")]

    def _eager_classes(self) -> int:
        """Those that only draw. If no card can hurt, sooner only lets the player know more."""
        survey, actions = self._survey, self._survey.compiled.actions
        if not (self.is_orderless and survey.rises) or survey.noticed:
            return 0
        if any(action.no_draws for action in actions):
            return 0

        def is_plain(way: Action) -> bool:
            return (
                way.source == way.enters == NOTHING
                and way.kind != "land"
                and len(survey.ways[way.card]) == 1
                and not (way.price.total or way.needs)
                and not (survey.counted | survey.placed) >> way.card & 1
                and all(op.kind == "draw" for op in self.steps_of(way))
            )

        def has_no_rival(way: Action) -> bool:
            return all(
                is_plain(other) and other._replace(card=way.card, name=way.name) == way
                for other in actions
                if other.groups & way.groups
            )

        return union(1 << way.card for way in actions if is_plain(way) and has_no_rival(way))

    @property
    def denominator_bytes(self) -> int:
        return min(self._reach, self._size) * (1 + min(self._shuffles, _MOST_SHUFFLES)) * 2

    def denominator(self, size: int) -> int:
        """A number that the denominator of nearly every chance divides, for a deck of this size.

        Each size that the unseen cards pass through divides only once, until a shuffle brings some
        back from the bottom.
        """
        rounds = 1 + min(self._shuffles, self._bottoms + 1, _MOST_SHUFFLES)
        number: int = perm(size, min(self._reach, size)) ** rounds
        return number * (factorial(size) if self.thins else 1)

    def _plays(self, family: Family, table: Board) -> int:
        """The most times that cards of a family can yet be played."""
        if not family.groups:
            return self._copies[family]
        now = table.turn > 0 and not table.used & family.groups
        return min(self._copies[family], self._last_turn - table.turn + now)

    def room(self, table: Board, pending: Iterable[Op]) -> int:
        """The most cards that the goal can yet be told of, if nothing `repeats`."""
        sure, more = _takes(pending) + sum(self._draws[table.turn :]), 0
        sure += sum([self._left_in_piece[piece] for piece in table.play])
        for family, cards in self._families.items():
            if family.takes:
                plays = self._plays(family, table)
                held = sum([cards >> card & 1 for card in table.hand])
                held = min(plays, held + (cards & table.waiting).bit_count())
                sure += held * family.takes
                # Any other must first be taken, in the place of a card that the goal is told of.
                more += (plays - held) * (family.takes - (not family.is_told))
        return sure and sure + more

    def only_searches(self, table: Board, pending: Iterable[Op]) -> bool:
        """Whether no card can come off the top any more, so that the deck's order is no matter."""
        return not (
            any(self._draws[table.turn :])
            or any(op.kind in self._survey.from_top for op in pending)
            or any(each.reads_top and self._plays(each, table) for each in self._families)
        )

    def leaves_no_choice(self, table: Board, pending: Iterable[Op]) -> bool:
        """Whether all that can follow is drawing cards."""
        return all(op.kind == "draw" for op in pending) and all(
            each.is_eager or not self._plays(each, table) for each in self._families
        )
