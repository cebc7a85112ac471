"""What `mulligan` is asked, in the form that both its counting and its simulation take."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from deckodds.commands.mulligan.result import HandRow
from deckodds.model.cards import members
from deckodds.model.catalog import Catalog
from deckodds.model.errors import OptionError
from deckodds.model.option_names import flag
from deckodds.model.results import Chance
from deckodds.model.wording import plural
from deckodds.play.problem import Problem
from deckodds.question.card_lists import read_cards, take_cards
from deckodds.table.posed_question import Posed


class MulliganQuestion(NamedTuple):
    posed: Posed
    problem: Problem  # With every choice open.
    ruled: Problem | None  # Under the player's own rules.
    hold: Sequence[str]
    price: Fraction  # Of each card lost.

    @property
    def copies(self) -> Sequence[int]:
        return self.posed.table.layout.pools[0].copies

    @property
    def every(self) -> list[int]:
        """The copies of each card, with those that start in the hand."""
        return [count + self.problem.held.get(at, 0) for at, count in enumerate(self.copies)]

    def hand(self, classes: Sequence[int]) -> list["Held"]:
        """The hand to judge, or no cards."""
        if not self.hold:
            return []
        return read_hand(
            self.hold, self.posed.table.catalog, self.every, classes, self.problem.hand
        )


class Held(NamedTuple):
    name: str  # As the player gave it.
    card: int
    kind: int  # The index of its class: the cards that the goal cannot tell from it.


def by_name(hand: Sequence[Held], counts: Sequence[int]) -> dict[str, int]:
    """Some cards of a hand, given as counts by class."""
    found: Counter[str] = Counter()
    for kind, count in enumerate(counts):
        found.update([held.name for held in hand if held.kind == kind][:count])
    return dict(found)


def chosen(row: HandRow) -> Chance:
    """The goal's chance for a player who does as the verdict says."""
    return row.mulligan if row.mulligan and row.decision == "mulligan" else row.keep


def read_hand(
    hold: Sequence[str], catalog: Catalog, left: list[int], classes: Sequence[int], size: int
) -> list[Held]:
    """The cards of `hold`. A tag may stand for a card, if the goal treats its cards alike."""
    own, hand = catalog.of_deck(0), []
    picks = [pick for text in hold for pick in read_cards(text, catalog, flag("hold"), own)]
    for pick in sorted(picks, key=lambda pick: pick.meaning.cards.bit_count()):
        cards, wanted = pick.meaning.cards, 1 if pick.copies is None else pick.copies
        copies = [card for card in members(cards) for _ in range(left[card])]
        if sum(bool(cards & each) for each in classes) == 1 and wanted <= len(copies):
            copies = copies[:wanted]
            for card in copies:
                left[card] -= 1
        else:
            copies = list(Counter(take_cards([pick], catalog, flag("hold"), left)).elements())
        for card in copies:
            kind = next(at for at, each in enumerate(classes) if each >> card & 1)
            hand.append(Held(pick.meaning.label, card, kind))
    if len(hand) != size:
        raise OptionError(
            f"{flag('hold')} has {plural(len(hand), 'card')}, but a hand is {size}.",
            "Give every card that was seen, before any went to the bottom.",
        )
    return hand
