"""Of the orders of a turn's plays that end alike, the search follows few.

Each action has a rank and a floor. The next play's rank must be at least the last one's floor. So a
plain land comes before a spell that cannot tell, and spells that change nothing come last.
"""

from collections.abc import Iterable, Iterator

from deckodds.cards.steps import empties_hand, moves_of, names_permanents, puts_into_play
from deckodds.model.cards import union
from deckodds.play.compiled_parts import NOTHING, Action, Check, Op, within
from deckodds.play.compiled_rules import CompiledRules

_FIRST, _ORDINARY, _LAST, _ANY_TIME = 0, 2, 4, 2**14


def _checks_in(ops: Iterable[Op]) -> Iterator[Check]:
    for op in ops:
        yield from (*op.needs, *(op.untapped_if or ()), *([op.per] if op.per else []))
        yield from (check for each in op.options for check in (*each.needs, *each.price.less))


def _changes_permanents(op: Op) -> bool:
    step = op.step
    return op.kind in ("token", "leave") or puts_into_play(step) or names_permanents(step)


class Order:
    def __init__(self, rules: CompiledRules) -> None:
        self._rules, ops, counts = rules, list(rules.all_ops()), list(rules.all_counts())
        self._reactions = [each for piece in rules.pieces for each in piece.reactions]
        self._lands = union(1 << at for at, piece in enumerate(rules.pieces) if piece.is_land)
        # The classes that something counts in the graveyard, and those whose casting is noticed.
        self.buried = union(each.counted for each in counts if each.among == "graveyard")
        watched = [each.counted for each in counts if each.among == "spells cast"]
        watched += [each.about for each in self._reactions if each.event == "cast"]
        watched += [
            -1 if op.cards is None else op.cards
            for op in ops
            if any(move.source == "graveyard" for move in moves_of(op.step))
        ]
        watched += [1 << each.card for each in rules.actions if each.comes_from == "graveyard"]
        self._watched = union(watched) | self.buried
        self._noticed = self._noticed_pieces(ops)
        # Then a target may be met between two plays in one order, and not in another.
        self._is_free = any(
            check.among == "hand" or (check.most is not None and check not in price.less)
            for prices in rules.targets.values()
            for price in prices
            for check in (*price.needs, *price.less)
        )

    def _noticed_pieces(self, ops: list[Op]) -> int:
        """Those that it may help to have on the battlefield before something else is played."""
        rules = self._rules
        counts = [each for each in rules.all_checks() if each.least]
        counts += [*_checks_in(ops), *(each for price in rules.all_prices() for each in price.less)]
        masks = [each.counted for each in counts if each.among == "play"]
        masks += [op.cards or 0 for op in ops if names_permanents(op.step)]
        masks += [1 << piece for price in rules.all_prices() for piece, _ in price.discounts]
        masks += [each.about for each in self._reactions if each.event == "another enters"]
        masks += [takers for piece in rules.pieces for takers, _ in piece.grants]
        return union(masks)

    def _can_wait(self, action: Action) -> bool:
        """Whether it is a spell that changes nothing else this turn, so may as well come last."""
        if action.kind != "spell" or action.ops or action.needs or action.groups:
            return False
        if action.goes != "graveyard" or self._watched >> action.card & 1:
            return False
        if action.enters == NOTHING:
            return True
        piece = self._rules.pieces[action.enters]
        has_use = any(not each.taps for each in self._rules.abilities[action.enters])
        has_use |= bool(piece.extra_lands or piece.grants)
        has_use |= bool(piece.units and piece.untapped_if is not None)
        is_quiet = all(each.event == "turn begins" for each in piece.reactions)
        return is_quiet and not has_use and not self._noticed >> action.enters & 1

    def _set_off(self, action: Action, own: list[Op]) -> tuple[list[Op], list[Check]]:
        """The steps of any other trigger that it may set off, and the tests of what may enter."""
        events = {"cast": action.card} if action.kind == "spell" else {}
        events |= {"another enters": action.enters} if action.enters != NOTHING else {}
        found = [e for e in self._reactions if e.event in events and e.about >> events[e.event] & 1]
        ops = list(within(op for each in found for op in each.ops))
        if (
            action.sacrifices
            or action.goes != "graveyard"
            or any(map(_changes_permanents, own + ops))
        ):
            found += [each for each in self._reactions if each.event not in ("turn begins", "cast")]
            tests = [check for piece in self._rules.pieces for check in piece.untapped_if or ()]
            return list(within(op for each in found for op in each.ops)), tests
        return ops, []

    def rank_and_floor(self, at: int, action: Action, *, is_mana: bool) -> tuple[int, int]:
        """An odd floor says that the turn may not end there, as mana was made only to be used."""
        piece = action.enters != NOTHING and self._rules.pieces[action.enters]
        own = list(within(action.ops + (piece.ops_on("enters") if piece else ())))
        others, tests = self._set_off(action, own)
        checks = [*action.needs, *action.price.less, *((piece and piece.untapped_if) or ())]
        ops = own + others
        can_tell = any(op.kind != "add" or op.per for op in ops)
        rank = _ORDINARY
        if (
            self._is_free
            or action.comes_from != "hand"
            or any(empties_hand(op.step) for op in ops)
            or any(each.among == "hand" for each in (*checks, *tests, *_checks_in(ops)))
        ):
            rank = _ANY_TIME
        elif self._can_wait(action):
            return _LAST + 2 * at, _LAST + 2 * at
        elif action.kind == "land" and not (own or can_tell or action.price.total):
            counts_others = any(c.among != "play" or c.counted & ~self._lands for c in checks)
            rank = _ORDINARY if counts_others else _FIRST
        reopens = (
            can_tell
            or rank == _ANY_TIME
            or action.kind == "land"
            or action.sacrifices
            or action.needs
            or any(each.most is not None for each in checks)
            or (piece and (piece.extra_lands or piece.reactions))
        )
        is_mana &= not (others or self._watched >> max(action.card, 0) & 1)
        return rank, (_FIRST if reopens else _ORDINARY) + is_mana
