"""Time to first frame against bare py5 and the release, idle memory, and time to close.

python -m tests.benchmarks.startup     (Linux, with Xvfb)
"""

import os
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from PIL import Image, ImageGrab

from sketches.startup.java import find_java
from tests.benchmarks.measure import resident_mb
from tests.benchmarks.release import RELEASE, unpacked
from tests.commands import ROOT, python, wait_for
from tests.desktop import Program, virtual_screen

ROUNDS = 9
BACKGROUND = ROOT / "images/background.png"
BARE = f"""
import py5

class Bare(py5.Sketch):
    def settings(self):
        self.size(800, 600)

    def setup(self):
        self.window_title("Carrot Patch")
        self.picture = self.load_image({str(BACKGROUND)!r})

    def draw(self):
        self.image(self.picture, 0, 0)

Bare().run_sketch()
"""


class Launch(NamedTuple):
    first_frame: float  # Seconds until the garden is on the screen.
    cpu: float  # The CPU seconds used by then.
    memory: float  # MB, after idling.
    closing: float  # Seconds from closing the window to the end of the process.


def cpu_seconds(process):
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def launch(display, cache, *args, idle=0, startup=None, cwd=ROOT):
    sun = Image.open(BACKGROUND).getpixel((566, 52))
    env = {"JAVA_HOME": find_java().home, "SKETCHES_CACHE": cache, "SKETCHES_STARTUP": startup}
    began = time.perf_counter()
    program = Program(display, *args, env=env, cwd=cwd)
    try:
        # Processing centres its window, which puts the sun here.
        while ImageGrab.grab((966, 252, 967, 253), xdisplay=display).getpixel((0, 0)) != sun:
            assert program.process.poll() is None, program.output
            time.sleep(0.02)
        first_frame, cpu = time.perf_counter() - began, cpu_seconds(program.process.pid)
        window = program.window("Carrot Patch")
        time.sleep(idle)
        memory = resident_mb(program.process.pid)
        began = time.perf_counter()
        window.close()
        program.process.wait()
        return Launch(first_frame, cpu, memory, time.perf_counter() - began)
    finally:
        program.stop()


def first_and_second(display, folder):
    """The first launch finds an empty cache, and the second a full one."""
    with tempfile.TemporaryDirectory() as cache:
        first = launch(display, cache, "-m", "carrotpatch", cwd=folder)
        wait_for(lambda: list(Path(cache).glob("*.jsa")), "the class archive")
        return first, launch(display, cache, "-m", "carrotpatch", cwd=folder)


def one_round(display, release):
    """Launch each kind once."""
    launches = {"bare py5": launch(display, None, "-c", BARE, startup="off")}
    for whose, folder in {"": ROOT, f", {RELEASE}": release}.items():
        first, second = first_and_second(display, folder)
        launches |= {f"first launch{whose}": first, f"second launch{whose}": second}
    return launches


def pth_microseconds():
    """Return how long Python takes to import the module that our .pth file names."""
    lines = python("-X", "importtime", "-c", "pass").stderr.splitlines()
    return next(int(line.split("|")[1]) for line in lines if line.endswith("_papplet_startup"))


def main():
    with virtual_screen() as display, unpacked() as release:
        rounds = [one_round(display, release) for _ in range(ROUNDS + 1)][1:]
        memory = launch(display, None, "-m", "carrotpatch", idle=60).memory

    def ratio(name, field, base="bare py5"):
        return median(getattr(one[name], field) / getattr(one[base], field) for one in rounds)

    print(f"{os.cpu_count()} cores, Java {find_java().version}, medians of {ROUNDS} rounds")
    print(f"{'to the first frame':24} seconds  to bare py5 (CPU)")
    for name in rounds[0]:
        seconds = median(one[name].first_frame for one in rounds)
        print(
            f"{name:24} {seconds:6.2f}{ratio(name, 'first_frame'):12.2f} ({ratio(name, 'cpu'):.2f})"
        )
    for name in ("first launch", "second launch"):
        to_release = ratio(name, "first_frame", f"{name}, {RELEASE}")
        print(f"{name} to {RELEASE}'s: {to_release:.2f} (aim: 1)")
    print("aim: a second launch in 0.55 of bare py5's time")
    print(
        f"the .pth file adds {median(pth_microseconds() for _ in range(21)) / 1000:.2f} ms (aim: 5)"
    )
    print(f"memory after a minute idle: {memory:.0f} MB (aim: 250)")
    print(f"slowest close: {max(one['second launch'].closing for one in rounds):.2f} s (aim: 2)")


if __name__ == "__main__":
    main()
