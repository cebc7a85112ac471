"""Reading `--swap '-2 A; +2 B'`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from deckodds.api.deck import Deck
from deckodds.model import limits
from deckodds.model.cards import FILLER, Card, DeckList, members
from deckodds.model.catalog import Catalog
from deckodds.model.errors import DeckError, OptionError
from deckodds.model.names import did_you_mean, fold
from deckodds.model.wording import plural, quoted
from deckodds.question.card_lists import read_cards, split_count, split_entries, take_cards

_SIGNS = "+-−–"
_SIGN = f"[{re.escape(_SIGNS)}]"
_BREAK = re.compile(rf",(?=\s*{_SIGN})|\s(?={_SIGN}[0-9]+[x×]?\s)")
_EXAMPLE = "Write it like '-2 Shock; +2 Duress'."


class Plan(NamedTuple):
    out: list[str]
    into: list[Card]
    strangers: list[str]  # Names that come with no tags, and are in neither the deck nor the side.


def read_plan(texts: Sequence[str], deck: Deck) -> Plan:
    plan, left = Plan([], [], []), [card.count for card in deck.side]
    for text in texts:
        limits.QUESTION_BYTES.check(len(text), "--swap")
        for entry in split_entries(_BREAK.sub(";", text)):
            sign, rest = entry[0], entry[1:].strip()
            if sign not in _SIGNS or not rest:
                message = f"--swap: {quoted(entry)} could go in or out."
                raise OptionError(message, f"Start it with + or -. {_EXAMPLE}")
            if sign != "+":
                plan.out.append(rest)
            else:
                _bring_in(rest, deck, left, plan)
    if not any(plan):
        raise OptionError("--swap names no cards.", _EXAMPLE)
    return plan


def _bring_in(entry: str, deck: Deck, left: list[int], plan: Plan) -> None:
    """From the sideboard, or else more of a card in the deck, or else a new one."""
    count, name = split_count(entry)
    side, main = Catalog([DeckList(main=deck.side)]), Catalog([DeckList(main=deck.main)])
    if side.meanings(entry, "name") or side.meanings(name, "name"):
        (pick,) = read_cards(entry, side, "--swap", side.everything)
        there = sum(left[index] for index in members(pick.meaning.cards))
        if (wanted := 1 if pick.copies is None else pick.copies) > there:
            raise DeckError(
                f"--swap adds {plural(wanted, 'copy', 'copies')} of {quoted(pick.meaning.label)}, "
                f"but the sideboard has {there or 'none'} left.",
                "Add fewer, or put more in the sideboard.",
            )
        taken = take_cards([pick], side, "--swap", left)
        plan.into.extend(replace(side.cards[index], count=n) for index, n in taken.items())
    elif main.meanings(entry) or main.meanings(name):
        (pick,) = read_cards(entry, main, "--swap", main.everything)
        if pick.meaning.cards.bit_count() > 1:
            raise DeckError(
                f"--swap: {quoted(name)} stands for several cards, and it matters which: "
                f"{main.describe(pick.meaning.cards)}.",
                "Name the card.",
            )
        copies = 1 if pick.copies is None else pick.copies
        plan.into.append(replace(main.first(pick.meaning.cards), count=copies))
    else:
        for card in Deck.parse(f"{1 if count is None else count} {name}").main:
            plan.into.append(card)
            if not card.tags and not card.attributes and fold(card.name) != FILLER:
                plan.strangers.append(card.name)


def take_out(entries: Sequence[str], catalog: Catalog, counts: Sequence[int]) -> list[int]:
    """What is left of `counts`, the copies of each card in the deck as it is."""
    left, within = list(counts), sum(1 << at for at, count in enumerate(counts) if count)
    for pick in (p for entry in entries for p in read_cards(entry, catalog, "--swap", within)):
        there = sum(left[index] for index in members(pick.meaning.cards))
        if (wanted := 1 if pick.copies is None else pick.copies) > there:
            raise DeckError(
                f"--swap removes {plural(wanted, 'copy', 'copies')} of "
                f"{quoted(pick.meaning.label)}, but the deck has {there or 'none'} left.",
                "Remove fewer.",
            )
        take_cards([pick], catalog, "--swap", left)
    return left


def refuse_stranger(name: str, deck: Deck) -> DeckError:
    known = Catalog([DeckList(main=(*deck.main, *deck.side))]).words
    return DeckError(
        f"--swap: no card {quoted(name)} in this deck or its sideboard.",
        f"{did_you_mean(name, known)}\nFor a new card, say what it is: '+1 {name} #tag'.".strip(),
    )
