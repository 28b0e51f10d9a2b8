"""A subclass inherits what its parent can do.

Run: python -m sketches run dragging --xray

Notice: Rabbit and Wolf have no methods, yet both can be dragged. The X-ray shows that the methods
that run are Animal's.

Try:
1. Add a Carrot that can be dragged. Its picture is images/carrot.png.
2. Drag one animal onto the other, and drag again. Make only one of them move.
3. Keep an animal from being dragged out of the window.
"""

from typing import ClassVar

import py5

from sketches import load_image, run


class Animal:
    processing: ClassVar[py5.Sketch]
    PICTURE: ClassVar[str]

    def __init__(self, x: int, y: int) -> None:
        self.x, self.y = x, y
        self.grip: tuple[int, int] | None = None  # In a drag, this is the offset from the mouse.

    def draw(self) -> None:
        if self.grip is not None:
            self.x = self.processing.mouse_x + self.grip[0]
            self.y = self.processing.mouse_y + self.grip[1]
        self.processing.image(load_image(self.processing, self.PICTURE), self.x, self.y)

    def mouse_pressed(self) -> None:
        dx, dy = self.x - self.processing.mouse_x, self.y - self.processing.mouse_y
        if abs(dx) < 45 and abs(dy) < 45:
            self.grip = (dx, dy)


class Rabbit(Animal):
    PICTURE = "images/rabbit.png"


class Wolf(Animal):
    PICTURE = "images/wolf.png"


class Dragging(py5.Sketch):
    def settings(self) -> None:
        self.size(480, 320)

    def setup(self) -> None:
        self.window_title("Dragging")
        self.image_mode(self.CENTER)
        Animal.processing = self
        self.animals = [Rabbit(120, 160), Wolf(340, 160)]

    def draw(self) -> None:
        self.background(184, 222, 135)
        for animal in self.animals:
            animal.draw()

    def mouse_pressed(self) -> None:
        for animal in self.animals:
            animal.mouse_pressed()

    def mouse_released(self) -> None:
        for animal in self.animals:
            animal.grip = None


if __name__ == "__main__":
    run(Dragging)
