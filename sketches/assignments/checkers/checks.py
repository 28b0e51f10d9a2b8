"""The checks of Checkers. A name gives the step, and a docstring tells the student what was
done.
"""

import re
from collections.abc import Iterator
from typing import Any

import pytest

from sketches.checks import expect, expect_error, play, step

from . import table
from .table import START, click, click_text, expect_play, set_up

_BAD_SQUARES = [(-1, 0, "e"), (8, 1, "e"), (0, -1, "e"), (1, 8, "e"), (0, 1, "x"), (0, 1, "")]


@pytest.fixture
def stage(package: Any) -> Iterator[Any]:
    with play(package.CheckerGame) as stage:
        yield stage


def _rows(grid: Any) -> list[str]:
    return ["".join(row) for row in grid]


@step("piece")
def test_pieces(package: Any) -> None:
    """Made good pieces, and then bad ones."""
    for square in [(0, 7, "b"), (7, 0, "r"), (0, 0, "e")]:
        piece = package.CheckerPiece(*square)
        expect("row, column and status", (piece.row, piece.column, piece.status), square)
        expect("is_king", piece.is_king, False)
    for square in [*_BAD_SQUARES, (0, 0, "b"), (7, 7, "r")]:
        expect_error(ValueError, "CheckerPiece", package.CheckerPiece, *square)


@step("board")
def test_a_board(package: Any) -> None:
    """Made a board from the starting grid, changed the grid, set a king, and set the grid anew."""
    grid = [list(row) for row in START]
    board = package.CheckerBoard(grid)
    grid[0][1] = "e"
    expect("board_status", _rows(board.board_status), START, "Keep a copy, not the caller's grid.")
    board.set_checker_piece(3, 2, "r", is_king=True)
    piece = board.get_checker_piece(3, 2)
    expect("the piece at (3, 2)", (piece.status, piece.is_king), ("r", True), "Pass is_king on.")
    expect("row 3 of board_status", _rows(board.board_status)[3], "eereeeee")
    board.set_board_status(_rows(board.board_status))
    expect("is_king after a new grid", board.get_checker_piece(3, 2).is_king, False)


@step("board")
def test_bad_values(package: Any) -> None:
    """Gave a board's setters bad grids and bad squares."""
    board, empty = package.CheckerBoard(START), ["e" * 8] * 7
    for last_rows in ([], ["e" * 7], ["e" * 9], ["e" * 8] * 2, ["eeeeeexe"], ["eeeeeeer"]):
        expect_error(ValueError, "set_board_status", board.set_board_status, empty + last_rows)
    for square in [*_BAD_SQUARES, (0, 0, "b")]:
        expect_error(ValueError, "set_checker_piece", board.set_checker_piece, *square)
    expect("board_status afterwards", _rows(board.board_status), START)


@step("window")
def test_the_window(stage: Any) -> None:
    """Started CheckerGame, and drew a frame."""
    game = stage.sketch
    expect("the size", (game.width, game.height), (505, 585), "Call self.size() in settings().")
    expect("board_status", _rows(game.board_status), START, "show() puts a position on the board.")
    expect("turn", game.turn, "b", "Black moves first.")
    stage.step()
    picture = stage.screenshot()

    def colour(x: int, y: int) -> str:
        red, green, blue = picture.getpixel((x, y))
        if min(red, green, blue) > 200 or max(red, green, blue) < 80:
            return "white" if red > 200 else "black"
        return "green" if green > max(red, blue) else "red" if red > 1.5 * green else "neither"

    seen = {(15, 39): "white", (75, 39): "green", (488, 512): "white", (15, 512): "green"}
    seen |= {table.pixel(1): "black", table.pixel(15): "green", table.pixel(32): "red"}
    for point, wanted in seen.items():
        expect(f"the colour at {point}", colour(*point), wanted)


@step("status")
def test_the_status_bar(stage: Any) -> None:
    """Set the board to three black pieces and two red ones, with red to move."""
    expect("result", stage.sketch.result, None, "Give the history's result.")
    set_up(stage, "b1 B2 b3 r31 R32", turn="r")
    for name, text in (
        ("status_text", stage.sketch.status_text),
        ("the screen", table.screen_text(stage)),
    ):
        counts = re.findall(r"(?:black|red)\W+(\d+)", text.lower())
        expect(f"the counts in {name} (Black: n   Red: n)", counts, ["3", "2"])
        expect(f'"Red\'s turn" in {name}', "red's turn" in text.lower(), True)
        expect(f"the developer's name in {name}", stage.sketch.developer.name in text, True)


@step("steps")
def test_steps(stage: Any) -> None:
    """Clicked legal steps."""
    expect_play(stage, "b9 r24", "9-14 24-19 14-17 19-16", "r16 b17")
    expect_play(stage, "B14 R28", "14-9 28-32 9-6", "B6 R32", "A king goes every way.")
    expect("turn", stage.sketch.turn, "r")
    expect_play(stage, "b9 b12 r32", "9 12-16", "b9 b16 r32", "Select the second piece.")


