"""The lines of a permanent: how it enters, what it always does, and what sets it off."""

import re
from collections.abc import Callable

from deckodds.cards.program import LANDS, Ability, Condition, Cost, Kinds, Step, Test, Trigger, Way
from deckodds.cards.steps import does_something
from deckodds.tcg.mana.costs import COLOURS
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.reading.numbers import NUMBER, number
from deckodds.tcg.reading.shapes import Found, Shapes, UnreadError
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.activated import abilities_of, other_cost, ways_from_hand
from deckodds.tcg.rules_text.adding import mana_in, of_chosen_type
from deckodds.tcg.rules_text.draft import Draft
from deckodds.tcg.rules_text.phrases import SYMBOLS, condition_of, kinds_of, mana_cost, opposite
from deckodds.tcg.rules_text.sentences import effects_of
from deckodds.tcg.rules_text.setting import BASIC_TYPES
from deckodds.tcg.rules_text.wording import is_drawback, matters

_shape = Shapes[Callable[[Found, Draft], None]]()
_LEVEL = re.compile(r"LEVEL \d|STATION \d|\d+\+ \||.*: Level \d")
_DORMANT = re.compile(r"When(?:ever)? [^,]*\b(?:dies|attacks?|blocks|combat damage)\b[^,]*, ")
_ELSE_TAPPED = r"\. If you don't, (?:it|~) enters tapped\."


def read_permanent(lines: tuple[str, ...], draft: Draft) -> None:
    is_locked = False  # Whether the lines from here on need a level, which it never has.
    # A choice is made before the abilities that refer to it are read.
    for line in sorted(lines, key=lambda line: not line.startswith("As ~ enters, choose")):
        is_locked |= bool(_LEVEL.match(line))
        if is_locked or line.startswith("•") or not read_line(line, draft):
            pass_over(line, draft)
    if draft.untaps_itself and draft.abilities and not draft.never_untaps:
        draft.unread.append("how it untaps")
    if does_something(Way(steps=draft.on_death)) and not any(
        ability.sacrifices for ability in draft.abilities
    ):
        draft.dormant.append("its death")


def pass_over(line: str, draft: Draft) -> None:
    if is_drawback(line) and not _DORMANT.match(line):
        draft.is_spoilt = True
    if matters(line):
        (draft.dormant if _DORMANT.match(line) else draft.unread).append(line)


def read_line(line: str, draft: Draft) -> bool:
    """Add a line to the draft, if it can be read whole."""
    for pattern, build in _shape.compiled:
        if found := pattern.fullmatch(line):
            try:
                build(found, draft)
            except UnreadError:
                continue
            return True
    return False


def _only(effects: list[Effect], draft: Draft) -> tuple[Step, ...]:
    """The steps of a trigger, which can hold no choice and no condition."""
    if len(effects) != 1 or effects[0].needs:
        raise UnreadError
    draft.assumes += effects[0].assumes if effects[0].steps else ()
    return effects[0].steps


def _triggered(text: str, draft: Draft) -> tuple[Step, ...]:
    return _only(effects_of(text, draft.setting), draft)


def _enters_untapped_if(test: Test | None, draft: Draft) -> None:
    is_tapped = test is None or draft.untapped_if is None
    draft.untapped_if = None if is_tapped else (*(draft.untapped_if or ()), *(test or ()))


@_shape(r"~ enters tapped(?: with (\w+) (\w+) counters? on it)?\.")
def _tapped(found: Found, draft: Draft) -> None:
    if found[1] in ("two", "three", "four"):
        draft.spare_counters = found[2]
    _enters_untapped_if(None, draft)


@_shape(r"~ enters tapped unless (.+)\.")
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
        draft.assumes.append(assumed.FIRST_TURNS)
        test = (Condition("play", LANDS, most=2),)
    else:
        test = condition_of(found[1], is_entering=True)
    _enters_untapped_if(test, draft)


@_shape(r"If (.+), ~ enters tapped\.")
def _tapped_if(found: Found, draft: Draft) -> None:
    _enters_untapped_if(opposite(condition_of(found[1], is_entering=True)), draft)


@_shape(rf"As ~ enters, (choose a basic land type\. Then )?you may pay \d life{_ELSE_TAPPED}")
def _shock(found: Found, draft: Draft) -> None:
    draft.assumes.append(assumed.LIFE)


@_shape(rf"As ~ enters, you may reveal (an? [^.]+ card) from your hand{_ELSE_TAPPED}")
def _reveal(found: Found, draft: Draft) -> None:
    _enters_untapped_if((Condition("hand", kinds_of(found[1]), 1),), draft)


@_shape(r"~ is the chosen type(?: in addition to its other types)?\.")
def _basic_type(found: Found, draft: Draft) -> None:
    if "land" not in draft.traits:
        raise UnreadError
    draft.chooses_basic_type = True


