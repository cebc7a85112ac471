"""Conditions that Debian's dealer was run on, as questions, with its hits and its deals."""

from typing import NamedTuple


class Condition(NamedTuple):
    question: str
    hits: int
    deals: int
    hold: tuple[str, ...] = ()


def on_every_seat(text):
    return " and ".join(f"{text} in {seat}" for seat in ("north", "east", "south", "west"))


_FINESSE = ("north=KJT9.432.A32.K32", "south=A8762.A5.K54.A54")
_WEAK_TWO = "hearts == 6 and 5 <= hcp <= 10 in west"

CONDITIONS = {
    "1nt": Condition("15 <= hcp <= 17 and shape(any 4333 + any 4432 + any 5332)", 485872, 10**7),
    "one_hand_rare": Condition("25 <= hcp <= 27 and shape(any 4333 + any 4432)", 3745, 2 * 10**7),
    "losers_controls": Condition("losers <= 4 and controls >= 6", 147131, 10**7),
    "major_game": Condition(
        "hcp in north + hcp in south >= 25 and "
        "(spades in north + spades in south >= 8 or hearts in north + hearts in south >= 8)",
        848175,
        10**7,
    ),
    "two_hand_rare": Condition(
        "22 <= hcp <= 24 and shape(any 4333 + any 4432 + any 5332) in north "
        "and shape(any 65xx) and hcp >= 10 in south",
        162,
        6 * 10**7,
    ),
    "passout": Condition(on_every_seat("hcp <= 11"), 337884, 10**7),
    "four_hand_auction": Condition(
        "12 <= hcp <= 15 and hearts >= 5 in north "
        "and 6 <= hcp <= 10 and spades >= 5 and clubs >= 5 in east "
        "and 10 <= hcp <= 13 and hearts >= 4 and clubs <= 1 in south "
        "and 3 <= hcp <= 9 and spades >= 4 in west",
        69,
        3 * 10**7,
    ),
    "predeal_partner": Condition(
        "hcp >= 8 and (spades >= 3 or hearts >= 4)", 3722564, 10**7, ("south=AQ542.KJ87.32.AK",)
    ),
    "finesse_given": Condition(_WEAK_TWO, 713176, 10**7, _FINESSE),
    "finesse_joint": Condition(f"{_WEAK_TWO} and Qs in east", 444597, 10**7, _FINESSE),
}
