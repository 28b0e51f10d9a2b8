import numpy
import pytest

from checkers import CheckerBoard, CheckerPiece

GRID = ["ebebebeb", "bebebebe", "ebebebeb", "e" * 8, "e" * 8, "rererere", "erererer", "rererere"]
BAD_SQUARES = [
    (-1, 0, "e"),
    (8, 1, "b"),
    (0, -1, "e"),
    (1, 8, "r"),
    (1.0, 0, "e"),
    (0, 1, "x"),
    (0, 1, "B"),
    (0, 1, ""),
    (0, 1, None),
    (0, 0, "b"),
    (7, 7, "r"),
]


@pytest.fixture
def board():
    """A board with a king on it, which the test must leave as it was."""
    board = CheckerBoard(GRID)
    board.set_checker_piece(0, 1, "b", is_king=True)
    yield board
    assert board.board_status == [list(row) for row in GRID]
    assert board.get_checker_piece(0, 1).is_king


def test_a_piece():
    piece = CheckerPiece(2, 3, "r")
    assert (piece.row, piece.column, piece.status, piece.is_king) == (2, 3, "r", False)


def test_a_row_and_column_may_be_numpys_numbers_as_py5_returns_them():
    board, row, column = CheckerBoard(GRID), numpy.int64(3), numpy.int32(2)
    board.set_checker_piece(row, column, "r")
    assert board.get_checker_piece(row, column).status == board.board_status[3][2] == "r"


@pytest.mark.parametrize("square", BAD_SQUARES)
def test_a_bad_square(board, square):
    with pytest.raises(ValueError):
        CheckerPiece(*square)
    with pytest.raises(ValueError):
        board.set_checker_piece(*square)


@pytest.mark.parametrize("place", [(-1, 0), (0, 8)])
def test_getting_a_square_off_the_board(board, place):
    with pytest.raises(ValueError, match="0 to 7"):
        board.get_checker_piece(*place)


@pytest.mark.parametrize(
    "grid",
    [None, [], GRID[:7], [*GRID, "e" * 8], "eeeeeeee"]
    + [["e" * 8] * 7 + [row] for row in ("e" * 7, "e" * 9, None, "eeeeeexe", "eeeeeeer")],
)
def test_a_bad_grid(board, grid):
    with pytest.raises(ValueError):
        CheckerBoard(grid)
    with pytest.raises(ValueError):
        board.set_board_status(grid)


def test_the_grid_is_copied_and_a_new_one_has_no_kings():
    grid = [list(row) for row in GRID]
    board = CheckerBoard(grid)
    grid[0][1] = "r"
    board.board_status[0][1] = "e"
    assert board.get_checker_piece(0, 1).status == "b"
    board.set_checker_piece(0, 1, "b", True)
    board.set_board_status(grid)
    assert (board.board_status, board.get_checker_piece(0, 1).is_king) == (grid, False)
