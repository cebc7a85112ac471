"""The cards that a count of lands gets wrong: ramp, and lands that are not one mana a turn."""

import re
from typing import NamedTuple

from deckodds.decide.play.rules import Permanent, Step, Way
from deckodds.model.cards import members
from deckodds.tcg.data.records import Record
from deckodds.tcg.mana.base import ManaBase
from deckodds.tcg.mana.faces import faces_of
from deckodds.tcg.mana.lands import Land
from deckodds.tcg.mana.listing import data_of, listed_entry, listed_mana
from deckodds.tcg.rules_text.cards import read_card
from deckodds.tcg.rules_text.setting import Setting
from deckodds.tcg.rules_text.wording import lines_of

_LAND = r"\b(?:lands?|Plains|Islands?|Swamps?|Mountains?|Forests?)\b"
# It is looser than the grammar, so that ramp is named even where it cannot be played.
_RAMP = re.compile(
    r"\badds? (?:\{|\w+ mana|an additional|an amount|that much|\w+ \{)|\bTreasure|\bPowerstone"
    rf"|search your library for [^.]*{_LAND}(?![^.]*exile)"
    rf"|{_LAND} cards? [^.]*onto the battlefield under your"
    rf"|(?:you may|each player may) put [^.]*{_LAND} cards? [^.]*onto the battlefield"
    rf"|each player (?:may )?search[^.]*{_LAND}|additional lands?|untap [\w ]*target {_LAND}"
    r"|spells[\w ]* cost \S+ less|(?:land|plains|island|swamp|mountain|forest)cycling",
    re.I,
)


class Uncounted(NamedTuple):
    """Names of cards."""

    ramp: list[str]
    lands: list[str]
    unread: list[str]  # Those of the lands that are counted for mana which cannot be played.


def beyond_counting(base: ManaBase, within: int, *, is_timed: bool) -> Uncounted:
    """The ramp, and the misjudged lands, among some cards.

    Unless the count `is_timed`, only a land's colours can be misjudged.
    """
    catalog = base.catalog
    records = data_of(catalog).records(catalog.cards)
    ramp, lands, unread = [], [], []
    for index in members(within & catalog.everything):
        card, record = catalog.cards[index], records[index]
        if not record or not base.left(index) or listed_mana(card) is not None:
            continue
        if not (land := base.lands.get(index)):
            if any(_RAMP.search(line) for face in faces_of(record) for line in lines_of(face)):
                ramp.append(card.name)
        elif _is_misjudged(record, land, is_timed=is_timed, is_told=bool(listed_entry(card))):
            lands.append(card.name)
            if _has_unread_mana(record, land):
                unread.append(card.name)
    return Uncounted(*[list(dict.fromkeys(names)) for names in (ramp, lands, unread)])


def _has_unread_mana(record: Record, land: Land) -> bool:
    reading = read_card(record, Setting())
    lands = [way.permanent for way in reading.program.ways if way.kind == "land" and way.permanent]
    made = [mana for each in lands for mana in each.makes]
    made += [mana for each in lands for step in _steps(each) for mana in step.mana]
    played = {letter for mana in made for letter in mana.colours + mana.restricted}
    return reading.is_unread and not land.finds and not land.mana_for(None) <= played


def _is_misjudged(record: Record, land: Land, *, is_timed: bool, is_told: bool) -> bool:
    """`is_told` is whether the list says how the land enters."""
    ways = [way for way in read_card(record, Setting()).program.ways if way.kind == "land"]
    permanents = [way.permanent for way in ways if way.permanent]
    steps = [step for each in permanents for step in _steps(each)]
    if any(step.kind == "add" for step in steps):
        return True
    made = {
        letter for each in permanents for m in each.makes for letter in m.colours + m.restricted
    }
    if not land.finds and made != land.mana_for(None):
        return True
    return is_timed and any(_is_mistimed(way, land, is_told=is_told) for way in ways)


def _steps(permanent: Permanent) -> list[Step]:
    return [*permanent.on_entry, *[step for each in permanent.abilities for step in each.steps]]


def _is_mistimed(way: Way, land: Land, *, is_told: bool) -> bool:
    permanent = way.permanent or Permanent()
    if way.cost.total or way.needs or len(permanent.makes) > 1 or permanent.discounts:
        return True
    if "creature" in permanent.traits or (permanent.untapped_if and not is_told):
        return True
    moves = [
        step for step in _steps(permanent) if step.kind == "return" or step.to in ("play", "tapped")
    ] + [step for step in permanent.on_entry if step.kind == "sacrifice"]
    is_plain_fetch = bool(land.finds) and not permanent.makes and len(moves) == 1
    return bool(moves) and not (is_plain_fetch and moves[0].untapped_if is None)
