"""The X-ray in a real window."""

import shutil

import pytest

from tests import desktop
from tests.commands import ROOT, wait_for
from tests.sketches.live.editing import replace_in
from tests.watch import Watched

ECHO = """\
import sys
import py5

seen = []

def setup():
    py5.size(1000, 500)
    py5.window_title("Echo")

def draw():
    py5.background(255, 0, 0)

def mouse_pressed():
    seen.append([py5.mouse_x, py5.mouse_y, py5.width])

def key_pressed():
    if py5.key == "o":
        py5.select_input("Pick one", lambda file: seen.append(file.name))
    elif py5.key == "q":
        sys.exit(3)
    elif py5.key != py5.CODED:
        seen.append(py5.key)

py5.run_sketch()
"""
STATE = """dict(
    seen=sketch.live.program.module.seen,
    view=[getattr(sketch.viewport, name) for name in ("x", "y", "width", "height")],
    em=sketch.panel.graphics.em,
    is_paused=sketch.panel.controls.bar.buttons[0].is_on(),
)"""


@pytest.fixture(scope="module")
def projector():
    if shutil.which("openbox") is None:
        pytest.skip("needs openbox")
    with desktop.managed_screen("1280x720x24") as display:
        yield display


@pytest.fixture
def open_on_projector(projector):
    programs = []

    def start(*args, **options):
        programs.append(desktop.Program(projector, *args, **options))
        return programs[-1]

    yield start
    for program in programs:
        program.stop()


def is_on_the_screen(window):
    left, top, right, bottom = window.box
    return left >= 0 and top >= 15 and right <= 1280 and bottom <= 720


def test_one_window_that_fits_resizes_and_shares_the_input(open_on_projector, tmp_path):
    (tmp_path / "echo.py").write_text(ECHO)
    command = ("sketches", "run", tmp_path / "echo.py", "--xray")
    echo = Watched(open_on_projector, tmp_path, STATE, "Echo - X-ray", *command)
    window = echo.window
    assert is_on_the_screen(window) and window.box[2] - window.box[0] > 1200

    def click_the_middle():
        x, y, width, height = echo.state["view"]
        count = len(echo.state["seen"])
        window.click(x + width // 2, y + height // 2)
        echo.until(lambda state: len(state["seen"]) > count)
        assert echo.state["seen"][-1] == pytest.approx([500, 250, 1000], abs=2)
        assert window.screenshot().getpixel((x + width - 2, y + height - 2)) == (255, 0, 0)

    window.key("a")
    echo.until(lambda state: state["seen"] == ["a"])
    window.click(30, 20)
    window.key("b", "Escape", "space")
    echo.until(lambda state: state["is_paused"] and state["seen"] == ["a", "b"])
    window.key("space")
    click_the_middle()
    usual = echo.state
    window.key("ctrl+plus", "c")
    echo.until(lambda state: state["seen"][3:] == ["c"] and state["em"] > usual["em"])
    window.key("ctrl+minus")
    echo.until(lambda state: state["em"] == usual["em"])

    desktop.x_tool(window.display, "xdotool", "windowsize", window.number, 900, 500)
    echo.until(lambda state: state["view"][2] < 450)
    click_the_middle()
    window.move(400, -8)
    desktop.x_tool(window.display, "xdotool", "click", "--repeat", 2, "--delay", 60, 1)
    echo.until(lambda state: state["view"][2] > usual["view"][2])  # It is maximised.
    click_the_middle()

    window.key("o")
    dialog = echo.program.window("Pick one")
    dialog.type(f"{tmp_path / 'echo.py'}\n", delay=15)
    echo.until(lambda state: state["seen"][-1] == "echo.py")
    click_the_middle()
    window.key("q")
    assert (echo.program.process.wait(20), echo.program.output) == (3, "")


def test_edit_break_and_mend_the_carrot_patch(open_program, tmp_path):
    shutil.copytree(ROOT / "carrotpatch", tmp_path / "carrotpatch")
    program = open_program("-m", "carrotpatch", "--xray", "--seed", 12, cwd=tmp_path)
    window = program.window("Carrot Patch - X-ray")
    window.key("w")

    def save(file, old, new, expected):
        seen = len(program.output)
        replace_in(tmp_path / "carrotpatch" / file, old, new)
        wait_for(lambda: expected in program.output[seen:], expected, seconds=15)

    marker = "if self._rabbit_eaten_count > 0:"
    report = "print(self.label, 'at', self._x, flush=True)\n        "
    save("wolf.py", marker, report + marker, "W1 at 485")
    save("wolf.py", "'at'", "'at", "The old code is still running")
    save("wolf.py", "'at, self._x", "'is at', self._z", "The sketch is paused")
    assert "wolf.py" in program.output and "_z" in program.output
    wait_for(lambda: bytes([0xB3, 0x26, 0x1E]) in window.screenshot().tobytes(), "the problem")
    save("wolf.py", "self._z", "self._x", "W1 is at 485")
    save(
        "carrot_patch.py", "Wolf.next_id = 1", "Wolf.next_id = 7", "Restarted, as CarrotPatch.setup"
    )
    assert program.window("Carrot Patch - X-ray").number == window.number
    window.key("w")
    wait_for(lambda: "W7 is at 485" in program.output, "a wolf from the same seed")
    window.key("ctrl+q")
    assert program.process.wait(20) == 0


def test_an_error_in_setup_keeps_the_window_and_closing_it_then_fails(open_program, tmp_path):
    (tmp_path / "bad.py").write_text("import py5\nclass A(py5.Sketch):\n def setup(self): 1 / 0")
    program = open_program("-m", "sketches", "run", tmp_path / "bad.py", "--xray", "--trace")
    window = program.window("A - X-ray")
    assert "A.setup -> raised an exception" in program.output
    window.close()
    assert program.process.wait(20) == 1 and "ZeroDivisionError" in program.output


def test_opengl_keeps_its_own_window_clear_of_the_panel(open_on_projector, tmp_path):
    file = tmp_path / "cube.py"
    file.write_text(
        "import py5\ndef setup():\n    py5.size(500, 400, py5.P3D)\n    py5.window_title('Cube')\n"
        "def draw():\n    py5.background(255, 0, 0)\npy5.run_sketch()\n"
    )
    program = open_on_projector("-m", "sketches", "run", file, "--xray")
    panel = program.window("Sketch - X-ray")
    cube = program.window("Cube", focus=False)
    wait_for(lambda: cube.box[2] <= panel.box[0] and is_on_the_screen(panel), "room for both")
    replace_in(file, "255, 0, 0", "0, 0, 255")
    wait_for(lambda: cube.screenshot().getpixel((9, 9)) == (0, 0, 255), "the new colour")
    replace_in(file, "'Cube'", "'Cube 2'")
    program.window("Cube 2", focus=False).close()
    assert program.process.wait(20) == 0, program.output


@pytest.mark.long
def test_dragging_the_corner_ends_nothing():
    with desktop.managed_screen("1280x720x24") as display:
        program = desktop.Program(display, "-m", "carrotpatch", "--xray")
        try:
            window = program.window("Carrot Patch - X-ray", focus=False)
            window.resize_often(400)
            window.close()
            assert program.process.wait(20) == 0 and "Exception" not in program.output
        finally:
            program.stop()
