"""One slip costs one step. The assignment is a small pond, or one of ours."""

import contextlib
import random
import re
import subprocess
import sys
from dataclasses import replace

import psutil
import pytest

from sketches import SketchError
from sketches.homework.feedback import wording
from sketches.homework.running import checker, supervisor
from sketches.homework.running.run import Settings
from sketches.homework.running.supervisor import Worker
from sketches.teacher.authoring import assignment_folder, blanks, mutants, proof
from tests.sketches.homework_tools import edited, graded, ours, solution, write

SOURCE = {
    "base.py": """\
class Sprite:
    def __init__(self, x, name):
        self.x = x
        self.tag = "sprite:" + name
""",
    "duck.py": """\
from pond.base import Sprite

class Duck(Sprite):
    def __init__(self, x):
        super().__init__(x, "duck")
""",
    "lamp.py": """\
class Lamp:
    on = False

    def toggle(self):
        self.on = not self.on

    def glow(self, level) -> int:
        return max(0, min(9, level))
""",
    "app.py": """\
from pond.duck import Duck
from pond.lamp import Lamp

def start():
    lamp, duck = Lamp(), Duck(10)
    return lamp, duck

def spare():
    return 1
""",
}
STEP = '[[step]]\nid = "{0}"\ntitle = "{0}"\npoints = {1}\nwrite = ["{2}"]\n'
POND = {f"pond/{name}": text for name, text in SOURCE.items()} | {
    "assignment.toml": 'format = 1\ntitle = "Pond"\npackage = "pond"\n'
    + STEP.format("lamp", 50, "lamp.py:Lamp.toggle")
    + STEP.format("duck", 20, "duck.py:Duck.__init__")
    + STEP.format("glow", 30, "lamp.py:Lamp.glow")
    + "partial = true\n",
    "checks.py": """\
import pytest
from pond.app import start
from sketches.checks import expect, step

@step("lamp")
def test_lamp():
    lamp, duck = start()
    lamp.toggle()
    expect("on", (lamp.on, getattr(duck, "is_rude", False)), (True, False))

@step("duck")
def test_duck():
    expect("x", start()[1].x, 10)

@step("glow")
@pytest.mark.parametrize("level", [-4, 3, 5, 12])
def test_glow(level):
    expect("the glow", start()[0].glow(level), {-4: 0, 12: 9}.get(level, level))
""",
}
UP = 'super().__init__(x, "duck")'
SWAPPED = ("duck.py", UP, 'super().__init__("duck", x)')


@pytest.fixture(scope="module")
def pond(tmp_path_factory):
    suite = proof.proved(assignment_folder.read(write(tmp_path_factory.mktemp("pond"), POND)))
    with contextlib.closing(Worker(suite)) as worker:
        yield worker


def scores(outcome):
    return [result.score for result in outcome.results]


def test_an_attempt_costs_no_more_than_a_blank_and_shows_the_students_line(pond):
    outcome = graded(pond, edited(SOURCE, SWAPPED))
    assert (scores(outcome), outcome.score_without_trials) == ([50, 0, 30], 0)
    assert scores(graded(pond, edited(SOURCE, ("duck.py", UP, "pass")))) == [50, 0, 30]
    lamp, duck, _ = outcome.results
    assert wording.advice(lamp).endswith("A mistake in step 2 stops it from running.")
    parts = wording.advice_parts(duck)
    assert (parts["Line"], parts["Values"]) == (SWAPPED[2], "x = 10")
    assert parts["Hint"] == "Keep to the order super().__init__(x, name)."
    assert parts["Look at"] == "Duck.__init__ in duck.py"
    supplied = 'in Sprite.__init__ (supplied)\n    self.tag = "sprite:" + name\n    # name = 10'
    assert parts["Calls"].startswith("app.py, line 5, in start") and parts["Calls"].endswith(
        supplied
    )


def test_a_missing_super_call_is_named(pond):
    duck = graded(pond, edited(SOURCE, ("duck.py", UP, "self.name = 1"))).results[1]
    assert "Begin it with super().__init__(x, name)" in wording.advice(duck)


