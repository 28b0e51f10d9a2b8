"""Play a student's checkers. A board is written like "b14 R18", in which a capital is a king."""

import contextlib
import re
import webbrowser
from collections.abc import Iterator
from typing import Any

import pytest

from sketches.checks import expect, play

START = ["ebebebeb", "bebebebe", "ebebebeb", "e" * 8, "e" * 8, "rererere", "erererer", "rererere"]

# The row and column of each numbered square.
PLACES = dict(enumerate(((r, c) for r in range(8) for c in range(8) if (r + c) % 2), 1))

# With these in Position, nobody is crowned and nobody wins.
_STAND_INS = {"crowned": lambda position, square: position, "winner": None}


@contextlib.contextmanager
def game(package: Any, *, trying: str = "") -> Iterator[Any]:
    """Start the student's sketch.

    `crowned` and `winner` are used only by a check that is `trying` one, so that a mistake in
    either costs no points in the steps before it.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(webbrowser, "open", lambda link: True)
        for name in _STAND_INS.keys() - {trying}:
            patch.setattr(package.rules.Position, name, _STAND_INS[name])
        with play(package.CheckerGame) as stage:
            yield stage


def rows(grid: Any) -> list[str]:
    """Return a grid of statuses with each row as one string."""
    return ["".join(row) for row in grid]


def pixel(square: int) -> tuple[int, int]:
    """Return the middle of a numbered square."""
    row, column = PLACES[square]
    return 42 + 60 * column, 66 + 60 * row


def edit_board(stage: Any, pieces: str, turn: str = "b") -> None:
    """Set the board with its setters, and the turn."""
    board = stage.sketch.board
    board.set_board_status(["e" * 8] * 8)
    for piece in pieces.split():
        board.set_checker_piece(*PLACES[int(piece[1:])], piece[0].lower(), piece[0].isupper())
    stage.sketch.turn = turn


def set_up(stage: Any, pieces: str, turn: str = "b") -> None:
    """Start a game from this board, with nothing selected."""
    stage.sketch.new_game()
    edit_board(stage, pieces, turn)
    stage.step()


def click(stage: Any, moves: str) -> None:
    """Click each square in a text such as "11-15 22-18", and then draw a frame."""
    with stage.between_frames():
        for square in re.findall(r"\d+", moves):
            stage.click(*pixel(int(square)))


def on_board(stage: Any) -> str:
    """Return the pieces on the board, in the order of their squares."""
    pieces = {n: stage.sketch.board.get_checker_piece(*place) for n, place in PLACES.items()}
    return " ".join(
        f"{piece.status.upper() if piece.is_king else piece.status}{square}"
        for square, piece in pieces.items()
        if piece.status != "e"
    )


def expect_play(stage: Any, before: str, moves: str, after: str, turn: str = "b") -> None:
    """Set the board, click the moves, and compare."""
    set_up(stage, before, turn)
    click(stage, moves)
    expect(f"the board after {moves} from '{before}' (a capital is a king)", on_board(stage), after)


def position(package: Any, pieces: str, turn: str = "b") -> Any:
    """Return the rules' Position for a board."""

    def squares(letters: str) -> frozenset[int]:
        return frozenset(int(piece[1:]) for piece in pieces.split() if piece[0] in letters)

    return package.rules.Position(squares("bB"), squares("rR"), squares("BR"), turn)


def expect_moves(
    package: Any, pieces: str, moves: str, turn: str = "b", slips: dict[str, str] | None = None
) -> None:
    """Compare a board's legal_moves, in any order. `slips` has a hint for some wrong moves."""
    found = sorted({str(move) for move in position(package, pieces, turn).legal_moves})
    hint = next((hint for move, hint in (slips or {}).items() if move in found), "")
    side = "black" if turn == "b" else "red"
    what = f"{side}'s legal_moves on the board '{pieces}' (a capital is a king)"
    expect(what, found, sorted(moves.split()), hint)
