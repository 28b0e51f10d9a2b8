"""Which way round the board is seen."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from checkers import squares
from checkers.checker_board import CheckerBoard
from checkers.checker_piece import CheckerPiece

if TYPE_CHECKING:
    import py5

_MIDDLE = (squares.LEFT + 4 * squares.SIZE, squares.TOP + 4 * squares.SIZE)


class BoardView:
    """On a board that is turned round, square 1 is where square 32 was, and so on."""

    def __init__(self, processing: py5.Sketch) -> None:
        self.processing = processing
        self.is_turned = False

    def turn(self) -> None:
        """Turn the board round, or back."""
        self.is_turned = not self.is_turned

    def swap(self, square: int) -> int:
        """Return the usual square at the place where this one is seen, or the other way about."""
        return 33 - square if self.is_turned else square

    def centre_of(self, square: int) -> tuple[int, int]:
        """Return the pixel at which the middle of a square is seen."""
        return squares.centre_of(self.swap(square))

    def draw(self, board: CheckerBoard) -> None:
        """Draw the squares. Each piece stays upright."""
        if not self.is_turned:
            board.draw()
            return
        for row in range(8):
            for column in range(8):
                piece = board.get_checker_piece(7 - row, 7 - column)
                CheckerPiece(row, column, piece.status, piece.is_king).draw()

    @contextlib.contextmanager
    def turning(self) -> Iterator[None]:
        """Let a block draw as if the board were not turned. This suits marks that have no top."""
        with self.processing.push_matrix():
            if self.is_turned:
                self.processing.translate(2 * _MIDDLE[0], 2 * _MIDDLE[1])
                self.processing.rotate(math.pi)
            yield
