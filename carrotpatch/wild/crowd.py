"""A list of objects that can also say quickly who is in it, and who is near whom."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from typing_extensions import override

from carrotpatch.animal import Animal
from carrotpatch.gui_listener import GUIListener
from carrotpatch.wild.grid import Grid, cell_of

AnimalT = TypeVar("AnimalT", bound=Animal)


def _then_index(change: Callable[..., Any]) -> Any:
    """Wrap one of list's own methods, so that the index is made again after it."""

    def method(self: Crowd, *args: Any, **kwargs: Any) -> Any:
        try:
            return change(self, *args, **kwargs)
        finally:
            self._index_all()

    return method


class Crowd(list[GUIListener]):
    """Use it as any list. Each class of animal that reports its moves gets a grid."""

    def __init__(self, things: Iterable[GUIListener] = ()) -> None:
        super().__init__(things)
        self._index_all()

    def _index_all(self) -> None:
        self._numbers = itertools.count()
        self._order: dict[object, int] = {}  # Rises along the list.
        self._grids: dict[type, Grid] = {}
        self._plain: list[Animal] = []  # These move without a word, so they are always asked.
        for thing in self:
            self._index(thing)

    def _index(self, thing: GUIListener) -> None:
        if thing not in self._order:
            self._order[thing] = next(self._numbers)
            if isinstance(thing, Animal) and getattr(thing, "REPORTS_MOVES", False):
                self._grids.setdefault(type(thing), Grid()).put(thing)
            elif isinstance(thing, Animal):
                self._plain.append(thing)

    @override
    def append(self, thing: GUIListener) -> None:
        super().append(thing)
        self._index(thing)

    @override
    def remove(self, thing: GUIListener) -> None:
        super().remove(thing)
        has_repeats = len(self._order) != len(self) + 1
        if isinstance(thing, Animal) and type(thing) in self._grids and not has_repeats:
            del self._order[thing]
            self._grids[type(thing)].discard(thing)
        else:
            self._index_all()

    @override
    def __contains__(self, thing: object) -> bool:
        return thing in self._order

    # The other changes are rare.
    clear = _then_index(list.clear)
    extend = _then_index(list.extend)
    insert = _then_index(list.insert)
    pop = _then_index(list.pop)
    reverse = _then_index(list.reverse)
    sort = _then_index(list.sort)
    __delitem__ = _then_index(list.__delitem__)
    __iadd__ = _then_index(list.__iadd__)
    __imul__ = _then_index(list.__imul__)
    __setitem__ = _then_index(list.__setitem__)

    def moved(self, animal: Animal) -> None:
        """Note an animal's new place."""
        if animal in self._order:
            self._grids[type(animal)].put(animal)

    def near(self, animal: Animal, kind: type[AnimalT], reach: float) -> list[AnimalT]:
        """Give the other animals of a kind within reach, in the order of the list."""
        cell = cell_of(animal)
        maybe: list[Any] = [other for other in self._plain if isinstance(other, kind)]
        for species, grid in self._grids.items():
            if kind in species.__mro__:
                maybe += grid.around(cell, reach)
        if not maybe:
            return maybe
        found = [
            other
            for other in maybe
            if animal.distance(other.get_x(), other.get_y()) <= reach and other is not animal
        ]
        return sorted(found, key=self._order.__getitem__)
