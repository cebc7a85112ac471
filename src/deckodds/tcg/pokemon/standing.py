"""Text that holds while its card is in play: on retreating, evolving, attacks and Energy."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from deckodds.cards.program import Condition, Test
from deckodds.tcg.pokemon import board as b
from deckodds.tcg.pokemon.board import Board, kinds_of
from deckodds.tcg.pokemon.clauses import condition_of
from deckodds.tcg.pokemon.nouns import cards_called
from deckodds.tcg.pokemon.printed import TYPES, Cards, Printed
from deckodds.tcg.reading.shapes import Found, Shapes, UnreadError

ALL_OF_IT = 99  # Of a Retreat Cost.

_WHILE = re.compile(r"(?:As long as|If) (.+?), ((?:it|this|your|the|[A-Z{]).*)")
_HOLDERS = re.compile(r"(?i:the) (.+) this card is attached to")
_OTHERS = re.compile(
    r"(?i:all of your |your |each )?(Active |Benched )?(.+?)(?: that have (.+) attached)?"
)
_OF_IT = ("counters", "attached", "age")


class Rule(NamedTuple):
    """A change to the rules, for some Pokémon."""

    kind: Literal[
        "cheaper retreat", "cheaper attacks", "may attack", "no abilities", "evolves at once",
        "doubled energy",
    ]  # fmt: skip
    words: str
    about: Cards = lambda card: True
    where: Test = ()  # Of such a Pokémon.
    needs: Test = ()
    amount: int = 0
    cards: Cards = lambda card: True  # Those that it evolves into, or the Energy that is doubled.


class _Source(NamedTuple):
    """The card whose text is being read."""

    card: Printed
    board: Board
    given: Test  # What "as long as" or "if" asks, with that card as "it".

    def rule(self, rule: Rule, subject: str) -> Rule:
        """The rule, for the Pokémon that the subject of its sentence names."""
        own = tuple(each for each in self.given if each.among in _OF_IT)
        needs = rule.needs + tuple(each for each in self.given if each not in own)
        kinds = kinds_of([self.card])
        if subject.lower() in ("it", "this pokémon") and self.card.is_pokemon:
            return rule._replace(about=lambda c: c == self.card, where=own, needs=needs)
        if found := _HOLDERS.fullmatch(subject):
            where = (*own, Condition("attached", kinds, 1))
            return rule._replace(about=cards_called(found[1]), where=where, needs=needs)
        found = _OTHERS.fullmatch(subject)
        if not found or not (self.card.is_pokemon or self.card.kind == "stadium"):
            raise UnreadError
        spot = {"Active ": (b.ACTIVE,), "Benched ": (b.BENCHED,), None: ()}[found[1]]
        held = (
            (Condition("attached", self.board.kinds(cards_called(found[3])), 1),)
            if found[3]
            else ()
        )
        needs += (Condition("play", kinds, 1, where=own),)
        return rule._replace(about=cards_called(found[2]), where=spot + held, needs=needs)


_shape = Shapes[Callable[[Found, _Source], Rule]](r"(?:%s)\.?$")


def rule_of(text: str, card: Printed, board: Board) -> Rule:
    """Raises UnreadError unless all of the text is read."""
    given: Test = ()
    if framed := _WHILE.fullmatch(text):
        given, text = condition_of(framed[1], board), framed[2]
    for pattern, read in _shape.compiled:
        if found := pattern.match(text):
            rule = read(found, _Source(card, board, given))
            return rule._replace(words=f"if {framed[1]}: {rule.words}") if framed else rule
    raise UnreadError


def _symbols(text: str) -> int:
    return text.count("{C}")


@_shape("([^.]+) ha(?:s|ve) no Retreat Cost(?:, and the attacks it uses do [^.]+)?")
def _free_retreat(found: Found, source: _Source) -> Rule:
    words = f"free retreat for {_lowered(found[1])}"
    return source.rule(Rule("cheaper retreat", words, amount=ALL_OF_IT), found[1])


@_shape(
    r"(?:[Tt]he Retreat Cost of (.+?)|(.+)'s Retreat Cost) is ((?:\{C\})+) less"
    r"(?:\. If that Pokémon's remaining HP [^.]+)?"
)
def _cheaper_retreat(found: Found, source: _Source) -> Rule:
    subject, less = found[1] or found[2], _symbols(found[3])
    words = f"retreat costs {less} less for {subject}"
    return source.rule(Rule("cheaper retreat", words, amount=less), subject)


@_shape(r"Attacks used by (.+) cost ((?:\{C\})+) less(?: and do [0-9]+ more damage [^.]+)?")
def _cheaper_attacks(found: Found, source: _Source) -> Rule:
    words = f"attacks cost {found[2]} less for {found[1]}"
    return source.rule(Rule("cheaper attacks", words, amount=_symbols(found[2])), found[1])


@_shape("(This Pokémon) can't attack unless (.+?)")
def _may_attack(found: Found, source: _Source) -> Rule:
    needs = condition_of(found[2], source.board)
    return source.rule(Rule("may attack", f"attacks only if {found[2]}", needs=needs), found[1])


@_shape("(.+) have no Abilities(?:, except for (.+?))?")
def _no_abilities(found: Found, source: _Source) -> Rule:
    rule = source.rule(Rule("no abilities", f"no Abilities for {found[1]}"), found[1])
    if not rule.needs:  # Its last condition has to be for the card that does this.
        raise UnreadError
    if not found[2]:
        return rule
    spared = cards_called(found[2])

    def is_locked(card: Printed) -> bool:
        return rule.about(card) and not spared(card) and found[2] not in dict(card.abilities)

    return rule._replace(about=is_locked, words=f"{rule.words}, but for {found[2]}")


@_shape("(it|[Tt]his Pokémon) can evolve during your first turn or the turn you play it")
def _evolves_at_once(found: Found, source: _Source) -> Rule:
    return source.rule(Rule("evolves at once", "evolves at once, even on turn 1"), found[1])


@_shape(
    "Each player's (.+) can evolve into (.+) during the turn they play those Pokémon, "
    "except during their first turn"
)
def _all_evolve_at_once(found: Found, source: _Source) -> Rule:
    words = f"from turn 2, {found[1]} evolve into {found[2]} at once"
    rule = Rule("evolves at once", words, needs=(b.AFTER_TURN_ONE,), cards=cards_called(found[2]))
    return source.rule(rule, found[1])


@_shape(
    r"Each (Basic (\{.\}) Energy) attached to (all of your Pokémon) provides \2\2 Energy\. "
    "The effect of [^.]+ doesn't stack"
)
def _doubled(found: Found, source: _Source) -> Rule:
    rule = Rule("doubled energy", f"each {found[1]} counts twice", cards=cards_called(found[1]))
    return source.rule(rule, found[3])


def _lowered(subject: str) -> str:
    return re.sub("^(?:The|Your|All)", lambda found: found[0].lower(), subject)


class Supply(NamedTuple):
    """What an Energy card provides to some Pokémon: so many, each of any of these types."""

    types: str
    amount: int = 1
    to: Cards = lambda card: True

    @property
    def words(self) -> str:
        types = "any type" if self.types == _EVERY_TYPE else " or ".join(self.types)
        return types if self.amount == 1 else f"{self.amount} of {types}"


_EVERY_TYPE = "".join(TYPES)
_PROVIDES = re.compile(
    r"(?:As long as|If) this card is attached to an? (.+?), (?:it|this card) provides (?:"
    r"every type of Energy but provides only ([0-9]) Energy at a time"
    r"|([0-9]) in any combination of \{(.)\} Energy and \{(.)\} Energy"
    r"|(\{(.)\}(?:\{\7\})*) Energy(?: instead)?)\."
)


def supply_of(sentence: str) -> tuple[Supply, str] | None:
    """What one sentence of a Special Energy provides, with the Pokémon that it names."""
    if not (found := _PROVIDES.fullmatch(sentence)):
        return None
    holders = cards_called(found[1])
    if found[2]:
        return Supply(_EVERY_TYPE, int(found[2]), holders), found[1]
    if found[3]:
        return Supply(found[4] + found[5], int(found[3]), holders), found[1]
    return Supply(found[7], found[6].count("{"), holders), found[1]
