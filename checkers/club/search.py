"""Alpha-beta search. A board's score is the best of minus the scores of the boards it leads to."""

import time

from checkers.club.bitboard import Board, after_jumps, after_steps, jumpers
from checkers.club.evaluation import evaluate
from checkers.club.ordering import Ordering
from checkers.club.table import AT_LEAST, AT_MOST, EXACT, Table
from checkers.history import QUIET_LIMIT

WIN = 30_000
WON = 29_000  # A score beyond this is a win, and the higher the sooner.


class OutOfTimeError(Exception):
    """The deadline has passed, somewhere deep in the search."""


class Search:
    """What one search knows. `seen` holds the boards of the game and of the line being tried."""

    def __init__(self, seen: set[Board], forced_capture: bool) -> None:
        self.seen = seen
        self.forced_capture = forced_capture
        self.deadline = float("inf")
        self.nodes = 0
        self.table = Table()
        self.ordering = Ordering()

    def score(self, board: Board, depth: int, alpha: int, beta: int, ply: int, quiet: int) -> int:
        """Give the score for the side to move. Outside alpha..beta it is only a bound.

        `ply` counts moves from the real position, and `quiet` those toward the 40-move rule.
        """
        self.nodes += 1
        if not self.nodes & 127:
            self._look_at_the_clock()
        mine, theirs, kings, is_black = board
        if not mine:
            return ply - WIN
        # One repetition is scored as a draw: whoever could repeat once could repeat again.
        if quiet and (board in self.seen or (quiet >= QUIET_LIMIT and self._can_move(board))):
            return 0

        # Never judge a position in the middle of a trade: captures are searched to the end.
        starts = jumpers(mine, theirs, kings, is_black)
        is_calm = not starts and depth <= 3 and not jumpers(theirs, mine, kings, not is_black)
        if depth <= 0 and not starts and (is_calm or depth < 0):
            return evaluate(board)
        if is_calm and beta - alpha == 1 and (guess := evaluate(board) - 22 * depth) >= beta:
            return guess  # So far ahead that a few quiet moves will not change it.

        favourite = None
        if entry := self.table.get(board):
            known_depth, known, bound, favourite = entry
            if known_depth >= depth:
                known += -ply if known > WON else ply if known < -WON else 0
                if bound == EXACT or (known >= beta if bound == AT_LEAST else known <= alpha):
                    return known

        children = after_jumps(board, starts) if starts else after_steps(board)
        if starts and not self.forced_capture:
            if depth < 0 and (guess := evaluate(board)) >= beta:
                return guess
            children += after_steps(board) if depth >= 0 else []
            favourite = favourite if favourite in children else None
        if not children:
            return ply - WIN
        if len(children) > 1:
            self.ordering.sort(board, children, favourite)
            depth_below = depth - 1
        else:
            depth_below = depth if starts else depth - 1  # A forced jump is no choice, so is free.

        best, best_index, bound = -WIN, 0, AT_MOST
        men = mine & ~kings
        self.seen.add(board)
        for index, child in enumerate(children):
            is_quiet = kings and child[0] == theirs and child[1] & men == men
            count = quiet + 1 if is_quiet else 0
            # After the first move, only ask whether another is better, which is quicker. A late
            # one is seldom better, so ask that less deeply. Search properly only after a yes.
            value = alpha + 1
            if index:
                less = (1 if index < 4 or depth < 6 else 2) if index > 1 and depth > 2 else 0
                value = -self.score(child, depth_below - less, -alpha - 1, -alpha, ply + 1, count)
            if value > alpha and (not index or less or value < beta):
                value = -self.score(child, depth_below, -beta, -alpha, ply + 1, count)
            if value > best:
                best, best_index = value, index
                if value >= beta:  # The opponent will not allow this line: skip the other moves.
                    bound = AT_LEAST
                    self.ordering.reward(board, children, index, depth)
                    break
                if value > alpha:
                    alpha, bound = value, EXACT
        self.seen.discard(board)

        if depth > 0:  # A win is stored by its distance from this board, not from the real one.
            stored = best + (ply if best > WON else -ply if best < -WON else 0)
            self.table[board] = (depth, stored, bound, children[best_index])
        return best

    def _can_move(self, board: Board) -> bool:
        return bool(jumpers(*board) or after_steps(board))

    def _look_at_the_clock(self) -> None:
        if time.monotonic() > self.deadline:
            raise OutOfTimeError
        self.table.make_room()
