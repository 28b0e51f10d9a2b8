"""What marking in the browser costs, and how grading grows with the class. Linux.

python -m tests.benchmarks.review marking
python -m tests.benchmarks.review growth
"""

import json
import random
import resource
import shutil
import statistics
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from tests.benchmarks.grading import made_up_class, timed
from tests.reviewing import reviewing
from tests.sketches.homework_tools import write

STUDENTS, DIFFERENT = 200, 20


def grade(folder, size):
    """Grade folder/class as a download of Canvas's, with its gradebook."""
    rows = [f'"Student, No{number}",{number},A,' for number in range(1, size + 1)]
    header = ["Student,ID,Section,Carrot Patch (8)", "Points Possible,,,100"]
    write(folder, {"export.csv": "\n".join(header + rows)})
    more = ("--out", folder / "out", "--gradebook", folder / "export.csv")
    return timed("-m", "sketches", "grade", "carrotpatch", folder / "class", *more)[0]


def seconds_for(address, body=None):
    data = body and json.dumps(body).encode()
    request = urllib.request.Request(address, data, {"Content-Type": "application/json"})
    began = time.perf_counter()
    urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).read()
    return time.perf_counter() - began


def marking(folder):
    """A save, and the next student's page, against a regrade with nothing changed."""
    works = sorted(made_up_class(folder / "works", "carrotpatch", DIFFERENT).iterdir())
    stems = [f"studentno{number}_{number}" for number in range(1, STUDENTS + 1)]
    for number, stem in enumerate(stems):
        shutil.make_archive(folder / f"class/{stem}_9_hand-in", "zip", works[number % DIFFERENT])
    grade(folder, STUDENTS)
    regrade = min(grade(folder, STUDENTS) for _ in range(2))
    times = {"The next student": [], "A save": []}
    with reviewing(folder / "out") as (_, address):
        for stem in random.Random(1).sample(stems, 60):
            times["The next student"].append(seconds_for(f"{address}review/{stem}.html"))
            change = {"action": "set", "students": [stem], "name": "adjust", "text": "+1"}
            times["A save"].append(seconds_for(f"{address}review/change", change))
    print(f"An unchanged regrade of {STUDENTS}: {regrade:.1f} s")
    for name, seconds in times.items():
        median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=10)[-1]
        print(f"{name}: {median * 1000:.0f} ms, 1/{regrade / median:.0f} of that", end="; ")
        print(f"nine in ten within 1/{regrade / slow:.0f}")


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