@_shape(r"Each land is an? (\w+) in addition to its other land types\.")
def _every_land(found: Found, draft: Draft) -> None:
    """The land gains the type itself. What it does to the others stays unread."""
    if "land" in draft.traits:
        draft.traits |= {found[1].lower()}
    raise UnreadError


@_shape(r"As ~ enters, choose a color(?: other than (\w+))?\.")
def _choose_colour(found: Found, draft: Draft) -> None:
    colour = next(each for each in draft.setting.colours if COLOURS[each] != found[1])
    draft.setting = draft.setting._replace(chosen_colour=colour)
    if "land" in draft.traits:
        draft.assumes.append(assumed.colour_when_put_in(COLOURS[colour]))
    else:
        draft.assumes.append(assumed.chosen("colour", COLOURS[colour]))


@_shape(r"As ~ enters, choose (?:a creature type|((?:[A-Z]\w+, ){2,}or [A-Z]\w+))\.")
def _choose_type(found: Found, draft: Draft) -> None:
    offered = re.findall(r"[A-Z]\w+", found[1] or "")
    types = [t for t in draft.setting.creature_types if not offered or t.title() in offered]
    kind = (types or offered or ["human"])[0].lower()
    draft.setting = draft.setting._replace(chosen_type=kind)
    draft.assumes.append(assumed.chosen("creature type", kind.title()))


@_shape(r"When ~ enters, sacrifice it unless you pay (\{\d\})\.")
def _toll(found: Found, draft: Draft) -> None:
    if "land" not in draft.traits:
        raise UnreadError
    draft.toll = mana_cost(found[1])


