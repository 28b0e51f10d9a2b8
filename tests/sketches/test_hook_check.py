import textwrap

import pytest

from sketches import SketchError
from sketches.headless import play
from sketches.sketch_file import load_sketch


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Play a sketch with this class body. Its first line is line 3 of mine.py."""
    monkeypatch.syspath_prepend(tmp_path)

    def start(body):
        path = tmp_path / "mine.py"
        path.write_text("import py5\nclass Mine(py5.Sketch):\n" + textwrap.indent(body, "    "))
        with play(load_sketch(path)) as stage:
            return stage.sketch.frame_count

    return start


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
        ("def setup(self):\n    self.fill(0)\n    self.size(9, 9)", 5, "def settings(self):"),
        ("def setup(self):\n    self.no_smooth()", 4, "def settings(self):"),
        ("def __init__(self):\n    self.fill(0)", 3, "super().__init__()"),
        ("def __init__(self):\n    super().__init__", 3, "super().__init__()"),
    ],
)
def test_a_slip_gets_file_line_and_fix(start, body, line, fix):
    with pytest.raises(SketchError) as caught:
        start(body)
    assert f"mine.py:{line}: " in str(caught.value)
    assert "Fix: " in str(caught.value) and fix in str(caught.value)


def test_all_slips_are_reported_at_once(start):
    with pytest.raises(SketchError) as caught:
        start("def mousePressed(self): pass\ndef draw(self, x): pass")
    assert str(caught.value).count("Fix: ") == 2


def test_ordinary_helpers_draw_no_warning(start):
    names = """draw_board drawn draws drawing redraw_all setup_board reset set_size step update
        mouse_over is_mouse_over mouse_position mouse_dropped mouse_pressed_at on_mouse_pressed
        handle_key_pressed key_name keys existing editing get_settings _draw ward raw"""
    body = "".join(f"def {name}(self): pass\n" for name in ["draw", *names.split()])
    assert start(body) == 1


@pytest.mark.parametrize(
    "body",
    [
        "def mouse_pressed(self, event): pass",
        "def mouse_press(self): pass\ndef mouse_pressed(self): self.mouse_press()",
        "def __init__(self): py5.Sketch.__init__(self)",
        "def setup(self):\n    self.size_of = len\n    self.text_size(9)",
        "def draw(self):\n    self.text('''\n''', 0, 0)",
    ],
)
def test_correct_code_starts(start, body):
    assert start(body) == 1


def test_a_slip_in_a_parent_is_found():
    import py5

    class Parent(py5.Sketch):
        def __init__(self):
            self.count = 0

    class Child(Parent):
        def __init__(self):
            super().__init__()

    line = Parent.__init__.__code__.co_firstlineno
    with pytest.raises(SketchError, match=f":{line}: __init__"), play(lambda: Child()):
        pass
