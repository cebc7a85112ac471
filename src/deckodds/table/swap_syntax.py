"""Reading `--swap '-2 A; +2 B'`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckodds.model import limits
from deckodds.model.cards import FILLER, Card, DeckList, members
from deckodds.model.catalog import Catalog, Meaning
from deckodds.model.errors import DeckError, OptionError
from deckodds.model.names import did_you_mean, fold
from deckodds.model.option_names import flag
from deckodds.model.wording import plural, quoted
from deckodds.question.card_lists import Pick, read_cards, split_count, split_entries, take_cards
from deckodds.table.deck import Deck

_SIGNS = "+-−–"
_SIGN = f"[{re.escape(_SIGNS)}]"
_BREAK = re.compile(rf",(?=\s*{_SIGN})|\s(?={_SIGN}[0-9]+[x×]?\s)")
_EXAMPLE = "Write it like '-2 Shock; +2 Duress'."


class SwapPlan(NamedTuple):
    out: list[str]
    into: list[Card]
    unknown: list[Card]  # Added cards with no tags, in neither the deck nor its sideboard.
    loose: list[str]  # Words for several cards of the deck, of which one was picked to add.


def read_plan(texts: Sequence[str], deck: Deck) -> SwapPlan:
    plan, left = SwapPlan([], [], [], []), [card.count for card in deck.side]
    for text in texts:
        limits.QUESTION_BYTES.check(len(text), flag("swap"))
        for entry in split_entries(_BREAK.sub(";", text)):
            sign, rest = entry[0], entry[1:].strip()
            if sign not in _SIGNS or not rest:
                message = f"{flag('swap')}: {quoted(entry)} could go in or out."
                raise OptionError(message, f"Start it with + or -. {_EXAMPLE}")
            if sign != "+":
                plan.out.append(rest)
            else:
                _bring_in(rest, deck, left, plan)
    if not any(plan):
        raise OptionError(f"{flag('swap')} names no cards.", _EXAMPLE)
    return plan


def _bring_in(entry: str, deck: Deck, left: list[int], plan: SwapPlan) -> None:
    """From the sideboard, or else more of a card in the deck, or else a new one."""
    count, name = split_count(entry)
    side, main = Catalog([DeckList(main=deck.side)]), Catalog([DeckList(main=deck.main)])
    if side.meanings(entry, "name") or side.meanings(name, "name"):
        (pick,) = read_cards(entry, side, flag("swap"), side.everything)
        _wanted(pick, left, "adds", "sideboard", "Add fewer, or put more in the sideboard.")
        taken = take_cards([pick], side, flag("swap"), left)
        plan.into.extend(replace(side.cards[index], count=n) for index, n in taken.items())
    elif main.meanings(entry) or main.meanings(name):
        (pick,) = read_cards(entry, main, flag("swap"), main.everything)
        if pick.meaning.cards.bit_count() > 1:
            plan.loose.append(entry)
        card = max((main.cards[at] for at in members(pick.meaning.cards)), key=lambda c: c.count)
        plan.into.append(replace(card, count=1 if pick.copies is None else pick.copies))
    else:
        for card in Deck.parse(f"{1 if count is None else count} {name}").main:
            plan.into.append(card)
            if not card.tags and not card.attributes and fold(card.name) != FILLER:
                plan.unknown.append(card)


def _wanted(pick: Pick, left: Sequence[int], verb: str, zone: str, fix: str) -> int:
    """The copies that an entry asks for, which must be there."""
    there = sum(left[index] for index in members(pick.meaning.cards))
    if (wanted := 1 if pick.copies is None else pick.copies) > there:
        raise DeckError(
            f"{flag('swap')} {verb} {plural(wanted, 'copy', 'copies')} of "
            f"{quoted(pick.meaning.label)}, but the {zone} has {there or 'none'} left.",
            fix,
        )
    return wanted


def take_out(
    plan: SwapPlan, catalog: Catalog, counts: Sequence[int], matters: Callable[[int], bool]
) -> tuple[list[int], list[str]]:
    """The copies of each card that are left once the plan's cards leave `counts`, and notes.

    A word may stand for several cards, unless `matters` says that the goal tells them apart.
    """
    left, within = list(counts), sum(1 << at for at, count in enumerate(counts) if count)
    out, into = (
        [pick for entry in entries for pick in read_cards(entry, catalog, flag("swap"), within)]
        for entries in (plan.out, plan.loose)
    )
    loose = [pick.meaning for pick in into]
    for pick in sorted(out, key=lambda pick: pick.meaning.cards.bit_count()):
        wanted = _wanted(pick, left, "removes", "deck", "Remove fewer.")
        held = [at for at in members(pick.meaning.cards) if left[at]]
        if len(held) > 1 and wanted < sum(left[at] for at in held):
            loose.append(replace(pick.meaning, cards=sum(1 << at for at in held)))
        for at in sorted(held, key=lambda at: -left[at]):
            taken = min(wanted, left[at])
            left[at], wanted = left[at] - taken, wanted - taken
    for meaning in loose:
        if matters(meaning.cards):
            raise _refuse_loose(meaning, catalog)
    return left, [f"Any {quoted(m.label)} would do: nothing here tells them apart." for m in loose]


def _refuse_loose(meaning: Meaning, catalog: Catalog) -> DeckError:
    fix = f"Name the cards, as in {quoted(catalog.first(meaning.cards).name)}."
    if meaning.kind == "name":
        fix = f"Pick a copy by a tag of its own: '{meaning.label} #tag'."
    return DeckError(
        f"{flag('swap')}: {quoted(meaning.label)} stands for several cards, and it matters which: "
        f"{catalog.describe(meaning.cards)}.",
        fix,
    )


def refuse_unknown_card(card: Card, deck: Deck) -> DeckError:
    known = Catalog([DeckList(main=(*deck.main, *deck.side))]).words
    fix = f"For a new card, say what it is: '+{card.count} {card.name} #tag'."
    return DeckError(
        f"{flag('swap')}: no card {quoted(card.name)} in this deck or its sideboard.",
        f"{did_you_mean(card.name, known)}\n{fix}".strip(),
    )
