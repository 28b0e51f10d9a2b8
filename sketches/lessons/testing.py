"""A test can play a sketch with no display.

Run:  python -m sketches run testing
Test: python -m pytest --pyargs sketches.lessons.testing   (for a copy: python -m pytest testing.py)

Notice: play() runs the real sketch, but draws a frame only when the test asks for one. Each click
draws one, so a test never has to wait. You are now ready for `python -m carrotpatch`.

Try:
1. Change < to <= in mouse_pressed(). Which test catches it?
2. Write a test that two clicks switch the lamp off again.
3. Write a failing test that the space bar switches the lamp too. Then make it pass.
"""

import py5

from sketches import run
from sketches.headless import play


class Lamp(py5.Sketch):
    def settings(self) -> None:
        self.size(480, 320)

    def setup(self) -> None:
        self.window_title("Testing")
        self.is_on = False

    def draw(self) -> None:
        self.background(40, 50, 80)
        self.fill(255 if self.is_on else 110, 226 if self.is_on else 110, 122)
        self.circle(240, 160, 160)

    def mouse_pressed(self) -> None:
        if self.dist(self.mouse_x, self.mouse_y, 240, 160) < 80:
            self.is_on = not self.is_on


def test_a_click_switches_it_on() -> None:
    with play(Lamp) as stage:
        stage.click(240, 160)
        assert stage.sketch.is_on
        assert stage.screenshot().getpixel((240, 160)) == (255, 226, 122)


def test_its_edge_does_not_count() -> None:
    with play(Lamp) as stage:
        stage.click(320, 160)
        assert not stage.sketch.is_on


if __name__ == "__main__":
    run(Lamp)
