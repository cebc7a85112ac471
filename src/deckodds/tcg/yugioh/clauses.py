"""The clauses of a cost or an action: `discard 1 card`, `add 1 Field Spell from your Deck`."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import reduce

from deckodds.cards.program import Condition, Option, Rest, Step, Zone
from deckodds.tcg.reading.shapes import Found, Shapes, UnreadError
from deckodds.tcg.yugioh.conditions import ZONES, read_condition
from deckodds.tcg.yugioh.locks import read_lock
from deckodds.tcg.yugioh.parts import Part, Scene, Source, branching, in_turn, kinds_of

_SPARE_EXTRA = "The Extra Deck can always spare the cards"
_DECK = r"(?:your|the) Deck"
_JOIN = re.compile(r",? (?:then|also|and if you do(?: that)?|and|but|after that),? |, ")
_AND = re.compile(r",? and(?:/or)? (?=1 )")
_AT_ONCE = "immediately after this effect resolves, "
_ALSO = re.compile(r", also,? ")
_GAIN = re.compile(r"\b(?:draw|add|excavate)\b", re.IGNORECASE)
# Other ways to say what a shape below reads.
_REWORDINGS = (
    (r"(?:^t|T)arget (1 [^;]+? you control); (destroy|Tribute) it\b", r"\2 \1"),
    (r"from your Deck, GY, (?:and/)?or banishment", "from your Deck or GY"),
    (r"from your Deck (?:and/)?or banishment", "from your Deck"),
    (r"on (?:either )?the top or bottom of", "on the bottom of"),
    (
        r"(?:^t|T)arget (\d+ [^;]+?) in your GY(, except [^;]+)?; (\w+) "
        r"(?:it|them|all \d(?: targets)?"
        r"|th\w+ targets?) ",
        r"\3 \1\2 from your GY ",
    ),
    (
        r"\b(discard|Tribute|banish|send) this card( from your \w+)?,? and (\d)",
        r"\1 this card\2, and \1 \3",
    ),
    (
        r"take (1 [^;]+? from your Deck[^;]*?),? and either add it to your hand or "
        r"(?:Special Summon|Set|send) it(?: in Defense Position| to the GY)?",
        r"add \1 to your hand",
    ),
    (
        r"add to your hand,? or (?:Special Summon|Set),? (1 [^;]+? from your Deck)",
        r"add \1 to your hand",
    ),
    (r"(add 1 [^;]+? to your hand),? or (?:Special Summon|Set) it", r"\1"),
    (r"\b(add|Add) to your hand,? (1 [^;]+? from your Deck)", r"\1 \2 to your hand"),
    (
        r"(add 1 [^;]+?) from your Deck to your hand, and add (1 [^;]+?) from your Deck(?: or GY)? "
        r"to your hand([^,;]*)",
        r"\1 and \2\3 from your Deck to your hand",
    ),
)
_PLACES: dict[str, Zone] = {
    "to the GY": "graveyard",
    "to (?:your|the) hand": "hand",
    f"on the bottom of {_DECK}(?: in any order)?": "bottom",
    f"on (?:the )?top of {_DECK}(?: in any order)?": "top",
    f"(?:back )?(?:into|to) {_DECK}": "library",
}
_SENT: dict[str, Zone] = {
    "discard": "graveyard",
    "Tribute": "graveyard",
    "destroy": "graveyard",
    "banish": "exile",
}
_PLACE = "|".join(_PLACES)

_clause: Shapes[Callable[[Found, Scene], list[Part]]] = Shapes()


def read_clauses(cost: str, action: str, scene: Scene) -> list[Part]:
    """A Part for each way to pay a cost and carry out an action. Raises UnreadError."""
    text = "; ".join(re.sub(r"^[Yy]ou can ", "", each) for each in (cost, action) if each)
    text = re.sub(r"(^|; )(?!Tribute|Special|Set|Normal)(\w)", lambda m: m[1] + m[2].lower(), text)
    text = text.replace(", then target ", ", then Target ")
    for old, new in _REWORDINGS:
        text = re.sub(old, new, text)
    return _sequence(
        text.replace("; ", ", then ").replace("Target", "target"), scene, has_gained=False
    )


def _sequence(text: str, scene: Scene, *, has_gained: bool) -> list[Part]:
    """Commas also stand within clauses, so each is tried as the end of the first."""
    if re.match(rf"(?:if [^;]+?, )?(?:{_AT_ONCE})?you can ", text):
        optional, *also = _ALSO.split(text, maxsplit=1)
        if re.search(r"otherwise|, or,? if\b", optional):  # To decline it would not be the end.
            raise UnreadError
        parts = [_optional(optional, scene)]
        return in_turn(parts, _sequence(also[0], scene, has_gained=True)) if also else parts
    for join in (*_JOIN.finditer(text), None):
        with suppress(UnreadError):
            parts = _one(text[: join.start()] if join else text, scene)
            rest = text[join.end() :] if join else ""
            if has_gained and any(part.needs for part in parts):
                parts = [_as_far_as_possible(parts, rest)]
            if not rest:
                return parts
            after = _sequence(rest, scene, has_gained=has_gained or parts[0].gains)
            zones = {need.among for part in parts for need in part.needs if parts[0].steps}
            if any(need.among in zones for part in after for need in part.needs):
                raise UnreadError  # One card could be taken to pay for both.
            return in_turn(parts, after)
    raise UnreadError


def _as_far_as_possible(parts: list[Part], rest: str) -> Part:
    """Once cards have been drawn, it is too late to ask for what a clause needs."""
    if _GAIN.search(rest):
        raise UnreadError
    if len(parts) == 1:
        return parts[0]._replace(needs=(), is_idle=False)
    return branching("choose", parts, parts[0].words[0])


def _optional(text: str, scene: Scene) -> Part:
    """What follows `you can` is declined, unless it is understood and gains a card."""
    condition, _, action = text.partition("you can ")
    with suppress(UnreadError):
        tests = read_condition(condition[3:-2], scene) if condition else [Part()]
        parts = in_turn(tests, _sequence(action, scene, has_gained=False))
        if parts[0].gains and not any(part.locks or part.goes for part in parts):
            return branching("choose", [*parts, Part()], f"may ({', '.join(parts[0].words)})")
    return Part(declined=(text,))


def _one(text: str, scene: Scene) -> list[Part]:
    for pattern, read in _clause.compiled:
        if found := pattern.fullmatch(text):
            with suppress(UnreadError):
                return read(found, scene)
    return [read_lock(text, scene)]


def _zone(place: str) -> Zone:
    return next(zone for words, zone in _PLACES.items() if re.fullmatch(words, place))


@_clause(
    r"activate this effect|show (?:it|them)|(?:pay|(?:you )?(?:gain|lose|take)|inflict) \d+ "
    r"(?:LP|Life Points|damage)(?: to your opponent)?|pay half your LP|your opponent gains \d+ LP"
    r"|(?:for the rest of this turn[^,]*, )?(?:any damage your opponent takes is halved"
    r"|your opponent takes no damage[^,]*)|if [^,]+, you gain \d+ LP"
)
def _nothing(found: Found, scene: Scene) -> list[Part]:
    return [Part(assumes=("Life Points are always paid",) * found[0].startswith("pay"))]


@_clause(r"(?:you )?draw (\d) cards?")
def _draw(found: Found, scene: Scene) -> list[Part]:
    return [Part((f"draw {found[1]}",), (Step("draw", int(found[1])),), deeds=frozenset({"draw"}))]


@_clause(rf"add (.+?),? from {_DECK}( or GY| and/or GY)?(.*?) to (?:your|the) hand(.*)")
def _search(found: Found, scene: Scene) -> list[Part]:
    wanted = [re.fullmatch(r"(?:up to )?(\d) (.+)", each) for each in _AND.split(found[1])]
    least = sum(int(each[1]) for each in wanted if each)
    # It must add all of its cards or none, so they are set aside until that is known.
    is_whole = least > 1 and not re.search(r"up to|and/or 1", found[1])
    to: Zone = "seen" if is_whole else "hand"
    parts = []
    for each in wanted:
        if not each:
            raise UnreadError
        phrase = each[2] + found[3] + found[4]
        cards = scene.select(phrase)
        words = f"add {each[1]} {phrase}{' (Deck or GY)' if found[2] else ''}"
        part = Part((words,), (Step("search", cards=kinds_of(cards), to=to),), is_idle=not cards)
        if found[2] and cards and not is_whole:
            needs = (Condition("graveyard", kinds_of(cards), 1),)
            back = Part((), (Step("move", cards=kinds_of(cards), source="graveyard"),), needs)
            part = branching("choose", [part, back], words)
        parts.append(part._replace(steps=part.steps * int(each[1])))
    whole = reduce(Part.then, parts, Part(deeds=frozenset({"add"})))
    if not is_whole:
        return [whole._replace(is_idle=all(part.is_idle for part in parts))]
    keep = Option((Step("move all", source="seen"),), (Condition("seen", least=least),))
    ending = (Step("if", options=(keep,)), Step("move all", source="seen", to="library"))
    return [whole.then(Part(steps=ending))]


@_clause(
    r"Special Summon this card( \(?from your hand\)?)?(?: in Defense Position)?"
    r"(?: to your (\w+) Main Monster Zone)?"
)
def _summon_itself(found: Found, scene: Scene) -> list[Part]:
    part = Part(deeds=frozenset({"Special Summon"}), goes="play")
    zone = (f"the {found[2]} zone",) if found[2] else ()
    return [part._replace(source="hand" if found[1] else None, limits=zone)]


@_clause(
    r"(discard|Tribute|banish|send|reveal) this (?:face-up )?card(?: (?:from|in) (?:your|the) "
    r"(hand|field|GY|hand or (?:face-up )?field))?( to the GY)?"
)
def _itself(found: Found, scene: Scene) -> list[Part]:
    verb, place = found[1], found[2] or {"discard": "hand", "Tribute": "field"}.get(found[1])
    goes: Zone = "exile" if verb == "banish" else "hand" if verb == "reveal" else "graveyard"
    named: dict[Source, str] = {"hand": "hand", "play": "field", "graveyard": "GY"}
    sources = [source for source, word in named.items() if word in place] if place else [None]
    words = f"{verb} it{f' from the {place}' if found[2] else ''}"
    return [Part((words,), source=source, goes=goes) for source in sources]


@_clause(
    r"banish (?:the top (\d+) cards of your Deck|(\d+) cards from the top of your Deck),? face-down"
)
def _banish_top(found: Found, scene: Scene) -> list[Part]:
    count = int(found[1] or found[2])
    return [Part((f"banish the top {count}",), (Step("banish", count),))]


@_clause(r"send the top (?:(\d+) cards|card) of your Deck to the GY")
def _mill(found: Found, scene: Scene) -> list[Part]:
    count = int(found[1] or 1)
    return [Part((f"send the top {count} to the GY",), (Step("mill", count),))]


@_clause(r"(?:send|banish|reveal) 1 (.+?) (?:from|in) your Extra Deck(?: to the GY)?")
def _from_extra_deck(found: Found, scene: Scene) -> list[Part]:
    test = scene.test(found[1])
    is_idle = not any(map(test, scene.extra)) and bool(scene.extra or scene.that)
    return [Part((found[0],), assumes=(_SPARE_EXTRA,), is_idle=is_idle)]


@_clause(
    r"banish (?:\d or )?(\d) [^,]* from your Extra Deck, face-down, then "
    r"(?:draw 1 card for every (\d) cards banished|(.*)equal to the number of cards banished(.*))"
)
def _for_extra_deck(found: Found, scene: Scene) -> list[Part]:
    count = int(found[1])
    if found[2]:
        text = f"draw {count // int(found[2])} cards"
    else:
        text = (
            found[3].replace("cards from the top of", f"the top {count} cards of")[:-1] + found[4]
        )
    paid = Part(assumes=(_SPARE_EXTRA,), is_idle=0 < len(scene.extra) < count)
    return in_turn([paid], _sequence(text, scene, has_gained=False))


@_clause(r"send 1 (.+?) from your Deck(?:/Extra Deck)? to the GY(.*)")
def _bury(found: Found, scene: Scene) -> list[Part]:
    cards = scene.select(found[1] + found[2])
    looking = Step("search", 0, cards=kinds_of(cards))  # A search itself may be declined.
    sending = Step("move", cards=kinds_of(cards), source="library", to="graveyard")
    return [Part((found[0],), (looking, sending), is_idle=not cards)]


@_clause(r"reveal 1 (.+?) from your (?:hand or )?Deck")
def _reveal_from_deck(found: Found, scene: Scene) -> list[Part]:
    assumes = ("A card to reveal is taken to be still in the hand or the Deck",)
    return [Part((found[0],), assumes=assumes, is_idle=not scene.select(found[1]))]


@_clause(r"(?:reveal|target) (\d) (.+?) (in your hand|from your hand|you control)(, except .+)?")
def _show(found: Found, scene: Scene) -> list[Part]:
    cards = scene.select(found[2] + (found[4] or ""))
    zone = ZONES["hand" if "hand" in found[3] else "field"]
    cards &= ~scene.own if zone == "play" and found[2].startswith("other ") else -1
    needs = (Condition(zone, kinds_of(cards), int(found[1])),)
    return [Part((found[0],), needs=needs, is_idle=not cards)]


@_clause(
    r"(?P<verb>discard|send|banish|Tribute|destroy|shuffle|place|return|add) (?P<count>\d) "
    r"(?P<kind>.+?)"
    r"(?: (?:from|in) your (?P<zones>(?:hand|GY|(?:face-up )?field)"
    r"(?: or (?:GY|(?:face-up )?field))?)"
    rf"| (?P<field>you control))?(?: (?P<place>{_PLACE}))?(?P<but>, except \S+(?: or \S+)?)?"
)
def _give_up(found: Found, scene: Scene) -> list[Part]:
    verb, count = found["verb"], int(found["count"])
    usual = "field" if found["field"] else {"discard": "hand", "Tribute": "field"}.get(verb)
    sources = [zone for word, zone in ZONES.items() if word in (found["zones"] or usual or "")]
    to = _zone(found["place"]) if found["place"] else _SENT.get(verb)
    if not sources or not to:
        raise UnreadError
    named, parts = scene.select(found["kind"] + (found["but"] or "")), []
    for source in sources:
        is_other = scene.is_being_summoned or (scene.is_in_play and "other " in found["kind"])
        cards = named & ~scene.own if source == "play" and is_other else named
        step = Step("move", count, cards=kinds_of(cards), to=to, source=source)
        if (source, to) == ("hand", "graveyard") and cards == scene.everything:
            step = Step("discard", count)
        part = Part(
            (found[0],),
            (step, Step("shuffle")) if to == "library" else (step,),
            (Condition(source, kinds_of(cards), count),),
            frozenset({"recover"} if (source, to) == ("graveyard", "hand") else ()),
            is_idle=not cards,
        )
        parts.append(part)
    return parts


@_clause(r"(?:discard your (?:entire )?hand|send your entire hand to the GY)")
def _whole_hand(found: Found, scene: Scene) -> list[Part]:
    return [Part(("discard the hand",), (Step("discard hand"),))]


@_clause(r"(.+?), or,? if you do not(?: have any in your hand)?, (.+)")
def _or_else(found: Found, scene: Scene) -> list[Part]:
    (first, *others), (second, *more) = _one(found[1], scene), _one(found[2], scene)
    if others or more or not first.needs:
        raise UnreadError
    return [branching("if", [first, second], f"{first.words[0]}, or else {second.words[0]}")]


@_clause(
    r"if you have an? (.+?) or an? (.+?) in your hand, discard 1 of them, or your entire hand if "
    r"you don't"
)
def _one_of_them(found: Found, scene: Scene) -> list[Part]:
    return _one(f"discard 1 {found[1]} or 1 {found[2]}, or if you do not, discard your hand", scene)


@_clause(
    r"(?:excavate|reveal|look at) the top (?P<count>\d+) cards of your Deck, (?:and if you do, "
    r"|then )?"
    r"(?P<may>you can )?add 1 (?:of them|(?:excavated|revealed) (?P<kind>.+?)) to your hand"
    r"(?P<but>, except \S+)?, "
    r"(?:and |also,? |then )?(?:after that, )?(?:shuffle|place|send) the (?:rest|remaining cards"
    r"|other cards) "
    rf"(?P<place>{_PLACE})"
)
def _excavate(found: Found, scene: Scene) -> list[Part]:
    rests: dict[Zone, Rest] = {"library": "shuffle", "bottom": "bottom", "graveyard": "graveyard"}
    if (rest := rests.get(_zone(found["place"]))) is None:
        raise UnreadError
    kind = (found["kind"] or "card") + (found["but"] or "")
    cards = kinds_of(scene.select(kind)) if kind != "card" or found["may"] else None
    step = Step("look", int(found["count"]), 1, cards, rest=rest)
    words = f"excavate {found['count']}, add 1 {kind}, the rest {found['place']}"
    return [Part((words,), (step,), deeds=frozenset({"add"}))]
