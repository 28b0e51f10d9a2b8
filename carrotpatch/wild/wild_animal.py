"""An animal with a life of its own. To add a kind, subclass this and override live()."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, ClassVar

from typing_extensions import override

from carrotpatch.wild.crowd import AnimalT
from carrotpatch.wild.crowd_animals import CrowdAnimal

if TYPE_CHECKING:
    from carrotpatch.wild.wild_patch import WildPatch

LEFT, RIGHT, BOTTOM = 15, 785, 575


class WildAnimal(CrowdAnimal):
    """It walks, faces where it goes, and can be dragged. Its picture must face right."""

    PICTURE = ""  # In the place of the picture that the constructor is given, if any.
    TOP = 200

    processing: ClassVar[WildPatch]

    def __init__(self, image_file_name: str = "") -> None:
        """Make an animal at a random place on the ground."""
        x, y = self.rand_gen.randrange(LEFT, RIGHT), self.rand_gen.randrange(self.TOP, BOTTOM)
        super().__init__(x, y, self.PICTURE or image_file_name)
        self.heading = self.rand_gen.uniform(0, math.tau)
        self.words = ""  # Drawn above its head.
        self._spare = (0.0, 0.0)  # Places are whole pixels. These fractions wait for the next step.

    def live(self) -> None:
        """Take one step of life. The patch calls this, unless it is paused or this is dragged."""
        self.wander(1)

    def nearest(self, kind: type[AnimalT], reach: float) -> AnimalT | None:
        """Give the nearest other animal of a kind within reach, or None."""
        others = self.near(kind, reach)
        return min(others, key=lambda a: self.distance(a.get_x(), a.get_y()), default=None)

    def go_towards(self, x: float, y: float, speed: float) -> None:
        """Take a step toward a point, but not past it."""
        if distance := self.distance(x, y):
            self.heading = math.atan2(y - self._y, x - self._x)
            self._walk(min(speed, distance))

    def go_away_from(self, x: float, y: float, speed: float) -> None:
        """Take a step away from a point."""
        self.heading = math.atan2(self._y - y, self._x - x) + self.rand_gen.uniform(-0.2, 0.2)
        self._walk(speed)

    def wander(self, speed: float) -> None:
        """Take a step, turning a little at random."""
        self.heading += self.rand_gen.uniform(-0.15, 0.15)
        self._walk(speed)

    def _walk(self, speed: float) -> None:
        dx = self._spare[0] + speed * math.cos(self.heading)
        dy = self._spare[1] + speed * math.sin(self.heading)
        self._spare = (dx - round(dx), dy - round(dy))
        x, y = self._x + round(dx), self._y + round(dy)
        if not LEFT <= x <= RIGHT:  # Turn back at the edges.
            self.heading, x = math.pi - self.heading, min(max(x, LEFT), RIGHT)
        if not self.TOP <= y <= BOTTOM:
            self.heading, y = -self.heading, min(max(y, self.TOP), BOTTOM)
        self.set_x(x)
        self.set_y(y)

    def breed(self) -> None:
        """Add another of this kind, here, if the garden has room."""
        if self.processing.has_room_for(type(self)):
            young = type(self)()
            young.set_x(self._x)
            young.set_y(self._y)
            self.processing.objects.append(young)

    def die(self) -> None:
        """Leave the garden."""
        self.processing.objects.remove(self)

    @override
    def set_y(self, y: int) -> None:
        """Keep a drag from taking it onto the dashboard."""
        super().set_y(min(y, BOTTOM))

    @override
    def draw(self) -> None:
        """Draw it facing its way, with its words. Its label shows only while it is held."""
        if self._is_dragging:
            self._follow_mouse()
        stamps = self.processing.stamps
        height = stamps.image(self.image, self._x, self._y, math.cos(self.heading) < 0)
        if self.words:
            self.say(self.words)
        if self._is_dragging:
            stamps.text(self.label, self._x, self._y + height // 2 + 8)