def test_check_has_no_solution_and_says_what_it_could_not_judge(pond):
    outcome = graded(pond, edited(SOURCE, SWAPPED), solution=None)
    assert outcome.score == 0 and "needs" not in wording.advice(outcome.results[0])
    assert wording.unjudged(outcome, follows_through=True) == [
        "Begun, but not judged while other steps fail: steps 1 and 3.",
        "Grading tries each failed step on its own, and may give more.",
    ]


def test_it_can_be_turned_off(pond):
    plain = replace(pond.suite.assignment, follow_through=False)
    assert graded(pond, edited(SOURCE, SWAPPED), assignment=plain).score == 0


def test_the_blank_starter_earns_nothing(pond):
    assert graded(pond, pond.suite.blank).score == 0


@pytest.mark.parametrize(
    "toggle",
    ["def Toggle(self):\n        self.on = True", "def toggle(self):\n        self.on = = True"],
)
def test_a_method_that_is_missing_or_unreadable_is_not_replaced_by_ours(pond, toggle):
    edit = ("lamp.py", "def toggle(self):\n        self.on = not self.on", toggle)
    assert scores(graded(pond, edited(SOURCE, SWAPPED, edit))) == [0, 0, 30]


def test_helpers_constants_and_imports_come_along(pond):
    lamp = """\
import operator
from pond.mine import clamp
TOP = 9

class Lamp:
    on = False

    def toggle(self):
        self.on = self._other()

    def _other(self):
        return operator.not_(self.on)

    def glow(self, level):
        return clamp(level, TOP) + undefined
"""
    mine = "def clamp(n, top): return max(0, min(top, n))"
    files = edited(SOURCE, SWAPPED) | {"lamp.py": lamp + "\nundefined_too", "mine.py": mine}
    assert scores(graded(pond, files)) == [50, 0, 0]
    files["lamp.py"] = files["lamp.py"].replace(" + undefined", "")
    assert scores(graded(pond, files)) == [50, 0, 30]


def test_work_that_fails_a_check_never_gets_full_marks_and_is_told_why(pond):
    for edit in [("duck.py", UP, f"{UP}; self.is_rude = True"), ("app.py", "(10)", "(11)")]:
        outcome = graded(pond, edited(SOURCE, edit))
        words = wording.checklist(outcome, {}, [])
        assert outcome.score == 99 and "Expected:" in words and "at most 99" in words


def test_no_output_of_a_trial_reaches_the_student(pond):
    spy = "import pond.duck as d; raise ValueError(open(d.__file__).read())"
    outcome = graded(pond, edited(SOURCE, SWAPPED, ("lamp.py", "self.on = not self.on", spy)))
    assert scores(outcome) == [0, 0, 30] and "(x, 'duck')" not in repr(outcome).replace('"', "'")


@pytest.mark.parametrize(
    ("glow", "points"),
    [
        ("0", 0),
        ("max(0, level)", 20),
        ("min(9, level)", 22.5),
        ("level if level != 3 else __import__('os')._exit(0)", 7.5),
    ],
)
@pytest.mark.long
def test_partial_points_count_only_checks_that_the_starter_fails(pond, glow, points):
    edit = ("lamp.py", "max(0, min(9, level))", glow)
    assert scores(graded(pond, edited(SOURCE, edit))) == [50, 20, points]
    assert scores(graded(pond, edited(SOURCE, edit, SWAPPED))) == [50, 0, points]


def test_a_step_whose_checks_pass_in_the_solution_when_it_is_blank_gets_no_second_try(tmp_path):
    lazy = '\n@step("spare")\ndef test_spare():\n    start()[1].x\n'
    toml = POND["assignment.toml"] + STEP.format("spare", 5, "app.py:spare")
    folder = write(
        tmp_path, POND | {"assignment.toml": toml, "checks.py": POND["checks.py"] + lazy}
    )
    with contextlib.closing(Worker(proof.prove(assignment_folder.read(folder)))) as worker:
        assert "checks.py::test_spare" in worker.suite.passed_when_blank
        outcome = graded(worker, edited(SOURCE, SWAPPED, ("app.py", "return 1", "return 2")))
    assert scores(outcome) == [50, 0, 30, 0]


def test_a_student_who_damages_the_worker_keeps_the_other_steps(pond):
    damage = "import sketches.checks as c; c.expect = lambda *a: 1 / 0"
    outcome = graded(pond, edited(SOURCE, ("duck.py", UP, f"{damage}; 1 / 0")))
    pond.close()
    assert scores(outcome) == [50, 0, 30]


