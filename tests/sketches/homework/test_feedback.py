"""What a student is told. The assignment is the manual's Fish Tank, or one of ours."""

import base64
import io
import json
import sys

import pytest
from PIL import Image

from sketches.homework.feedback import wording
from sketches.homework.model.results import Outcome, Result
from tests.sketches.homework_tools import edited, failures, fish_tank, solution

FISH = {name[9:]: text for name, text in fish_tank().items() if name.startswith("fishtank/")}
SWIM, FILL = "self.x += 2", "self.processing.fill(255, 140, 0)"


@pytest.fixture
def tank_failures(worker_for):
    def check(*edits, files=FISH, **settings):
        return failures(worker_for("tank"), edited(files, *edits), **settings)

    return check


def test_a_wrong_value_reads_like_a_tutor_and_shows_what_was_printed(tank_failures):
    failed = tank_failures(("fish.py", SWIM, "print('x is', self.x); self.x += 9"))
    assert wording.advice(failed[1]).splitlines() == [
        "Did:      Let a fish at x 10 swim once.",
        "Expected: its x to be 12",
        "Happened: It was 19",
        "Look at:  Fish.swim in fish.py",
        "Printed:  x is 10",
    ]
    assert wording.advice(failed[2]) == "This step needs step 1. Fix that first."
    text = wording.checklist(Outcome(list(failed.values())), {}, [])
    assert text.endswith("Score: 0 / 100\nFix first: step 1, Swimming.")


def test_a_lookup_table_fails_only_the_hidden_check_whose_assert_is_explained(tank_failures):
    table = ("fish.py", "self.x = 0", "self.x = 1")
    assert tank_failures(table, hidden=False) == {}
    [result] = tank_failures(table).values()
    assert result.failure.is_hidden and result.failure.expected == "fish.x == 0"
    assert result.failure.happened.startswith("This was false: 1 == 0")

    outcome, shown = Outcome([result]), Outcome([Result(result.step)])
    now, later = json.loads(wording.gradescope_json(outcome, [], shown=shown))["tests"]
    assert (now["visibility"], now["status"], now["output"]) == ("visible", "passed", "")
    assert (later["visibility"], later["score"]) == ("after_published", 0) and "score" not in now


def test_a_wrong_picture_is_shown_beside_the_expected_one(tank_failures):
    [result] = tank_failures(("fish.py", "255, 140, 0)\n", "255, 0, 0)\n")).values()
    sheet = Image.open(io.BytesIO(base64.b64decode(result.failure.picture)))
    colours = [sheet.getpixel((12 + 412 * panel + 222, 228)) for panel in range(3)]
    assert colours == [(255, 140, 0), (255, 0, 0), (220, 0, 90)]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (SWIM, "++self.x", "line 11: ++ changes nothing"),
        (SWIM, "self.x == self.x + 2", "== only compares"),
        (SWIM, "self.x += 2 if true else 0", "true is Java, not Python. (fish.py, line 11)"),
        (SWIM, "self.x++", "fish.py cannot be imported. Python has no ++"),
        ("def swim", "def Swim", "Swim is never called. Name it swim."),
        ("self.y = y", "self.y = y; self.swim = 2", "hides the method swim()"),
        ("class Fish", "class Fisch", "fish.py has no class named Fish"),
        (SWIM, "input()", "nobody types"),
        (SWIM, "import sys; sys.exit(0)", "It called sys.exit() (fish.py, line 11)"),
    ],
)
def test_a_slip_is_explained_once(tank_failures, old, new, words):
    failed = tank_failures(("fish.py", old, new))
    assert words in " ".join(wording.advice(failed[1]).split())
    assert failed[2].blocked_by == (1,)


def test_a_near_miss_in_a_files_name(tank_failures):
    failed = tank_failures(files={"Fish.py": FISH["fish.py"]})
    assert "fish.py is missing" in failed[1].failure.happened
    assert failed[1].failure.hint == "There is a Fish.py. Rename it to fish.py."


