"""A player's own rules for which cards of a hand go back, in terms of classes of card."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from deckodds.model.cards import members
from deckodds.model.errors import OptionError
from deckodds.model.option_names import flag
from deckodds.play.compiled_rules import CompiledRules
from deckodds.play.problem import BottomOrder, BottomStep, Mulligans

Signature = Callable[[int], Hashable]


class ClassStep(NamedTuple):
    """A BottomStep, with lists of classes for its sets."""

    classes: list[int]  # In the order that they go.
    floors: list[tuple[list[int], int]]


def compiled_for(
    every: Sequence[Mulligans], signature: Signature, build: Callable[[Signature], CompiledRules]
) -> CompiledRules:
    """Rules whose classes are fine enough to tell which cards these mulligans send back.

    Two cards that are otherwise alike stay in one class unless a card of another class goes to
    the bottom between them.
    """
    sets = list(dict.fromkeys(cards for each in every for cards in each.sets))

    def named(card: int) -> Hashable:
        return signature(card), *[cards >> card & 1 for cards in sets]

    rules = build(named)
    class_of = rules.class_of
    runs: dict[int, list[int]] = {card: [] for card in class_of}
    for order in dict.fromkeys(order for each in every for order in each.bottoms.values()):
        for cards, _ in _steps(order):
            present = [card for card in cards if card in class_of]
            for number, (_, run) in enumerate(groupby(present, class_of.get)):
                for card in run:
                    runs[card].append(number)
    if len({(class_of[card], *runs[card]) for card in runs}) == len(rules.classes):
        return rules
    return build(lambda card: (named(card), *runs.get(card, ())))


def steps_by_class(order: BottomOrder, classes: Sequence[int]) -> list[ClassStep]:
    class_of = _class_of(classes)

    def classes_in(cards: Iterable[int]) -> list[int]:
        return list(dict.fromkeys(class_of[card] for card in cards if card in class_of))

    return [
        ClassStep(classes_in(cards), [(classes_in(members(each)), stay) for each, stay in floors])
        for cards, floors in _steps(order)
    ]


def check_replaceable(hand: int, deck: int) -> None:
    if deck < 2 * hand:
        raise OptionError(
            f"{flag('keep_cards')} may replace all {hand} cards of a hand, "
            f"and a deck of {deck} has too few left.",
            f"Use a deck of at least {2 * hand} cards.",
        )


def _class_of(classes: Sequence[int]) -> dict[int, int]:
    return {card: at for at, cards in enumerate(classes) for card in members(cards)}


def _steps(order: BottomOrder) -> Iterator[tuple[list[int], tuple[tuple[int, int], ...]]]:
    """Each step has only the cards that may still be in the hand. The last takes any card."""
    left = -1
    for cards, floors in (*order.steps, BottomStep(-1)):
        yield [card for card in order.ranking if (cards & left) >> card & 1], floors
        if not floors:
            left &= ~cards
