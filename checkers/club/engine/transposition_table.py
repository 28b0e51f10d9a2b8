"""The transposition table. Different orders of moves reach the same board, so remember it."""

from typing import NamedTuple

from checkers.club.engine.bitboard import Board
from checkers.club.engine.evaluation import WIN, WON

MOST_ENTRIES = 250_000


class Entry(NamedTuple):
    """What a search found. A pruned search learns only one bound; an exact score is both."""

    depth: int
    at_least: int
    at_most: int
    best_move: int

    def usable_score(self, depth: int, alpha: int, beta: int, ply: int) -> int | None:
        """Return a score that makes a new search needless, or None if there is none."""
        if self.depth < depth:
            return None
        at_least, at_most = _later(self.at_least, ply), _later(self.at_most, ply)
        if at_least >= beta or at_least == at_most:
            return at_least
        return at_most if at_most <= alpha else None


class TranspositionTable(dict[Board, Entry]):
    """An Entry for each board that has been searched, up to MOST_ENTRIES."""

    def store(
        self, board: Board, depth: int, alpha: int, beta: int, ply: int, score: int, best_move: int
    ) -> None:
        """Remember the result of searching a board with the window from alpha to beta."""
        from_here = _later(score, -ply)
        at_least = from_here if score > alpha else -2 * WIN
        at_most = from_here if score < beta else 2 * WIN
        self[board] = Entry(depth, at_least, at_most, best_move)
        if len(self) > MOST_ENTRIES:
            for oldest in list(self)[: MOST_ENTRIES // 2]:
                del self[oldest]


def _later(score: int, plies: int) -> int:
    """Return a score with its win or loss put off by some plies. Other scores do not change.

    The search counts a win's distance from the real position, but the table counts it from the
    stored board, which may come up again at another ply.
    """
    if score > WON:
        return score - plies
    return score + plies if score < -WON else score
