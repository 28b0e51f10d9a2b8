"""What the club game draws on the board besides the pieces."""

from __future__ import annotations

import itertools
import math
from typing import TYPE_CHECKING

from checkers import look
from checkers.club.board_view import BoardView
from checkers.history import History
from checkers.squares import NUMBERS, centre_of
from sketches.widgets.paint import Pen

if TYPE_CHECKING:
    import py5

LAST_MOVE = 0xFFA9DDF5
MUST_JUMP = 0xFFFFB13D
HINT = 0xFF6FE3FF


def draw_marks(processing: py5.Sketch, history: History) -> None:
    """Frame the squares of the last move, and ring each piece that must jump."""
    if history.last_move:
        for square in history.last_move.path:
            look.draw_frame(processing, square, LAST_MOVE, weight=2)
    if history.result is None and history.position.must_jump():
        with processing.push_style():
            processing.no_fill()
            processing.stroke(MUST_JUMP)
            processing.stroke_weight(4)
            for square in {move.path[0] for move in history.position.legal_moves}:
                processing.circle(*centre_of(square), 47)


def draw_hint(processing: py5.Sketch, points: list[tuple[int, int]]) -> None:
    """Ring the piece to move, and draw an arrow along its path."""
    (x0, y0), (x1, y1) = points[-2:]
    with processing.push():
        processing.no_fill()
        processing.stroke(HINT)
        processing.stroke_weight(4)
        processing.circle(*points[0], 47)
        processing.stroke_weight(7)
        for start, end in itertools.pairwise(points):
            processing.line(*start, *end)
        processing.translate(x1, y1)
        processing.rotate(math.atan2(y1 - y0, x1 - x0))
        processing.no_stroke()
        processing.fill(HINT)
        processing.triangle(12, 0, -14, -14, -14, 14)


def draw_numbers(processing: py5.Sketch, view: BoardView) -> None:
    """Write each green square's number in its corner."""
    for square in NUMBERS:
        x, y = view.centre_of(square)
        Pen(10, colour=look.WHITE, bold=True).write(processing, str(square), x - 25, y - 20)
