"""Which cards a count looks at, given what is known: the hand too, or only the draws after it."""

import re
from dataclasses import replace
from typing import NamedTuple

from deckodds.model.places import OPENING as IN_OPENING
from deckodds.model.places import Part, spelt
from deckodds.question.english.clauses import Sentence
from deckodds.question.english.items import Item
from deckodds.question.english.parts import (
    ANY,
    OPENING,
    Amount,
    Choices,
    Fact,
    Noun,
    Time,
    misplaced,
)
from deckodds.question.rewording import Situation

_DRAWING = ("draw", "topdeck", "drew")
_SO_MANY_TURNS = re.compile(r"(?:in|after|for) \w+ turns$")
_NEXT = Time("next", 1)
_BY_TURN_ONE = (Part("by turn", first=1),)


class Counted(NamedTuple):
    """A count in a place. A place with | between its parts is any one of them."""

    what: str
    place: str
    before: str = ""  # A place whose cards are left out.
    shift: int = 0  # It is added to any number that the count is compared with.

    def text(self) -> str:
        whole = f"{self.what} {self.place}".strip()
        return f"({whole} - {self.what} {self.before})" if self.before else whole

    def test(self, comparison: str) -> str:
        if self.shift:
            sign, number = comparison.split()
            comparison = f"{sign} {max(0, int(number) + self.shift)}"
        if self.before:
            return f"{self.text()} {comparison}"
        is_joined = not comparison and (" and " in self.what or " or " in self.what)
        return self._placed(f"({self.what})" if is_joined else f"{self.what} {comparison}".strip())

    def span(self, low: int, high: int) -> str:
        low, high = max(0, low + self.shift), max(0, high + self.shift)
        if self.before:
            return f"{low} <= {self.text()} <= {high}"
        return self._placed(f"{low} <= {self.what} <= {high}")

    def _placed(self, test: str) -> str:
        each = [f"{test} {place}".strip() for place in self.place.split("|")]
        return f"({' or '.join(each)})" if each[1:] else each[0]


