"""What card data says of the cards of a list, as sets of cards."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckodds.model.cards import Attribute, Facts
from deckodds.model.names import fold


class KnownFacts(NamedTuple):
    tags: Mapping[str, int]  # By folded word.
    attributes: Mapping[str, Mapping[Attribute, int]]
    unknown: int  # The cards with no data, which may or may not have any tag.
    lacking: Mapping[str, int]  # By word or attribute, the cards whose data is too thin to tell.

    def unsure(self, key: str) -> int:
        """The cards that may or may not have a folded word or an attribute."""
        return self.unknown | self.lacking.get(key, 0)


def tabulated(facts: Sequence[Facts | None]) -> KnownFacts:
    tags: dict[str, int] = {}
    attributes: dict[str, dict[Attribute, int]] = {}
    lacking: dict[str, int] = {}
    unknown = 0
    for index, each in enumerate(facts):
        if each is None:
            unknown |= 1 << index
            continue
        for tag in map(fold, each.tags):
            tags[tag] = tags.get(tag, 0) | 1 << index
        for key in each.lacks:
            lacking[key] = lacking.get(key, 0) | 1 << index
        for key, value in each.attributes.items():
            values = attributes.setdefault(key, {})
            values[value] = values.get(value, 0) | 1 << index
    return KnownFacts(tags, attributes, unknown, lacking)
