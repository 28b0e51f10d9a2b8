"""The transposition table: what was found about a board, for when other moves lead there again."""

from checkers.club.bitboard import Board

EXACT, AT_LEAST, AT_MOST = range(3)
MOST_ENTRIES = 250_000

# How deep it was searched, the score, what kind of bound that is, and the best board to go to.
Entry = tuple[int, int, int, Board]


class Table(dict[Board, Entry]):
    """A dict that can make room."""

    def make_room(self) -> None:
        """If it is full, forget the older half."""
        if len(self) > MOST_ENTRIES:
            for board in list(self)[: MOST_ENTRIES // 2]:
                del self[board]

    def best_line(self, board: Board, longest: int = 12) -> list[Board]:
        """Follow the best moves from a board, for as far as they are known."""
        line = [board]
        while len(line) < longest and (entry := self.get(line[-1])) and entry[3] not in line:
            line.append(entry[3])
        return line
