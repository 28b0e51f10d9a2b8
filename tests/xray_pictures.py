"""Make the X-ray's picture and its animation from the running program. Linux, with Xvfb.

python -m tests.xray_pictures
"""

import functools
import shutil
import tempfile
import time
from pathlib import Path

from PIL import Image

from tests.commands import ROOT
from tests.desktop import Program, virtual_screen
from tests.pictures import PICTURES
from tests.sketches.live.editing import replace_in
from tests.watch import Watched

# Where the canvas, each button and each row is, and what the status line says.
STATE = """dict(
    view=[getattr(sketch.viewport, name) for name in ("x", "y", "width", "height")],
    places=[
        (button.label, box.centre)
        for bar in (sketch.panel.controls.bar, sketch.panel.controls.tabs.bar)
        for button, box in zip(bar.buttons, bar.boxes)
    ] + [
        (row.text.strip(), box.centre)
        for row, box in sketch.panel.controls.tabs.dispatch.tree.card.places
    ],
    status=sketch.panel.status()[0],
)"""


class Lecture:
    """Works the X-ray as a teacher would, and keeps a picture after each step."""

    def __init__(self, watched):
        self.watched, self.window = watched, watched.window
        self.frames, self.durations = [], []

    def click(self, x, y):
        left, top, width, height = self.watched.state["view"]
        self.window.click(left + round(x * width / 800), top + round(y * height / 600))
        time.sleep(0.5)

    def press(self, words):
        x, y = next(place for text, place in self.watched.state["places"] if text.startswith(words))
        self.window.click(round(x), round(y))
        time.sleep(0.5)

    def save(self, file, old, new, status):
        replace_in(file, old, new)
        self.watched.until(lambda state: status in state["status"])

    def keep(self, seconds, wait=0.8):
        time.sleep(wait)
        self.frames.append(self.window.screenshot())
        self.durations.append(round(1000 * seconds))


def give(lecture, wolf_file):
    lecture.click(43, 16)
    lecture.window.key("r", "r", "w")
    lecture.click(485, 275)
    lecture.keep(3)
    lecture.frames[0].save(PICTURES / "xray.png", optimize=True)

    lecture.press("Objects")
    lecture.keep(3)
    lecture.frames[-1].save(PICTURES / "objects.png", optimize=True)

    lecture.press("Classes")
    lecture.press("Animal.is_mouse_over")
    lecture.keep(3)

    lecture.press("Who drew this?")
    time.sleep(2)
    lecture.click(415, 280)
    lecture.keep(3)

    lecture.press("Paint slowly")
    lecture.window.key(*["Left"] * 8)
    for _ in range(11):
        lecture.keep(0.4)
        lecture.window.key("Right", "Right", "Right")
    lecture.window.key("Escape", "alt+d")

    marker = "if self._rabbit_eaten_count > 0:"
    lecture.save(wolf_file, marker, f"self.moove(-1, 0)\n        {marker}", "paused")
    lecture.keep(3)
    lecture.save(wolf_file, "moove", "move", "Reloaded")
    for _ in range(8):
        lecture.keep(0.25, wait=0.3)


def main():
    with virtual_screen("1296x720x24") as display, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(ROOT / "carrotpatch", folder / "carrotpatch")
        command = ("sketches", "run", folder / "carrotpatch", "--xray", "--", "--seed", 12)
        start = functools.partial(Program, display)
        lecture = Lecture(Watched(start, folder, STATE, "Carrot Patch - X-ray", *command))
        try:
            give(lecture, folder / "carrotpatch/wolf.py")
        finally:
            lecture.watched.program.stop()

    samples = Image.new("RGB", (1280, 680 * 4))
    for row, index in enumerate((0, 1, 3, -9)):
        samples.paste(lecture.frames[index], (0, 680 * row))
    palette = samples.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in lecture.frames)
    file = PICTURES / "xray.gif"
    first.save(file, save_all=True, append_images=rest, duration=lecture.durations, loop=0)


if __name__ == "__main__":
    main()
