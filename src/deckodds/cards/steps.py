"""Every kind of step, each declared once: the moves that carry it out, and its words.

What a step reads, takes or shuffles follows from its moves, and the simulated player runs those
moves. So a step that only moves cards needs nothing but its entry here. The exact solver lists the
kinds that it takes, and leaves any other to simulation.
"""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from deckodds.cards.phrases import (
    cost_in_words,
    count_in_words,
    kinds_in_words,
    made_in_words,
    mana_in_words,
    needs_in_words,
)
from deckodds.cards.program import ANY, Option, Step, Way, Zone

INTO_PLAY = ("play", "tapped", "evolved")
PLACES: dict[str, str] = {
    "hand": "",
    "play": " to play",
    "tapped": " to play tapped",
    "top": " to the top",
    "bottom": " to the bottom",
    "library": " into the deck",
    "graveyard": " to the graveyard",
    "exile": " to exile",
    "seen": " aside",
    "face down": " face down",
    "attached": " attached to it",
    "evolved": " evolved from it",
    "lent": " to exile, to play this turn",
    "lent longer": " to exile, to play by the next turn",
    "free": " to cast for free",
    "aside": " to exile, for later",
}
_RESTS = {
    "bottom": "",
    "graveyard": ", discard rest",
    "shuffle": ", shuffle rest",
    "exile": ", exile rest",
    "top": ", leave rest",
    "hand": ", keep rest",
    "seen": "",
    "lent": ", exile rest to play this turn",
}
_ANY_NUMBER = 1000
_BASIC_LANDS = (frozenset({"basic", "land"}),)


class Move(NamedTuple):
    """One instruction for the machine.

    take: `number` cards go from the top of the library. take until: they do so up to one of the
    step's cards. choose: the player picks `number` of the step's cards in `source`. first: so many
    go with no choice, those that nothing counts first. all: every one of them goes. look through:
    the player sees the library, and so learns which cards are face down. create: the step's
    permanent enters `number` times. branch: one of the step's options is taken: the player's
    choice if it `is_optional`, and otherwise the first that can be.
    """

    do: Literal[
        "take", "take until", "choose", "first", "all", "shuffle", "look through", "add",
        "extra land", "create", "branch", "note", "pick", "counter", "leave", "copy",
    ]  # fmt: skip
    source: Zone = "library"
    to: Zone = "hand"
    number: int = 1
    is_optional: bool = False
    takes_any: bool = False  # Whether it takes cards that are not among the step's.


class Kind(NamedTuple):
    moves: Callable[[Step], list[Move]]
    words: Callable[[Step], str] = lambda step: f"{step.kind} {step.number}"


_OPENING_THE_LIBRARY = (Move("look through"), Move("shuffle"))


def _rest(source: Zone, to: Zone) -> Move:
    return Move("all", source, to, takes_any=True)


def _taking(to: Zone) -> Kind:
    return Kind(lambda step: [Move("take", to=to, number=step.number)])


def _sorting(rest: Zone) -> Kind:
    return Kind(
        lambda step: [
            Move("take", to="seen", number=step.number),
            Move("choose", "seen", "top", _ANY_NUMBER, is_optional=True),
            _rest("seen", rest),
        ]
    )


def _keeping(step: Step, seeing: Move, taking: Move) -> list[Move]:
    if step.rest == "shuffle":  # First, so that a card can be put on top of the shuffled library.
        return [seeing, Move("shuffle"), taking, _rest("seen", "library")]
    return [seeing, taking, _rest("seen", step.rest)]


def _looking(step: Step) -> list[Move]:
    taking = Move("choose", "seen", step.to, step.takes, is_optional=step.cards is not None)
    return _keeping(step, Move("take", to="seen", number=step.number), taking)


def _look_in_words(step: Step) -> str:
    among = f" of {_sought(step)}" if isinstance(step.cards, tuple) else ""
    return f"look {step.number} keep {step.takes}{among}{PLACES[step.to]}{_RESTS[step.rest]}"


