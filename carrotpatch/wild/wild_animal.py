"""An animal with a life of its own. To add a kind, subclass this and override live()."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, ClassVar

from typing_extensions import override

from carrotpatch.animal import Animal
from carrotpatch.crowd.grid import AnimalT
from carrotpatch.wild.mirror import mirrored
from sketches import load_image

if TYPE_CHECKING:  # Only the type hints need this, so it is skipped when the program runs.
    from carrotpatch.wild.wild_patch import WildPatch

GARDEN_WIDTH = 800  # The dashboard starts at this x.

# A walking animal's centre stays within these edges, and below its class's TOP.
LEFT, RIGHT, BOTTOM = 38, 762, 575
ELBOW_ROOM = 30  # Two animals of a kind try to stay this many pixels apart.


class WildAnimal(Animal):
    """An animal that walks, and faces the way that it is going.

    A new kind, such as Bird, is an ordinary subclass. WildRabbit and WildWolf use this class as a
    mixin: they inherit from a plain animal and from it.
    """

    PICTURE = ""  # A subclass names its image file here. The animal in it must face right.
    TOP = Animal.HORIZON
    REPORTS_MOVES = True  # This promises the patch's grid that set_x() and set_y() will tell it.

    processing: ClassVar[WildPatch]

    def __init__(self, image_file_name: str = "") -> None:
        """Make an animal at a random place. The file name is for a class with no PICTURE."""
        if not (self.PICTURE or image_file_name):
            name = type(self).__name__
            raise TypeError(f'{name} needs a line such as PICTURE = "images/snail.png".')
        super().__init__(self.PICTURE or image_file_name)
        self.enter_garden()

    def enter_garden(self) -> None:
        """Finish making the animal: give it its PICTURE, a random place and a random heading."""
        if self.PICTURE:
            self.image = load_image(self.processing, self.PICTURE)
        self.set_x(self.rand_gen.randrange(LEFT, RIGHT))
        self.set_y(self.rand_gen.randrange(self.TOP, BOTTOM))
        self.heading = self.rand_gen.uniform(0, math.tau)  # This is in radians, and 0 is right.
        self.words = ""  # Every frame shows these above the animal's head.
        self._words_for_one_frame = ""  # say() sets these.
        # A place is in whole pixels. What a step loses by rounding is added to the next step.
        self._leftover_x = 0.0
        self._leftover_y = 0.0

    def live(self) -> None:
        """Take one step of life. The patch calls this, except during a pause or a drag."""
        self.wander(speed=1)

    @override
    def draw(self) -> None:
        """Take the steps of Animal.draw(), but face left or right, and show the words.

        The label shows only during a drag, because hundreds of labels would hide the garden.
        """
        if self._is_dragging:
            self._follow_mouse()
            self.processing.fill(0)
            self.processing.text(self.label, self._x, self._y + self.image.height // 2 + 8)
        faces_left = math.cos(self.heading) < 0
        image = mirrored(self.processing, self.image) if faces_left else self.image
        self.processing.image(image, self._x, self._y)
        self.action()
        words = self._words_for_one_frame or self.words
        if words:
            self.processing.fill(0)
            self.processing.text(words, self._x, self._y - self.image.height // 2 - 6)
            self._words_for_one_frame = ""

    @override
    def action(self) -> None:
        """Do nothing. draw() calls this every frame, even during a pause.

        In `class Fox(WildAnimal, Wolf)` this hides Wolf's action(), as a wild one hunts in live().
        """

    def say(self, text: str) -> None:
        """Show a text above this animal's head for one frame. To keep it there, set `words`."""
        self._words_for_one_frame = text

    def near(self, kind: type[AnimalT], reach: float) -> list[AnimalT]:
        """Return the other animals of a kind within reach, in the order of `objects`."""
        return self.processing.grid.near(self, kind, reach)

    def nearest(self, kind: type[AnimalT], reach: float) -> AnimalT | None:
        """Return the nearest other animal of a kind within reach, or None."""
        return self.processing.grid.nearest(self, kind, reach)

    def go_towards(self, x: float, y: float, speed: float) -> None:
        """Take a step toward a point, but not past it."""
        distance = self.distance(x, y)
        if distance > 0:
            self.heading = math.atan2(y - self._y, x - self._x)
            self._walk(min(speed, distance))

    def go_away_from(self, x: float, y: float, speed: float) -> None:
        """Take a step away from a point, swerving a little at random."""
        self.heading = math.atan2(self._y - y, self._x - x) + self.rand_gen.uniform(-0.2, 0.2)
        self._walk(speed)

    def wander(self, speed: float) -> None:
        """Take a step, turning a little at random."""
        self.heading += self.rand_gen.uniform(-0.15, 0.15)
        self._walk(speed)

    def _walk(self, length: float) -> None:
        """Move along the heading, and bounce off the garden's edges."""
        exact_x = self._x + self._leftover_x + length * math.cos(self.heading)
        exact_y = self._y + self._leftover_y + length * math.sin(self.heading)
        x, y = round(exact_x), round(exact_y)
        self._leftover_x, self._leftover_y = exact_x - x, exact_y - y
        if not LEFT <= x <= RIGHT:
            self.heading = math.pi - self.heading
            x = min(max(x, LEFT), RIGHT)
        if not self.TOP <= y <= BOTTOM:
            self.heading = -self.heading
            y = min(max(y, self.TOP), BOTTOM)
        self.set_x(x)
        self.set_y(y)

    def keep_apart(self) -> None:
        """Shuffle away from the nearest animal of this kind, so that a herd does not pile up."""
        other = self.nearest(type(self), ELBOW_ROOM)
        if other is not None:
            heading = self.heading
            if self.distance(other.get_x(), other.get_y()) > 0:
                self.heading = math.atan2(self._y - other.get_y(), self._x - other.get_x())
            self._walk(4)
            self.heading = heading

    def breed(self) -> None:
        """Add another animal of this kind at this place, if the garden has room."""
        kind = type(self)
        if self.processing.has_room_for(kind):
            young = kind()
            young.set_x(self._x)
            young.set_y(self._y)
            self.processing.objects.append(young)

    def die(self) -> None:
        """Leave the garden."""
        self.processing.objects.remove(self)

    @override
    def _follow_mouse(self) -> None:
        """Keep the mouse's grip on the animal, even while the dashboard holds the animal back."""
        grip = self._old_mouse_x - self._x
        super()._follow_mouse()
        self._old_mouse_x = self._x + grip

    @override
    def set_x(self, x: int) -> None:
        """Set the x of the centre, stopping short of the dashboard, and tell the grid."""
        self._x = int(x) if x < GARDEN_WIDTH else GARDEN_WIDTH - 1
        self.processing.grid.note_move(self)

    @override
    def set_y(self, y: int) -> None:
        """Set the y of the centre, and tell the grid."""
        self._y = int(y)
        self.processing.grid.note_move(self)
