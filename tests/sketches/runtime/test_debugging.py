"""A debugger stops in every hook. A prompt gets its turn again when the window closes."""

import contextlib

import pytest

from sketches.runtime import debugging
from tests import desktop
from tests.commands import python, wait_for
from tests.sketches.runtime.debug_client import DebugClient

SKETCH = """\
import py5
import sketches

class Mine(py5.Sketch):
    def settings(self):
        self.size(300, 200)

    def setup(self):
        self.window_title("Mine")
        self.count = 7
        self.count += 1

    def draw(self):
        if self.frame_count in (3, 5):
            self.count += 1

    def key_pressed(self):
        self.exit_sketch()

"""
LAUNCHES = {
    "ours": ("sketches.run(Mine)", []),
    "py5's": ("Mine().run_sketch()", []),
    "xray": ("sketches.run(Mine)", ["--xray"]),
}


@pytest.mark.parametrize("way", LAUNCHES)
@pytest.mark.long
def test_debugpy_stops_looks_steps_and_goes_on(display, tmp_path, way):
    pytest.importorskip("debugpy", reason='needs pip install -e ".[test]"')
    launch, arguments = LAUNCHES[way]
    (file := tmp_path / "mine.py").write_text(SKETCH + launch)
    with contextlib.closing(DebugClient(display)) as client:
        client.launch({"program": str(file), "args": arguments}, file, [6, 10, 15, 18])
        assert client.stop()["name"] == "settings"
        client.go()
        assert client.stop()["line"] == 10
        client.go("next")
        frame = client.stop()
        assert (frame["line"], client.value(frame, "self.count")) == (11, "7")
        for count in "89":
            client.go()
            frame = client.stop()
            assert (frame["name"], client.value(frame, "self.count")) == ("draw", count)
        client.go()
        search = ("xdotool", "search", "--onlyvisible", "--name", "^Mine")
        number = wait_for(lambda: desktop.x_tool(display, *search), "the window")
        desktop.Window(display, int(number.split()[-1])).key("k")
        assert client.stop()["name"] == "key_pressed"
        client.go()
        assert client.event("exited")["exitCode"] == 0


def test_pdb_stops_in_hooks_and_steps_in_their_thread(display, tmp_path):
    """The debuggers of IDLE and Thonny work as this one does."""
    (tmp_path / "mine.py").write_text(SKETCH + "sketches.run(Mine)")
    commands = ["b 10", "b 15", "c", "s", "p 'in', self.count", "c", "p 'at', self.frame_count"]
    commands.append("import os; os._exit(0)")
    options = {"cwd": tmp_path, "env": {"DISPLAY": display}, "stdin": "\n".join(commands)}
    output = python("-u", "-m", "pdb", "mine.py", **options).stdout
    assert "('in', 7)" in output and "('at', 3)" in output


def test_with_no_debugger_the_hooks_are_left_as_they_are(monkeypatch):
    monkeypatch.setattr("sys.gettrace", lambda: None)
    monkeypatch.setattr("threading.gettrace", lambda: None)
    hooks = {"draw": print}
    assert debugging.traceable(hooks) is hooks


def test_at_a_prompt_run_returns_when_the_window_closes(display):
    session = """
import py5, sketches
class Once(py5.Sketch):
    def draw(self): self.exit_sketch()

class Broken(py5.Sketch):
    def draw(self): 1 / 0

sketches.run(Once); sketches.run(Broken); sketches.run(3); print("on")
"""
    result = python("-i", stdin=session, env={"DISPLAY": display})
    assert result.stdout == "on\n" and "ZeroDivisionError" in result.stderr
    assert "cannot make a sketch" in result.stderr


@pytest.mark.parametrize("launch", ["sketches.run(Unlucky)", "Unlucky().run_sketch()"])
def test_keys_reach_the_sketch_even_if_its_frame_got_them_first(open_program, launch):
    """That happens by itself in about one launch of 200, as Processing makes the window anew."""
    mishap = """
class Unlucky(Mine):
    def setup(self):
        frame = self.get_surface().get_native().getFrame()
        while not frame.isFocusOwner():
            frame.requestFocus()
            time.sleep(0.01)
        super().setup()

"""
    program = open_program("-c", f"import time\n{SKETCH}{mishap}{launch}")
    program.window("Mine").key("k")
    assert program.process.wait(10) == 0
