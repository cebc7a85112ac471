"""The things that a clause counts, each with its amount, its verb and its time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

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
    misplaced,
)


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
        self._next = Item()  # What has been said since the last subject.
        self._waiting: list[Item] = []  # Those that a time would be given to.
        self._lead: Time | None = None
        self._leads: list[Time] = []  # Those that some item must end up with.
        self._last_join = Part()
        self._is_for = False  # Whether the next noun is what the last one is wanted for.
        self._is_lead_used, self._action = True, ""

    def read(self, part: Part, after: Part | None) -> None:
        match part:
            case Noun("", "any") if self._about and self._next.amounts:  # `one of those cards`
                self._add(self._about)
            case Noun("", "any"):
                self._next.amounts = [each for each in self._next.amounts if each != ANY]
            case Noun() | Fact():
                self._add(part)
            case Group(parts):
                self._group(parts)
            case Amount():
                self._amount(part, after)
            case Time():
                self._time(part, after)
            case Cue("it") if self._about:
                self._add(self._about)
            case Cue("it"):
                pass
            case Cue("join", word):
                self._close(part)
                self._last_join = part
                self._next.join = word if self._next.join in ("", ",") else self._next.join
            case Cue("verb", kind):
                self._next.verb = (
                    kind if self._next.verb not in ("cast", "pay", "kept") else self._next.verb
                )
                self._action = self._next.verb or self._action
            case Cue("not") if not self._next.negation:
                self._next.negation = part
            case Cue("purpose"):
                pass
            case Cue("for"):
                self._is_for = (
                    bool(self._items) and self._next == Item() and isinstance(after, Noun | Amount)
                )
            case Cue("either"):
                self._next.is_either = True
            case Cue("lone", kind) if isinstance(after, Noun | Amount) or not self._items:
                self._next.lone = kind
            case Cue("lone", kind):
                self._items[-1].lone = kind
            case Cue("row") if self._waiting and (
                count := (self._waiting[-1].amount or ANY).values
            ):
                self._waiting[-1].amounts = [Amount(">=", count[:1], spot=part.spot)]
                self._time(Time("next", count[0], spot=part.spot), after)
            case Cue("out") if self._items:
                self._items[-1].action = "cast"
            case _:
                raise misplaced(part)

    def _add(self, subject: "Noun | Fact | list[Item]") -> None:
        item, self._next = self._next, Item()
        if self._is_for:  # `double black for Lili` asks only for the mana.
            self._is_for, last = False, self._items[-1].subject
            said = last.test if isinstance(last, Noun) else str(getattr(last, "text", ""))
            if not (
                isinstance(subject, Noun) and said.startswith(("land", "source(", "castable("))
            ):
                raise misplaced(
                    subject if isinstance(subject, Part) else Part(), "Join the two with and."
                )
            if isinstance(last, Fact) and subject.kind in ("card", "commander"):
                self._items[-1].subject, self._items[-1].action = subject, "pay"
            return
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

    def _group(self, parts: Sequence[Part]) -> None:
        """Parentheses hold a condition, or say more of what they follow: `two lands (at least)`."""
        if not any(isinstance(part, Noun | Fact | Group) for part in parts):
            for part, after in zip(parts, [*parts[1:], None], strict=False):
                self.read(part, after)
            return
        inner = items_of(parts, self._about)
        last = self._items[-1] if self._items and self._next == Item() else None
        if last and last.noun and not all(item.amounts for item in inner):
            raise misplaced(parts[0], "Name the cards once, as in: Bolt or Shock.")
        self._add(inner)

    def _amount(self, amount: Amount, after: Part | None) -> None:
        last = self._items[-1] if self._items else None
        follows = last is not None and not (self._next.join or self._next.amounts)
        if self._next.amounts == [Amount("only")] and (amount.sign == "bare" or amount == ANY):
            self._next.amounts = [replace(amount, sign="only", values=amount.values or (1,))]
        elif (
            amount.sign in ("all", "both")
            and last
            and last.join
            and self._is_trailing(amount, after)
        ):
            pass  # `A and B both in hand`
        elif amount.sign in (">=", "<=", "==") and not amount.values:
            target = self._next if self._next.amounts else last
            if target and (bare := target.amount) and bare.sign == "bare":
                target.amounts[-1] = replace(bare, sign=amount.sign)
            elif target and target is last and isinstance(target.subject, Fact):
                target.amounts.append(amount)
            elif not (amount.sign == ">=" and target and target.amount in (None, ANY)):
                self._next.amounts.append(amount)
        elif last and follows and self._next.verb is None and self._is_trailing(amount, after):
            last.amounts = [*[each for each in last.amounts if each != ANY], amount]
        else:
            self._next.amounts.append(amount)

    def _is_trailing(self, amount: Amount, after: Part | None) -> bool:
        """`lands >= 3`, `Bolt x2`, and `the Bolts are both prized`."""
        said = str(amount.spot).lower()
        is_marked = said[0] in "<>=!≥≤x" and not said.startswith("<3 ")
        is_last = not isinstance(after, Noun | Fact | Amount | Group)
        noun = self._items[-1].noun
        between = noun.spot.through(amount.spot) if noun else ""
        if amount.sign == "bare" and not (
            is_marked or re.search(r"\b(?:is|are|of|be)\b", str(between))
        ):
            return False
        return amount != ANY and (is_last or (is_marked and not self._items[-1].amounts))

    def _close(self, part: Part) -> None:
        """End what has been said with no subject: `see one`, `is not prized`."""
        said = self._next
        said.amounts = [each for each in said.amounts if str(each.spot).lower() not in ("a", "an")]
        is_about_last = self._items and not said.join and not said.amounts
        is_acted = said.verb is not None
        if is_about_last and said.negation and not self._items[-1].negation:
            self._items[-1].negation, said.negation = said.negation, None
        if is_about_last and said.verb is not None:
            if (
                said.verb in ("cast", "pay", "play", "attack", "field")
                or not self._items[-1].action
            ):
                self._items[-1].action = said.verb
            said.verb = None
        if not (said.amounts or (said.negation and said.verb is not None)):
            return
        if self._about is None or (
            self._items and not said.join and said.verb is None and not is_acted
        ):
            raise misplaced(said.amounts[0] if said.amounts else part, "Say which cards it counts.")
        one = Amount("bare", (1,))
        said.amounts = [ANY if each == one else each for each in said.amounts]
        self._add(replace(self._about, is_hand=False))

    def _time(self, time: Time, after: Part | None) -> None:
        starts = isinstance(after, Noun | Fact | Group | Amount)
        if time.kind == "hand" and (starts or self._next.amounts == [ANY] or not self._waiting):
            self._next.amounts = [each for each in self._next.amounts if each != ANY]
            self._action = self._action or "have"
            return
        ends = self._items and (after is None or is_cue(after, "join")) and not self._next.join
        is_before = (time.leads and not ends) or (
            time.kind == "turn" and isinstance(after, Noun | Fact)
        )
        if self._next.amounts == [ANY] and (is_before or time.kind != "turn"):
            self._next.amounts = []
        if not is_before:
            self._close(time)
        last = self._items[-1] if self._items else None
        is_listed = last and last.closes and not starts and self._next.verb is None
        if last and not is_before and is_listed and (not self._waiting or self._next.join):
            self._also(time, last)
        elif is_before or not self._waiting or (self._next.join and starts) or self._next.verb:
            if not self._is_lead_used and self._lead and self._lead != time:
                self._leads = [each for each in self._leads if each is not self._lead]
                time = _merged(self._lead, time)
            self._lead, self._is_lead_used = time, False
            self._leads += [] if time.leads or time.kind in ("opening", "hand") else [time]
            self._waiting = [item for item in self._waiting if not item.lead]
        else:
            for item in self._waiting:
                is_opened = item.action in ("open", "kept") and item.action != self._action
                is_led = item.lead == OPENING and item.action != self._action
                item.times = [OPENING if is_opened or is_led else time]
            if self._next.join in ("and", "or"):
                raise misplaced(time, f"A card is missing after {self._next.join}.")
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
        end = self._lead or Part()
        if not self._items and self._about and (self._lead or self._next != Item()):
            self._next.amounts = self._next.amounts or [ANY]
        self._close(self._next.negation or end)
        if self._next.negation:
            raise misplaced(self._next.negation)
        if self._next.join == "or" and self._is_lead_used:
            raise misplaced(self._last_join, "A card is missing after it.")
        if not self._is_lead_used and self._lead and self._items:
            if not self._waiting and self._items[-1].times not in ([], [self._lead]):
                self._items[-1].closes = True
                self._also(self._lead, self._items[-1])
            for item in self._waiting:
                item.times = [self._lead]
        earlier: list[Time] = []
        for item in self._items:
            item.times = earlier = item.times or ([item.lead] if item.lead else earlier)
        for time in self._leads if self._items else ():
            if not any(_merged_into(time, each) for item in self._items for each in item.times):
                raise misplaced(time, "Name one time for each count.")
        return self._items


def _merged_into(time: Time, other: Time) -> bool:
    return time == other or bool(
        time.turn and (time.turn == other.turn or f"turn {time.turn}" in other.text)
    )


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
