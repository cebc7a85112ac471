"""Closed forms for drawing copies of one card."""

from bisect import bisect_left
from fractions import Fraction
from math import comb


def binomials(cards: int, most: int) -> list[int]:
    """The ways to choose 0, 1, ... up to `most` of the cards, each from the one before."""
    row = [1]
    for chosen in range(min(cards, most)):
        row.append(row[-1] * (cards - chosen) // (chosen + 1))
    return row


def hands_by_copies(copies: int, *, deck_size: int, hand: int, most: int) -> list[int]:
    """The number of hands with 0, 1, ... of the copies, up to `most` or all that fit."""
    others, most = deck_size - copies, min(most, copies, hand)
    least = max(0, hand - others)
    row = [0] * least + [comb(copies, least) * comb(others, hand - least)]
    for held in range(least, most):
        gained, lost = (copies - held) * (hand - held), (held + 1) * (others - hand + held + 1)
        row.append(row[-1] * gained // lost)
    return row[: most + 1]


def draws_by_copies(copies: int, *, deck_size: int, hand: int, most: int) -> list[int]:
    """With replacement: the sequences of draws that show the card 0, 1, ... up to `most` times."""
    others, most = deck_size - copies, min(most, hand)
    if not others:
        return [copies**hand if held == hand else 0 for held in range(most + 1)]
    row = [others**hand]
    for held in range(most):
        row.append(row[-1] * (hand - held) * copies // ((held + 1) * others))
    return row


def chance_of_at_least(wanted: int, copies: int, *, deck_size: int, hand: int) -> Fraction:
    misses = hands_by_copies(copies, deck_size=deck_size, hand=hand, most=wanted - 1)
    return 1 - Fraction(sum(misses), comb(deck_size, hand))


def fewest_copies(target: Fraction, wanted: int, *, deck_size: int, hand: int) -> int | None:
    """The fewest copies that give at least `wanted` in the hand with this chance, if any do."""
    copies = bisect_left(
        range(deck_size + 1),
        target,
        key=lambda copies: chance_of_at_least(wanted, copies, deck_size=deck_size, hand=hand),
    )
    return copies if copies <= deck_size else None
