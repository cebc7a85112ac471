"""`deckodds poker classes`: what a range holds on a board."""

import re
from collections.abc import Sequence
from dataclasses import MISSING
from fractions import Fraction
from typing import Any, Unpack

from deckodds.commands import keywords as kw
from deckodds.commands.poker.board import BoardOptions, BoardResult, RangeLike, RangeText
from deckodds.commands.poker.players import two_card_ranges
from deckodds.model.errors import OptionError
from deckodds.model.names import did_you_mean, fold
from deckodds.model.option_names import flag
from deckodds.model.results import Chance, KeyRow, Keys
from deckodds.model.run import Run
from deckodds.model.wording import listed, quoted
from deckodds.options import kinds
from deckodds.options.request import option
from deckodds.poker.categories import Category, Ranking
from deckodds.poker.class_names import DRAWS, MADE
from deckodds.poker.range_text import range_text
from deckodds.poker.shapes import Hand
from deckodds.poker.strength import Strength, best_hand
from deckodds.poker.variants import Variant

_GROUPS = {"draw": DRAWS, "straight_draw": DRAWS[1:]}
_CHOICES = {fold(name): name for name in (*MADE, *DRAWS, *_GROUPS)}
_CHOICES |= {"quads": "four_of_a_kind", "oesd": "open_ended"}


class ClassRow(KeyRow):
    """A part of the range. Its chance is its share of the range's weight."""

    json = Keys(then=("or_better", "range"))

    combos: int
    range: str  # Its hands, as a range for this board. Empty if it has none.
    or_better: Chance | None  # For a made hand.


class ClassesResult(BoardResult):
    """What `classes` returns."""

    view = "deckodds.commands.poker.classes_view"
    json = Keys(then=("method",))

    range: str  # In its shortest form.
    combos: int  # How many of its hands use no known card.
    rows: tuple[ClassRow, ...]  # The made hands, best first, and then the draws.
    kept: ClassRow | None  # With `keep`: the hands that are in any of those classes.

    @property
    def method(self) -> str:
        return "exact"


class ClassNames(kinds.Kind):
    """Classes with commas between them. A made hand may end in + for "or better"."""

    typed = "Texts"
    metavar = "CLASSES"
    repeats = True

    def parse(self, value: Any, source: kinds.Source) -> tuple[str, ...]:
        text = ",".join(kinds.Many(kinds.Text()).parse(value, source))
        text = re.sub(r"(?i)[ _-]or[ _-]better", "+", text)
        parts = [part.strip() for part in re.split(r"[,;]|\sor\s", text) if part.strip()]
        if not parts:
            raise source.refuse(text, "some classes, such as top_pair+,flush_draw")
        return tuple(dict.fromkeys(map(self._name, parts)))

    def _name(self, text: str) -> str:
        key, is_floor = fold(text.removesuffix("+")), text.endswith("+")
        if not (name := _CHOICES.get(key) or _CHOICES.get(key.removesuffix("s"))):
            fix = f"The classes are {listed((*MADE, *DRAWS, *_GROUPS), most=20)}."
            raise OptionError(
                f"No class is called {quoted(text)}.", did_you_mean(text, _CHOICES) or fix
            )
        if is_floor and name not in MADE:
            message = f"{quoted(text)} has a +, but draws are in no order."
            raise OptionError(message, "List the draws, or write draw for all three.")
        return f"{name}+" if is_floor else name


