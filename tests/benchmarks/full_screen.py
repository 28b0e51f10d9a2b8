"""The frame rate of the Carrot Patch with 20 animals, at full screen. Linux, with Xvfb.

python -m tests.benchmarks.full_screen
"""

from tests.commands import python
from tests.desktop import managed_screen

TIMED = """
import sys, time
from carrotpatch import *
from sketches import run

class Timed(CarrotPatch):
    def setup(self):
        super().setup()
        self.frame_rate(int(sys.argv[1]))
        Carrots.plant()
        self.objects += [Rabbit() for _ in range(20)]

    def draw(self):
        for animal in self.objects[4:]:
            animal.move(1 if self.frame_count % 32 < 16 else -1, 0)
        super().draw()
        if self.frame_count == 120:
            self.began = time.perf_counter()
        elif self.frame_count == 480:
            print(360 / (time.perf_counter() - self.began))
            self.exit_sketch()

run(Timed)
"""


def rate(display, asked, *flags):
    result = python("-c", TIMED, asked, *flags, env={"DISPLAY": display})
    assert result.returncode == 0, result.stderr
    return float(result.stdout)


if __name__ == "__main__":
    for size in ("1920x1080", "1280x720"):
        with managed_screen(f"{size}x24") as display:
            plain, most = rate(display, 1000), rate(display, 1000, "--full-screen")
            usual = rate(display, 60, "--full-screen")
        print(f"{size}: {usual:.1f} frames a second. With no limit, {most:.0f}", end=", ")
        print(f"which is {most / plain:.2f} of the plain window's")
