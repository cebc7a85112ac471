"""Reading a whole card, sentence by sentence."""

import re
from contextlib import suppress
from dataclasses import replace

from deckodds.tcg.reading.shapes import UnreadError
from deckodds.tcg.yugioh.card_text import Effect, effects_in, halves
from deckodds.tcg.yugioh.effects import read_effect
from deckodds.tcg.yugioh.parts import Scene
from deckodds.tcg.yugioh.printed import Printed
from deckodds.tcg.yugioh.read_card import ReadCard
from deckodds.tcg.yugioh.restrictions import HARMLESS, RESTRICTION, read_restriction
from deckodds.tcg.yugioh.timing import read_conditions

_NO_TRIBUTE = re.compile(
    r"(?:If (.+), y|Y)ou can Normal Summon(?:/Set)? this card(?: \w+ \w+ Position)? "
    r"without Tributing\."
)
_RETURNS = re.compile(
    r".*[Dd]uring the End Phase, if this card was Normal Summoned.*: "
    r"Return (?:it|this card) to the hand\."
)
# An effect is a drawback if it is not optional, has a trigger that must come, and touches cards.
_DUE = re.compile(r"Summoned|this card is activated|End Phase|Standby Phase|Draw Phase")
_NEVER_DUE = re.compile(r"opponent|\bGY\b|battle|destroyed|is (?:Flip|Ritual|Pendulum) Summoned")
_TOUCHES_CARDS = re.compile(
    r"\bhand\b|Deck|discard|draw|cannot|you control|control of"
    r"|(?:destroy|Tribute|send|banish) (?:this|all|it)",
    re.IGNORECASE,
)


def read_card(card: Printed, scene: Scene) -> ReadCard:
    read, statements = ReadCard(card, unread=effects_in(halves(card.text)[0])), []
    for at, effect in enumerate(card.effects):
        is_effect = effect.condition or effect.cost or effect.is_optional
        if RESTRICTION.match(effect.text):
            statements.append(at)
        elif _RETURNS.fullmatch(effect.text):
            read.returns = True
        elif found := _NO_TRIBUTE.fullmatch(effect.text):
            with suppress(UnreadError):
                read.without_tribute = read_conditions(found[1], scene)
        elif not card.stays and read.activation is None and _is_activation(effect):
            read.activation = at
            _add_effect(read, at, scene)
        elif is_effect or "(from your hand)" in effect.text:
            _add_effect(read, at, scene)
        else:
            statements.append(at)
    for at in statements:
        read_restriction(read, at, scene)
    return read


def _is_activation(effect: Effect) -> bool:
    is_later = re.search(r"this (?:Set )?card (?:is|was|in|from)", effect.condition + effect.cost)
    return not is_later and not HARMLESS.fullmatch(effect.text)


def _add_effect(read: ReadCard, at: int, scene: Scene) -> None:
    """An effect is kept if it gains a card, or Summons the card itself."""
    effect = read.card.effects[at]
    is_arriving = effect.is_from_hand or "Summoned" in effect.condition
    with suppress(UnreadError):
        found = read_effect(effect, replace(scene, is_in_play=read.card.stays and not is_arriving))
        if parts := [
            part._replace(places=frozenset({at})) for part in found.parts if part.is_wanted
        ]:
            read.effects[at] = found._replace(parts=parts)
            left = (*found.unread, *(text for part in parts for text in part.declined))
            read.unread += [effect._replace(text=text) for text in dict.fromkeys(left)]
            return
    read.unread.append(effect)
    is_due = _DUE.search(effect.condition) and (
        "Normal" in effect.condition or not _NEVER_DUE.search(effect.condition)
    )
    done = effect.text.removeprefix(effect.condition)
    if is_due and not effect.is_optional and _TOUCHES_CARDS.search(done):
        read.obstacles.append(effect.text)
