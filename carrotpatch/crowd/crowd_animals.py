"""Animals that behave exactly as the plain ones do, but faster.

A plain animal scans every object, and calls Processing for its picture and its label. These
search a grid instead, and can add stamps to a batch.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from typing_extensions import override

from carrotpatch.animal import Animal
from carrotpatch.crowd.grid import AnimalT
from carrotpatch.rabbit import Rabbit
from carrotpatch.wolf import Wolf

if TYPE_CHECKING:  # Only the type hints need this, so it is skipped when the program runs.
    from carrotpatch.crowd.crowded_patch import CrowdedPatch
    from carrotpatch.crowd.stamps import Stamps


class CrowdAnimal(Animal):
    """A mixin for an animal whose patch has a neighbour grid."""

    REPORTS_MOVES = True  # This promises the grid that set_x() and set_y() will tell it.

    processing: ClassVar[CrowdedPatch]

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

    def say(self, text: str) -> None:
        """Write above this animal's head. Call this from action()."""
        self.processing.fill(0)
        self.processing.text(text, self._x, self._y_above_head())

    def _stamp_body(self, stamps: Stamps) -> None:
        """Follow a drag, and add stamps for the image and the label."""
        if self._is_dragging:
            self._follow_mouse()
        stamps.add_animal(self.image, self.label, self._x, self._y)

    def _y_above_head(self) -> int:
        """Return the y at which a plain animal writes its cry or its count."""
        return self._y - int(self.image.height) // 2 - 6


class CrowdRabbit(CrowdAnimal, Rabbit):
    """A Rabbit that looks for wolves only in the squares around it."""

    @override
    def watch_out_for_wolf(self) -> bool:
        """Return whether the grid has a wolf within the scan range."""
        return bool(self.processing.grid.distances(self, Wolf, Rabbit.scan_range))

    def draw_with_stamps(self, stamps: Stamps) -> None:
        """Do all that draw() does, but add stamps instead of calling Processing."""
        self._stamp_body(stamps)
        if self.watch_out_for_wolf():
            stamps.add_text("WOLF!", self._x, self._y_above_head())


class CrowdWolf(CrowdAnimal, Wolf):
    """A Wolf that looks for rabbits only in the squares around it."""

    @override
    def action(self) -> None:
        """Eat at most one rabbit a frame, and show the count."""
        self._hunt()
        if self.get_rabbit_eaten_count() > 0:
            self.display_rabbit_eaten_count()

    def draw_with_stamps(self, stamps: Stamps) -> None:
        """Do all that draw() does, but add stamps instead of calling Processing."""
        self._stamp_body(stamps)
        self._hunt()
        if self.get_rabbit_eaten_count() > 0:
            stamps.add_text(str(self.get_rabbit_eaten_count()), self._x, self._y_above_head())

    def _hunt(self) -> None:
        """Eat the first rabbit within the scan range, if there is one."""
        rabbits = self.near(Rabbit, Wolf.scan_range)
        if rabbits:
            self.eat_rabbit(rabbits[0])
