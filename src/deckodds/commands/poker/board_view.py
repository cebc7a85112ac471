"""What the views of games with a board share."""

from deckodds.commands.poker.board import BoardResult, MadeHand
from deckodds.poker.variants import VARIANTS


def setting(result: BoardResult) -> str:
    """The line that names the game, the board and the dead cards."""
    game = VARIANTS[result.variant].title
    if result.variant == "short":
        middle = "trips beat a straight" if result.trips_beat_straight else "a straight beats trips"
        game += f" (a flush beats a full house, {middle})"
    if VARIANTS[result.variant].is_split:
        game += " (eight or better)"
    parts = [game]
    if VARIANTS[result.variant].board_cards:
        parts.append(f"board {' '.join(result.board)}" if result.board else "before the flop")
    if result.dead:
        parts.append(f"dead {' '.join(result.dead)}")
    return ", ".join(parts)


def made_text(made: MadeHand) -> str:
    return f"{made.description}: {' '.join(made.cards)}"
