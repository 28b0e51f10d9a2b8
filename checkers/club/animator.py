"""Pieces in motion. This is only a picture: the move has been made, so no click waits for it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from checkers import look
from checkers.checker_piece import CheckerPiece
from checkers.club.board_view import BoardView
from checkers.move import Move
from checkers.rules import Position
from checkers.selection import Selection
from checkers.squares import row_and_column

if TYPE_CHECKING:
    import py5

FRAMES_A_HOP = 11


class _Glide(NamedTuple):
    """A move that is being shown, and the hop to start from. Earlier hops have been seen."""

    move: Move
    first_hop: int
    last_hop: int


class Animator:
    """Draws the one piece that is gliding to its square, or being dragged by the mouse."""

    def __init__(self, processing: py5.Sketch, view: BoardView) -> None:
        self.processing = processing
        self._view = view
        self.is_dragging = False
        self._pressed_piece = False
        self._glide: _Glide | None = None
        self._frames = 0

    @property
    def is_gliding(self) -> bool:
        """Whether a piece is still on its way."""
        return self._glide is not None

    def glide(self, move: Move, *, only_hop: int | None = None) -> None:
        """Start to show a whole move, or one hop of it, counting from 0."""
        if only_hop is None:
            self._glide = _Glide(move, first_hop=0, last_hop=len(move.path) - 2)
        else:
            self._glide = _Glide(move, first_hop=only_hop, last_hop=only_hop)
        self._frames = 0

    def press_piece(self) -> None:
        """Note that the mouse went down on the selected piece, so that a drag will lift it."""
        self._pressed_piece = True

    def drag(self) -> None:
        """Lift the piece that was pressed, if there is one."""
        if self._pressed_piece:
            self.is_dragging, self._glide = True, None

    def let_go(self) -> None:
        """Put down a dragged piece."""
        self._pressed_piece = self.is_dragging = False

    def stop(self) -> None:
        """Put every piece on its square."""
        self.let_go()
        self._glide = None

    def hide_moving_piece(self, selection: Selection) -> None:
        """Paint an empty square over the board's own picture of the moving piece."""
        if self._glide is not None:
            square = self._glide.move.path[self._glide.last_hop + 1]
        elif self.is_dragging and selection.path:
            square = selection.path[-1]
        else:
            return
        CheckerPiece(*row_and_column(square), "e").draw()

    def draw(self, selection: Selection) -> None:
        """Draw the moving piece where it is in this frame."""
        if self._glide is not None:
            self._draw_glide(self._glide)
        elif self.is_dragging and selection.path:
            x = min(max(self.processing.mouse_x, 20), 485)  # Keep the piece over the board.
            y = min(max(self.processing.mouse_y, 46), 505)
            self._draw_piece(selection.shown(), selection.path[-1], x, y)

    def _draw_glide(self, glide: _Glide) -> None:
        move, centre_of = glide.move, self._view.centre_of
        hops_done, frame = divmod(self._frames, FRAMES_A_HOP)
        hop = glide.first_hop + hops_done
        for square in move.captures[hop : glide.last_hop + 1]:  # These are not yet jumped.
            self._draw_piece(move.position, square, *centre_of(square))
        (x0, y0), (x1, y1) = centre_of(move.path[hop]), centre_of(move.path[hop + 1])
        part = (frame + 1) / FRAMES_A_HOP
        part *= part * (3 - 2 * part)  # This curve, smoothstep, is slow at both ends.
        self._draw_piece(move.position, move.path[0], x0 + (x1 - x0) * part, y0 + (y1 - y0) * part)
        self._frames += 1
        if hop == glide.last_hop and frame == FRAMES_A_HOP - 1:
            self._glide = None

    def _draw_piece(self, position: Position, square: int, x: float, y: float) -> None:
        """Draw at (x, y) the piece that stands on a square."""
        is_king = square in position.kings
        look.draw_checker(self.processing, x, y, position.status(square), is_king=is_king)
