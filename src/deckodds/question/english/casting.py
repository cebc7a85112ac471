"""Whether a card is only to be drawn, or to be cast, put in play or attacked with, and when."""

import re

from deckodds.model.lazy import load
from deckodds.model.places import OPENING as IN_OPENING
from deckodds.question.english.clauses import Sentence
from deckodds.question.english.items import Item
from deckodds.question.english.parts import ANY, Choices, Noun, Time, misplaced
from deckodds.question.english.times import Times
from deckodds.question.rewording import Situation


class Casting:
    def __init__(
        self, sentence: Sentence, situation: Situation, choose: Choices, times: Times
    ) -> None:
        self._sentence, self._choose, self._times = sentence, choose, times
        self._lexicon, self._catalog = situation.lexicon, situation.lexicon.catalog

    def word_for(self, item: Item, noun: Noun, time: Time | None) -> str:
        """The formal word for playing this, if the item is about that."""
        words = self._lexicon.words
        if item.action == "attack":
            return "attack"
        if self._lexicon.game.redraw:
            return "in play" if self._is_fielded(item, noun, time) else ""
        lands = self._lexicon.cards_of("land") if "castable" in words else -1
        is_spell = noun.kind in ("card", "kind", "any", "ending") and (
            noun.cards & ~lands or not noun.cards
        )
        if noun.kind == "commander":
            return "castable"
        if is_spell and "castable" in words and item.action == "pay":
            is_open = "castable" in noun.spot.text.lower()  # It may have to be drawn as well.
            return self._choose("drawn", "cast", "castable") if is_open else "castable"
        if not is_spell or "castable" not in words or noun.cards & lands == lands:
            return ""
        if item.action in ("cast", "play") or (time and time.kind == "curve"):
            return "cast"
        if (
            time is None
            or (item.amount or ANY).sign not in ("any", "none")
            or time.kind not in ("turn", "on")
        ):
            return ""
        if time.kind == "turn" and time.spot.start < noun.spot.start and not time.leads:
            return "cast"
        return "" if item.action else self._choose("cast", "cast", "")

    def _is_fielded(self, item: Item, noun: Noun, time: Time | None) -> bool:
        """Whether a Pokémon is to be in play, as `a turn 2 Dragapult` may be."""
        if noun.cards & ~self._lexicon.cards_of("pokemon"):
            return False
        is_led = time and time.kind == "turn" and time.spot.start < noun.spot.start
        is_open = is_led and not self._catalog.facts.unknown
        return item.action == "field" or bool(is_open and self._choose("field", True, False))

    def written(self, item: Item, word: str, noun: Noun, time: Time | None) -> str:
        amount = item.amount or ANY
        if amount.sign not in ("any", "none") and amount.values != (1,):
            raise misplaced(amount, "Ask for one spell, or count them with: in play by turn 4.")
        if (time is None and self._lexicon.default == IN_OPENING) or (
            time and time.kind == "curve"
        ):
            time = Time("by", max(1, self._turn_for(noun) - (time.number if time else 0)))
        if time and time.kind == "opening":
            time = Time("by", 1)
        place = self._times.place(time)
        together = [each for each in self._sentence.asked if each.times == item.times]
        if (
            word == "cast"
            and sum(e.action in ("cast", "play") and e.join != "or" for e in together) > 1
        ):
            if not noun.cards & ~self._lexicon.cards_of("permanent"):
                return item.negated(f"{noun.text} >= 1 in play {place}")
            raise misplaced(noun, "Give each spell a turn of its own, or ask for their whole cost.")
        name = noun.text if word == "cast" else noun.test.removeprefix("name:")
        text = f"{word}({name}) {place}".strip()
        return f"not ({text})" if bool(item.negation) != (amount.sign == "none") else text

    def _turn_for(self, noun: Noun) -> int:
        if cost := re.search(r"mv == (\d+)", noun.test):
            return max(1, int(cost[1]))
        if noun.kind not in ("card", "commander") or "castable" not in self._lexicon.words:
            raise misplaced(noun, "Say by which turn.")
        turn: int = load("deckodds.tcg.mana.roles:turn_on_curve")(self._catalog, noun.test)
        return turn
