"""Which moves to try first. Alpha-beta skips the rest sooner when a good move comes early."""

from collections import defaultdict

from checkers.club.bitboard import Board


class Ordering:
    """Remembers the moves that have refuted others: what was good there is often good here."""

    def __init__(self) -> None:
        # A move is known by its two squares, which are the bits that differ in the mover's pieces.
        self._merits: tuple[dict[int, int], ...] = (defaultdict(int), defaultdict(int))

    def sort(self, board: Board, children: list[Board], favourite: Board | None) -> None:
        """Put the table's move first, and the others by their record."""
        mine, merits = board[0], self._merits[board[3]]
        children.sort(key=lambda child: merits[child[1] ^ mine], reverse=True)
        if favourite is not None:
            children.remove(favourite)
            children.insert(0, favourite)

    def reward(self, board: Board, children: list[Board], best: int, depth: int) -> None:
        """Raise the move that ended a search early, and lower those tried before it."""
        mine, merits = board[0], self._merits[board[3]]
        merits[children[best][1] ^ mine] += depth * depth
        for child in children[:best]:
            merits[child[1] ^ mine] -= depth
