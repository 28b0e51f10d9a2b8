"""A game so far. The rules for a draw need this, because they look back."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from checkers.move import Move
from checkers.rules import Position

QUIET_LIMIT = 80  # Forty moves each.


@dataclass(frozen=True, eq=False)
class History:
    """A position, linked to the History before it. Start one with History(position)."""

    position: Position
    previous: History | None = field(default=None, repr=False)
    last_move: Move | None = None
    quiet_moves: int = 0  # How many moves in a row have captured nothing and moved no man.

    def play(self, move: Move) -> History:
        """Give this history with one more move. This one stays as it is."""
        is_quiet = not move.captures and move.path[0] in self.position.kings
        return History(
            self.position.play(move), self, move, self.quiet_moves + 1 if is_quiet else 0
        )

    def repeatable(self) -> list[Position]:
        """Give this position and those before it that could come again: back over quiet moves."""
        positions, history = [self.position], self
        while history.quiet_moves and history.previous is not None:
            history = history.previous
            positions.append(history.position)
        return positions

    @cached_property
    def draw_reason(self) -> str | None:
        """The rule that makes this a draw, if there is one."""
        if self.quiet_moves >= QUIET_LIMIT:
            return "40 moves each, with no capture and no man moved"
        if self.repeatable().count(self.position) >= 3:
            return "The same position for the third time"
        return None

    @property
    def result(self) -> str | None:
        """The winner ("b" or "r"), "draw", or None while the game goes on."""
        return self.position.winner or ("draw" if self.draw_reason else None)
