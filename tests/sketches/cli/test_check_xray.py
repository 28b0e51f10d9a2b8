"""python -m sketches check --step N --xray"""

import json
import re
from pathlib import Path

import psutil
import pytest
from PIL import Image

from tests.commands import assert_refused, python, wait_for
from tests.desktop import x_tool
from tests.sketches.homework_tools import HAS_LANDLOCK, ours, solution, under, write

# The window's process is walled in, so the work itself prints the window's state.
REPORTER = """
import sys
if "sketches.xray.window" in sys.modules:
    def paint(sketch, paint=sys.modules["sketches.xray.window"].XRayWindow.paint):
        paint(sketch)
        code = sketch.panel.controls.tabs.code
        if code.calls.rows and not hasattr(sketch, "has_reported"):
            sketch.has_reported = True
            state = dict(
                records=[record.title for record in sketch._probe.journal.records],
                problem=sketch.live.problem.explanation,
                is_paused=sketch._probe.is_paused,
                line=[row.text for row in code.source.rows if row.is_picked][0],
                rows=[row.text for card in (code.effects, code.calls) for row in card.rows],
            )
            print("state:", __import__("json").dumps(state), flush=True)
    sys.modules["sketches.xray.window"].XRayWindow.paint = paint
"""
METHOD = "PlantCarrotsButton.mouse_pressed"


def command(folder, name, method, *edits):
    write(folder, under(f"{name}/", solution(name, *edits)))
    steps = ours(name).assignment.steps
    step = next(step for step in steps if method in [part.name for part in step.write])
    return "sketches", "check", folder, "--assignment", name, "--step", step.number, "--xray"


@pytest.mark.parametrize(("new", "words"), [("pass", "Expected"), ("1 / 0", "ZeroDivisionError")])
@pytest.mark.long
def test_it_opens_where_the_check_failed(open_program, tmp_path, new, words):
    edits = [("Carrots.plant()", new), ("\nclass ", f"{REPORTER}\nclass ")]
    edits = [("plant_carrots_button.py", *edit) for edit in edits]
    arguments = command(tmp_path / "w", "carrotpatch", METHOD, *edits)
    program = open_program("-m", *arguments, cwd=tmp_path)
    window = program.window(".* - X-ray")
    state = json.loads(wait_for(lambda: re.search("state: (.*)\n", program.output), "a state")[1])
    assert words in state["problem"] and state["is_paused"]
    assert state["line"].endswith(new) and state["rows"].count(
        "PlantCarrotsButton.mouse_pressed PlantCarrotsButton#1"
    )
    wait_for(lambda: window.screenshot().getpixel((1, 1)) == (27, 34, 48), "the panel")
    size = window.screenshot().size
    (tmp_path / "xray-1.png").write_text("older")
    window.key("F12")
    wait_for(lambda: list(room_of(program).rglob("xray-1.png")), "the picture")
    window.close()
    assert program.process.wait(20) == 1
    assert program.output.endswith("The X-ray has closed.\nSaved xray-2.png.\n")
    assert Image.open(tmp_path / "xray-2.png").size == size


@pytest.mark.long
def test_it_shows_the_students_line_with_the_animal_and_the_mouse(open_program, tmp_path):
    corner = (
        "abs(self.processing.mouse_x - self._x) <=",
        "0 <= self.processing.mouse_x - self._x <=",
    )
    edits = [("animal.py", *edit) for edit in (corner, ("\nclass ", f"{REPORTER}\nclass "))]
    program = open_program("-m", *command(tmp_path, "carrotpatch", "Animal.is_mouse_over", *edits))
    window = program.window(".* - X-ray")
    state = json.loads(wait_for(lambda: re.search("state: (.*)\n", program.output), "a state")[1])
    assert state["rows"][0] == "returns False" and "The check" in state["rows"]
    assert state["rows"][2].startswith("Animal.is_mouse_over")

    def colours():
        return {
            colour for _, colour in window.screenshot().crop((0, 90, 600, 500)).getcolors(1 << 20)
        }

    wait_for(
        lambda: (255, 45, 120) in colours() and len(colours()) > 500, "the mouse and the animal"
    )
    window.close()
    assert program.process.wait(20) == 1


def window_process(program):
    children = psutil.Process(program.process.pid).children()
    return next(child for child in children if "sketches.cli.check_xray" in child.cmdline())


def room_of(program):
    return Path(window_process(program).environ()["HOME"])


@pytest.mark.long
def test_the_work_touches_nothing_of_the_teachers(open_program, tmp_path):
    home = write(tmp_path / "home", {"notes.txt": "private"})
    lines = [
        "import contextlib, os, pathlib; from jpype import JClass",
        "pathlib.Path.home().joinpath('score.txt').write_text('1')",
        "assert 'TEACHERS_TOKEN' not in os.environ",
        f"with contextlib.suppress(OSError): os.remove({str(home / 'notes.txt')!r})",
    ]
    if HAS_LANDLOCK:
        picture = str(home / "shot.png")
        lines.append(
            f"with contextlib.suppress(Exception): JClass('java.io.FileOutputStream')({picture!r})"
        )
    edit = ("plant_carrots_button.py", "Carrots.plant()", f"\n{12 * ' '}".join([*lines, "1 / 0"]))
    variables = {"HOME": str(home), "TEACHERS_TOKEN": "private", "SKETCHES_CACHE": "off"}
    program = open_program(
        "-m", *command(tmp_path / "w", "carrotpatch", METHOD, edit), env=variables
    )
    program.window(".* - X-ray")
    room, child = room_of(program).parent, window_process(program)
    assert list(room.rglob("score.txt")) and "TEACHERS_TOKEN" not in child.environ()
    assert [path.name for path in home.glob("*.???")] == ["notes.txt"]
    program.process.kill()
    wait_for(lambda: not room.exists(), "the room to go")
    wait_for(lambda: not x_tool(program.display, "xdotool", "search", "--name", "X-ray"), "the end")


@pytest.mark.long
def test_a_check_with_no_sketch_says_so(tmp_path, display):
    arguments = command(
        tmp_path, "checkers", "CheckerPiece.__init__", ("checker_piece.py", "raise ", "")
    )
    result = python("-m", *arguments, env={"DISPLAY": display})
    assert result.returncode == 1 and "used no sketch" in result.stdout


def test_it_needs_a_step():
    assert_refused(python("-m", "sketches", "check", "--xray"), "add --step N")
