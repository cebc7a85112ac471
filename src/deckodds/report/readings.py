"""The readings of a question that could mean several things, together."""

from collections.abc import Sequence

from deckodds.model.option_names import Spelling, spell
from deckodds.model.results import Chance, Distribution, Result
from deckodds.model.wording import printable
from deckodds.report import render
from deckodds.report.blocks import Headline, Line


def brief(result: Result, spelling: Spelling) -> tuple[str, str] | None:
    """The figure and the question in words, if the result is one chance or one mean."""
    headline, *others = render.blocks_of(result, spelling, explain=False)
    lines = [block.text for block in others if isinstance(block, Line)]
    if not (isinstance(result, Chance | Distribution) and isinstance(headline, Headline)):
        return None
    figure = headline.figure + (", simulated" if result.method == "simulated" else "")
    words = next(line for line in lines if not line.startswith(("at least one:", "upper")))
    return figure, words.removeprefix("the number of ") if "%" in figure else words


def as_lines(results: Sequence[Result], spelling: Spelling) -> list[str]:
    """A line for each reading, or its whole short answer if it has more than one figure."""
    briefs = list(filter(None, [brief(result, spelling) for result in results]))
    notes = [render.notes_of(result) for result in results]
    shared = [note for note in notes[0] if all(note in each for each in notes)]
    lines = []
    for at, result in enumerate(results):
        if len(briefs) == len(results):
            figure, words = briefs[at]
            lines.append(f"  {figure:>{max(len(each) for each, _ in briefs)}}   {printable(words)}")
        else:
            lines += ["", *render.as_text(result, spelling=spelling).splitlines()]
        lines += [f"    {_noted(note, spelling)}" for note in notes[at] if note not in shared]
    return [*lines, *[_noted(note, spelling) for note in shared]]


def _noted(note: str, spelling: Spelling) -> str:
    return f"Note: {printable(spell(note, spelling))}"
