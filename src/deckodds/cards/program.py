"""What cards do, as data. Effects, rules text and the lists of well-known cards all become these.

A turn goes like this. Last turn's mana is lost, unless it lasts. Each permanent untaps, the game
adds its income, the turn's cards are drawn, and the triggers of "turn begins" run. Then the player
plays cards and uses abilities, in any order, until they choose to stop.

An untapped permanent's mana counts as being in the pool. An ability that taps it needs all of that
mana to be unspent, and takes it out.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field
from typing import Literal, NamedTuple

from deckodds.model.frozen import Frozen

# Traits are lower-case words, such as "land" and "forest". A card or a permanent is of some Kinds
# if it has all the words of any one of them.
Traits = frozenset[str]
Kinds = tuple[Traits, ...]

ANY: Kinds = (frozenset(),)
LANDS: Kinds = (frozenset({"land"}),)


def is_of(traits: Traits, kinds: Kinds) -> bool:
    return any(kind <= traits for kind in kinds)


class Mana(NamedTuple):
    """One mana, whose colour is chosen as it is spent."""

    colours: str  # Any of the letters that pips use.
    restricted: str = ""  # More colours, which pay only for spells of the kinds `only_for`.
    only_for: Kinds = ()
    lasts: bool = False  # Whether it stays in the pool until it is spent, as a Treasure does.


class Cost(NamedTuple):
    pips: tuple[str, ...] = ()  # For each, the colours that can pay it.
    generic: int = 0  # Any mana pays these, and discounts lower them.

    @property
    def total(self) -> int:
        return len(self.pips) + self.generic


FREE = Cost()


class Condition(NamedTuple):
    """A bound on the permanents in play, the cards in hand, or the lands played this turn."""

    among: Literal["play", "hand", "lands played"]
    kinds: Kinds = ANY
    least: int = 0
    most: int | None = None


Test = tuple[Condition, ...]  # It passes if all of them hold.

Destination = Literal["hand", "play", "tapped", "top", "graveyard"]


class Step(NamedTuple):
    """One instruction. It takes as many cards as there are, and none from the bottom.

    A shuffle brings back the cards on the bottom. A card that goes into play becomes its program's
    `permanent`.
    """

    kind: str  # One of `steps.KINDS`.
    number: int = 1
    takes: int = 0
    cards: Kinds | int | None = None  # An integer is a set of the deck's cards, as in a Formula.
    to: Destination = "hand"
    rest: Literal["bottom", "graveyard", "shuffle"] = "bottom"
    mana: tuple[Mana, ...] = ()
    per: Kinds | None = None
    untapped_if: Test | None = None  # With `to="tapped"`. It is tested once the card is in play.
    creates: "Permanent | None" = None  # A permanent that no card stands for.


class Ability(NamedTuple):
    """Something that a permanent can do. It must tap or sacrifice it, so that a turn ends.

    `needs` is tested before either.
    """

    steps: tuple[Step, ...]
    cost: Cost = FREE  # It is paid after the permanent is tapped.
    taps: bool = True
    sacrifices: bool = False
    needs: Test = ()


class Event(NamedTuple):
    """What sets a trigger off."""

    words: str  # To follow its steps, with its kinds in the braces.
    about: Literal["permanent", "card"] = "permanent"  # What those kinds are of.


EVENTS = {
    "enters": Event(""),  # The permanent itself.
    "turn begins": Event("each turn"),
    "another enters": Event("for each {} that enters"),
    "cast": Event("for each {} spell", "card"),
}


class Trigger(NamedTuple):
    """Steps that an event sets off. They wait until the steps already begun are done."""

    event: str
    steps: tuple[Step, ...]
    kinds: Kinds = ANY  # Of the card that the event is about.


class Permanent(NamedTuple):
    """A card while it is in play.

    As it enters, `untapped_if` is tested, without the permanent itself. Its own triggers run before
    those of the permanents that were there before it.
    """

    traits: Traits = frozenset()
    makes: tuple[Mana, ...] = ()  # What it gives for nothing but a tap.
    untapped_if: Test | None = ()  # None if it enters tapped, or is a creature that must wait.
    abilities: tuple[Ability, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    extra_lands: int = 0  # More land drops, on every turn.
    discounts: tuple[tuple[Kinds, int], ...] = ()  # Spells of these kinds cost so much less.

    def steps_on(self, event: str) -> tuple[Step, ...]:
        return tuple(step for each in self.triggers if each.event == event for step in each.steps)

    @property
    def is_plain(self) -> bool:
        """Whether it does nothing but be there."""
        return self == Permanent(self.traits, untapped_if=self.untapped_if)

    def all_steps(self) -> Iterator[Step]:
        yield from (step for each in self.triggers for step in each.steps)
        yield from (step for each in self.abilities for step in each.steps)


class Way(NamedTuple):
    """One way to play a card from the hand.

    `needs` is tested with the card out of the hand. It is paid for, becomes its `permanent` or
    else goes to the graveyard, and then its steps run. A land counts as played once `needs` has
    passed. What a permanent draws by a trigger is not barred by `no_draws`.
    """

    # A land takes a land drop. An ability, such as cycling, gets no discount or restricted mana.
    kind: Literal["land", "spell", "ability"] = "spell"
    steps: tuple[Step, ...] = ()
    cost: Cost = FREE
    permanent: Permanent | None = None
    needs: Test = ()
    groups: tuple[str, ...] = ()  # Only one card of each group may be played in a turn.
    no_draws: bool = False  # Whether no other card or ability may draw that turn, before or after.
    from_turn: int = 1
    name: str = ""  # For a game's log, where it is not the card's own: a face, or "cycle".

    def all_steps(self) -> Iterator[Step]:
        """Its own, and those of the permanent that it becomes."""
        yield from self.steps
        yield from self.permanent.all_steps() if self.permanent else ()

    def without_idle_steps(self, counted: Sequence[Kinds] = ()) -> "Way":
        """Less the steps that create a plain permanent, of no kind that is counted."""

        def kept(steps: tuple[Step, ...]) -> tuple[Step, ...]:
            return tuple(
                step
                for step in steps
                if not (made := step.creates)
                or not made.is_plain
                or any(is_of(made.traits, kinds) for kinds in counted)
            )

        if not any(step.creates for step in self.all_steps()):
            return self
        own = self.permanent
        own = own and own._replace(
            abilities=tuple(a._replace(steps=s) for a in own.abilities if (s := kept(a.steps))),
            triggers=tuple(t._replace(steps=s) for t in own.triggers if (s := kept(t.steps))),
        )
        return self._replace(steps=kept(self.steps), permanent=own)


class CardProgram(NamedTuple):
    traits: Traits = frozenset()  # In the deck and the hand, and as a spell.
    ways: tuple[Way, ...] = ()

    @property
    def permanent(self) -> Permanent:
        """What it becomes when a step puts it into play."""
        found = (way.permanent for way in self.ways if way.permanent is not None)
        return next(found, Permanent(self.traits))


class Purchase(NamedTuple):
    """A cost that a goal wants the player to be able to pay, with the traits of its spell."""

    cost: Cost
    traits: Traits = frozenset()


class Rules(Frozen):
    """All that can be played in one game.

    Cards are numbered as in the deck's Catalog. Commanders and targets take the next numbers.

    A commander can be played as if it were in the hand, but no step, condition or goal sees it
    there. A target is how a goal says `castable`: a make-believe card that the goal counts from
    the first moment, between two plays, at which the pool could pay any one of its purchases.
    It counts as held and as in play, from turn 1.
    """

    cards: Mapping[int, CardProgram]
    commanders: tuple[int, ...] = ()
    targets: Mapping[int, tuple[Purchase, ...]] = field(default_factory=dict)
    land_drops: int = 1  # On each turn.
    income: tuple[tuple[Mana, ...], ...] = ()  # What the game gives on each turn, from the first.
