"""What a player says beside the question: a remark, a purpose, or a name for some cards."""

from collections.abc import Sequence
from dataclasses import replace

from deckodds.model.errors import Spot
from deckodds.model.names import fold
from deckodds.model.wording import quoted
from deckodds.question.english.idle import WEIGHTY
from deckodds.question.english.parts import (
    ANY,
    COMMA,
    OR,
    Amount,
    Cue,
    Group,
    Noun,
    Part,
    is_cue,
)
from deckodds.question.lexicon import forms_of

_NAMING = ("unknown", "verb", "it")


def without_asides(parts: Sequence[Part]) -> list[Part]:
    """The parts that are left. A note takes the place of any words that are passed over."""
    found: list[Part] = []
    sentence: list[Part] = []
    for part in _with_kinds_spelt_out(parts):
        sentence.append(part)
        if is_cue(part, "stop"):
            found += _kept(sentence)
            sentence = []
    found += _kept(sentence)
    return found if any(not is_cue(part, "note", "stop") for part in found) else list(parts)


def _kept(sentence: list[Part]) -> list[Part]:
    stop = sentence[-1:] if sentence and is_cue(sentence[-1], "stop") else []
    body = sentence[: len(sentence) - len(stop)]
    start = next((at for at, part in enumerate(body) if is_cue(part, "purpose")), len(body))
    is_remark = all(is_cue(part, "unknown", "verb", "join", "runs") or part == ANY for part in body)
    if (
        is_remark
        and any(is_cue(part, "unknown") for part in body)
        and not any(map(_is_weighty, body))
    ):
        start = 0
    if len(body) == 1 and isinstance(body[0], Amount):  # It is said again, for effect.
        start = 0
    end = next((at for at in range(start, len(body)) if is_cue(body[at], "ask", "mean")), len(body))
    if start == end:
        return sentence
    kept = [part for part in body[start:end] if is_cue(part, "option")]
    return [
        *body[:start],
        _passed_over(body[start].spot.through(body[end - 1].spot)),
        *kept,
        *body[end:],
        *stop,
    ]


def _is_weighty(part: Part) -> bool:
    return is_cue(part, "unknown") and any(
        form in WEIGHTY for form in forms_of(fold(str(part.spot)))
    )


def _passed_over(spot: Spot) -> Cue:
    return Cue("note", f"Passed over {quoted(str(spot).strip(', '))}.", spot=spot)


def _with_kinds_spelt_out(parts: Sequence[Part]) -> list[Part]:
    """In `a sweeper (Flood, Quake)`, the cards stand for the words before them."""
    found: list[Part] = []
    for part in parts:
        if not (isinstance(part, Group) and _is_a_list(part.parts)):
            found.append(part)
            continue
        start = len(found)
        while start and (is_cue(found[start - 1], *_NAMING) or _is_a_kind(found[start - 1])):
            start -= 1
        while start < len(found) and is_cue(found[start], "verb", "it"):
            start += 1
        if start == len(found):
            found.append(part)
            continue
        names = [each for each in part.parts if isinstance(each, Noun)]
        said = found[start].spot.through(found[-1].spot)
        listed = [each for name in names for each in (OR, name)][1:]
        del found[start:]
        found += [Cue("note", f"Took {quoted(said)} to mean the cards in parentheses.")]
        amount = next((each for each in reversed(found[-2:]) if isinstance(each, Amount)), None)
        if amount:
            found[found.index(amount, len(found) - 2)] = replace(amount, has_list=True)
        found += listed if amount else [replace(ANY, has_list=True), *listed]
    return found


def _is_a_kind(part: Part) -> bool:
    return isinstance(part, Noun) and part.kind in ("kind", "any")


def _is_a_list(parts: Sequence[Part]) -> bool:
    names = [part for part in parts if isinstance(part, Noun) and part.kind == "card"]
    others = [part for part in parts[1:] if part not in names]
    is_led = parts and (parts[0] in names or parts[0] == Amount("none"))
    return bool(is_led and names) and all(
        part in (COMMA, OR, Cue("join", "and")) for part in others
    )
