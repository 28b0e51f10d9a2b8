"""The history heuristic: a move that was good in other positions is worth trying first in this one.

Order matters, because alpha-beta pruning skips the remaining moves once it has found a good one.
"""

from collections import defaultdict


class HistoryHeuristic:
    """One side's record of which moves have caused cutoffs."""

    def __init__(self) -> None:
        self._merits: dict[int, int] = defaultdict(int)

    def sort(self, moves: list[int], hash_move: int | None) -> None:
        """Put the transposition table's best move first, and then the others by their merit."""
        moves.sort(key=self._merits.__getitem__, reverse=True)
        if hash_move is not None:
            moves.remove(hash_move)
            moves.insert(0, hash_move)

    def reward(self, move: int, tried_before: list[int], depth: int) -> None:
        """Raise the merit of a move that caused a cutoff, and lower that of those that did not."""
        self._merits[move] += depth * depth  # A deep search is better evidence than a shallow one.
        for other in tried_before:
            self._merits[other] -= depth
