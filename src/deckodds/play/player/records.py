"""The records that the player's kernels work on."""

from typing import Annotated

from deckodds.kernels.records import (
    NONE,
    Column,
    Flag,
    Float,
    Int8,
    Int16,
    Int32,
    Int64,
    Record,
    Span,
)
from deckodds.kernels.vectors import Floats
from deckodds.play.machine.state import Game
from deckodds.play.machine.tables import MOST_CLASSES, Deal, Tables
from deckodds.play.player.dealing import PLACE_BITS, Shuffle
from deckodds.play.player.goals import Formulas, Workings

MOST_INPUTS, MOST_ACTIVE, MOST_COUNTERS, HEADS = 10_240, 156, 4096, 32
MOST_WATCHED, MOST_COUNTED = 8, 100
MOST_ROUNDS, DEEPEST, MEMORY = 128, 160, 2**19


class Counter(Record):
    """Something that is counted in a position. Each of its first few has an input of its own."""

    number: Int16
    first: Int16
    most: Int16


class CardFacts(Record):
    """Of a class. Supplies and demands have a lane for each of some sets of kinds of pip."""

    supply: Floats  # That playing it would give.
    demand: Floats
    mana: Int16  # That playing it would give on each turn.
    cost: Int16  # NONE, unless it is a spell.
    is_land: Flag
    is_slow: Flag  # Whether it is a land that gives no mana on the turn that it is played.
    is_due: Flag  # Whether it is a land that there is no reason to hold back.
    is_counted: Flag  # By a goal.
    pips: Int64  # The kinds that it needs.


class PieceFacts(Record):
    supply: Floats
    mana: Int16
    worth: Float  # To a player with no goal.
    cost: Int16  # Of its card, if that is a spell.
    is_fetch: Flag  # Whether it is a land whose only use is to be sacrificed.


class ActionFacts(Record):
    rank: Int16  # In a search, it may follow an action only if that one's `floor` is no higher.
    floor: Int16
    score: Int16  # Its part of Karsten's score, on each turn from this one.
    reward: Float  # What a player with no goal gains, on each turn from this one.
    only_makes_mana: Flag  # Whether it is a mana ability.
    adds_mana: Flag  # Whether it is one that leaves more mana than there was.
    is_ramp: Flag
    builds: Flag  # Whether it casts a permanent, and gives up nothing for it.


class TargetFacts(Record):
    demand: Floats
    cost: Int16


class Facts(Record):
    """What the player is told of the rules."""

    stride: Int64  # Of `counted`, which has a run of classes, or of pieces, for each zone.
    counters_used: Int64
    evolves: Int64  # Whether any card goes on top of another, so that their ages matter.
    first_step: Int64  # The input of the first instruction.
    inputs: Int64
    counted: Annotated[Column[Span], 50_000]  # Of `bumps`.
    bumps: Annotated[Column[Counter], 30_000]
    cards: Annotated[Column[CardFacts], MOST_CLASSES]
    pieces: Annotated[Column[PieceFacts], 2000]
    actions: Annotated[Column[ActionFacts], 4000]
    targets: Annotated[Column[TargetFacts], 1000]


class Setup(Record):
    tables: Tables
    formulas: Formulas
    facts: Facts


class Round(Record):
    """One hand of a series of mulligans."""

    program: Int16
    size: Int16
    rule: Span  # A formula, if a rule says whether it is kept.
    bar: Float  # Otherwise, the least value that is kept.


class Task(Record):
    """One list, and what it is played for."""

    number: Int16  # Of its aim, among those that share a network.
    goal: Span
    within: Span
    given: Span
    watched: Annotated[Column[Span], MOST_WATCHED]
    is_rising: Flag  # Whether the goal, once met, stays met for a player who does nothing.
    counts_cards: Flag  # Whether the goal looks at more than targets.
    plays_everything: Flag
    skips_ramp: Flag
    is_partial: Flag
    horizon: Int16  # The last turn that the player plans for.
    weight: Float
    lure: Float  # Early in practice, the chance that each step towards an attack is taken to add.
    breadth: Int16  # After so many positions, a search follows only its favourite options.
    pips: Int64  # The kinds that its targets need.
    last_round: Int16
    rounds: Annotated[Column[Round], MOST_ROUNDS]
    deal: Deal


