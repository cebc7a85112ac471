"""Reading `--effect 'CARDS: STEP, ...'`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from deckodds.cards.program import Mana, Step
from deckodds.model import limits
from deckodds.model.errors import DeckError, DeckOddsError, OptionError, QuestionError, Spot
from deckodds.model.names import did_you_mean, fold
from deckodds.model.option_names import flag, marked
from deckodds.model.wording import quoted
from deckodds.play.choices.effect_cards import CardFinder, NamedCards
from deckodds.tcg.mana.costs import MANA, read_cost

# How to write the steps that start with each word.
_USAGE = {
    "draw": "draw N",
    "banish": "banish N",
    "mill": "mill N",
    "look": "look N keep K, or look N keep K of CARDS",
    "scry": "scry N",
    "surveil": "surveil N",
    "search": "search CARDS, or search CARDS to play",
    "discard": "discard N, discard hand, or discard rest",
    "put": "put back N",
    "shuffle": "shuffle hand, or shuffle rest",
    "bottom": "bottom hand",
    "land": "land tapped, or land to hand",
    "cost": "cost 1U",
    "makes": "makes WU for one mana of either colour, or makes 2 C for two",
    "stays": "stays",
    "once": "once, or once GROUP",
    "no": "no draws",
    "from": "from turn N",
}
STEPS = (
    "The steps are: draw N, banish N, mill N, look N keep K, scry N, surveil N, search CARDS, "
    "discard N, put back N, discard hand, shuffle hand, bottom hand, land tapped, land to hand, "
    "cost 1U, makes WU, stays, once, once GROUP, no draws, from turn N."
)
_WORDS = rf"(?:{'|'.join(_USAGE)})\b"
# Names hold colons and commas too, so these separate only before the name of a step.
_COLON = re.compile(rf":\s*(?={_WORDS})", re.IGNORECASE)
_COMMA = re.compile(rf"[,;]\s*(?:then\s+)?(?={_WORDS})", re.IGNORECASE)
_NUMBER = "([0-9]{1,9})"
_MOST_STEPS = limits.Limit(100, "100 steps")
_MOST_EFFECTS = limits.Limit(100, "100 effects")
_MOST_MANA = limits.Limit(20, "20 mana")
_LATEST_TURN = limits.Limit(1000, "turn 1,000")

OWN_GROUP = ""  # The group of a bare `once`: the cards of that effect alone.


@dataclass
class Effect:
    """What some cards do, as it was typed."""

    cards: int
    label: str
    steps: list[Step] = field(default_factory=list)  # A search with no `cards` is for a land.
    cost: str | None = None
    makes: list[Mana] = field(default_factory=list)
    stays: bool = False
    groups: list[str] = field(default_factory=list)
    no_draws: bool = False
    from_turn: int = 0  # 0 if it does not say.
    words: list[str] = field(default_factory=list)  # Each step, in its usual spelling.
    sought: dict[str, int] = field(default_factory=dict)  # The cards that its steps name.
    lacking: list[str] = field(default_factory=list)  # What they name, and the deck does not have.

    @property
    def text(self) -> str:
        """Its steps, as `effect` takes them."""
        return ", ".join(self.words)

    @property
    def explained(self) -> str:
        """Its steps, with what their words leave unsaid."""
        words = [word for word in self.words if word != "once"]
        for at, word in enumerate(words):
            if word.startswith("look") and not "".join(words[at + 1 : at + 2]).endswith(" rest"):
                words[at] += " (the rest to the bottom)"
        return ", ".join([*words, "once a turn"] if "once" in self.words else words)


def read_effects(texts: Sequence[str], finder: CardFinder) -> list[Effect]:
    _MOST_EFFECTS.check(len(texts), flag("effect"))
    found, taken = [], 0
    for text in texts:
        found.append(_effect(text, finder))
        if twice := taken & found[-1].cards:
            raise OptionError(
                f"{flag('effect')} is given twice for {finder.catalog.describe(twice)}.",
                "Give each card one effect, with all its steps: 'CARDS: scry 1, draw 1'.",
            )
        taken |= found[-1].cards
    return found


def _effect(text: str, finder: CardFinder) -> Effect:
    colons = list(_COLON.finditer(text))
    if not colons:
        word = "".join(text.rpartition(":")[2].split()[:1]) if ":" in text else ""
        raise OptionError(
            f"{flag('effect')} must be 'CARDS: STEP, ...', not {quoted(text)}.",
            f"{_meant(word) or 'Write it like ' + repr('Upstart Goblin: draw 1') + '.'} {STEPS}",
        )
    _MOST_STEPS.check(len(colons), flag("effect"))
    names = (each for each in colons if _can(finder.players, text[: each.start()]))
    colon = next(names, colons[0])
    effect = Effect(*finder.players(text[: colon.start()]))
    read_steps(effect, Spot(text, colon.end(), len(text)), finder.in_deck, flag("effect"))
    if not (effect.steps or effect.makes or effect.stays or effect.cost):
        raise OptionError(f"{flag('effect')} {quoted(text)} does nothing.", STEPS)
    return effect


def _can(find: Callable[[str], NamedCards], text: str) -> bool:
    try:
        find(text)
    except DeckOddsError:
        return False
    return True


def _meant(word: str) -> str:
    return did_you_mean(word, {each: each for each in _USAGE}) if word else ""


def read_steps(
    effect: Effect,
    spot: Spot,
    find: Callable[[str], NamedCards],
    option: str,
    *,
    may_lack_cards: bool = False,
) -> None:
    """Add the steps of a text to an effect. `find` looks up the cards that a step names.

    With `may_lack_cards`, a step that names cards which the deck lacks finds nothing.
    """
    text = spot.text
    commas = list(_COMMA.finditer(text, spot.start))
    _MOST_STEPS.check(len(commas) + 1, option)
    starts = [spot.start, *[comma.end() for comma in commas]]
    stops = [*[comma.start() for comma in commas], len(text.rstrip(" ,;."))]
    pieces: list[Spot] = []
    for start, stop in zip(starts, stops, strict=True):
        piece = Spot(text, start, start + len(text[start:stop].rstrip()))
        # In `search tutor; land`, the second word is one more name.
        search = pieces and re.match(r"search\s+", str(pieces[-1]), re.IGNORECASE)
        if search and _can(find, text[pieces[-1].start + search.end() : piece.stop]):
            piece = Spot(text, pieces.pop().start, piece.stop)
        pieces.append(piece)
    for piece in pieces:
        _StepReader(effect, piece, find, option, may_lack_cards).read()


class _StepReader(NamedTuple):
    effect: Effect
    spot: Spot
    find: Callable[[str], NamedCards]
    option: str
    may_lack_cards: bool

    def read(self) -> None:
        shapes: dict[str, Callable[..., str]] = {
            rf"(draw|banish|mill|scry|surveil|discard|put\s+back)\s+{_NUMBER}": self._counted,
            r"(discard|shuffle|bottom)\s+hand": self._whole_hand,
            rf"look\s+(?:at\s+)?{_NUMBER},?\s+keep\s+{_NUMBER}(?:\s+of\s+(\S.*))?": self._look,
            r"(discard|shuffle)\s+rest": self._rest,
            r"search\s+(\S.*)": self._search,
            r"land\s+(tapped|to\s+hand)": self._land,
            r"cost\s+([^\s,;][^,;]*)": self._cost,
            rf"makes\s+(?:{_NUMBER}\s*)?([a-z]+)": self._makes,
            r"stays": self._stays,
            r"once(?:\s+(?:a|per)\s+turn)?": self._once,
            r"once\s+(?!(?:a|per|each|every)\b)(\w[\w -]*?)(?:\s+(?:a|per)\s+turn)?": self._once,
            r"no\s+draws": self._no_draws,
            rf"from\s+turn\s+{_NUMBER}": self._from_turn,
        }
        for shape, add in shapes.items():
            if match := re.fullmatch(shape, str(self.spot), re.IGNORECASE | re.DOTALL):
                self.effect.words.append(add(*match.groups()))
                return
        first, *others = re.split(r"[,;]", str(self.spot))
        word = "".join((others or [first])[0].split()[:1]).lower()
        fix = f"Write {_USAGE[word]}." if word in _USAGE else f"{_meant(word)} {STEPS}".strip()
        raise self._refusal(f"{quoted(self.spot)} is not a step.", fix)

    def _refusal(self, message: str, fix: str = "") -> OptionError:
        return OptionError(f"{self.option}: {message}", fix, self.spot)

    def _depth(self, digits: str, keep: int = 1) -> int:
        if not 1 <= keep <= int(digits):
            raise self._refusal(
                "A step takes at least one card, and keeps no more than it looks at."
            )
        limits.CARDS.check(int(digits), "This step", self.spot)
        return int(digits)

    def _cards(self, text: str) -> NamedCards:
        try:
            found = self.find(text)
        except (DeckError, QuestionError) as error:
            if self.may_lack_cards and "," not in text:
                self.effect.lacking.append(text)
                return NamedCards(0, text)
            fix = f"{marked(error.fix)}\n{STEPS}" if "," in text else error.fix
            raise type(error)(error.message, fix, error.spot) from None
        self.effect.sought[found.label] = found.cards
        return found

    def _counted(self, verb: str, digits: str) -> str:
        step = Step(" ".join(verb.lower().split()), self._depth(digits))
        self.effect.steps.append(step)
        return f"{step.kind} {step.number}"

    def _whole_hand(self, verb: str) -> str:
        self.effect.steps.append(Step(f"{verb.lower()} hand"))
        return f"{verb.lower()} hand"

    def _look(self, digits: str, keep: str, among: str | None) -> str:
        found = self._cards(among) if among else None
        step = Step(
            "look", self._depth(digits, int(keep)), int(keep), found.cards if found else None
        )
        self.effect.steps.append(step)
        return f"look {step.number} keep {step.takes}" + (f" of {found.label}" if found else "")

    def _rest(self, verb: str) -> str:
        steps, words = self.effect.steps, f"{verb.lower()} rest"
        if not self.effect.words or not self.effect.words[-1].startswith("look"):
            fix = f"Put it right after one: look 3 keep 1, {words}."
            raise self._refusal(f"{words} is for the cards that a look does not keep.", fix)
        steps[-1] = steps[-1]._replace(rest="shuffle" if words == "shuffle rest" else "graveyard")
        return words

    def _search(self, text: str) -> str:
        to: Literal["hand", "play"] = "hand"
        to_play = re.fullmatch(r"(.*\S)\s+to\s+play", text, re.IGNORECASE | re.DOTALL)
        if to_play and not _can(self.find, text):
            text, to = to_play[1], "play"
        found = self._cards(text)
        self.effect.steps.append(Step("search", cards=found.cards, to=to))
        return f"search {found.label}" + (" to play" if to == "play" else "")

    def _land(self, where: str) -> str:
        is_tapped = where.lower() == "tapped"
        self.effect.steps.append(Step("search", to="tapped" if is_tapped else "hand"))
        return "land tapped" if is_tapped else "land to hand"

    def _cost(self, text: str) -> str:
        if self.effect.cost is not None:
            raise self._refusal("A card has one cost.", "Write all of it at once, like cost 2UU.")
        if not read_cost(text):
            raise self._refusal(f"{quoted(text)} is not a cost.", "Write it like 1U, or {1}{W/U}.")
        self.effect.cost = "".join(text.upper().split())
        return f"cost {self.effect.cost}"

    def _makes(self, digits: str | None, letters: str) -> str:
        colours = "WUBRG" if letters.lower() == "any" else letters.upper()
        if not set(colours) <= set(MANA):
            fix = "Use the letters WUBRG, C for colourless and S for snow, or the word any."
            raise self._refusal(f"{quoted(letters)} is not mana.", fix)
        if len(set(colours)) < len(colours):
            fix = f"Write makes 2 {colours[0]} for two, or makes G, makes U for one of each."
            raise self._refusal("The letters after makes are the choices for one mana.", fix)
        count = int(digits or 1)
        if not count:
            raise self._refusal("A card makes at least one mana.", "Leave the step out.")
        _MOST_MANA.check(len(self.effect.makes) + count, "This effect", self.spot)
        self.effect.makes += [Mana(colours)] * count
        return f"makes {colours}" if count == 1 else f"makes {count} {colours}"

    def _stays(self) -> str:
        self.effect.stays = True
        return "stays"

    def _once(self, group: str = OWN_GROUP) -> str:
        self.effect.groups.append(fold(group))
        return f"once {group.lower()}".strip()

    def _no_draws(self) -> str:
        self.effect.no_draws = True
        return "no draws"

    def _from_turn(self, digits: str) -> str:
        if not int(digits):
            raise self._refusal("The first turn is turn 1.")
        _LATEST_TURN.check(int(digits), "This step", self.spot)
        self.effect.from_turn = max(self.effect.from_turn, int(digits))
        return f"from turn {int(digits)}"
