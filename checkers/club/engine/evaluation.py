"""The evaluation function: how good a calm board looks, without searching.

It adds up where each piece stands (piece-square tables), how many steps are open (mobility), and
two terms that help the side that is ahead to finish the game. A man is worth about 100.
"""

from functools import lru_cache

from checkers.club.engine import weights
from checkers.club.engine.bitboard import EVERYWHERE, SQUARE, Board, each_square
from checkers.squares import row_and_column

DRAW = 0
WIN = 30_000  # A win in n plies scores WIN - n, so that the engine prefers the quickest.
WON = 29_000  # Any score above this is a win.

EARLY = 7  # A side with this many men or more values them by the early table.
ENDING = 9  # With this many pieces or fewer on the board, the side that is ahead closes in.
TRADE_BONUS = 480  # This is divided by the number of pieces, so a lead grows with each trade.
DISTANCE_COST = 5


def evaluate(board: Board) -> int:
    """Return the score for the side to move."""
    mine, theirs, kings, is_black = board
    black, red = (mine, theirs) if is_black else (theirs, mine)
    empty = EVERYWHERE ^ black ^ red

    # Until the last line, the score is for black.
    black_men, red_men = black & ~kings, red & ~kings
    score = _value_of_men(black_men, True) - _value_of_men(red_men, False)
    black_steps = (black_men << 4 | black_men << 5) & empty
    red_steps = (red_men >> 4 | red_men >> 5) & empty
    score += weights.MAN_STEP * (black_steps.bit_count() - red_steps.bit_count())

    if kings:
        black_value, black_reach = _value_and_reach_of_kings(black & kings, True)
        red_value, red_reach = _value_and_reach_of_kings(red & kings, False)
        black_steps, red_steps = black_reach & empty, red_reach & empty
        score += black_value - red_value
        score += weights.KING_STEP * (black_steps.bit_count() - red_steps.bit_count())

    lead = black.bit_count() - red.bit_count()
    if lead:
        pieces = (black | red).bit_count()
        score += lead * (TRADE_BONUS // pieces)
        if pieces <= ENDING and lead > 0:
            score -= _distance_cost(black & kings, red)
        elif pieces <= ENDING:
            score += _distance_cost(red & kings, black)
    return score if is_black else -score


def own_view(pieces: int, is_black: bool) -> list[int]:
    """Return the pieces' places from 0 to 31, counted from their own side of the board."""
    return [SQUARE[bit] - 1 if is_black else 32 - SQUARE[bit] for bit in each_square(pieces)]


def backed(men: int) -> int:
    """Return how many pairs of men touch. In each pair, the man behind guards the one in front."""
    return (men & men << 4).bit_count() + (men & men << 5).bit_count()


def neighbours(pieces: int) -> int:
    """Return the squares next to some pieces."""
    return pieces << 4 | pieces << 5 | pieces >> 4 | pieces >> 5


# A search meets the same arrangement of one side's pieces thousands of times, so the functions
# below remember their answers.


@lru_cache(100_000)
def _value_of_men(men: int, is_black: bool) -> int:
    table = weights.MAN_EARLY if men.bit_count() >= EARLY else weights.MAN_LATE
    return sum(table[place] for place in own_view(men, is_black)) + weights.BACKED * backed(men)


@lru_cache(20_000)
def _value_and_reach_of_kings(kings: int, is_black: bool) -> tuple[int, int]:
    return sum(weights.KING[place] for place in own_view(kings, is_black)), neighbours(kings)


@lru_cache(20_000)
def _rows_and_columns(pieces: int) -> list[tuple[int, int]]:
    return [row_and_column(SQUARE[bit]) for bit in each_square(pieces)]


@lru_cache(50_000)
def _distance_cost(kings: int, enemies: int) -> int:
    """Return a cost for how far some kings are from their enemies. Two squares is near enough."""
    total = 0
    for row, column in _rows_and_columns(kings):
        for enemy_row, enemy_column in _rows_and_columns(enemies):
            total += max(abs(row - enemy_row), abs(column - enemy_column), 2) - 2
    return DISTANCE_COST * total // max(enemies.bit_count(), 1)
