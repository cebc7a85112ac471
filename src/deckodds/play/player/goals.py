"""Compiled: the value of a formula in a game. A formula is a run of nodes, each after its parts."""

from typing import Annotated

from deckodds.kernels.compiling import called
from deckodds.kernels.records import NONE, Column, Int8, Int16, Int32, Int64, Record, Span
from deckodds.play.machine import state as s
from deckodds.play.machine.counting import is_in_play
from deckodds.play.machine.state import Game, Row
from deckodds.play.machine.tables import MOST_CLASSES, Deal, Tables

MOST_NODES, MOST_ROLES = 20_000, 250

COUNT, MATCH, SUM, AT_LEAST, LOOKUP, AND, OR, NOT, PRODUCT, LEAST, MOST, IF, QUOTIENT = range(13)
HELD, IN_PLAY, IN_DECK = range(3)


class Part(Record):
    node: Int32  # For a COUNT or a MATCH: a set of cards.
    factor: Int64  # For a LOOKUP: an entry of its table, after the first part.


class Node(Record):
    kind: Int8
    number: Int64 = 0
    parts: Span
    # Where a COUNT or a MATCH looks.
    zone: Int8 = HELD
    first: Int16 = 0
    last: Int16 = 0
    first_mark: Int64 = 0  # That of the turn before the first.
    last_mark: Int64 = 0


class Formulas(Record):
    nodes: Annotated[Column[Node], MOST_NODES]
    parts: Annotated[Column[Part], 2 * MOST_NODES]


class Role(Record):
    card: Int16  # The class that fills it.
    via: Int16
    next: Int16  # The roles that are reached form a queue.


class Workings(Record):
    values: Annotated[Column[Int64], MOST_NODES]
    roles: Annotated[Column[Role], MOST_ROLES]
    spare: Annotated[Column[Int16], MOST_CLASSES]


@called
def _adds(tables: Tables, game: Game, row: Row, node: Node) -> int:
    """What a row adds to a count. A place whose turn has ended is as it was then."""
    if node.zone == IN_DECK:
        return -int(row.card < tables.shuffled and row.zone not in (s.LIBRARY, s.TOP, s.BOTTOM))
    if game.turn < node.first or row.held & node.first_mark:
        return 0
    if game.turn > node.last:
        return int(row.held & node.last_mark != 0)
    return int(is_in_play(tables, row) or (row.zone == s.HAND and node.zone == HELD))


@called
def _count(tables: Tables, deal: Deal, game: Game, node: Node, cards: int) -> int:
    found = 0
    for card in range(tables.shuffled if node.zone == IN_DECK else 0):
        found += deal.copies[card] * tables.in_set[cards + card]
    for at in range(game.size):
        if tables.in_set[cards + game.rows[at].card]:
            found += _adds(tables, game, game.rows[at], node)
    return found


@called
def _fill_role(tables: Tables, formulas: Formulas, work: Workings, node: Node, new: int) -> bool:
    """Find a card for one more role, moving others along if need be: an augmenting path."""
    roles = work.roles
    for role in range(new + 1):
        roles[role].via = roles[role].next = NONE
    role = last = roles[new].via = new
    while role != NONE:
        cards = formulas.parts[node.parts.start + role].node
        for card in range(tables.class_count):
            if work.spare[card] and tables.in_set[cards + card]:
                work.spare[card] -= 1
                freed = card
                while role != new:
                    freed, roles[role].card, role = roles[role].card, freed, roles[role].via
                roles[new].card = freed
                return True
        for other in range(new):
            if roles[other].via == NONE and tables.in_set[cards + roles[other].card]:
                roles[other].via, roles[last].next, last = role, other, other
        role = roles[role].next
    return False


@called
def _matches(
    tables: Tables, formulas: Formulas, deal: Deal, game: Game, work: Workings, node: Node
) -> int:
    for card in range(tables.class_count):
        work.spare[card] = deal.copies[card] if node.zone == IN_DECK else 0
    for at in range(game.size):
        if game.rows[at].card != NONE:
            work.spare[game.rows[at].card] += _adds(tables, game, game.rows[at], node)
    for role in range(node.parts.stop - node.parts.start):
        if not _fill_role(tables, formulas, work, node, role):
            return 0
    return 1


@called
def value_of(
    tables: Tables, formulas: Formulas, deal: Deal, game: Game, work: Workings, formula: Span
) -> int:
    """A formula with no nodes holds. The value of each node is left in the workings."""
    value, values, parts = 1, work.values, formulas.parts
    for at in range(formula.start, formula.stop):
        node = formulas.nodes[at]
        kind, first, last = node.kind, node.parts.start, node.parts.stop
        value = values[parts[first].node] if first < last and kind > MATCH else 0
        if kind == COUNT:
            value = _count(tables, deal, game, node, parts[first].node)
        elif kind == MATCH:
            value = _matches(tables, formulas, deal, game, work, node)
        elif kind == AT_LEAST:
            value = int(value >= node.number)
        elif kind == NOT:
            value = 1 - value
        elif kind == LOOKUP:
            value = parts[min(first + 1 + max(value, 0), last - 1)].factor
        elif kind == IF:
            value = values[parts[first + (1 if value else 2)].node]
        elif kind == QUOTIENT:
            divisor = values[parts[first + 1].node]
            size = abs(value) // abs(divisor) if divisor else 0
            value = size if (value < 0) == (divisor < 0) else -size
        elif kind == SUM:
            value = node.number
            for part in range(first, last):
                value += parts[part].factor * values[parts[part].node]
        elif first == last:
            value = int(kind != OR)
        else:
            for part in range(first + 1, last):
                more = values[parts[part].node]
                if kind == PRODUCT:
                    value *= more
                else:
                    value = max(value, more) if kind in (OR, MOST) else min(value, more)
        values[at] = value
    return value
