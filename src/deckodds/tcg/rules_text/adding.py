"""The words after "Add": which mana, how much, and what it may be spent on."""

import re
from collections.abc import Sequence
from itertools import combinations, product

from deckodds.cards.program import Condition, Kinds, Mana, Step, Test
from deckodds.tcg.mana.costs import COLOURS
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.reading.numbers import NUMBER, number
from deckodds.tcg.reading.shapes import UnreadError
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.counts import count_of, opposite
from deckodds.tcg.rules_text.phrases import kinds_of
from deckodds.tcg.rules_text.setting import BASIC_TYPES, Setting

EVERY_COLOUR = "WUBRG"

_RUN = r"(?:\{[WUBRGC1-9]\})+"
_MOST_MANA = 20


def maker_of(colour: str) -> str:
    """The trait of a land in play that could make this mana."""
    return f"makes-{colour.lower()}"


def joined(*colours: str) -> str:
    return "".join(letter for letter in "WUBRGCS" if any(letter in each for each in colours))


def adding(colours: Sequence[str], per: Condition | None = None) -> Effect:
    if len(colours) > _MOST_MANA:
        raise UnreadError
    return Effect((Step("add", mana=tuple(map(Mana, colours)), per=per),))


def mana_in(text: str, setting: Setting) -> list[Effect]:
    """Each choice of mana, as an Effect with one step."""
    if each := re.fullmatch(r"(.+) for each (.+)|an amount of (\{\w\}) equal to (.+)", text):
        count = count_of(each[2] or each[4], setting)
        return [_for_each(effect, count) for effect in mana_in(each[1] or each[3], setting)]
    if each := re.fullmatch(r"X (mana .+), where X is (.+)", text):
        count = count_of(each[2], setting)
        if "any one color" in each[1]:
            return [adding([colour], count) for colour in setting.identity]
        return [_for_each(effect, count) for effect in mana_in(f"one {each[1]}", setting)]
    if re.fullmatch(rf"{_RUN}(?:,? (?:or )?{_RUN})*", text):
        return _one_of([_letters(run) for run in re.findall(_RUN, text)])
    if many := re.fullmatch(rf"({NUMBER}) \{{([WUBRGC])\}}", text):
        return [adding(many[2] * number(many[1]))]
    if either := re.fullmatch(r"\{([WUBRG])\} or one mana of the chosen color", text):
        return [adding([joined(either[1], _chosen(setting))])]
    if amount := re.fullmatch(rf"({NUMBER}) mana (?:of|in) (.+)", text):
        return _described(number(amount[1]), amount[2], setting)
    raise UnreadError


def _letters(run: str) -> str:
    """Old cards write colourless mana as a number."""
    return "".join("C" * int(s) if s.isdecimal() else s for s in re.findall(r"\w", run))


def _one_of(runs: list[str]) -> list[Effect]:
    """Where every mix of some colours is on offer, each mana's colour can be chosen later."""
    colours, size = joined(*runs), len(runs[0])
    offered = {tuple(sorted(run)) for run in runs}
    if size <= 2 and offered == {tuple(sorted(mix)) for mix in product(colours, repeat=size)}:
        return [adding([colours] * size)]
    return [adding(run) for run in runs]


def _for_each(effect: Effect, count: Condition) -> Effect:
    return effect._replace(steps=(effect.steps[0]._replace(per=count),))


def _chosen(setting: Setting) -> str:
    if not setting.chosen_colour:
        raise UnreadError
    return setting.chosen_colour


def _described(count: int, text: str, setting: Setting) -> list[Effect]:
    if text == "any combination of colors" or (count == 1 and text == "any color"):
        return [adding([EVERY_COLOUR] * count)]
    if text == "any one color":
        return [adding(colour * count) for colour in setting.colours]
    if text == "different colors" and count <= len(EVERY_COLOUR):
        return [adding(colours) for colours in combinations(setting.colours, count)]
    if text == "the chosen color":
        return [adding(_chosen(setting) * count)]
    if re.fullmatch(rf"any combination of {_RUN}(?:,? (?:and/or )?{_RUN})+", text):
        return [adding([joined(*re.findall(_RUN, text))] * count)]
    if count > 1:
        raise UnreadError
    if text == "any color in your commander's color identity":
        assumes = () if setting.has_commander else (assumed.NO_COMMANDER,)
        return [adding([setting.identity] if setting.identity else [])._replace(assumes=assumes)]
    if text == "any of the exiled card's colors":
        imprinted = [Condition("attached", (frozenset({COLOURS[c]}),), 1) for c in setting.identity]
        return [
            adding(c)._replace(needs=(n,)) for c, n in zip(setting.identity, imprinted, strict=True)
        ]
    if text == "any type that land produced":
        return [adding([setting.identity or "C"])._replace(assumes=(assumed.DOUBLED_COLOURS,))]
    if text == "any color that a land an opponent controls could produce":
        return [adding([EVERY_COLOUR])._replace(assumes=(assumed.OPPONENTS_COLOURS,))]
    if copied := re.fullmatch(r"any (color|type) that (an? .+) you control could produce", text):
        colours = setting.colours + ("C" if copied[1] == "type" else "")
        return [_if_any(colour, kinds_of(copied[2]), maker_of(colour)) for colour in colours]
    if among := re.fullmatch(r"any color among (.+) you control", text):
        return [_if_any(colour, kinds_of(among[1]), COLOURS[colour]) for colour in setting.colours]
    raise UnreadError


def mana_of_lands(lands: str, setting: Setting) -> list[Effect]:
    """One mana that some land of this kind in play could make."""
    kinds = kinds_of(lands)
    if colour := BASIC_TYPES.get(lands.lower()):
        return [_if_any(colour, kinds, "land")]
    return [_if_any(colour, kinds, maker_of(colour)) for colour in setting.colours + "C"]


def _if_any(colour: str, kinds: Kinds, trait: str) -> Effect:
    needed = Condition("play", tuple(kind | {trait} for kind in kinds), 1)
    return adding([colour])._replace(needs=(needed,))


def each_colour_in_play(setting: Setting) -> list[Effect]:
    counts = [Condition("play", (frozenset({COLOURS[c]}),), most=1) for c in setting.identity]
    return [
        Effect(tuple(adding(c, n).steps[0] for c, n in zip(setting.identity, counts, strict=True)))
    ]


def instead(plain: list[Effect], test: Test, other: list[Effect]) -> list[Effect]:
    """Mana that a condition replaces. If it only adds to it, the plain mana needs no test."""
    made = [{mana for effect in side for mana in effect.steps[0].mana} for side in (plain, other)]
    otherwise = () if made[0] <= made[1] else opposite(test)
    return [
        *[effect.then(Effect(needs=otherwise)) for effect in plain],
        *[effect.then(Effect(needs=test)) for effect in other],
    ]


def restricted(effects: list[Effect], use: str) -> list[Effect]:
    """The mana, where `use` follows "Spend this mana only"."""
    use = re.sub(r",? (?:or|and) (?:to )?activate (?:an (?:equip )?)?abilit[^.]*", "", use)
    if not (cast := re.fullmatch(r"to cast (.*spells?.*)", use)):
        raise UnreadError
    kinds = kinds_of(cast[1])

    def limited(step: Step) -> Step:
        return step._replace(mana=tuple(Mana("", mana.colours, kinds) for mana in step.mana))

    return [effect._replace(steps=tuple(map(limited, effect.steps))) for effect in effects]
