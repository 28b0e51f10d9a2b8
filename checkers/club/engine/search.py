"""Negamax search with alpha-beta pruning.

A score is always for the side to move, so my score is the best of minus my opponent's scores, one
for each of my moves. That is negamax. These names appear throughout:

    depth   how many more plies to look ahead; a ply is one side's move
    alpha   a score that I can already get some other way, so anything worse does not matter
    beta    a score that my opponent can already hold me to, so anything better will not happen
    ply     how many plies this board is from the real position
    quiet   how many quiet moves in a row led here, for the 40-move rule

A score between alpha and beta is exact. One outside that window is only a bound.
"""

import time

from checkers.club.engine.bitboard import Board
from checkers.club.engine.evaluation import DRAW, WIN, evaluate
from checkers.club.engine.history_heuristic import HistoryHeuristic
from checkers.club.engine.transposition_table import TranspositionTable
from checkers.history import QUIET_LIMIT

FUTILITY_DEPTH = 3  # Reverse futility pruning is used with this many plies left, or fewer.
FUTILITY_MARGIN = 22  # It assumes that a calm position loses no more than this in a ply.


class OutOfTimeError(Exception):
    """The deadline has passed. Raising this abandons the search, however deep it is."""


class Search:
    """The search for one move, and what it learns on the way."""

    def __init__(self, seen: set[Board], *, forced_capture: bool) -> None:
        self.seen = seen  # The boards of the game so far, and of the line that is being tried.
        self.forced_capture = forced_capture
        self.deadline = float("inf")
        self.nodes = 0  # How many boards have been visited.
        self.table = TranspositionTable()
        self._blacks_history, self._reds_history = HistoryHeuristic(), HistoryHeuristic()

    def negamax(self, board: Board, depth: int, alpha: int, beta: int, ply: int, quiet: int) -> int:
        """Return a board's score. Try each shortcut, and search its moves only if none applies."""
        if quiet and self._is_draw(board, quiet):
            return DRAW
        if depth < 0 or not board.mine:
            return self.quiescence_search(board, alpha, beta, ply)
        self.nodes += 1
        if self.nodes % 64 == 0 and time.monotonic() > self.deadline:
            raise OutOfTimeError

        jumps = board.jumps()
        if len(jumps) == 1 and self.forced_capture:
            # A single reply extension: a forced jump is no choice, so it costs no depth.
            return -self.negamax(board.play(jumps[0]), depth, -beta, -alpha, ply + 1, 0)

        # A board is calm if neither side can jump. At depth 0, only a calm board is evaluated.
        if depth <= FUTILITY_DEPTH and not jumps and not board.is_threatened():
            if depth == 0:
                return evaluate(board)
            if beta - alpha == 1:
                # Reverse futility pruning: I am too far ahead for a few plies to change the answer.
                worst_case = evaluate(board) - FUTILITY_MARGIN * depth
                if worst_case >= beta:
                    return worst_case

        hash_move = None
        if entry := self.table.get(board):
            known = entry.usable_score(depth, alpha, beta, ply)
            if known is not None:
                return known
            hash_move = entry.best_move

        moves = jumps if jumps and self.forced_capture else jumps + board.steps()
        if not moves:
            return -WIN + ply
        return self._search_moves(board, moves, hash_move, depth, alpha, beta, ply, quiet)

    def _search_moves(
        self,
        board: Board,
        moves: list[int],
        hash_move: int | None,
        depth: int,
        alpha: int,
        beta: int,
        ply: int,
        quiet: int,
    ) -> int:
        """Return the best move's score. This is the alpha-beta loop."""
        history = self._blacks_history if board.is_black else self._reds_history
        history.sort(moves, hash_move)
        best, best_move, to_beat = -WIN, moves[0], alpha
        self.seen.add(board)
        for index, move in enumerate(moves):
            child = board.play(move)
            is_quiet = move & board.kings and not move & board.theirs
            next_quiet = quiet + 1 if is_quiet else 0
            if index == 0:
                score = -self.negamax(child, depth - 1, -beta, -to_beat, ply + 1, next_quiet)
            else:
                reduction = late_move_reduction(index, depth)
                score = self.principal_variation_search(
                    child, depth - 1, reduction, to_beat, beta, ply + 1, next_quiet
                )
            if score > best:
                best, best_move = score, move
                if score >= beta:  # A cutoff: my opponent will avoid this board, so stop here.
                    history.reward(move, moves[:index], depth)
                    break
                if score > to_beat:
                    to_beat = score
        self.seen.discard(board)

        if depth > 0:
            self.table.store(board, depth, alpha, beta, ply, best, best_move)
        return best

    def principal_variation_search(
        self, child: Board, depth: int, reduction: int, alpha: int, beta: int, ply: int, quiet: int
    ) -> int:
        """Return my score for a move that is not the first one tried. It leads to `child`.

        The first move is usually the best. So only ask whether this one beats alpha, with a window
        of width 1, which is quick. Search it in full only if the answer is yes.
        """
        score = -self.negamax(child, depth - reduction, -alpha - 1, -alpha, ply, quiet)
        if score > alpha and (reduction > 0 or score < beta):
            score = -self.negamax(child, depth, -beta, -alpha, ply, quiet)
        return score

    def quiescence_search(self, board: Board, alpha: int, beta: int, ply: int) -> int:
        """Return a board's score once its jumps have been played out.

        The evaluation must not judge a board in the middle of a trade, when one side is a piece up.
        """
        self.nodes += 1
        if not board.mine:
            return -WIN + ply
        jumps = board.jumps()
        if not jumps:
            return evaluate(board)
        # Under the house rule I may decline the jump, which is called standing pat.
        best = -WIN if self.forced_capture else evaluate(board)
        for move in jumps:
            if best >= beta:
                break
            score = -self.quiescence_search(board.play(move), -beta, -max(alpha, best), ply + 1)
            best = max(best, score)
        return best

    def principal_variation(self, board: Board, longest: int = 12) -> list[Board]:
        """Return this board and those that the best moves lead to, as far as they are known."""
        line = [board]
        while len(line) < longest:
            jumps = board.jumps()
            if len(jumps) == 1 and self.forced_capture:
                board = board.play(jumps[0])
            elif board in self.table:
                board = board.play(self.table[board].best_move)
            else:
                break
            if board in line:
                break
            line.append(board)
        return line

    def _is_draw(self, board: Board, quiet: int) -> bool:
        """Return whether to score a board as a draw, by repetition or by the 40-move rule."""
        if board in self.seen:  # Once is enough: a player who can repeat once can repeat again.
            return True
        return quiet >= QUIET_LIMIT and bool(board.jumps() or board.steps())


def late_move_reduction(index: int, depth: int) -> int:
    """Return how many plies less deeply to try a move. One that is sorted late is seldom best."""
    if index < 2 or depth < 3:
        return 0
    return 2 if index >= 4 and depth >= 6 else 1
