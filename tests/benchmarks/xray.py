"""What the X-ray costs with 200 animals: frame time in real windows, and memory. Linux, with Xvfb.

python -m tests.benchmarks.xray
"""

import random
import statistics

from tests.benchmarks.measure import print_memory
from tests.commands import python
from tests.desktop import virtual_screen

CROWD = """
import sys, time
from carrotpatch import *
from sketches import run

class Crowd(CarrotPatch):
    def setup(self):
        super().setup()
        self.frame_rate(1000)
        self.objects += [Rabbit() for _ in range(180)] + [Wolf() for _ in range(20)]
        for n, animal in enumerate(self.objects[4:]):
            animal.set_x(n * 2 if n < 180 else 500 + n)

    def draw(self):
        super().draw()
        if self.frame_count == 60:
            self.began = time.perf_counter()
        elif self.frame_count == 260:
            print((time.perf_counter() - self.began) / 200 * 1000)
            self.exit_sketch()

Animal.rand_gen.seed(1)
if sys.argv[1] == "inspector":
    from sketches.xray.panel import XRayPanel
    setup = XRayPanel.setup
    XRayPanel.setup = lambda self: (setup(self), self._open(self.inspector))
run(Crowd, xray=sys.argv[1] != "off")
"""


def frame_times():
    modes = {"off": [], "dispatch": [], "inspector": []}
    with virtual_screen() as display:
        for _ in range(3):
            for mode, times in modes.items():
                times.append(float(python("-c", CROWD, mode, env={"DISPLAY": display}).stdout))
    off = statistics.median(modes["off"])
    for mode, times in modes.items():
        median = statistics.median(times)
        print(f"{mode:10} {median:.1f} ms a frame, ratio {median / off:.2f} (aim: 1.5)")


def memory():
    from carrotpatch import CarrotPatch, Rabbit
    from tests.sketches.xray.rig import xrayed

    chance = random.Random(1)
    with xrayed(CarrotPatch) as (stage, probe, panel):
        for frames in range(10, 20_001, 10):
            stage.sketch.objects += [Rabbit() for _ in range(204 - len(stage.sketch.objects))]
            stage.click(chance.randrange(800), chance.randrange(600))
            stage.key("d")
            probe.step()
            stage.step()
            probe.toggle_pause()
            stage.step(7)
            panel.key(chance.choice("di"))
            if frames % 4000 == 0:
                print_memory(frames)


if __name__ == "__main__":
    frame_times()
    memory()
