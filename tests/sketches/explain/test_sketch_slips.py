"""Slips that raise nothing. Each gets a warning, and the sketch runs."""

import warnings

import pytest

from sketches.errors import SketchWarning
from sketches.headless import play
from tests.sketches.runtime.files import in_a_class


@pytest.fixture
def warnings_of(tmp_path):
    """Draw a frame of a file, and give its warnings as (line, text)."""

    def run(source):
        (tmp_path / "mine.py").write_text(source)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", SketchWarning)
            with play(tmp_path / "mine.py") as stage:
                stage.step()
                assert stage.is_running
        assert {warning.filename for warning in caught} <= {str(tmp_path / "mine.py")}
        return [(warning.lineno, str(warning.message)) for warning in caught]

    return run


@pytest.mark.parametrize(
    ("body", "line", "fix"),
    [
        ("def mousePressed(self): pass", 3, "rename it to mouse_pressed"),
        ("def mouse_presed(self): pass", 3, "rename it to mouse_pressed"),
        ("def mouse_press(self): pass", 3, "rename it to mouse_pressed"),
        ("def keyPressed(self, event): pass", 3, "rename it to key_pressed"),
        ("def Setup(self): pass", 3, "rename it to setup"),
        ("def set_up(self): pass", 3, "rename it to setup"),
        ("def setting(self): pass", 3, "rename it to settings"),
        ("def drwa(self): pass", 3, "rename it to draw"),
        ("def mouse_pressed(self, x, y): pass", 3, "self.mouse_x"),
        ("def key_pressed(self, *args): pass", 3, "def key_pressed(self, event):"),
        ("def draw(): pass", 3, "def draw(self):"),
        (
            "def draw(self):\n    if self.key_pressed: pass\ndef key_pressed(self): pass",
            4,
            "self.is_key_pressed",
        ),
        ("def mousePressed(self): self.ball.mousePressed()", 3, "rename it"),
        ("def settings(self):\n    self.size = 3, 2\n    print(self.size)", 4, "self.size(...)"),
        ("def setup(self):\n    self.frame_rate = 30", 4, "self.frame_rate(...)"),
        ("def draw(self):\n    self.point(py5.mouse_x, 0)", 4, "write self.mouse_x"),
        ("def draw(self):\n    py5.no_loop()", 4, "write self.no_loop"),
        ("def __init__(self):\n    super().__init__()\n    self.x = self.width", 5, "to setup()"),
    ],
)
def test_a_slip_in_a_class_gets_line_and_fix(warnings_of, body, line, fix):
    [(found, text)] = warnings_of(in_a_class(body))
    assert found == line and fix in text.partition("\nFix: ")[2]


@pytest.mark.parametrize("prefix", ["py5.", ""], ids=["module mode", "imported mode"])
@pytest.mark.parametrize(
    ("code", "fix"),
    [
        ("def keyPressed(): pass", "rename it to key_pressed"),
        ("def mouse_pressed(x, y): pass", "`def mouse_pressed():` or `def mouse_pressed(event):`"),
        ("def setup(): {}frame_rate = 30", "frame_rate(...)"),
        ("def setup(): print(1 if key_pressed else 0)\ndef key_pressed(): pass", "is_key_pressed"),
    ],
)
def test_a_slip_in_a_function_gets_line_and_fix(warnings_of, prefix, code, fix):
    opening = "import py5" if prefix else ""
    [(line, text)] = warnings_of(f"{opening}\ndef draw(): pass\n{code.format(prefix)}\n")
    assert line == 3 and fix in text


def test_all_slips_are_reported_at_once(warnings_of):
    assert (
        len(warnings_of(in_a_class("def mousePressed(self): pass\ndef draw(self, x): pass"))) == 2
    )


def test_ordinary_helpers_draw_no_warning(warnings_of):
    names = """draw_board drawn draws drawing redraw_all setup_board reset set_size step update
        mouse_over is_mouse_over mouse_position mouse_dropped mouse_pressed_at on_mouse_pressed
        handle_key_pressed key_name keys existing editing get_settings _draw ward raw"""
    body = "".join(f"def {name}(self): pass\n" for name in ["draw", *names.split()])
    assert warnings_of(in_a_class(body)) == []


@pytest.mark.parametrize(
    "body",
    [
        "def mouse_pressed(self, event): pass",
        "def setup(self): self.size = 9\ndef draw(self): self.circle(0, 0, self.size)",
        "def draw(self): self.fill(py5.random(9), py5.sin(py5.PI))",
        "def key_pressed(self):\n    if self.key_pressed: self.key_pressed = False",
        "def mouse_press(self): pass\ndef mouse_pressed(self): self.mouse_press()",
        "def __init__(self): py5.Sketch.__init__(self)",
        "def setup(self):\n    self.size_of = len\n    self.text_size(9)",
        "def draw(self):\n    self.text('''\n''', 0, 0)",
    ],
)
def test_correct_code_draws_no_warning(warnings_of, body):
    assert warnings_of(in_a_class(body)) == []


def test_a_helper_that_only_another_file_calls_draws_no_warning(warnings_of, tmp_path):
    (tmp_path / "pad.py").write_text("def poll(sketch): sketch.key_press()")
    body = "def draw(self): pad.poll(self)\ndef key_press(self): pass"
    assert warnings_of("import pad; " + in_a_class(body)) == []
