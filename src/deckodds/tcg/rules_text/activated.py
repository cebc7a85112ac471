"""Abilities with a cost before a colon, and those that a card has in the hand."""

import re

from deckodds.cards.program import FREE, Ability, Condition, Cost, Option, Step, Way, within
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.reading.shapes import Found, UnreadError
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.counts import NEVER, NEW, condition_of
from deckodds.tcg.rules_text.draft import Draft, line
from deckodds.tcg.rules_text.grammar import gives_something, once_a_turn
from deckodds.tcg.rules_text.paying import other_costs
from deckodds.tcg.rules_text.phrases import SYMBOLS, kinds_of, mana_cost
from deckodds.tcg.rules_text.relevance import matters
from deckodds.tcg.rules_text.sentences import effects_of
from deckodds.tcg.rules_text.setting import Setting

_LOYALTY = re.compile(r"\[?([+−–-]?\d+)\]?")
_DIES_AT_NONE = Option((Step("leave", to="graveyard"),), (Condition("counters", most=0),))
_CHEAPER = re.compile(r" This ability costs \{1\} less to activate for each (.+) you control\.$")


def abilities_of(costs: str, text: str, draft: Draft) -> list[Ability]:
    """An ability as one Ability for each choice that it leaves."""
    setting = draft.setting._replace(is_spell=False)
    cost, taps, sacrifices, paid, after = FREE, False, False, [Effect()], Effect()
    for part in costs.replace(" and sacrifice it", ", Sacrifice ~").split(", "):
        if loyalty := _LOYALTY.fullmatch(part):  # It is used once a turn, as a tap is.
            taps, change = True, int(re.sub("[−–]", "-", loyalty[1]))
            paid, after = [_loyalty(change, setting)], Effect()
            after = Effect((Step("if", options=(_DIES_AT_NONE,)),) * (change < 0))
        elif part == "{T}":
            taps = True
        elif part in ("Sacrifice ~", "Exile ~"):
            sacrifices = True
        elif re.fullmatch(SYMBOLS, part):
            cost = mana_cost(part)
        else:
            paid = [each.then(more) for each in paid for more in other_costs(part, setting)]
    text, _, limit = text.partition(" Activate only ")
    results = [each for each in effects_of(text, setting) if gives_something(each.steps)]
    abilities = []
    for needs in _limits(limit.removesuffix("."), setting):
        for price, result in ((price, result) for price in paid for result in results):
            effect = Effect(needs=needs).then(price).then(result).then(after)
            is_once = "once each turn" in limit or not _uses_up(cost, price, result)
            if needs == NEVER:
                draft.dormant.append(f"{costs}: {text}")
                continue
            if is_once and not (taps or sacrifices):
                effect = once_a_turn(effect, setting.name)
                draft.assumes += [assumed.ONCE_A_TURN] * ("once each turn" not in limit)
            draft.note(effect)
            abilities.append(Ability(effect.steps, cost, taps, sacrifices, effect.needs))
    return abilities


def _uses_up(cost: Cost, price: Effect, result: Effect) -> bool:
    """Whether it cannot be used without end, though it neither taps nor is sacrificed."""
    gains = {"add" if step.mana else step.kind for step in within(result.steps)}
    losses = {step.kind for step in price.steps if step.kind != "counter" or step.number < 0}
    if losses & {"sacrifice", "spend", "counter", "move"}:
        return not gains & {"token", "counter", "may move", "move all"}
    return bool(cost.total) and "add" not in gains


def _loyalty(change: int, setting: Setting) -> Effect:
    if setting.counter != "loyalty":
        if change < 0:
            raise UnreadError
        return Effect()
    needs = (Condition("counters", least=-change),) * (change < 0)
    return Effect((Step("counter", change),) * bool(change), needs)


def _limits(text: str, setting: Setting) -> list[tuple[Condition, ...]]:
    """The tests, of which one must pass."""
    timing = r"as (?:a sorcery|an instant)|during your turn|once each turn"
    parts = [part for part in text.split(" and only ") if part and not re.fullmatch(timing, part)]
    if not parts:
        return [()]
    if parts[1:] or not parts[0].startswith("if "):
        raise UnreadError
    return [condition_of(each, setting) for each in parts[0][3:].split(" or if ")]


def _from_hand(name: str, cost: Cost, effects: list[Effect], draft: Draft) -> None:
    for each in effects:
        if gives_something(each.steps):
            draft.from_hand.append(Way("ability", each.steps, cost, needs=each.needs, name=name))
            draft.note(each)


