"""Work with nearly full marks is played beside the solution, to find what no check foresaw."""

import base64
import io
from dataclasses import replace

import pytest
from PIL import Image

from sketches.homework.running.run import Settings
from sketches.teacher.marking.class_run import reasons_to_look
from tests.sketches.assignments.styles import BROKEN, CORRECT
from tests.sketches.assignments.test_scores import some_long
from tests.sketches.homework_tools import edited, fish_tank, graded, solution

pytestmark = pytest.mark.long

TANK = {name[9:]: text for name, text in fish_tank().items() if name.startswith("fishtank/")}
SWIM, SHAPE = "self.x += 2", "self.processing.ellipse(self.x, self.y, 60, 30)"
LATE = "\n        if self.processing.frame_count > 140:\n            "


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ((SWIM, f"{SWIM}{LATE}self.processing.no_loop()"), "it has stopped drawing"),
        ((SWIM, f"{SWIM}{LATE}self.processing.frame_rate(5)"), "it draws 5 frames a second"),
        ((SWIM, f"{SWIM}{LATE}self.processing.exit_sketch()"), "it has closed"),
        ((SHAPE, f"{SHAPE}{LATE}self.processing.circle(9, 9, 40)"), "ellipses of 40 by 40"),
        ((SWIM, f"{SWIM}\n        1 / (5 - len(self.processing.school))"), "ZeroDivisionError"),
    ],
)
def test_a_fault_that_no_check_foresaw_gives_a_look_and_costs_nothing(worker_for, edit, words):
    outcome = graded(worker_for("tank"), edited(TANK, ("fish.py", *edit)))
    [reason] = reasons_to_look(outcome)
    assert outcome.score == 100 and words in reason and "beside the solution" in reason


def test_the_teacher_gets_both_pictures_and_the_student_gets_the_sentence(worker_for):
    files = edited(TANK, ("fish.py", SHAPE, f"{SHAPE}{LATE}self.processing.circle(99, 99, 80)"))
    pictures = graded(worker_for("tank"), files).difference
    theirs, ours = (Image.open(io.BytesIO(base64.b64decode(one))) for one in pictures)
    assert theirs.getpixel((99, 75))[0] > 200 > 60 > ours.getpixel((99, 75))[0]
    own = graded(worker_for("tank"), files, {"hidden": False}, solution=None)
    assert "of 80 by 80" in own.remarks[0] and not any(own.difference)


def test_another_way_to_draw_the_same_picture_is_no_difference(worker_for):
    other = (
        "with self.processing.push():\n            self.processing.translate(self.x, self.y)\n"
        "            self.processing.ellipse_mode(self.processing.RADIUS)\n"
        "            self.processing.ellipse(0, 0, 30, 15)"
    )
    outcome = graded(worker_for("tank"), edited(TANK, ("fish.py", SHAPE, other)))
    assert (outcome.score, reasons_to_look(outcome)) == (100, [])


def test_a_check_of_one_step_plays_nothing(worker_for):
    files = edited(TANK, ("fish.py", SWIM, f"{SWIM}{LATE}self.processing.no_loop()"))
    settings = replace(Settings(), steps=worker_for("tank").suite.assignment.steps[:1])
    assert not graded(worker_for("tank"), files, vars(settings)).remarks


@pytest.mark.parametrize(("name", "edits"), some_long(CORRECT))
def test_correct_work_in_another_style_is_100_and_ok(worker_for, name, edits):
    outcome = graded(worker_for(name), solution(name, *edits))
    assert (outcome.score, reasons_to_look(outcome)) == (100, [])


@pytest.mark.parametrize(("name", "edits"), some_long(BROKEN))
def test_a_broken_program_is_never_100_and_ok(worker_for, name, edits):
    outcome = graded(worker_for(name), solution(name, *edits))
    assert outcome.score < 100 or reasons_to_look(outcome)