@_shape(
    r"When ~ enters, sacrifice it unless you (return) (an?) (untapped )?(.+) you control to its "
    r"owner's hand\."
)
@_shape(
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


@_shape(r"When ~ enters, sacrifice it\. When you do, (.+)")
def _fetch_at_once(found: Found, draft: Draft) -> None:
    draft.abilities.append(Ability(_triggered(found[1], draft), taps=False, sacrifices=True))


@_shape(r"When(?:ever)? ~ enters( or attacks| or dies| or leaves the battlefield)?, (.+)")
def _on_entry(found: Found, draft: Draft) -> None:
    steps = _triggered(found[2], draft)
    draft.triggers.append(Trigger("enters", steps))
    draft.dormant += [found[0]] if steps and found[1] and matters(found[2]) else []


@_shape(rf"(?:Kicker|Multikicker|Offspring) {SYMBOLS}")
def _kicker(found: Found, draft: Draft) -> None:
    draft.assumes.append(assumed.PLAIN_CAST)


@_shape(r"When ~ enters, if you cast it(?: from your hand)?, (.+)")
@_shape(r"When you cast ~, (.+)")
def _on_cast(found: Found, draft: Draft) -> None:
    draft.price = draft.price.then(Effect(_triggered(found[1], draft)))


@_shape(r"When ~ (?:dies|is put into a graveyard from the battlefield), (.+)")
def _on_death(found: Found, draft: Draft) -> None:
    draft.on_death += _triggered(found[1], draft)


def _is_simple(steps: tuple[Step, ...]) -> bool:
    return all(step.creates or step.kind in ("add", "draw") for step in steps)


@_shape(r"Whenever a land you control enters, (.+)")
def _landfall(found: Found, draft: Draft) -> None:
    effects = effects_of(found[1], draft.setting)
    if not _is_simple(effects[0].steps):
        raise UnreadError
    draft.triggers.append(Trigger("another enters", _only(effects, draft), LANDS))


@_shape(r"(?:Magecraft — )?Whenever you cast (?:or copy )?(an? [^,]*?spell(?: with [^,]+)?), (.+)")
def _on_each_cast(found: Found, draft: Draft) -> None:
    kinds = kinds_of(found[1])
    draft.triggers.append(Trigger("cast", _triggered(found[2], draft), kinds))


@_shape(
    r"At the beginning of (?:your|each player's|each of your) "
    r"(upkeep|draw step|first main phase|end step)s?, (.+)"
)
def _each_turn(found: Found, draft: Draft) -> None:
    text = re.sub(r"^(?:if ~ is untapped, )?that player (add|draw)s", r"\1", found[2])
    effects = effects_of(text, draft.setting)
    steps = effects[0].steps
    is_lost = found[1] != "first main phase" and any(not m.lasts for s in steps for m in s.mana)
    # The player may skip an ability, so a trigger that only does harm cannot become one.
    is_harm = bool(steps) and steps[0].kind in ("sacrifice", "return", "discard", "discard hand")
    if is_lost or is_harm or any(step.kind == "mill" for step in steps):
        raise UnreadError
    if _is_simple(steps):
        draft.triggers.append(Trigger("turn begins", _only(effects, draft)))
    else:
        draft.once_a_turn += _only(effects, draft)
    if steps and (found[1] == "end step" or not _is_simple(steps)):
        draft.assumes.append(assumed.AFTER_DRAW)


@_shape(r"Enchant (.+?)(?: you control)?")
def _enchant(found: Found, draft: Draft) -> None:
    draft.price = draft.price.then(Effect(needs=(Condition("play", kinds_of(found[1]), 1),)))


@_shape(
    r"Whenever (?:enchanted \w+ is tapped|(?:you tap|a player taps) an? (\w+)) for mana, "
    r"(?:its controller adds|that player adds|add) (?:an additional )?([^.]+)\."
)
def _more_from_lands(found: Found, draft: Draft) -> None:
    per: Kinds | None = kinds_of(found[1]) if found[1] else None
    if per and per != LANDS and found[1].lower() not in BASIC_TYPES:
        raise UnreadError
    effects = mana_in(found[2].replace("one additional", "one"), draft.setting)
    if any(step.per for step in effects[0].steps) and per:
        raise UnreadError
    steps = tuple(
        step._replace(per=Condition("play", per) if per else step.per)
        for step in _only(effects, draft)
    )
    draft.triggers.append(Trigger("turn begins", steps))
    draft.assumes.append(assumed.NEXT_TURN)


@_shape(rf"(?:You|Each player) may play ({NUMBER}) additional lands? on each of \w+ turns\.")
def _extra_lands(found: Found, draft: Draft) -> None:
    draft.extra_lands += number(found[1])


@_shape(
    r"(.*?[Ss]pells)(?: you cast)?(?: of the chosen (type|color))?(?: you cast)? "
    r"cost \{(\d)\} less to cast\."
)
def _discount(found: Found, draft: Draft) -> None:
    kinds = kinds_of(found[1])
    if found[2] == "type":
        kinds = of_chosen_type(kinds, draft.setting)
    elif found[2]:
        if not draft.setting.chosen_colour:
            raise UnreadError
        kinds = tuple(kind | {COLOURS[draft.setting.chosen_colour]} for kind in kinds)
    draft.discounts += ((kinds, int(found[3])),)


@_shape(r"~ doesn't untap during your untap step\.")
def _never_untaps(found: Found, draft: Draft) -> None:
    draft.never_untaps = True


@_shape(r"(?:[\w ]+, )*[Hh]aste(?:, [\w ]+)*")
def _haste(found: Found, draft: Draft) -> None:
    if matters(found[0]) or not re.fullmatch(r"\w+(?: strike)?(?:, \w+(?: strike)?)*", found[0]):
        raise UnreadError
    draft.has_haste = True


@_shape(r"As an additional cost to cast ~, (.+)\.")
def _additional_cost(found: Found, draft: Draft) -> None:
    draft.price = draft.price.then(other_cost(found[1]))


@_shape(r"When you cycle ~, (.+)")
def _on_cycling(found: Found, draft: Draft) -> None:
    draft.on_cycling += _triggered(found[1], draft)


@_shape(rf"Transmute ({SYMBOLS})")
def _transmute(found: Found, draft: Draft) -> None:
    same_value = frozenset(trait for trait in draft.traits if re.fullmatch(r"mv\d+", trait))
    search = Step("search", cards=(same_value,))
    draft.from_hand.append(Way("ability", (search,), mana_cost(found[1]), name="transmute"))


@_shape(rf".*ycling {SYMBOLS}|{SYMBOLS}, Discard ~: .+|Exile ~ from your hand: .+")
def _from_hand(found: Found, draft: Draft) -> None:
    if not (ways := ways_from_hand(found[0], draft.setting)):
        raise UnreadError
    draft.from_hand += [way for way, _ in ways if way.steps]
    draft.assumes += [line for way, effect in ways if way.steps for line in effect.assumes]


@_shape(r"\{T\}, Remove an? (\w+) counter from ~: (Add one mana of any color\.)")
def _colour_for_a_counter(found: Found, draft: Draft) -> None:
    """Only where the counters change a land's colour, and not how much mana it makes."""
    if found[1] != draft.spare_counters or "land" not in draft.traits or not draft.abilities:
        raise UnreadError
    draft.abilities += abilities_of("{T}", found[2], draft.setting)[0]
    draft.assumes.append(assumed.ENOUGH_COUNTERS)


@_shape(r'([^:"]+): (.+)')
def _activated(found: Found, draft: Draft) -> None:
    if not matters(found[2]):
        draft.untaps_itself |= found[2].startswith("Untap ~")
        return
    abilities, assumes = abilities_of(found[1], found[2], draft.setting)
    draft.abilities += abilities
    draft.assumes += assumes
