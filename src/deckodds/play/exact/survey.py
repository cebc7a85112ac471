"""An analysis of the rules before any card is seen, which says what the solver may ignore."""

from deckodds.cards.steps import empties_hand, reads_top
from deckodds.model.cards import members, union
from deckodds.model.errors import BudgetError
from deckodds.play.compiled_parts import NOTHING, Action, Check, Op, Piece, Reaction
from deckodds.play.exact.classed_problem import ClassedProblem
from deckodds.play.exact.counts import first_alike

INTO_PLAY = ("play", "tapped")

# The solver's short cuts hold for these steps and triggers. It leaves any other to simulation.
_STEPS = frozenset(
    {"draw", "banish", "mill", "look", "scry", "surveil", "search", "deploy", "add", "extra land"}
    | {"discard", "put back", "discard hand", "shuffle hand", "bottom hand", "return", "sacrifice"}
)
_PLACES, _RESTS = (*INTO_PLAY, "hand", "top", "graveyard"), ("bottom", "graveyard", "shuffle")
_IN_ANY_ORDER = frozenset({"add", "draw"})
_TRIGGERS = {"enters": _STEPS, "turn begins": _IN_ANY_ORDER, "another enters": _IN_ANY_ORDER}


def _is_known(check: Check) -> bool:
    return check.among in ("play", "hand", "lands played") and not (check.weights or check.where)


def _is_known_step(op: Op) -> bool:
    if op.per and not (op.kind == "add" and op.per == Check("play", op.per.counted, 0, None)):
        return False
    if op.kind in ("search", "deploy", "add", "return", "sacrifice") and op.number != 1:
        return False
    if op.kind in ("discard", "put back") and op.cards is not None:
        return False
    return op.kind in _STEPS and op.to in _PLACES and op.rest in _RESTS and not op.needs


def check_is_supported(book: ClassedProblem) -> None:
    """Raise a BudgetError for what the exact solver does not know."""
    problem, rules = book.problem, book.compiled
    if problem.plays_everything or problem.skips_ramp or problem.within:
        raise BudgetError("These games cannot be counted exactly, only played.")
    lands = union(1 << at for at, piece in enumerate(rules.pieces) if piece.is_land)
    unknown = [op.kind for op in rules.all_ops() if not _is_known_step(op)]
    unknown += [f"a count of {each.among}" for each in rules.all_checks() if not _is_known(each)]
    unknown += ["a cost that changes" for each in rules.all_prices() if each.less or each.needs]
    unknown += ["mana that is granted" for each in rules.pieces if each.grants]
    unknown[:0] = ["steps before the first turn"] * bool(rules.setup)
    for action in rules.actions:
        if action.comes_from != "hand" or action.goes not in ("graveyard", "exile"):
            unknown.append("a card that is played from outside the hand")
        if action.source != NOTHING and not (action.taps or action.sacrifices):
            unknown.append("an ability that can be used again")
    for event, ops, about in (each for piece in rules.pieces for each in piece.reactions):
        is_known = event != "another enters" or about == lands
        if not is_known or not {op.kind for op in ops} <= _TRIGGERS.get(event, set()):
            unknown.append(f"a trigger on {event}")
    if unknown:
        raise BudgetError(f"These cards cannot be counted exactly: they use {unknown[0]}.")


