"""Refuses questions that have an answer, but probably not the one that the player wanted."""

import re
from collections.abc import Sequence

from deckodds.model import formula as f
from deckodds.model.catalog import Catalog
from deckodds.model.errors import QuestionError, Spot, guessing, refusal
from deckodds.model.game import Redraw
from deckodds.model.names import fold
from deckodds.model.option_names import escape_marks, flag, switch
from deckodds.model.wording import plural, quoted
from deckodds.question.lexicon import Lexicon
from deckodds.question.syntax import Bracket, Name, Operation, Syntax, ungrouped

COLOURS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
NUMBER_OF = "number of "  # Before a sum of counts, it asks for the sum.


def adds_counts(syntax: Syntax) -> bool:
    """Whether this is a sum such as `starter + extender`, in which no part is a condition."""
    total = ungrouped(syntax)
    return (
        isinstance(total, Operation)
        and total.kind == "sum"
        and all(not isinstance(ungrouped(p), Operation) or adds_counts(p) for p in total.parts)
    )


def sum_or_both(total: Operation, *, is_whole_question: bool) -> QuestionError:
    """The refusal of `starter + extender`, where it would mean "at least one"."""
    text, parts = total.spot.text, total.parts
    signs = [text.index("+", part.spot.stop) for part in parts[:-1]]
    ends = zip([total.spot.start - 1, *signs], [*signs, total.spot.stop], strict=True)
    names = [text[start + 1 : stop].strip() for start, stop in ends]
    ways = [" and ".join(names), " or ".join(names)]
    is_alone = is_whole_question or text[total.spot.start - 1 : total.spot.start] == "("
    guesses = [total.spot.replaced(way if is_alone else f"({way})") for way in ways]
    every = "both" if len(parts) == 2 else "all of them"
    error = QuestionError(
        f"{quoted(total.spot)} could mean {every}, or add the counts.",
        f"Write and for {every}. To add them, compare the sum with a number"
        + (f", or start with {NUMBER_OF.strip()}." if is_whole_question else "."),
        total.spot,
    )
    if is_whole_question:
        guesses.append(f"{NUMBER_OF}{text[total.spot.start :]}")
    return guessing(error, guesses)


def check_lands(lexicon: Lexicon, syntax: Syntax, cards: int, text: str) -> None:
    """Refuse `[mv <= 2]`, which lands pass by what they lack.

    `cards` passed the test, and `text` is the test as it was read.
    """
    test = text[1:-1] if isinstance(syntax, Bracket) else text
    if "mv" not in test or not lexicon.catalog.data:
        return
    words = set(re.findall(r"\w+", re.sub('"[^"]*"', "", test).lower()))
    if "mv" not in words or words & {"land", "lands", "nonland"}:
        return
    catalog, lands = lexicon.catalog, lexicon.cards_of("land")
    passing = catalog.copies(cards & lands)
    if passing * 2 <= catalog.copies(lands):  # A few pass for what they are, as artifact lands do.
        return
    inner = syntax.test if isinstance(syntax, Bracket) else syntax
    closed = f"({test})" if isinstance(inner, Operation) and inner.kind == "or" else test
    without = f"[{closed} and not land]"
    with_lands = f"[{test} or land{f' and {closed}' if lands & ~cards else ''}]"
    raise refusal(
        f"{quoted(syntax.spot)} could count {plural(passing, 'land')} too, or only spells.",
        escape_marks(f"Write {without} for spells, or {with_lands}."),
        syntax.spot,
        *(without, with_lands),
    )


def source_meant(catalog: Catalog, test: Syntax) -> str:
    """`source(U)` if the test is `blue and land`, by the cards' printed colours. Else nothing."""
    if not isinstance(test, Operation) or test.kind != "and" or len(test.parts) != 2:
        return ""
    keys = {fold(part.text).removesuffix("s") for part in test.parts if isinstance(part, Name)}
    colour = next(iter(keys - {"land"}), "")
    is_meant = "land" in keys and colour in COLOURS and catalog.data
    return f"source({COLOURS[colour]})" if is_meant else ""


def coloured_lands(spot: Spot, source: str, *, has_word: bool) -> QuestionError:
    game = "write" if has_word else f"add {flag('game', 'magic')} and write"
    return refusal(
        f"{quoted(spot)} goes by a card's own colour, which lands lack.",
        f"For lands that make that mana, {game} {source}.",
        spot,
        source,
    )


def check_redrawn(asked: f.Formula, redraw: Redraw, cards: int, hands: Sequence[int]) -> None:
    """Refuse to say whether a kept hand has a Basic. `hands` are the places that hold that hand."""

    def is_any(formula: f.Formula) -> bool:
        if isinstance(formula, f.AtLeast) and formula.bound == 1:
            count = formula.value
            return isinstance(count, f.Count) and count.cards == cards and count.place in hands
        return False

    def tests_for_none(formula: f.Formula) -> bool:
        if not isinstance(formula, f.Apply):
            return False
        return any(map(is_any if formula.operator == "not" else tests_for_none, formula.parts))

    if is_any(asked) or tests_for_none(asked):
        raise QuestionError(
            f"A hand with no {redraw.noun} is redrawn, so every hand that is kept has one.",
            f"To count first hands, mulligans included, add {switch('no_redraw')}.",
        )


def in_brackets(attribute: Spot) -> list[str]:
    """Guesses for `creature and mv <= 2`, where an attribute is compared outside brackets."""
    text, before = attribute.text, attribute.text[: attribute.start]
    test = re.match(r"\s*(?:[<>=!]=?)\s*[\w.]+", text[attribute.stop :])
    guesses = []
    if test:
        stop = attribute.stop + test.end()
        kind = re.search(r"\w+\s+and\s+$", before, re.IGNORECASE) if len(before) < 600 else None
        for start in (*([kind.start()] if kind else []), attribute.start):
            guesses.append(f"{text[:start]}[{text[start:stop]}]{text[stop:]}")
    return [*guesses, attribute.replaced(f"sum({attribute})")]
