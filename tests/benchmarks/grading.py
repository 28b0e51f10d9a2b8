"""Checking one submission against a bare headless launch, and grading 100 against 10. Linux.

python -m tests.benchmarks.grading
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sketches.homework.assignment import NAMES
from sketches.startup.java import find_java
from tests.benchmarks.measure import resident_mb
from tests.commands import ROOT, environment
from tests.sketches.assignments.homework import solution, write

BARE = """
import glob, importlib.util, os, jpype
jars = importlib.util.find_spec("py5").submodule_search_locations[0] + "/jars/**/*.jar"
jpype.startJVM("-Djava.awt.headless=true", classpath=glob.glob(jars, recursive=True))
import py5

class Bare(py5.Sketch):
    def settings(self):
        self.size(800, 600, self.HIDDEN)

    def draw(self):
        os._exit(0)

Bare().run_sketch(py5_options=["--disable-awt"])
"""


def timed(*args):
    """Give a command's seconds, and the peak memory of its own process."""
    began, peak = time.perf_counter(), 0
    quiet = dict.fromkeys(["stdout", "stderr"], subprocess.DEVNULL)
    env = environment(JAVA_HOME=find_java().home)
    with subprocess.Popen([sys.executable, *args], cwd=ROOT, env=env, **quiet) as process:
        while process.poll() is None:
            peak = max(peak, resident_mb(process.pid, "VmHWM"))
            time.sleep(0.02)
    assert process.returncode == 0
    return time.perf_counter() - began, peak


def main(folder):
    bare = statistics.median(timed("-c", BARE)[0] for _ in range(3))
    print(f"{os.cpu_count()} cores; a bare headless launch takes {bare:.2f} s")
    for name in NAMES:
        write(folder / name, solution(name))
        one = statistics.median(
            timed("-m", "sketches", "check", folder / name)[0] for _ in range(3)
        )
        print(f"check {name}: {one:.2f} s, ratio {one / bare:.2f} (aim: 3)", flush=True)
    seconds = {}
    for size in (10, 100):
        for number in range(size):
            write(folder / f"class{size}/{number}", solution("rabbits"))
        command = ("grade", "rabbits", folder / f"class{size}", "--csv", folder / "grades.csv")
        seconds[size], peak = timed("-m", "sketches", *command)
        print(f"grade {size}: {seconds[size]:.1f} s, the grader's peak memory {peak:.0f} MB")
    print(f"100 against 10: ratio {seconds[100] / seconds[10]:.1f} (aim: 11)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
