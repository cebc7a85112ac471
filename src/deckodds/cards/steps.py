"""Every kind of step, each declared once: the moves that carry it out, and its words.

What a step reads, takes or shuffles follows from its moves, and the simulated player runs those
moves. So a step that only moves cards needs nothing but its entry here. The exact solver lists the
kinds that it takes, and leaves any other to simulation.
"""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from deckodds.cards.phrases import kinds_in_words, made_in_words, mana_in_words, needs_in_words
from deckodds.cards.program import ANY, Destination, Step, Way

Zone = Destination | Literal["library", "bottom", "seen", "face down"]

_PLACES = {
    "hand": "",
    "play": " to play",
    "tapped": " to play tapped",
    "top": " to the top",
    "graveyard": " to the graveyard",
}
_RESTS = {"bottom": "", "graveyard": ", discard rest", "shuffle": ", shuffle rest"}
_BASIC_LANDS = (frozenset({"basic", "land"}),)


class Move(NamedTuple):
    """One instruction for the machine.

    take: `number` cards go from the top of the library. choose: the player picks `number` of the
    step's cards in `source`. all: every card in `source` goes. look through: the player sees the
    library, and so learns which cards are face down. create: the step's permanent enters `number`
    times.
    """

    do: Literal["take", "choose", "all", "shuffle", "look through", "add", "extra land", "create"]
    source: Zone = "library"
    to: Zone = "hand"
    number: int = 1
    is_optional: bool = False


class Kind(NamedTuple):
    moves: Callable[[Step], list[Move]]
    words: Callable[[Step], str] = lambda step: f"{step.kind} {step.number}"


def _taking(to: Zone) -> Kind:
    return Kind(lambda step: [Move("take", to=to, number=step.number)])


def _sorting(rest: Zone) -> Kind:
    return Kind(
        lambda step: [
            Move("take", to="seen", number=step.number),
            Move("choose", "seen", "top", step.number, is_optional=True),
            Move("all", "seen", rest),
        ]
    )


def _looking(step: Step) -> list[Move]:
    seeing = Move("take", to="seen", number=step.number)
    taking = Move("choose", "seen", step.to, step.takes, is_optional=step.cards is not None)
    if step.rest == "shuffle":  # First, so that a card can be put on top of the shuffled library.
        return [seeing, Move("shuffle"), taking, Move("all", "seen", "library")]
    return [seeing, taking, Move("all", "seen", step.rest)]


def _look_in_words(step: Step) -> str:
    among = f" of {_sought(step)}" if isinstance(step.cards, tuple) else ""
    return f"look {step.number} keep {step.takes}{among}{_PLACES[step.to]}{_RESTS[step.rest]}"


def _searching(step: Step) -> list[Move]:
    finding = Move("choose", "library", step.to, is_optional=True)
    return [Move("look through"), Move("shuffle"), finding]


def _search_in_words(step: Step) -> str:
    untapped = f" (untapped with {needs_in_words(step.untapped_if)})" if step.untapped_if else ""
    if step.cards == _BASIC_LANDS and step.to in ("hand", "tapped"):
        return f"land {'tapped' if step.to == 'tapped' else 'to hand'}{untapped}"
    return f"search {_sought(step)}{_PLACES[step.to]}{untapped}"


def _giving_up(to: Zone) -> Kind:
    return Kind(lambda step: [Move("choose", "hand", to, step.number)])


def _whole_hand(*moves: Move) -> Kind:
    return Kind(lambda step: [*moves], lambda step: step.kind)


def _removing(to: Zone) -> Kind:
    return Kind(lambda step: [Move("choose", "play", to)], lambda s: f"{s.kind} one {_kinds(s)}")


def _add_in_words(step: Step) -> str:
    per = f" for each {kinds_in_words(step.per)}" if step.per else ""
    return f"add {mana_in_words(step.mana)}{per}"


def _token_in_words(step: Step) -> str:
    assert step.creates
    return f"create {step.number} {made_in_words(step.creates.traits)}"


def _kinds(step: Step) -> str:
    return kinds_in_words(step.cards) if isinstance(step.cards, tuple) else ""


def _sought(step: Step) -> str:
    """The cards that a step looks for: one word, or a test in brackets."""
    words = _kinds(step)
    if " " not in words or step.cards == ANY or "mana value" in words:
        return words
    return "[" + " or ".join(" and ".join(each.split()) for each in words.split(" or ")) + "]"


KINDS = {
    "draw": _taking("hand"),
    "banish": _taking("face down"),
    "mill": _taking("graveyard"),
    # Of the top `number`, `takes` go `to` somewhere, and the others to `rest`. If it names `cards`,
    # it takes any of those, up to `takes`.
    "look": Kind(_looking, _look_in_words),
    "scry": _sorting("bottom"),
    "surveil": _sorting("graveyard"),
    "search": Kind(_searching, _search_in_words),
    "discard": _giving_up("graveyard"),
    "put back": _giving_up("top"),
    "discard hand": _whole_hand(Move("all", "hand", "graveyard")),
    "shuffle hand": _whole_hand(Move("all", "hand", "library"), Move("shuffle")),
    "bottom hand": _whole_hand(Move("all", "hand", "bottom")),
    "deploy": Kind(
        lambda step: [Move("choose", "hand", step.to, is_optional=True)],
        lambda step: f"put {_kinds(step)} from the hand{_PLACES[step.to]}",
    ),
    "return": _removing("hand"),
    "sacrifice": _removing("graveyard"),
    # `mana` goes to the pool; with `per`, once for each such permanent.
    "add": Kind(lambda step: [Move("add")], _add_in_words),
    "token": Kind(lambda step: [Move("create", to=step.to, number=step.number)], _token_in_words),
    "extra land": Kind(lambda step: [Move("extra land", number=step.number)]),
}


def moves_of(step: Step) -> list[Move]:
    return KINDS[step.kind].moves(step)


def in_words(steps: Iterable[Step]) -> list[str]:
    return [KINDS[step.kind].words(step) for step in steps]


def reads_top(step: Step) -> bool:
    return any(move.do == "take" for move in moves_of(step))


def shuffles(step: Step) -> bool:
    return any(move.do == "shuffle" for move in moves_of(step))


def empties_hand(step: Step) -> bool:
    """Whether it makes the player give up cards from the hand."""
    return any(move.source == "hand" and not move.is_optional for move in moves_of(step))


def takes_permanents(step: Step) -> bool:
    """Whether its `cards` are on the battlefield."""
    return any(move.source == "play" for move in moves_of(step))


def puts_into_play(step: Step) -> bool:
    """Whether it does so with cards."""
    return any(move.to in ("play", "tapped") and move.do != "create" for move in moves_of(step))


def does_something(way: Way) -> bool:
    """Whether it does more than put plain permanents into play."""
    way = way.without_idle_steps()
    return bool(way.steps or (way.permanent and not way.permanent.is_plain))


def cards_needed(steps: Iterable[Step]) -> int:
    """The other cards that a hand must hold for these steps to be played.

    They are those to discard or put back, less those that earlier steps are to draw or take.
    """
    needed = gained = 0
    for move in (move for step in steps for move in moves_of(step)):
        if (move.do, move.source) == ("all", "hand"):
            break
        if move.do == "choose" and move.source == "hand" and not move.is_optional:
            gained -= move.number
            needed = max(needed, -gained)
        elif move.do in ("take", "choose") and move.to == "hand" and move.source != "play":
            gained += move.number
    return needed


def draws(steps: Iterable[Step]) -> bool:
    """Whether a card or an ability with these steps is one that `no_draws` rules out."""
    return any(step.kind == "draw" for step in steps)