@step("steps")
def test_invalid_steps(stage: Any) -> None:
    """Clicked steps that the rules do not allow, and then a piece, Esc and a square."""
    for moves in ("14-10", "14-23", "14-15", "32-28"):
        expect_play(stage, "b14 r32", moves, "b14 r32")
    expect_play(stage, "b1 r5", "1-5", "b1 r5", "The square must be empty.")
    set_up(stage, "b9 r32")
    click(stage, "9")
    stage.key("esc")
    expect("the window open", stage.is_running, True, "Call self.intercept_escape().")
    click(stage, "13")
    stage.click(500, 570)
    expect("the board", table.on_board(stage), "b9 r32", "Esc drops the selection.")


@step("jumps")
def test_jumps(stage: Any) -> None:
    """Clicked single jumps."""
    expect_play(stage, "b14 R18 r32", "14x23", "b23 r32")
    expect_play(stage, "b1 b14 r18", "18x9", "b1 r9", turn="r")
    expect_play(stage, "r10 B14 r32", "14x7", "B7 r32", "A king also jumps backward.")
    expect_play(stage, "r10 b14 r32", "14x7", "r10 b14 r32", "A man jumps forward only.")
    expect_play(stage, "b14 r18 r23", "14x23", "b14 r18 r23")
    expect_play(stage, "b14 b18 r32", "14x23", "b14 b18 r32")


@step("jumps")
def test_a_jump_must_be_taken(stage: Any) -> None:
    """Clicked a step while there was a jump."""
    hint = "If there are jumps, legal_moves gives only those."
    expect_play(stage, "b1 b14 r18", "1-5", "b1 b14 r18", hint)
    expect('"jump" in status_text', "jump" in stage.sketch.status_text, True, "Say why not.")


@step("multi_jumps")
def test_multi_jumps(stage: Any) -> None:
    """Clicked multi-jumps, hop by hop."""
    expect_play(stage, "b10 r14 r15 r24", "10x19x28", "r14 b28")
    expect_play(stage, "b10 r14 r15 r24", "10x17", "r15 b17 r24", "Any jump may be chosen.")
    expect_play(stage, "b10 r15 r24 r29", "10x19 29-25 28", "b28 r29", "It must be finished.")
    expect_play(stage, "B10 r14 r15 r22 r23 r32", "10x17x26x19x10", "B10 r32")


@step("crowning")
def test_crowning(stage: Any) -> None:
    """Moved men to the far row, and to the row before it."""
    expect_play(stage, "r6 b25", "25-29 6-1", "R1 B29")
    expect_play(stage, "r10 b21", "21-25 10-6", "r6 b25")
    expect_play(stage, "b22 r26 r27", "22x31", "r27 B31")
    expect("turn", stage.sketch.turn, "r", "A new king stops.")


@step("winner")
def test_the_winner(stage: Any) -> None:
    """Captured the last piece, and blocked the last piece."""
    for pieces, turn, move, result in [
        ("b14 r18", "b", "14x23", "b"),
        ("b14 r18", "r", "18x9", "r"),
        ("b1 b22 b25 r29", "b", "", None),
        ("b1 b22 b25 r29", "b", "1-5", "b"),
    ]:
        set_up(stage, pieces, turn)
        click(stage, move)
        expect(f"result after '{move}' from '{pieces}'", stage.sketch.result, result)
    expect('"Black wins" on the screen', "black wins" in table.screen_text(stage).lower(), True)


@step("winner")
def test_a_draw(stage: Any) -> None:
    """Moved two kings to and fro until the position came up a third time, and then clicked on."""
    moves = "1-5 32-28 5-1 28-32 " * 2 + "1-5"
    expect_play(stage, "B1 R32", moves, "B1 R32", "After the end, a click changes nothing.")
    expect("result", stage.sketch.result, "draw")


@step("menus")
def test_the_game_menu(stage: Any) -> None:
    """Played 11-15, and chose Game > New, and then Game > Exit."""
    click(stage, "11-15")
    click_text(stage, "Game")
    click_text(stage, "New")
    expect(
        "the board and turn", (_rows(stage.sketch.board_status), stage.sketch.turn), (START, "b")
    )
    click_text(stage, "Game")
    click_text(stage, "Exit")
    expect("the window open", stage.is_running, False, "Exit calls self.exit_sketch.")


@step("menus")
def test_the_help_menu(stage: Any) -> None:
    """Opened each dialog of the Help menu, clicked 11-15 behind it, and pressed Esc."""
    for item, word in (("Checker Game Rules", "http"), ("About Checker Game App", "University")):
        click_text(stage, "Help")
        click_text(stage, item)
        click(stage, "11-15")
        expect(f"{word!r} in {item}", word in table.screen_text(stage), True)
        expect("the board", _rows(stage.sketch.board_status), START, "A dialog takes every press.")
        stage.key("esc")
        expect("the dialog open after Esc", word in table.screen_text(stage), False)
