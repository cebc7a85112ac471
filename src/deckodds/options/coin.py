"""`either_side`: a coin decides who goes first."""

from typing import ClassVar

from deckodds.model.option_names import flag
from deckodds.model.places import Part, PlaceName
from deckodds.options import kinds
from deckodds.options.choices import PolicyOptions
from deckodds.options.request import option, refuse_together
from deckodds.options.setups import RIVALS, Rivals
from deckodds.play.choices.playing import Playing
from deckodds.table.posed_question import Posed
from deckodds.table.setting import TableSetting


class CoinOptions(PolicyOptions):
    heading = "The deal"

    rivals: ClassVar[Rivals] = {**RIVALS, "either_side": ("on_the_draw", "turns")}

    either_side: bool = option(
        kinds.Flag(),
        f"A coin decides who goes first. Alone, it implies {flag('turn', '1')}.",
        default=False,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.either_side and self.on_the_draw:
            raise refuse_together("either_side", "on_the_draw", "Toss a coin, or go second.")
        if self.either_side and getattr(self, "turns", None):
            fix = f"The table shows each side. Leave it out, and give one {flag('turn')}."
            raise refuse_together("either_side", "turns", fix)

    @property
    def sides(self) -> tuple[bool, ...]:
        """For each side that the player may be on, whether it goes second."""
        return (False, True) if self.either_side else (self.on_the_draw,)

    def default_place(self, table: TableSetting) -> PlaceName | None:
        if self.either_side:
            return (Part("by turn", first=self.turn or 1),)
        return super().default_place(table)

    def playing(self) -> Playing:
        playing = super().playing()
        return playing._replace(turn=playing.turn or int(self.either_side))

    def idle_coin(self, posed: Posed) -> tuple[str, ...]:
        if not self.either_side or posed.uses_turns or posed.compiled.moves_hand_traps:
            return ()
        return (f"{flag('either_side')} changed nothing: no term is counted by turn.",)
