"""Setups: files that keep options and named questions beside a deck list.

This is a stored format. A later version may add keys, but must still read what version 1 reads.
"""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from deckodds.model import limits
from deckodds.model.errors import OptionError
from deckodds.model.frozen import Frozen
from deckodds.model.names import did_you_mean, fold
from deckodds.model.option_names import flag
from deckodds.model.toml_files import read_toml
from deckodds.model.wording import listed, quoted
from deckodds.options import kinds
from deckodds.options.kinds import Source
from deckodds.options.request import Option

VERSION = 1

# The options that a setup may hold. A command that lacks one of the first group says so.
_CHANGE_ANSWERS = (
    *("game", "size", "tag", "commander", "cards"),
    *("hand", "turn", "on_the_draw", "pile", "hold", "gone", "replace", "no_redraw"),
    *("keep", "down_to", "bottom", "keep_cards", "mulligans", "effect", "goldfish"),
)
KEYS = (
    *_CHANGE_ANSWERS,
    *("let", "turns", "vary", "fill", "candidates", "swap"),
    *("method", "budget", "trials", "precision", "seed"),
)
_EXAMPLE = 'Write a line for each option, with text in straight quotes: game = "magic"'
_ALIASES = {"second": "on_the_draw"}
# An option that is given directly also wins over these in the setup, which would contradict it.
Rivals = Mapping[str, tuple[str, ...]]
RIVALS: Rivals = {
    "turn": ("turns",),
    "turns": ("turn",),
    "method": ("trials", "precision", "seed", "budget"),
    "trials": ("precision",),
    "precision": ("trials",),
    "other": ("swap",),
    "swaps": ("vary", "fill", "candidates"),
    "vary": ("candidates",),
    "mana_base": ("vary", "let"),
}


class Setup(Frozen):
    options: Mapping[str, Any]  # As the file has them: each command checks those that it takes.
    questions: Mapping[str, str]  # By name, in the file's order.
    # These are set once the setup is joined to a command's own options.
    used: frozenset[str] = frozenset()  # The options whose values came from the setup alone.
    unused: tuple[str, ...] = ()  # Those that would change an answer, but the command lacks.
    definitions: frozenset[str] = frozenset()  # The names that its `let` defines.
    asked: str = ""  # The name of the question, if one was asked by name.


class SetupSource(kinds.FileText):
    """A setup: on the command line its path, and elsewhere its text or a Path."""

    def parse(self, value: Any, source: Source) -> Any:
        if isinstance(value, Setup):
            return value
        text = super().parse(value, source)
        is_file = isinstance(value, os.PathLike) or (source.files and value != "-")
        if not is_file and "\n" not in text and text.strip().lower().endswith(".toml"):
            raise OptionError(
                f"{flag('setup')}: {quoted(text)} is the name of a file, not its text.",
                "Give the text itself. In Python, a Path is read as a file.",
            )
        return read_setup(text, Path(value).expanduser().parent if is_file else None)


def read_setup(text: str, folder: Path | None = None) -> Setup:
    """The setup in a text. `folder` is where its file is, if it came from one."""
    limits.QUESTION_BYTES.check(len(text), flag("setup"))
    table = read_toml(text, name=f"The {flag('setup')} file", version=VERSION, example=_EXAMPLE)
    options: dict[str, Any] = {}
    for key, value in table.items():
        name = key.replace("-", "_")
        name = _ALIASES.get(name, name)
        if name == "questions":
            continue
        if name not in KEYS:
            known = {fold(each): each for each in (*KEYS, "questions")}
            fix = did_you_mean(key, known) or f"It may have {listed(known.values(), most=40)}."
            raise _refusal(f"a setup has no option {quoted(key)}.", fix)
        if name in options:
            raise _refusal(f"{name} is given twice, once as {quoted(key)}.", "Keep one.")
        options[name] = value
    if "cards" in options:
        options["cards"] = _beside(folder, options["cards"])
    return Setup(options=options, questions=_questions(table.get("questions", {})))


def _beside(folder: Path | None, path: object) -> Path:
    """A path in a setup. Text may come from the network, so only a file can name another."""
    if folder is None:
        fix = "Take that line out, or give the setup as a file."
        raise _refusal("a setup that is given as text cannot name a file of cards.", fix)
    if not isinstance(path, str):
        raise _refusal("cards must be the path of a file.", 'Write cards = "cards.json"')
    return folder / os.path.expanduser(path)  # noqa: PTH111 (Path.expanduser can raise.)


def _questions(table: object) -> dict[str, str]:
    fix = 'Under [questions], write a line for each: keepable = "2 to 4 lands"'
    if not isinstance(table, dict):
        raise _refusal("questions must be a table.", fix)
    limits.ROWS.check(len(table), flag("setup"))
    seen = set()
    for name, text in table.items():
        if not isinstance(text, str) or not text.strip() or not name.strip():
            moved = " Options go above [questions]." if name.replace("-", "_") in KEYS else ""
            raise _refusal(f"{quoted(name)} is not a name with a question.{moved}", fix)
        if fold(name) in seen:
            raise _refusal(f"two questions are called {quoted(name)}.", "Rename one.")
        seen.add(fold(name))
    return {name: text.strip() for name, text in table.items()}


def _refusal(message: str, fix: str) -> OptionError:
    return OptionError(f"{flag('setup')}: {message}", fix)


def with_setup(
    given: Mapping[str, Any], options: Mapping[str, Option], rivals: Rivals
) -> dict[str, Any]:
    """A command's parsed options, completed from the setup among them."""
    setup: Setup = given["setup"]
    beaten = {rival for name in given for rival in rivals.get(name, ())}
    stored = {
        name: options[name].kind.parse(value, Source(f"{flag('setup')}: {name}", files=False))
        for name, value in setup.options.items()
        if name in options and name not in beaten
    }
    found = stored | dict(given)
    for name in stored.keys() & given.keys():
        if options[name].kind.repeats:
            found[name] = _added(options[name], stored[name], given[name])
    asked = ""
    for key in ("question", "goal"):
        for name, text in setup.questions.items() if key in given else ():
            if given[key].strip() == name or _is_spelling_of(given[key], name):
                asked, found[key] = name, text
    found["setup"] = replace(
        setup,
        used=frozenset(stored.keys() - given.keys()),
        unused=tuple([n for n in setup.options if n in _CHANGE_ANSWERS and n not in options]),
        definitions=frozenset(name for name, _ in stored.get("let", ())),
        asked=asked,
    )
    return found


def _is_spelling_of(text: str, name: str) -> bool:
    """Whether a text is a name in another case, or with other spaces. `[ramp]` is not `ramp`."""
    return fold(text) == fold(name) and all(c.isalnum() or c in " _-'’" for c in text.strip())


def _added(option: Option, stored: tuple[Any, ...], given: tuple[Any, ...]) -> tuple[Any, ...]:
    """Both lists of a repeatable option. Of two entries for the same thing, the given one wins."""

    def subject(entry: Any) -> object:
        if option.name == "effect":
            return fold(entry.rpartition(":")[0])
        if isinstance(entry, tuple) and getattr(option.kind, "unique", True):
            return fold(str(entry[0]))
        return entry

    replaced = [subject(entry) for entry in given]
    return (*[entry for entry in stored if subject(entry) not in replaced], *given)
