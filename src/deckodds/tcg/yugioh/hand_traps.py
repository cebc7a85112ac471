"""Telling a hand trap by its text: a card that hinders the opponent's first turn from the hand.

So it needs nothing on its owner's field, and does not wait for a battle.
"""

import re

from deckodds.tcg.yugioh.card_text import Effect
from deckodds.tcg.yugioh.printed import Printed

_TRAP_FROM_HAND = re.compile(r"activate this card from your hand", re.IGNORECASE)
_IN_THEIR_TURN = re.compile(
    r"Quick Effect|either player's|opponent's (?:turn|Main Phase)"
    r"|^(?:When|If) (?:your opponent (?!controls|has)|[^:]* your opponent's (?:hand|GY|field)\b)"
)
_LASTING = re.compile(r"If Summoned this way, while|Your opponent cannot|Neither player can")
_BATTLE = re.compile(r"attack|\bbattl|damage", re.IGNORECASE)
_NOT_IN_BATTLE = re.compile(r"\((?:except|even) during [^)]*\)|(?:except|even) during the [\w ]+")
_OWN_FIELD = re.compile(
    r"you control(?! no)|\byou have (?!no)|is on the field|your (?:(?!opp)\S+ ){0,3}monster"
    r'|Tribute (?:\d|up to)|target 1 "|your LP are|from your field|your "',
    re.IGNORECASE,
)
_HINDERS = re.compile(
    r"opponent|\bnegate\b|either (?:player|GY)|any card sent|\bdestroy (?:that|it|those)"
    r"|monsters on the field|that monster cannot",
    re.IGNORECASE,
)
_NOT_A_HINDRANCE = re.compile(
    r"opponent (?:cannot target|gained|takes)|(?:by|damage to) your opponent"
    r"|cannot activate cards or effects (?:when|in response)|(?:but|also) negate (?:its|their)"
)


def is_hand_trap(card: Printed) -> bool:
    if "trap" in card.type_line:
        return _is_trap_from_hand(card.effects)
    following = [*(effect.text for effect in card.effects[1:]), ""]
    return card.is_monster and any(map(_interrupts, card.effects, following))


def _is_trap_from_hand(effects: list[Effect]) -> bool:
    allowing = [each for each in effects if _TRAP_FROM_HAND.search(each.text)]
    own = next((each for each in effects if each not in allowing and each.text[0] != "("), None)
    if not allowing or not own or _OWN_FIELD.search(allowing[0].text):
        return False
    return _is_early(own.condition) and _hinders(own.text)


def _interrupts(effect: Effect, following: str) -> bool:
    """`following` is the next sentence, which may make this one a Quick Effect, or say how the
    monster hinders once it has been Summoned.
    """
    condition = effect.condition or effect.text.partition(", you can ")[0] * (not effect.cost)
    done = effect.text.removeprefix(condition)
    if following.startswith("This is a Quick Effect"):
        condition += following
    elif done.endswith("Summon this card from your hand.") and _LASTING.match(following):
        done += following
    return bool(
        _IN_THEIR_TURN.search(condition)
        and effect.is_from_hand
        and _is_early(condition)
        and not _OWN_FIELD.search(effect.cost)
        and "you control" not in effect.action.partition(", ")[0]
        and _hinders(done)
    )


def _is_early(condition: str) -> bool:
    condition = _NOT_IN_BATTLE.sub("", condition)
    return not _BATTLE.search(condition) and not _OWN_FIELD.search(condition)


def _hinders(text: str) -> bool:
    return bool(_HINDERS.search(_NOT_A_HINDRANCE.sub("", text)))
