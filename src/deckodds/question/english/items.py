"""The things that a clause counts, each with its amount, its verb and its time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from deckodds.question.english.parts import (
    ANY,
    OPENING,
    Amount,
    Cue,
    Fact,
    Group,
    Noun,
    Part,
    Time,
    is_cue,
    is_subject,
    misplaced,
)

_PLAYING = ("cast", "pay", "play", "attack", "field")


@dataclass
class Item:
    subject: "Noun | Fact | list[Item] | None" = None
    amounts: list[Amount] = field(default_factory=list)
    join: str = ""  # The word before it.
    verb: str | None = None  # None where the last one still holds.
    action: str = ""  # The verb that holds.
    negation: Part | None = None
    is_either: bool = False
    lone: str = ""  # In Pokémon, "lone" for the one Basic, and "forced" for no other kind.
    times: list[Time] = field(default_factory=list)  # Several, if they were listed.
    lead: Time | None = None  # Said before it, and overruled by one that follows.
    closes: bool = False  # Whether its time stands straight after it.

    @property
    def amount(self) -> Amount | None:
        return self.amounts[-1] if self.amounts else None

    @property
    def noun(self) -> Noun | None:
        return self.subject if isinstance(self.subject, Noun) else None

    @property
    def is_hand(self) -> bool:
        return isinstance(self.subject, Noun | Fact) and self.subject.is_hand

    def negated(self, text: str) -> str:
        return f"not ({text})" if self.negation else text

    @property
    def is_bare(self) -> bool:
        """Whether nothing is said of it, so that it may belong to a list."""
        has_more = self.amounts not in ([], [ANY]) or self.negation or self.verb is not None
        return self.noun is not None and self.noun.kind not in ("term", "number") and not has_more


def items_of(parts: Sequence[Part], about: Noun | Fact | None = None) -> list[Item]:
    """`about` is what `one` or `it` stands for, until the clause names something."""
    reader = _Reader(about)
    for part, after in zip(parts, [*parts[1:], None], strict=False):
        reader.read(part, after)
    return reader.finished()


class _Reader:
    def __init__(self, about: Noun | Fact | None) -> None:
        self._about = about
        self._items: list[Item] = []
        self._next = Item(join="and")  # What has been said since the last subject.
        self._action = ""
        self._join = Part()  # The latest.
        self._is_for = False  # Whether the next noun is what the last one is wanted for.
        self._waiting: list[Item] = []  # Those that a time would be given to.
        self._lead: Time | None = None  # A time that stood before its items.
        self._is_lead_used = True
        self._leads: list[Time] = []  # Those that some item must end up with.

    @property
    def _is_joined(self) -> bool:
        """Whether a join has come since the last item."""
        return bool(self._items and self._next.join)

    def read(self, part: Part, after: Part | None) -> None:
        match part:
            case Noun("", "any") if self._about and self._next.amounts and not self._items:
                self._add(self._about)  # `one of those cards`
            case Noun("", "any"):
                self._next.amounts = [each for each in self._next.amounts if each != ANY]
            case Noun() | Fact() if self._is_for:
                self._wanted_for(part)
            case Noun() | Fact():
                self._add(part)
            case Group(parts):
                self._group(parts)
            case Amount():
                self._amount(part, after)
            case Time():
                self._time(part, after)
            case Cue():
                self._cue(part, after)

    def _cue(self, cue: Cue, after: Part | None) -> None:
        said, last = self._next, next(reversed(self._items), None)
        match cue.kind:
            case "it" if self._about:
                self._add(self._about)
            case "it" | "purpose":
                pass
            case "join" if last:
                self._close(cue)
                self._join = cue
                self._next.join = cue.value if self._next.join in ("", ",") else self._next.join
                self._waiting = [] if cue.value == "into" else self._waiting
            case "join":
                pass
            case "verb":
                said.verb = said.verb if said.verb in ("cast", "pay", "kept") else cue.value
                self._action = said.verb or self._action
            case "not" if not said.negation:
                said.negation = cue
            case "for":
                self._is_for = bool(last) and said == Item() and isinstance(after, Noun | Amount)
            case "either":
                said.is_either = True
            case "lone":
                (last if last and not isinstance(after, Noun | Amount) else said).lone = cue.value
            case "row" if self._waiting and (count := (self._waiting[-1].amount or ANY).values):
                self._waiting[-1].amounts = [Amount(">=", count[:1], spot=cue.spot)]
                self._time(Time("next", count[0], spot=cue.spot), after)
            case "out" if last:
                last.action = "cast"
            case _:
                raise misplaced(cue)

    def _add(self, subject: "Noun | Fact | list[Item]") -> None:
        item, self._next = self._next, Item()
        item.subject, item.lead, item.action = subject, self._lead, self._action
        if isinstance(subject, Noun):
            self._about = subject
        if item.is_hand and isinstance(subject, Noun):
            item.times, self._lead = [OPENING], self._lead or OPENING
        elif self._lead and not self._is_lead_used and self._lead.kind in ("turn", "on"):
            item.times = [self._lead]
        else:
            self._waiting.append(item)
        self._is_lead_used = True
        self._items.append(item)

    def _wanted_for(self, card: Noun | Fact) -> None:
        """`4 lands for Siege` asks only for the lands, and `BB for Siege` for its whole cost."""
        last, self._is_for, self._next = self._items[-1], False, Item()
        said = str(last.subject.text) if isinstance(last.subject, Fact) else ""
        if not isinstance(card, Noun):
            raise misplaced(card, "Join the two with and.")
        if said.startswith("castable(") and card.kind in ("card", "commander"):
            last.subject, last.action = card, "pay"

    def _group(self, parts: Sequence[Part]) -> None:
        """Parentheses hold a condition, or say more of what they follow: `two lands (at least)`."""
        if not any(map(is_subject, parts)):
            for part, after in zip(parts, [*parts[1:], None], strict=False):
                self.read(part, after)
            return
        inner = items_of(parts, self._about)
        is_aside = self._items and self._items[-1].noun and self._next == Item()
        if is_aside and not all(item.amounts for item in inner):
            raise misplaced(parts[0], "Name the cards once, as in: Bolt or Shock.")
        self._add(inner)

    def _amount(self, amount: Amount, after: Part | None) -> None:
        said, last = self._next, next(reversed(self._items), None)
        if said.amounts == [Amount("only")] and (amount.values or amount == ANY):
            exact = replace(amount, sign="only", values=amount.values or (1,))
            said.amounts = [exact if amount.sign in ("bare", "any") else amount]
        elif amount.sign in (">=", "<=", "==") and not amount.values:
            self._sign(amount, said if said.amounts else last)
        elif not (last and said.verb is None and _trails(amount, last, after)) or said.amounts:
            said.amounts.append(amount)
        elif amount.sign in ("all", "both") and (self._items[1:] or not last.noun):
            pass  # `A and B both in hand`
        elif said.join:
            said.amounts.append(amount)
        else:
            last.amounts = [*[each for each in last.amounts if each != ANY], amount]

    def _sign(self, sign: Amount, item: Item | None) -> None:
        """`at least` or `or more`, apart from its number."""
        if item and item.amount and item.amount.sign == "bare":
            item.amounts[-1] = replace(item.amount, sign=sign.sign)
        elif item and isinstance(item.subject, Fact):
            item.amounts.append(sign)
        elif not (sign.sign == ">=" and item and item.amount in (None, ANY)):
            self._next.amounts.append(sign)

    def _close(self, part: Part) -> None:
        """End what has been said with no subject: `see one`, `is not prized`."""
        said = self._next
        said.amounts = [each for each in said.amounts if str(each.spot).lower() not in ("a", "an")]
        if self._items and not said.join and not said.amounts:
            self._said_of_the_last(self._items[-1])
        elif said.amounts or (said.negation and said.verb is not None):
            is_stray = self._items and not (said.amounts and (said.join or said.verb is not None))
            if self._about is None or is_stray:
                stray = said.amounts[0] if said.amounts else said.negation or part
                raise misplaced(stray, "Say which cards it counts.")
            said.amounts = [ANY if each == Amount("bare", (1,)) else each for each in said.amounts]
            self._add(replace(self._about, is_hand=False))

    def _said_of_the_last(self, last: Item) -> None:
        said = self._next
        if said.negation and (last.negation or said.verb == "hit"):  # It may be a card that digs.
            raise misplaced(said.negation, "Say which cards it counts.")
        if said.verb is not None and (said.verb in _PLAYING or not last.action):
            last.action = said.verb
        last.negation, said.negation, said.verb = last.negation or said.negation, None, None

    def _time(self, time: Time, after: Part | None) -> None:
        said, starts = self._next, is_subject(after) or isinstance(after, Amount)
        if time.kind == "hand" and (starts or said.amounts == [ANY] or not self._waiting):
            said.amounts = [each for each in said.amounts if each != ANY]
            self._action = self._action or "have"
            return
        ends = self._items and (after is None or is_cue(after, "join")) and not said.join
        is_inside = said.amounts not in ([], [ANY]) and isinstance(after, Noun)  # `2 of my 3 draws`
        is_before = (time.leads and not ends) or (time.kind == "turn" and is_subject(after))
        if said.amounts == [ANY] and (is_before or time.kind != "turn"):
            said.amounts = []
        if not (is_before or is_inside):
            self._close(time)
        last, said = next(reversed(self._items), None), self._next
        is_listed = not (is_before or is_inside or starts) and said.verb is None
        if last and last.closes and is_listed and (said.join or not self._waiting):
            self._also(time, last)
        elif is_before or is_inside or said.verb or not self._waiting or (said.join and starts):
            self._lead_with(time)
        else:
            self._follow_with(time)

    def _lead_with(self, time: Time) -> None:
        if self._lead and not self._is_lead_used:
            self._leads = [each for each in self._leads if each is not self._lead]
            time = _merged(self._lead, time)
        self._lead, self._is_lead_used = time, False
        self._leads += [] if time.leads or time.kind in ("opening", "hand") else [time]
        self._waiting = [item for item in self._waiting if not item.lead]

    def _follow_with(self, time: Time) -> None:
        if self._next.join in ("and", "or"):
            raise misplaced(time, f"A card is missing after {self._next.join}.")
        for item in self._waiting:
            is_opened = item.action in ("open", "kept") or item.lead == OPENING
            item.times = [OPENING if is_opened and item.action != self._action else time]
        self._waiting[-1].closes, self._waiting, self._next.join = True, [], ""

    def _also(self, time: Time, last: Item) -> None:
        """A second time after the first: one place in more words, or a list of two."""
        old, join, self._next.join = last.times, self._next.join, ""
        if join == "and" and "place" in (old[-1].kind, time.kind):
            raise misplaced(time, "Name one place for each count.")
        new = [*old, time] if join not in ("", ",") else [*old[:-1], _merged(old[-1], time)]
        for item in self._items:
            if item.times == old:
                item.times = new
                item.action = "have" if old[-1].kind == "hand" else item.action

    def finished(self) -> list[Item]:
        items, lead = self._items, None if self._is_lead_used else self._lead
        if not items and self._about and (lead or self._next != Item(join="and")):
            self._next.amounts = self._next.amounts or [ANY]
        self._close(lead or Part())
        if self._next.negation:
            raise misplaced(self._next.negation)
        if (
            self._is_joined
            and not lead
            and (self._next.join == "or" or str(self._join.spot) == "+")
        ):
            raise misplaced(self._join, "A card is missing after it.")
        if lead and not self._is_lead_used and items:
            if not self._waiting and items[-1].times not in ([], [lead]):
                self._also(lead, items[-1])
            for item in self._waiting:
                item.times = [lead]
        for before, item in pairwise(items):
            for each in (before, item) if item.join == "into" else ():  # Each is cast in its turn.
                each.times = each.times or [Time("curve", spot=self._join.spot)]
        earlier: list[Time] = []
        for item in items:
            item.times = earlier = item.times or ([item.lead] if item.lead else earlier)
        for time in self._leads:
            if not any(_is_kept_in(time, each) for item in items for each in item.times):
                raise misplaced(time, "Name one time for each count.")
        return items


def _trails(amount: Amount, item: Item, after: Part | None) -> bool:
    """Whether it counts what stands before it: `lands >= 3`, `Bolt x2`, `hcp is 15`."""
    is_marked = str(amount.spot).lower().startswith(tuple("<>=!≥≤x"))
    between = str(item.noun.spot.through(amount.spot)) if item.noun else ""
    if amount.sign == "bare" and not (is_marked or re.search(r"\b(?:is|are|of|be)\b", between)):
        return False
    is_last = not (is_subject(after) or isinstance(after, Amount))
    return amount != ANY and (is_last or (is_marked and not item.amounts))


def _is_kept_in(time: Time, other: Time) -> bool:
    is_same_turn = time.turn == other.turn or f"turn {time.turn}" in other.text
    return time == other or bool(time.turn and is_same_turn)


def _merged(one: Time, other: Time) -> Time:
    """`in hand by turn 3`, `in play on turn 2`, or the same time said twice."""
    for first, second in ((one, other), (other, one)):
        if first.kind == "hand" or first == second or (first.leads and not second.leads):
            return second
        if first.text == "in play" and second.turn:
            return replace(first, text=f"in play by turn {second.turn}")
        if first.kind == "curve" and second.turn:
            return replace(second, kind="on")
        if first.kind == "opening" and second.kind == "cards":
            return second
        if first.kind in ("next", "draws") and second == Time("top", 1):
            return first
    raise misplaced(other, "Name one time for each count.")
