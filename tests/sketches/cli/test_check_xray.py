"""python -m sketches check --step N --xray"""

import pytest

from tests.commands import assert_refused, python, wait_for
from tests.sketches.homework_tools import ours, solution, under, write
from tests.watch import Watched

STATE = """dict(
    records=[record.title for record in sketch._probe.journal.records],
    problem=sketch.live.problem.explanation,
    is_open=sketch.panel.controls.tabs.open is sketch.panel.controls.tabs.problem,
    is_paused=sketch._probe.is_paused,
    has_picture=sketch.picture is not None,
)"""


def command(folder, name, method, *edits):
    write(folder, under(f"{name}/", solution(name, *edits)))
    steps = ours(name).assignment.steps
    step = next(step for step in steps if method in [part.name for part in step.write])
    return "sketches", "check", folder, "--assignment", name, "--step", step.number, "--xray"


@pytest.mark.parametrize(("new", "words"), [("pass", "Expected"), ("1 / 0", "ZeroDivisionError")])
@pytest.mark.long
def test_it_opens_where_the_check_failed(open_program, tmp_path, new, words):
    edit = ("plant_carrots_button.py", "Carrots.plant()", new)
    arguments = command(tmp_path / "w", "carrotpatch", "PlantCarrotsButton.mouse_pressed", edit)
    watched = Watched(open_program, tmp_path, STATE, ".* - X-ray", *arguments)
    watched.until(lambda state: state["is_open"] and state["has_picture"])
    assert words in watched.state["problem"] and watched.state["is_paused"]
    assert watched.state["records"][-1].startswith("mouse_pressed at")
    wait_for(lambda: watched.window.screenshot().getpixel((1, 1)) == (27, 34, 48), "the panel")
    watched.window.close()
    assert watched.program.process.wait(20) == 1
    wait_for(lambda: "The X-ray has closed." in watched.program.output, "the last line")


@pytest.mark.long
def test_a_check_with_no_sketch_says_so(tmp_path, display):
    arguments = command(
        tmp_path, "checkers", "CheckerPiece.__init__", ("checker_piece.py", "raise ", "")
    )
    result = python("-m", *arguments, env={"DISPLAY": display})
    assert result.returncode == 1 and "used no sketch" in result.stdout


def test_it_needs_a_step():
    assert_refused(python("-m", "sketches", "check", "--xray"), "add --step N")
