"""The autograder's scripts. The week's test runs setup.sh, with a worker that is not root."""

import io
import json
import os
import subprocess
import sys
import time
import zipfile
from dataclasses import replace

import pytest

from sketches.homework.running import checker
from sketches.homework.running.run import Settings
from sketches.teacher.authoring import gradescope
from tests.commands import environment
from tests.sketches.homework_tools import fish_tank, write
from tests.sketches.teacher.venvs import installed

FISH = fish_tank()["fishtank/fish.py"]


@pytest.fixture(scope="module")
def submit(tank_suite, tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("Gradescope runs Linux")
    root = tmp_path_factory.mktemp("autograder")
    with zipfile.ZipFile(io.BytesIO(gradescope.autograder(tank_suite))) as archive:
        archive.extractall(root / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & os.X_OK
    installed(root / "source", root / "venv")
    subprocess.run(["bash", "-n", root / "source/setup.sh"], check=True)

    def submit(files):
        write(root / "submission", files)
        env = environment(AUTOGRADER_ROOT=root, SKETCHES_WORKER_USER="")
        subprocess.run(["bash", root / "source/run_autograder"], env=env, check=True, cwd="/")
        return json.loads((root / "results/results.json").read_text())

    return submit


def test_any_submission_gets_results(submit):
    assert submit({"notes.txt": ""})["score"] == 0
    report = submit({"fish.py": FISH.replace("+= 2", "+= 1")})
    now, later = report["tests"][2:]  # Drawing fails only because the fish is slow.
    assert (now["status"], now["output"]) == ("failed", "This step needs step 1. Fix that first.")
    assert (report["score"], later["score"], later["visibility"]) == (60, 60, "after_published")


def test_what_is_visible_at_once_comes_of_a_process_with_no_hidden_checks(submit):
    """The fish keeps all its kind in a list, and so remembers those of the hidden checks."""
    nosy = """
import os, sys
class Fish(Fish):
    seen = []
    def swim(self):
        Fish.seen.append(sys._getframe(1).f_code.co_filename)
        super().swim()
    def draw(self):
        print(sorted({os.path.basename(name) for name in Fish.seen}))
        print([name for name in os.listdir(sys.path[-3]) if "checks" in name])
"""
    report = submit({"fish.py": FISH + nosy})
    now, later = report["tests"][2:]
    assert "hidden_checks.py" in later["output"] and later["visibility"] == "after_published"
    assert "Printed:" in now["output"] and "['checks.py']" in now["output"]
    visible = [test for test in report["tests"] if test["visibility"] == "visible"]
    assert "hidden_checks" not in json.dumps([visible, report.get("output")])


def test_after_setup_only_follow_through_needs_the_solution(tank_suite):
    for is_on in (True, False):
        suite = replace(tank_suite, assignment=replace(tank_suite.assignment, follow_through=is_on))
        with zipfile.ZipFile(io.BytesIO(gradescope.autograder(suite))) as archive:
            holders = {name for name in archive.namelist() if b"self.x += 2" in archive.read(name)}
        assert holders == {"solution/fishtank/fish.py", *["checks/handed_out.json"] * is_on}


def test_past_the_deadline_the_steps_that_are_left_fail_unrun(tank_suite):
    work = {"fishtank/fish.py": FISH.encode()}
    outcome = checker.check(tank_suite, work, Settings(hidden=True, deadline=time.monotonic()))
    assert outcome.score == 0
    assert all("time for all the checks" in one.failure.happened for one in outcome.results)
