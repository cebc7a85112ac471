"""The digs in the programs of any game's cards."""

import re
from collections.abc import Iterator, Sequence

from deckodds.cards.digs import DiggingCard, Want, digs_in
from deckodds.cards.program import Ability, Kinds, Step, Trigger, Way, is_of
from deckodds.cards.walking import parts
from deckodds.model.catalog import Catalog
from deckodds.tcg.reading.card_reading import CardReading

_DIGS = re.compile(
    r"excavate|(?:look at|reveal) the (?:top|bottom) [\w ]*your deck|top [\w ]*of your deck until",
    re.I,
)


def digging_cards(readings: Sequence[CardReading], catalog: Catalog) -> Iterator[DiggingCard]:
    def wanted(kinds: Kinds) -> Want:
        cards = sum(is_of(each.program.traits, kinds) << at for at, each in enumerate(readings))
        tags = [tag for tag, tagged in catalog.facts.tags.items() if tagged == cards]
        return Want(cards, tags[0] if len(tags) == 1 else catalog.describe(cards) or "nothing")

    for at, reading in enumerate(readings):
        runs: list[tuple[Step, ...]] = [each.steps for each in parts(reading.program, Way)]
        runs += [each.steps for each in parts(reading.program, Ability)]
        runs += [each.steps for each in parts(reading.program, Trigger)]
        is_unknown = bool(catalog.facts.unknown >> at & 1)
        yield DiggingCard(
            digs=tuple(dict.fromkeys(dig for run in runs for dig in digs_in(run, wanted))),
            unread=tuple(filter(_DIGS.search, (*reading.unread, *reading.dormant))),
            lacks_text=is_unknown,
            is_unknown=is_unknown and not catalog.cards[at].tags,
        )
