"""How a dealt board is given in JSON and CSV."""

from typing import Any

from deckodds.bridge.boards import Board
from deckodds.bridge.game import SEATS


def _labels(board: Board, more: dict[str, Any]) -> dict[str, Any]:
    labels = {"board": board.board, "dealer": board.dealer, "vulnerable": board.vulnerable}
    return labels | more | {"pbn": str(board)}


def board_data(board: Board, **more: Any) -> dict[str, Any]:
    return _labels(board, more) | {seat: getattr(board, seat).by_suit() for seat in SEATS}


def board_record(board: Board, **more: Any) -> dict[str, Any]:
    return _labels(board, more) | {seat: str(getattr(board, seat)) for seat in SEATS}
