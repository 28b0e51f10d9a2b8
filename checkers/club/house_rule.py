"""The house rule that makes jumping optional. A jump that is begun must still be finished."""

from functools import cached_property

from typing_extensions import override

from checkers.move import Move
from checkers.rules import Position


class HousePosition(Position):
    """A position in which a step is legal even when there is a jump."""

    @cached_property
    @override
    def legal_moves(self) -> tuple[Move, ...]:
        return (*self.jumps(), *self.steps())


def under_rule(position: Position, *, forced_capture: bool) -> Position:
    """Return the same pieces and turn, under the standard rule or the house rule."""
    kind = Position if forced_capture else HousePosition
    return kind(position.black, position.red, position.kings, position.turn)


def is_forced(position: Position) -> bool:
    """Return whether a jump must be taken in this position's game."""
    return not isinstance(position, HousePosition)
