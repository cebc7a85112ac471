"""A goal and the choices that a player has on the way to it, as numbers and sets of cards."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from fractions import Fraction
from itertools import groupby
from typing import Literal, NamedTuple, TypeVar

from deckodds.cards.program import Rules
from deckodds.model.formula import Formula, card_sets, leaves, only_rises
from deckodds.model.frozen import Frozen
from deckodds.play.useful_ways import minds_the_hand, plays_from_elsewhere

Share = TypeVar("Share", int, Fraction)


class Window(NamedTuple):
    """A place, as the turns whose cards it counts. Turn 0 is the opening hand.

    With rules, `first` is 0, and the place is looked at as turn `last` ends. "held" is then the
    cards in the hand or in play. The other zones are looked at only as the game's last turn ends.
    The deck has its cards on the bottom, but none that were set aside or banished.
    """

    first: int
    last: int
    zone: Literal["held", "play", "deck"] = "held"


NOWHERE = Window(1, 0)
HELD, IN_PLAY = range(2)  # The places of a watched number.


class Stage(NamedTuple):
    """Turns in a row whose cards all count in the same places."""

    places: int
    turns: range


class BottomStep(NamedTuple):
    cards: int
    # Sets that hold these cards, each with how many of it must stay in the hand.
    floors: tuple[tuple[int, int], ...] = ()


class BottomOrder(NamedTuple):
    """What goes to the bottom after a mulligan, until the hand is small enough.

    After the last step, any card may go. Where several may go, the first in the `ranking` does.
    """

    steps: tuple[BottomStep, ...]
    ranking: tuple[int, ...]  # Every card of the deck.

    @property
    def sets(self) -> list[int]:
        return [each for step in self.steps for each in (step.cards, *dict(step.floors))]


class Mulligans(Frozen):
    """`sizes` has the cards kept of each hand that may be drawn in turn. The last must be kept.

    A partial mulligan has one size: the cards sent back are replaced.
    """

    sizes: tuple[int, ...]
    partial: bool = False
    rules: Mapping[int, Formula] = field(default_factory=dict)  # By size, on the cards seen.
    bottoms: Mapping[int, BottomOrder] = field(default_factory=dict)  # By size.
    # In a partial mulligan, all but these cards are replaced, unless a rule keeps the whole hand.
    keep_cards: int | None = None

    @property
    def sets(self) -> list[int]:
        """The sets of cards that `bottoms` and `keep_cards` name."""
        named = [cards for order in self.bottoms.values() for cards in order.sets]
        return named if self.keep_cards is None else [*named, self.keep_cards]

    @property
    def leave_keeping_open(self) -> bool:
        """Whether the player decides if some hand is kept."""
        if self.partial:
            return self.keep_cards is None
        return any(size not in self.rules for size in self.sizes[:-1])

    @property
    def leave_a_choice(self) -> bool:
        is_open = any(size < self.sizes[0] and size not in self.bottoms for size in self.sizes)
        return is_open or self.leave_keeping_open


class Problem(Frozen):
    """The deck is not part of it, so that one Problem serves every deck that is tried."""

    goal: Formula
    avoids: bool = False  # Whether the question is the goal's opposite: a risk.
    # With more than one, the goal is a number: `tiers` for the best outcome, and 0 for the worst.
    # Any chance of a better one is preferred. Only the exact player of cards takes this.
    tiers: int = 1
    windows: tuple[Window, ...]  # For each place of the goal.
    hand: int
    draws: tuple[int, ...] = ()  # On each turn, from the first.
    held: Mapping[int, int] = field(default_factory=dict)  # Copies known to be in the first hand.
    # Cards of which one is swapped into an opening hand that has none. `given` asks for one too.
    swapped_in: int = 0
    hidden: int = 0  # Cards set aside face down after the opening hand.
    given: Formula | None = None  # About the opening hand as it is dealt, or with mulligans, kept.
    # A condition on the whole game, of whose chance the goal's is a share. The exact solver takes
    # it only with no rules, and if the goal implies it. It then settles ties between choices.
    within: Formula | None = None
    mulligans: Mulligans | None = None
    rules: Rules | None = None  # What the cards do. Without them, none is played.
    # Whether the player only wants to cast spells. The goal is then observed, and not played for.
    plays_everything: bool = False
    horizon: int = 0  # The last turn that such a player plans for, if it is not the game's.
    skips_ramp: bool = False
    watched: tuple[Formula, ...] = ()  # Numbers to record as each turn ends, in the places below.
    weight: float = 1  # Its claim on the practice of a player who learns other problems too.

    @property
    def wanted_in_play(self) -> int:
        """The cards that may be worth playing even if they do nothing."""
        if not self.rules or not only_rises(self.goal) or minds_the_hand(self.rules):
            return -1
        commanders, found = sum(1 << card for card in self.rules.commanders), 0
        zones = ("play", "held") if plays_from_elsewhere(self.rules) else ("play",)
        for leaf in leaves(self.goal):
            for cards in card_sets([leaf]):
                found |= cards if self.windows[leaf.place].zone in zones else cards & commanders
        return found

    @property
    def is_for_an_attack(self) -> bool:
        """Whether the goal needs cards on a permanent, which takes many right choices in a row."""
        targets = self.rules.targets.values() if self.rules else ()
        needs = [need for ways in targets for way in ways for need in way.needs]
        return any(each.among == "attached" for need in needs for each in need.where)

    @property
    def is_scored(self) -> bool:
        """Whether a game's value is its score, as there is no goal even to observe."""
        return self.plays_everything and not self.windows

    @property
    def gives_a_lower_bound(self) -> bool:
        """Whether a better player than the simulated one could only raise the figure."""
        has_choices = self.rules or (self.mulligans and self.mulligans.leave_a_choice)
        return bool(has_choices) and not (self.avoids or self.plays_everything)

    def as_asked(self, won: Share, allowed: Share) -> tuple[Share, Share]:
        """From the games won among those that the condition allows, those that were asked about."""
        return allowed - won if self.avoids else won, allowed

    def stages(self) -> list[Stage]:
        def places(turn: int) -> int:
            return sum(1 << at for at, (a, b, _) in enumerate(self.windows) if a <= turn <= b)

        runs = [(mask, [*turns]) for mask, turns in groupby(range(len(self.draws) + 1), places)]
        return [Stage(mask, range(turns[0], turns[-1] + 1)) for mask, turns in runs]

    def drawn_in(self, stage: Stage) -> int:
        return sum(self.draws[turn - 1] for turn in stage.turns if turn)


class Case(NamedTuple):
    """A problem, and a list to play it with."""

    problem: Problem
    copies: Sequence[int]  # Of each card that is shuffled.
