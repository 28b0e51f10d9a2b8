"""Bitboards: a set of squares is one int, so that one shift moves every piece at once.

Each square has a bit, and one bit is left unused after every eight squares:

    .  0  .  1  .  2  .  3
    4  .  5  .  6  .  7  .     bit 8 is unused
    .  9  . 10  . 11  . 12
   13  . 14  . 15  . 16  .     bit 17 is unused, and so on.

With those gaps, a step down the board is always a left shift by 4 or 5, a step up is a right
shift, and a step over the edge lands on a bit that is no square.

A move is a set of squares too: the piece's start, its end, and the squares that it captures. (If a
king jumps in a circle, its start and its end cancel, and only the captures are left.)
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from checkers.rules import FAR_ROW, Position
from checkers.squares import NUMBERS

BIT = {square: 1 << (square - 1 + (square - 1) // 8) for square in NUMBERS}
SQUARE = {bit: square for square, bit in BIT.items()}


def bits(squares: Iterable[int]) -> int:
    """Return the bitboard for some square numbers."""
    return sum(BIT[square] for square in squares)


EVERYWHERE = bits(NUMBERS)
_BLACKS_FAR_ROW, _REDS_FAR_ROW = bits(FAR_ROW["b"]), bits(FAR_ROW["r"])

# For each square, the hops from it: the square that is jumped over, and the landing square.
_Hops = dict[int, list[tuple[int, int]]]
_HOPS_DOWN = {at: [(at << 4, at << 8), (at << 5, at << 10)] for at in BIT.values()}
_HOPS_UP = {at: [(at >> 4, at >> 8), (at >> 5, at >> 10)] for at in BIT.values()}
_KINGS_HOPS = {at: _HOPS_DOWN[at] + _HOPS_UP[at] for at in BIT.values()}


class Board(NamedTuple):
    """A position, as the side to move sees it."""

    mine: int
    theirs: int
    kings: int  # The kings of both sides.
    is_black: bool  # Whether the side to move is black, whose men go down the board.

    @staticmethod
    def from_position(position: Position) -> Board:
        """Return the Board for one of the rules' positions."""
        black, red, kings = bits(position.black), bits(position.red), bits(position.kings)
        if position.turn == "b":
            return Board(black, red, kings, is_black=True)
        return Board(red, black, kings, is_black=False)

    def play(self, move: int) -> Board:
        """Return the board after a move, as the other side sees it."""
        mine, theirs, kings, is_black = self
        captured = move & theirs
        start_and_end = move ^ captured
        if start_and_end & kings:
            kings ^= start_and_end  # This clears the start's bit, and sets the end's.
        else:
            kings |= start_and_end & ~mine & (_BLACKS_FAR_ROW if is_black else _REDS_FAR_ROW)
        after = (theirs ^ captured, mine ^ start_and_end, kings & ~captured, not is_black)
        return tuple.__new__(Board, after)  # This is Board(*after), but twice as quick.

    def steps(self) -> list[int]:
        """Return each move of one square."""
        mine, theirs, kings, is_black = self
        empty = EVERYWHERE ^ mine ^ theirs
        may_go_down = mine if is_black else mine & kings
        may_go_up = mine & kings if is_black else mine
        return [
            *_pairs(may_go_down & empty >> 4, 4),
            *_pairs(may_go_up >> 4 & empty, 4),
            *_pairs(may_go_down & empty >> 5, 5),
            *_pairs(may_go_up >> 5 & empty, 5),
        ]

    def jumps(self) -> list[int]:
        """Return each whole jump."""
        mine, theirs, kings, is_black = self
        starts = _jumpers(mine, theirs, kings, is_black)
        if not starts:
            return []
        empty = EVERYWHERE ^ mine ^ theirs
        mans_hops = _HOPS_DOWN if is_black else _HOPS_UP
        moves = []
        for start in each_square(starts):
            hops = _KINGS_HOPS if start & kings else mans_hops
            moves += _finish_jumps(hops, start, 0, theirs, empty | start)
        return moves

    def is_threatened(self) -> bool:
        """Return whether the other side could jump, if it were their turn."""
        mine, theirs, kings, is_black = self
        return _jumpers(theirs, mine, kings, not is_black) != 0


def _finish_jumps(hops: _Hops, at: int, move: int, victims: int, empty: int) -> list[int]:
    """Return every way to finish a jump. `move` is the jump so far, which has landed on `at`."""
    moves = []
    for victim, landing in hops[at]:
        if victim & victims and landing & empty:
            longer = move ^ at ^ landing | victim  # Its end moves on from `at` to `landing`.
            moves += _finish_jumps(hops, landing, longer, victims ^ victim, empty)
    return moves or [move]


def _jumpers(mine: int, theirs: int, kings: int, is_black: bool) -> int:
    """Return those of my pieces that are next to an enemy with an empty square behind it."""
    empty = EVERYWHERE ^ mine ^ theirs
    down = (empty >> 4 & theirs) >> 4 | (empty >> 5 & theirs) >> 5
    up = (empty << 4 & theirs) << 4 | (empty << 5 & theirs) << 5
    return mine & (down | up & kings if is_black else up | down & kings)


@lru_cache(20_000)  # A search meets the same few sets of squares again and again.
def _pairs(upper_squares: int, shift: int) -> tuple[int, ...]:
    """Return a step for each of these squares: between it and the square `shift` bits below."""
    return tuple(square | square << shift for square in each_square(upper_squares))


def each_square(squares: int) -> list[int]:
    """Return the squares of a bitboard, as one bit each."""
    found = []
    while squares:
        lowest = squares & -squares
        found.append(lowest)
        squares ^= lowest
    return found
