"""The lines that say how a permanent is cast, and how it enters."""

import re

from deckodds.cards.program import (
    Condition,
    Cost,
    Option,
    Step,
    Test,
    Trigger,
)
from deckodds.model.names import fold
from deckodds.tcg.mana.costs import COLOURS
from deckodds.tcg.reading.card_reading import GOING_SECOND
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.reading.numbers import NUMBER, number
from deckodds.tcg.reading.shapes import Found, UnreadError
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.counts import condition_of, opposite
from deckodds.tcg.rules_text.draft import Draft, line
from deckodds.tcg.rules_text.paying import other_costs
from deckodds.tcg.rules_text.phrases import kinds_of, mana_cost, named
from deckodds.tcg.rules_text.sentences.library import cascading
from deckodds.tcg.rules_text.setting import BASIC_TYPES

_ELSE_TAPPED = r"\. If you don't, (?:it|~) enters tapped\."


def _enters_untapped_if(test: Test | None, draft: Draft) -> None:
    is_tapped = test is None or draft.untapped_if is None
    draft.untapped_if = None if is_tapped else (*(draft.untapped_if or ()), *(test or ()))


@line(
    rf"~ enters( tapped)?(?: with ({NUMBER}) (\S+) counters? on it"
    r"( for each time it was kicked)?)?\."
)
def _tapped_or_with_counters(found: Found, draft: Draft) -> None:
    if found[3] and found[3] == draft.setting.counter:
        count = number(found[2]) * (draft.setting.kicks if found[4] else 1)
        draft.triggers.insert(0, Trigger("enters", (Step("counter", count),)))
    _enters_untapped_if(None if found[1] else (), draft)


@line(r"~ enters tapped unless (.+)\.")
def _tapped_unless(found: Found, draft: Draft) -> None:
    test: Test | None = None
    if found[1] == "you have two or more opponents":
        is_met = draft.setting.is_multiplayer
        draft.assumes.append(assumed.MANY_OPPONENTS if is_met else assumed.ONE_OPPONENT)
        test = () if is_met else None
    elif re.fullmatch(r"a player has \d+ or less life", found[1]):
        draft.assumes.append(assumed.HIGH_LIFE)
    elif re.fullmatch(r"your opponents control \w+ or more lands", found[1]):
        draft.assumes.append(assumed.OPPONENTS_LANDS)
    elif found[1] == "it's your first, second, or third turn of the game":
        test = (Condition("turn", most=3),)
    else:
        test = condition_of(found[1], draft.setting, is_entering=True)
    _enters_untapped_if(test, draft)


@line(r"If (.+), ~ enters tapped\.")
def _tapped_if(found: Found, draft: Draft) -> None:
    _enters_untapped_if(opposite(condition_of(found[1], draft.setting, is_entering=True)), draft)


@line(rf"As ~ enters, (choose a basic land type\. Then )?you may pay \d life{_ELSE_TAPPED}")
def _shock(found: Found, draft: Draft) -> None:
    draft.assumes.append(assumed.LIFE)


@line(rf"As ~ enters, you may reveal (an? [^.]+ card) from your hand{_ELSE_TAPPED}")
def _reveal(found: Found, draft: Draft) -> None:
    _enters_untapped_if((Condition("hand", kinds_of(found[1]), 1),), draft)


@line(r"~ is the chosen type(?: in addition to its other types)?\.")
def _basic_type(found: Found, draft: Draft) -> None:
    if "land" not in draft.traits:
        raise UnreadError
    draft.chooses_basic_type = True


@line(r"As ~ enters, choose a color(?: other than (\w+))?\.")
def _choose_colour(found: Found, draft: Draft) -> None:
    colour = next(each for each in draft.setting.colours if COLOURS[each] != found[1])
    draft.setting = draft.setting._replace(chosen_colour=colour)
    if "land" in draft.traits:
        draft.assumes.append(assumed.colour_when_put_in(COLOURS[colour]))
    else:
        draft.assumes.append(assumed.chosen("colour", COLOURS[colour]))


@line(r"As ~ enters, choose (?:a creature type|((?:[A-Z]\w+, ){2,}or [A-Z]\w+))\.")
def _choose_type(found: Found, draft: Draft) -> None:
    offered = re.findall(r"[A-Z]\w+", found[1] or "")
    types = [t for t in draft.setting.creature_types if not offered or t.title() in offered]
    kind = (types or offered or ["human"])[0].lower()
    draft.setting = draft.setting._replace(chosen_type=kind)
    draft.assumes.append(assumed.chosen("creature type", kind.title()))


@line(r"As ~ enters, choose artifact, creature, enchantment, instant, or sorcery\.")
def _choose_card_type(found: Found, draft: Draft) -> None:
    draft.setting = draft.setting._replace(chosen_type=draft.setting.spell_type)
    draft.assumes.append(assumed.chosen("card type", draft.setting.spell_type))


