"""`castable(X)` and `attack(X)` where the deck is played: goals that are tracked as targets."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from deckodds.model import formula as f
from deckodds.model.catalog import Catalog
from deckodds.model.game import Game
from deckodds.table.games import game_called
from deckodds.table.setting import TableSetting

if TYPE_CHECKING:
    from deckodds.tcg.mana.listing import Spell


@dataclass(frozen=True, slots=True, eq=False)
class Payable(f.Count):
    """Counts 1 once a spell, a cost or an attack could be paid for. It is numbered later."""

    spell: "str | Spell"


def payable(spell: "str | Spell", place: int) -> f.Formula:
    return f.AtLeast(Payable(0, place, spell), 1)


def payables(formulas: Iterable[f.Formula]) -> list[Payable]:
    return [leaf for each in formulas for leaf in f.leaves(each) if isinstance(leaf, Payable)]


def _castable(catalog: Catalog, place: int, argument: str) -> f.Formula:
    return payable(argument, place)


@cache
def with_targets(game: Game) -> Game:
    """The game, with a `castable` or an `attack` that counts all that is played."""
    words = [
        replace(word, build=_castable, build_by_turn=None, assumes="")
        if word.name in ("castable", "attack")
        else word
        for word in game.vocabulary
    ]
    return replace(game, vocabulary=tuple(words))


def without_targets(table: TableSetting) -> TableSetting:
    """The table, with the game's own `castable`, which counts lands alone."""
    layout = copy(table.layout)
    layout.game = game_called(layout.game.name)
    return table._replace(layout=layout)
