"""An override replaces a parent's method, and super() still calls the parent's.

Run: python -m sketches run overriding --xray

Notice: at a click, a plain Animal jumps. The Rabbit jumps and moves right. The Wolf only grows.

Try:
1. Click, and then find the line with super(). Why does the Wolf not jump?
2. Make the Wolf jump as well, by adding one line.
3. Override draw() in Rabbit, so that it also writes its name.
"""

from typing import ClassVar

import py5

from sketches import load_image, run


class Animal:
    processing: ClassVar[py5.Sketch]

    def __init__(self, x: int, picture: str) -> None:
        self.x, self.lift, self.zoom = x, 0, 1.0
        self.picture = load_image(self.processing, f"images/{picture}.png")

    def draw(self) -> None:
        self.lift = max(0, self.lift - 4)
        width, height = self.picture.width * self.zoom, self.picture.height * self.zoom
        self.processing.image(self.picture, self.x, 220 - self.lift, width, height)

    def mouse_pressed(self) -> None:
        self.lift = 100


class Rabbit(Animal):
    def mouse_pressed(self) -> None:
        super().mouse_pressed()
        self.x = (self.x + 20) % self.processing.width


class Wolf(Animal):
    def mouse_pressed(self) -> None:
        self.zoom = min(self.zoom + 0.1, 1.6)


class Overriding(py5.Sketch):
    def settings(self) -> None:
        self.size(480, 320)

    def setup(self) -> None:
        self.window_title("Overriding")
        self.image_mode(self.CENTER)
        Animal.processing = self
        self.animals = [Animal(70, "rabbit"), Rabbit(170, "rabbit"), Wolf(380, "wolf")]

    def draw(self) -> None:
        self.background(184, 222, 135)
        for animal in self.animals:
            animal.draw()

    def mouse_pressed(self) -> None:
        for animal in self.animals:
            animal.mouse_pressed()


if __name__ == "__main__":
    run(Overriding)
