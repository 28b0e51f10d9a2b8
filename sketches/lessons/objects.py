"""An object draws itself through the one shared sketch.

Run: python -m sketches run objects --xray

Notice: a Rabbit is not a sketch, so it has no image() and no width. It gets both from
`processing`, a class attribute that all rabbits share. Each rabbit has its own x, y and speed.

Try:
1. Remove the line `Rabbit.processing = self`, and explain the error.
2. Print vars() of two rabbits, at the end of setup(). What differs, and what is missing?
3. Make mouse_pressed() add a rabbit at the height of the mouse.
"""

from typing import ClassVar

import py5

from sketches import load_image, run


class Rabbit:
    processing: ClassVar[py5.Sketch]

    def __init__(self, y: int, speed: int) -> None:
        self.picture = load_image(self.processing, "images/rabbit.png")
        self.x = 0
        self.y = y
        self.speed = speed

    def draw(self) -> None:
        """Move and paint this rabbit. This is not a hook: the sketch's draw() calls it."""
        self.x = (self.x + self.speed) % self.processing.width
        self.processing.image(self.picture, self.x, self.y)


class Objects(py5.Sketch):
    def settings(self) -> None:
        self.size(480, 320)

    def setup(self) -> None:
        self.window_title("Objects")
        self.image_mode(self.CENTER)
        Rabbit.processing = self
        self.rabbits = [Rabbit(60, 1), Rabbit(160, 2), Rabbit(260, 3)]

    def draw(self) -> None:
        self.background(184, 222, 135)
        for rabbit in self.rabbits:
            rabbit.draw()


if __name__ == "__main__":
    run(Objects)
