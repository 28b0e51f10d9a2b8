"""What checking, a mutant and grading a class cost. Linux.

python -m tests.benchmarks.grading check
python -m tests.benchmarks.grading mutants
python -m tests.benchmarks.grading class [NAME [STUDENTS [FOLDER]]]
"""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

from sketches.startup.java import find_java
from sketches.teacher.authoring import assignment_folder, mutation_run
from tests.benchmarks import release
from tests.benchmarks.measure import resident_mb
from tests.commands import ROOT, environment
from tests.sketches.homework_tools import ours, solution, suite_of, under, write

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


def timed(*args, cwd=ROOT, **variables):
    """Return a command's seconds, and the peak memory of its own process."""
    began, peak = time.perf_counter(), 0
    quiet = dict.fromkeys(["stdout", "stderr"], subprocess.DEVNULL)
    env = environment(JAVA_HOME=find_java().home, SKETCHES_STARTUP="off", **variables)
    with subprocess.Popen([sys.executable, *map(str, args)], cwd=cwd, env=env, **quiet) as process:
        while process.poll() is None:
            peak = max(peak, resident_mb(process.pid, "VmHWM"))
            time.sleep(0.02)
    assert process.returncode == 0, args
    return time.perf_counter() - began, peak


def finished_starter(folder, name):
    timed("-m", "sketches", "new", name, folder / name, "--solution")
    return lambda: timed("-m", "sketches", "check", ".", cwd=folder / name)[0]


def check(folder):
    """A student's `check` of finished work, in turns with a bare headless launch."""
    runs = {"bare": lambda: timed("-c", BARE)[0]}
    runs |= {name: finished_starter(folder, name) for name in assignment_folder.names()}
    rounds = [{name: run() for name, run in runs.items()} for _ in range(6)][1:]
    medians = {name: statistics.median(one[name] for one in rounds) for name in runs}
    for name, seconds in medians.items():
        print(f"{name}: {seconds:.2f} s, {seconds / medians['bare']:.2f} of a bare launch")


def mutants(folder):
    """Every mutant in one worker at a time, against a cold `check`."""
    for name in assignment_folder.names():
        cold_check = finished_starter(folder, name)
        cold = statistics.median(cold_check() for _ in range(3))
        tried, began = mutation_run.all_mutants(ours(name)), time.perf_counter()
        missed = list(mutation_run.survivors(ours(name), suite_of(name), tried, 1, lambda: None))
        each = (time.perf_counter() - began) / len(tried)
        print(f"{name}: {len(tried) - len(missed)} of {len(tried)} caught; ", end="")
        print(f"{each:.2f} s a mutant, {each / cold:.2f} of a cold check", flush=True)


def made_up_class(folder, name, size):
    """No two hand in the same files. Three in five have typical mistakes, some of them common."""
    mistakes = import_module(f"tests.sketches.assignments.mistakes_{name}").MISTAKES
    chance = random.Random(1)
    weights = [1 / rank for rank in range(1, len(mistakes) + 1)]
    for number in range(1, size + 1):
        files = solution(name)
        for _, file, old, new in chance.choices(
            mistakes, weights, k=chance.choice([0, 0, 1, 1, 2])
        ):
            files[file] = files[file].replace(old, new, 1)
        files["__init__.py"] += f"# {number}\n"
        write(folder, under(f"Student {number:03}/{name}/", files))
    return folder


def whole_class(folder, name="carrotpatch", size=200, kept=None):
    """`grade --out` against the release's, each from an empty cache, and then again."""
    folder, size = Path(kept or folder), int(size)
    grade = ("-m", "sketches", "grade", name)
    few = made_up_class(folder / "few", name, size // 10)
    everyone = made_up_class(folder / "class", name, size)
    _, small_peak = timed(*grade, few, "--out", folder / "few-graded")
    ours, theirs = ({"SKETCHES_CACHE": folder / f"{whose}-cache"} for whose in ("new", "old"))
    with release.unpacked() as old:
        before, _ = timed(*grade, everyone, "--out", folder / "old", cwd=old, **theirs)
    now, peak = timed(*grade, everyone, "--out", folder / "graded", **ours)
    again, _ = timed(*grade, everyone, "--out", folder / "graded", **ours)
    print(f"{size} students: {now:.0f} s, {now / before:.2f} of the release's {before:.0f} s")
    print(f"Again: {again:.1f} s, 1/{now / again:.0f} of that")
    print(
        f"The grader's peak memory: {small_peak:.0f} MB for {size // 10}, {peak:.0f} MB for {size}"
    )


if __name__ == "__main__":
    benchmark = {"check": check, "mutants": mutants, "class": whole_class}[sys.argv[1]]
    with tempfile.TemporaryDirectory() as temporary:
        benchmark(Path(temporary), *sys.argv[2:])
