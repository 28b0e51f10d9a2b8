"""Animals that behave exactly as the plain ones do, and faster: what an override can buy.

A plain animal scans every object, and writes its label anew each frame. These ask a grid, and
stamp a picture of the label. They live in a CrowdedPatch.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from typing_extensions import override

from carrotpatch.animal import Animal
from carrotpatch.rabbit import Rabbit
from carrotpatch.wild.crowd import AnimalT
from carrotpatch.wolf import Wolf

if TYPE_CHECKING:
    from carrotpatch.wild.crowded_patch import CrowdedPatch


class CrowdAnimal(Animal):
    """An animal that tells the crowd when it moves, and so can be found through the grid."""

    REPORTS_MOVES = True

    processing: ClassVar[CrowdedPatch]

    def near(self, kind: type[AnimalT], reach: float) -> list[AnimalT]:
        """Give the other animals of a kind within reach, in the order of `objects`."""
        return self.processing.crowd.near(self, kind, reach)

    @override
    def set_x(self, x: int) -> None:
        super().set_x(x)
        self.processing.crowd.moved(self)

    @override
    def set_y(self, y: int) -> None:
        super().set_y(y)
        self.processing.crowd.moved(self)

    @override
    def draw(self) -> None:
        """Take the steps of Animal.draw(), with stamps."""
        if self._is_dragging:
            self._follow_mouse()
        stamps = self.processing.stamps
        height = stamps.image(self.image, self._x, self._y)
        stamps.text(self.label, self._x, self._y + height // 2 + 8)
        self.action()

    def say(self, text: str) -> None:
        """Write above this animal's head."""
        self.processing.stamps.text(text, self._x, self._y - self.image.height // 2 - 6)


class CrowdRabbit(Rabbit, CrowdAnimal):
    """A Rabbit that looks for wolves only in the squares around it."""

    @override
    def watch_out_for_wolf(self) -> bool:
        return bool(self.near(Wolf, Rabbit.scan_range))

    @override
    def action(self) -> None:
        if self.watch_out_for_wolf():
            self.say("WOLF!")


class CrowdWolf(Wolf, CrowdAnimal):
    """A Wolf that looks for rabbits only in the squares around it."""

    @override
    def action(self) -> None:
        rabbits = self.near(Rabbit, Wolf.scan_range)
        if rabbits:
            self.eat_rabbit(rabbits[0])
        if self.get_rabbit_eaten_count() > 0:
            self.display_rabbit_eaten_count()

    @override
    def display_rabbit_eaten_count(self) -> None:
        self.say(str(self.get_rabbit_eaten_count()))
