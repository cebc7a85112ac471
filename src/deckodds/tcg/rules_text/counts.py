"""Amounts such as "the number of Elves you control", and conditions on them."""

import re

from deckodds.cards.phrases import CARD_TYPES
from deckodds.cards.program import ANY, Among, Condition, Kinds, Test
from deckodds.tcg.mana.costs import COLOURS
from deckodds.tcg.reading.numbers import NUMBER, number
from deckodds.tcg.reading.shapes import UnreadError
from deckodds.tcg.rules_text.phrases import MOST_POWER, kinds_of
from deckodds.tcg.rules_text.setting import BASIC_TYPES, Setting

NEVER: Test = (Condition("turn", most=0),)
NEW: Test = (Condition("age", most=0),)

_ZONES: dict[str, Among] = {"your graveyard": "graveyard", "each graveyard": "graveyard"}
_ZONES |= {"your hand": "hand", "hand": "hand", "all graveyards": "graveyard"}
_IN_A_ZONE = rf"(?:are |is )?in ({'|'.join(_ZONES)})"
_IN_PLAY = r"(?:you control|on the battlefield)"
_IN_A_REAL_GAME = re.compile(
    r".*\b(?:attacked|died|monarch|opponent (?:lost|was|has|cast)|not your turn|crime)\b.*"
)


def _each(traits: list[str], kinds: Kinds = ANY) -> Kinds:
    if len(kinds) > 1:
        raise UnreadError
    return tuple(kinds[0] | {trait} for trait in traits)


def _kinds(text: str, setting: Setting) -> Kinds:
    return kinds_of(text.replace("named ~", f"named {setting.name}"))


def count_of(text: str, setting: Setting) -> Condition:
    """What follows "for each", "equal to" or "where X is"."""
    text = re.sub(r"^(?:the number of|the) ", "", text)
    powers = [f"power{n}" for n in range(1, MOST_POWER + 1)]
    if found := re.fullmatch(rf"(greatest|total) power (?:among|of) (.+) {_IN_PLAY}", text):
        by = "kinds" if found[1] == "greatest" else "total"
        return Condition("play", _each(powers, kinds_of(found[2])), by=by)  # type: ignore[arg-type]
    if found := re.fullmatch(r"your devotion to (white|blue|black|red|green)", text):
        return Condition(
            "play", _each([f"devotion{n}-{found[1]}" for n in range(1, 6)]), by="total"
        )
    if re.fullmatch(r"basic land types? among lands you control", text):
        return Condition("play", _each(list(BASIC_TYPES), kinds_of("land")), by="kinds")
    if re.fullmatch(r"colors? among permanents you control", text):
        return Condition("play", _each(list(COLOURS.values())), by="kinds")
    if re.fullmatch(r"card types? among cards in your graveyard", text):
        return Condition("graveyard", _each(sorted(CARD_TYPES)), by="kinds")
    if re.fullmatch(r"creatures? in your party", text):
        return Condition("play", _each(["cleric", "rogue", "warrior", "wizard"]), by="kinds")
    if re.fullmatch(rf"{re.escape(setting.counter)} counters? on (?:~|it)", text):
        return Condition("counters")
    if re.fullmatch(r"spells? you've cast this turn", text):
        return Condition("spells cast")
    if found := re.fullmatch(rf"(.+?) {_IN_A_ZONE}", text):
        return Condition(_ZONES[found[2]], _kinds(found[1], setting))
    if found := re.fullmatch(rf"(.+?) {_IN_PLAY}( (?:with|of|named) .+)?", text):
        return Condition("play", _kinds(found[1] + (found[2] or ""), setting))
    raise UnreadError


def _bounded(count: Condition, amount: str, side: str) -> Test:
    if side in ("more", "greater"):
        return (count._replace(least=number(amount)),)
    return (count._replace(most=number(amount)),)


def condition_of(text: str, setting: Setting, *, is_entering: bool = False) -> Test:
    """A condition such as "you control two or more other lands". It is NEVER if it needs combat.

    A permanent that is entering is not counted, so only then can "other" be read.
    """
    if re.fullmatch(r"(?:~|it) was kicked", text):
        return () if setting.kicks else NEVER
    if _IN_A_REAL_GAME.fullmatch(text):
        return NEVER
    if text in ("it's your turn", "~ is untapped"):
        return ()
    if text == "you played a land this turn":
        return (Condition("lands played", least=1),)
    if text == "you created a token this turn":
        return (Condition("play", kinds_of("token"), 1, where=NEW),)
    if text == "you have the city's blessing":
        return (Condition("play", kinds_of("permanent"), 10),)
    if re.fullmatch(r"you've cast another spell this turn", text):
        return (Condition("spells cast", least=1),)
    if text == "~ entered this turn":
        return NEW
    if held := re.fullmatch(rf"you have (no|exactly {NUMBER}) (.*cards) in (?:your )?hand", text):
        count = number(held[1].removeprefix("exactly "))
        return (Condition("hand", kinds_of(held[2]), count, count),)
    if found := re.fullmatch(rf"(?:~|it) has (no|an?|{NUMBER} or more) (.+ on it)", text):
        text = f"there are {found[1]} {found[2]}"
    if found := re.fullmatch(r"creatures you control have total power (\d+) or greater", text):
        return _bounded(count_of("total power of creatures you control", setting), found[1], "more")
    if found := re.fullmatch(r"you control (.+)", text):
        what = re.sub(r"\bother |(?<=\ban)other\b", "", found[1]) if is_entering else found[1]
        return _there_are(what, "you control", setting)
    if found := re.fullmatch(rf"(?:there (?:are|is) |there's |you have )?(.+?) {_IN_A_ZONE}", text):
        return _there_are(found[1], f"in {found[2]}", setting)
    if found := re.fullmatch(r"there (?:are|is) (.+) (on (?:~|it))", text):
        return _there_are(found[1], found[2], setting)
    raise UnreadError


def _there_are(what: str, where: str, setting: Setting) -> Test:
    if bound := re.fullmatch(rf"({NUMBER}) or (more|fewer) (.+)", what):
        return _bounded(count_of(f"{bound[3]} {where}", setting), bound[1], bound[2])
    if what.startswith("no "):
        return _bounded(count_of(f"{what[3:]} {where}", setting), "no", "fewer")
    if not re.match("an? ", what):
        raise UnreadError
    parts = [part.partition(" ")[2] for part in re.split(" and (?=an? )", what)]
    return tuple(count_of(f"{part} {where}", setting)._replace(least=1) for part in parts)


def opposite(test: Test) -> Test:
    if test in ((), NEVER):
        return () if test else NEVER
    if len(test) != 1 or (test[0].least and test[0].most is not None):
        raise UnreadError
    only = test[0]
    if only.most is None:
        return (only._replace(least=0, most=only.least - 1),)
    return (only._replace(least=only.most + 1, most=None),)
