"""Moves, fast. A set of squares is one int, so a shift moves every piece at once.

Square n is bit n - 1, plus one unused bit after every 8 squares. With those gaps, a step down the
board is always a shift by 4 or 5, and a step over the edge lands on an unused bit.
"""

from collections.abc import Iterable

from checkers.rules import Position
from checkers.squares import NUMBERS

# The pieces of the side to move, the other side's, all the kings, and whether black is to move.
Board = tuple[int, int, int, bool]

BIT = {square: 1 << (square - 1 + (square - 1) // 8) for square in NUMBERS}


def bits(squares: Iterable[int]) -> int:
    """Turn square numbers into a set of bits."""
    return sum(BIT[square] for square in squares)


EVERYWHERE = bits(NUMBERS)
_BOTTOM_ROW, _TOP_ROW = bits(range(29, 33)), bits(range(1, 5))


def board_of(position: Position) -> Board:
    """Turn one of the rules' positions into a Board."""
    black, red, kings = bits(position.black), bits(position.red), bits(position.kings)
    return (black, red, kings, True) if position.turn == "b" else (red, black, kings, False)


def after_steps(board: Board) -> list[Board]:
    """Give the board after each step. The search needs no moves, only where they lead."""
    mine, theirs, kings, is_black = board
    empty = EVERYWHERE ^ mine ^ theirs
    down, up = (mine, mine & kings) if is_black else (mine & kings, mine)
    far_row = _BOTTOM_ROW if is_black else _TOP_ROW
    is_next_black = not is_black
    boards = []
    for shift in (4, 5):
        ends = down << shift & empty
        while ends:
            end = ends & -ends  # The lowest bit.
            ends ^= end
            both = end | end >> shift
            change = both if both & kings else end & far_row
            boards.append((theirs, mine ^ both, kings ^ change, is_next_black))
        ends = up >> shift & empty
        while ends:
            end = ends & -ends
            ends ^= end
            both = end | end << shift
            change = both if both & kings else end & far_row
            boards.append((theirs, mine ^ both, kings ^ change, is_next_black))
    return boards


def jumpers(mine: int, theirs: int, kings: int, is_black: bool) -> int:
    """Give those of my pieces that can jump."""
    empty = EVERYWHERE ^ mine ^ theirs
    down = (empty >> 4 & theirs) >> 4 | (empty >> 5 & theirs) >> 5
    up = (empty << 4 & theirs) << 4 | (empty << 5 & theirs) << 5
    return mine & (down | up & kings if is_black else up | down & kings)


def after_jumps(board: Board, starts: int) -> list[Board]:
    """Give the board after each whole jump, by the pieces that `jumpers` found."""
    mine, theirs, kings, is_black = board
    boards: list[Board] = []
    while starts:
        start = starts & -starts
        starts ^= start
        _jump_on(start, bool(start & kings), mine ^ start, theirs, kings & ~start, is_black, boards)
    return boards


def _jump_on(
    at: int, is_king: bool, mine: int, theirs: int, kings: int, is_black: bool, boards: list[Board]
) -> None:
    """Carry on a jump by the piece `at`, which is lifted off the board meanwhile."""
    empty = EVERYWHERE ^ mine ^ theirs
    hops = []
    if is_king or is_black:
        hops += [(at << 4, at << 8), (at << 5, at << 10)]
    if is_king or not is_black:
        hops += [(at >> 4, at >> 8), (at >> 5, at >> 10)]
    has_hopped = False
    for victim, landing in hops:
        if victim & theirs and landing & empty:
            has_hopped = True
            _jump_on(landing, is_king, mine, theirs ^ victim, kings & ~victim, is_black, boards)
    if not has_hopped:
        crown = at if is_king else at & (_BOTTOM_ROW if is_black else _TOP_ROW)
        boards.append((theirs, mine | at, kings | crown, not is_black))
