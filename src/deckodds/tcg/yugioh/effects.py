"""One effect of a card: its timing, and each way to pay for it and carry it out."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from deckodds.tcg.reading.shapes import UnreadError
from deckodds.tcg.yugioh.card_kinds import RELATION
from deckodds.tcg.yugioh.card_text import Effect, effect_of
from deckodds.tcg.yugioh.clauses import read_clauses
from deckodds.tcg.yugioh.parts import Part, Scene, in_turn
from deckodds.tcg.yugioh.timing import Timing, read_conditions, read_timing

_ONE_OF = re.compile(
    r"(?:(?P<cost>.*?)(?:, then |; )|You can )?(?:[Aa]ctivate|[Aa]pply) 1 of "
    r"(?:these|the following) effects"
    r"(?P<limit> \(but you can only use each[^)]*\))?(?:, or if you [^;.]*both[^;.]*)?[;.]?"
)
MAY_ALSO_PAY = re.compile(r"When you activate this card, you can also .*")
_MAY_GO_ON = re.compile(r", then,? you can apply (?:this|the following) effect$")
_BY_ITSELF = re.compile(
    r"(?:(?:If (?P<condition>.+), y|Y)ou can Special Summon this card|Must (?:first )?be Special "
    r"Summoned) "
    r"\(from your hand\)(?P<zone> to your \w+ Main Monster Zone)?"
    r"(?: by (?P<verb>\w+)ing (?P<cost>.+))?\."
)
_VERBS = {"Tribut": "Tribute", "shuffl": "shuffle", "plac": "place"}


class ReadEffect(NamedTuple):
    timing: Timing
    parts: list[Part]
    is_optional: bool = True
    unread: tuple[str, ...] = ()  # Bullets.


def read_effect(effect: Effect, scene: Scene) -> ReadEffect:
    """Raises UnreadError. Bullets that have a limit each are marked with it in `limits`."""
    if found := _BY_ITSELF.fullmatch(effect.text):
        cost = (
            f"{_VERBS.get(found['verb'], found['verb'])} {found['cost']}" if found["verb"] else ""
        )
        action = f"Special Summon this card from your hand{found['zone'] or ''}"
        timing = Timing("at will", read_conditions(found["condition"], scene))
        return ReadEffect(timing, in_turn(timing.ways, _ways(cost, action, scene)))
    timing = read_timing(effect.condition, scene)
    if not effect.bullets or _MAY_GO_ON.search(effect.action):
        parts = _ways(MAY_ALSO_PAY.sub("", effect.cost), effect.action, scene)
        return ReadEffect(timing, in_turn(timing.ways, parts), effect.is_optional, effect.bullets)
    if not (found := _ONE_OF.fullmatch("; ".join(filter(None, (effect.cost, effect.action))))):
        raise UnreadError
    cost = MAY_ALSO_PAY.sub("", found["cost"] or "")
    parts, unread = [], []
    for at, bullet in enumerate(map(effect_of, effect.bullets)):
        try:
            if (own := read_timing(bullet.condition, scene)).event != "at will":
                raise UnreadError
            ways = _ways(", then ".join(filter(None, (cost, bullet.cost))), bullet.action, scene)
        except UnreadError:
            ways = []
        if any(way.is_wanted for way in ways):
            limit = Part(limits=(f"choice {at} of {scene.own}",) if found["limit"] else ())
            parts += in_turn(in_turn(own.ways, ways), [limit])
        else:
            unread.append(bullet.text)
    return ReadEffect(timing, in_turn(timing.ways, parts), effect.is_optional, tuple(unread))


def _ways(cost: str, action: str, scene: Scene) -> list[Part]:
    """An effect that compares two cards is read once for each card that could be the first."""
    scene = replace(scene, is_being_summoned="Special Summon this card" in action)
    with suppress(UnreadError):
        return read_clauses(cost, action, scene)
    if not RELATION.search(action):
        raise UnreadError
    found = []
    for that in {card.name: card for card in (*scene.cards, *scene.extra)}.values():
        own = replace(scene, that=that)
        found += read_clauses(cost, action, own)
        if not own.has_named_that or ("Extra Deck" in (cost or action)[:60] and not scene.extra):
            raise UnreadError
    return list(dict.fromkeys(found))