class Network(Record):
    weights: Annotated[Column[Floats], MOST_INPUTS]
    outputs: Annotated[Column[Floats], HEADS]


class Position(Record):
    """A position as the network sees it, and for learning, the value that it should have."""

    target: Float
    known: Float  # The part of its value that is not learnt.
    head: Int8
    is_chance: Flag
    size: Int16
    inputs: Annotated[Column[Int16], MOST_ACTIVE]


class Memo(Record):
    key: Int64
    era: Int64
    value: Float
    option: Int16


class Frame(Record):
    """One choice in a search."""

    key: Int64
    shuffle: Shuffle  # Only for a player who sees the library.
    count: Int64
    next: Int64
    floor: Int64
    best: Int64
    value: Float
    can_build: Flag  # Whether some action `builds`, in any order of the plays.
    reward: Float  # Of the option that is being followed.
    options: Annotated[Column[Int16], MOST_CLASSES + 1]
    ranks: Annotated[Column[Float], MOST_CLASSES + 1]
    game: Game


class Lesson(Record):
    """What followed a position in a game that is learnt from."""

    searched: Float  # The value that the next search found.
    reward: Float
    is_searched: Flag
    has_strayed: Flag  # Whether a random choice came before the next position.


class Counts(Record):
    of: Annotated[Column[Int8], MOST_COUNTERS]


class Desk(Record):
    """One thread's working space."""

    work: Int64  # Positions looked at.
    shuffle: Shuffle
    rolls: Int64
    noted: Int64  # Positions to learn from.
    first_noted: Int64  # Of this game.
    shown: Int64  # Snapshots.
    era: Int64  # Only the memos of this era are remembered.
    goal_key: Int64  # Of the last game that the goal was worked out for.
    goal_holds: Flag
    has_searched: Flag
    has_strayed: Flag  # At the last choice.
    game: Game
    position: Position
    counts: Counts
    workings: Workings
    lessons: Annotated[Column[Lesson], 256]
    memory: Annotated[Column[Memo], MEMORY]
    frames: Annotated[Column[Frame], DEEPEST + 1]


class Outcome(Record):
    won: Flag
    is_within: Flag  # Whether the game met the problem's `given` and `within`.
    mulligans: Int16
    hand: Int16  # The cards kept.
    score: Int32
    promise: Float  # The value of the hand, if a round was asked for.
    reached: Annotated[Column[Int64], PLACE_BITS // 64]  # As in a Shuffle.
    has_searched: Flag  # Whether the player thought about what a search could find.
    by_rule: Int8  # Whether a rule keeps the hand, or NONE if there is no rule.


class TurnOutcome(Record):
    mana: Int8
    spent: Int8
    lands_played: Int8
    stuck: Int8  # The spells in hand that lack only a colour, for a player with no goal.
    waiting: Int8  # The commanders that are not yet cast.
    gained: Int8  # Cards that came to the hand, the turn's own draw among them.
    watched: Annotated[Column[Int8], MOST_WATCHED]
    notes: Int64  # And groups.


class Snapshot(Record):
    option: Int64  # That the player then took.
    card: Int64  # The unseen one that then came, or NONE.
    game: Game


class Pick(Record):
    game: Int64  # Of a seed's endless series.
    task: Int64


class Batch(Record):
    """How to play some games."""

    seed: Int64
    round: Int64 = NONE  # If it is given, the hand of that round is dealt, and is kept.
    only_judges: Flag = False  # Whether a game ends once its hand has a value.
    foresight: Int64 = 0  # If any, the player knows the shuffle, and searches so many positions.
