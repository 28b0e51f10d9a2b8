"""How good a quiet position looks, without searching. A man is worth about 100."""

from functools import lru_cache

from checkers.club import weights
from checkers.club.bitboard import BIT, EVERYWHERE, Board
from checkers.squares import NUMBERS, row_and_column

EARLY = 7  # With this many men or more, a side's men are valued by the early table.
ENDING = 9  # With this many pieces or fewer, the side ahead goes hunting.


def evaluate(board: Board) -> int:
    """Give the score for the side to move."""
    mine, theirs, kings, is_black = board
    black, red = (mine, theirs) if is_black else (theirs, mine)
    black_men, red_men, empty = black & ~kings, red & ~kings, EVERYWHERE ^ black ^ red
    score = _men(black_men, True) - _men(red_men, False)
    score += weights.MAN_STEP * (
        ((black_men << 4 | black_men << 5) & empty).bit_count()
        - ((red_men >> 4 | red_men >> 5) & empty).bit_count()
    )
    if kings:
        black_score, black_reach = _kings(black & kings, True)
        red_score, red_reach = _kings(red & kings, False)
        steps = (black_reach & empty).bit_count() - (red_reach & empty).bit_count()
        score += black_score - red_score + weights.KING_STEP * steps
    lead = black.bit_count() - red.bit_count()
    if lead:
        pieces = (black | red).bit_count()
        score += lead * (480 // pieces)  # A lead counts for more on an empty board: so trade.
        if pieces <= ENDING:
            score += -_hunt(black & kings, red) if lead > 0 else _hunt(red & kings, black)
    return score if is_black else -score


def own_view(pieces: int, is_black: bool) -> list[int]:
    """Give the pieces' places from 0 to 31, counted from their own side of the board."""
    return [square - 1 if is_black else 32 - square for square in NUMBERS if pieces & BIT[square]]


def backed(men: int) -> int:
    """Count the pairs of men that touch, of which the one behind guards the one in front."""
    return (men & men << 4).bit_count() + (men & men << 5).bit_count()


def reach(kings: int) -> int:
    """Give the squares next to some kings."""
    return kings << 4 | kings << 5 | kings >> 4 | kings >> 5


# One side's men stand the same way in thousands of the positions that a search meets.
@lru_cache(100_000)
def _men(men: int, is_black: bool) -> int:
    table = weights.MAN_EARLY if men.bit_count() >= EARLY else weights.MAN_LATE
    return sum(table[place] for place in own_view(men, is_black)) + weights.BACKED * backed(men)


@lru_cache(20_000)
def _kings(kings: int, is_black: bool) -> tuple[int, int]:
    return sum(weights.KING[place] for place in own_view(kings, is_black)), reach(kings)


@lru_cache(20_000)
def _places(pieces: int) -> list[tuple[int, int]]:
    return [row_and_column(square) for square in NUMBERS if pieces & BIT[square]]


@lru_cache(50_000)
def _hunt(hunters: int, prey: int) -> int:
    """Give a cost for how far the kings are from the prey, on average."""
    total = 0
    for row, column in _places(hunters):
        for other_row, other_column in _places(prey):
            total += max(abs(row - other_row), abs(column - other_column), 2) - 2
    return 5 * total // (prey.bit_count() or 1)
