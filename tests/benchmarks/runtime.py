"""What the runtime adds to a frame, against the release, and memory over 400 uses of `play`.

python -m tests.benchmarks.runtime [frame|memory]
"""

import contextlib
import gc
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.measure import resident_mb
from tests.benchmarks.release import RELEASE, unpacked
from tests.commands import ROOT, environment

ROUNDS, PLAYS = 41, 400
# Each line of input asks for a batch. An empty sketch is our hardest: its frame is all overhead.
TIMER = """
import sys, time, sketches, py5
from sketches.headless import play

class Empty(py5.Sketch):
    def draw(self): pass
    def mouse_moved(self): pass

with play(Empty) as stage:
    work = {"frame": stage.step, "mouse event": lambda: stage.move(5, 5)}
    for line in sys.stdin:
        action, began = work[line.strip()], time.thread_time()
        for _ in range(2000):
            action()
        print((time.thread_time() - began) / 2000, flush=True)
"""
MODULE_MODE = """
import py5

def setup():
    py5.size(800, 600)

def draw():
    py5.background(py5.mouse_x)

py5.run_sketch()
"""


def time_batch(timer, work):
    print(work, file=timer.stdin, flush=True)
    return float(timer.stdout.readline())


def frame():
    """Print the CPU time of a frame. The two versions take turns."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with unpacked() as release, contextlib.ExitStack() as stack:
        timers = [
            stack.enter_context(
                subprocess.Popen([sys.executable, "-c", TIMER], cwd=cwd, env=environment(), **pipes)
            )
            for cwd in (ROOT, release)
        ]
        for work in ("frame", "mouse event"):
            pairs = [[time_batch(timer, work) for timer in timers] for _ in range(ROUNDS + 3)][3:]
            ours, theirs = (statistics.median(side) * 1e6 for side in zip(*pairs, strict=True))
            ratio = statistics.median(now / then for now, then in pairs)
            print(f"{work}: {ours:.1f} µs, {RELEASE} {theirs:.1f} µs, ratio {ratio:.2f} (aim: 1)")


def memory():
    """Print the resident memory as sketches of 800 by 600 are played and closed."""
    from carrotpatch import CarrotPatch
    from sketches.headless import play

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "module_mode.py")
        file.write_text(MODULE_MODE)
        for name, target in (("Carrot Patch", CarrotPatch), ("module mode", file)):
            readings = []
            for _ in range(PLAYS):
                with play(target) as stage:
                    stage.click(43, 16)
                readings.append(resident_mb())
            # Java collects in a sawtooth, so each hundred is shown by its peak.
            peaks = [max(readings[start : start + 100]) for start in range(0, PLAYS, 100)]
            gc.collect()
            print(
                f"{name}: peak of each 100 plays {', '.join(f'{mb:.0f}' for mb in peaks)} MB, "
                f"last to second {peaks[-1] / peaks[1]:.2f} (aim: 1), "
                f"{len(gc.get_objects())} Python objects"
            )


if __name__ == "__main__":
    for name in sys.argv[1:] or ["frame", "memory"]:
        {"frame": frame, "memory": memory}[name]()
