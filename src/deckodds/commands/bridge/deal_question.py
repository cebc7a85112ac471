"""A condition on a whole bridge deal, as `bridge deal` and `bridge tricks` take it."""

from collections.abc import Sequence
from dataclasses import replace

from deckodds.bridge.game import SEATS
from deckodds.model.errors import OptionError, QuestionError
from deckodds.model.option_names import flag
from deckodds.model.results import Reading
from deckodds.model.wording import listed
from deckodds.options.deal import DealOptions
from deckodds.table.posed_question import Posed

Named = tuple[tuple[str, str], ...]


def posed_on_seats(texts: Sequence[str], hold: Named, let: Named) -> Posed:
    if let and not texts:
        raise OptionError(f"{flag('let')} has no condition to be used in.", "Add the condition.")
    base = DealOptions.build({"deck": "standard", "game": "bridge"})
    options = replace(base, hold=hold, let=let)
    table = options.table()
    posed = Posed(texts, table, options.default_place(table), let)
    for question in posed.questions:
        if question.given:
            message = "A deal meets a condition or does not, so given has no meaning here."
            raise QuestionError(message, 'Write "and" in its place.', question.given_spot)
    for use in posed.compiled.places:
        if any(part.kind not in ("pile", "opening") for part in use.name):
            fix = f"Look at a seat: {listed([f'in {seat}' for seat in SEATS], 'or')}."
            raise QuestionError("A bridge deal has no order and no turns.", fix, use.spot)
    return posed


def reading_of(posed: Posed, lines: Sequence[str], *remarks: str) -> Reading:
    """The condition and the held cards, without the legend that `ask` gives."""
    reading = posed.reading("\n".join(lines) or "any deal", None)
    held = [line.partition("; for exactly")[0] for line in reading.deal[1:]]
    return replace(reading, terms=(), deal=(*held, *remarks))
