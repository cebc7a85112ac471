"""Every whole reading of a sentence."""

import re
from collections.abc import Sequence
from dataclasses import replace

from deckodds.model.errors import QuestionError, Spot, UnknownWordError, guessing, leading_to
from deckodds.model.names import did_you_mean, nearest
from deckodds.model.option_names import escape_marks, flag
from deckodds.model.wording import listed, quoted
from deckodds.question.english import bridge, phrasebook, poker, trading_cards
from deckodds.question.english.advice import Adviser
from deckodds.question.english.asides import without_asides
from deckodds.question.english.clauses import Sentence, sentence_of
from deckodds.question.english.idle import IDLE
from deckodds.question.english.items import Item, items_of
from deckodds.question.english.nouns import joined_nouns
from deckodds.question.english.parts import (
    ANY,
    COMMA,
    NONE,
    Amount,
    Choices,
    Cue,
    Fact,
    Group,
    Noun,
    Part,
    flat,
    is_cue,
    misplaced,
    setting,
)
from deckodds.question.english.scanning import Scanner
from deckodds.question.english.sketches import sketch
from deckodds.question.english.writing import Writer
from deckodds.question.lexer import typed
from deckodds.question.parser import is_in_symbols
from deckodds.question.rewording import MOST_READINGS, Rewording, Situation

_MOST_TRIED = 24
_ASIDES = ("option", "games", "ask", "stop")


def readings_of(text: str, situation: Situation) -> list[Rewording]:
    """The readings, likeliest first. Raises QuestionError if there is none."""
    reader = _Reader(Spot(text, 0, len(text)), situation)
    try:
        found, problem = reader.readings(), None
    except QuestionError as error:
        found, problem = [], error
    adviser = Adviser(reader.said, reader.flat, situation, reader.condition)
    if lead := adviser.lead(is_answered=bool(found)):
        raise leading_to(QuestionError(lead.message), lead.command, lead.options)
    if problem:
        raise problem
    return found


def has_english(text: str, situation: Situation) -> bool:
    """Whether a text that has no reading is a sentence, and not a slip in symbols."""
    said = Scanner(Spot(text, 0, len(text)), situation).said
    words = re.findall("[a-z]+", said)
    has_symbols = re.search(r"[<>=[]|\w\(|^\(|\.\.", text) or len(words) < 2
    plain = IDLE - {"in", "by", "on", "of", "given", "deck"}
    return not has_symbols or any(word in (*plain, "odds", "chance", "a") for word in words)


def in_brackets(text: str, situation: Situation) -> str:
    """A test of one card that has English between its brackets, in symbols."""
    reader = _Reader(Spot(text, 1, len(text) - 1), situation, is_test=True)
    return f"[{reader.card_test(Choices({}))}]"


