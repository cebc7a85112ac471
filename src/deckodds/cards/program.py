"""What cards do, as data. Effects, rules text and the lists of well-known cards all become these.

A turn goes like this. Last turn's mana is lost, unless it lasts. Each permanent untaps, the game
adds its income, the turn's cards are drawn, and the triggers of "turn begins" run. Then the player
plays cards and uses abilities, in any order, until they choose to stop.

An untapped permanent's mana counts as being in the pool. An ability that taps it needs all of that
mana to be unspent, and takes it out.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import field
from typing import Literal, NamedTuple

from deckodds.model.frozen import Frozen

# Traits are lower-case words, such as "land" and "forest". A card or a permanent is of some Kinds
# if it has all the words of any one of them.
Traits = frozenset[str]
Kinds = tuple[Traits, ...]

ANY: Kinds = (frozenset(),)
LANDS: Kinds = (frozenset({"land"}),)


# Where cards are, or go. Those in the second line go into play:
#   tapped       unless the step's `untapped_if` passes
#   attached     to "it". It is no permanent. For a goal it is in play, if it has a way to go there
#   evolved      it enters on top of "it", takes over its counters and attached cards, and is "it".
#                The cards under it are not in play
# With no "it", nothing is chosen for those two, and any other card goes to the graveyard.
# Those in the third can be played from there. They count as in "exile" only once that has ended:
#   lent         as a land or a spell from the hand, until this turn ends, and before a copy that is
#                in the hand. "lent longer": until the next turn ends
#   free         this turn, in the ways whose `source` this is
#   aside        on any turn, in the ways whose `source` this is
# No condition or step sees a card that is "face down".
Zone = Literal[
    "hand", "top", "bottom", "library", "graveyard", "exile", "seen", "face down",
    "play", "tapped", "attached", "evolved",
    "lent", "lent longer", "free", "aside",
]  # fmt: skip
Rest = Literal["bottom", "graveyard", "shuffle", "exile", "top", "hand", "seen", "lent"]
Source = Literal["hand", "graveyard", "discarded", "aside", "free"]
Among = Literal[
    "play", "hand", "graveyard", "exile", "seen", "lands played", "spells cast", "noted", "turn",
    "it", "counters", "age", "attached",
]  # fmt: skip


def is_of(traits: Traits, kinds: Kinds) -> bool:
    return any(kind <= traits for kind in kinds)


class Mana(NamedTuple):
    """One mana, whose colour is chosen as it is spent."""

    colours: str  # Any of the letters that pips use.
    restricted: str = ""  # More colours, which pay only for spells of the kinds `only_for`.
    only_for: Kinds = ()
    lasts: bool = False  # Whether it stays in the pool until it is spent, as a Treasure does.


class Condition(NamedTuple):
    """A bound on a count. In the place of a number, it stands for that count, up to `most`.

    "seen" has the cards that a step has taken, and has not yet sent anywhere. "noted" counts those
    of this turn's notes and groups that are named in `kinds`. "turn" is the turn's number.

    Some counts are of "it": the permanent whose ability or trigger this is, or the one last picked.
    Those are its "counters", its "age" (0 on the turn that it came), the cards "attached" to it,
    and "it", which is 1 if it is of the `kinds`. All are 0 once it has left play, and in a
    permanent's `untapped_if`. In a way's `needs` and cost, "age" is the turns that the card has
    been "aside". In its steps, "it" is its `permanent`, if it has one.
    """

    among: Among
    kinds: Kinds = ANY
    least: int = 0
    most: int | None = None
    # What is counted: the cards, the `kinds` that any card is of, or those that each card is of.
    # The second tells up to 8 kinds apart, and is not for lands played or spells cast.
    by: Literal["cards", "kinds", "total"] = "cards"
    # In "play": only those count that pass this, each as "it". It may not count a zone's cards.
    where: "Test" = ()


Test = tuple[Condition, ...]  # It passes if all of them hold.


class Cost(NamedTuple):
    pips: tuple[str, ...] = ()  # For each, the colours that can pay it.
    generic: int = 0  # Any mana pays these, and discounts lower them.
    less: tuple[Condition, ...] = ()  # Each of these counts lowers them too.

    @property
    def total(self) -> int:
        return len(self.pips) + self.generic


FREE = Cost()


class Step(NamedTuple):
    """One instruction. It takes as many cards as there are, and none from the bottom.

    A shuffle brings back the cards on the bottom. A card that goes into play becomes its program's
    `permanent`. Cards that move at once, with no choice, do so in no set order.
    """

    kind: str  # One of `steps.KINDS`.
    number: int = 1
    takes: int = 0
    cards: Kinds | int | None = None  # An integer is a set of the deck's cards, as in a Formula.
    to: Zone = "hand"
    rest: Rest = "bottom"
    source: Zone = "hand"  # Not "top" or "face down". The "library" only where cards are chosen.
    mana: tuple[Mana, ...] = ()
    per: Condition | None = None  # `number` is multiplied by this count, as the step begins.
    untapped_if: Test | None = None  # With `to="tapped"`. It is tested once the card is in play.
    creates: "Permanent | None" = None  # A permanent that no card stands for.
    needs: Test = ()  # It is tested before each card is chosen, or of each permanent to pick.
    options: "tuple[Option, ...]" = ()
    name: str = ""  # Of a note.


class Option(NamedTuple):
    """Steps that can be taken only if `needs` passes, and their cost is paid.

    As with a way or an ability, the hand must have as many cards as they would give up.
    """

    steps: tuple[Step, ...] = ()
    needs: Test = ()
    cost: Cost = FREE


def within(steps: Iterable[Step]) -> Iterator[Step]:
    """The steps, and those of their options."""
    for step in steps:
        yield step
        yield from (inner for each in step.options for inner in within(each.steps))


class Ability(NamedTuple):
    """Something that a permanent can do. It must use something up, so that a turn ends.

    `needs` is tested first. It is sacrificed before its steps run. Of several copies of a permanent
    that could use it, the player cannot choose which does.
    """

    steps: tuple[Step, ...]
    cost: Cost = FREE  # It is paid after the permanent is tapped.
    taps: bool = True
    sacrifices: bool = False
    needs: Test = ()
    name: str = ""  # For a game's log.
    worth: float = 0  # As for a Way.


class Event(NamedTuple):
    """What sets a trigger off."""

    words: str  # To follow its steps, with its kinds in the braces.
    about: Literal["permanent", "card"] = "permanent"  # What those kinds are of.


EVENTS = {
    "enters": Event(""),  # The permanent itself.
    "turn begins": Event("each turn"),
    "another enters": Event("for each {} that enters"),
    "cast": Event("for each {} spell", "card"),
    "dies": Event("as it dies"),  # It goes from play to the graveyard.
    "another dies": Event("for each {} that dies"),
}


class Trigger(NamedTuple):
    """Steps that an event sets off. They wait until the steps already begun or waiting are done.

    But those on a "cast" run before the spell's. Several permanents' triggers have no set order.
    """

    event: str
    steps: tuple[Step, ...]
    kinds: Kinds = ANY  # Of the card that the event is about.


class Grant(NamedTuple):
    """Permanents of some kinds can be tapped for this mana, unless they make more than one.

    That holds until the turn ends, even if the giver leaves.
    """

    kinds: Kinds
    mana: Mana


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
    grants: tuple[Grant, ...] = ()  # A creature that `makes` nothing waits a turn to use one.

    def steps_on(self, event: str) -> tuple[Step, ...]:
        return tuple(step for each in self.triggers if each.event == event for step in each.steps)

    @property
    def is_plain(self) -> bool:
        """Whether it does nothing but be there."""
        return self == Permanent(self.traits, untapped_if=self.untapped_if)

    def all_steps(self) -> Iterator[Step]:
        yield from within(step for each in self.triggers for step in each.steps)
        yield from within(step for each in self.abilities for step in each.steps)


class Way(NamedTuple):
    """One way to play a card.

    `needs` is tested with the card out of its zone. It is paid for, becomes its `permanent` if it
    has one, and its steps run. Any other card then `goes` somewhere. A land counts as played once
    `needs` has passed, and so does a spell as cast. What a permanent draws by a trigger is not
    barred by `no_draws`. Of an option that draws, only that option is.
    """

    # A land takes a land drop. An ability, such as cycling, gets no discount or restricted mana.
    kind: Literal["land", "spell", "ability"] = "spell"
    steps: tuple[Step, ...] = ()
    cost: Cost = FREE
    permanent: Permanent | None = None
    needs: Test = ()
    groups: tuple[str, ...] = ()  # Each is noted, and none may have been yet this turn.
    no_draws: bool = False  # Whether no other card or ability may draw that turn, before or after.
    from_turn: int = 1
    name: str = ""  # For a game's log, where it is not the card's own: a face, or "cycle".
    # "discarded" is the graveyard, for a card that a step sent there from the hand. That lasts
    # until the turn ends, or the player takes an ability or a way with any other source.
    source: Source = "hand"
    goes: Zone = "graveyard"
    # To a player with no goal, for this turn and each one left, besides the mana that it spends.
    # A card that is still in hand at the end is worth 0.6.
    worth: float = 0

    def all_steps(self) -> Iterator[Step]:
        """Its own, and those of the permanent that it becomes."""
        yield from within(self.steps)
        yield from self.permanent.all_steps() if self.permanent else ()

    def without_idle_steps(
        self, counted: Sequence[Kinds] = (), *, keeps_deaths: bool = False
    ) -> "Way":
        """Less the steps that create a plain permanent, of no kind that is counted."""

        def kept(steps: tuple[Step, ...]) -> tuple[Step, ...]:
            return tuple(step for step in map(pruned, steps) if not is_idle(step))

        def pruned(step: Step) -> Step:
            options = tuple(each._replace(steps=kept(each.steps)) for each in step.options)
            return step._replace(options=options)

        def is_idle(step: Step) -> bool:
            if made := step.creates:
                return made.is_plain and not any(is_of(made.traits, kinds) for kinds in counted)
            return bool(step.options) and not any(each.steps for each in step.options)

        if not any(step.creates for step in self.all_steps()):
            return self
        own = self.permanent
        own = own and own._replace(
            abilities=tuple(
                a._replace(steps=s)
                for a in own.abilities
                if (s := kept(a.steps)) or (a.sacrifices and keeps_deaths)
            ),
            triggers=tuple(t._replace(steps=s) for t in own.triggers if (s := kept(t.steps))),
        )
        return self._replace(steps=kept(self.steps), permanent=own)


class CardProgram(NamedTuple):
    traits: Traits = frozenset()  # In the deck and the hand, and as a spell.
    ways: tuple[Way, ...] = ()
    becomes: Permanent | None = None  # If that is not the permanent of its first way.

    @property
    def permanent(self) -> Permanent:
        """What it becomes when a step puts it into play."""
        found = (way.permanent for way in self.ways if way.permanent is not None)
        return self.becomes or next(found, Permanent(self.traits))


class Purchase(NamedTuple):
    """A cost that a goal wants the player to be able to pay, with the traits of its spell."""

    cost: Cost
    traits: Traits = frozenset()
    needs: Test = ()
    card: int | None = None  # One copy of it is left out of the hand, for `needs` and the cost.


class Rules(Frozen):
    """All that can be played in one game.

    Cards are numbered as in the deck's Catalog. Commanders and targets take the next numbers.

    A commander can be played as a land or a spell from the hand, but no step, condition or goal
    sees it there. If it would go into the library, it is exiled.

    A target is how a goal says `castable`: a make-believe card that the goal counts from the first
    moment, between two plays, at which the pool could pay any one of its purchases. It counts as
    held and as in play, from turn 1.
    """

    cards: Mapping[int, CardProgram]
    commanders: tuple[int, ...] = ()
    targets: Mapping[int, tuple[Purchase, ...]] = field(default_factory=dict)
    land_drops: int = 1  # On each turn.
    income: tuple[tuple[Mana, ...], ...] = ()  # What the game gives on each turn, from the first.
    setup: tuple[Step, ...] = ()  # They run once the opening hand is kept, as turn 0.