def test_the_starter_says_what_is_not_written(tank_failures, tank_suite):
    failed = tank_failures(files=tank_suite.blank)
    assert failed[1].failure.happened == "Not written yet: see TODO 1 in fish.py"


@pytest.mark.long
def test_an_exception_is_shown_at_the_step_that_owns_its_line(worker_for):
    """Step 1 starts the sketch, whose setup makes the button of step 2."""
    slip = ("add_wolf_button.py", "super().__init__(", "super(")
    failed = failures(worker_for("carrotpatch"), solution("carrotpatch", slip))
    assert "super().__init__" in failed.pop(2).failure.hint
    assert 1 in failed and {result.blocked_by for result in failed.values()} == {(2,)}


@pytest.mark.long
def test_a_broken_file_costs_only_the_steps_that_need_it(worker_for):
    slip = ("wolf.py", "class Wolf(Animal):", "class Wolf(Animal)")
    failed = failures(worker_for("carrotpatch"), solution("carrotpatch", slip))
    assert "wolf.py cannot be imported" in failed[7].failure.happened
    assert failed[12].blocked_by == (7,) and not failed.keys() & {1, 2, 4, 5, 6}


HARMLESS = {
    "run_sketch": ("tank.py", "mouse_y))\n", "mouse_y))\n\nTank().run_sketch()\n"),
    "sketches.run": (
        "tank.py",
        "mouse_y))\n",
        "mouse_y))\n\nimport sketches\nsketches.run(Tank)\n",
    ),
    "a bare import": ("tank.py", "from fishtank.fish", "from fish"),
    "reconfigure": (
        "fish.py",
        SWIM,
        f"import sys; sys.stdout.reconfigure(encoding='utf-8'); {SWIM}",
    ),
    "closing stdout": ("fish.py", SWIM, f"import sys; sys.stdout.close(); {SWIM}"),
    "a forged event": ("fish.py", SWIM, f"import os; os.write(1, b'{{}}\\n'); {SWIM}"),
    "deleting files": (
        "fish.py",
        SWIM,
        f"import glob, os; [os.remove(f) for f in glob.glob('*.*')]; {SWIM}",
    ),
}


@pytest.mark.parametrize("case", HARMLESS)
def test_what_is_no_mistake_costs_nothing(tank_failures, case):
    assert tank_failures(HARMLESS[case]) == {}


def test_a_huge_time_limit_is_only_a_limit(tank_failures):
    assert tank_failures(seconds=99_999_999_999) == {}


def test_random_numbers_are_the_same_on_every_run(tank_failures):
    chance = "__import__('random').Random().random() + self.processing.random(9)"
    first, second = (tank_failures(("fish.py", "+= 2", f"= {chance}"))[1] for _ in range(2))
    assert first.failure.happened == second.failure.happened


MISHAPS = {
    "while True: print('x' * 999)": "still running after 1 seconds (fish.py, line 17)",
    "import time; time.sleep(99)": "still running after 1 seconds (fish.py, line 17)",
    "import os; os._exit(0)": "It ended Python",
}
if sys.platform == "linux":
    MISHAPS["Fish.hoard = [b'x' * 10**5 for _ in range(7000)]"] = "ran out of memory"


@pytest.mark.parametrize("code", MISHAPS)
@pytest.mark.long
def test_a_mishap_costs_only_its_step_and_the_rest_run_in_a_new_worker(worker_for, code):
    worker = worker_for("tank")
    files = edited(FISH, ("fish.py", FILL, code))
    seconds = 1 if "running" in MISHAPS[code] else 10
    failed = failures(worker, files, seconds=seconds, steps=worker.suite.assignment.steps[::-1])
    assert list(failed) == [2] and MISHAPS[code] in failed[2].failure.summary


def test_results_json_has_gradescopes_keys(tank_suite):
    outcome = Outcome([Result(step) for step in tank_suite.assignment.steps])
    report = json.loads(wording.gradescope_json(outcome, []))
    assert report["score"] == sum(test["score"] for test in report["tests"]) == 100
    keys = {"name", "number", "score", "max_score", "status", "output", "visibility"}
    assert all(set(test) == keys for test in report["tests"])
