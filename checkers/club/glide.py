"""A piece on its way across the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from checkers import look
from checkers.checker_piece import CheckerPiece
from checkers.rules import Position
from checkers.squares import centre_of, row_and_column

if TYPE_CHECKING:
    import py5

FRAMES_A_HOP = 11


def draw_lifted(
    processing: py5.Sketch, position: Position, square: int, x: float, y: float
) -> None:
    """Draw the piece that stands on a square somewhere else."""
    look.draw_checker(processing, x, y, position.status(square), square in position.kings)


def hide(square: int) -> None:
    """Paint over a square's piece."""
    CheckerPiece(*row_and_column(square), "e").draw()


class Glide:
    """Only a picture: the move has been made already, so no click ever waits for it."""

    def __init__(self, before: Position, path: tuple[int, ...], captures: tuple[int, ...]) -> None:
        self.path = path
        self._before = before
        self._captures = captures
        self._frames = 0

    def draw(self, processing: py5.Sketch) -> bool:
        """Draw the next frame, and say whether there are more."""
        hop, frame = divmod(self._frames, FRAMES_A_HOP)
        self._frames += 1
        for square in self._captures[hop:]:  # Each goes once it has been jumped.
            draw_lifted(processing, self._before, square, *centre_of(square))
        (x0, y0), (x1, y1) = centre_of(self.path[hop]), centre_of(self.path[hop + 1])
        part = (frame + 1) / FRAMES_A_HOP
        part *= part * (3 - 2 * part)  # Slow at both ends.
        x, y = x0 + (x1 - x0) * part, y0 + (y1 - y0) * part
        draw_lifted(processing, self._before, self.path[0], x, y)
        return self._frames < FRAMES_A_HOP * (len(self.path) - 1)
