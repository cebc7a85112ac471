"""Every whole reading of a sentence."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from deckodds.model.errors import QuestionError, Spot, UnknownWordError, guessing, leading_to
from deckodds.model.names import did_you_mean, nearest
from deckodds.model.option_names import escape_marks, flag
from deckodds.model.wording import listed, quoted
from deckodds.question.english import advice, bridge, phrasebook, poker, streets, trading_cards
from deckodds.question.english.asides import without_asides
from deckodds.question.english.changes import Said
from deckodds.question.english.clauses import Sentence, sentence_of
from deckodds.question.english.idle import IDLE
from deckodds.question.english.items import items_of
from deckodds.question.english.nouns import as_a_test, joined_nouns
from deckodds.question.english.parts import (
    COMMA,
    NONE,
    OPENING,
    Choices,
    Cue,
    Fact,
    Group,
    Noun,
    Part,
    Phrasebook,
    Time,
    flat,
    is_cue,
    misplaced,
)
from deckodds.question.english.scanning import Scanner
from deckodds.question.english.sketches import sketch
from deckodds.question.english.unsaid import fill_in
from deckodds.question.english.writing import Writer
from deckodds.question.lexer import typed
from deckodds.question.parser import is_in_symbols
from deckodds.question.rewording import MOST_READINGS, Rewording, Situation

_MOST_TRIED = 24  # Of the ways through a sentence's choices.
_SAID_IN_WORDS = {"on_the_draw", "mulligans", "down_to"}
_PLAINLY_ENGLISH = (IDLE | {"odds", "chance", "a"}) - {"in", "by", "on", "of", "given", "deck"}


def readings_of(text: str, situation: Situation) -> list[Rewording]:
    """The readings, likeliest first. Raises QuestionError if there is none."""
    reader = _Reader(Spot(text, 0, len(text)), situation)
    try:
        found, problem = reader.readings(), None
    except QuestionError as error:
        found, problem = [], error
    if lead := advice.lead_for(reader.said, is_answered=bool(found)):
        raise leading_to(QuestionError(lead.message), *lead)
    if problem:
        raise problem
    return found


def has_english(text: str) -> bool:
    """Whether a text that has no reading is a sentence, and not a slip in symbols."""
    words = re.findall(r"[^\W\d]+", re.sub("= *A\\b", "=", text).lower())
    has_symbols = re.search(r"[<>=[]|\w\(|^[(@]|\.\.|in \w+\+\w|in cards", text) or not words[1:]
    return not has_symbols or not _PLAINLY_ENGLISH.isdisjoint(words)


def in_brackets(text: str, situation: Situation) -> str:
    """A test of one card that has English between its brackets, in symbols."""
    return f"[{_Reader(Spot(text, 1, len(text) - 1), situation).as_a_test(Choices({}))}]"


def _phrases(situation: Situation, words: str) -> Phrasebook:
    game, is_pack = situation.lexicon.game, situation.lexicon.catalog.decks[0].built_in
    if game.seats:
        own = {**bridge.phrases(words), **poker.OF_ONE_SUIT}
    elif is_pack or game.name == "poker":
        own = {**poker.PHRASES, **poker.OF_ONE_SUIT}
    else:
        own = {**trading_cards.phrases(situation, words)}
    return {**phrasebook.general(situation, words), **own}


class _Reader:
    def __init__(self, spot: Spot, situation: Situation) -> None:
        self._spot, self._situation, self._lexicon = spot, situation, situation.lexicon
        scanner = Scanner(spot, situation)
        book = dict(_phrases(situation, scanner.said))
        if spot.start:  # Between brackets, a colour is a card's own.
            book.pop(trading_cards.BARE_COLOUR, None)
        parts = scanner.parts(book)
        parts = [OPENING if part == Time("cards", situation.hand) else part for part in parts]
        self.said = Said(scanner.said, list(flat(parts)), situation, self._condition)
        self._parts = without_asides(parts)

    def readings(self) -> list[Rewording]:
        if found := self._in_symbols():
            return [found]
        self._check_known(list(flat(self._parts)))
        readings: dict[str, Rewording] = {}
        waiting, tried, problems = [Choices({})], list[Mapping[object, int]](), []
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
        parts, start, stop = list(self._parts), 0, len(self._spot.text)
        asides = []
        while parts and _stands_by(parts[0]):
            asides.append(parts.pop(0))
            start = asides[-1].spot.stop
        while parts and _stands_by(parts[-1]):
            asides.append(parts.pop())
            stop = asides[-1].spot.start
        rest = Spot(self._spot.text, start, stop)
        if not (asides and re.search("[<>=(]", str(rest)) and is_in_symbols(rest, self._lexicon)):
            return None
        settings = [part for part in asides if isinstance(part, Cue)]
        return self._reworded(str(rest).strip(), Sentence(settings=settings))

    def _check_known(self, parts: Sequence[Part]) -> None:
        unknown = list({str(p.spot): p.spot for p in parts if is_cue(p, "unknown")}.values())
        if not unknown:
            return
        spot, known = unknown[0], self._lexicon.catalog.words
        names = listed(map(quoted, unknown), most=4)
        message = f"The words {names} are" if unknown[1:] else f"The word {names} is"
        fix = did_you_mean(str(spot), known) or (
            f"If it is a kind of card, add #{escape_marks(str(spot))} to those lines of the list, "
            f"or use {flag('tag')}. If not, ask in other words."
        )
        if not str(spot)[0].isalnum() or self._lexicon.catalog.decks[0].built_in:
            fix = did_you_mean(str(spot), known) or "Ask in other words."
        error = UnknownWordError(f"{message} not understood here.", fix, spot)
        raise guessing(error, [spot.replaced(typed(name)) for name in nearest(str(spot), known)])

    def _joined(self, parts: Sequence[Part], choose: Choices, is_test: bool = False) -> list[Part]:
        found: list[Part] = []
        for part in parts:
            if isinstance(part, Group):
                part = replace(part, parts=tuple(self._joined(part.parts, choose, is_test)))
            elif isinstance(part, Cue) and part.kind == "test":
                part = self._tested(part, choose)
            found.append(part)
        return joined_nouns(found, self._lexicon, choose, is_test=is_test)

    def _tested(self, cue: Cue, choose: Choices) -> Part:
        """Brackets or a function, with English inside."""
        name, inside = cue.value
        test = _Reader(inside, self._situation).as_a_test(choose, has_arguments=bool(name))
        if name in ("has", "cast"):
            return Fact(f"{name}({test})", spot=cue.spot)
        if name:
            return Noun(f"{name}({test})", "number", spot=cue.spot)
        return Noun(test, "kind", self._lexicon.catalog.everything, is_compound=True, spot=cue.spot)

    def as_a_test(self, choose: Choices, *, has_arguments: bool = False) -> str:
        self._check_known(self.said.parts)
        parts = [Cue("argument") if has_arguments and p == COMMA else p for p in self._parts]
        return as_a_test(self._joined(parts, choose, is_test=True))

    def _condition(self, parts: Sequence[Part], about: Noun | None) -> str:
        """The likeliest reading of some of the parts."""
        self._check_known(parts)
        choose = Choices({})
        if not (items := items_of(self._joined(parts, choose), about)):
            raise misplaced(Part())
        return Writer(Sentence(asked=items, asks={"ask"}), self._situation, choose).question()

    def _reading(self, choose: Choices) -> Rewording:
        sentence = sentence_of(self._joined(self._parts, choose), self._spot, self._situation)
        if self._lexicon.game.name == "poker":
            streets.arrange(sentence)
        fill_in(sentence, self._situation, choose)
        sketch(sentence, self._situation)
        parts = list(flat(self._parts))
        sentence.settings[:0] = [
            Cue("note", f"Took {quoted(part.spot)} to mean {part.says}.")
            for part in parts
            if part.says and not getattr(part, "others", ())
        ]
        nouns = [part for part in self.said.parts if isinstance(part, Noun)]
        tags = dict.fromkeys("=".join(noun.tag) for noun in nouns if noun.tag)
        sentence.settings += [Cue("option", ("tag", list(tags), ""))] if tags else []
        return self._reworded(Writer(sentence, self._situation, choose).question(), sentence)

    def _reworded(self, text: str, sentence: Sentence) -> Rewording:
        options, words = dict[str, object](), [text]
        for cue in (each for each in sentence.settings if each.kind == "option"):
            name, value, phrase = cue.value
            if options.setdefault(name, value) != value:
                raise misplaced(cue, "Ask about one of them at a time.")
            words += [phrase] if phrase else []
        if games := _games(sentence):
            words.append("in at least {} of {} games".format(*games))
        share = sentence.setting("target") if "position" in sentence.asks else None
        return Rewording(
            {self._spot.text: text},
            options,
            tuple(dict.fromkeys(cue.value for cue in sentence.settings if cue.kind == "note")),
            games,
            " ".join(dict.fromkeys(words)) if options.keys() <= _SAID_IN_WORDS else "",
            sentence.is_inferred,
            int(share.value[:-1]) if share else 0,
        )


def _stands_by(part: Part) -> bool:
    return part == COMMA or is_cue(part, "option", "games", "ask", "stop")


def _games(sentence: Sentence) -> tuple[int, int] | None:
    """`in 3 games` is in any of them, but `never in 3 games` is about them all."""
    if not (cue := sentence.setting("games")):
        return None
    least, played = cue.value
    if least is None:
        is_never = any(i.negation or (i.amount == NONE and not i.is_hand) for i in sentence.asked)
        least = played if is_never else 1
    if not 0 < least <= played:
        raise misplaced(cue)
    return least, played