class ClassesRequest(BoardOptions):
    """What a range holds on a board: its sets, overpairs, top pairs, draws and the rest.

    Each hand is in one made class, and may also have draws. Below a straight, only what the hole
    cards add to the board counts.
    """

    examples = (
        "poker classes '22+,ATs+,KQs,AQo+' --board Kh7h2c",
        "poker classes 15% --board Kh7h2c --keep top_pair+,flush_draw",
    )

    range: str = option(
        RangeText("RANGE"), "A range, such as QQ+,AKs, or @FILE.", default=MISSING, positional=True
    )
    keep: tuple[str, ...] = option(
        ClassNames(),
        "Print the hands of these classes as a range, such as top_pair+,flush_draw.",
        default=(),
    )

    def answer(self, run: Run) -> ClassesResult:
        variant = self.rules()
        if variant.hole_cards != 2:
            message = f"Classes are for two hole cards, and {variant.title} deals more."
            raise OptionError(message, f"Use {flag('variant', 'holdem')} or short.")
        (weights,), known, notes = two_card_ranges(self, [self.range])
        if len(known.board) < 3:
            message = f"Classes need a board of 3 to 5 cards, not {len(known.board)}."
            raise OptionError(message, f"Give one like {flag('board', 'Kh7h2c')}.")
        members = _members(list(weights), known.board, variant.ranking)
        gone, total = [*known.board, *known.dead], sum(weights.values())
        order = _best_first(variant.ranking)

        def hands_of(name: str) -> set[Hand]:
            names = _GROUPS.get(name, [name])
            if name.endswith("+"):
                names = order[: order.index(name[:-1]) + 1]
            return {hand for each in names for hand in members[each]}

        def share(hands: set[Hand]) -> Chance:
            return Chance(fraction=Fraction(sum(weights[hand] for hand in hands), total))

        def row(key: str, hands: set[Hand], or_better: Chance | None = None) -> ClassRow:
            text = range_text({hand: weights[hand] for hand in hands}, gone, variant.ranking.lowest)
            parts = share(hands).parts()
            return ClassRow(key=key, combos=len(hands), range=text, or_better=or_better, **parts)

        kept = {hand for name in self.keep for hand in hands_of(name)}
        if set(weights.values()) != {1}:
            notes += ("The shares follow the range's weights. Combos count each hand as one.",)
        return ClassesResult(
            range=range_text(weights, gone, variant.ranking.lowest),
            combos=len(weights),
            rows=(
                *(row(name, hands_of(name), share(hands_of(f"{name}+"))) for name in order),
                *(row(name, hands_of(name)) for name in DRAWS),
            ),
            kept=row(",".join(self.keep), kept) if self.keep else None,
            notes=(*notes, *_board_notes(known.board, variant)),
            **self.setting(known),
        )


def _members(hands: list[Hand], board: list[int], ranking: Ranking) -> dict[str, list[Hand]]:
    from deckodds.poker.classifier import classify
    from deckodds.poker.masks import CARD_MASKS

    made, found = classify(CARD_MASKS[hands].sum(axis=1), CARD_MASKS[[board]].sum(axis=1), ranking)
    found |= {name: made == at for at, name in enumerate(MADE)}
    return {name: [hands[at] for at in fits.nonzero()[0]] for name, fits in found.items()}


def _best_first(ranking: Ranking) -> list[str]:
    """The short deck puts a flush above a full house, and may put trips above a straight."""
    categories = {"set": Category.THREE_OF_A_KIND, "trips": Category.THREE_OF_A_KIND}
    categories |= {each.key: each for each in Category}
    return sorted(MADE, key=lambda name: -ranking.order.index(categories.get(name, Category.PAIR)))


def _board_notes(board: Sequence[int], variant: Variant) -> list[str]:
    made: Strength | None = best_hand((), board, variant).strength if len(board) == 5 else None
    if made and made.category >= Category.STRAIGHT:
        return [f"The board itself is {made}, so every hand is in that class or a better one."]
    if len({card >> 2 for card in board}) < len(board):
        return [
            "The board is paired. Below a straight, a class counts only what the hole cards add: "
            "one pair of your own is not two pair."
        ]
    return []


def classes(range: RangeLike, **options: Unpack[kw.PokerClasses]) -> ClassesResult:
    """What a range holds on a board: its sets, overpairs, top pairs, draws and the rest.

    `range` is text such as "QQ+,AKs", or the Path of a file that holds it. The keywords are the
    options of `deckodds poker classes`, and `board` is needed.

    The result has `combos` and `rows`, each with a `key`, its `combos`, its share of the range and
    its hands as a `range`. With `keep`, `kept.range` is the range for the next street.

    Raises OptionError for a range, card or class that cannot be read, for a board of fewer than
    three cards, and for an unknown keyword.

    >>> kept = classes("22+,AK", board="Kh7h2c", keep="top_pair+").kept
    >>> kept.range, kept.combos
    ('KK+,77,22,AK', 27)
    """
    return ClassesRequest.build({"range": range, **options}).answer(Run())
