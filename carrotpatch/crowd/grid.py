"""A neighbour grid: it finds the animals near a place without measuring to every animal."""

from __future__ import annotations

from collections import defaultdict
from math import dist
from typing import TYPE_CHECKING, Any, TypeVar

from carrotpatch.animal import Animal
from carrotpatch.crowd.object_list import ObjectList
from carrotpatch.crowd.squares import Squares
from carrotpatch.gui_listener import GUIListener

if TYPE_CHECKING:  # Only the type hints need this, so it is skipped when the program runs.
    from carrotpatch.carrot_patch import CarrotPatch

# This is Java's <T extends Animal>: near() returns animals of the kind that it is asked for.
AnimalT = TypeVar("AnimalT", bound=Animal)


class NeighbourGrid:
    """A patch's list of objects, with the animals also sorted into squares by where they are.

    The grid notices changes to `objects` by itself. It cannot notice a move, so a class of animal
    that wants to be found quickly sets REPORTS_MOVES, and calls note_move() from set_x() and
    set_y(). The grid finds other animals too, by measuring the distance to each of them.
    """

    def __init__(self, patch: CarrotPatch) -> None:
        """Make an empty grid for a patch."""
        self._patch = patch
        self._start_with([])

    def _start_with(self, things: list[GUIListener]) -> None:
        """Give the patch a list of these things that records its own changes."""
        self.objects = self._patch.objects = ObjectList(things)
        self._squares_by_class: dict[type, Squares] = defaultdict(Squares)
        self._unsorted: set[Animal] = set()  # These animals do not report their moves.
        self._out_of_date: set[Any] = self.objects.changed  # These have arrived or left.

    def note_move(self, animal: Animal) -> None:
        """Remember to put this animal in its new square when its class is next searched for."""
        self._squares_by_class[type(animal)].moved.add(animal)

    def near(self, animal: Animal, kind: type[AnimalT], reach: float) -> list[AnimalT]:
        """Return the other animals of a kind within reach, in the order of `objects`."""
        distances = self.distances(animal, kind, reach)
        return sorted(distances, key=self.objects.ranks.__getitem__) if distances else []

    def nearest(self, animal: Animal, kind: type[AnimalT], reach: float) -> AnimalT | None:
        """Return the nearest other animal of a kind within reach, or None.

        Of two that are equally near, return the one that is first in `objects`.
        """
        distances = self.distances(animal, kind, reach)
        if not distances:
            return None
        in_order = sorted(distances, key=self.objects.ranks.__getitem__)
        return min(in_order, key=distances.__getitem__)

    def distances(self, animal: Animal, kind: type[AnimalT], reach: float) -> dict[AnimalT, float]:
        """Return the distance to each other animal of a kind within reach, in no set order."""
        if self._out_of_date or self._patch.objects is not self.objects:
            self._catch_up()
        place = animal.get_x(), animal.get_y()
        distances: dict[Any, float] = {}
        for animal_class, squares in self._squares_by_class.items():
            if kind in animal_class.__mro__:  # This is a quicker issubclass().
                squares.measure(place, reach, distances)
        for other in self._unsorted:
            distance = dist(place, (other.get_x(), other.get_y()))
            if distance <= reach and isinstance(other, kind):
                distances[other] = distance
        distances.pop(animal, None)
        return distances

    def count(self, kind: type[Animal]) -> int:
        """Return the number of animals of a kind."""
        self._catch_up()
        classes = self._squares_by_class.items()
        in_squares = sum(
            len(squares) for animal_class, squares in classes if issubclass(animal_class, kind)
        )
        return in_squares + sum(isinstance(animal, kind) for animal in self._unsorted)

    def _catch_up(self) -> None:
        """Bring the squares up to date with the animals that have arrived or left."""
        if self._patch.objects is not self.objects:  # The patch has been given a new list.
            self._start_with(self._patch.objects)
        present = self.objects.ranks
        for thing in self._out_of_date:
            if getattr(thing, "REPORTS_MOVES", False):
                squares = self._squares_by_class[type(thing)]
                if thing in present:
                    squares.put(thing)
                else:
                    squares.discard(thing)
            elif isinstance(thing, Animal) and thing in present:
                self._unsorted.add(thing)
            else:
                self._unsorted.discard(thing)
        self._out_of_date.clear()
