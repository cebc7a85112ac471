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


def hands_by_copies(copies: int, *, deck_size: int, hand: int) -> list[int]:
    """The number of hands with 0, 1, ... of the copies, up to the most that a hand can hold."""
    others = deck_size - copies
    least = max(0, hand - others)
    row = [0] * least + [comb(copies, least) * comb(others, hand - least)]
    for held in range(least, min(copies, hand)):
        gained, lost = (copies - held) * (hand - held), (held + 1) * (others - hand + held + 1)
        row.append(row[-1] * gained // lost)
    return row


def draws_by_copies(copies: int, *, deck_size: int, hand: int) -> list[int]:
    """With replacement: the number of sequences of draws that show the card 0, 1, ... times."""
    others = deck_size - copies
    if not others:
        return [0] * hand + [copies**hand]
    row = [others**hand]
    for held in range(hand):
        row.append(row[-1] * (hand - held) * copies // ((held + 1) * others))
    return row


def chance_of_at_least(wanted: int, copies: int, *, deck_size: int, hand: int) -> Fraction:
    row = hands_by_copies(copies, deck_size=deck_size, hand=hand)
    return Fraction(sum(row[wanted:]), sum(row))


def fewest_copies(target: Fraction, wanted: int, *, deck_size: int, hand: int) -> int | None:
    """The fewest copies that give at least `wanted` in the hand with this chance, if any do."""
    copies = bisect_left(
        range(deck_size + 1),
        target,
        key=lambda copies: chance_of_at_least(wanted, copies, deck_size=deck_size, hand=hand),
    )
    return copies if copies <= deck_size else None
