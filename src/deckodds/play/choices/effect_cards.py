"""Looking up the cards that an effect or a rule names: by name, tag, or a test in brackets."""

import re
from typing import NamedTuple

from deckodds.model.cards import DeckList
from deckodds.model.catalog import Catalog
from deckodds.model.errors import DeckError, DeckOddsError, OptionError
from deckodds.model.formula import Count
from deckodds.model.game import NO_GAME
from deckodds.model.option_names import flag
from deckodds.model.places import OPENING
from deckodds.model.wording import quoted
from deckodds.question.card_lists import read_cards
from deckodds.question.compiler import QuestionContext, compile_questions
from deckodds.question.rewording import in_symbols

_BRACKETS = re.compile(r"\s*\[.*\]\s*", re.DOTALL)
_TEST = re.compile(r"^\s*\[|[<>=]")
_INSTEAD_OF_A_COUNT = {
    "effect": " To find two cards, write two search steps.",
    "bottom": " To leave some in the hand, write land beyond 3.",
}


class NamedCards(NamedTuple):
    cards: int
    label: str


class CardFinder:
    """With `commanders`, those can have effects too. They are numbered after all other cards."""

    def __init__(self, catalog: Catalog, *, commanders: bool = False) -> None:
        self._shuffled = self.catalog = catalog
        self._commanders = 0
        if commanders and catalog.decks[0].commander:
            self.catalog = Catalog([*catalog.decks, DeckList(main=catalog.decks[0].commander)])
            self._commanders = self.catalog.of_deck(len(catalog.decks))

    @property
    def playable(self) -> int:
        return self.catalog.of_deck(0) | self._commanders

    def called(self, word: str) -> int:
        """The cards that the list, or its card data, calls by a word. There may be none."""
        try:
            return self.in_deck(word).cards
        except DeckOddsError:
            return 0

    def in_deck(self, text: str) -> NamedCards:
        """Cards that a step may find."""
        return _find(text, self._shuffled, self._shuffled.of_deck(0))

    def players(self, text: str) -> NamedCards:
        """Cards that may be played."""
        try:
            return self.in_deck(text)
        except DeckError:
            if not self._commanders:
                raise
        return _find(text, self.catalog, self.playable)


def find_cards(text: str, catalog: Catalog, option: str) -> NamedCards:
    """The shuffled cards that another option names in the same way."""
    return _find(text, catalog, catalog.of_deck(0), option)


def _find(text: str, catalog: Catalog, within: int, option: str = "effect") -> NamedCards:
    if _BRACKETS.fullmatch(text) and not catalog.own_meanings(text):
        return _tested(text.strip(), catalog, option)
    try:
        picks, cards = read_cards(text, catalog, flag(option), within), 0
    except DeckError:
        if _TEST.search(text):
            raise _not_one_test(text, option) from None
        raise
    for meaning, count in picks:
        if count is not None:
            raise OptionError(
                f"{flag(option)} takes no count, as in {quoted(text.strip())}: "
                "it means every copy.",
                f"Leave the number out.{_INSTEAD_OF_A_COUNT.get(option, '')}",
            )
        cards |= meaning.cards
    return NamedCards(cards, "; ".join(dict.fromkeys(pick.meaning.label for pick in picks)))


def _tested(text: str, catalog: Catalog, option: str) -> NamedCards:
    context = QuestionContext(catalog, NO_GAME, OPENING, ())
    compiled = compile_questions((in_symbols(text, context.lexicon()),), context)
    count = compiled.questions[0].asked.formula
    if not isinstance(count, Count):
        raise _not_one_test(text, option)
    if not count.cards & catalog.of_deck(0):
        raise DeckError(f"{flag(option)}: no card of this deck is {quoted(text)}.")
    return NamedCards(count.cards & catalog.of_deck(0), text)


def _not_one_test(text: str, option: str) -> OptionError:
    return OptionError(
        f"{flag(option)} takes names and tags, or one test in brackets, "
        f"and not {quoted(text.strip())}.",
        "Put the whole test in one pair of brackets: [aura and mv <= 1].",
    )
