"""The same tasks on other boards, so that answers copied from checks.py earn nothing."""

from typing import Any

from sketches.checks import expect, expect_error, step

from .checks import expect_words
from .table import START, expect_moves, expect_play, game, position, rows, set_up


@step("piece")
def test_every_square(package: Any) -> None:
    """Put a red man on each square of the board, and on some beyond it."""
    for row in range(-2, 10):
        for column in range(-2, 10):
            if row in range(8) and column in range(8) and (row + column) % 2:
                piece = package.CheckerPiece(row, column, "r")
                expect("row and column", (piece.row, piece.column), (row, column))
            else:
                expect_error(ValueError, "CheckerPiece", package.CheckerPiece, row, column, "r")


@step("board")
def test_two_boards(package: Any) -> None:
    """Made two boards from different grids, changed one, and made a third from a bad grid."""
    grid = ["eeereeee", "e" * 8, "e" * 8, "beeeeeee", "e" * 8, "eeeeeebe", "e" * 8, "eereeeee"]
    board, other = package.CheckerBoard(grid), package.CheckerBoard(START)
    other.set_checker_piece(6, 1, "e")
    expect("the first board's board_status", rows(board.board_status), grid)
    expect("row 6 of the second", rows(other.board_status)[6], "eeererer")
    expect_error(ValueError, "CheckerBoard", package.CheckerBoard, ["e" * 10, *START[1:]])


@step("status")
def test_other_counts(package: Any) -> None:
    """Set the board to one black piece and five red ones, with black to move."""
    with game(package) as stage:
        set_up(stage, "R2 b11 r21 r25 r29 r30")
        expect_words(stage, "Black: 1", "Red: 5", "Black's turn")


@step("steps")
def test_other_steps(package: Any) -> None:
    """Asked for the legal moves at the edges of the board, and clicked an opening."""
    expect_moves(package, "b4 b5 B29 r27", "4-8 5-9 29-25")
    expect_moves(package, "R3 b13 r20 r24 r28", "3-7 3-8 20-16 24-19", turn="r")
    with game(package) as stage:
        expect_play(stage, "b3 b8 r22 r30", "8-12 22-17 3-7 30-26", "b7 b12 r17 r26")


@step("jumps")
def test_other_jumps(package: Any) -> None:
    """Asked for the legal moves on other boards with single jumps."""
    expect_moves(package, "b7 r11 b20 r24 b4", "7x16 20x27")
    expect_moves(package, "R15 b10 B11 b18 b19", "15x6 15x8 15x22 15x24", turn="r")
    expect_moves(package, "r16 b12 b19 b11 b7", "", turn="r")


@step("multi_jumps")
def test_other_multi_jumps(package: Any) -> None:
    """Asked for red's multi-jumps, and clicked one of a king that turns back."""
    expect_moves(package, "r31 b27 b19 b11 b20", "31x24x15x8", turn="r")
    expect_moves(package, "r30 b26 b18 b19", "30x23x14 30x23x16", turn="r")
    with game(package) as stage:
        expect_play(stage, "b1 R21 b17 b18 b19", "21x14x23x16", "b1 R16", turn="r")


@step("crowning")
def test_other_crownings(package: Any) -> None:
    """Moved men to other squares of the far rows, one of them by a jump."""
    with game(package, trying="crowned") as stage:
        expect_play(stage, "r8 b28", "28-32 8-4 32-27", "R4 B27")
        expect_play(stage, "b6 b7 r11 R29", "11x2", "R2 b6 R29", turn="r")


@step("winner")
def test_other_endings(package: Any) -> None:
    """Asked for the winner of other positions."""
    for pieces, turn, winner in [
        ("b4 r8 r11", "b", "r"),
        ("b4 r8 r11", "r", None),
        ("b4 r8", "b", None),
        ("B20", "r", "b"),
    ]:
        what = f"the winner of '{pieces}' with {turn!r} to move"
        expect(what, position(package, pieces, turn).winner, winner)
