"""A page's frame and its start, against the real py5's. Linux, with Xvfb, Chromium and npm.

python -m tests.benchmarks.web
"""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from sketches.startup.java import find_java
from tests.commands import ROOT, python
from tests.desktop import virtual_screen
from tests.sketches.web.twins import NO_FOOTER, export

BARE = """
import os, py5

class Bare(py5.Sketch):
    def settings(self):
        self.size(800, 600)

    def draw(self):
        os._exit(0)

Bare().run_sketch()
"""
# Each prints the milliseconds a frame, from its 100th frame to its 300th.
RABBITS = """
import sys, time
from carrotpatch.animal import Animal
from carrotpatch.carrot_patch import CarrotPatch
from carrotpatch.rabbit import Rabbit
from sketches import run

class Timed(CarrotPatch):
    def setup(self):
        super().setup()
        self.frame_rate(1000)
        Animal.rand_gen.seed(1)
        self.objects += [Rabbit() for _ in range(100)]

    def draw(self):
        if self.frame_count == 100:
            self.began = time.perf_counter()
        elif self.frame_count == 300:
            print((time.perf_counter() - self.began) / 200 * 1000)
            self.exit_sketch()
        super().draw()
        if sys.platform == "emscripten":  # Reading a pixel makes the canvas finish.
            self._py5_pixel(0, 0)

run(Timed)
"""
# The screen's 60 turns a second would hide the time.
UNCAPPED = """
window.requestAnimationFrame = (turn) => {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => turn(performance.now());
  channel.port2.postMessage(0);
};
"""


def main(folder, display, browser):
    shutil.copytree(ROOT / "carrotpatch", folder / "carrotpatch")
    (folder / "timed.py").write_text(RABBITS)
    timed, patch = (
        export(folder / "timed.py", folder / "a.html"),
        export("carrotpatch", folder / "b.html"),
    )

    def frame_in_java():
        return float(python(folder / "timed.py", env={"DISPLAY": display}).stdout)

    def frame_in_a_page():
        with browser.new_context(viewport={"width": 800, "height": 600}) as context:
            page = context.new_page()
            page.add_init_script(UNCAPPED + NO_FOOTER)
            with page.expect_console_message(lambda m: m.type == "log", timeout=90_000) as said:
                page.goto(timed.as_uri())
            return float(said.value.text)

    def start_of_bare_py5():
        variables = {"DISPLAY": display, "JAVA_HOME": find_java().home, "SKETCHES_STARTUP": "off"}
        began = time.perf_counter()
        assert python("-c", BARE, env=variables).returncode == 0
        return time.perf_counter() - began

    def start_of_a_page():
        with browser.new_context() as context:
            page, began = context.new_page(), time.perf_counter()
            page.goto(patch.as_uri())
            page.wait_for_function("document.body.className == 'live'", polling=20)
            return time.perf_counter() - began

    runs = (frame_in_java, frame_in_a_page, start_of_bare_py5, start_of_a_page)
    rounds = [[run() for run in runs] for _ in range(3)]
    java, page, bare, start = map(statistics.median, zip(*rounds, strict=True))
    print(f"A frame with 100 rabbits: {page:.1f} ms, {page / java:.2f} of py5's (aim: 1.3)")
    print(f"The first live frame: {start:.1f} s, {start / bare:.2f} of a bare launch (aim: 1.7)")
    print(f"The Carrot Patch's page: {patch.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, virtual_screen() as screen, sync_playwright() as it:
        main(Path(name), screen, it.chromium.launch(executable_path=shutil.which("chromium")))
