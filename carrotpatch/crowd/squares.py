"""The squares of a neighbour grid."""

from math import dist

from carrotpatch.animal import Animal

SIDE = 64  # This is the side of one square, in pixels.

Place = tuple[int, int]


class Squares:
    """The animals of one class, by column and row. Only squares that hold an animal are kept."""

    def __init__(self) -> None:
        """Start with no animals."""
        self._columns: dict[int, dict[int, dict[Animal, Place]]] = {}
        self._square_of: dict[Animal, tuple[int, int]] = {}
        self.moved: set[Animal] = set()  # The next search puts these in their new squares.

    def __len__(self) -> int:
        """Return the number of animals."""
        return len(self._square_of)

    def put(self, animal: Animal) -> None:
        """Add an animal, or record its new place."""
        x, y = animal.get_x(), animal.get_y()
        column, row = x // SIDE, y // SIDE
        if self._square_of.get(animal) != (column, row):
            self.discard(animal)
            self._square_of[animal] = column, row
            self._columns.setdefault(column, {}).setdefault(row, {})
        self._columns[column][row][animal] = x, y

    def discard(self, animal: Animal) -> None:
        """Remove an animal if it is here, and its square and column if they are then empty."""
        self.moved.discard(animal)
        if animal not in self._square_of:
            return
        column, row = self._square_of.pop(animal)
        rows = self._columns[column]
        del rows[row][animal]
        if not rows[row]:
            del rows[row]
        if not rows:
            del self._columns[column]

    def measure(self, place: Place, reach: float, distances: dict[Animal, float]) -> None:
        """Enter in `distances` each animal that is within reach of a place."""
        while self.moved:
            animal = self.moved.pop()
            if animal in self._square_of:
                self.put(animal)
        x, y = place
        pixels = int(reach) if reach < 1e9 else 10**9  # int() cannot take an infinite reach.
        left, right = (x - pixels) // SIDE, (x + pixels) // SIDE
        top, bottom = (y - pixels) // SIDE, (y + pixels) // SIDE
        for column, rows in self._columns.items():
            if left <= column <= right:
                for row, square in rows.items():
                    if top <= row <= bottom:
                        for other, other_place in square.items():
                            distance = dist(place, other_place)
                            if distance <= reach:
                                distances[other] = distance