@line(r"When ~ enters, sacrifice it unless you (?:pay (\{\d\})|tap an untapped perm.+)\.")
def _toll(found: Found, draft: Draft) -> None:
    if "land" not in draft.traits:
        raise UnreadError
    draft.toll = mana_cost(found[1] or "{1}")


@line(
    r"When ~ enters, sacrifice it unless you (return) (an?) (untapped )?(.+) you control to its "
    r"owner's hand\."
)
@line(
    rf"If ~ would enter, (sacrifice) ({NUMBER}) (untapped )?(\w+) instead\. If you do, put ~ onto "
    r"the battlefield\. If you don't, put it into its owner's graveyard\."
)
def _in_place_of_lands(found: Found, draft: Draft) -> None:
    if "land" not in draft.traits:
        raise UnreadError
    count, kinds = number(found[2]), kinds_of(found[4])
    draft.price = draft.price.then(Effect(needs=(Condition("play", kinds, count),)))
    step = Step("return" if found[1] == "return" else "sacrifice", cards=kinds)
    draft.triggers.append(Trigger("enters", (step,) * count))
    if found[3]:
        pip = BASIC_TYPES.get(found[4].lower())
        draft.toll = Cost((pip,) * count) if pip else Cost(generic=count)
        draft.assumes.append(assumed.UNTAPPED_LAND)


@line(r"Enchant (.+?)(?: you control)?")
def _enchant(found: Found, draft: Draft) -> None:
    draft.price = draft.price.then(Effect(needs=(Condition("play", kinds_of(found[1]), 1),)))


@line(r"If ~ would enter, you may (discard a land card) instead\. If you do, put ~ onto the .+")
def _in_place_of_a_card(found: Found, draft: Draft) -> None:
    draft.price = draft.price.then(other_costs(found[1], draft.setting)[0])


@line(r"When ~ enters, you may exile an? (.+ card) from your hand\.")
def _imprint(found: Found, draft: Draft) -> None:
    step = Step("may move", cards=kinds_of(found[1]), to="attached")
    draft.triggers.append(Trigger("enters", (step,)))


@line(r"Hideaway(?: (\d))?")
def _hideaway(found: Found, draft: Draft) -> None:
    hiding = Step("look", int(found[1] or 4), 1, to="attached")
    draft.triggers.append(Trigger("enters", (hiding,)))
    _enters_untapped_if(() if found[1] else None, draft)


@line(
    r"(?:You may have ~ enter|As ~ enters, you may have it become)( tapped)? (?:as )?a copy of "
    r"(?:any|an?) (land|artifact|artifact or creature|artifact or enchantment)"
    r"(?: on the battlefield| you control)?(?:, except [^.]+)?\."
)
def _copy(found: Found, draft: Draft) -> None:
    step = Step("copy", cards=kinds_of(found[2]), to="tapped" if found[1] else "play")
    draft.triggers.append(Trigger("enters", (step,)))
    draft.assumes.append(assumed.COPIES_YOURS)


@line(r"As ~ enters, you may have it become a copy of any creature [^.]+ until end of turn, .+")
def _copy_for_a_turn(found: Found, draft: Draft) -> None:
    """It need not."""


@line(r"Cascade")
def _cascade(found: Found, draft: Draft) -> None:
    value = next((int(t[2:]) for t in draft.traits if re.fullmatch(r"mv\d+", t)), 0)
    draft.price = draft.price.then(Effect((cascading(value),)))


@line(r"Partner with (.+)")
def _partner(found: Found, draft: Draft) -> None:
    if fold(found[1]) in draft.setting.library:
        search = Step("search", cards=(frozenset({named(found[1])}),))
        draft.triggers.append(Trigger("enters", (search,)))


@line(
    r"If ~ is in your opening hand"
    r"( and you're not (?:the starting player|playing first))?, you may "
    r"begin the game with (?:it|~) on the battlefield( with an? \w+ counter on it)?\."
    r"( If you do, exile a card from your hand\.)?"
)
def _from_the_start(found: Found, draft: Draft) -> None:
    own = (frozenset({named(draft.setting.name)}),)
    steps = [Step("move", cards=own, to="play")]
    steps += [Step("pick", cards=own), Step("counter")] * bool(found[2])
    steps += [Step("move", to="exile")] * bool(found[3])
    needs = [Condition("hand", own, 1)]
    needs += [Condition("noted", (frozenset({GOING_SECOND}),), 1)] * bool(found[1])
    draft.setup = (Step("choose", options=(Option(tuple(steps), tuple(needs)), Option())),)
    draft.setup *= 1 if "legendary" in draft.traits else 2
