"""When a Pokémon can attack: it is Active, and has the Energy."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from deckodds.cards.program import FREE, Condition, Purchase, Test
from deckodds.tcg.pokemon import board as b
from deckodds.tcg.pokemon.board import kinds_of
from deckodds.tcg.pokemon.printed import TYPES, Attack, Printed
from deckodds.tcg.pokemon.programs import Programs
from deckodds.tcg.pokemon.standing import Rule

ATTACKER_TAGS = frozenset({"attacker", "attackers"})

_NOT_FIRST = b.not_noted(b.OPENS_FIRST)
_TIMINGS: dict[str, Test] = {
    "If you go first, you can use this attack during your first turn.": (),
    "If you go second, you can't use this attack during your first turn.": (b.AFTER_TURN_ONE,),
    "You can use this attack only if you go second, and only during your first turn.": (
        b.noted(b.OPENS_SECOND),
    ),
}
_MOST_ATTACKERS, _RIVAL = 2, 0.5  # A second one needs this share of the first one's promise.
_VARIABLE, _USUAL_DAMAGE = re.compile("damage.* for each|use it as this attack"), 200
_LIMITED = re.compile("can use this attack only|can't use this attack")


def timing_of(attack: Attack) -> Test | None:
    """When it may be used. None if it has a limit that is not read."""
    found = next((test for text, test in _TIMINGS.items() if text in attack.text), None)
    if found is not None:
        return found
    return None if _LIMITED.search(attack.text) else (_NOT_FIRST,)


def purchases(card: Printed, attack: Attack, programs: Programs) -> Iterator[Purchase]:
    """Each way in which a Pokémon can be ready for an attack.

    The first condition of each is for that Pokémon in play, and first of all that it is Active.
    The second always holds. It counts that Pokémon's line, each card by its stage, for the player.
    """
    timing = timing_of(attack)
    if timing is None or programs.texts[card.number].is_stopped:
        return
    needs = (*timing, b.not_noted(b.TURN_OVER, b.NO_ATTACK))
    needs += tuple(each for rule in programs.rules("may attack", card) for each in rule.needs)
    earlier, basics = programs.board.earlier_stage(card), programs.board.basics_under(card)
    stages = [*dict.fromkeys(basics + earlier), *earlier * bool(basics), *[card] * 3]
    line = Condition("play", kinds_of(stages), by="total")
    for discount in (None, *programs.rules("cheaper attacks", card)):
        for doubling in (None, *programs.rules("doubled energy", card)):
            rules = [rule for rule in (discount, doubling) if rule]
            cost = attack.cost.replace("C", "", discount.amount) if discount else attack.cost
            where = (b.ACTIVE, *(each for rule in rules for each in rule.where))
            where += tuple(_paying(cost, card, doubling, programs))
            ready = Condition("play", kinds_of([card]), 1, where=where)
            helps = tuple(each for rule in rules for each in rule.needs)
            yield Purchase(FREE, needs=(ready, line, *needs, *helps))


def _paying(
    cost: str, card: Printed, doubling: Rule | None, programs: Programs
) -> Iterator[Condition]:
    """By Hall's theorem, a cost can be paid if every set of its types has Energy enough."""
    types = sorted(set(cost) - {"C"})
    wants = [
        (set(some), sum(map(cost.count, some)))
        for size in range(1, len(types) + 1)
        for some in combinations(types, size)
    ]
    for among, least in wants + [(set(TYPES), len(cost))] * ("C" in cost):
        counted = []  # Each card, as many times as it provides such Energy.
        for energy, text in zip(programs.board.cards, programs.texts, strict=True):
            supply = next((each for each in reversed(text.supplies) if each.to(card)), None)
            if supply and among.intersection(supply.types):
                counted += (
                    [energy] * supply.amount * (2 if doubling and doubling.cards(energy) else 1)
                )
        yield Condition("attached", kinds_of(counted), least, by="total")


def main_attackers(programs: Programs, copies: Sequence[int]) -> list[tuple[Printed, Attack]]:
    """Those tagged as attackers, or else the best of a guess. Each has its dearest attack."""
    cards, scores = programs.board.cards, dict[tuple[Printed, Attack], float]()
    tagged = [card for card in cards if card.tags & ATTACKER_TAGS]
    evolved = {each for card in cards for each in programs.board.earlier_stage(card)}
    for card in tagged or [card for card in cards if card not in evolved]:
        usable = [each for each in card.attacks if _is_usable(card, each, programs)]
        if usable and copies[card.number]:
            attack = max(reversed(usable), key=lambda each: len(each.cost))
            scores[card, attack] = copies[card.number] * _promise(card, attack)
    best: dict[str, tuple[Printed, Attack]] = {}
    for pair in sorted(scores, key=lambda pair: -scores[pair]):
        if tagged or scores[pair] >= _RIVAL * max(scores.values()):
            best.setdefault(pair[0].name, pair)
    return list(best.values())[: None if tagged else _MOST_ATTACKERS]


def _is_usable(card: Printed, attack: Attack, programs: Programs) -> bool:
    """Whether the list has Energy of each of its types."""
    ways = purchases(card, attack, programs)
    return any(all(each.kinds for each in way.needs[0].where) for way in ways)


def _promise(card: Printed, attack: Attack) -> float:
    """The signs of an attacker are much damage, Energy of a type, and the work of evolving."""
    is_variable = bool(_VARIABLE.search(attack.text))
    damage = max(attack.damage, _USUAL_DAMAGE * is_variable)
    return damage * (1 if card.is_basic else 1.5) * (1 if set(attack.cost) - {"C"} else 0.5)
