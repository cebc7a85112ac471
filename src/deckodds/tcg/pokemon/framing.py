"""Sentences that frame others, that limit the turn, or that only touch the opponent."""

from deckodds.cards.program import Option, Step
from deckodds.tcg.pokemon import board as b
from deckodds.tcg.pokemon.actions import Action, action_of, condition_if_possible, sentence
from deckodds.tcg.pokemon.board import Board, when
from deckodds.tcg.reading.shapes import Found, UnreadError


@sentence("(?:if you use this Ability, )?your turn ends")
def _turn_ends(found: Found, board: Board) -> Action:
    return Action((Step("note", name=b.TURN_OVER),), "the turn ends", is_for_attacks=True)


@sentence("during this turn, your Pokémon can't attack")
def _no_attack(found: Found, board: Board) -> Action:
    return Action((Step("note", name=b.NO_ATTACK),), "no attack this turn", is_for_attacks=True)


@sentence(
    r"heal [^.,]+(?:, and it recovers from all Special Conditions)?"
    r"|(?:put|place) [0-9]+ damage counters? on that Pokémon"
    r"|(?:it|the new Active Pokémon) is now Poisoned"
    r"|switch (?:in 1 of|out) your opponent's [^.,]+"
    r"|during this turn, attacks used by [^.,]+ do [0-9]+ more damage to [^.,]+"
    r"|look at your face-down Prize cards"
)
def _no_matter(found: Found, board: Board) -> Action:
    """Damage and the opponent's side are not played."""
    return Action()


@sentence(r"if ([^.]+?), (draw [^.]+)")
def _if(found: Found, board: Board) -> Action:
    if (needs := condition_if_possible(found[1], board)) is None:
        if "instead" in found[2]:
            raise UnreadError
        return Action()
    action = action_of(found[2], board)
    return Action(when(needs + action.needs, *action.steps), f"{action.words} if {found[1]}")


@sentence("choose 1: • ([^•]+) • ([^•]+)")
def _either(found: Found, board: Board) -> Action:
    modes = [each for at in (1, 2) if (each := action_of(found[at], board)).steps]
    if len(modes) < 2:
        return modes[0] if modes else Action()
    step = Step("choose", options=tuple(Option(each.steps, each.needs) for each in modes))
    return Action((step,), ", or ".join(each.words for each in modes))
