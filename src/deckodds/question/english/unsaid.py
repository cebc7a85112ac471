"""What goes without saying: the rest of a hand that is listed, and what a mulligan means here."""

import re
from dataclasses import replace

from deckodds.question.english import bridge
from deckodds.question.english.clauses import Sentence
from deckodds.question.english.items import Item
from deckodds.question.english.parts import (
    ANY,
    NOT,
    OPENING,
    Amount,
    Choices,
    Cue,
    Noun,
    misplaced,
    setting,
)
from deckodds.question.rewording import Situation


def fill_in(sentence: Sentence, situation: Situation, choose: Choices) -> None:
    """Afterwards, the sentence's settings are only options, notes, games and the deck's size."""
    if splits := [item for item in sentence.asked if getattr(item.subject, "given", "")]:
        ours = [item for item in sentence.asked if item.times[:1] == [bridge.OUR_SIDE]]
        sentence.known += [item for item in ours if item not in splits]
        sentence.asked = [item for item in sentence.asked if item in splits or item not in ours]
    if _are_compared(sentence):
        sentence.asked = [_exactly(choose("compared", *sentence.asked))]
    if sentence.setting("sides"):
        first = setting("on_the_draw", False, "on the play")
        second = setting("on_the_draw", True, "on the draw")
        sentence.settings.append(choose("side", first, second))
    if cue := sentence.setting("sinks"):
        _send_back(sentence, cue, situation)
    if cue := sentence.setting("mulliganed"):
        sentence.settings.append(_after_a_mulligan(sentence, cue, choose))
    _fail_every_time(sentence, situation)
    _count_named_lands(sentence, situation)


def _are_compared(sentence: Sentence) -> bool:
    """Whether each thing is asked by itself, as in `2 lands vs 3 lands`, or two bridge splits."""
    joins = {item.join for item in sentence.asked[1:]}
    are_splits = all(getattr(item.subject, "given", "") for item in sentence.asked)
    is_which = "which" in sentence.asks and joins <= {"or", ","}
    return bool(joins) and (are_splits or is_which or joins == {"vs"})


def _exactly(item: Item) -> Item:
    return replace(item, amounts=[amount.read_as("==") for amount in item.amounts])


def _in_every_hand(size: int, situation: Situation) -> Cue:
    """Each hand that is seen on the way down to this size, and that one too."""
    hands = 1 + situation.lexicon.game.mulligan.free + situation.hand - size
    return Cue("games", (hands, hands))


def _send_back(sentence: Sentence, cue: Cue, situation: Situation) -> None:
    """`if I keep 2 to 5 lands, how often do I go to five` is hand after hand that fails."""
    rule = sentence.asked
    if sentence.known or rule[0].action not in ("kept", "sent"):
        raise misplaced(cue, "Say which hands you keep, as in: if I keep 2 to 5 lands.")
    exact = list(map(_exactly, rule))
    sentence.asked = [Item(exact, negation=NOT if rule[0].action == "kept" else None)]
    sentence.settings += [_in_every_hand(cue.value + 1, situation)] if cue.value else []


def _after_a_mulligan(sentence: Sentence, cue: Cue, choose: Choices) -> Cue:
    if sentence.known:
        return Cue("note", "The cards put on the bottom are taken to be none of those named.")
    fresh = Cue("note", f"This is the fresh hand that is seen on a mulligan to {cue.value}.")
    digging = setting("down_to", cue.value, f"with mulligans down to {cue.value}")
    return fresh if re.search(r"ed\b", str(cue.spot)) else choose(cue.spot, digging, fresh)


def _fail_every_time(sentence: Sentence, situation: Situation) -> None:
    """`no lands, even with a mulligan` is a hand that comes each time that one is drawn."""
    digs = [cue for cue in sentence.settings if cue.kind == "option" and cue.value[0] == "down_to"]
    item, *others = sentence.asked
    is_lack = item.negation or (item.amount or ANY).sign in ("none", "<=")
    if digs and is_lack and not (others or sentence.known) and item.times in ([], [OPENING]):
        sentence.settings = [cue for cue in sentence.settings if cue not in digs]
        sentence.settings.append(_in_every_hand(digs[0].value[1], situation))


def _count_named_lands(sentence: Sentence, situation: Situation) -> None:
    """Lands that are named one by one are all the lands in the hand."""
    lands = situation.lexicon.cards_of("land") if situation.lexicon.is_cards("land") else 0

    def is_land(item: Item) -> bool:
        return item.noun is not None and bool(item.noun.cards & lands)

    def is_named(item: Item) -> bool:
        is_plain = item.join != "or" and not item.negation
        is_card = item.noun is not None and item.noun.kind == "card"
        return is_plain and is_card and (item.amount or ANY).sign in ("any", "bare")

    named = list(filter(is_land, sentence.known))
    if named and all(map(is_named, named)):
        total = sum(max((item.amount or ANY).values, default=1) for item in named)
        land = Noun("land", "kind", lands)
        sentence.known.append(Item(land, [Amount("==", (total,))], "and", times=named[0].times))
