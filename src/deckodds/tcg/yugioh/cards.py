"""A whole card: the effects that are played, and the sentences that limit or forbid them."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from deckodds.cards.program import Condition
from deckodds.tcg.reading.shapes import UnreadError
from deckodds.tcg.yugioh.card_text import NAME, Effect, effects_in, halves
from deckodds.tcg.yugioh.effects import ReadEffect, read_effect
from deckodds.tcg.yugioh.locks import read_lock
from deckodds.tcg.yugioh.parts import Part, Scene, in_turn, kinds_of
from deckodds.tcg.yugioh.printed import Printed
from deckodds.tcg.yugioh.timing import read_conditions

MOVES_CARDS = re.compile(
    r"\b[Dd]raw (?:\d|cards|that|the same|until)|[Ee]xcavate\b(?![^.]*opponent's Deck)"
    r"|(?:from|of) your (?:hand(?:,| or| and/or) )?Deck|\b[Aa]dd\b[^.;]* to your hand"
)
_LIMIT = re.compile(
    rf"You can only (?:(?P<verb>activate|control) 1 {NAME}(?: per turn)?"
    rf"|(?P<summon>Special Summon) {NAME} once per turn(?: this way)?"
    rf"|use (?P<which>[\w ]+?) of {NAME} once per turn(?:, and cannot [^.]* Chain)?"
    rf"|use 1 (?P<shared>{NAME} effect|of the(?:se| following) effects of {NAME}) per turn,? and "
    r"only once that turn)\."
    rf"|You can activate up to (?P<times>\d) {NAME} per turn\."
)
_NO_TRIBUTE = re.compile(
    r"(?:If (.+), y|Y)ou can Normal Summon(?:/Set)? this card(?: \w+ \w+ Position)? without "
    r"Tributing\."
)
_SPIRIT = re.compile(
    r".*during the End Phase, if this card was Normal Summoned.*: Return (?:it|this card) to the "
    r"hand\.",
    re.IGNORECASE,
)
# Sentences that never stand in a card's way.
_HARMLESS = re.compile(
    r"\(.*\)|(?:This card c|C)annot be (?:Normal Summoned(?:/Set| or Set)?|Special Summoned)\."
    r"|Must (?:first )?be (?:Special|Ritual) Summoned .*|You cannot activate these effects .* "
    r"Chain\."
    r"|(?:.*, y|Y)ou can (?:also )?activate this card (?:from your hand|the turn it was Set).*"
    r"|This card's (?:activation|name|effect)[^.]* (?:cannot be negated|becomes)[^.]*\."
)
_OPTIONAL = re.compile(r"(?:If (?!it |that |you do)|When|While|During|Once)[^:]*, you can (?!only)")
_RULE = re.compile(
    r"[Yy]ou (?:cannot|must|can only)|[Nn]either player|[Cc]annot be (?:Normal|Tribute|added"
    r"|Summoned)"
    r"|can only be|^Requires|This card requires|[Ss]kip|banished instead"
    r"|(?:[Dd]estroy|[Ss]end|[Bb]anish) this card"
    r"|Activate (?:this card|only|by)|treated as a Normal Monster while"
    r"|[Nn]egate (?:all|the effects)"
    r"|No (?:player|card|monster)|[Cc]ards (?:and effects )?cannot be (?:activated|drawn|sent"
    r"|banished)|instead of (?:conducting|drawing)"
)
_UNAVOIDABLE = re.compile(r"Summoned|this card is activated|End Phase|Standby Phase|Draw Phase")
_TOUCHES = re.compile(
    r"\bhand\b|Deck|[Dd]iscard|[Dd]raw|(?:[Dd]estroy|Tribute|[Ss]end|[Bb]anish) (?:this|all|it)"
    r"|cannot"
    r"|you control|control of"
)
NEEDS_OPPONENT = re.compile(r"opponent|\bbattle|attack|\bdamage\b")


@dataclass
class ReadCard:
    effects: dict[int, ReadEffect] = field(default_factory=dict)  # By their place in the text.
    activation: int | None = None  # The place of what a Spell or a Trap does as it is activated.
    on_arrival: Part = field(default_factory=Part)  # What any Summon or activation must keep to.
    without_tribute: list[Part] = field(default_factory=list)
    activations: int = 0  # How many a turn allows, if there is a limit.
    returns: bool = False  # To the hand, as the turn ends.
    unread: list[Effect] = field(default_factory=list)
    obstacles: list[str] = field(default_factory=list)  # Unread rules that keep it off the field.


def stays(card: Printed) -> bool:
    return card.is_monster or bool(card.words & {"continuous", "field", "equip"})


def read_card(card: Printed, scene: Scene) -> ReadCard:
    read, rules = ReadCard(unread=effects_in(halves(card.text)[0])), []
    for at, effect in enumerate(card.effects):
        is_statement = not (effect.condition or effect.cost or effect.action.startswith("You can "))
        if _LIMIT.fullmatch(effect.text) or effect.text.startswith(("You can only", "You cannot")):
            rules.append(at)
        elif _SPIRIT.fullmatch(effect.text):
            read.returns = True
        elif found := _NO_TRIBUTE.fullmatch(effect.text):
            with suppress(UnreadError):
                read.without_tribute = read_conditions(found[1], scene)
        elif not stays(card) and read.activation is None and _is_activation(effect):
            read.activation = at
            _add_effect(read, at, effect, scene)
        elif is_statement and "(from your hand)" not in effect.text:
            rules.append(at)
        else:
            _add_effect(read, at, effect, scene, may_be_in_play=stays(card))
    for at in rules:
        _apply_rule(read, at, card, scene)
    if "equip" in card.words:
        read.obstacles.append("It must be equipped")
    return read


def _is_activation(effect: Effect) -> bool:
    is_later = re.search(r"this card (?:is|was|in|from)", f"{effect.condition}; {effect.cost}")
    return not is_later and not _HARMLESS.fullmatch(effect.text)


def _add_effect(
    read: ReadCard, at: int, effect: Effect, scene: Scene, *, may_be_in_play: bool = False
) -> None:
    is_in_play = may_be_in_play and not effect.is_from_hand and "Summoned" not in effect.condition
    try:
        found = read_effect(effect, replace(scene, is_in_play=is_in_play))
    except UnreadError:
        found = None
    parts = [part for part in found.parts if part.gains or part.goes == "play"] if found else []
    if found and parts:
        read.effects[at] = found._replace(parts=parts)
        left = (*found.unread, *(text for part in parts for text in part.declined))
        read.unread += [effect._replace(text=text) for text in dict.fromkeys(left)]
        return
    read.unread.append(effect)
    is_forced = not (effect.cost or effect.action).startswith("You can")
    is_due = _UNAVOIDABLE.search(effect.condition) and not _is_elsewhere(effect.condition)
    if is_forced and is_due and _TOUCHES.search(effect.text.removeprefix(effect.condition)):
        read.obstacles.append(effect.text)


def _is_elsewhere(condition: str) -> bool:
    """Whether a trigger waits for something that never happens to a card that is played here."""
    others = r"opponent|\bGY\b|battle|(?:Flip|Ritual|Pendulum|is Special) Summoned"
    return bool(re.search(others, condition)) and "Normal" not in condition


def _apply_rule(read: ReadCard, at: int, card: Printed, scene: Scene) -> None:
    """A sentence that is no effect of its own. "This effect" is the one before it."""
    effect = card.effects[at]
    earlier = [
        n
        for n, e in enumerate(card.effects[:at])
        if not e.text.startswith(("You can only", "You cannot", "If Summoned this way,"))
    ]
    last = earlier[-1:]
    if found := _LIMIT.fullmatch(effect.text):
        return _apply_limit(read, at, last, found, card, scene)
    if _HARMLESS.fullmatch(effect.text):
        return None
    if _OPTIONAL.match(effect.text):
        return read.unread.append(effect)
    is_about_last = bool(re.search(r"this effect|this way|the effect of", effect.text))
    is_sequel = read.activation in last
    with suppress(UnreadError):
        lock = read_lock(effect.action.removeprefix("If Summoned this way, "), scene)
        if is_about_last or is_sequel or "either of" in effect.text or not stays(card):
            return _extend(read, last if is_about_last else [*read.effects], lock)
        read.on_arrival = read.on_arrival.then(lock)
        return None
    read.unread.append(effect)
    is_rule = _RULE.search(effect.text) and not re.search(r"attack|battle", effect.text)
    goes_on = re.search(
        r"^(?:Otherwise|Then|If (?:it|that|you do|not))|\b(?:that|those) (?:card|monster|name)"
        r"|^Also",
        effect.text,
    )
    if is_sequel or goes_on or (is_about_last and is_rule):
        for place in last:
            if read.effects.pop(place, None):
                read.unread.append(card.effects[place])
    elif is_rule:
        read.obstacles.append(effect.text)
    return None


def _extend(read: ReadCard, places: list[int], part: Part) -> None:
    for at in places:
        if effect := read.effects.get(at):
            read.effects[at] = effect._replace(parts=in_turn(effect.parts, [part]))


def _apply_limit(
    read: ReadCard, at: int, last: list[int], found: re.Match[str], card: Printed, scene: Scene
) -> None:
    every, which = [*read.effects], found["which"] or ""
    if found["verb"] == "control":
        alone = Condition("play", kinds_of(scene.own), most=0)
        read.on_arrival = read.on_arrival.then(Part(needs=(alone,)))
    elif found["verb"] or found["times"]:
        read.activations = int(found["times"] or 1)
    elif found["summon"]:
        summons = [n for n, each in read.effects.items() if each.parts[0].goes == "play"]
        _extend(read, summons, Part(limits=(f"Special Summon of {card.name}",)))
    elif found["shared"]:
        _extend(read, every, Part(limits=(f"effect of {card.name}",)))
    else:
        places = [n for n in every if n > at] if "following" in which else every
        for place in (
            last if re.fullmatch(r"th(?:is|e previous|e preceding) effect", which) else places
        ):
            _extend(read, [place], Part(limits=(f"effect {place} of {card.name}",)))
