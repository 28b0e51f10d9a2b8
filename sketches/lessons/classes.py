"""A sketch that is written as functions becomes a class in three steps.

Run: python -m sketches run classes --xray

Notice: this is one sketch, written twice. Most py5 tutorials use the first way, module mode. To
make the class, indent the functions, write `self.` for each `py5.` and each global, and move size()
to settings(). Why bother? Globals exist only once, but a class can be made twice, subclassed,
tested afresh each time, and handed to other objects as their `processing`.

Try:
1. Change the last line to py5.run_sketch(), which runs the functions. Does anything look different?
2. In that version, remove the `global` line from draw(). Why does the class need no such line?
3. Write a subclass FastHop that overrides only SPEED, and run it. How would the functions do that?
"""

import py5

# Before: functions, and a global variable.

x = 0


def setup() -> None:
    py5.size(480, 320)
    py5.window_title("Classes")


def draw() -> None:
    global x
    x = (x + 2) % py5.width
    py5.background(184, 222, 135)
    py5.circle(x, 160, 60)


# After: methods, and a field.


class Hop(py5.Sketch):
    SPEED = 2

    def settings(self) -> None:
        self.size(480, 320)

    def setup(self) -> None:
        self.window_title("Classes")
        self.x = 0

    def draw(self) -> None:
        self.x = (self.x + self.SPEED) % self.width
        self.background(184, 222, 135)
        self.circle(self.x, 160, 60)


if __name__ == "__main__":
    Hop().run_sketch()