class Survey:
    """It holds for every deck that the problem serves. Sets of classes or pieces are bit masks."""

    def __init__(self, book: ClassedProblem) -> None:
        self.book, self.compiled = book, book.compiled
        compiled, self.rises = self.compiled, book.goal_only_rises
        self.classes = range(len(compiled.classes))
        self.every = (1 << len(self.classes)) - 1
        self.ops, self.checks = list(compiled.all_ops()), list(compiled.all_checks())
        self.kinds = {op.kind for op in self.ops}
        self.targets = union(1 << card for card in compiled.targets)
        self.commanders = union(1 << card for card in compiled.commanders)
        self.ways, self.abilities = compiled.ways, compiled.abilities
        self.counted, self.counted_in_play, self.counted_in_deck = book.counted_by_zone()
        self.empties_hand = any(empties_hand(op.step) for op in self.ops)
        self.from_top = {op.kind for op in self.ops if reads_top(op.step)}
        self.has_on_land = any(piece.ops_on("another enters") for piece in compiled.pieces)
        self._follow_cards()
        self._follow_pieces()

    def _follow_cards(self) -> None:
        compiled = self.compiled
        # The classes that a step may put into play, and those that may come from the hand.
        self.placed = union(self.cards_of(op) for op in self.ops if op.to in INTO_PLAY)
        self.deployed = union(self.cards_of(op) for op in self.ops if op.kind == "deploy")
        looked_for = union(each.counted for each in self.checks if each.among == "hand")
        # Those that make a difference by merely being in the hand.
        self.noticed = self.every if self.empties_hand else looked_for
        sacrificed = union(op.cards or 0 for op in self.ops if op.kind == "sacrifice")
        leaving = union(1 << compiled.pieces[piece].card for piece in members(sacrificed))
        leaving |= union(
            1 << action.card
            for action in compiled.actions
            if action.sacrifices or action.source == action.enters == NOTHING
        )
        leaving |= self.every if self.empties_hand else self.targets | self.commanders
        # The goal is told of these only as each stage ends, since they may not stay held.
        self.lent = self.counted & leaving
        playable = union(1 << card for card in self.classes if self.ways[card])
        # Any other card is forgotten once the goal has been told of it.
        self.tracked = playable | self.placed | self.noticed | self.lent
        self.told = self.every & ~self.lent & (self.counted | ~self.tracked)
        played = [each.counted for each in self.checks if each.among == "lands played"]
        self.land_marks = first_alike(
            tuple([mask >> card & 1 for mask in played]) for card in self.classes
        )

    def _follow_pieces(self) -> None:
        pieces, actions = self.compiled.pieces, self.compiled.actions
        moved = union(op.cards or 0 for op in self.ops if op.kind in ("return", "sacrifice"))
        prices = self.compiled.all_prices()
        discounting = union(1 << piece for price in prices for piece, _ in price.discounts)
        masks = [each.counted for each in self.checks if each.among == "play"]
        masks += [op.per.counted for op in self.ops if op.per]
        in_goal = self.lent | self.counted_in_play
        watched = moved | discounting
        watched |= union(1 << at for at, piece in enumerate(pieces) if in_goal >> piece.card & 1)
        # The pieces that make a difference by merely being in play.
        self.present = watched | union(masks)
        unique = watched | union(1 << each.source for each in actions if each.source != NOTHING)
        self.piece_stand_ins = first_alike(
            at
            if unique >> at & 1
            else (
                piece.units,
                self._lasting_reactions(piece),
                piece.extra_lands,
                *[mask >> at & 1 for mask in masks],
            )
            for at, piece in enumerate(pieces)
        )
        # Those that do nothing more once the last turn has begun and their mana is in the pool.
        self.spent = ~self.present & union(
            1 << at
            for at, piece in enumerate(pieces)
            if not (self.abilities[at] or piece.ops_on("another enters") or piece.extra_lands)
        )

    def _lasting_reactions(self, piece: Piece) -> tuple[Reaction, ...]:
        return tuple(each for each in piece.reactions if each.event != "enters")

    def cards_of(self, op: Op) -> int:
        return self.every if op.cards is None else op.cards

    def pieces_of(self, card: int) -> list[tuple[int, Piece]]:
        return [each for each in enumerate(self.compiled.pieces) if each[1].card == card]

    def is_too_slow(self, action: Action) -> bool:
        """Whether it can do no good on the last turn."""
        if not self.rises or self.noticed >> action.card & 1 or self.commanders & self.lent:
            return False
        if action.kind == "land" and any(each.among == "lands played" for each in self.checks):
            return False
        if action.sacrifices and self.present >> action.source & 1:
            return False
        if action.enters != NOTHING:
            tapped = self.compiled.pieces[action.enters].untapped_if is None
            if not self._is_idle(action.enters, tapped=tapped):
                return False
        return all(map(self._finds_nothing_for_now, action.ops))

    def _is_idle(self, at: int, *, tapped: bool) -> bool:
        """Whether a piece makes no difference to the turn on which it enters."""
        piece = self.compiled.pieces[at]
        return not (
            self.present >> at & 1
            or (piece.units and not tapped)
            or (piece.is_land and self.has_on_land)
            or piece.ops_on("enters")
            or piece.ops_on("another enters")
            or piece.extra_lands
            or any(not ability.taps for ability in self.abilities[at])
        )

    def _finds_nothing_for_now(self, op: Op) -> bool:
        # A search also thins the deck, and shows which cards are hidden.
        if self.from_top or self.book.problem.hidden or self.counted_in_deck:
            return False
        return (
            (op.kind, op.to, op.untapped_if) == ("search", "tapped", None)
            and not self.cards_of(op) & self.counted
            and all(
                self._is_idle(self.compiled.piece_of[card], tapped=True)
                for card in members(self.cards_of(op))
            )
        )

    def is_better_in_play(self, action: Action) -> bool:
        """Whether playing it as a turn ends is sure to be as good as keeping it in the hand."""
        if action.enters == NOTHING or len(self.ways[action.card]) > 1 or not self.rises:
            return False
        piece = self.compiled.pieces[action.enters]
        can_hurt = any(
            check.among == "lands played"
            or (
                check.among == "play"
                and check.most is not None
                and check.counted >> action.enters & 1
            )
            for check in self.checks
        )
        # Put into play by a step, it might be another piece, or untapped.
        return not (
            can_hurt
            or (self.noticed | self.placed & self.deployed) >> action.card & 1
            or not self.kinds.isdisjoint(("return", "sacrifice"))
            or action.ops
            or (action.price.total and action.price.payers & self.compiled.lasting)
            or (piece.is_land and self.has_on_land)
            or piece.ops_on("enters")
            or any(
                op.kind != "add"
                for op in (*piece.ops_on("turn begins"), *piece.ops_on("another enters"))
            )
        )
