"""What `bridge suit` and `bridge split` both read: cards of one suit, and vacant places."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from deckodds.bridge.boards import HIGH_FIRST
from deckodds.model.errors import OptionError
from deckodds.model.option_names import flag
from deckodds.model.standard import RANKS
from deckodds.model.wording import plural, quoted
from deckodds.options import kinds

_ORDER = HIGH_FIRST + "x"


class Holding(kinds.Kind):
    """Cards of one suit, such as `AQ10x`. They come out from the top down, as `AQTx`."""

    metavar = "CARDS"

    def parse(self, value: Any, source: kinds.Source) -> str:
        text = kinds.Text().parse(value, source)
        cards = re.sub(r"[\s,]", "", text).upper().replace("10", "T").replace("X", "x")
        if cards in ("-", "–", "—", "VOID"):
            return ""
        if len(cards) > 13 or set(cards) - set(_ORDER):
            fix = "The ranks are AKQJT98765432, and x is a low card."
            raise source.refuse(value, "up to 13 cards of one suit, such as AQT9x", fix)
        if twice := [card for card in HIGH_FIRST if cards.count(card) > 1]:
            raise OptionError(f"{quoted(text)} has the {twice[0]} twice.", "Give each card once.")
        return "".join(sorted(cards, key=_ORDER.index))

    @staticmethod
    def ranks(holding: str) -> list[int]:
        """Those of its named cards, from 14 for the ace down."""
        return [RANKS.index(card) + 2 for card in holding if card != "x"]


@dataclass
class VacantPlaces(kinds.Kind):
    typed = "str | Sequence[int]"
    hands: tuple[int, ...] = (2, 3)  # How many hidden hands there may be.

    def __post_init__(self) -> None:
        self.metavar = "A,B[,C]" if 3 in self.hands else "WEST,EAST"

    def parse(self, value: Any, source: kinds.Source) -> tuple[int, ...]:
        places = re.split(r"\s*,\s*|\s+", value.strip()) if isinstance(value, str) else value
        if not isinstance(places, list | tuple) or len(places) not in self.hands:
            if 3 in self.hands:
                raise source.refuse(value, "two or three numbers, such as 7,13 or 13,13,13")
            raise source.refuse(value, "two numbers, such as 7,13")
        return tuple(kinds.Whole(0, 13).parse(each, source) for each in places)


def check_room(missing: int, vacant: Sequence[int]) -> None:
    if missing > sum(vacant):
        raise OptionError(
            f"{plural(missing, 'missing card')} cannot fit in "
            f"{plural(sum(vacant), 'vacant place')} "
            f"({flag('vacant', ','.join(map(str, vacant)))}).",
            "Count as vacant every place whose card is unknown, in these suits too.",
        )
