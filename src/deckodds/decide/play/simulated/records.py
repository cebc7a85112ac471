"""The three records that the kernel works on, and the codes in them.

A Book is a problem in numbers, and is only read. A State is what the player knows of one game, so
code that is given nothing else cannot see a hidden card. A Desk is one thread's working space.

Records are passed by address and their arrays are at fixed offsets, which is much quicker than
passing many arrays. The price is a fixed capacity: a problem that is too large for it gets records
of a larger `scale`, and a kernel that is compiled for those.

The codes are compiled into the kernel. Naming `kernels.compiling` here makes an edit to them
compile it again.
"""

from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

Book: TypeAlias = Any
State: TypeAlias = Any
Desk: TypeAlias = Any
Array: TypeAlias = Any

NONE = -1  # In the place of any index.
ALWAYS = 0  # The test with no checks. NONE is the test that never passes.
MOST_UNITS = 62  # Sets of units are bit masks.
MOST_MANA = 63  # In a turn's tally. More is counted as this much.
LOG_LENGTH = 4000

# The machine's operations. Each step of the rules is one or a few of them.
END = 0
DRAW = 1
BANISH = 2
UNCOVER = 3  # Cards go from the top of the deck to `seen`.
TAKE = 4  # The player takes a card that is seen.
ARRANGE = 5  # The player puts seen cards on top of the deck, one at a time.
CLEAR = 6  # All the cards that are seen go somewhere.
SEARCH = 7
GIVE_UP = 8  # The player sends a card from the hand somewhere.
EMPTY_HAND = 9
ADD = 10
EXTRA_LAND = 11
DEPLOY = 12
REMOVE = 13  # The player takes a permanent out of play.
SET_ASIDE = 14  # In a partial mulligan, the player moves cards from the hand to `seen`.
REDRAW = 15  # Then, as many cards are drawn.
MAIN = 16  # The player may play a card, use an ability or end the turn.
OVER = 17
JUDGE = 18  # The opening hand is kept or sent back.
SHUFFLE = 19

# Where a card goes.
TO_HAND, TO_PLAY, TO_TAPPED, TO_TOP, TO_GRAVEYARD, TO_BOTTOM, TO_SHUFFLE = range(7)
TO_UNSEEN = 7  # Among the unseen cards, below any whose order is known.

# What the machine needs in order to go on.
CARD = 0  # An unseen card.
HIDING = 1  # Nothing, but more of the unseen cards have just left the deck.
REVEALING = 2  # To be told which unseen cards have left the deck.
CHOICE = 3
FINISHED = 4
JUDGING = 5  # To be told what becomes of the opening hand.

STOP = -1  # The option to do no more: end the turn, or take no card.
WON = -2  # The planner's answer where the goal is met for good.
UNKNOWN = -3

LAND, SPELL, ABILITY = range(3)
IN_PLAY, IN_HAND, LANDS_PLAYED = range(3)
HELD_ZONE, PLAY_ZONE, DECK_ZONE = range(3)
LEAF, SUM, AT_LEAST, LOOKUP, AND, OR, NOT, PRODUCT, LEAST, MOST, IF, QUOTIENT = range(12)

# How the player decides.
BY_HABIT, BY_ROUGH_PLAN, BY_FULL_PLAN = range(3)

# What the habits take an action for.
ORDINARY, CONVERTER, FETCH, RITUAL = range(4)

# Entries of a game's log.
NEW_TURN, DREW, PLAYED, CHOSE, ENTERED, ENDED_TURN, MULLIGANED = range(7)
SAW, MISSED = 7, 8  # A card off the top of the deck, and copies that a search shows to be gone.

