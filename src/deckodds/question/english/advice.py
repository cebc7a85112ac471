"""Questions that another command answers: whether to keep, how many to run, which list is better."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from deckodds.model.cards import FILLER, Card, members
from deckodds.model.errors import QuestionError
from deckodds.question.english.parts import (
    Amount,
    Cue,
    Fact,
    Noun,
    Part,
    Time,
    is_cue,
)
from deckodds.question.rewording import Situation

_MULLIGAN = "(?:mulligan|ship|toss|throw (?:it |this )?back|send (?:it |this )?back)"
_RUN = "(?:run|play|running|playing|include|put|use|be running|be playing)"
_ASKS_FOR_A_FIGURE = re.compile(r"\b(?:odds|chances?|probability|how (?:often|likely)|average)\b")
_PATTERNS = {
    "luck": r"rigged|cheat\w*|shuffler|suspicious|sus|stacked|stacking",
    "mulligan": rf"(?:should|do|would|can) (?:i|you) (?:ever |even |really |just )?(?:keep|{_MULLIGAN})"
    rf"|keep (?:or|vs) (?:a )?(?:{_MULLIGAN}|not|no)|{_MULLIGAN} (?:or|vs) keep|worth keeping"
    rf"|(?:is|are) .*(?:a (?:snap |good |safe )?(?:keep|mulligan)|keepable)|(?:keep|keepable|mulligan)(?: it| this)? \.$"
    rf"|^(?:keep|keepable|mulligan)(?: this| it)? [.:]|(?:what|which) hands? .*(?:keep|mulligan)|{_MULLIGAN}(?: it| this)? or (?:nah|no|not)|(?:ok|okay|safe|right|correct|greedy) to keep|(?:i|to|of) (?:have to |need to )?mulligan(?:ing)?(?= \.|$| with this)|mulligan (?:rate|odds|chance)",
    "mana": r"mana ?base|color (?:screw\w*|issues|problems|balance|split)|(?:enough|many|(?<!or )more) (?:\w+ ){0,2}sources"
    r"|(?:split|ratio|mix) of|my mana|is mana|colors (?:ok|okay|fine|right)",
    "compare": r"better|worse|worth|cut|cutting|swap\w*|replac\w+|instead of|add|adding|drop(?:ping)? (?:a|1|to)"
    r"|go(?:ing)? (?:up|down|from)|trim\w*|hurt|difference|[0-9]+ (?:\w+ )?(?:or|vs) [0-9]+",
    "tune": rf"how many .*(?:should|need|needed|{_RUN}|would it take|required)|enough|too (?:many|few|much|little|low|high|greedy)"
    rf"|(?:right|optimal|ideal|best|correct|good) (?:number|amount|count|land count)|(?:should|do) i (?:{_RUN}|need) (?:more|fewer|less|[0-9]+)"
    r"|get away with|should i (?:run|play) (?:a|another)",
    "hits": r"whiff\w*|(?:hit|hits|hitting|miss|missing) .*(?:off|with)|does (?:it|.*) (?:hit|miss|find)",
    "overview": r"consistent|consistency|bricky|clunky|how (?:good|is|does) (?:this |my )?(?:deck|list)|any (?:advice|suggestions|tips)"
    r"|(?:rate|review|analy[sz]e|check|improve) (?:this )?(?:deck|list)|overview|what .*wrong|(?:hows|is) curve",
}
_MESSAGES = {
    "luck": "This asks whether a record of games is more than bad luck.",
    "mulligan": "This asks which hands to keep.",
    "mana": "This asks whether the lands can pay for the spells.",
    "compare": "This asks which of two lists is better.",
    "tune": "This asks how many copies to play.",
    "hits": "This asks what a card finds.",
    "overview": "This asks about the deck as a whole.",
}
_ADVICE = (
    r"enough|better|worse|worth|many|much|often|best|help\w*|hurt\w*|chang\w+|drop\w*|improv\w+"
    r"|increas\w+|decreas\w+|affect\w*|differ\w+|gain|lose|cost|matter|instead|cut\w*|add\w*"
)
_Options = dict[str, object]


class Lead(NamedTuple):
    command: str
    options: _Options

    @property
    def message(self) -> str:
        return _MESSAGES[self.command]


class Adviser:
    """`condition` writes some parts as a condition, given the noun that `one` stands for."""

    def __init__(
        self,
        said: str,
        parts: Sequence[Part],
        situation: Situation,
        condition: Callable[[Sequence[Part], Noun | None], str],
    ) -> None:
        self._said, self._parts, self._situation = said, list(parts), situation
        self._condition, self._catalog = condition, situation.lexicon.catalog
        self._has_mana = "castable" in situation.lexicon.words
        nouns = [p for p in parts if isinstance(p, Noun) and p.test and p.kind != "term"]
        self._nouns = [noun for noun in nouns if noun.cards > 0]

    def lead(self, *, is_answered: bool) -> Lead | None:
        """The command that the sentence is for. Only plain advice wins over a reading."""
        if self._catalog.decks[0].built_in:
            return None
        wants_a_figure = is_answered and _ASKS_FOR_A_FIGURE.search(self._said)
        for command, pattern in _PATTERNS.items():
            is_said = re.search(rf"(?<![^ ])(?:{pattern})(?![^ ])", self._said)
            if command in ("luck", "mulligan") or (
                is_said and (command == "hits" or not wants_a_figure)
            ):
                found = getattr(self, f"_{command}")(bool(is_said), is_answered)
                if found:
                    sides = [
                        c.value
                        for c in self._cues("option")
                        if c.value[:2] == ("on_the_draw", True)
                    ]
                    is_sided = sides and found.command not in ("overview", "hits")
                    return found._replace(
                        options=found.options | ({"on_the_draw": True} if is_sided else {})
                    )
        return None

    def _cues(self, kind: str) -> list[Cue]:
        return [part for part in self._parts if isinstance(part, Cue) and part.kind == kind]

    def _luck(self, is_said: bool, is_answered: bool) -> Lead | None:
        records = [cue.value for cue in self._cues("games") if cue.value[0] is not None]
        is_past = any(
            cue.value in ("drew", "kept", "luck")
            for cue in (*self._cues("verb"), *self._cues("ask"))
        )
        is_past = is_past or bool(re.search(r"\b(?:last|past|got|been)\b", self._said))
        is_record = records and records[0][0] < records[0][1] and is_past
        if not is_record and (not is_said or is_answered):
            return None
        told = [
            p
            for p in self._parts
            if not is_cue(p, "unknown", "games", "stop", "ask", "if", "option")
        ]
        try:
            question = self._condition(told, None)
        except QuestionError:
            if records or not self._situation.lexicon.is_cards("land"):
                return Lead("overview", {}) if not is_said else None
            question = "land <= 1"
        evidence = (
            dict(zip(("hits", "games"), records[0], strict=True)) if records else {"detect": 0.05}
        )
        return Lead("luck", {"question": question, **evidence})

    def _mulligan(self, is_said: bool, is_answered: bool) -> Lead | None:
        hand: list[str] = []
        for before, part in zip([None, *self._parts], self._parts, strict=False):
            if isinstance(part, Noun) and part.kind == "card" and part.cards:
                count = before.values[0] if isinstance(before, Amount) and before.values else 1
                hand += [self._catalog.first(part.cards).name] * count
        held = "; ".join(f"{hand.count(name)} {name}" for name in dict.fromkeys(hand))
        is_whole = len(hand) == self._situation.hand
        wants_a_figure = _ASKS_FOR_A_FIGURE.search(self._said)
        is_shown = (
            is_whole
            and not wants_a_figure
            and not any(isinstance(p, Time) and p.turn for p in self._parts)
        )
        if not (
            is_said
            and not (is_answered and wants_a_figure)
            or is_shown
            and "," in self._said
            and not is_answered
        ):
            return None
        if not self._has_mana:
            return None if is_answered else Lead("overview", {})
        return Lead("mulligan", {"hold": held} if is_whole else {})

    def _mana(self, is_said: bool, is_answered: bool) -> Lead | None:
        return Lead("mana", {}) if self._has_mana and not is_answered else None

    def _hits(self, is_said: bool, is_answered: bool) -> Lead | None:
        cards = [noun for noun in self._nouns if noun.kind == "card"]
        missing = [cue for cue in self._cues("not") if str(cue.spot).lower().startswith("whiff")]
        is_subject = cards and missing and cards[0].spot.start < missing[0].spot.start
        is_timed = any(isinstance(part, Time) and part.kind != "top" for part in self._parts)
        if not cards or is_timed or (is_answered and not is_subject):
            return None
        return Lead(
            "hits", {"card": self._catalog.first(cards[0 if is_subject else -1].cards).name}
        )

    def _overview(self, is_said: bool, is_answered: bool) -> Lead | None:
        return None if is_answered else Lead("overview", {})

    def _tune(self, is_said: bool, is_answered: bool) -> Lead | None:
        if not self._nouns:
            return None
        noun, goal = self._nouns[0], self._goal(self._nouns[0])
        if noun.test == "land" and self._has_mana and not goal:
            return Lead("tune", {"mana_base": True})
        if noun.is_compound or noun.test.startswith("source("):
            return Lead("mana" if self._has_mana else "overview", {})
        copies, limit = self._catalog.copies(noun.cards), self._situation.lexicon.game.copy_limit
        most = max(copies, limit or 4) if noun.kind == "card" and copies <= 4 else copies + 8
        name = noun.test.removeprefix("name:").strip('"')
        options: _Options = {"goal": goal or f"{noun.text} >= 1"}
        options["vary"] = f"{name}={max(1, copies - 6)}..{most}"
        if noun.tag:
            options["tag"] = "=".join(noun.tag)
        for target in self._cues("target")[:1]:
            options["target"] = target.value
        if noun.test == "basic" and self._situation.lexicon.game.redraw and not self._has_mana:
            options |= {"goal": "basic >= 1", "no_redraw": True}
            if share := re.search(r"mulligan.*?([0-9]+) (?:%|percent)", self._said):
                options["target"] = f"{100 - int(share[1])}%"
        return Lead("tune", options)

    def _goal(self, about: Noun) -> str:
        """What the advice is for: the words from the first verb, or the first time, on."""
        parts = self._parts
        first = next(at for at, part in enumerate(parts) if part is about or at == len(parts) - 1)
        verbs = ("see", "open", "hit", "draw", "have", "cast")
        starts = [
            at
            for at, part in enumerate(parts)
            if (is_cue(part, "wanted") and "want" in str(part.spot).lower())
            or (
                isinstance(part, Cue) and part.kind == "verb" and part.value in verbs and at > first
            )
            or (isinstance(part, Time) and part.kind != "hand" and at > first)
        ]
        if not starts or any(
            isinstance(part, Fact) and part.text == "basic == 0" for part in parts
        ):
            return ""
        rest = parts[starts[0] - is_cue(parts[starts[0] - 1], "not") :]
        stop = next((at for at, part in enumerate(rest) if is_cue(part, "stop")), len(rest))
        idle = ("option", "target", "wanted", "ask", "runs")
        said = [p for p in rest[:stop] if not (is_cue(p, *idle) or _is_advice(p))]
        is_counted = any(isinstance(part, Noun | Fact | Amount | Time) for part in said)
        return self._condition(said, about) if is_counted else ""

    def _compare(self, is_said: bool, is_answered: bool) -> Lead | None:
        pair = re.search(
            r"\b([0-9]+) (?:\w+ ){0,4}?(?:or|vs|than|instead of|to|over) ([0-9]+)\b(?! %)",
            self._said,
        )
        numbers = [int(each) for each in pair.groups()] if pair else []
        is_advice = re.search(
            r"\b(?:should|better|worse|worth|cut|add|swap|replac|vs|from|trim)", self._said
        )
        is_large = bool(numbers) and min(numbers) > self._situation.hand + 2
        is_beyond = (
            numbers and self._nouns and max(numbers) > self._catalog.copies(self._nouns[0].cards)
        )
        is_choice = numbers and (is_beyond or not is_answered) and self._said.count(" ") < 8
        if "50 or 50" in self._said:
            return None
        if not (
            is_large or is_choice or (is_advice and not (is_answered and "vs" in is_advice[0]))
        ):
            return None
        if not self._nouns:
            return Lead("tune", {"mana_base": True}) if self._has_mana and is_large else None
        noun, size = self._nouns[0], self._catalog.decks[0].size
        if noun.test == "land" and self._has_mana and not self._goal(noun):
            return Lead("tune", {"mana_base": True})
        # The last kind of card that is named is the one whose chance is to change.
        goal = self._goal(noun) or f"{(noun if numbers else self._topic()).text} >= 1"
        sizes = [int(each) - size for each in re.findall(r"\b[0-9]+\b(?! %)", self._said)]
        if added := next((each for each in sizes if 0 < each <= 20), 0):
            more = [
                (amount.values[0], self._card(each).name)
                for amount, each in pairwise(self._parts)
                if isinstance(amount, Amount)
                and isinstance(each, Noun)
                and each in self._nouns
                and amount.values
                and (amount.is_new or "add" in self._said)
            ]
            plan = more if sum(count for count, _ in more) == added else [(added, FILLER)]
            return Lead(
                "compare", {"goal": goal, "swap": "; ".join(f"+{n} {name}" for n, name in plan)}
            )
        swap = self._swap(noun, numbers)
        return (
            Lead("compare", {"goal": goal, "swap": swap})
            if swap
            else self._tune(is_said, is_answered)
        )

    def _topic(self) -> Noun:
        is_asked = re.search(r"\b(?:odds|chances?|consistency)\b", self._said)
        return self._nouns[-1 if is_asked else 0]

    def _swap(self, noun: Noun, numbers: list[int]) -> str:
        """The change to the list, or nothing if the words do not say how many copies move."""
        copies, said = self._catalog.copies(noun.cards), self._said
        before = self._parts[[part is noun for part in self._parts].index(True) - 1]
        amount = before if isinstance(before, Amount) else Amount("any")
        count = 1 if amount.sign == "nth" else max(amount.values, default=1)
        is_added = bool(re.search(r"\badd", said)) and not re.search(r"\b(?:cut|swap|replac)", said)
        if numbers:
            change = sum(numbers) - 2 * copies if copies in numbers else 0
        elif to := re.search(r"\b(?:to|at) ([0-9]+)\b(?! %)", said):
            change = int(to[1]) - copies
        else:
            is_added = is_added or (amount.sign == "nth" and amount.values[0] > copies)
            change = count if is_added else -count
        others = [each for each in self._nouns[1:2] if not numbers and not each.cards & noun.cards]
        own, other = self._card(noun), self._card(others[0]).name if others else FILLER
        out, into = (own.name, other) if change < 0 else (other, own.name)
        if out == FILLER and not self._catalog.own_meanings(FILLER):
            out = self._spare(change)
        return (
            f"{-abs(change)} {out}; +{abs(change)} {into}"
            if out and -own.count <= change != 0
            else ""
        )

    def _spare(self, copies: int) -> str:
        """A card to make room with. Any that the question does not count gives the same chance."""
        counted = self._situation.lexicon.cards_of("land") | self._situation.lexicon.cards_of(
            "basic"
        )
        for noun in self._nouns:
            counted |= noun.cards
        cards = [self._catalog.cards[at] for at in members(self._catalog.of_deck(0) & ~counted)]
        return next((card.name for card in reversed(cards) if card.count >= copies), "")

    def _card(self, noun: Noun) -> Card:
        """Of a kind of card, the one that has most copies."""
        return max((self._catalog.cards[at] for at in members(noun.cards)), key=lambda c: c.count)


def _is_advice(part: Part) -> bool:
    return is_cue(part, "unknown") and bool(re.fullmatch(_ADVICE, str(part.spot).lower()))
