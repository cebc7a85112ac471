"""A Pokémon player's side of the table, in the terms of card programs.

Each Pokémon in play is a permanent. The Active one has a counter, which an Evolution takes over.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deckodds.cards.program import Condition, Kinds, Option, Step, Test
from deckodds.tcg.pokemon.printed import Cards, Printed

BENCH = 5
POKEMON: Kinds = (frozenset({"pokemon"}),)
ENERGY: Kinds = (frozenset({"energy"}),)

# The notes of a turn.
OPENS_FIRST, OPENS_SECOND = "first turn going first", "first turn going second"
TURN_OVER, NO_ATTACK = "the turn's end", "no attack"

# Of "it".
ACTIVE, BENCHED = Condition("counters", least=1, most=1), Condition("counters", most=0)
SETTLED = Condition("age", least=1)

BENCH_HAS_ROOM = Condition("play", POKEMON, most=BENCH)
HAS_A_BENCH = Condition("play", POKEMON, least=2)
AFTER_TURN_ONE = Condition("turn", least=2)

_EVOLVED = "from your hand to evolve"
_MOVING = Condition("counters", least=2)


def noted(*names: str) -> Condition:
    return Condition("noted", tuple(frozenset({name}) for name in names), least=1)


def not_noted(*names: str) -> Condition:
    return noted(*names)._replace(least=0, most=0)


def when(needs: Test, *steps: Step) -> tuple[Step, ...]:
    return (Step("if", options=(Option(steps, needs),)),) if needs and steps else steps


def maybe(needs: Test, *steps: Step) -> Step:
    return Step("choose", options=(Option(), Option(steps, needs)))


class Choice(NamedTuple):
    """The Pokémon in play that a player may choose from."""

    kinds: Kinds = POKEMON
    where: Test = ()

    @property
    def exists(self) -> Condition:
        return Condition("play", self.kinds, least=1, where=self.where)

    @property
    def pick(self) -> Step:
        return Step("pick", cards=self.kinds, needs=self.where)

    def that(self, *where: Condition) -> "Choice":
        return Choice(self.kinds, (*self.where, *where))


THE_ACTIVE, THE_BENCH = Choice(where=(ACTIVE,)), Choice(where=(BENCHED,))

# "It" is on the Bench, and becomes the Active Pokémon. It is "it" again afterwards.
SWITCH_IN = (
    *(Step("counter", 2), THE_ACTIVE.pick, Step("counter", -1)),
    *(Choice(where=(_MOVING,)).pick, Step("counter", -1)),
)
# While one card is played, more counters tell one Pokémon from the others.
MARK, UNMARKED = Step("counter", 2), Condition("counters", most=1)
UNMARK = (Choice(where=(_MOVING,)).pick, Step("counter", -2))
FILL_ACTIVE_SPOT = when(
    (THE_ACTIVE.exists._replace(least=0, most=0),), Choice().pick, Step("counter", 1)
)


def trait_of(card: Printed) -> str:
    return f"card {card.number}"


def kinds_of(cards: Iterable[Printed]) -> Kinds:
    return tuple(frozenset({trait_of(card)}) for card in cards)


class Board:
    """The cards of one deck, for text to refer to."""

    def __init__(self, cards: Sequence[Printed], stopped: Iterable[Printed] = ()) -> None:
        """No card may put the `stopped` ones into play."""
        self.cards, self._stopped = cards, set(stopped)

    def kinds(self, cards: Cards) -> Kinds:
        return kinds_of(filter(cards, self.cards))

    def playable(self, cards: Cards) -> list[Printed]:
        return [card for card in self.cards if cards(card) and card not in self._stopped]

    def for_the_bench(self, cards: Cards) -> Kinds:
        """An Ability that waits for its card to evolve would be set off, so that card is not."""
        found = self.playable(lambda card: cards(card) and card.is_pokemon)
        return kinds_of(c for c in found if not any(_EVOLVED in text for _, text in c.abilities))

    def earlier_stage(self, card: Printed) -> list[Printed]:
        """The cards that one evolves from."""
        name = card.evolves_from
        return [each for each in self.cards if name and each.is_pokemon and each.is_called(name)]

    def basics_under(self, card: Printed) -> list[Printed]:
        """The Basic Pokémon that a Stage 2 evolves from, by way of a Stage 1."""
        names = {card.grows_from, *(each.evolves_from for each in self.earlier_stage(card))} - {""}
        return [each for each in self.cards if each.is_basic and any(map(each.is_called, names))]
