"""What the X-ray costs, and how soon a save shows. Linux, with Xvfb and openbox.

python -m tests.benchmarks.xray [frames] [saves] [memory] [reloads] [resizes] [switches] [openings]
"""

import contextlib
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy
from PIL import ImageGrab

from tests.benchmarks.measure import print_memory
from tests.commands import ROOT, python, wait_for
from tests.desktop import Program, managed_screen, x_tool
from tests.sketches.cli.test_check_xray import command as check_command
from tests.sketches.live.editing import replace_in, until_noticed

# Every animal moves in every frame, so the X-ray must scale the whole garden each time.
CROWD = """
import sys, time
from carrotpatch import *
from sketches import run
count, rate, tab = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]

class Crowd(CarrotPatch):
    def setup(self):
        super().setup()
        self.frame_rate(rate)
        rabbits = [Rabbit() for _ in range(count * 9 // 10)]
        wolves = [Wolf() for _ in range(count // 10)]
        for n, rabbit in enumerate(rabbits):
            rabbit.set_x(n * 400 // len(rabbits))
        for n, wolf in enumerate(wolves):
            wolf.set_x(780 - n * 5)
        self.objects += rabbits + wolves

    def draw(self):
        for animal in self.objects[4:]:
            animal._x += 1 if self.frame_count % 2 else -1
        super().draw()
        if self.frame_count == 60:
            self.began = time.perf_counter(), time.thread_time()
        elif self.frame_count == 160:
            print(time.perf_counter() - self.began[0], time.thread_time() - self.began[1])
            self.exit_sketch()

Animal.rand_gen.seed(1)
if tab != "off":
    from sketches.xray.window import XRayWindow
    setup = XRayWindow.setup
    XRayWindow.setup = lambda self: (setup(self), self.panel.controls.tabs.show(tab))
run(Crowd, xray=tab != "off")
"""


def frames():
    with managed_screen("1280x720x24") as display:
        for count, rate in ((200, 1000), (20, 60)):
            times = {tab: [] for tab in ("off", "Code", "Objects")}
            for _ in range(3):
                for tab, runs in times.items():
                    result = python("-c", CROWD, count, rate, tab, env={"DISPLAY": display})
                    runs.append([float(seconds) * 10 for seconds in result.stdout.split()])
            medians = {tab: numpy.median(runs, axis=0) for tab, runs in times.items()}
            for tab, (wall, cpu) in medians.items():
                print(
                    f"{count:3} animals, {tab:9}",
                    f"{wall:.1f} ms a frame, ratio {wall / medians['off'][0]:.2f};",
                    f"{cpu:.1f} ms of the drawing thread, ratio {cpu / medians['off'][1]:.2f}",
                    flush=True,
                )


def copy_of_the_patch(folder):
    """Copy the Carrot Patch, with a draw() that prints a mark and the time when the mark is new."""
    shutil.copytree(ROOT / "carrotpatch", folder / "carrotpatch")
    file = folder / "carrotpatch/carrot_patch.py"
    report = (
        "self.mark = (0, self.start)\n"
        "        if self.mark != getattr(self, 'last', 0):\n"
        "            print('mark', *self.mark, __import__('time').time(), flush=True)\n"
        "        self.last = self.mark\n"
    )
    replace_in(file, "Carrots.draw()", f"{report}        Carrots.draw()")
    replace_in(file, "self.objects = []", "self.objects = []; self.start = 0")
    return file


def saves():
    def seconds_until(program, mark, began):
        found = wait_for(lambda: re.search(rf"mark {mark} (\S+)\n", program.output), mark)
        return float(found[1]) - began

    times = {"a cold launch": [], "a changed draw": [], "a changed setup": []}
    with managed_screen("1280x720x24") as display, tempfile.TemporaryDirectory() as folder:
        file = copy_of_the_patch(Path(folder))
        for _ in range(5):
            began, program = time.time(), Program(display, "-m", "carrotpatch", cwd=folder)
            times["a cold launch"].append(seconds_until(program, "0 0", began))
            program.stop()
        program = Program(display, "-m", "carrotpatch", "--xray", cwd=folder)
        seconds_until(program, "0 0", 0)
        for n in range(1, 8):
            for kind, old, new, mark in (
                ("a changed draw", f"({n - 1}, self", f"({n}, self", f"{n} {n - 1}"),
                ("a changed setup", f"start = {n - 1}", f"start = {n}", f"{n} {n}"),
            ):
                time.sleep(0.5 + random.random() / 10)
                replace_in(file, old, new)
                times[kind].append(seconds_until(program, mark, time.time()))
        program.stop()
    cold = statistics.median(times["a cold launch"])
    for kind, runs in times.items():
        median = statistics.median(runs)
        print(f"{kind:16} {median:.2f} s, ratio {median / cold:.2f}")