@line(rf"({SYMBOLS}), Discard ~: (.+)")
def _channel(found: Found, draft: Draft) -> None:
    cost, text = mana_cost(found[1]), found[2]
    if cheaper := _CHEAPER.search(text):
        cost = cost._replace(less=(Condition("play", kinds_of(cheaper[1])),))
        text = text[: cheaper.start()]
    _from_hand("discard", cost, effects_of(text, draft.setting), draft)


@line(r"Exile ~ from your hand: (Add .+)")
def _exile_for_mana(found: Found, draft: Draft) -> None:
    _from_hand("exile", FREE, effects_of(found[1], draft.setting), draft)


@line(rf"({SYMBOLS}), Exile ~ from your graveyard: (.+?)(?: Activate only as a sorcery\.)?")
def _from_graveyard(found: Found, draft: Draft) -> None:
    for each in effects_of(found[2], draft.setting) if matters(found[2]) else ():
        way = Way("ability", each.steps, mana_cost(found[1]), needs=each.needs, name="exile")
        draft.from_hand.append(way._replace(source="graveyard", goes="exile"))
        draft.note(each)


@line(r"([\w ]*)[Cc]ycling(?: ((?:\{\w+(?:/\w)?\})+)|—Pay \d life\.)")
def _cycling(found: Found, draft: Draft) -> None:
    kind = found[1][:1].upper() + found[1][1:]
    step = Step("search", cards=kinds_of(kind)) if kind else Step("draw")
    cost = mana_cost((found[2] or "{0}").replace("{X}", ""))
    _from_hand("cycle", cost, [Effect((step,))], draft)


@line(rf"Transmute ({SYMBOLS})")
def _transmute(found: Found, draft: Draft) -> None:
    same_value = frozenset(trait for trait in draft.traits if re.fullmatch(r"mv\d+", trait))
    search = Step("search", cards=(same_value,))
    _from_hand("transmute", mana_cost(found[1]), [Effect((search,))], draft)


@line(rf"({SYMBOLS}), \{{T\}}: You may play the exiled card without paying its mana cost if (.+)\.")
def _play_hidden(found: Found, draft: Draft) -> None:
    if (test := condition_of(found[2], draft.setting)) == NEVER:
        draft.dormant.append(found[0])
        return
    freeing = Step("move all", to="free", source="attached")
    needs = (*test, Condition("attached", least=1))
    draft.abilities.append(Ability((freeing,), mana_cost(found[1]), needs=needs))


@line(r"(.+): ~ becomes a copy of target (land|artifact)(?:, except [^.]+)?\.")
def _become_a_copy(found: Found, draft: Draft) -> None:
    cost = mana_cost(found[1].removesuffix(", {T}"))
    draft.abilities.append(Ability((Step("copy", cards=kinds_of(found[2]), to="tapped"),), cost))


@line(r"(Put a -1/-1 counter on ~): Untap ~\.")
def _untaps_once(found: Found, draft: Draft) -> None:
    """A creature of toughness 2 lives through this once."""
    if not draft.abilities or draft.setting.counter:
        raise UnreadError
    again = (Step("counter"), *draft.abilities[0].steps)
    needs = (Condition("counters", most=0), NEW[0]._replace(least=1, most=None))
    draft.abilities.append(Ability(again, taps=False, needs=needs))
    draft.assumes.append(assumed.UNTAPS_ONCE)


def read_activated(found: Found, draft: Draft) -> None:
    if matters(found[0]) or (draft.setting.counter and _LOYALTY.fullmatch(found[1])):
        is_plus = found[1].lstrip("[").startswith("+") and not matters(found[2])
        text = "Put a loyalty counter on ~." if is_plus else found[2]
        cost = f"+{int(found[1].strip('[]')) - 1}" if is_plus else found[1]
        draft.abilities += abilities_of(cost, text, draft)
    elif draft.setting.counter and f"{draft.setting.counter} counter" in found[2]:
        draft.abilities += abilities_of(found[1], found[2], draft)
    elif outlet := re.fullmatch(rf"(?:({SYMBOLS}), )?(\{{T\}}, )?Sacrifice ~", found[1]):
        cost = mana_cost((outlet[1] or "{0}").replace("{T}", ""))  # It may set off a trigger.
        draft.abilities.append(Ability((), cost, bool(outlet[2]), sacrifices=True))
    else:
        draft.untaps_itself |= found[2].startswith("Untap ~")
