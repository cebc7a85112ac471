"""The lines that say what a permanent always does."""

import re

from deckodds.cards.program import (
    LANDS,
    Ability,
    Condition,
    Cost,
    Grant,
    Kinds,
    Mana,
    Permanent,
    Step,
)
from deckodds.tcg.mana.costs import COLOURS
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.reading.numbers import NUMBER, number
from deckodds.tcg.reading.shapes import Found, UnreadError
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.adding import joined, mana_in
from deckodds.tcg.rules_text.draft import Draft, line
from deckodds.tcg.rules_text.grammar import once_a_turn
from deckodds.tcg.rules_text.phrases import kinds_of
from deckodds.tcg.rules_text.setting import BASIC_TYPES


@line(rf"(?:You|Each player) may play ({NUMBER}) additional lands? on each of \w+ turns\.")
def _extra_lands(found: Found, draft: Draft) -> None:
    draft.extra_lands += number(found[1])


def _discount_of(spells: str, less: str, draft: Draft) -> tuple[Kinds, int]:
    spells = re.sub(r"^Other | you cast", "", spells.replace("other ", ""))
    if "of the chosen color" in spells and draft.setting.chosen_colour:
        spells = spells.replace(
            "of the chosen color", f"of type {COLOURS[draft.setting.chosen_colour]}"
        )
    return kinds_of(spells), int(less)


@line(
    r"As long as ~ is in the command zone or on the battlefield, (.+) cost \{(\d)\} less to cast\."
)
def _eminence(found: Found, draft: Draft) -> None:
    kinds, less = _discount_of(found[1], found[2], draft)
    if "commander" not in draft.traits:
        draft.discounts += ((kinds, less),)
        return
    others = tuple(kind | {"noncommander"} for kind in kinds)
    always = Permanent(frozenset({"name:eminence"}), discounts=((others, less),))
    draft.setup = (Step("token", to="play", creates=always),)


@line(r"(.*?[Ss]pells.*) cost \{(\d)\} less to cast\.")
def _discount(found: Found, draft: Draft) -> None:
    draft.discounts += (_discount_of(found[1], found[2], draft),)


@line(r"(.*?[Ss]pells)(?: you cast)? cost \{(\d)\} more to cast\.")
def _tax(found: Found, draft: Draft) -> None:
    draft.discounts += ((kinds_of(found[1]), -int(found[2])),)


@line(r"(?:Each land is an?|Lands you control are) (\w+|every basic land type) in addition to .+")
def _every_land(found: Found, draft: Draft) -> None:
    types = list(BASIC_TYPES) if " " in found[1] else [found[1].lower()]
    if not set(types) <= set(BASIC_TYPES):
        raise UnreadError
    draft.traits |= set(types) if "land" in draft.traits else set()
    draft.grants += (Grant(LANDS, Mana(joined(*map(BASIC_TYPES.__getitem__, types)))),)
    draft.assumes.append(assumed.TYPES_NOT_GRANTED)


@line(
    r'(?:All |Other |Each )?([\w ]+?)(?: you control)? ha(?:s|ve) (?:\w+ and )?"\{T\}: Add '
    r'([^"]+)\."'
)
def _grant(found: Found, draft: Draft) -> None:
    effects = mana_in(found[2], draft.setting)
    mana = effects[0].steps[0].mana
    if effects[1:] or mana[1:] or effects[0].needs or effects[0].steps[0].per:
        raise UnreadError
    if found[1] != "Enchanted land":
        draft.grants += (Grant(kinds_of(found[1][:1].upper() + found[1][1:]), mana[0]),)
        return
    draft.abilities.append(Ability((Step("add", mana=mana),), Cost(generic=1)))
    draft.assumes.append(assumed.AS_A_FILTER)


@line(r"You may play lands from (your graveyard|the top of your library)\.")
def _more_places_for_lands(found: Found, draft: Draft) -> None:
    needs = Condition("lands played", most=0)
    step = Step("look", 1, 1, LANDS, "lent", "top")
    if found[1] == "your graveyard":
        needs = Condition("graveyard", LANDS, 1)
        step = Step("move", cards=LANDS, to="lent", source="graveyard")
    effect = once_a_turn(Effect((step,), (needs,)), draft.setting.name)
    draft.abilities.append(Ability(effect.steps, taps=False, needs=effect.needs))
    draft.assumes.append(assumed.ONCE_A_TURN)


@line(r"~ doesn't untap during your untap step\.")
def _never_untaps(found: Found, draft: Draft) -> None:
    draft.never_untaps = True


@line(r"Haste")
def _haste(found: Found, draft: Draft) -> None:
    draft.has_haste = True
