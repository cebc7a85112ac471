"""The words in which advice about opening hands is given. Each can be typed back in."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from deckodds.cards.program import Rules
from deckodds.cards.ramp import ramp_cards
from deckodds.decide.mulligans.keep_rules import UNBOUNDED, Box
from deckodds.model.cards import members
from deckodds.model.errors import DeckOddsError
from deckodds.model.formula import card_sets
from deckodds.model.places import OPENING
from deckodds.question.labels import Labels
from deckodds.table.posed_question import Posed
from deckodds.table.targets import without_targets
from deckodds.tcg.data.magic import MAGIC_GAMES

ALWAYS = "any hand"

_IGNORED = "cards that the goal ignores"
_LONGEST_NAME = 45  # Characters.
_FEW_NAMES = 3  # So few are easier to read than a test for what they are not.
_FEW_CLASSES = 12  # Among more, a rule about single cards would seldom apply.


class HandWords:
    """Sets of classes of card, and their names.

    `classes` has the cards of each class, and `matter` the classes that can help or harm the goal.
    """

    def __init__(
        self, posed: Posed, classes: Sequence[int], matter: Sequence[int], rules: Rules | None
    ) -> None:
        self._posed, self._classes, self._matter = posed, classes, matter
        self._catalog, self._present = posed.table.catalog, sum(classes)
        self._labels = Labels(self._catalog, posed.compiled.sets, self._present)
        self._names: dict[int, str] = {}
        named = self._whole(list(self._labels.named)[::-1])
        singles = [1 << at for at in matter]
        # Enough to state the best policy exactly, where their names are short.
        self.every_set = list(dict.fromkeys([*named, *singles]))
        self.are_short = all(len(self._name(each)) <= _LONGEST_NAME for each in self.every_set)
        self._shorthand: dict[str, str] = {}  # Words for sets whose real names are long lists.
        lands = self._whole(self._magic_words(["land"]))
        tags = self._whole([tag.cards for tag in self._catalog.tags.values()])
        colours = self._whole(self._magic_words([f"source({each})" for each in "WUBRG"]))
        helpers = list(self._helpers(rules, sum(lands))) if rules else []
        cards = [each for each in singles if self._labels.is_word(self._cards(each))]
        if len(singles) > _FEW_CLASSES:
            cards = []
        elif colours:  # Players count a land for its colours, unless the goal names it.
            cards = [each for each in cards if not each & sum(lands)]
        useful = sum(singles)
        sets = (*lands, *named, *tags, *colours, *helpers, *cards)
        self.plain_sets = [each for each in dict.fromkeys(sets) if each & useful]
        self._worded = [*lands, *named]
        self.groups = self._split([*self._worded, useful])

    def _cards(self, classes: int) -> int:
        return sum(self._classes[at] for at in members(classes))

    def _classes_of(self, cards: int) -> int:
        return sum(1 << at for at, each in enumerate(self._classes) if each & cards)

    def _whole(self, sets: Sequence[int]) -> list[int]:
        """Those of these sets of cards that split no class, as sets of classes."""
        found = [(self._classes_of(cards), cards & self._present) for cards in sets]
        return [classes for classes, cards in found if cards and self._cards(classes) == cards]

    def _split(self, sets: Sequence[int]) -> list[int]:
        """The groups of classes that these sets do not tell apart."""
        groups: dict[tuple[int, ...], int] = {}
        for at in range(len(self._classes)):
            key = tuple(each >> at & 1 for each in sets)
            groups[key] = groups.get(key, 0) | 1 << at
        return list(groups.values())

    def _magic_words(self, words: Sequence[str]) -> list[int]:
        """The cards that each word counts, if the list has what it needs."""
        table, found = self._posed.table, []
        if table.layout.game.name not in MAGIC_GAMES:
            return []
        for word in words:
            with suppress(DeckOddsError):
                posed = Posed([f"{word} >= 1"], without_targets(table), OPENING)
                if len(sets := card_sets([posed.questions[0].condition.formula])) == 1:
                    found.append(min(sets) & self._present)
                    if not self._labels.is_word(found[-1]):
                        self._names.setdefault(found[-1], word)
        return found

    def _helpers(self, rules: Rules, lands: int) -> Iterator[int]:
        """The ramp, the other cards that search, and the other cards that do anything."""
        ramp = sum(1 << card for card in ramp_cards(rules))
        tutors = digging = 0
        for card, program in rules.cards.items():
            steps = {step.kind for way in program.ways if way.kind != "land" for step in way.steps}
            tutors |= ("search" in steps) << card
            digging |= bool(steps) << card
        draw = digging & ~ramp & ~tutors
        for word, cards in (("ramp", ramp), ("tutor", tutors & ~ramp), ("card_draw", draw)):
            classes = self._classes_of(cards) & sum(1 << at for at in self._matter) & ~lands
            if not classes:
                continue
            name, is_free = self._name(classes), not self._catalog.meanings(word)
            if is_free and name.startswith("["):
                self._shorthand[word] = name
            if is_free or len(name) <= _LONGEST_NAME:
                yield classes

    def _name(self, classes: int) -> str:
        cards = self._cards(classes)
        if cards not in self._names:
            name = self._labels.of(cards)
            if len(name) > _LONGEST_NAME or name.count("not ") > 1:
                each = [self._labels.of(one) for one in self._catalog.same_name(cards)]
                if not any(one.startswith("[") for one in each):
                    listed = f"[{' or '.join(each)}]"
                    name = listed if len(each) <= _FEW_NAMES else min(name, listed, key=len)
            return name
        return self._names[cards]

    def cards(self, classes: int) -> str:
        """The name of some cards to keep or to put back."""
        if self._labels.is_word(self._cards(classes)):
            return self._name(classes)
        if not any(at in self._matter for at in members(classes)):
            return _IGNORED
        name = self._name(classes)
        is_rest = classes in self.groups and not any(classes & each for each in self._worded)
        return "other cards that are played" if is_rest and len(name) > _LONGEST_NAME else name

    def shorthand_in(self, rules: Sequence[str]) -> dict[str, str]:
        """The words for long lists of cards that these rules need."""
        found = self._shorthand.items()
        return {word: cards for word, cards in found if any(cards in rule for rule in rules)}

    def rule(self, box: Box, sets: Sequence[int]) -> str:
        terms = []
        for column, (least, most) in box.items():
            name = self._name(sets[column])
            if least == most:
                terms.append(f"{name} == {least}")
            elif most == UNBOUNDED:
                terms.append(f"{name} >= {least}")
            else:
                terms.append(f"{least} <= {name} <= {most}" if least else f"{name} <= {most}")
        return " and ".join(terms) or ALWAYS
