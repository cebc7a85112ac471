"""A setup's questions as sections of an overview, with its options spelt out."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from deckodds.commands.ask import AskRequest
from deckodds.commands.overview.topics import PlannedSection
from deckodds.model.names import fold
from deckodds.model.option_names import flag
from deckodds.options.kinds import Source
from deckodds.options.setups import Setup

# The options that say what the cards are. Every section gets these.
ABOUT_THE_LIST = ("size", "game", "commander", "tag", "cards")
_LONGEST_NAME = 8  # The words in a definition's name.


def stored(setup: Setup | None, name: str) -> Any:
    """One of a setup's options as `ask` reads it, or None."""
    if setup is None or name not in setup.options:
        return None
    source = Source(f"{flag('setup')}: {name}", files=False)
    return AskRequest.options()[name].kind.parse(setup.options[name], source)


def questions(
    setup: Setup | None, keep: tuple[tuple[int | None, str], ...]
) -> Iterator[PlannedSection]:
    """Each question, with the rules of `keep` and all else in the setup that `ask` takes."""
    if setup is None:
        return
    taken = AskRequest.options().keys() - {*ABOUT_THE_LIST, "let"}
    options = {name: value for name, value in setup.options.items() if name in taken}
    if keep:
        options["keep"] = [rule if size is None else f"{size}:{rule}" for size, rule in keep]
    for name, question in setup.questions.items():
        yield PlannedSection(name, {"question": question, **options})


def definitions(setup: Setup | None, options: Mapping[str, Any]) -> list[str]:
    """The setup's definitions that a question and its keep rules use, even through each other."""
    known = stored(setup, "let") or ()
    unused = {fold(name): text for name, text in known}
    texts = [str(options.get(name, "")) for name in ("question", "keep")]
    while texts and unused:
        texts += [unused.pop(name) for name in _names_in(texts.pop()) & unused.keys()]
    return [f"{name}={text}" for name, text in known if fold(name) not in unused]


def _names_in(text: str) -> set[str]:
    """Every run of words that could be a name, folded."""
    words = re.findall(r"\w+", text)
    lengths = range(1, _LONGEST_NAME + 1)
    return {fold(" ".join(words[at : at + n])) for at in range(len(words)) for n in lengths}
