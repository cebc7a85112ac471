"""What a player says beside the question: a remark, a purpose, or a name for some cards.

Unknown words are passed over only where they stand apart from every card and time, and a note
then quotes them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from deckodds.model.names import fold
from deckodds.model.wording import quoted
from deckodds.question.english.idle import MOVES_CARDS
from deckodds.question.english.names import any_of
from deckodds.question.english.parts import (
    AND,
    ANY,
    ASKING,
    COMMA,
    NONE,
    OR,
    Amount,
    Cue,
    Fact,
    Group,
    Noun,
    Part,
    Time,
    is_cue,
)
from deckodds.question.lexicon import forms_of

_KEPT = (*ASKING, "option", "games", "size", "looks", "target", "stop")


def without_asides(parts: Sequence[Part]) -> list[Part]:
    plain = _widened(_counting_first(_with_kinds_spelt_out(_restated(parts))))
    is_midgame = any(is_cue(part, "size") for part in parts)
    found = [each for clause in _clauses(plain) for each in _kept(clause, is_midgame=is_midgame)]
    has_question = any(isinstance(part, Noun | Fact | Group) for part in found)
    return found if has_question else list(parts)


def _clauses(parts: Sequence[Part]) -> Iterator[list[Part]]:
    """The stretches between stops, and between the commas that are in no list."""
    clause: list[Part] = []
    for part, after in zip(parts, [*parts[1:], None], strict=False):
        if is_cue(part, *ASKING, "if") and clause:
            yield clause
            clause = []
        clause.append(part)
        is_listing = isinstance(after, Noun) or (clause[1:] and isinstance(clause[-2], Noun))
        if is_cue(part, "stop") or (part == COMMA and (not is_listing or is_cue(after, *ASKING))):
            yield clause
            clause = []
    yield clause


def _kept(clause: list[Part], *, is_midgame: bool = False) -> list[Part]:
    match clause:  # `Scout top 6, ...`
        case [Noun(_, "card") as card, Time("top") as top, last] if last == COMMA:
            if top.spot.start == card.spot.stop + 1:
                clause = [card, Cue("looks", top, spot=top.spot), last]
    start = next((at for at, part in enumerate(clause) if is_cue(part, "purpose")), len(clause))
    stop = len(clause)
    if start < stop and clause[start] == Cue("purpose", "of a card"):  # `a land to pitch by turn 2`
        ends = (at for at in range(start + 1, stop) if not is_cue(clause[at], "unknown", "it"))
        stop = next(ends, stop)
        if not (start and isinstance(clause[start - 1], Noun) and stop > start + 1):
            return _kept([*clause[:start], *clause[start + 1 :]])
    if _is_a_remark(clause) or _only_says_what_looks(clause, is_midgame):
        start, stop = 0, len(clause)
    said = [part for part in clause[start:stop] if not (is_cue(part, *_KEPT) or part == COMMA)]
    if not said:
        return clause
    words = str(said[0].spot.through(said[-1].spot)).strip(", ")
    kept = [part for part in clause[start:stop] if is_cue(part, *_KEPT) or part == COMMA]
    return [
        *clause[:start],
        Cue("note", f"Passed over {quoted(words)}."),
        *kept,
        *_kept(clause[stop:]),
    ]


def _is_a_remark(clause: Sequence[Part]) -> bool:
    said = [part for part in clause if not is_cue(part, "stop", "join")]
    if len(said) == 1 and is_cue(clause[-1], "stop") and isinstance(said[0], Amount):
        return True  # It is said again, for effect.
    is_told = bool(clause) and str(clause[-1].spot) == "." and not is_cue(clause[0], *ASKING)
    said = [part for part in said if not (is_told and isinstance(part, Fact) and part.is_loose)]
    counts = any(isinstance(p, Fact | Group) or (isinstance(p, Noun) and p.test) for p in said)
    is_timed = any(isinstance(p, Time) and p.kind != "hand" for p in said)
    is_asked = said and is_cue(said[0], *ASKING) and any(isinstance(p, Amount) for p in said)
    is_drawn = Cue("verb", "draw") in said or Cue("verb", "drew") in said
    asks = bool(said) and re.search(r"should (?:i|we) $", said[0].words_before)
    return _is_just_strange(said) and not (counts or is_timed or is_asked or is_drawn or asks)


def _is_just_strange(parts: Sequence[Part]) -> bool:
    """Whether some words are unknown, and none of those could move a card."""
    unknown = [fold(str(part.spot)) for part in parts if is_cue(part, "unknown")]
    return bool(unknown) and MOVES_CARDS.isdisjoint(f for word in unknown for f in forms_of(word))


def _only_says_what_looks(clause: Sequence[Part], is_midgame: bool) -> bool:
    """`Wayfinder mills 4` names a card only to say how many are seen."""
    said = [part for part in clause if not is_cue(part, "stop", "join", "verb", "if", "size")]
    if not (said and is_cue(said[-1], "looks")):
        return False
    is_told = not any(isinstance(p, Time) or is_cue(p, "copies", *ASKING) for p in said)
    return (is_midgame and is_told) or (len(said) == 2 and isinstance(said[0], Noun))


def _restated(parts: Sequence[Part]) -> Sequence[Part]:
    """In `no pinger by turn 4, meaning no Snipe`, the second half says what the first counts."""
    at = next((at for at, part in enumerate(parts) if is_cue(part, "restated")), None)
    if at is None:
        return parts
    first, second = parts[:at], parts[at + 1 :]
    is_plain = any(isinstance(p, Noun) and p.test for p in first)
    if is_plain or not _is_just_strange(first):
        return [*first, replace(COMMA, spot=parts[at].spot), *second]
    is_timed = any(isinstance(part, Time) for part in second)
    times = [part for part in first if isinstance(part, Time) and not is_timed]
    return [*[part for part in first if is_cue(part, *_KEPT)], *second, *times]


def _with_kinds_spelt_out(parts: Sequence[Part]) -> list[Part]:
    """In `a sweeper (Flood, Quake)`, the cards stand for the words before them."""
    found: list[Part] = []
    for part in parts:
        if not (isinstance(part, Group) and _is_a_list(part.parts)):
            found.append(part)
            continue
        start, cards = len(found), [each for each in part.parts if isinstance(each, Noun)]
        while start and _may_name(found[start - 1]):
            start -= 1
        named = [at for at, each in enumerate(found) if _stands_for(each, cards)]
        if start == len(found) and named:
            at = named[-1] + 1  # The list stands further on.
            found[at - 1] = Cue("unknown", spot=found[at - 1].spot)
            found[:at] = _with_kinds_spelt_out([*found[:at], part])
            continue
        while start < len(found) and is_cue(found[start], "verb", "it", "purpose"):
            start += 1
        if start == len(found):
            found.append(part)
            continue
        said = found[start].spot.through(found[-1].spot)
        del found[start:]
        amount = found.pop() if found and isinstance(found[-1], Amount) else ANY
        assert isinstance(amount, Amount)
        names = [each for card in cards for each in (OR, card)]
        found.append(Cue("note", f"Took {quoted(said)} to mean the cards in parentheses."))
        found += [replace(amount, has_list=True), *names[1:]]
    return found


def _counting_first(parts: list[Part]) -> list[Part]:
    """`if Opt counts as a land` is `counting Opt as a land`."""
    for at, part in enumerate(parts):
        if at and is_cue(part, "counts") and isinstance(parts[at - 1], Noun):
            start = at - 1 - (at > 1 and is_cue(parts[at - 2], "if"))
            counting = Cue("counting", spot=part.spot)
            return [*parts[:start], counting, parts[at - 1], *parts[at + 1 :]]
    return parts


def _widened(parts: list[Part]) -> list[Part]:
    """`counting Opt as a land` adds cards to those that the question counts."""
    start = next((at for at, part in enumerate(parts) if is_cue(part, "counting")), None)
    if start is None:
        return parts
    cards = list(
        takewhile(lambda p: isinstance(p, Noun) or p in (COMMA, AND, OR), parts[start + 1 :])
    )
    stop, names = start + 1 + len(cards), [part for part in cards if isinstance(part, Noun)]
    ending = list(
        takewhile(
            lambda p: p == ANY or isinstance(p, Noun) or is_cue(p, "as"), parts[stop : stop + 3]
        )
    )
    rest = [*parts[:start], *parts[stop + len(ending) :]]
    kind = [part for part in ending if isinstance(part, Noun) and part.test != "outs"]
    counted = [
        p for p in rest if isinstance(p, Noun) and p.test and (not kind or p.test == kind[0].test)
    ]
    if kind and not any(isinstance(part, Noun | Fact) for part in rest):
        rest, counted = [*rest, kind[0]], kind[:1]
    if not names or len(counted) != 1 or counted[0].kind not in ("card", "kind"):
        return parts
    wider = replace(any_of([counted[0], *names]), spot=counted[0].spot, is_hand=counted[0].is_hand)
    return [wider if part is counted[0] else part for part in rest]


def _stands_for(word: Part, names: Sequence[Noun]) -> bool:
    """Whether a word is unknown, or names some of the cards that a list in parentheses has."""
    is_among = isinstance(word, Noun) and names[1:] and word.cards & any_of(names).cards
    return bool(is_among) or is_cue(word, "unknown")


def _may_name(part: Part) -> bool:
    is_kind = isinstance(part, Noun) and part.kind in ("kind", "any")
    return is_kind or is_cue(part, "unknown", "verb", "it", "purpose", "attribute")


def _is_a_list(parts: Sequence[Part]) -> bool:
    names = [part for part in parts if isinstance(part, Noun) and part.kind == "card"]
    others = [part for at, part in enumerate(parts) if part not in names and (at or part != NONE)]
    return bool(names) and all(part in (COMMA, OR, AND) for part in others)
