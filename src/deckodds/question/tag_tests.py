"""The cards of a tag: CARDS, among which a test may stand in brackets."""

from deckodds.model import limits
from deckodds.model.catalog import Catalog, Meaning
from deckodds.model.errors import DeckError, QuestionError, Spot
from deckodds.model.game import Game
from deckodds.model.option_names import marked
from deckodds.model.wording import quoted
from deckodds.question.card_lists import Pick, read_cards
from deckodds.question.card_tests import CardTests
from deckodds.question.lexicon import Lexicon
from deckodds.question.parser import parse_side
from deckodds.question.rewording import in_symbols
from deckodds.question.scope import Scope
from deckodds.question.syntax import Bracket


def read_cards_or_tests(text: str, catalog: Catalog, game: Game, option: str) -> list[Pick]:
    """`option` names the list in messages."""
    limits.QUESTION_BYTES.check(len(text), option)
    entries = [entry.strip() for entry in text.split(";")]
    tests = [each for each in entries if each.startswith("[") and not _is_list(each, catalog)]
    if not tests:
        return read_cards(text, catalog, option, catalog.everything)
    scope = Scope(Lexicon(catalog, game, (), frozenset(), None), {})
    picks = [_passing(test, scope, option) for test in tests]
    if names := ";".join([each for each in entries if each and each not in tests]):
        picks += read_cards(names, catalog, option, catalog.everything)
    return picks


def _is_list(entry: str, catalog: Catalog) -> bool:
    """Whether the entry names cards as it stands: brackets, like all punctuation, are ignored."""
    try:
        read_cards(entry, catalog, "", catalog.everything)
    except DeckError:
        return False
    return True


def _passing(test: str, scope: Scope, option: str) -> Pick:
    try:
        text = in_symbols(test, scope.lexicon)
        side = parse_side(Spot(text, 0, len(text)), scope.lexicon)
        if side.places or not isinstance(side.syntax, Bracket):
            fix = "Write one pair of brackets, as in [creature and mv <= 2], with nothing after it."
            raise QuestionError("This is not a test of single cards.", fix, side.syntax.spot)
        # A stored setup must keep opening, so its tags are never refused for passing lands.
        cards, text = CardTests(scope, scope.catalog.everything).select(
            side.syntax, as_written=True
        )
    except QuestionError as error:
        raise DeckError(f"{option}: {marked(error.message)}", error.fix, error.spot) from None
    if not cards:
        raise DeckError(f"{option}: no card passes {quoted(test)}.", "Widen the test.")
    return Pick(Meaning("tag", text[1:-1], cards), None)
