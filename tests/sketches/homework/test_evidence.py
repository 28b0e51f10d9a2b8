"""Feedback and `look` say only what is known, and one slip in a constructor is charged once."""

import pytest

from sketches.homework.feedback import wording
from sketches.teacher.marking.class_run import reasons_to_look
from tests.sketches.homework_tools import edited, fish_tank, graded, solution

pytestmark = pytest.mark.long

PATCH, SCRATCH, SKETCH = "carrotpatch", "carrotpatch-from-scratch", "carrot_patch.py"
TANK = {name[9:]: text for name, text in fish_tank().items() if name.startswith("fishtank/")}
SMALL = (SKETCH, "self.text_size(14)", "self.text_size(12)")


def told(worker_for, name, *edits):
    outcome = graded(worker_for(name), solution(name, *edits))
    return outcome, " ".join(wording.checklist(outcome, {}, []).split())


def test_a_second_slip_does_not_put_a_correct_method_first(worker_for):
    outcome, _ = told(worker_for, PATCH, SMALL, ("wolf.py", "top - 6", "top - 60"))
    assert outcome.results[0].look_at[0].name == "CarrotPatch._set_up_window"


def test_a_syntax_error_is_to_be_fixed_first(worker_for):
    outcome, _ = told(worker_for, PATCH, SMALL, ("wolf.py", "return thing", "return thing)"))
    assert "wolf.py" in wording.first_to_fix(outcome).step.files


def test_a_hint_for_a_static_method_names_the_class_and_is_shown_once(worker_for):
    edit = ("animal.py", "Animal.processing = processing", "processing = processing")
    _, text = told(worker_for, PATCH, edit)
    assert "self.processing" not in text.partition("Hint:")[2].partition("Look at")[0]
    assert text.count("animal.py, line 59:") == 1 and "Animal.processing" in text


def test_a_helper_that_nothing_calls_is_named(worker_for):
    outcome, _ = told(worker_for, PATCH, (SKETCH, "        self._set_up_window()\n", ""))
    assert "_set_up_window" in outcome.results[0].failure.hints


def test_a_method_under_another_name_is_said_to_be_missing(worker_for):
    outcome, text = told(worker_for, SCRATCH, ("wolf.py", "def action", "def act"))
    [result] = [result for result in outcome.results if result.needs_work]
    assert result.look_at[0].name == "Wolf.action" and "Not written yet: Wolf.action" in text


def test_a_default_list_does_not_last_from_one_check_to_the_next(worker_for):
    edits = [
        ("fish.py", "processing, x, y):", "processing, x, y, seen=[]):\n        seen.append(x)"),
        ("fish.py", "self.y = y", "self.y = y\n        assert seen.count(50) == 1"),
    ]
    assert graded(worker_for("tank"), edited(TANK, *edits)).score == 100


def test_a_crash_gives_a_look_whatever_else_failed(worker_for):
    outcome = graded(worker_for("tank"), edited(TANK, ("fish.py", "+= 2", "+= speed")))
    assert outcome.score < 100 and "does not work when it is run" in reasons_to_look(outcome)[0]


def test_pictures_alone_give_a_look(worker_for):
    red = ("fish.py", "255, 140, 0)\n", "255, 0, 0)\n")
    alone = graded(worker_for("tank"), edited(TANK, red))
    assert reasons_to_look(alone)[0].startswith("Only pictures count against it")
    assert not reasons_to_look(
        graded(worker_for("tank"), edited(TANK, red, ("fish.py", "+= 2", "+= 3")))
    )


def test_a_students_own_words_give_no_look(worker_for):
    line = "if self.x == 10:\n            raise ValueError(\"No module named 'x', took too long\")"
    files = edited(TANK, ("fish.py", "self.x += 2", f"{line}\n        self.x += 2"))
    outcome = graded(worker_for("tank"), files)
    assert outcome.score < 100 and not outcome.causes
    assert not [reason for reason in reasons_to_look(outcome) if "installed" in reason]


def test_the_other_methods_earn_their_share_after_a_slip_in_a_constructor(worker_for):
    slip = ("animal.py", "self.processing, image_file_name)", "self.processing, image_filename)")
    outcome, _ = told(worker_for, SCRATCH, slip)
    result = outcome.results[2]
    assert 0.4 * result.step.points < result.score < 0.7 * result.step.points
    assert any("constructor" in share.run for share in result.shares)
    assert all(other.score == other.step.points for other in outcome.results if other != result)


def test_the_name_of_a_font_is_no_path(worker_for):
    line = "self.processing.create_font('../../../Serif', 9)\n        self.x += 2"
    assert not graded(worker_for("tank"), edited(TANK, ("fish.py", "self.x += 2", line))).remarks


def test_a_crash_at_a_supplied_line_gives_no_hint_to_change_that_line(worker_for):
    outcome = graded(worker_for("tank"), edited(TANK, ("fish.py", "def swim", "def swims")))
    assert outcome.run_failure.places[0].is_supplied and not outcome.run_failure.hint