def _revealing(step: Step) -> list[Move]:
    return _keeping(step, Move("take until", to="seen"), Move("all", "seen", step.to))


def _moving(do: Literal["choose", "first", "all"], words: str, *, may: bool = False) -> Kind:
    def said(step: Step) -> str:
        source = {"seen": "among them", "attached": "it", "library": "the deck", "play": "play"}
        what = f"{words.format(step.number)} {_kinds(step) or 'any card'}".replace(
            "any card", "card"
        )
        where = source.get(step.source, f"the {step.source}")
        return f"{what} from {where}{PLACES[step.to] or ' to the hand'}"

    def moves(step: Step) -> list[Move]:
        moving = Move(do, step.source, step.to, 1 if do == "all" else step.number, may)
        return [*_OPENING_THE_LIBRARY * (step.source == "library"), moving]

    return Kind(moves, said)


def _branching(*, may: bool) -> Kind:
    def option(each: Option) -> str:
        needs = f"with {needs_in_words(each.needs)}: " if each.needs else ""
        cost = [f"pay {cost_in_words(each.cost)}"] if each.cost.total else []
        return needs + (", ".join(cost + in_words(each.steps)) or "nothing")

    return Kind(
        lambda step: [Move("branch", is_optional=may)],
        lambda step: f"[{('; or ' if may else '; else ').join(map(option, step.options))}]",
    )


def _searching(step: Step) -> list[Move]:
    finding = Move("choose", "library", step.to, step.number, is_optional=True)
    return [*_OPENING_THE_LIBRARY, finding]


def _search_in_words(step: Step) -> str:
    untapped = f" (untapped with {needs_in_words(step.untapped_if)})" if step.untapped_if else ""
    if step.cards == _BASIC_LANDS and step.to in ("hand", "tapped") and step.number == 1:
        return f"land {'tapped' if step.to == 'tapped' else 'to hand'}{untapped}"
    count = f"{step.number} " if step.number > 1 else ""
    return f"search {count}{_sought(step)}{PLACES[step.to]}{untapped}"


def _giving_up(to: Zone) -> Kind:
    return Kind(
        lambda step: [Move("choose", "hand", to, step.number)],
        lambda step: f"{step.kind} {step.number} {_kinds(step)}".strip(),
    )


def _whole_hand(*moves: Move) -> Kind:
    return Kind(lambda step: [*moves], lambda step: step.kind)


def _removing(to: Zone) -> Kind:
    return Kind(
        lambda step: [Move("choose", "play", to, step.number)],
        lambda step: f"{step.kind} {'one' if step.number == 1 else step.number} {_kinds(step)}",
    )


