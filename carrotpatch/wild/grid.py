"""A neighbour grid: find who may be near a place without asking everybody."""

from carrotpatch.animal import Animal

CELL = 32

Cell = tuple[int, int]


def cell_of(animal: Animal) -> Cell:
    """Give the square of the grid that an animal's centre is in."""
    return animal.get_x() // CELL, animal.get_y() // CELL


class Grid:
    """Animals, sorted into squares. It must be told when one moves."""

    def __init__(self) -> None:
        self._cells: dict[Cell, list[Animal]] = {}
        self._homes: dict[Animal, Cell] = {}
        self._answers: dict[tuple[Cell, float], list[Animal]] = {}  # Until one changes square.

    def put(self, animal: Animal) -> None:
        """Add an animal, or note that it has moved."""
        cell = cell_of(animal)
        if self._homes.get(animal) != cell:
            self.discard(animal)
            self._homes[animal] = cell
            self._cells.setdefault(cell, []).append(animal)
            self._answers.clear()

    def discard(self, animal: Animal) -> None:
        """Remove an animal, if it is here."""
        cell = self._homes.pop(animal, None)
        if cell is not None:
            self._cells[cell].remove(animal)
            if not self._cells[cell]:
                del self._cells[cell]
            self._answers.clear()

    def around(self, cell: Cell, reach: float) -> list[Animal]:
        """Give every animal that could be within reach of some point in a square."""
        answer = self._answers.get((cell, reach))
        if answer is None:
            answer = self._answers[cell, reach] = []
            column, row = cell
            for (other_column, other_row), animals in self._cells.items():
                # The whole squares between the two, across and down.
                across = abs(other_column - column) - 1 if other_column != column else 0
                down = abs(other_row - row) - 1 if other_row != row else 0
                if (across * across + down * down) * CELL * CELL <= reach * reach:
                    answer += animals
        return answer
