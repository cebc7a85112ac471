"""What the habits are told of each action before any game: its role, and rough worths.

Worths are in mana: casting a spell of mana value 3 for its own sake is worth about 3.
"""

from collections.abc import Iterator
from typing import NamedTuple

from deckodds.decide.play.simulated import records as k
from deckodds.play.compiled_rules import NOTHING, Action, CompiledRules, Op

_SEARCH_DEPTH = 10  # A search is guessed to be worth so many draws.
_USUAL_COUNT = 3  # Of the permanents that some mana is "for each" of.
_HAND_STEPS = ("discard hand", "shuffle hand", "bottom hand")


class Worths(NamedTuple):
    role: int
    worth: float  # Whatever the state of the game.
    ramp: float  # More mana on each later turn.
    lands_found: float  # For the hand.
    digs: int  # The cards that it shows.
    score: int
    adds: tuple[int, ...]  # The units that it is sure to give at once.
    finds: Op | None  # Its first search for a card to put into play.
    empties_hand: bool
    discards: int
    returns_land: bool
    bounces: bool  # Whether all that it takes is one land, which goes back to the hand.
    is_slow: bool  # Whether its mana may not be there until the next turn.
    can_wait: bool  # Whether it is a search that loses nothing by waiting for the last turn.


class Appraiser:
    def __init__(self, play: CompiledRules, *, plays_everything: bool, counted: set[int]) -> None:
        """`counted` has the classes that the goal counts."""
        self._play, self._plays_everything = play, plays_everything
        self._counted = sum(1 << card for card in counted)
        self.lands = sum({1 << piece.card for piece in play.pieces if piece.is_land})
        self.usable = 0
        for price in (
            *(a.price for a in play.actions),
            *(p for t in play.targets.values() for p in t),
        ):
            self.usable |= price.payers
        self._abilities: dict[int, list[Action]] = {}
        for action in play.actions:
            self._abilities.setdefault(action.source, []).append(action)

    def role(self, action: Action) -> int:
        only_adds = bool(action.ops) and all(op.kind == "add" for op in action.ops)
        if action.source == NOTHING and self._stored(action.ops):
            return k.ORDINARY
        if action.source == NOTHING:
            is_spent = action.enters == NOTHING and not self._plays_everything
            gives = any(op.kind == "add" for op in action.ops)
            return (
                k.RITUAL
                if (only_adds and action.enters == NOTHING) or (gives and is_spent)
                else k.ORDINARY
            )
        if only_adds:
            is_converter = action.taps and not action.sacrifices and len(action.ops) == 1
            return k.CONVERTER if is_converter else k.RITUAL
        is_free = action.sacrifices and not action.price.total and not action.needs
        return k.FETCH if is_free and _search_into_play(action.ops) else k.ORDINARY

    def _stored(self, ops: tuple[Op, ...]) -> int:
        """The mana that some steps leave for a later turn."""
        return sum(self._play.lasting >> unit & 1 for op in ops for unit in op.units)

    def yield_of(self, piece: int) -> tuple[int, ...]:
        """The units that a piece is good for on a later turn. A fetch land stands for its finds."""
        own = tuple(unit for unit in self._play.pieces[piece].units if self.usable >> unit & 1)
        for action in self._abilities.get(piece, ()):
            role = self.role(action)
            if role == k.CONVERTER and action.ops[0].per is None:
                made = action.ops[0].units
                if len(made) - action.price.total >= max(len(own), 1):
                    own = made
            elif role == k.FETCH and not own:
                own = self._widest_find(action)
        return own

    def _widest_find(self, action: Action) -> tuple[int, ...]:
        search = _search_into_play(action.ops)
        cards = (search.cards if search else None) or 0
        pieces = [each for each in self._play.pieces if cards >> each.card & 1]
        return tuple(dict.fromkeys(unit for each in pieces for unit in each.units))

    def size_of(self, piece: int) -> float:
        """The mana that a piece adds to each later turn."""
        own = self._play.pieces[piece]
        size = float(sum(self.usable >> unit & 1 for unit in own.units))
        for action in self._abilities.get(piece, ()):
            role = self.role(action)
            if role == k.CONVERTER:
                gain = _mana_in(action.ops) - action.price.total
                size = max(size, (size + gain) / 2 if action.needs and size else gain)
            elif _search_into_play(action.ops):
                found = self._growth(action.ops) - action.sacrifices * (
                    size if role == k.FETCH else 0
                )
                size += 0.9 * found if role == k.FETCH else 0.4 * found * (not own.is_land)
        return (
            size
            + _mana_in(own.ops_on("turn begins"))
            + 0.7 * _mana_in(own.ops_on("another enters"))
            + 0.5 * own.extra_lands
        )

    def _growth(self, ops: tuple[Op, ...]) -> float:
        """The lands that some steps put into play, less those that they take out."""
        growth = 0.0
        for op in ops:
            if op.to in ("play", "tapped") and (op.cards or 0) & self.lands:
                growth += 1 if op.kind == "search" else 0.6
            growth += {"extra land": 0.5 * op.number, "return": -1, "sacrifice": -1}.get(op.kind, 0)
        return growth

    def of(self, action: Action) -> Worths:
        role = self.role(action)
        piece = None if action.enters == NOTHING else self._play.pieces[action.enters]
        ops = (*action.ops, *(piece.ops_on("enters") if piece else ()))
        ramp = self._growth(ops) + (self.size_of(action.enters) if piece else 0)
        if action.kind == "land":  # What it gives beyond any land's one mana.
            ramp = max(ramp - 1, 0) * 0.5
        elif action.sacrifices:
            own = self._play.pieces[action.source].units
            ramp -= sum(self.usable >> unit & 1 for unit in own)
        ramp += 0.8 * self._stored(ops) / (3 if self._plays_everything else 1)
        if piece and self._lowers_costs(action.enters):
            ramp += 0.7
        adds = [unit for op in ops if op.kind == "add" and op.per is None for unit in op.units]
        adds += piece.units if piece and piece.untapped_if == () else ()
        later = [each for each in self._abilities.get(action.enters, ()) if piece]
        fetches = [each for each in later if self.role(each) == k.FETCH]
        digs = sum(self._depths(ops)) + sum(
            2 * depth for depth in self._depths(piece.ops_on("turn begins") if piece else ())
        )
        digs += max((sum(self._depths(each.ops)) // 2 for each in later), default=0)
        lands_found = sum(1 if op.kind == "search" else 0.7 for op in ops if self._finds_land(op))
        lands_found += 0.4 * sum(self._finds_land(op) for each in later for op in each.ops)
        fetched = [op for each in fetches for op in each.ops]
        is_free = not action.price.total and not action.groups
        stacks = any(op.to == "top" for op in ops)
        is_mana = ramp > 0 or role == k.RITUAL
        score = action.price.total if action.kind == "spell" and not is_mana else 0
        takes = [op.kind for op in ops if op.kind in ("return", "sacrifice")]
        return Worths(
            role=role,
            worth=self._worth(action, role, digs, ops),
            ramp=ramp,
            lands_found=lands_found,
            digs=digs,
            score=score,
            adds=tuple(adds),
            finds=_search_into_play((*ops, *fetched)),
            empties_hand=any(op.kind in _HAND_STEPS for op in ops),
            discards=sum(op.number for op in ops if op.kind == "discard"),
            is_slow=(piece is not None and piece.untapped_if != ())
            or any(op.to == "tapped" for op in fetched),
            can_wait=bool(is_free and self.tutors_for(action) and not stacks),
            returns_land=bool(takes),
            bounces=takes == ["return"],
        )

    def tutors_for(self, action: Action) -> int:
        """The classes that the goal counts, and that an action can search for."""
        ops = [*action.ops]
        if action.enters != NOTHING:
            ops += self._play.pieces[action.enters].ops_on("enters")
            ops += [op for each in self._abilities.get(action.enters, ()) for op in each.ops]
        found = 0
        for op in ops:
            if op.kind == "search" and op.to != "graveyard":
                found |= (op.cards or 0) & self._counted
        return found

    def _lowers_costs(self, piece: int) -> bool:
        prices = [each.price for each in self._play.actions]
        prices += [price for each in self._play.targets.values() for price in each]
        return any(piece == lowering for price in prices for lowering, _ in price.discounts)

    def _finds_land(self, op: Op) -> bool:
        is_for_hand = op.kind in ("search", "look") and op.to in ("hand", "top")
        return is_for_hand and bool(op.cards) and not (op.cards or 0) & ~self.lands

    def _depths(self, ops: tuple[Op, ...]) -> Iterator[int]:
        for op in ops:
            if op.kind in ("draw", "look", "scry", "surveil"):
                yield op.number
            elif op.kind == "search" and (
                not self._finds_land(op) or (op.cards or 0) & self._counted
            ):
                is_ramp = op.to in ("play", "tapped") and not (op.cards or 0) & self._counted
                yield 0 if is_ramp else _SEARCH_DEPTH

    def _worth(self, action: Action, role: int, digs: int, ops: tuple[Op, ...]) -> float:
        if action.kind == "land":  # A spell with a land on its back is best kept as a spell.
            return (
                -0.4
                if any(a.kind == "spell" for a in self._abilities[NOTHING] if a.card == action.card)
                else 0.0
            )
        if role == k.RITUAL:
            return -0.5
        if not self._plays_everything:
            # Searches go last, when most is known. Of the others, the deepest goes first.
            if digs and any(op.to == "top" for op in ops):
                return 2.0  # Before the draws that could then take the card.
            is_search = any(op.kind == "search" for op in ops)
            return 0.01 + (0.1 * min(digs, 1) if is_search else 0.3 * min(digs, 6) ** 0.7)
        if action.kind == "spell":
            is_commander = action.card in self._play.commanders
            return 1.5 * action.price.total + 2 if is_commander else action.price.total + 0.1
        # Mana that no spell wants may go on an ability, but not on one that costs a card or a rock.
        return -0.1 if action.sacrifices or action.source == NOTHING else 0.1


def _search_into_play(ops: tuple[Op, ...]) -> Op | None:
    return next((op for op in ops if op.kind == "search" and op.to in ("play", "tapped")), None)


def _mana_in(ops: tuple[Op, ...]) -> int:
    adding = [op for op in ops if op.kind == "add"]
    return sum(len(op.units) * (1 if op.per is None else _USUAL_COUNT) for op in adding)
