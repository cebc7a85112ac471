"""The digs in one face's text, whatever sets them off: a dig has its odds in combat too.

Each passage that starts to dig goes to the sentences that are played, and then to `glimpses`.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import prod

from deckodds.cards.digs import Dig, DiggingCard, Want, digs_in
from deckodds.cards.phrases import CARD_TYPES, MOST_MANA_VALUE
from deckodds.cards.program import ANY, Kinds
from deckodds.tcg.mana.costs import read_cost
from deckodds.tcg.mana.faces import Face
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.reading.numbers import NUMBER
from deckodds.tcg.reading.shapes import UnreadError
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.paying import other_costs
from deckodds.tcg.rules_text.sentences import effects_of
from deckodds.tcg.rules_text.sentences.glimpses import glimpse
from deckodds.tcg.rules_text.sentences.library import cascading
from deckodds.tcg.rules_text.setting import Setting
from deckodds.tcg.rules_text.wording import lines_of

_MOST_FILLINGS = 2**10  # Counting slows with these, and "for each card type" has only half as many.
_PLAINEST = 'The part of the text that says "instead" is left out'
_PRINTED_POWER = "Its power is taken to be as printed"

_TOP = r"\btop (?:\w+ )?(?:cards? )?of"
_START = re.compile(
    r"(?:\bchoose \w+ or \w+\. )?\b(?<!ever you )(?<!opponent each )"
    rf"(?:look at|reveal|exile|manifest|cloak) (?:[\w ]+ from )?the {_TOP} your library"
    r"|\b(?<!ever you )mill (?:that many|\w+) cards?"
    rf"(?=.*(?:this way|from among|milled)|[.,] (?:then )?(?:you may )?return (?!target)[^.]*card)"
    rf"|(?<=may )(?:play|cast) [^.]* from the {_TOP} your library"
    r"|\bdiscover (?:\d+|X)|^hideaway\b|^ripple\b|\bmanifest dread"
    r"|(?<!would )\bexplores?(?=\.|$| again| X| and|, then)",
    re.I,
)
# What is left of these, once the passages that were read are taken out, is named as unread.
_MENTION = re.compile(
    rf"(?<!on )(?<!on the ){_TOP} your library|\b[Rr]ipple \d|\bdiscovers\b|As you cascade"
    r"|\b[Mm]ill\b.*\bmilled\b|the top \w+ cards[,.]|bottom (?:\w+ )?cards? of your library"
)
_NO_DIG = re.compile(
    r"(?:look at|play with) the top card of your library (?:any time|revealed)"
    r"|(?:and )?(?:put|on) (?:the )?top (?:\w+ )?cards? of your library into your graveyard",
    re.I,
)
_ELSEWHERE = re.compile(
    rf"(?<!on )(?<!on the ){_TOP} (?!your)[\w' ]+ librar|\bclash\b"
    r"|\bmills .*(?:this way|among|milled)",
    re.I,
)
# Words after a look which show that it matters what is found.
_PARTICULAR = re.compile(
    rf"\b(?:{'|'.join(sorted(CARD_TYPES))}|permanent|non\S+|\w*color\w*|white|blue|black|red|green"
    r"|legendary|historic|snow|(?<!\. )[A-Z]\w+) cards?\b|\bcards? (?:with|of the|that)\b"
    r"|total mana value|\bname|\b[Ii]f (?:it|th\w+ card|the exiled)|\bshares?\b|card type"
    r"|\bspells?\b|from different|damage equal to"
)
_CHANGES = re.compile(
    r"(?:from among|of them|of those|the top)[^.]* instead|instead[^.]*(?:the top|from among)"
)
_GOES_ON = re.compile(r"repeat this process|as many times as|any number of times", re.I)
_GRANTS_CASCADE = re.compile(r'\b(?:has|have|gains?) "?cascade(, cascade)?', re.I)
_FROM_THE_HAND = re.compile(
    r"(?:^Evoke—|^As an additional cost to cast ~, |^(?:As|When|If) ~ (?:would )?enters?, "
    r"|(?=.*rather than pay ~))(?:.*?\b)??"
    rf"((?i:exile|reveal) {NUMBER} [^.]*?cards?[^.]*? from your hand"
    rf"|(?i:discard) {NUMBER} (?!cards?)[^.]*?cards?(?= rather| instead|\.$))"
)
_X = re.compile(r"(?<!\{)\bX\b(?!/)")
_AS_X = (
    (r"(?:that many|a number of) cards from the (top of your library)(?: equal to [^.,]+)?",
     r"the top X cards of your library"),
    (r"\b(mill|until you \w+) that many", r"\1 X"),
    (r"value less than or equal to .+?(?= from among|[.,])", "value X or less"),
)  # fmt: skip


@dataclass
class DigReader:
    """It gathers what the faces of one card say."""

    setting: Setting
    wanted: Callable[[Kinds], Want]
    has_every_x: bool  # Otherwise three values of X stand for all.
    digs: list[Dig] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    assumes: list[str] = field(default_factory=list)
    needs_opponent: bool = False

    def card(self) -> DiggingCard:
        digs, unread = tuple(dict.fromkeys(self.digs)), tuple(dict.fromkeys(self.unread))
        return DiggingCard(digs, unread, self.needs_opponent, tuple(dict.fromkeys(self.assumes)))

    def read(self, face: Face) -> None:
        self.setting, lines = self.setting._replace(name=face.name), lines_of(face)
        if times := lines.count("Cascade"):
            cost = read_cost(face.cost)
            value, xs = cost.value if cost else 0, face.cost.count("{X}")
            for x in self._xs() if xs else (0,):
                self._cascade(value + x * xs, times, f"X = {x}" * bool(xs))
        for at, line in enumerate(lines):
            self.needs_opponent |= bool(_ELSEWHERE.search(line))
            try:
                self._read_line(line, lines[at - 1] if at else "", face)
            except UnreadError:
                self.unread.append(line)
        if any(dig.wants and not dig.in_hand for dig in self.digs):
            self.assumes += [_PLAINEST] * any(map(_CHANGES.search, lines))

    def _xs(self, least: int = 1) -> Sequence[int]:
        every = range(least, min(least + 10, MOST_MANA_VALUE + 1))
        return every if self.has_every_x else every[1:6:2] if least == 1 else every[:3]

    def _cascade(self, value: int, times: int, case: str) -> None:
        (dig,) = digs_in([cascading(value)._replace(number=times)], self.wanted)
        self.digs.append(dig._replace(case=case))

    def _read_line(self, line: str, earlier: str, face: Face) -> None:
        if granted := _GRANTS_CASCADE.search(line):
            least = re.search(r"mana value (\d+) or greater", line)
            for value in self._xs(int(least[1]) if least else 1):
                self._cascade(value, 1 + bool(granted[1]), f"{value}-drop")
        if cost := _FROM_THE_HAND.match(line):
            self.digs += self._for_each_x(self._filled_in(cost[1], face), self._in_hand)
        line = _NO_DIG.sub("", line)
        starts = [found.start() for found in _START.finditer(line)]
        for start, end in zip(starts, [*starts[1:], len(line)], strict=False):
            text = self._filled_in(line[start:end].rstrip(' "'), face)
            before = line[:start] or (earlier if not face.types & {"creature", "land"} else "")
            digs = self._for_each_x(text, self._from_the_top)
            if any(dig.wants for dig in digs) and _GOES_ON.search(line):
                raise UnreadError
            self.digs += [_after(before, dig) for dig in digs]
        if _MENTION.search(_START.sub("", line)):
            raise UnreadError

    def _filled_in(self, text: str, face: Face) -> str:
        """With what the card and its deck say in the place of a choice or an amount."""
        types, text = self.setting.creature_types, text.replace("named ~", f"named {face.name}")
        if "of the chosen type" in text and "hoose a creature type" in face.text and types:
            text = text.replace("of the chosen type", f"of type {types[0].title()}")
            self.assumes.append(assumed.chosen("creature type", types[0].title()))
        if "it shares a creature type with ~" in text:
            own = " or ".join(each.title() for each in types if each in face.types)
            text = text.replace("it shares a creature type with ~", f"it's a {own} card")
        if face.power.isdecimal() and "equal to ~'s power from" in text:
            text = text.replace("less than or equal to ~'s power", f"{face.power} or less")
            self.assumes.append(_PRINTED_POWER)
        for pattern, plain in _AS_X:
            text = text if _X.search(text) else re.sub(pattern, plain, text, count=1)
        return re.sub(r", where X is [^.,]+", "", text)

    def _for_each_x(self, text: str, read: Callable[[str], list[Dig]]) -> list[Dig]:
        if not _X.search(text):
            return read(text)
        cases = {x: read(_X.sub(str(x), text)) for x in self._xs()}
        first, *others = cases.values()
        if all(digs == first for digs in others):
            return first
        return [_in_case(dig, f"X = {x}") for x, digs in cases.items() for dig in digs]

    def _in_hand(self, text: str) -> list[Dig]:
        return [
            Dig(None, (self.wanted(each.kinds)._replace(most=each.least),), in_hand=True)
            for effect in other_costs(text, self.setting)
            for each in effect.needs
            if each.among == "hand" and each.kinds != ANY
        ]

    def _from_the_top(self, text: str) -> list[Dig]:
        for effects in self._readings(text):
            digs = [dig for each in effects for dig in digs_in(each.steps, self.wanted)]
            if any(prod(want.most + 1 for want in dig.wants) > _MOST_FILLINGS for dig in digs):
                raise UnreadError
            if any(dig.wants for dig in digs):
                return [_in_case(dig, *effects[0].assumes) for dig in digs]
        if _PARTICULAR.search(text.replace("lands and cast spells", "")):
            raise UnreadError
        return [Dig(None, ())]

    def _readings(self, text: str) -> Iterator[list[Effect]]:
        """As it is played, if need be without last sentences that take no more cards."""
        sentences = text.split(". ")
        for count in range(len(sentences), 0, -1):
            if re.search(r"from among|[Ii]f it's", " ".join(sentences[count:])):
                break
            with suppress(UnreadError):
                played = effects_of(". ".join(sentences[:count]), self.setting)
                yield [Effect(each.steps) for each in played]
        for pattern, build in glimpse.compiled:
            with suppress(UnreadError):
                if found := pattern.fullmatch(text):
                    yield build(found, self.setting)


def _after(before: str, dig: Dig) -> Dig:
    """The text before a dig may arrange the top. A scry for one hit sees so many more cards."""
    if not dig.wants or not re.search(r"(?i)\b(?:scry|surveil) \w|\bon top\b", before):
        return dig
    scry = re.search(r"(?i)\b((?:scry|surveil) (\d))(?:,|\.)(?: then)?(?: you may)? ?$", before)
    if not (scry and dig.looks_at) or sum(want.most for want in dig.wants) > 1:
        raise UnreadError
    deeper = dig._replace(looks_at=dig.looks_at + int(scry[2]))
    return _in_case(deeper, f"with its {scry[1].lower()}")


def _in_case(dig: Dig, *cases: str) -> Dig:
    return dig._replace(case=", ".join(filter(None, [*cases, dig.case])))