def memory():
    """Draw 20,000 frames of 20 rabbits, with a click, a key and a traced frame in each 50."""
    from carrotpatch import CarrotPatch, Rabbit
    from tests.sketches.xray.rig import xrayed

    chance = random.Random(1)
    with xrayed(CarrotPatch) as rig:
        for frame in range(50, 20_001, 50):
            rig.sketch.objects += [Rabbit() for _ in range(24 - len(rig.sketch.objects))]
            rig.click(chance.randrange(800), chance.randrange(40, 600))
            rig.type("d")
            rig.press(chance.choice(["Code", "Dispatch", "Objects", "Inspector", "Classes"]))
            rig.press("Who drew this?" if frame % 1000 == 0 else "Next frame")
            rig.press("Pause")
            rig.stage.step(frame - rig.sketch.frame_count)
            if frame % 4000 == 0:
                print_memory(frame)


def reloads():
    """Save 200 times. Every second save is one that restarts the sketch."""
    from tests.sketches.xray.rig import xrayed

    with tempfile.TemporaryDirectory() as folder:
        file = copy_of_the_patch(Path(folder))
        replace_in(file, "if self.mark !=", "if False and self.mark !=")
        with xrayed(file.with_name("__main__.py")) as rig:
            for n in range(1, 101):
                rig.type("rrw")
                for old, new in (
                    (f"({n - 1}, self", f"({n}, self"),
                    (f"start = {n - 1}", f"start = {n}"),
                ):
                    replace_in(file, old, new)
                    until_noticed(rig.live, rig.step)
                assert rig.sketch.mark == (n, n)
                if n % 20 == 0:
                    print_memory(2 * n, "saves")


def resizes():
    with managed_screen("1280x720x24") as display:
        for flag in ("--xray", "--watch"):
            program = Program(display, "-m", "carrotpatch", flag)
            window = program.window("Carrot Patch.*", focus=False)
            time.sleep(1)
            window.resize_often(2000)
            window.close()
            status = program.process.wait(20)
            print(f"{flag}, 2,000 resizes: status {status}, output {program.output[-300:]!r}")


@contextlib.contextmanager
def under_load():
    busy = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(4)]
    try:
        with managed_screen("1920x1080x24") as display:
            yield display
    finally:
        for process in busy:
            process.kill()


def is_painted(display, seconds=6):
    """The X-ray's white card fills over a quarter of the screen, unless the window is blank."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        shot = numpy.asarray(ImageGrab.grab(xdisplay=display).convert("RGB"))[::8, ::8]
        if (shot == 255).all(axis=2).mean() > 0.25:
            return True
        time.sleep(0.2)
    return False


def switches(count=100):
    """Press F11 beside four busy processes."""
    with under_load() as display:
        command = ("sketches", "run", "lifecycle", "--xray", "--full-screen")
        program, blank = Program(display, "-m", *command), 0
        title = "Lifecycle - X-ray"

        def is_full_screen():
            with contextlib.suppress(TypeError):  # The window is being made anew.
                return program.window(title, focus=False).box == (0, 0, 1920, 1080)

        wait_for(lambda: is_full_screen() and is_painted(display), "the window", seconds=60)
        for number in range(count):
            x_tool(display, "xdotool", "key", "F11")
            wait_for(lambda full=number % 2 == 1: is_full_screen() is full, "F11")
            time.sleep(1)
            blank += not is_painted(display)
        program.stop()
    print(f"{blank} of {count} switches left the window blank")


def openings(count=20):
    """Open a failed check beside four busy processes."""
    blank, edit = 0, ("animal.py", "<= self.image.width / 2", "<= 1")
    with under_load() as display, tempfile.TemporaryDirectory() as folder:
        command = check_command(Path(folder), "carrotpatch", "Animal.is_mouse_over", edit)
        for _ in range(count):
            program = Program(display, "-m", *command, cwd=folder)
            window = program.window(".* - X-ray", focus=False)
            time.sleep(1.5)
            blank += not is_painted(display)
            window.close()
            program.process.wait(30)
    print(f"{blank} of {count} openings left the window blank")


if __name__ == "__main__":
    every = (frames, saves, memory, reloads, resizes, switches, openings)
    parts = {part.__name__: part for part in every}
    if len(sys.argv) == 2:
        parts[sys.argv[1]]()
    else:  # Each part has a process of its own, so that its memory is its own.
        for name in sys.argv[1:] or parts:
            print(python("-m", "tests.benchmarks.xray", name, timeout=3600).stdout, end="")
