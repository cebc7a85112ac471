"""Cutting a sentence into words, each in the one spelling that the phrasebooks use."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from deckodds.question.lexer import KEYWORDS, Token
from deckodds.question.lexicon import Lexicon

_CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
fourteen fifteen sixteen seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
_ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth
twentieth""".split()  # noqa: SIM905
_SAME = {
    "not": "dont doesnt didnt wont cant cannot isnt arent wasnt havent hasnt hadnt wouldnt "
    "couldnt werent aint never !",
    "i": "im ive id ill me",
    "you": "u youre youve youll",
    "we": "us weve",
    "my": "your ur",
    "a": "an",
    "what": "whats wat",
    "with": "w",
    "and": "& && plus",
    "or": "/ || nor",
    "vs": "versus",
    "color": "colour",
    "colors": "colours",
    "mulligan": "mull muligan mulligain mully",
    "mulligans": "mulls",
    "mulliganing": "mulling mulliganning",
    "mulliganed": "mulled mulliganned",
    ">=": "≥ =>",
    "<=": "≤ =<",
    "==": "=",
    "!=": "≠ <>",
    "-": "– — − ..",
    "number": "#",
    "30": "thirty",
    "40": "forty",
    "50": "fifty",
    "60": "sixty",
}
_SPELLINGS = {
    **{word: usual for usual, words in _SAME.items() for word in words.split()},
    **{word: str(value) for value, word in enumerate(_CARDINALS)},
    **{word: f"{value}th" for value, word in enumerate(_ORDINALS)},
}
# A slip is mended only towards these, so that no unknown word can turn into one that is ignored.
_OFTEN_MISTYPED = """probability likelihood likely chance chances percent percentage opening opener
starting mulligan mulligans average drawing getting having hitting seeing exactly without
commander prized""".split()  # noqa: SIM905

_LETTER = r"[\w♠♥♦♣♤♡♢♧♀♂\u0300-\u036f\ufe0f]"
_WORD = re.compile(
    rf"""(?P<quoted>["“”„][^"“”\n]*["“”])
      | w/o\b | w/ | {_LETTER}+(?:['’]{_LETTER}+|(?<=\d)\.\d+)*
      | [<>=!]= | =[<>] | <> | && | \|\| | \.\.+ | [?!]{{2,}} | [^\s"'“”‘’„\ufeff\u200b]""",
    re.VERBOSE | re.IGNORECASE,
)


class Word(NamedTuple):
    token: Token  # As it was typed, for finding names.
    usual: str


def words_of(text: str, start: int, stop: int, lexicon: Lexicon) -> Iterator[Word]:
    for match in _WORD.finditer(text, start, stop):
        typed, (first, last) = match[0], match.span()
        if match["quoted"] and lexicon.knows(typed[1:-1]):
            yield Word(Token("text", typed[1:-1], first, last), '"')
        elif match["quoted"]:
            yield from words_of(text, first + 1, last - 1, lexicon)
        elif (run := re.fullmatch(r"(\d+|turn)([a-z]{4,}|(?<=n)\d+)", typed.lower())) and (
            not lexicon.knows(typed) and not re.fullmatch("[wubrgc]+", run[2])
        ):
            for span in ((first, first + run.end(1)), (first + run.end(1), last)):
                yield from words_of(text, *span, lexicon)
        elif (
            len(typed) == 1
            and unicodedata.category(typed) in ("So", "Sk", "Mn", "Cf")
            and not re.match(_LETTER, typed)
        ):
            continue  # A smiley, or the like.
        elif (
            (less := re.fullmatch("(.+)less", typed.lower()))
            and lexicon.meant(less[1])
            and not lexicon.knows(typed)
        ):
            yield Word(Token("word", "no", first, first), "no")
            yield from words_of(text, first, first + less.end(1), lexicon)
        elif typed != "-" or not _is_hyphen(text[first - 1 : first], text[last : last + 1]):
            usual = _usual(typed, is_last=not text[last : last + 1].strip())
            yield Word(Token(_kind(typed), typed, first, last), usual)


def _is_hyphen(before: str, after: str) -> bool:
    return before.isalnum() and after.isalnum() and not (before + after).isdigit()


def _kind(typed: str) -> str:
    if typed.lower() in KEYWORDS:
        return typed.lower()
    if re.match(_LETTER, typed):
        return "number" if typed.isdecimal() else "word"
    return "opens" if typed == "(" else typed


def _usual(typed: str, *, is_last: bool) -> str:
    word = re.sub("['’]", "", typed.lower()).rstrip("/") or "/"
    if (
        word[0] in "?!"
        and (is_last or word[1:])
        and word != "!="
        or word.startswith("...")
        or word == ".."
        and is_last
    ):
        return "."
    if nth := re.fullmatch("([0-9]+)(?:st|nd|rd|th)", word):
        return f"{nth[1]}th"
    return "without" if word == "w/o" else _SPELLINGS.get(word, word)


def slips_for(word: str, known: list[str]) -> list[str]:
    """The known words that differ from this one by a letter or two, nearest first."""

    def is_slip(other: str) -> bool:
        same = sum(block.size for block in SequenceMatcher(None, word, other).get_matching_blocks())
        return word[0] == other[0] and max(len(word), len(other)) - same <= 2

    return list(filter(is_slip, get_close_matches(word, known, cutoff=0.83))) if word[4:] else []


def respelt(word: str) -> str:
    """A common word of questions, for a slip of it. Any other word is left as it is."""
    return word if word.startswith("chang") else next(iter(slips_for(word, _OFTEN_MISTYPED)), word)