_BOOK_NUMBERS = """
    cards classes pieces units actions leaves pip_kinds targets slots
    last_turn rounds is_partial main_op over_op land_drops mana_wanted
    lasting usable has_mana has_landfall has_spans has_stages minds_deck is_rising
    goal within given blank policy plays_everything logs rates_hands
    converters reach has_tutors no_members has_free_actions
"""
# A game is played with the `dealt` copies of each class. A rough plan is made for the `copies`.
# Arrays of a Book, by the table that they are columns of. A `_from` column gives each row a stretch
# of another table, which ends where the next row's begins.
BOOK_TABLES = {
    "class": (250, "copies held cap is_remembered is_one_a_turn piece_of actions_from dig"),
    "land class": (250, "is_land is_counted ramp_of tutors_for dealt"),
    "piece": (250, "card_of is_land_piece units_of untapped_if on_entry each_turn on_land"),
    "more piece": (250, "extra_lands yield_of abilities_from"),
    "action": (500, "card kind price program needs cards_needed draws source enters taps"),
    "more action": (500, "sacrifices groups no_draws from_turn role digs score risks_goal"),
    "preview": (500, "adds finds empties_hand discards can_wait least_due is_slow"),
    "land preview": (500, "returns_land bounces"),
    "op": (2000, "op number among to test per is_optional"),
    "set": (2000, "members_from"),
    "member": (30_000, "member"),
    "test": (500, "checks_from"),
    "check": (500, "check_among check_set check_least check_most"),
    "price": (500, "generic pips payers groups_from rows_from discounts_from"),
    "group": (1000, "group_kind group_pips"),
    "row": (4000, "row_units row_pips row_groups"),
    "discount": (2000, "discount_piece discount_amount"),
    "pip kind": (250, "pip_units"),
    "target": (250, "target_class target_price"),
    "turn": (250, "turn_program income draws_so_far"),
    "round": (250, "round_program round_rule round_size"),
    "formula": (250, "nodes_from"),
    "node": (2000, "node_kind node_number parts_from"),
    "part": (4000, "part_node part_factor"),
    "leaf": (250, "leaf_set leaf_roles leaf_first leaf_last leaf_zone leaf_cap leaf_target"),
    "slot": (3000, "slot_class slot_copy"),
    "converter": (250, "converter converter_unit"),
}
FLOAT_TABLES = {
    "action worth": (500, "worth ramp lands_found"),
    "piece size": (250, "size_of"),
    "pip share": (250, "pip_share"),
    "round bar": (250, "bar"),
}

_STATE_NUMBERS = """
    turn at done unseen hidden tops seen_cards waiting next_waiting
    lands_left lands_played groups_used has_drawn draws_barred chain
    plays spent missed_a_land board_score score has_failed
"""
_STATE_ARRAYS = "hand in_play library bottom seen before play top queue closed"


class Types(NamedTuple):
    book: Any
    state: Any
    desk: Any


@cache
def types(scale: int) -> Types:
    def columns(tables: dict[str, tuple[int, str]], kind: type) -> list[Any]:
        return [
            (name, kind, (rows * scale,))
            for rows, names in tables.values()
            for name in names.split()
        ]

    def numbers(names: str) -> list[Any]:
        return [(name, np.int64) for name in names.split()]

    def arrays(names: str, kind: type, *shape: int) -> list[Any]:
        return [(name, kind, shape) for name in names.split()]

    usual, many = 250 * scale, 4000 * scale
    book = numbers(_BOOK_NUMBERS) + columns(BOOK_TABLES, np.int64)
    state = numbers(_STATE_NUMBERS) + arrays("pool", np.int32, MOST_UNITS)
    desk = [
        *numbers(
            "wanted candidates first fuel deepest logged cards_met pieces_met mana_left knows_wants"
        ),
        *arrays("value slack options", np.int64, many),
        *arrays("expected variance", np.float64, many),
        *arrays("role_class role_from queue_of_roles spare reached_by", np.int64, many),
        *arrays("pips_wanted pips_supplied pips_left pips_covered", np.int64, usual),
        *arrays("candidate candidate_due is_tried kept_hand tutored", np.int64, 2 * usual),
        *arrays("pip_weight candidate_worth candidate_rank", np.float64, 2 * usual),
        *arrays("supply preview trial", np.int32, MOST_UNITS),
        *arrays("secret", np.int64, usual),
        # The classes and pieces that have turned up in this game. In a deck of many, looping over
        # these alone is several times quicker.
        *arrays("met_card met_piece has_met_card has_met_piece", np.int32, usual),
        *arrays("no_land_missed commander_cast class_score class_casts", np.int64, usual),
        *arrays("mana_made mana_spent", np.int64, usual, MOST_MANA + 1),
        *arrays("log", np.int64, LOG_LENGTH, 3),
    ]
    return Types(
        np.dtype(book + columns(FLOAT_TABLES, np.float64), align=True),
        np.dtype(state + arrays(_STATE_ARRAYS, np.int32, usual), align=True),
        np.dtype(desk, align=True),
    )


# What the kernel says of each game.
OUTCOME = np.dtype(
    [
        ("won", np.bool_),
        ("is_within", np.bool_),  # Whether the game met the problem's `given` and `within`.
        ("mulligans", np.int16),
        ("hand", np.int16),  # The cards kept.
        ("score", np.int32),  # Karsten's: the mana value cast so far, added up over the turns.
        ("promise", np.float64),  # What the policy made of the hand that it kept.
    ],
    align=True,
)

# The arrays of a Desk that add up over the games of a player who plays everything. The first four
# have a row for each turn, and the others one for each class.
TALLIES = (
    *("no_land_missed", "commander_cast", "mana_made", "mana_spent"),
    *("class_score", "class_casts"),
)
