"""One square of the board, with or without a checker."""

from __future__ import annotations

from numbers import Integral
from typing import TYPE_CHECKING, ClassVar

from checkers import look, squares

if TYPE_CHECKING:
    import py5


class CheckerPiece:
    """A square that draws itself. Its `status` is "r" (red), "b" (black) or "e" (empty)."""

    processing: ClassVar[py5.Sketch]  # The one sketch that all squares share.

    # The constructor sets these four.
    row: int
    column: int
    status: str
    is_king: bool

    def __init__(self, row: int, column: int, status: str, is_king: bool = False) -> None:
        """Make a square.

        Raise ValueError for a place off the board, a status other than "r", "b" or "e", or a
        checker on a white square.
        """
        CheckerPiece.check_place(row, column)
        if status not in ("r", "b", "e"):
            raise ValueError(f'A status is "r", "b" or "e", not {status!r}.')
        if status != "e" and (row + column) % 2 == 0:
            raise ValueError(f"Row {row}, column {column} is white: checkers stand on green.")
        self.row = row
        self.column = column
        self.status = status
        self.is_king = is_king and status != "e"

    @staticmethod
    def check_place(row: int, column: int) -> None:
        """Raise ValueError unless the row and the column are whole numbers from 0 to 7."""
        for number in (row, column):
            # Integral means any kind of whole number. py5's floor() returns NumPy's, not an int.
            if not isinstance(number, Integral) or not 0 <= number <= 7:
                raise ValueError(f"A row or column is a whole number from 0 to 7, not {number!r}.")

    @staticmethod
    def set_processing(processing: py5.Sketch) -> None:
        """Tell all squares which sketch they are in."""
        CheckerPiece.processing = processing

    def draw(self) -> None:
        """Draw the square, and then its checker.

        The square has no outline. It is green if row + column is odd, and white if not.
        """
        x, y = squares.centre(self.row, self.column)
        is_green = (self.row + self.column) % 2 == 1
        self.processing.no_stroke()
        self.processing.fill(look.GREEN if is_green else look.WHITE)
        self.processing.square(x - squares.SIZE / 2, y - squares.SIZE / 2, squares.SIZE)
        if self.status != "e":
            look.draw_checker(self.processing, x, y, self.status, is_king=self.is_king)
