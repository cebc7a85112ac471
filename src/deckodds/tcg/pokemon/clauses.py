"""The conditions in a card's text, and the Pokémon in play that it points at."""

import re
from collections.abc import Callable

from deckodds.cards.program import Condition, Test
from deckodds.tcg.pokemon import board as b
from deckodds.tcg.pokemon.board import Board, Choice
from deckodds.tcg.pokemon.nouns import cards_called
from deckodds.tcg.pokemon.printed import Printed
from deckodds.tcg.reading.shapes import Found, Shapes, UnreadError

PRIZES = 6

_CHOICE = re.compile(
    r"(?:(?:1|each|another) of )?(?:your|an?) (?:(Benched|Active) )?(.+?)(?:, except any (.+?),?)?"
)
_clause = Shapes[Callable[[Found, Board], Test]]("(?:%s)$")


class NeedsOpponentError(UnreadError):
    """Some text does nothing without an opponent."""


def choice_of(phrase: str, board: Board) -> Choice:
    """Such as "1 of your Benched {P} Pokémon"."""
    if not (found := _CHOICE.fullmatch(phrase)):
        raise UnreadError
    spot, cards, but = found[1], cards_called(found[2]), found[3]
    kinds = board.kinds(lambda c: c.is_pokemon and cards(c) and not (but and c.is_called(but)))
    return Choice(kinds, {"Benched": (b.BENCHED,), "Active": (b.ACTIVE,), None: ()}[spot])


def condition_of(clause: str, board: Board) -> Test:
    """What follows "if". In it, "this Pokémon" is "it"."""
    found: Test = ()
    for part in re.split(",? and if ", clause):
        matches = ((pattern.match(part), read) for pattern, read in _clause.compiled)
        match, read = next((each for each in matches if each[0]), (None, None))
        if not (match and read):
            raise UnreadError
        found += read(match, board)
    return found


def played_note(card: Printed) -> str:
    return f"played {b.trait_of(card)}"


@_clause(".*(?:opponent|Knocked Out|remaining HP|damage counters).*")
def _of_the_opponent(found: Found, board: Board) -> Test:
    raise NeedsOpponentError


@_clause(f"you have exactly {PRIZES} Prize cards remaining")
def _no_prize_taken(found: Found, board: Board) -> Test:
    return ()


@_clause("this Pokémon is (?:(in the Active Spot)|on (?:your|the) Bench)")
def _in_a_spot(found: Found, board: Board) -> Test:
    return (b.ACTIVE if found[1] else b.BENCHED,)


@_clause("this Pokémon has (?:any|an?|(no)) (.+) attached")
def _with_attached(found: Found, board: Board) -> Test:
    least, most = (0, 0) if found[1] else (1, None)
    return (Condition("attached", board.kinds(cards_called(found[2])), least, most),)


@_clause("none of your Pokémon have any Energy attached")
def _no_energy(found: Found, board: Board) -> Test:
    return (Condition("play", b.POKEMON, most=0, where=(Condition("attached", b.ENERGY, 1),)),)


@_clause("you have (?:no|([0-9]{1,2}) or more) cards in your hand|it is the last card in your hand")
def _hand(found: Found, board: Board) -> Test:
    return (Condition("hand", least=int(found[1])) if found[1] else Condition("hand", most=0),)


@_clause("you have (?:any |an? |([0-9]) or more )?([^,]+) in play|(?:an? )?([^,]+) is in play")
def _in_play(found: Found, board: Board) -> Test:
    phrases = (found[2] or found[3]).split(" and ")
    return tuple(
        Condition("play", board.kinds(cards_called(p)), int(found[1] or 1)) for p in phrases
    )


@_clause("all of your Pokémon in play are (.+)")
def _all_in_play(found: Found, board: Board) -> Test:
    cards = cards_called(found[1])
    return (Condition("play", board.kinds(lambda c: c.is_pokemon and not cards(c)), most=0),)


@_clause("your Active Pokémon has the (.+) Ability")
def _active_ability(found: Found, board: Board) -> Test:
    kinds = board.kinds(lambda card: found[1] in dict(card.abilities))
    return (Choice(kinds, (b.ACTIVE,)).exists,)


@_clause("you go second(?: and it's|, and only during) your first turn")
def _opening_second(found: Found, board: Board) -> Test:
    return (b.noted(b.OPENS_SECOND),)


@_clause("you played (?:an? )?(.+) from your hand this turn")
def _played(found: Found, board: Board) -> Test:
    cards = list(filter(cards_called(found[1]), board.cards))
    if any(card.kind != "supporter" for card in cards):
        raise UnreadError
    return (b.noted(*map(played_note, cards)),)