class Times:
    def __init__(self, sentence: Sentence, situation: Situation, choose: Choices) -> None:
        self._sentence, self._situation, self._choose = sentence, situation, choose
        self._game = situation.lexicon.game
        sides = [cue.value[:2] for cue in sentence.settings if cue.kind == "option"]
        self._goes_second = ("on_the_draw", True) in sides
        default = situation.lexicon.default
        self._default = _BY_TURN_ONE if self._goes_second and default == IN_OPENING else default
        self._follows_turns = default is not None and default[0].kind == "by turn"
        self._known = sentence.known if self._game.has_turns else []
        told = [item.times[0] for item in self._known if item.times]
        later = [time for time in told if time.turn or time.kind == "cards"]
        is_opened = any(not i.times or i.times[0].kind in ("opening", "hand") for i in self._known)
        # When the cards that are known were seen.
        self._now = max(later, key=lambda time: time.number, default=OPENING if is_opened else None)

    def wants_another(self, noun: Noun) -> bool:
        return any(
            item.noun
            and item.noun.test == noun.test
            and (item.amount.is_new or item.amount.sign == "nth")
            for item in self._sentence.asked
            if item.amount
        )

    def time_of(self, item: Item) -> Time | None:
        times, amount = item.times, item.amount or ANY
        if times[1:] and times[0].kind in ("opening", "hand"):
            return self._or_later(times[1])
        time = self._choose("time", *times) if times[1:] else next(iter(times), None)
        if time and self._now and _SO_MANY_TURNS.search(time.words_before + str(time.spot)):
            return self._choose("turns", replace(time, kind="next"), time)  # From now, or not.
        is_on_time = time.kind == "curve" if time else amount.sign == "nth"
        is_land = item.noun is not None and item.noun.test == "land" and item.action != "topdeck"
        if is_land and is_on_time and amount.values:
            return Time("by", amount.values[-1])
        return self._unsaid(item, item.noun, amount) if item.noun and not time else time

    def _unsaid(self, item: Item, noun: Noun, amount: Amount) -> Time | None:
        """Once a hand is known, a card that is drawn at no stated time is the next one."""
        if item.action == "topdeck":
            return _NEXT
        is_drawn = amount.is_new or item.action in (*_DRAWING, "hit")
        if not (self._now and is_drawn) or self._follows_turns:
            return None
        is_one = amount.values <= (1,) or amount.sign == "nth"
        if not any(each.noun and each.noun.cards & noun.cards for each in self._known):
            return self._choose("next draw", _NEXT, None) if is_one else None
        if not is_one:
            raise misplaced(amount, "Say by which turn.")
        return _NEXT

    def cards_seen(self, item: Item) -> int:
        """About how many cards an item looks at, or 0 if that is not plain."""
        time = self.time_of(item) or OPENING
        if time.kind in ("opening", "hand") or time.turn:
            return self._situation.hand + self._game.draws_by(time.turn, second=self._goes_second)
        return 0 if time.kind == "place" else time.number

    def _or_later(self, time: Time) -> Time:
        """`in my opening hand or my first two draws` is all of those cards."""
        if time.kind in ("draws", "next", "top"):
            return Time("cards", self._situation.hand + time.number)
        if time.kind == "place":
            return Time("place", text=f"in opening+{time.text.removeprefix('in ')}")
        return Time("by", time.turn) if time.turn else time

    def place(self, time: Time | None, *, is_whole: bool = False) -> str:
        """As the formal language has it. With no time, it is empty unless others have one."""
        if time is None or time.kind == "hand":
            default = self._default
            is_timed = any(self._has_place(item) for item in self._sentence.asked)
            return spelt(default) if default and is_timed else ""
        if time.kind == "place":
            return (is_whole and time.whole) or time.text
        if time.kind == "curve":
            raise misplaced(time, "Say by which turn.")
        if time.kind == "opening":
            return "in opening"
        if time.kind in ("by", "on", "turn"):
            return f"by turn {time.number}"
        return _cards(1, time.number) if time.kind == "cards" else self._draws(time).place

    def _has_place(self, item: Item) -> bool:
        if isinstance(item.subject, list):
            return any(map(self._has_place, item.subject))
        if isinstance(item.subject, Fact) and (
            item.subject.is_placed or item.subject.turn is not None
        ):
            return True
        time = self.time_of(item)
        return time is not None and time.kind != "hand"

    def _draws(self, time: Time, what: str = "") -> Counted:
        """So many cards from the top, at the point that the game has reached."""
        situation, now, count = self._situation, self._now, time.number
        if now and now.turn:
            if count == 1:
                return Counted(what, f"drawn on turn {now.turn + 1}")
            return Counted(what, f"by turn {now.turn + count}", f"by turn {now.turn}")
        if now and now.kind == "cards":
            return Counted(what, _cards(now.number + 1, count))
        others = [item for item in self._sentence.asked if item.times not in ([time], [])]
        if (now or situation.knows_cards) and not others:
            return Counted(what, "in the next draw" if count == 1 else f"in the next {count} draws")
        first = Counted(what, _cards(1, count))
        after = Counted(what, _cards(situation.dealt + 1, count))
        if time.kind == "top" and not others:
            return first
        if time.kind != "draws" or others or count == 1:
            return after
        with_hand = Counted(what, _cards(1, situation.hand + count))
        is_every = any(
            item.amount in (Amount("all"), Amount("only")) for item in self._sentence.asked
        )
        usual = after if count < situation.hand else first
        return usual if is_every else self._choose("draws", usual, with_hand)

    def counted(self, item: Item, noun: Noun, amount: Amount, time: Time | None) -> Counted:
        now, what = self._now, noun.text
        least, is_exact = self.held(noun)
        is_short = time and time.kind == "cards" and now and time.number < self._situation.hand
        if time and (time.kind in ("next", "top", "draws") or is_short):
            if amount.sign == "nth" and not is_exact:
                raise misplaced(amount, "Say how many are in hand, or how many more are needed.")
            return self._draws(time, what)._replace(shift=-least if amount.sign == "nth" else 0)
        is_one = item.action in _DRAWING and amount.sign in ("any", "none")
        is_that_draw = time and time.kind == "on" and is_one
        if time and is_that_draw and (item.action == "topdeck" or self._choose("on", False, True)):
            return Counted(what, f"drawn on turn {time.turn}")
        traps = self._situation.lexicon.catalog.hand_traps if self._is_second() else -1
        if time == OPENING and noun.cards & ~traps:
            time = self._choose("sixth card", Time("by", 1), OPENING)
        place = self.place(time)
        is_later = time is None or time.turn or time.kind == "cards"
        if time and now and now != OPENING:
            is_later = is_later and bool(time.turn) == bool(now.turn) and time.number > now.number
        is_same = place == self.place(now or OPENING) or not (place or self._follows_turns)
        if not is_later or is_same or not self._is_new(item, noun, amount, least):
            return Counted(what, place)
        if is_exact and "mean" not in self._sentence.asks:
            return Counted(what, place, shift=least)
        return Counted(what, place, self.place(now or OPENING))

    def _is_second(self) -> bool:
        """In Yu-Gi-Oh!, players who go second often count their first draw in the opening hand."""
        is_timed = self._known or any(item.times != [OPENING] for item in self._sentence.asked)
        return self._game.name == "yugioh" and self._goes_second and not is_timed

    def held(self, noun: Noun) -> tuple[int, bool]:
        """How many of these cards are known to have been seen, and whether that is all of them."""
        least, is_exact = 0, False
        for item in self._known:
            amount, own = item.amount or ANY, item.noun
            if (
                own is None
                or item.join == "or"
                or (own.cards & ~noun.cards and own.test != noun.test)
            ):
                continue
            is_none = amount.sign == "none" or (item.negation and amount == ANY)
            count = (
                0
                if item.negation or amount.sign in ("none", "<=")
                else min(amount.values, default=1)
            )
            is_number = amount.sign in ("bare", "==", "only") and not item.negation
            if own.test == noun.test and (
                is_none or is_number or (amount == ANY and self.wants_another(own))
            ):
                least, is_exact = count, True
            elif not is_exact:
                least += count
        return least, is_exact

    def _is_new(self, item: Item, noun: Noun, amount: Amount, least: int) -> bool:
        """Whether a count leaves out the cards that are known."""
        is_any = amount.sign in ("any", "none") or (amount.sign, amount.values) == (">=", (1,))
        is_held = self._situation.held & noun.cards
        if amount.is_new and not (self._now or is_held):
            raise misplaced(amount, "Say what is in hand, as in: if I keep 2 lands.")
        if not self._now:
            is_held = is_held or any(
                each.times == [OPENING] and each.noun and each.noun.cards & noun.cards
                for each in self._sentence.asked
            )
            is_open = is_held and item.action in _DRAWING
            return amount.is_new or bool(is_open and self._choose("new", True, False))
        if amount.is_new or (amount.sign == "nth" or item.action == "have"):
            return amount.is_new
        if is_any:
            return bool(least) or (item.action in _DRAWING and self._now == OPENING)
        if amount.sign in ("bare", ">=") and amount.values[0] <= least and item.action:
            return True
        return item.action in _DRAWING and least > 0 and self._choose("new", False, True)


def _cards(first: int, count: int) -> str:
    return f"in card {first}" if count == 1 else f"in cards {first}..{first + count - 1}"
