"""What a piece of a card's text was read as, and the list that it is read in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from deckodds.cards.program import Kinds, Option, Step, Test, Zone
from deckodds.tcg.reading.shapes import UnreadError
from deckodds.tcg.yugioh.card_kinds import RELATION, CardTest, card_test
from deckodds.tcg.yugioh.printed import Printed

Deed = Literal[
    "draw", "add", "recover", "Normal Summon", "Special Summon", "monster effect", "anything"
]  # A card is added from the Deck, and recovered from the GY.
Source = Literal["hand", "play", "graveyard"]


class Lock(NamedTuple):
    """Something that cannot be done in a turn: before an effect, after it, or both."""

    deed: Deed
    spared: int = 0  # The cards that can still do it.
    before: bool = False
    after: bool = True


class Part(NamedTuple):
    """One way to carry out some text. Text that leaves a choice to the player has several."""

    words: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    needs: Test = ()
    deeds: frozenset[Deed] = frozenset()
    locks: tuple[Lock, ...] = ()
    limits: tuple[str, ...] = ()  # Each of these can be used once a turn.
    assumes: tuple[str, ...] = ()
    declined: tuple[str, ...] = ()  # Optional text that was not read.
    places: frozenset[int] = frozenset()  # Those of its effects, in the card's text.
    source: Source | None = None  # Where the card itself must be, if the text says.
    goes: Zone | None = None  # Where its cost sends it.
    is_idle: bool = False  # Whether the list lacks a card that it needs.

    @property
    def gains(self) -> bool:
        return bool(self.deeds & {"draw", "add", "recover"})

    @property
    def is_wanted(self) -> bool:
        """Any other effect is left to the player's own tags."""
        return self.gains or self.goes == "play"

    def then(self, other: "Part") -> "Part":
        return Part(
            self.words + other.words,
            self.steps + other.steps,
            self.needs + other.needs,
            self.deeds | other.deeds,
            self.locks + other.locks,
            self.limits + other.limits,
            self.assumes + other.assumes,
            self.declined + other.declined,
            self.places | other.places,
            other.source or self.source,
            other.goes or self.goes,
            self.is_idle or other.is_idle,
        )


def in_turn(first: Iterable[Part], second: Sequence[Part]) -> list[Part]:
    return [one.then(other) for one in first for other in second]


def branching(kind: Literal["choose", "if"], parts: Sequence[Part], words: str) -> Part:
    """One step that decides among some parts as the effect resolves."""
    whole = Part()
    for part in parts:
        whole = whole.then(part)
    options = tuple(Option(part.steps, part.needs) for part in parts if not part.is_idle)
    steps = (Step(kind, options=options),) if any(each.steps for each in options) else ()
    return whole._replace(words=(words,), steps=steps, needs=(), is_idle=False)


def kinds_of(cards: int) -> Kinds:
    """A set of the list's cards as a trait, which each of them is then given."""
    return (frozenset({f"cards {cards:x}"}),)


def cards_of(trait: str) -> int:
    return int(trait.removeprefix("cards "), 16)


@dataclass
class Scene:
    """A list, and the card of it whose text is being read."""

    cards: Sequence[Printed]
    extra: Sequence[Printed]  # Empty if the list has no Extra Deck, or its cards are not all known.
    own: int  # The set of the card's copies.
    is_being_summoned: bool = False  # By the effect, whose cost it then cannot be.
    is_in_play: bool = False  # Whether the card is on the field as its effect is used.
    that: Printed | None = None  # In an effect that compares two cards, the first of them.
    has_named_that: bool = False

    def passing(self, test: CardTest) -> int:
        return sum(1 << at for at, card in enumerate(self.cards) if test(card))

    def test(self, phrase: str) -> CardTest:
        test, that = card_test(phrase, self.that), self.that
        if that and not RELATION.search(phrase):
            self.has_named_that = True
            return lambda card: card.name == that.name and test(card)
        return test

    @property
    def everything(self) -> int:
        return (1 << len(self.cards)) - 1

    def select(self, phrase: str) -> int:
        """The cards that a phrase names. Any card is a `card`, even one with no data."""
        if phrase.removeprefix("other ") in ("card", "cards"):
            if self.that:
                raise UnreadError
            return self.everything
        return self.passing(self.test(phrase))
