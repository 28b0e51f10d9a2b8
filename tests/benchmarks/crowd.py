"""The time of a crowded frame and of a wild frame, against Java's. Linux, with Xvfb and javac.

python -m tests.benchmarks.crowd [ROUNDS [SCENE ...]]

Every run is a real window in a new process. The runs take turns, and each time is a median.
A frame has two times: the CPU time of the thread that draws, and the time on the clock, which
includes the X server's work and grows when the machine is busy.
"""

import importlib.util
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from sketches.startup.java import find_java
from tests.commands import ROOT, environment, python
from tests.desktop import virtual_screen

# Both languages time the frames from the 100th to the 400th. The two slowest scenes time fewer.
TIMED = """
import sys, time
from carrotpatch import *
from carrotpatch.crowd import *
from carrotpatch.wild import *
from sketches import run

class Timed:
    first, frames = 100, 300

    def draw(self):
        super().draw()
        if self.frame_count == 1:
            self.frame_rate(1000)
        elif self.frame_count == self.first:
            self.began = time.thread_time(), time.perf_counter()
        elif self.frame_count == self.first + self.frames:
            ended = time.thread_time(), time.perf_counter()
            print(*((b - a) / self.frames * 1000 for a, b in zip(self.began, ended)))
            self.exit_sketch()
"""

CROWD = """
speed, moving, *scene = sys.argv[1:]
patch, kinds = CrowdedPatch, {"R": CrowdRabbit, "W": CrowdWolf}
if speed == "plain":
    patch, kinds = CarrotPatch, {"R": Rabbit, "W": Wolf}
    Timed.first, Timed.frames = 5, 10
elif len(scene) // 3 > 1000:
    Timed.first, Timed.frames = 16, 64

class Crowd(Timed, patch):
    def setup(self):
        super().setup()
        for label, x, y in zip(scene[::3], scene[1::3], scene[2::3]):
            self.objects.append(kinds[label[0]]())
            self.objects[-1].set_x(int(x))
            self.objects[-1].set_y(int(y))

    def draw(self):
        assert len(self.objects) == 4 + len(scene) // 3
        way = 1 if self.frame_count % 32 < 16 else -1
        for index, animal in enumerate(self.objects[4 : 4 + int(moving)]):
            animal.move(way, way * (index % 5 - 2))
        super().draw()
        if speed == "floor" and self.frame_count == 50:
            Animal.processing = Unchecked(self)

class Unchecked:
    # The least that an animal's own draw() can cost: each kept picture is copied, right or wrong.
    def __init__(self, patch):
        self.grid, self.images, self.texts = patch.grid, patch._cache._images, patch._cache._texts
        self.canvas = patch._cache._canvas

    def image(self, image, x, y):
        kept = self.images[image]
        self.canvas._draw_image(kept.java_image, x + kept.left, y + kept.top, None)

    def text(self, text, x, y):
        kept = self.texts[text]
        self.canvas._draw_image(kept.java_image, x + kept.left, y + kept.top, None)

    def fill(self, grey):
        pass

run(Crowd)
"""

WILD = """
class Full(Timed, WildPatch):
    def populate(self):
        super().populate()
        while len(self.plot.points) < self.plot.points.maxlen:
            self.step()

    def draw(self):
        for kind in (WildRabbit, WildWolf, Bird):
            while self.has_room_for(kind):
                self.objects.append(kind())
        super().draw()

Animal.rand_gen.seed(1)
run(Full)
"""


def scene(rabbits, wolves):
    """Return each animal's label, x and y. Wolves stand just out of the rabbits' sight."""
    places, words = random.Random(1), []
    rabbit_area = ((30, 450), (200, 520)) if wolves else ((0, 799), (200, 599))
    for letter, count, (xs, ys) in (
        ("R", rabbits, rabbit_area),
        ("W", wolves, ((626, 740), (200, 520))),
    ):
        for number in range(1, count + 1):
            words += [f"{letter}{number}", str(places.randint(*xs)), str(places.randint(*ys))]
    return words


def main(display, classes, rounds, chosen):
    core = Path(importlib.util.find_spec("py5").origin).with_name("jars") / "core.jar"
    source = Path(__file__).with_name("CrowdScene.java")
    subprocess.run(["javac", "-cp", core, "-d", classes, source], check=True)

    def in_java(rabbits, wolves, moving):
        java = [find_java().home / "bin/java", "-cp", f"{core}:{classes}", "CrowdScene"]
        command = [*java, ROOT / "images", str(moving), *scene(rabbits, wolves)]
        return subprocess.check_output(command, env=environment(DISPLAY=display), text=True)

    def in_python(code, *arguments):
        result = python("-c", TIMED + code, *arguments, env={"DISPLAY": display})
        assert result.returncode == 0, result.stderr
        return result.stdout

    def crowd(rabbits, wolves, moving, speed="crowded"):
        return in_python(CROWD, speed, moving, *scene(rabbits, wolves))

    runs = {
        "all moving": lambda: crowd(450, 50, moving=500),
        "Java, all moving": lambda: in_java(450, 50, moving=500),
        "wild, at its caps": lambda: in_python(WILD),
        "spread out, all moving": lambda: crowd(500, 0, moving=500),
        "Java, spread out": lambda: in_java(500, 0, moving=500),
        "floor, all moving": lambda: crowd(450, 50, moving=500, speed="floor"),
        "floor, spread out": lambda: crowd(500, 0, moving=500, speed="floor"),
        "one moving": lambda: crowd(450, 50, moving=1),
        "still": lambda: crowd(450, 50, moving=0),
        "Java, still": lambda: in_java(450, 50, moving=0),
        "plain patch, still": lambda: crowd(450, 50, moving=0, speed="plain"),
        "100, all moving": lambda: crowd(90, 10, moving=100),
        "1000, all moving": lambda: crowd(900, 100, moving=1000),
        "5000, all moving": lambda: crowd(4500, 500, moving=5000),
    }
    runs = {name: runs[name] for name in chosen or runs}
    results = [{name: run().split() for name, run in runs.items()} for _ in range(rounds)]
    cpu, clock = (
        {name: statistics.median(float(result[name][i]) for result in results) for name in runs}
        for i in (0, 1)
    )
    for name in runs:
        print(f"{name:24} {cpu[name]:6.1f} ms of CPU {clock[name]:6.1f} ms on the clock")
    print()
    for name, other, aim in (
        ("all moving", "Java, all moving", "1.5, and 1.2 if possible"),
        ("spread out, all moving", "Java, spread out", "1.5"),
        ("floor, all moving", "Java, all moving", "none"),
        ("floor, spread out", "Java, spread out", "none"),
        ("one moving", "Java, still", "1.5"),
        ("still", "Java, still", "1.5"),
        ("wild, at its caps", "Java, all moving", "1.5"),
        ("1000, all moving", "100, all moving", "12"),
        ("5000, all moving", "all moving", "12"),
    ):
        if name in runs and other in runs:
            ratios = f"{cpu[name] / cpu[other]:5.2f} CPU {clock[name] / clock[other]:5.2f} clock"
            print(f"{name:24} / {other:18} {ratios}  (aim: {aim})")
    print(f"load average: {os.getloadavg()[0]:.2f}")


if __name__ == "__main__":
    if not shutil.which("javac"):
        sys.exit("This benchmark compiles a Java sketch. Install a JDK, 17 or newer, for javac.")
    with virtual_screen() as display, tempfile.TemporaryDirectory() as classes:
        main(display, classes, int(sys.argv[1]) if sys.argv[1:] else 3, chosen=sys.argv[2:])
