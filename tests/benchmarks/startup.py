"""Time to first frame against bare py5, idle memory, and time to close. Linux, with Xvfb.

python -m tests.benchmarks.startup
"""

import os
import statistics
import time

from PIL import Image, ImageGrab

from sketches.startup.java import find_java
from tests.benchmarks.measure import resident_mb
from tests.commands import ROOT
from tests.desktop import Program, virtual_screen

LAUNCHES = 9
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


def launch(display, *args, idle=0):
    """Give seconds until the garden is on the screen, MB after idling, and seconds to close."""
    sun = Image.open(BACKGROUND).getpixel((566, 52))
    began = time.perf_counter()
    program = Program(display, *args, env={"JAVA_HOME": find_java().home})
    try:
        # Processing centres its window, which puts the sun here.
        while ImageGrab.grab((966, 252, 967, 253), xdisplay=display).getpixel((0, 0)) != sun:
            assert program.process.poll() is None, program.output
            time.sleep(0.02)
        first_frame = time.perf_counter() - began
        window = program.window("Carrot Patch")
        time.sleep(idle)
        memory = resident_mb(program.process.pid)
        began = time.perf_counter()
        window.close()
        program.process.wait()
        closing = time.perf_counter() - began
        return first_frame, memory, closing
    finally:
        program.stop()


def main():
    with virtual_screen() as display:
        pairs = [
            (launch(display, "-m", "carrotpatch"), launch(display, "-c", BARE))
            for _ in range(LAUNCHES + 1)
        ][1:]
        _, memory, _ = launch(display, "-m", "carrotpatch", idle=60)
    ours, bare = (statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
    print(f"{os.cpu_count()} cores, Java {find_java().version}, median of {LAUNCHES} launches")
    print(f"first frame: {ours:.2f} s, bare py5 {bare:.2f} s, ratio {ours / bare:.2f} (aim: 0.85)")
    print(f"memory after a minute idle: {memory:.0f} MB (aim: 250)")
    print(f"slowest close: {max(pair[0][2] for pair in pairs):.2f} s (aim: 2)")


if __name__ == "__main__":
    main()
