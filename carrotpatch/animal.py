"""What rabbits and wolves have in common: a picture, a place, and being dragged."""

from __future__ import annotations

import math
import random
from typing import TYPE_CHECKING, Any, ClassVar, overload

from typing_extensions import override

from carrotpatch.gui_listener import GUIListener
from sketches import load_image

if TYPE_CHECKING:  # Only the type hints need this, so it is skipped when the program runs.
    import py5

    from carrotpatch.carrot_patch import CarrotPatch


class Animal(GUIListener):
    """An animal that can be dragged. A subclass overrides action() to give it a behaviour."""

    HORIZON = 200  # No animal starts above this line.

    processing: ClassVar[CarrotPatch]  # The one sketch that all animals share.
    rand_gen: ClassVar[random.Random] = random.Random()

    # Java would have two constructors. Here each @overload shows one way to call the constructor,
    # and the last __init__ does the work for both.
    @overload
    def __init__(self, x: float, y: float, image_file_name: str, /) -> None: ...

    @overload
    def __init__(self, image_file_name: str, /) -> None: ...

    def __init__(self, *args: Any) -> None:
        """Make Animal(x, y, image_file_name), or Animal(image_file_name) at a random place."""
        if len(args) == 3:
            x, y, image_file_name = args
        elif len(args) == 1:
            image_file_name = args[0]
            x = self.rand_gen.randrange(self.processing.width)
            y = max(Animal.HORIZON, self.rand_gen.randrange(self.processing.height))
        else:
            raise TypeError("Write Animal(x, y, image_file_name) or Animal(image_file_name).")
        if isinstance(x, str):
            raise TypeError("The place comes first: write Animal(x, y, image_file_name).")
        self.image = load_image(self.processing, image_file_name)
        self.label = ""
        self._x = int(x)
        self._y = int(y)
        self._is_dragging = False
        self._old_mouse_x = 0  # During a drag, where the mouse was when the animal last moved.
        self._old_mouse_y = 0

    @staticmethod
    def set_processing(processing: CarrotPatch) -> None:
        """Tell all animals which sketch they are in."""
        Animal.processing = processing

    @override
    def draw(self) -> None:
        """Follow a drag, draw the image and the label, and then act."""
        if self._is_dragging:
            self._follow_mouse()
        self.processing.image(self.image, self._x, self._y)
        self.processing.fill(0)
        self.processing.text(self.label, self._x, self._y + self.image.height // 2 + 8)
        self.action()

    def action(self) -> None:
        """Do nothing. draw() calls this every frame, and a subclass overrides it."""

    @override
    def is_mouse_over(self) -> bool:
        """Return whether the mouse is within the image's rectangle. Its edges count."""
        return (
            abs(self.processing.mouse_x - self._x) <= self.image.width / 2
            and abs(self.processing.mouse_y - self._y) <= self.image.height / 2
        )

    @override
    def mouse_pressed(self) -> None:
        """Start a drag, if the mouse is over this animal."""
        if self.is_mouse_over():
            self._is_dragging = True
            self._old_mouse_x = self.processing.mouse_x
            self._old_mouse_y = self.processing.mouse_y

    @override
    def mouse_released(self) -> None:
        """End a drag. The mouse may have moved since the last frame, so catch up first."""
        if self._is_dragging:
            self._follow_mouse()
        self._is_dragging = False

    def _follow_mouse(self) -> None:
        """Move by as much as the mouse has moved, but stop at the window's edge."""
        dx = self.processing.mouse_x - self._old_mouse_x
        dy = self.processing.mouse_y - self._old_mouse_y
        dx = min(max(dx, -self._x), self.processing.width - 1 - self._x)
        dy = min(max(dy, -self._y), self.processing.height - 1 - self._y)
        self.move(dx, dy)
        self._old_mouse_x += dx
        self._old_mouse_y += dy

    @overload
    def is_close(self, x: float, y: float, reach: float, /) -> bool: ...

    @overload
    def is_close(self, other_animal: Animal, reach: float, /) -> bool: ...

    def is_close(self, *args: Any) -> bool:
        """Return whether a point or another animal is at most `reach` pixels away.

        Call it as is_close(x, y, reach), or as is_close(other_animal, reach).
        """
        if len(args) == 3:
            x, y, reach = args
        elif len(args) == 2:
            other_animal, reach = args
            if not isinstance(other_animal, Animal):
                raise TypeError("With two arguments, write is_close(other_animal, reach).")
            x = other_animal.get_x()
            y = other_animal.get_y()
        else:
            raise TypeError("Write is_close(x, y, reach) or is_close(other_animal, reach).")
        return bool(self.distance(x, y) <= reach)

    def distance(self, x: float, y: float) -> float:
        """Return the straight-line distance from this animal's centre to a point."""
        return math.hypot(x - self._x, y - self._y)

    def move(self, dx: int, dy: int) -> None:
        """Move dx to the right and dy down."""
        self.set_x(self._x + dx)
        self.set_y(self._y + dy)

    def get_x(self) -> int:
        """Return the x of the centre."""
        return self._x

    def get_y(self) -> int:
        """Return the y of the centre."""
        return self._y

    def set_x(self, x: int) -> None:
        """Set the x of the centre."""
        self._x = int(x)

    def set_y(self, y: int) -> None:
        """Set the y of the centre."""
        self._y = int(y)

    def get_label(self) -> str:
        """Return the text that is drawn below the image."""
        return self.label

    def get_image(self) -> py5.Py5Image:
        """Return the picture."""
        return self.image

    def is_dragging(self) -> bool:
        """Return whether the mouse is holding this animal."""
        return self._is_dragging