def _deploy_in_words(step: Step) -> str:
    count = f"up to {step.number} " if step.number > 1 else ""
    return f"put {count}{_kinds(step)} from the hand{PLACES[step.to]}"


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
    "discard hand": _whole_hand(_rest("hand", "graveyard")),
    "shuffle hand": _whole_hand(_rest("hand", "library"), Move("shuffle")),
    "bottom hand": _whole_hand(_rest("hand", "bottom")),
    "deploy": Kind(
        lambda step: [Move("choose", "hand", step.to, step.number, is_optional=True)],
        _deploy_in_words,
    ),
    "return": _removing("hand"),
    "sacrifice": _removing("graveyard"),
    "add": Kind(
        lambda step: [Move("add", number=step.number)],
        lambda step: f"add {mana_in_words(step.mana * step.number)}",
    ),
    "token": Kind(lambda step: [Move("create", to=step.to, number=step.number)], _token_in_words),
    "extra land": Kind(lambda step: [Move("extra land", number=step.number)]),
    "take": Kind(
        lambda step: [Move("take", to=step.to, number=step.number)],
        lambda step: f"the top {step.number}{PLACES[step.to]}",
    ),
    # Cards are taken up to one of `cards`, which goes `to` somewhere, and the others to `rest`.
    "reveal until": Kind(
        _revealing,
        lambda step: f"reveal until {_kinds(step)}{PLACES[step.to]}{_RESTS[step.rest]}",
    ),
    # `cards` go from `source` `to` somewhere. From "play", each does so as with "leave". From the
    # "library", that is first looked through and shuffled.
    "move": _moving("choose", "put {}"),
    "may move": _moving("choose", "put up to {}", may=True),
    "spend": _moving("first", "put {}"),
    "move all": _moving("all", "put each"),
    "shuffle": Kind(lambda step: [Move("shuffle")], lambda step: "shuffle"),
    # One of the `options` is taken, if any can be: the player's choice, or else the first.
    "choose": _branching(may=True),
    "if": _branching(may=False),
    # Conditions can ask about `name` until the turn ends.
    "note": Kind(lambda step: [Move("note")]),
    # The player picks a permanent among `cards`. It is "it" for the steps that follow. If there
    # was none, those about "it" do nothing, and any others still run.
    "pick": Kind(lambda step: [Move("pick", "play")], lambda step: f"pick one {_kinds(step)}"),
    "counter": Kind(
        lambda step: [Move("counter", number=step.number)],
        lambda step: f"{step.number:+} counter",
    ),
    # It goes `to` somewhere, with the cards attached to it and under it. If that is into play, they
    # are exiled, and it comes as a new card.
    "leave": Kind(
        lambda step: [Move("leave", to=step.to)],
        lambda step: f"it goes{PLACES[step.to] or ' to the hand'}",
    ),
    # It becomes a copy of a permanent among `cards` that cannot copy, and is tapped or not as if it
    # had entered as that. If it came this turn, that one's "enters" triggers run.
    "copy": Kind(
        lambda step: [Move("copy", "play", step.to)],
        lambda step: f"copy one {_kinds(step)}{' tapped' * (step.to == 'tapped')}",
    ),
}


def moves_of(step: Step) -> list[Move]:
    return KINDS[step.kind].moves(step)


def _times(step: Step) -> str:
    if not step.per:
        return ""
    return f" for each {count_in_words(step.per)}" + f" (up to {step.per.most})" * bool(
        step.per.most
    )


def in_words(steps: Iterable[Step]) -> list[str]:
    return [KINDS[step.kind].words(step) + _times(step) for step in steps if step.kind != "note"]


def reads_top(step: Step) -> bool:
    return any(move.do in ("take", "take until") for move in moves_of(step))


def shuffles(step: Step) -> bool:
    return any(move.do == "shuffle" for move in moves_of(step))


def empties_hand(step: Step) -> bool:
    """Whether it makes the player give up cards from the hand."""
    return any(move.source == "hand" and not move.is_optional for move in moves_of(step))


def names_permanents(step: Step) -> bool:
    """Whether its `cards` are on the battlefield."""
    return any(move.source == "play" for move in moves_of(step))


def takes_permanents(step: Step) -> bool:
    return names_permanents(step) and step.kind not in ("pick", "copy")


def puts_into_play(step: Step) -> bool:
    """Whether it does so with cards."""
    return step.kind not in ("token", "copy") and any(m.to in INTO_PLAY for m in moves_of(step))


def does_something(way: Way) -> bool:
    """Whether it does more than put plain permanents into play."""
    way = way.without_idle_steps()
    return bool(way.steps or (way.permanent and not way.permanent.is_plain))


def cards_needed(steps: Iterable[Step]) -> int:
    """The other cards that a hand must hold for these steps to be played.

    They are those to discard or put back, less those that earlier steps are to draw or take.
    """
    needed = gained = 0
    for step, move in ((each, move) for each in steps for move in moves_of(each)):
        if (move.do, move.source) == ("all", "hand") or step.per or step.options:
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
