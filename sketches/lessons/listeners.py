"""An interface lets one list hold different things.

Run: python -m sketches run listeners --xray

Notice: the sketch passes each hook on to every Listener, and never asks which kind it has.

Try:
1. Put a print() in each mouse_pressed method, and click. Which two of them did one line call?
2. Remove Tally's mouse_pressed. Which line then raises an error, and why that one?
3. Write a third Listener, and add it. How many lines of the sketch had to change?
"""

from abc import ABC, abstractmethod
from typing import ClassVar

import py5

from sketches import run


class Listener(ABC):
    processing: ClassVar[py5.Sketch]

    @abstractmethod
    def draw(self) -> None: ...

    @abstractmethod
    def mouse_pressed(self) -> None: ...


class Sun(Listener):
    place = (380, 80)

    def draw(self) -> None:
        self.processing.fill(255, 226, 122)
        self.processing.circle(*self.place, 70)

    def mouse_pressed(self) -> None:
        self.place = (self.processing.mouse_x, self.processing.mouse_y)


class Tally(Listener):
    clicks = 0

    def draw(self) -> None:
        self.processing.fill(0)
        self.processing.text(f"Clicks: {self.clicks}", 16, 36)

    def mouse_pressed(self) -> None:
        self.clicks += 1


class Listeners(py5.Sketch):
    def settings(self) -> None:
        self.size(480, 320)

    def setup(self) -> None:
        self.window_title("Listeners")
        self.text_size(24)
        Listener.processing = self
        self.objects: list[Listener] = [Sun(), Tally()]

    def draw(self) -> None:
        self.background(143, 208, 242)
        for thing in self.objects:
            thing.draw()

    def mouse_pressed(self) -> None:
        for thing in self.objects:
            thing.mouse_pressed()


if __name__ == "__main__":
    run(Listeners)
