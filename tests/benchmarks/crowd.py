"""A frame of 450 rabbits and 50 wolves, in real windows: crowded, plain, and in Java. Linux, Xvfb.

python -m tests.benchmarks.crowd
"""

import importlib.util
import random
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from sketches.startup.java import find_java
from tests.commands import ROOT, environment, python
from tests.desktop import virtual_screen

SKETCH = """
import sys, time
from carrotpatch import *
from carrotpatch.wild import *
from sketches import run

mode, *scene = sys.argv[1:]
patch, kinds = CrowdedPatch, {"R": CrowdRabbit, "W": CrowdWolf}
first, frames = 100, 200
if mode == "plain":
    patch, kinds, first, frames = CarrotPatch, {"R": Rabbit, "W": Wolf}, 10, 20

class Timed(patch):
    def setup(self):
        super().setup()
        self.frame_rate(1000)
        for label, x, y in zip(scene[::3], scene[1::3], scene[2::3]):
            self.objects.append(kinds[label[0]]())
            self.objects[-1].set_x(int(x))
            self.objects[-1].set_y(int(y))

    def draw(self):
        for animal in self.objects[4 : {"one": 5, "all": None}.get(mode, 4)]:
            animal.move(0, self.frame_count % 2 * 2 - 1)
        super().draw()
        if self.frame_count == first:
            self.began = time.perf_counter()
        elif self.frame_count == first + frames:
            assert len(self.objects) == 4 + len(scene) // 3
            print((time.perf_counter() - self.began) / frames * 1000)
            self.exit_sketch()

run(Timed)
"""


def scene(animals):
    """Give label, x, y for each animal: rabbits on the left, and wolves just out of their sight."""
    chance, words = random.Random(1), []
    for letter, count, xs in (
        ("R", animals * 9 // 10, (30, 450)),
        ("W", animals // 10, (626, 740)),
    ):
        for number in range(1, count + 1):
            words += [f"{letter}{number}", str(chance.randint(*xs)), str(chance.randint(200, 520))]
    return words


def main(display, classes):
    def in_python(animals, mode="still"):
        return float(python("-c", SKETCH, mode, *scene(animals), env={"DISPLAY": display}).stdout)

    runs = {
        "crowded 500": lambda: in_python(500),
        "plain 500": lambda: in_python(500, "plain"),
        "one moves": lambda: in_python(500, "one"),
        "all move": lambda: in_python(500, "all"),
        "crowded 100": lambda: in_python(100),
        "crowded 1000": lambda: in_python(1000),
    }
    if shutil.which("javac"):
        core = Path(importlib.util.find_spec("py5").origin).with_name("jars") / "core.jar"
        source = Path(__file__).with_name("CrowdScene.java")
        subprocess.run(["javac", "-cp", core, "-d", classes, source], check=True)
        java = [find_java().home / "bin/java", "-cp", f"{core}:{classes}", "CrowdScene"]
        command, env = [*java, ROOT / "images", *scene(500)], environment(DISPLAY=display)
        runs["Java 500"] = lambda: float(subprocess.check_output(command, env=env))
    rounds = [{name: run() for name, run in runs.items()} for _ in range(3)]
    times = {name: statistics.median(one[name] for one in rounds) for name in runs}
    for name, milliseconds in times.items():
        print(f"{name:13} {milliseconds:6.1f} ms a frame")
    if "Java 500" in times:
        print(f"crowded against Java: {times['crowded 500'] / times['Java 500']:.2f} (aim: 1.25)")
        for name in ("one moves", "all move"):
            print(f"while {name}: {times[name] / times['Java 500']:.2f}")
    print(f"1000 against 100: {times['crowded 1000'] / times['crowded 100']:.1f} (aim: 12)")


if __name__ == "__main__":
    with virtual_screen() as display, tempfile.TemporaryDirectory() as classes:
        main(display, classes)
