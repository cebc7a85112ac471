"""How `bridge deal` and `bridge run` hand out their boards to a class."""

from deckodds.model.option_names import switch
from deckodds.options import kinds
from deckodds.options.request import Request, option, refuse_together


class BoardOptions(Request):
    lin: bool = option(
        kinds.Flag(), "Print only a LIN file, for Bridge Base Online.", default=False
    )
    sheet: bool = option(
        kinds.Flag(), "Print only an HTML file of the hands, to put on paper.", default=False
    )
    rotate: bool = option(
        kinds.Flag(),
        "Turn each board one seat further than the last, so that each seat gets the key hand.",
        default=False,
    )

    def rotation_notes(self, boards: int) -> tuple[str, ...]:
        is_idle = self.rotate and boards < 2
        return (
            (f"{switch('rotate')} changed nothing: it starts at the second board.",)
            if is_idle
            else ()
        )

    def file_asked(self) -> str | None:
        """The kind of file to print, if any. Two kinds at once are refused."""
        asked = [name for name in ("pbn", "lin", "sheet") if getattr(self, name, False)]
        if len(asked) > 1:
            fix = "Each prints a whole file. For both, run it twice with the same seed."
            raise refuse_together(asked[0], asked[1], fix)
        return asked[0] if asked else None
