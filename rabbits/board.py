"""The four rows of four spaces."""

from collections.abc import Sequence

from rabbits.space import Space


class Board:
    """Sixteen spaces, numbered 0 to 15 row by row. Any other index is an IndexError."""

    NUM_SPACES = 16
    ROW_LENGTH = 4

    def __init__(self, rabbit_positions: Sequence[int]) -> None:
        """Hide a rabbit at each of three different indexes, or raise a ValueError."""
        self._spaces = [Space(i in rabbit_positions, i) for i in range(Board.NUM_SPACES)]
        # A repeated index, or one that is off the board, leaves fewer than three rabbits hidden.
        hidden = sum(space.get_is_rabbit() for space in self._spaces)
        if len(rabbit_positions) != 3 or hidden != 3:
            raise ValueError(f"Give three different indexes from 0 to 15, not {rabbit_positions}.")

    def display_board(self) -> None:
        """Print four rows like `| A | B |   | X |`."""
        for start in range(0, Board.NUM_SPACES, Board.ROW_LENGTH):
            row = self._spaces[start : start + Board.ROW_LENGTH]
            print("| " + " | ".join(space.get_as_string() for space in row) + " |")

    def get_is_rabbit(self, index: int) -> bool:
        """Return whether a rabbit is in this space."""
        return self._space(index).get_is_rabbit()

    def check_revealed(self, index: int) -> bool:
        """Return whether this space has been opened."""
        return self._space(index).get_is_revealed()

    def reveal_space(self, index: int) -> None:
        """Open this space."""
        self._space(index).reveal()

    def get_spaces(self) -> list[Space]:
        """Return the sixteen spaces, in order."""
        return self._spaces.copy()

    def _space(self, index: int) -> Space:
        """Return one space. The index is checked here, because a Python list would accept -1."""
        if not 0 <= index < Board.NUM_SPACES:
            raise IndexError(f"There is no space {index}: use 0 to 15.")
        return self._spaces[index]