class _Reader:
    def __init__(self, spot: Spot, situation: Situation, *, is_test: bool = False) -> None:
        self._is_test = is_test  # Whether it stands between brackets.
        self._spot, self._situation, self._lexicon = spot, situation, situation.lexicon
        scanner, game = Scanner(spot, situation), situation.lexicon.game
        if game.seats:
            own = bridge.phrases(situation, scanner.said)
        elif self._lexicon.catalog.decks[0].built_in or game.name == "poker":
            own = poker.phrases(situation)
        else:
            own = trading_cards.phrases(situation, scanner.said)
        if self._lexicon.catalog.decks[0].built_in:
            own = {**own, **poker.OF_ONE_SUIT}
        self.said, self._parts = (
            scanner.said,
            scanner.parts({**phrasebook.general(situation), **own}),
        )
        self.flat = list(flat(self._parts))
        self._parts = without_asides(self._parts)

    def readings(self) -> list[Rewording]:
        if found := self._in_symbols():
            return [found]
        self._check_known(list(flat(self._parts)))
        readings: dict[str, Rewording] = {}
        waiting, tried, problems = [Choices({})], [], []
        while waiting and len(tried) < _MOST_TRIED and len(readings) < MOST_READINGS:
            choose = waiting.pop(0)
            try:
                reading = self._reading(choose)
                readings.setdefault(repr((reading.texts, reading.options, reading.games)), reading)
            except QuestionError as error:
                problems.append(error)
            tried.append(choose.made)
            waiting += [each for each in choose.next_ones() if each.made not in tried]
        if not readings:
            raise problems[0]
        return list(readings.values())

    def _in_symbols(self) -> Rewording | None:
        """A question in symbols keeps its meaning when `on the draw`, or the like, stands by it."""
        parts, text = list(self._parts), self._spot.text
        asides = []
        for end in (0, -1):
            while parts and (is_cue(parts[end], *_ASIDES) or parts[end] == Cue("join", ",")):
                asides.append(parts.pop(end))
        cues = [part for part in asides if isinstance(part, Cue)]
        start = max(
            [p.spot.stop for p in cues if parts and p.spot.stop <= parts[0].spot.start], default=0
        )
        stop = min(
            [
                p.spot.start
                for p in cues
                if p.spot.start >= start and parts and p.spot.start >= parts[-1].spot.stop
            ],
            default=len(text),
        )
        rest = text[start:stop].strip()
        has_symbols = re.search(r"[<>=[(]", rest) or not any(cue.kind == "ask" for cue in cues)
        is_plain = all(
            cue.value[0] == "on_the_draw" for cue in cues if cue.kind == "option"
        ) or re.search("[<>=]", rest)
        if not (
            cues
            and rest
            and has_symbols
            and is_plain
            and is_in_symbols(Spot(rest, 0, len(rest)), self._lexicon)
        ):
            return None
        if not re.search("[<>=(]", rest):
            return None
        return self._reworded(
            rest, Sentence(settings=[c for c in cues if c.kind in ("option", "games")]), {}, []
        )

    def _check_known(self, parts: Sequence[Part]) -> None:
        unknown = [part.spot for part in parts if is_cue(part, "unknown")]
        if not unknown:
            return
        spot, known = unknown[0], self._lexicon.catalog.words
        names = listed(dict.fromkeys(map(quoted, unknown)), most=4)
        message = f"The words {names} are" if " and " in names else f"The word {names} is"
        fix = did_you_mean(str(spot), known) or (
            f"If it is a kind of card, add #{escape_marks(str(spot))} to those lines of the list, "
            f"or use {flag('tag')}. If not, ask in other words."
        )
        error = UnknownWordError(f"{message} not understood here.", fix, spot)
        raise guessing(error, [spot.replaced(typed(name)) for name in nearest(str(spot), known)])

    def _joined(self, parts: Sequence[Part], choose: Choices) -> list[Part]:
        found: list[Part] = []
        for part in parts:
            if isinstance(part, Group):
                part = replace(part, parts=tuple(self._joined(part.parts, choose)))
            elif isinstance(part, Cue) and part.kind == "test":
                part = self._tested(part, choose)
            found.append(part)
        return joined_nouns(found, self._lexicon, choose, is_test=self._is_test)

    def _tested(self, cue: Cue, choose: Choices) -> Part:
        """Brackets or a function, with English inside."""
        name, inside = cue.value
        test = _Reader(inside, self._situation, is_test=True).card_test(
            choose, has_arguments=bool(name)
        )
        if name in ("has", "cast"):
            return Fact(f"{name}({test})", spot=cue.spot)
        if name:
            return Noun(f"{name}({test})", "number", spot=cue.spot)
        return Noun(test, "kind", self._lexicon.catalog.everything, is_compound=True, spot=cue.spot)

    def card_test(self, choose: Choices, *, has_arguments: bool = False) -> str:
        self._check_known(self.flat)
        parts = [Cue("argument") if has_arguments and p == COMMA else p for p in self._parts]
        return self._test(self._joined(parts, choose))

    def _test(self, parts: Sequence[Part]) -> str:
        words = []
        for part in parts:
            if isinstance(part, Noun) and part.test:
                words.append(f"({part.test})" if part.is_compound and parts[1:] else part.test)
            elif isinstance(part, Group):
                words.append(f"({self._test(part.parts)})")
            elif isinstance(part, Cue) and part.kind == "join" and part.value != "vs":
                words.append("or" if part.value == "or" else "and")
            elif is_cue(part, "argument"):
                words.append(",")
            elif isinstance(part, Cue) and part.kind == "attribute":
                words.append("mv" if part.value == "mana" else part.value)
            elif part == NONE or is_cue(part, "not"):
                words.append("not")
            elif part not in (ANY, Cue("verb", ""), Cue("either")):
                raise misplaced(part, "Between brackets, say what one card is.")
        return " ".join(words).replace(" ,", ",")

    def condition(self, parts: Sequence[Part], about: Noun | None) -> str:
        """The likeliest reading of some of the parts."""
        self._check_known(parts)
        choose = Choices({})
        sentence = Sentence(asked=items_of(self._joined(parts, choose), about), asks={"ask"})
        if not sentence.asked:
            raise misplaced(parts[0] if parts else ANY)
        return Writer(sentence, self._situation, choose).question()

    def _reading(self, choose: Choices) -> Rewording:
        parts = self._joined(self._parts, choose)
        sentence = sentence_of(parts, self._spot, self._situation)
        if self._lexicon.game.name == "poker":
            poker.arrange(sentence)
        self._complete_the_hand(sentence)
        self._settle(sentence, choose)
        sketch(sentence, self._situation)
        writer = Writer(sentence, self._situation, choose)
        text = writer.question()
        if tags := ["=".join(p.tag) for p in self.flat if isinstance(p, Noun) and p.tag]:
            writer.options["tag"] = list(dict.fromkeys(tags))
        taken = [
            p
            for p in flat(self._parts)
            if p.says not in ("", "{}") and not getattr(p, "others", ())
        ]
        notes = [f"Took {quoted(part.spot)} to mean {part.says}." for part in taken]
        return self._reworded(text, sentence, writer.options, [*notes, *writer.notes])

    def _complete_the_hand(self, sentence: Sentence) -> None:
        """Lands that are named one by one are all the lands in the hand."""
        lands = self._lexicon.cards_of("land") if self._lexicon.is_cards("land") else 0
        named = [item for item in sentence.known if item.noun and item.noun.cards & lands]
        counts = [item.amount or ANY for item in named]
        are_cards = all(
            i.noun and i.noun.kind == "card" and i.join != "or" and not i.negation for i in named
        )
        asks_lands = any(
            not i.noun or i.noun.cards & lands or i.action == "cast" for i in sentence.asked
        )
        if (
            named
            and are_cards
            and asks_lands
            and all(each.sign in ("any", "bare") for each in counts)
        ):
            total = Amount("==", (sum(max(each.values, default=1) for each in counts),))
            sentence.known.append(
                Item(Noun("land", "kind", lands), [total], "and", times=named[0].times)
            )

    def _settle(self, sentence: Sentence, choose: Choices) -> None:
        """Turn the settings that could be read in two ways into options."""
        if sentence.asked[1:] and all(
            getattr(item.subject, "given", "") for item in sentence.asked
        ):
            sentence.asked = [choose("split", *sentence.asked)]  # They are listed to be compared.
        if sentence.setting("sides"):
            ways = (
                setting("on_the_draw", False, "on the play"),
                setting("on_the_draw", True, "on the draw"),
            )
            sentence.settings.append(choose("side", *ways))
        if not (cue := sentence.setting("mulliganed")):
            return
        fresh = Cue(
            "note", f"Going to {cue.value} cards, you see a fresh seven: this counts those."
        )
        if sentence.known:
            fresh = Cue("note", "The cards put on the bottom are taken to be none of those named.")
        digging = setting("down_to", cue.value, f"with mulligans down to {cue.value}")
        is_past = sentence.known or re.search(r"ed\b", str(cue.spot))
        sentence.settings.append(fresh if is_past else choose(cue.spot, digging, fresh))

    def _reworded(
        self, text: str, sentence: Sentence, own: dict[str, object], notes: list[str]
    ) -> Rewording:
        options, words = dict(own), []
        for cue in sentence.settings:
            if cue.kind == "note":
                notes.append(cue.value)
            elif cue.kind == "option":
                name, value, phrase = cue.value
                if options.setdefault(name, value) != value:
                    raise misplaced(cue, "Ask about one of them at a time.")
                words += [phrase] if phrase else []
        games = None
        if cue := sentence.setting("games"):
            is_never = any(item.negation or item.amount == NONE for item in sentence.asked)
            least, played = cue.value
            games = (played if is_never else 1) if least is None else least, played
            words.append(f"in at least {games[0]} of {played} games")
            if not 0 < games[0] <= played:
                raise misplaced(cue)
        is_whole = set(options) <= {"on_the_draw", "mulligans", "down_to"}
        typed_as = " ".join([text, *dict.fromkeys(words)]) if is_whole else ""
        return Rewording(
            {self._spot.text: text},
            options,
            tuple(dict.fromkeys(notes)),
            games,
            typed_as,
            sentence.is_inferred,
        )
