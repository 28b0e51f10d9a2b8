"""The board: 64 squares, each of which is a CheckerPiece."""

from collections.abc import Sequence

from checkers.checker_piece import CheckerPiece

Grid = Sequence[Sequence[str]]  # Eight rows of eight statuses. A row is a list or a string.


class CheckerBoard:
    """Eight rows of eight CheckerPieces. A bad value raises ValueError, and changes nothing."""

    def __init__(self, board_status: Grid) -> None:
        """Make the board from a grid of statuses."""
        self._pieces: list[list[CheckerPiece]] = []
        self.set_board_status(board_status)

    @property
    def board_status(self) -> list[list[str]]:
        """A new grid of the statuses. Changing it does not change the board: use a setter."""
        return [[piece.status for piece in row] for row in self._pieces]

    def set_board_status(self, grid: Grid) -> None:
        """Replace every square, from an 8 by 8 grid. The new board has no kings."""
        if not _is_eight_long(grid) or not all(_is_eight_long(row) for row in grid):
            raise ValueError("A board's status is a grid of 8 rows, each of 8 statuses.")
        # The new rows are all made before the old ones go, so a bad status changes nothing.
        self._pieces = [
            [CheckerPiece(row, column, grid[row][column]) for column in range(8)]
            for row in range(8)
        ]

    def set_checker_piece(self, row: int, column: int, status: str, is_king: bool = False) -> None:
        """Replace the CheckerPiece at a row and column with a new one."""
        piece = CheckerPiece(row, column, status, is_king)
        self._pieces[row][column] = piece

    def get_checker_piece(self, row: int, column: int) -> CheckerPiece:
        """Return the CheckerPiece at a row and column. Raise ValueError for one off the board."""
        CheckerPiece.check_place(row, column)
        return self._pieces[row][column]

    def draw(self) -> None:
        """Ask each square to draw itself."""
        for row in self._pieces:
            for piece in row:
                piece.draw()


def _is_eight_long(value: object) -> bool:
    """Return whether a value is a sequence, such as a list or a string, of length eight."""
    return isinstance(value, Sequence) and len(value) == 8
