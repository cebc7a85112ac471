"""Uses of the deck functions, for mypy to check. Nothing runs this file.

Each wrong use has a `type: ignore`, which strict mypy reports if the use is accepted.
"""

from fractions import Fraction
from pathlib import Path
from typing import assert_type

import deckodds
from deckodds import Deck, ask, compare, draw, luck, mana, mulligan, tune


def right_uses(deck: Deck) -> None:
    assert_type(ask(deck, "land >= 2").probability, float)
    assert_type(ask(deck, "land").mean, float)
    assert_type(ask(deck, "land", turns=range(1, 4)).rows[0].play.probability, float)
    assert_type(ask(deck, "2 * land", turns="1..3").rows[0].draw.mean, float)
    assert_type(ask(deck, case={"few": "land < 2"}).rows[0].key, str)
    assert_type(ask(Path("deck.txt"), "land", second=True, turn=None).details, tuple[str, ...])
    assert_type(ask("standard", "ace in cut", pile={"cut": (1, deck)}).game, str | None)
    assert_type(ask(deck, "land", keep={7: "2..5 land"}, hold=["Forest"]).method, str)
    assert_type(draw(size=40, target="90%").turns[0].play.odds, str)
    assert_type(mana(deck, on_the_draw=True).rows[0].on_curve.probability, float)
    assert_type(mana(cost="1CC", lands=25).target, Fraction)
    assert_type(mulligan(deck, "land >= 3", down_to=5).policy[0].keep, tuple[str, ...])
    assert_type(tune(deck, "land", vary={"land": range(20, 25)}).best.counts["land"], int)
    assert_type(compare(deck, "land", other=deck).difference, float)
    assert_type(luck(deck, "land < 2", hits=9, games=40).verdict, str)
    assert_type(luck(deck, "land", log=Path("log.txt")).rows[0].observed, int)
    assert_type(luck(deck, "land < 2", detect=0.05).power, float)


def wrong_uses(deck: Deck) -> None:
    print(ask(deck, "land", trun=3).probabilty)  # type: ignore[call-arg, attr-defined]
    print(ask(deck, "land", turns="1..3").rows[0].paly)  # type: ignore[attr-defined]
    print(ask(deck, "land", turn="three"))  # type: ignore[arg-type]
    print(draw(copys=3))  # type: ignore[call-arg]
    print(draw().turns[0].play.mean)  # type: ignore[attr-defined]
    print(mana(deck).sources)  # type: ignore[attr-defined]
    print(mana(cost="1CC", land=25))  # type: ignore[call-overload]
    print(mulligan(deck, "land", games=100))  # type: ignore[call-overload]
    print(tune(deck, "land", swaps=True).bets)  # type: ignore[attr-defined]
    print(compare(deck, "land", swaps=True))  # type: ignore[call-overload]
    print(luck(deck, "land", hits=1, games=2).pvalue)  # type: ignore[attr-defined]
    print(deckodds.aks)  # type: ignore[attr-defined]
