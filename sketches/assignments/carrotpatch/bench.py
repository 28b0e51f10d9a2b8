"""Two places to run a check in, so that a mistake in one step costs no points in another."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import py5
import pytest

from sketches.checks import play


@contextlib.contextmanager
def garden(package: Any, *, as_set_up: bool = False) -> Iterator[Any]:
    """Start the student's sketch, with animals that do not act.

    Unless it is to be left `as_set_up`, the animals get the sketch even if `setup` forgot that.
    """
    with pytest.MonkeyPatch.context() as patch:
        # A class that the student has yet to create counts as false.
        if package.Animal and hasattr(package.Animal, "rand_gen"):
            package.Animal.rand_gen.seed(1)
        for animal in filter(None, (package.Rabbit, package.Wolf)):
            patch.setattr(animal, "action", lambda self: None, raising=False)
        with play(package.CarrotPatch) as stage:
            if package.Animal and not as_set_up:
                package.Animal.processing = stage.sketch
            yield stage


@contextlib.contextmanager
def bench(package: Any) -> Iterator[Any]:
    """Start a sketch of ours, for trying the student's animals."""
    package.Animal.rand_gen.seed(1)
    with play(lambda: Bench(package)) as stage:
        yield stage


class Bench(py5.Sketch):
    """A bare lawn, on which only the `subject` acts and gets the mouse."""

    def __init__(self, package: Any) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.package = package
        self.objects: list[Any] = [package.Button("Button", 43, 16)]
        self.subject: Any = None

    def settings(self) -> None:
        self.size(800, 600)

    def setup(self) -> None:
        self.image_mode(self.CENTER)
        self.text_align(self.CENTER, self.CENTER)
        self.package.Animal.processing = self
        self.package.Animal.set_processing(self)
        self.package.Button.set_processing(self)
        self.package.Carrots.settings(self)

    def draw(self) -> None:
        self.background(170, 210, 130)
        self.package.Carrots.draw()
        for thing in self.objects:
            if isinstance(thing, self.package.Animal) and thing is not self.subject:
                self.image(thing.get_image(), *where(thing))
        if self.subject is not None:
            self.subject.draw()

    def mouse_pressed(self) -> None:
        self.subject.mouse_pressed()

    def mouse_released(self) -> None:
        self.subject.mouse_released()


def listener(package: Any, name: str, log: list[str], *, is_over: bool = False) -> Any:
    """Return a GUIListener that writes down the calls that it gets, such as "A drawn"."""

    def noting(what: str) -> Callable[[Any], None]:
        return lambda self: log.append(f"{name} {what}")

    methods = {
        "draw": noting("drawn"),
        "mouse_pressed": noting("pressed"),
        "mouse_released": noting("released"),
        "is_mouse_over": lambda self: is_over,
    }
    return type("Listener", (package.GUIListener,), methods)()


def who_was(what: str, log: list[str]) -> list[str]:
    """Return the names of the listeners that were "drawn", "pressed" or "released", in order."""
    return [line.split()[0] for line in log if line.endswith(what)]


def put(animal: Any, x: int, y: int) -> None:
    """Move an animal to a place."""
    animal.set_x(x)
    animal.set_y(y)


def animal_at(package: Any, x: int, y: int, image: str = "images/wolf.png") -> Any:
    """Return a plain animal at a place. Either form of the constructor will do."""
    try:
        return package.Animal(x, y, image)
    except TypeError:
        animal = package.Animal(image)
        put(animal, x, y)
        return animal


def add(stage: Any, animal: Any, x: int, y: int) -> Any:
    """Add an animal to the sketch's objects at a place, and return it."""
    put(animal, x, y)
    stage.sketch.objects.append(animal)
    return animal


def add_hopper(stage: Any, package: Any) -> Any:
    """Add a rabbit that gets the mouse and does not watch for wolves, and return it."""
    rabbit = stage.sketch.subject = add(stage, package.Rabbit(), 400, 500)
    rabbit.action = lambda: None
    return rabbit


def hop_from(stage: Any, package: Any, x: int, y: int) -> tuple[int, int]:
    """Press a new rabbit at a place, and return where that takes it. No frame is drawn after it."""
    rabbit = add(stage, package.Rabbit(), x, y)
    stage.move(x, y)
    rabbit.mouse_pressed()
    return where(rabbit)


def where(animal: Any) -> tuple[int, int]:
    """Return an animal's place."""
    return animal.get_x(), animal.get_y()


def kinds(stage: Any) -> list[str]:
    """Return the class names of the sketch's animals."""
    names = [type(thing).__name__ for thing in stage.sketch.objects]
    return [name for name in names if not name.endswith("Button")]


def rabbit_places(stage: Any) -> list[tuple[int, int]]:
    """Return the places of the sketch's rabbits."""
    return [where(thing) for thing in stage.sketch.objects if type(thing).__name__ == "Rabbit"]
