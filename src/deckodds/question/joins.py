"""Refuses an `or` that other words could reach across, and offers each way to read it.

Symbols have their own order: `not`, then `and`, then `or`. English has none.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from deckodds.model.errors import QuestionError, Spot, guessing
from deckodds.model.wording import quoted
from deckodds.question.lexer import Token
from deckodds.question.lexicon import Lexicon
from deckodds.question.noun_phrases import can_describe, is_negative
from deckodds.question.syntax import Bracket, Name, Operation, Syntax, TypedPlace, Worded

_WITHOUT = re.compile(r"(?:,\s*)?(?:but\s+)?without\s+", re.IGNORECASE)
_OF_A_SUIT = re.compile(r"\s+of\s+(?:spades|hearts|diamonds|clubs)$", re.IGNORECASE)


class _Edit(NamedTuple):
    at: int
    text: str
    replaces: int = 0  # Characters.


class Joined(NamedTuple):
    """Conditions that must all hold, and the word before each one after the first."""

    parts: list[Syntax]
    joins: list[Token]


def _edited(text: str, edits: Iterable[_Edit]) -> str:
    for at, new, replaces in sorted(edits, reverse=True):
        text = text[:at] + new + text[at + replaces :]
    return text


def _parentheses(first: Syntax, last: Syntax, places: Sequence[TypedPlace]) -> list[_Edit]:
    """A place at the end is left outside, where it still reaches the terms before them."""
    stop = next((p.spot.start for p in places if p.spot.stop == last.spot.stop), last.spot.stop)
    return [_Edit(first.spot.start, "("), _Edit(len(last.spot.text[:stop].rstrip()), ")")]


def _runs(choices: Sequence[Joined]) -> list[list[Syntax]]:
    """The conditions that have only `or` between them: in `A and B or C and D`, B and C."""
    runs: list[list[Syntax]] = [[]]
    for parts, _ in choices:
        runs[-1].append(parts[0])
        runs += [[part] for part in parts[1:]]
    return [run for run in runs if len(run) > 1]


def _is(syntax: Syntax, *kinds: str) -> bool:
    return isinstance(syntax, Operation) and syntax.kind in kinds


def _has_parentheses(negation: Syntax) -> bool:
    return isinstance(negation, Operation) and str(negation.parts[0].spot).startswith("(")


def check_negations(choices: Sequence[Joined], places: Sequence[TypedPlace]) -> None:
    """Refuse `not a land or a creature`."""
    for run in _runs(choices):
        for one, other in pairwise(run):
            is_open = (_is(one, "not") and not _has_parentheses(one)) or (
                _is(one, "no") and (_is(other, "a") or type(other) is Bracket)
            )
            if is_open and not _is(other, "not", "no") and not _WITHOUT.match(str(one.spot)):
                spot = one.spot.through(run[-1].spot)
                after = spot.start + len("not" if _is(one, "not") else "no")
                opening = _Edit(after, " (", spot.text[after].isspace())
                every = [opening, _parentheses(one, run[-1], places)[1]]
                error = QuestionError(
                    f"{quoted(spot)} could rule out all of these, or only the first.",
                    "Add parentheses.",
                    spot,
                )
                ways = (every, _parentheses(one, one, places))
                raise guessing(error, [_edited(spot.text, way) for way in ways])


def which_joins_first(
    spot: Spot, choices: Sequence[Joined], join: Token, places: Sequence[TypedPlace]
) -> QuestionError:
    """The refusal of `A and B or C`, or of `A or B but no C`."""
    text, or_first = spot.text, list[_Edit]()
    for run in _runs(choices):
        opening, closing = _parentheses(run[0], run[-1], places)
        without = _WITHOUT.match(text, opening.at)
        or_first += [opening._replace(at=without.end()) if without else opening, closing]
    several = [parts for parts, _ in choices if len(parts) > 1]
    and_first = [edit for parts in several for edit in _parentheses(parts[0], parts[-1], places)]
    guesses = [_edited(text, or_first), _edited(text, and_first)]
    if join.kind == "," and not re.match(r"(?i)\s*(?:and |but |with)", text[join.stop :]):
        guesses.insert(0, spot.replaced(str(spot).replace(",", " or")))
    message = f'{quoted(join.text)} and "or" could be taken in either order.'
    return guessing(QuestionError(message, "Add parentheses.", spot), guesses)


def check_descriptions(choices: Sequence[Joined], lexicon: Lexicon, *, in_card_test: bool) -> None:
    for run in _runs(choices):
        # `[noncreature or artifact]` has no two words side by side, so it is in symbols.
        if not in_card_test or any(" " in str(each.spot) for each in run):
            check_described(run, lexicon)


def check_described(run: Sequence[Syntax], lexicon: Lexicon, *, is_list: bool = False) -> None:
    """Refuse `a red instant or sorcery`, and `an instant or sorcery with mv 2`.

    `is_list` says that the nouns are counted together, so that a guess must keep them so.
    """
    nouns = [_noun_of(each) for each in run]
    for at, noun in enumerate(nouns):
        if not isinstance(noun, Worded | Name):
            continue
        words, edits = _reach_back(noun, map(nouns.__getitem__, range(at)[::-1]), lexicon)
        if not edits and isinstance(noun, Worded):
            words, edits = _reach_on(noun, map(run.__getitem__, range(at + 1, len(run))), lexicon)
        if not edits:
            continue
        spot, own = nouns[0].spot.through(nouns[-1].spot), noun.spot
        alone = [_Edit(own.start, "["), _Edit(own.stop, "]")]
        if is_list:
            alone += [_Edit(spot.start, "["), _Edit(spot.stop, "]")]
        error = QuestionError(
            f"{quoted(words)} could describe each of these, or only {quoted(own)}.",
            "Say it of each one, or put brackets round the one that it describes.",
            spot,
        )
        raise guessing(error, [_edited(spot.text, way) for way in (edits, alone)])


def _noun_of(condition: Syntax) -> Syntax:
    """What `a red instant` or `at least 1 red instant` counts."""
    if isinstance(condition, Operation) and condition.kind in ("a", "no", "compare"):
        noun = condition.parts[0]
        return noun if condition.spot.start < noun.spot.start else condition
    return condition


def _is_kind(noun: Syntax, lexicon: Lexicon) -> bool:
    """Whether a noun stands for a kind of card. Nobody describes a card that they have named."""
    if not isinstance(noun, Name):
        return isinstance(noun, Worded)
    is_named = lexicon.catalog.own_meanings(noun.text, "name")
    return lexicon.is_cards(noun.text) and (not is_named or bool(lexicon.catalog.marks(noun.text)))


def _reach_on(noun: Worded, later: Iterable[Syntax], lexicon: Lexicon) -> tuple[str, list[_Edit]]:
    """A noun's adjectives, and the edits that repeat them before the bare nouns that follow."""
    if not noun.adjectives and not noun.is_negative:
        return "", []
    words, edits, last = " ".join(str(each.spot) for each in noun.adjectives), [], noun.spot.stop
    for other in later:
        has_its_own = is_negative(other) or (isinstance(other, Worded) and other.adjectives)
        if has_its_own or not _is_kind(other, lexicon) or not _in_one_place(noun, other):
            break
        if not words:  # What is neither a creature nor an artifact is noncreature non-artifact.
            edits.append(_Edit(last, " non-", other.spot.start - last))
        elif all(can_describe(each, other) for each in noun.adjectives):
            edits.append(_Edit(other.spot.start, f"{words} "))
        last = other.spot.stop
    return words or "non", edits


def _reach_back(
    noun: Worded | Name, earlier: Iterable[Syntax], lexicon: Lexicon
) -> tuple[str, list[_Edit]]:
    """The words that end a noun, and the edits that repeat them. `earlier` is nearest first."""
    suit = _OF_A_SUIT.search(str(noun.spot)) if lexicon.catalog.decks[0].built_in else None
    ending = noun.ending if isinstance(noun, Worded) else suit[0] if suit else ""
    edits = []
    for other in earlier if ending else ():
        if not _is_kind(other, lexicon) or not _in_one_place(noun, other):
            break
        # Lands are not chosen by their cost, and the others have one already.
        if not re.search(r"(?i)(?:\bland|drop)s?$|\bwith\b", str(other.spot)):
            edits.append(_Edit(other.spot.stop, ending))
    return ending.strip(), edits


def _in_one_place(noun: Worded | Name, other: Syntax) -> bool:
    return not isinstance(other, Operation) and other.place == noun.place
