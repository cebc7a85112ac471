"""Questions in English are asked again in symbols. The reader of English loads only for them."""

from collections.abc import Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

from deckodds.model.errors import QuestionError, Spot, refusal
from deckodds.model.lazy import load
from deckodds.model.names import fold
from deckodds.question.lexicon import Lexicon
from deckodds.question.parser import is_in_symbols

MOST_READINGS = 4
_LONGEST = 2000  # Characters. A longer question must be in symbols.
_ENGLISH = "deckodds.question.english.reading"


class Situation(NamedTuple):
    """What the meaning of a sentence depends on."""

    lexicon: Lexicon
    hand: int = 0  # The cards of the opening hand.
    dealt: int = 0  # The cards that are dealt before the first draw.
    held: int = 0  # The Cards that an option puts in the opening hand.
    knows_cards: bool = False  # Whether an option holds any cards, or has any gone.

    @property
    def size(self) -> int:
        """The cards that are shuffled."""
        catalog = self.lexicon.catalog
        return catalog.copies(catalog.of_deck(0))


class Rewording(NamedTuple):
    """One reading of the texts that are in English."""

    texts: Mapping[str, str]  # Each in symbols, by what was typed.
    options: Mapping[str, object]  # Those that the words set, as Python's keywords.
    notes: tuple[str, ...] = ()  # How words were taken.
    games: tuple[int, int] | None = None  # It is to hold in at least so many, of so many games.
    typed: str = ""  # A question that has only this reading, if its options can be said in words.
    is_inferred: bool = False  # Whether anything is taken as known with no `if` to say so.
    percent: int = 0  # Of a number: how sure the player wants to be of staying within it.


class InSymbols(str):
    """A text that the reader of English wrote, and does not read again."""

    __slots__ = ()


class InEnglishError(QuestionError):
    """It takes the readings to the request, which asks each. No user sees it."""

    ways: Sequence[Rewording] = ()


def check_not_english(
    texts: Sequence[str], definitions: Mapping[str, str], situation: Situation
) -> None:
    """Raise InEnglishError if some texts are English, or the refusal of one that has no reading.

    It does nothing for a mistake in symbols, which the formal language explains better.
    """
    lexicon, found = situation.lexicon, []
    for name, text in [*definitions.items(), *[("", text) for text in texts]]:
        lexicon.defining = fold(name) if name else ""
        is_read = isinstance(text, InSymbols) or not text.strip() or len(text) > _LONGEST
        if is_read or is_in_symbols(Spot(text, 0, len(text)), lexicon):
            continue
        try:
            ways: list[Rewording] = load(f"{_ENGLISH}:readings_of")(text, situation)
        except QuestionError as error:
            if error.command or load(f"{_ENGLISH}:has_english")(text):
                raise
            return
        found.append(ways)
    if found:
        english = InEnglishError("This can only be asked in symbols here.")
        english.ways = [_together(each) for each in islice(product(*found), MOST_READINGS)]
        raise english


def _together(ways: Sequence[Rewording]) -> Rewording:
    if not ways[1:]:
        return ways[0]
    texts = {old: new for way in ways for old, new in way.texts.items()}
    options = {name: value for way in ways for name, value in way.options.items()}
    for way in ways:
        if way.games or any(options[name] != value for name, value in way.options.items()):
            raise not_of_the_whole(next(iter(way.texts)))
    return Rewording(texts, options, tuple(note for way in ways for note in way.notes))


def not_of_the_whole(text: str) -> QuestionError:
    return refusal(
        "Who goes first, and the like, can only be said of the whole question or goal.",
        "Leave it out of a keep rule or a definition, and say the same in every case.",
        Spot(text, 0, len(text)),
    )


def in_symbols(text: str, lexicon: Lexicon) -> str:
    """A test of one card, in symbols, whether or not it has English between its brackets."""
    is_closed = text.startswith("[") and text.endswith("]") and len(text) <= _LONGEST
    if not is_closed or is_in_symbols(Spot(text, 0, len(text)), lexicon):
        return text
    try:
        return str(load(f"{_ENGLISH}:in_brackets")(text, Situation(lexicon)))
    except QuestionError:
        return text  # The formal language says what is wrong with it.
