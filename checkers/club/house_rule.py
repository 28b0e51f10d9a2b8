"""The house rule that makes jumping optional. A jump that is begun must still be finished."""

from functools import cached_property

from typing_extensions import override

from checkers.history import History
from checkers.move import IllegalMoveError, Move
from checkers.rules import Position


class HousePosition(Position):
    """A position in which a step is legal even when there is a jump."""

    @cached_property
    @override
    def legal_moves(self) -> tuple[Move, ...]:
        return (*self.jumps(), *self.steps())


def under_rule(position: Position, forced_capture: bool) -> Position:
    """Give the same pieces and turn, under the standard rule or the house rule."""
    kind = Position if forced_capture else HousePosition
    return kind(position.black, position.red, position.kings, position.turn)


def is_forced(position: Position) -> bool:
    """Say whether a jump must be taken in this position's game."""
    return not isinstance(position, HousePosition)


def replayed(history: History, forced_capture: bool) -> History:
    """Give the same game under the other rule. If it broke that rule, give its position alone."""
    start, *later = history.line()
    again = History(under_rule(start.position, forced_capture))
    try:
        for step in later:
            again = again.play(again.position.parse_move(str(step.last_move)))
    except IllegalMoveError:
        return History(under_rule(history.position, forced_capture))
    return again
