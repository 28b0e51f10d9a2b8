"""Stand-ins for the parts of the Carrot Patch that a check is not about."""

from collections.abc import Callable
from typing import Any

import py5

from sketches import load_image


class Bench(py5.Sketch):
    """A bare garden, so that a mistake in the student's sketch costs no points for the animals.

    It draws and presses only its `subject`.
    """

    def __init__(self, package: Any) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.package = package
        self.objects: list[Any] = []
        self.subject: Any = None

    def settings(self) -> None:
        self.size(800, 600)

    def setup(self) -> None:
        self.image_mode(self.CENTER)
        self.text_align(self.CENTER, self.CENTER)
        self.package.Animal.processing = self
        self.package.Animal.set_processing(self)
        self.package.Carrots.settings(self)

    def draw(self) -> None:
        self.image(load_image(self, "images/background.png"), 400, 300)
        self.package.Carrots.draw()
        for animal in self.objects:
            if animal is not self.subject:
                self.image(animal.get_image(), animal.get_x(), animal.get_y())
        if self.subject is not None:
            self.subject.draw()

    def mouse_pressed(self) -> None:
        self.subject.mouse_pressed()

    def mouse_released(self) -> None:
        self.subject.mouse_released()


def listener(package: Any, name: str, log: list[str], *, is_over: bool = False) -> Any:
    """Make a GUIListener that writes down the calls that it gets."""

    def noting(what: str) -> Callable[[Any], None]:
        return lambda self: log.append(f"{name} {what}")

    methods = {
        "draw": noting("drawn"),
        "mouse_pressed": noting("pressed"),
        "mouse_released": noting("released"),
        "is_mouse_over": lambda self: is_over,
    }
    return type("Listener", (package.GUIListener,), methods)()


def place(stage: Any, animal: Any, x: int, y: int) -> Any:
    """Put an animal in the garden."""
    animal.set_x(x)
    animal.set_y(y)
    stage.sketch.objects.append(animal)
    return animal


def where(animal: Any) -> tuple[int, int]:
    """Give an animal's place."""
    return animal.get_x(), animal.get_y()


def kinds(stage: Any) -> list[str]:
    """Give the class names of the animals in the garden."""
    names = [type(thing).__name__ for thing in stage.sketch.objects]
    return [name for name in names if not name.endswith("Button")]
