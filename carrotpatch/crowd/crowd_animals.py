"""Animals that behave exactly as the plain ones do, but faster.

A plain animal scans every object for its neighbours, and these search a grid. That is all that
they override: draw() and action() are the plain animals' own.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from typing_extensions import override

from carrotpatch.animal import Animal
from carrotpatch.crowd.grid import AnimalT
from carrotpatch.rabbit import Rabbit
from carrotpatch.wolf import Wolf

if TYPE_CHECKING:  # Only the type hints need this, so it is skipped when the program runs.
    from carrotpatch.crowd.quick_patch import QuickPatch


class CrowdAnimal(Animal):
    """A mixin for an animal whose patch has a neighbour grid."""

    REPORTS_MOVES = True  # This promises the grid that set_x() and set_y() will tell it.

    processing: ClassVar[QuickPatch]

    def near(self, kind: type[AnimalT], reach: float) -> list[AnimalT]:
        """Return the other animals of a kind within reach, in the order of `objects`."""
        return self.processing.grid.near(self, kind, reach)

    @override
    def set_x(self, x: int) -> None:
        """Set the x of the centre, and tell the grid."""
        self._x = int(x)
        self.processing.grid.note_move(self)

    @override
    def set_y(self, y: int) -> None:
        """Set the y of the centre, and tell the grid."""
        self._y = int(y)
        self.processing.grid.note_move(self)


class CrowdRabbit(CrowdAnimal, Rabbit):
    """A Rabbit that looks for wolves only in the squares around it."""

    @override
    def watch_out_for_wolf(self) -> bool:
        """Return whether the grid has a wolf within the scan range."""
        return bool(self.processing.grid.distances(self, Wolf, Rabbit.scan_range))


class CrowdWolf(CrowdAnimal, Wolf):
    """A Wolf that looks for rabbits only in the squares around it."""

    @override
    def _find_rabbit(self) -> Rabbit | None:
        """Return the first rabbit that the grid has within the scan range, or None."""
        rabbits = self.near(Rabbit, Wolf.scan_range)
        return rabbits[0] if rabbits else None
