"""A move that is being clicked, hop by hop."""

from __future__ import annotations

from dataclasses import dataclass

from checkers.move import Move
from checkers.rules import NAMES, NEIGHBOUR, Position


@dataclass(frozen=True)
class Selection:
    """The squares clicked so far in this turn: the piece, and then where it has landed."""

    position: Position
    path: tuple[int, ...] = ()

    def moves(self) -> list[Move]:
        """Give the legal moves that begin this way."""
        return [m for m in self.position.legal_moves if m.path[: len(self.path)] == self.path]

    def targets(self) -> set[int]:
        """Give the squares that the selected piece may land on next."""
        return {move.path[len(self.path)] for move in self.moves()} if self.path else set()

    def is_mid_jump(self) -> bool:
        """Say whether the piece has hopped already, and so must go on."""
        return len(self.path) > 1

    def shown(self) -> Position:
        """Give what the board should show now."""
        if self.is_mid_jump():
            return self.position.partway(self.moves()[0], len(self.path) - 1)
        return self.position

    def finished_move(self) -> Move | None:
        """Give the move, if the clicks have completed one."""
        return next((move for move in self.moves() if move.path == self.path), None)

    def after_click(self, square: int | None) -> Selection | None:
        """Give the selection after a click, or None if it is invalid. A white square is None."""
        if square is None:
            return None
        if square in self.targets():
            return Selection(self.position, (*self.path, square))
        if self.position.status(square) == self.position.turn and not self.is_mid_jump():
            return Selection(self.position, (square,))
        return None

    def advice(self) -> str:
        """Say what holds the player back, if anything does."""
        name = NAMES[self.position.turn]
        if self.is_mid_jump():
            return f"{name} must finish the jump"
        if self.moves():
            return ""
        return f"{name} must jump" if self._must_jump() else "That piece cannot move"

    def why_not(self, square: int | None) -> str:
        """Say why a click on this square is invalid."""
        name = NAMES[self.position.turn]
        if self.is_mid_jump():
            return self.advice()
        if not self.path:
            return f"Pick a {name.lower()} piece"
        if square is None:
            return "Pieces stay on the green squares"
        if any(square in move.path for move in self.moves()):
            return "Click a multi-jump one hop at a time"
        if self._must_jump():
            return f"{name} must jump"
        if self.position.status(square) != "e":
            return "That square is taken"
        if square in NEIGHBOUR[self.path[0]].values():
            return "Only a king moves backward"
        return "Move one square diagonally"

    def _must_jump(self) -> bool:
        return all(move.captures for move in self.position.legal_moves)
