"""What marking in the browser costs, and how grading grows with the class. Linux.

python -m tests.benchmarks.review marking
python -m tests.benchmarks.review growth
"""

import contextlib
import json
import random
import resource
import shutil
import statistics
import sys
import tempfile
import time
import urllib.request
from collections import defaultdict
from pathlib import Path

from tests.benchmarks.grading import made_up_class
from tests.benchmarks.release import RELEASE, unpacked
from tests.commands import ROOT, python
from tests.reviewing import reviewing
from tests.sketches.homework_tools import write

STUDENTS, DIFFERENT = 200, 20


def grade(folder, size, out="out", code=ROOT):
    """Grade folder/class as a download of Canvas's, with its gradebook. Return the seconds."""
    rows = [f'"Student, No{number}",{number},A,' for number in range(1, size + 1)]
    header = ["Student,ID,Section,Carrot Patch (8)", "Points Possible,,,100"]
    write(folder, {"export.csv": "\n".join(header + rows)})
    more = ("--out", folder / out, "--gradebook", folder / "export.csv")
    began = time.perf_counter()
    arguments = ("-m", "sketches", "grade", "carrotpatch", folder / "class", *more)
    result = python(*arguments, cwd=code, timeout=3600)
    assert result.returncode == 0, result.stderr
    return time.perf_counter() - began


def seconds_for(address, body=None):
    data = body and json.dumps(body).encode()
    request = urllib.request.Request(address, data, {"Content-Type": "application/json"})
    began = time.perf_counter()
    urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).read()
    return time.perf_counter() - began


def marking(folder):
    """A save, and the next student's page, against the release's, with the two taking turns."""
    works = sorted(made_up_class(folder / "works", "carrotpatch", DIFFERENT).iterdir())
    stems = [f"studentno{number}_{number}" for number in range(1, STUDENTS + 1)]
    for number, stem in enumerate(stems):
        shutil.make_archive(folder / f"class/{stem}_9_hand-in", "zip", works[number % DIFFERENT])
    times = defaultdict(list)
    with unpacked() as release, contextlib.ExitStack() as stack:
        addresses = {}
        for name, code in {"now": ROOT, RELEASE: release}.items():
            grade(folder, STUDENTS, name, code)
            times["An unchanged regrade", name].append(grade(folder, STUDENTS, name, code))
        for name, code in {"now": ROOT, RELEASE: release}.items():
            addresses[name] = stack.enter_context(reviewing(folder / name, PYTHONPATH=code))[1]
        for stem in random.Random(1).sample(stems, 60):
            for name, address in addresses.items():
                times["The next student", name].append(seconds_for(f"{address}review/{stem}.html"))
                change = {"action": "set", "students": [stem], "name": "adjust", "text": "+1"}
                times["A save", name].append(seconds_for(f"{address}review/change", change))
    for what in dict.fromkeys(what for what, _ in times):
        now, before = (statistics.median(times[what, name]) for name in ("now", RELEASE))
        print(f"{what}: {now * 1000:.0f} ms, which is {now / before:.2f} of {RELEASE}'s")


def growth(folder):
    """Students with no work, so that only the bookkeeping is timed. It counts CPU time."""
    seconds = {}
    for size in (1, 200, 2000):  # The first run only proves the assignment.
        files = {f"class/studentno{n}_{n}_text.html": "" for n in range(1, size + 1)}
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        grade(write(folder / str(size), files), size)
        seconds[size] = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    print(f"200: {seconds[200]:.1f} s. 2000: {seconds[2000] / seconds[200]:.1f} times that")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        {"marking": marking, "growth": growth}[sys.argv[1]](Path(temporary))
