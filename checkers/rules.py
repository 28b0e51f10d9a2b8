"""The rules of American checkers, with no drawing. A position never changes: play() makes another.

>>> position = START.play("11-15").play("22-18")
>>> [str(move) for move in position.legal_moves]
['15x22']
>>> position.play("15x22").fen()
'W:W21,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,22'
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from checkers.fen import read_fen, write_fen
from checkers.move import AmbiguousMoveError, IllegalMoveError, InvalidMoveError, Move
from checkers.squares import NUMBERS, number_at, row_and_column

NAMES = {"b": "Black", "r": "Red"}
OPPONENT = {"b": "r", "r": "b"}
FAR_ROW = {"b": range(29, 33), "r": range(1, 5)}  # Where each side's men become kings.


class Direction(NamedTuple):
    """One diagonal step: the change in row, and the change in column."""

    down: int
    right: int


FORWARD = {
    "b": [Direction(down=1, right=-1), Direction(down=1, right=1)],
    "r": [Direction(down=-1, right=-1), Direction(down=-1, right=1)],
}
EVERY_WAY = FORWARD["r"] + FORWARD["b"]


def _next_to(square: int, direction: Direction) -> int | None:
    """Return the next square in a direction, or None at the edge of the board."""
    row, column = row_and_column(square)
    return number_at(row + direction.down, column + direction.right)


# NEIGHBOUR[square][direction] is the next square that way, or None at the edge of the board.
NEIGHBOUR = {square: {way: _next_to(square, way) for way in EVERY_WAY} for square in NUMBERS}


@dataclass(frozen=True)
class Position:
    """The squares of each side's pieces, which of those are kings, and whose turn it is.

    Squares are numbered 1 to 32: see squares.py. A piece that is not a king is called a man.
    """

    black: frozenset[int]
    red: frozenset[int]
    kings: frozenset[int]
    turn: str  # "b" or "r"

    @classmethod
    def from_fen(cls, text: str) -> Self:
        """Return the position that a FEN describes, or raise InvalidFenError."""
        return cls(*read_fen(text))

    def fen(self) -> str:
        """Return this position as a FEN."""
        return write_fen(self.black, self.red, self.kings, self.turn)

    def pieces(self, side: str) -> frozenset[int]:
        """Return the squares of one side's pieces."""
        return self.black if side == "b" else self.red

    def status(self, square: int) -> str:
        """Return what stands on a square: "b", "r", or "e" for empty."""
        if square in self.black:
            return "b"
        return "r" if square in self.red else "e"

    def directions(self, square: int) -> list[Direction]:
        """Return the directions for the piece on a square: two for a man, four for a king."""
        return EVERY_WAY if square in self.kings else FORWARD[self.status(square)]

    @cached_property  # A position never changes, so its moves are worked out only once.
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves to choose from. If there is a jump, only jumps are legal."""
        return tuple(self.jumps() or self.steps())

    def must_jump(self) -> bool:
        """Return whether every legal move is a jump."""
        return all(move.captures for move in self.legal_moves)

    def steps(self) -> list[Move]:
        """Return each move of one square, onto an empty one, for the side to move."""
        moves = []
        for start in sorted(self.pieces(self.turn)):
            for direction in self.directions(start):
                end = NEIGHBOUR[start][direction]
                if end is not None and self.status(end) == "e":
                    moves.append(Move(self, (start, end)))
        return moves

    def jumps(self) -> list[Move]:
        """Return each jump for the side to move, carried on until it can go no further."""
        moves = []
        for start in sorted(self.pieces(self.turn)):
            moves += self._finish_jump(path=(start,), captures=())
        return moves

    def _finish_jump(self, path: tuple[int, ...], captures: tuple[int, ...]) -> list[Move]:
        """Return every way to finish a jump that has come this far.

        `path` holds the piece's starting square and each square that it has landed on, and
        `captures` the squares that it has jumped over. The position itself has not changed yet.
        """
        start = path[0]
        enemies = self.pieces(OPPONENT[self.turn])
        moves = []
        # The piece keeps the directions that it started with, so a man stops on the far row.
        for direction in self.directions(start):
            victim = NEIGHBOUR[path[-1]][direction]
            if victim is None or victim not in enemies or victim in captures:
                continue
            landing = NEIGHBOUR[victim][direction]
            # A king may jump in a circle, back to the square that it has left.
            if landing is not None and (self.status(landing) == "e" or landing == start):
                moves += self._finish_jump((*path, landing), (*captures, victim))
        if captures and not moves:  # It has jumped, and can jump no further.
            return [Move(self, path, captures)]
        return moves

    @property
    def winner(self) -> str | None:
        """The side that has won, or None. The side to move loses if it has no legal move."""
        return None if self.legal_moves else OPPONENT[self.turn]

    def play(self, move: Move | str) -> Self:
        """Return the position after a move, or raise IllegalMoveError."""
        if isinstance(move, str):
            move = self.parse_move(move)
        if move.position != self:
            raise IllegalMoveError(f"{move} is from another position. Take one from legal_moves.")
        if move not in self.legal_moves:
            raise self._illegal(str(move))
        after = self.partway(move, hops=len(move.path) - 1).crowned(move.path[-1])
        return replace(after, turn=OPPONENT[self.turn])  # replace() returns a changed copy.

    def partway(self, move: Move, hops: int) -> Self:
        """Return the position after the first hops of a move, with the same side still to move."""
        start, end = move.path[0], move.path[hops]
        captures = move.captures[:hops]

        def moved(squares: frozenset[int]) -> frozenset[int]:
            """Return a set of squares without the captured pieces, and with the mover moved."""
            remaining = squares - {start, *captures}
            return remaining | {end} if start in squares else remaining

        return replace(self, black=moved(self.black), red=moved(self.red), kings=moved(self.kings))

    def crowned(self, square: int) -> Self:
        """Return this position with a king on `square`, if that is on the mover's far row."""
        if square in FAR_ROW[self.turn]:
            return replace(self, kings=self.kings | {square})
        return self

    def parse_move(self, text: str) -> Move:
        """Return the legal move written as 11-15 or 10x19x28, or by its two ends as 10x28."""
        if not re.fullmatch(r"[0-9]{1,2}([-xX][0-9]{1,2})+", text.strip()):
            raise InvalidMoveError(f"{text!r} is not a move. Write 11-15 or 10x19x28.")
        path = tuple(int(square) for square in re.findall("[0-9]+", text))
        fits = [move for move in self.legal_moves if move.path == path]
        if not fits:
            fits = [move for move in self.legal_moves if (move.path[0], move.path[-1]) == path]
        if not fits:
            raise self._illegal(text)
        if len(fits) > 1:
            raise AmbiguousMoveError(f"{text} is ambiguous. Write {' or '.join(map(str, fits))}.")
        return fits[0]

    def _illegal(self, text: str) -> IllegalMoveError:
        """Return an error that lists the legal moves."""
        choices = ", ".join(map(str, self.legal_moves)) or "nothing"
        return IllegalMoveError(f"{text} is illegal. {NAMES[self.turn]} can play {choices}.")


START = Position.from_fen("B:W21-32:B1-12")


def perft(position: Position, depth: int) -> int:
    """Return the number of ways to play `depth` moves. Published counts test the rules."""
    if depth == 0:
        return 1
    if depth == 1:
        return len(position.legal_moves)
    return sum(perft(position.play(move), depth - 1) for move in position.legal_moves)