def test_a_failure_that_the_solution_shares_is_no_grade(pond):
    checks = pond.suite.checks["checks.py"].replace(b"x, 10)", b"x, 11)")
    suite = replace(pond.suite, checks=pond.suite.checks | {"checks.py": checks})
    work = {f"pond/{name}": text.encode() for name, text in SOURCE.items()}
    with pytest.raises(SketchError, match="The solution fails on this machine too"):
        checker.check(suite, work, Settings())


def renamed(files, file, old, new):
    return files | {file: re.sub(rf"self\.{old}\b", f"self.{new}", files[file])}


def lost(outcome):
    return {r.step.id: r.step.points - r.score for r in outcome.results if r.needs_work}


def test_the_solutions_private_name_does_not_mend_a_students_line(worker_for):
    """Space's field is is_rabbit, but Board reads the solution's name for it."""
    peek = ("board.py", "self._space(index).get_is_rabbit()", "self._space(index)._is_rabbit")
    files = renamed(solution("rabbits", peek), "space.py", "_is_rabbit", "is_rabbit")
    first = graded(worker_for("rabbits"), files)
    second = graded(worker_for("rabbits"), edited(files, ("player.py", "return self._age", "pass")))
    assert "board" in lost(first) and "space" not in lost(first) and second.score < first.score


def test_the_step_with_the_wrong_line_pays(worker_for):
    """Board's field is spaces, but display_board reads the solution's name for it."""
    board, start, rest = solution("rabbits")["board.py"].partition("def display_board")
    assert "self._spaces" in rest
    rest = rest.replace("self._spaces", "self.spaces").replace("self.spaces", "self._spaces", 1)
    board = board.replace("self._spaces", "self.spaces") + start + rest
    outcome = graded(worker_for("rabbits"), solution("rabbits") | {"board.py": board})
    assert lost(outcome) == {"display": 10}


def test_a_slip_costs_the_same_with_other_private_names(worker_for):
    slip = ("space.py", "self._is_revealed = True", "self._is_revealed = True && 1")
    files = solution("rabbits", slip)
    other = renamed(renamed(files, "space.py", "_is_rabbit", "bunny"), "board.py", "_spaces", "s")
    ours, theirs = (lost(graded(worker_for("rabbits"), work)) for work in (files, other))
    assert ours == theirs and set(ours) <= {"space", "window"}


@pytest.mark.long
def test_spoiling_a_step_never_scores_less_than_leaving_it_blank(worker_for):
    """These steps share their class with no other. The last has no `write`, so it is left out."""
    chance, assignment = random.Random(22), ours("rabbits").assignment

    def score(files):
        return sum(scores(graded(worker_for("rabbits"), files))[:-1])

    for step in assignment.steps[:2]:
        files, [file] = solution("rabbits"), step.files
        least = score(blanks.blank(replace(assignment, steps=[step]), files))
        spoiled = [one for method in step.write for one in mutants.mutants(method, files[file])]
        sources = [mutant.source for mutant in chance.sample(spoiled, 3)]
        for bad in ("1 / 0", "self = = 1"):
            lines = files[file].split("\n")
            lines[chance.choice(spoiled).line - 1] = " " * 8 + bad
            sources.append("\n".join(lines))
        for source in sources:
            assert score(files | {file: source}) >= least == 95 - step.points


@pytest.mark.skipif(sys.platform != "linux", reason="other systems cannot tell waiting from sleep")
def test_waiting_for_a_core_is_not_counted():
    spin = [sys.executable, "-c", "while True: pass"]
    with psutil.Popen(spin) as hog, psutil.Popen(spin) as starved:
        try:
            for process in (hog, starved):
                process.cpu_affinity(psutil.Process().cpu_affinity()[:1])
            starved.nice(19)
            clock = supervisor._FairClock(starved)
            before, _ = sum(starved.cpu_times()[:2]), clock.read()
            for _ in range(8):
                with contextlib.suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
                    starved.wait(0.2)
                used = clock.read()
            assert used <= sum(starved.cpu_times()[:2]) - before + 0.001
        finally:
            hog.kill()
            starved.kill()
