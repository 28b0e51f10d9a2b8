"""Make the X-ray's picture and its animation from the running program. Linux, with Xvfb.

python -m tests.xray_pictures
"""

import tempfile
import time
from pathlib import Path

from PIL import Image

from tests.desktop import virtual_screen
from tests.lecture import Lecturer
from tests.pictures import PICTURES


class Film(Lecturer):
    """Keeps a picture of the window after each step."""

    def __init__(self, display, folder):
        super().__init__(display, folder)
        self.frames, self.durations = [], []

    def keep(self, seconds):
        time.sleep(0.4)
        self.frames.append(self.watched.window.screenshot())
        self.durations.append(round(1000 * seconds))


def give(film):
    film.run("python -m carrotpatch --xray --seed 12")
    film.watched.window.click(*film.point(43, 16))
    film.watched.window.key("r", "r", "w")
    film.watched.window.move(*film.point(400, 100))
    time.sleep(1)
    film.keep(2)
    film.click_an_animal("rabbit")
    while not any("thing.mouse_pressed()" in line for line in film.watched.state["marked"]):
        film.click("Step over", None)
    film.keep(1.5)
    for button in ["in", "over", "in", "in", *["over"] * 14]:
        film.click(f"Step {button}", None)
        film.keep(1.1)
        if any("R1._x 485" in text for text in film.watched.state["texts"]):
            break
    film.keep(2)
    film.frames[-1].save(PICTURES / "xray.png", optimize=True)

    film.click("Who drew this?", None)
    film.watched.window.click(*film.point(247, 385))
    film.keep(2.5)
    for _ in range(6):
        film.click("Step in", None)
        film.keep(0.5)
    film.press("Esc")
    film.click("Objects", None)
    film.click("Rabbit R1", None)
    film.keep(3.5)
    film.frames[-1].save(PICTURES / "objects.png", optimize=True)


def main():
    with virtual_screen("1296x720x24") as display, tempfile.TemporaryDirectory() as name:
        lecture = Film(display, Path(name))
        try:
            give(lecture)
        finally:
            lecture.leave()

    samples = Image.new("RGB", (1280, 680 * 4))
    for row, index in enumerate((0, 3, -8, -1)):
        samples.paste(lecture.frames[index], (0, 680 * row))
    palette = samples.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in lecture.frames)
    file = PICTURES / "xray.gif"
    first.save(file, save_all=True, append_images=rest, duration=lecture.durations, loop=0)


if __name__ == "__main__":
    main()
