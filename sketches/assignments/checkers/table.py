"""Play a student's checkers through nothing but clicks and the three classes' public names."""

import re
from typing import Any

from sketches.checks import drawn_texts, expect

START = ["ebebebeb", "bebebebe", "ebebebeb", "e" * 8, "e" * 8, "rererere", "erererer", "rererere"]

# The row and column of each numbered square.
_PLACES = dict(enumerate(((r, c) for r in range(8) for c in range(8) if (r + c) % 2), 1))


def pixel(square: int) -> tuple[int, int]:
    """Give the middle of a numbered square."""
    row, column = _PLACES[square]
    return 42 + 60 * column, 66 + 60 * row


def set_up(stage: Any, pieces: str, turn: str = "b") -> None:
    """Set the board from a text such as "b14 R18", in which a capital is a king."""
    board = stage.sketch.board
    board.set_board_status(["e" * 8] * 8)
    for piece in pieces.split():
        board.set_checker_piece(*_PLACES[int(piece[1:])], piece[0].lower(), piece[0].isupper())
    stage.sketch.turn = turn
    stage.step()


def click(stage: Any, moves: str) -> None:
    """Click each square in a text such as "11-15 22-18"."""
    for square in re.findall(r"\d+", moves):
        stage.click(*pixel(int(square)))


def on_board(stage: Any) -> str:
    """Write the board as `set_up` reads it, in the order of the squares."""
    pieces = {n: stage.sketch.board.get_checker_piece(*place) for n, place in _PLACES.items()}
    return " ".join(
        f"{piece.status.upper() if piece.is_king else piece.status}{square}"
        for square, piece in pieces.items()
        if piece.status != "e"
    )


def expect_play(
    stage: Any, before: str, moves: str, after: str, hint: str = "", turn: str = "b"
) -> None:
    """Set the board, click the moves, and compare."""
    set_up(stage, before, turn)
    click(stage, moves)
    what = f"the board after {moves} from '{before}' (a capital is a king)"
    expect(what, on_board(stage), after, hint)


def click_text(stage: Any, label: str) -> None:
    """Click on some words, wherever they are drawn."""
    places = {text: (x, y) for text, x, y in drawn_texts(stage)}
    expect(f"{label!r} on the screen", label in places, True)
    stage.click(places[label][0] + 4, places[label][1] - 3)


def screen_text(stage: Any) -> str:
    """Draw a frame, and give all its words."""
    return " ".join(text for text, _, _ in drawn_texts(stage))
