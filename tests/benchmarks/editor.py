"""The page with an editor, against the desktop. Linux, with Xvfb, Chromium and npm.

python -m tests.benchmarks.editor speed
python -m tests.benchmarks.editor mistakes [ASSIGNMENT ...]
"""

import contextlib
import shutil
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import sync_playwright

from sketches.homework.feedback import wording
from sketches.homework.running import checker
from sketches.homework.running.run import Settings
from sketches.homework.running.supervisor import Worker
from sketches.teacher.authoring.starter import starter_files
from tests.commands import python
from tests.desktop import virtual_screen
from tests.sketches.assignments.test_scores import MISTAKES
from tests.sketches.homework_tools import ours, solution, suite_of, under, write
from tests.sketches.web.editing import Student, edit_page

LAUNCH = """
import os
from carrotpatch.carrot_patch import CarrotPatch
from sketches import run

class Once(CarrotPatch):
    def draw(self):
        super().draw()
        os._exit(0)

run(Once)
"""


def seconds_of(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def speed(folder, browser):
    """Each round has a new page, so that its Run and its Check are the first ones."""
    write(folder, starter_files(ours("carrotpatch"), suite_of("carrotpatch"), solved=True))
    page, rounds = edit_page(folder, folder / "a.html"), []

    def launch():
        assert python("-c", LAUNCH, cwd=folder, env={"DISPLAY": display}).returncode == 0

    def check():
        assert python("-m", "sketches", "check", ".", cwd=folder).returncode == 0

    def check_in_the_page():
        assert "Score: 100 / 100" in student.check()

    with virtual_screen() as display:
        launch()
        for _ in range(5):
            began = time.perf_counter()
            with Student(browser, page) as student:
                assert not student.page.evaluate("runnerIsReady")
                can_run = time.perf_counter() - began
                student.wait_for_python()
                can_check = time.perf_counter() - began
                student.have(under("carrotpatch/", solution("carrotpatch")))
                in_page = [seconds_of(lambda: student.run(frames=1)), seconds_of(check_in_the_page)]
            rounds.append([*in_page, seconds_of(launch), seconds_of(check), can_run, can_check])
    run, checked, launched, on_desktop, *ready = map(statistics.median, zip(*rounds, strict=True))
    print(f"Run to the first frame: {run:.2f} s, {run / launched:.2f} of a launch (aim: 0.3)")
    print(f"Check: {checked:.1f} s, {checked / on_desktop:.2f} of the desktop's (aim: 1.5)")
    print(f"After the page is opened, Run is ready in {ready[0]:.1f} s, Check in {ready[1]:.1f} s")
    print(f"The page: {page.stat().st_size / 1e6:.1f} MB")


def mistakes(folder, browser, *names):
    for name in names or MISTAKES:
        suite, same = suite_of(name).for_students(), [0, 0]
        starter = write(folder / name, starter_files(ours(name), suite_of(name)))
        with (
            Student(browser, edit_page(starter, folder / f"{name}.html")) as student,
            contextlib.closing(Worker(suite)) as worker,
            ThreadPoolExecutor(1) as pool,
        ):
            for _, *edit in MISTAKES[name]:
                source = solution(name, edit)
                desktop = pool.submit(
                    checker.check_in, worker, ours(name).as_work(source), Settings()
                )
                student.have(under(f"{suite.assignment.package}/", source))
                said, outcome = student.check(), desktop.result()
                steps = wording.checklist(outcome, {}, []).partition("\n\n")[0]
                agrees = [f"Score: {round(outcome.score, 2):g} /" in said, said.startswith(steps)]
                same = [count + agreed for count, agreed in zip(same, agrees, strict=True)]
                if not all(agrees):
                    lines = set(steps.splitlines()) ^ set(said.partition("\n\n")[0].splitlines())
                    print(edit, *sorted(lines), sep="\n", flush=True)
        print(
            f"{name}: of {len(MISTAKES[name])}, {same[0]} scores and {same[1]} texts are the same"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        {"speed": speed, "mistakes": mistakes}[sys.argv[1]](
            Path(temporary), chromium, *sys.argv[2:]
        )
