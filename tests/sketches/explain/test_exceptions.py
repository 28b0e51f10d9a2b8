"""A slip that raises an exception gets its line, its cause and its fix."""

import io
import sys

import py5
import pytest
from PIL import Image

from sketches import SketchError
from sketches.errors import SketchWarning
from sketches.explain import calls
from sketches.explain.crash import Crash
from sketches.explain.exceptions import explanation
from sketches.headless import play
from tests.commands import assert_refused, python
from tests.sketches.homework_tools import write
from tests.sketches.runtime.files import in_a_class

pytestmark = pytest.mark.filterwarnings("ignore::sketches.errors.SketchWarning")

INIT = "def __init__(self):\n    super().__init__()\n    "
IN_DRAW = {
    "self.rect(1, 1, '4', 4)": "Argument 3 of rect() must be a number, but is the text '4'",
    "self.rect(1, 1, 4)": "takes 4, 5 or 8 arguments, but was given 3",
    "self.circle(1, 1)": "circle(x, y, extent)",
    "self.circle(x=1, y=1, extent=1)": "by position",
    "self.line((0, 0), 1, 2, 3)": "Argument 1 of line() must be a number, but is the tuple",
    "self.point(self.millis, 1)": "Call it, with ()",
    "self.text('a', None, 1)": "Argument 2 of text() must be a number, but is None",
    "self.image('fox.png', 0, 0)": "must be a Py5Image",
    "self.create_graphics(9, 9).rect(1, 2, 3)": "rect(a, b, c, d)",
    "self.background('whte')": "is not the name of a colour",
    "self.fill('#FF8C0', 50)": "# takes 3, 4, 6 or 8 digits",
    "self.noStroke()": "write self.no_stroke",
    "self.mouseX": "write self.mouse_x",
    "self.mousePressed": "write self.is_mouse_pressed",
    "self.key_pressed": "write self.is_key_pressed",
    "self.elipse(1, 1, 1, 1)": "write self.ellipse",
    "self.map(1, 0, 1, 0, 9)": "write self.remap",
    "map(self.mouse_x, 0, 100, 0, 255)": "write self.remap(...)",
    "self.fill((255, 140, 0))": "as in fill(*(255, 140, 0))",
    "c = [255, 140, 0]; self.stroke(c, 50)": "before the list, as in stroke(*c, 50)",
    "self.score += 1": "give it a value in setup()",
    "self.mouse_x()": "leave out the ()",
    "self.width = 5": "can only be read",
    "py5.rect(1, 1, 5, 5)": "write self.rect",
    "rect(1, 1, 5, 5)": "write self.rect",
    "mouseX": "write self.mouse_x",
    "self.size(9, 9)": "`def settings(self):`",
    "x = true": "write True",
    "[].add(1)": "write append",
    "'Score ' + 1": 'f"Score',
    "self.load_image('fox.png')": "fox.png is missing",
    "open('fox.txt')": "There is no file fox.txt",
    "[self.push_matrix() for _ in range(40)]": "call self.pop_matrix() after",
    "[self.push() for _ in range(40)]": "call self.pop() after",
    "self.pop_matrix()": "call self.push_matrix() first",
    "self.pop_style()": "call self.push_style() first",
    "x = 1; x++": "write += 1",
    "self.fill('FF8800')": 'write fill("#FF8800")',
    "self.fill('0xFACADE')": 'write fill("#FACADE")',
    "self.fill('255, 0, 0')": "fill(255, 0, 0).",
    "self.load_sound('ring.wav')": "from sketches import load_sound",
    "self.colour(1)": "write self.color",
    "self.widht": "write self.width",
    "self.circles": "check its spelling",
    "self.load_font('title.ttf')": 'write self.create_font("title.ttf"',
    "self.load_shape('fox.svg')": "fox.svg is missing",
    "random.randint(1, 6)": "`import random`",
    "[1, 2][self.width / 100]": "divide with //",
    "range(self.random(5))": "int(...)",
    "x = 5 // pixels": "begin a comment with #",
    "x = 5 // in pixels a frame": "write #",
    "self.width * 0.5 ^ 2": "write ** 2",
}
IN_A_CLASS = [
    *((f"def draw(self):\n    {code}", 4, words) for code, words in IN_DRAW.items()),
    (
        "def setup(self): self.text = 'a'\ndef draw(self): self.text('', 0, 0)",
        3,
        "hides the method",
    ),
    (INIT + "self.size = 2\ndef settings(self): self.size(9, 9)", 5, "the call at line 6"),
    ("def fill(self): pass\ndef draw(self): self.fill(0)", 3, "hides py5's own fill()"),
    ("def hop(): pass\ndef draw(self): self.hop()", 3, "has no `self`"),
    ("def setup(self): speed = 1\ndef draw(self): speed", 4, "self.speed in both"),
    ("def setup(self): self.x = 1\ndef draw(self): x += 1", 4, "write self.x for the field"),
    (INIT + "self.background(0)", 5, "move this line to setup()"),
    (INIT + "self.fox = self.load_image('fox.png')", 5, "move this line to setup()"),
    ("def settings(self): self.fill(0)", 3, "move this line to setup()"),
    ("def __init__(self):\n    self.fill(0)", 3, "super().__init__()"),
    ("def __init__(self):\n    super().__init__", 3, "super().__init__()"),
    ("def __init__(self):\n    super(1, 2)", 4, "write super().__init__(...)"),
    ("def settings(self):\n    self.size(9, 9, 'P2D')", 4, "self.P2D"),
]
WHOLE_FILES = [
    ("import py5\nx = 0\ndef draw():\n    x += 1", 4, "`global x`"),
    ("import py5\ndef draw():\n    rect(1, 1, 1, 1)", 3, "write py5.rect"),
    ("import py5\ndef draw():\n    py5.noFill()", 3, "write py5.no_fill"),
    ("import py5\npy5.size(9, 9)", 2, "`def setup():`"),
    ("import py5\npy5.background(0)\ndef draw(): pass", 2, "to setup()"),
    ("import py5\ndef setup():\n    x = 1\n    py5.size(9, 9)", 4, "very start of setup()"),
    ("def setup():\n    size(9, 9)\n    noFill()", 3, "write no_fill"),
    ("def setup():\n    size(9, 9, 'P3D')", 2, "no quotes: P3D"),
    ("size(9, 9)\nsquare(1, 'a', 1)", 2, "Argument 2 of square()"),
    ("def draw():\n    text = 'a'\n    text(text, 1, 1)", 2, "hides the method text()"),
    ("background(0)\nsize(9, 9)", 1, "move those calls above this line"),
    ("size(9, 9)\nbackground(0)\nsmooth()", 3, "to the top of the file"),
    ("import py5\nleaf = py5.load_image('leaf.png')\ndef draw(): pass", 2, "to setup()"),
    ("class A:\n    def _init_(self): self.x = 1\nA().x", 2, "two underscores on each side"),
    ("class A:\n    def A(self, x): self.x = x\nA(1)", 2, "rename it to __init__"),
    ("class A:\n    def __init__(s): 1\n    def __init__(s, x): 1\nA()", 3, "keep one method"),
    ("class A:\n    @override\n    def f(self): 1", 2, "`from typing_extensions import override`"),
    ("public class Tiny extends PApplet {\n}", 1, "docs/from-java.md"),
]
if sys.version_info < (3, 14):
    WHOLE_FILES.append(("class A:\n    def f(self, other: A): 1", 2, 'in quotes: "A"'))
if sys.version_info < (3, 12):
    WHOLE_FILES.append(
        ("from typing import override", 1, "`from typing_extensions import override`")
    )


@pytest.fixture
def failure(tmp_path):
    def fail(source):
        (tmp_path / "mine.py").write_text(source)
        with pytest.raises(Exception) as caught, play(tmp_path / "mine.py") as stage:
            stage.step()
        return caught.value

    return fail


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [(in_a_class(body), *rest) for body, *rest in IN_A_CLASS] + WHOLE_FILES,
    ids=lambda value: str(value).splitlines()[-1].strip(),
)
def test_a_slip_gets_line_cause_and_fix(failure, tmp_path, source, line, words):
    error = failure(source)
    text = explanation(error)
    assert text.startswith(f"{tmp_path / 'mine.py'}:{line}: ") and words in text
    assert "\nFix: " in text and len(text.splitlines()) <= 11
    assert not [
        word for word in ("java.lang", "processing.core", "matching overload") if word in text
    ]
    shown_by_pytest = "\n".join([str(error), *getattr(error, "__notes__", [])])
    assert text.partition("\nCalled from")[0] in shown_by_pytest


def test_any_other_exception_shows_the_students_frames_alone(failure):
    text = explanation(
        failure(in_a_class("def draw(self): self.hop()\ndef hop(self): self.draw()"))
    )
    assert text.count("mine.py") == text.count("File ") <= 4
    assert text.splitlines()[-1].startswith("RecursionError")


def test_an_exception_of_javas_is_one_line(failure):
    text = explanation(failure(in_a_class("def draw(self): self.bezier_vertex(*[1] * 6)")))
    assert text.splitlines()[-1].startswith("Processing stopped with RuntimeException: beginShape")
    assert "java.lang" not in text and ".java" not in text


def test_a_slip_in_a_helper_says_who_called_it(failure, tmp_path):
    (tmp_path / "ball.py").write_text("import py5\ndef show(): py5.circle(1, 1, 1)")
    text = explanation(failure("import ball; " + in_a_class("def draw(self): ball.show()")))
    assert "ball.py:2: " in text and "Called from mine.py:3" in text


def test_an_object_that_holds_a_sketch_is_told_of_the_other_one_with_no_program_at_hand(failure):
    ball = "\nclass Ball:\n    def draw(self): py5.fill(0)\n"
    error = failure(in_a_class("def draw(self): Ball.processing = self; Ball().draw()") + ball)
    assert "belongs to module mode's" in calls.no_canvas_yet(Crash(error, None)).cause


def test_a_missing_super_call_in_a_parent_is_found():
    class Parent(py5.Sketch):
        def __init__(self):
            self.count = 0

    class Child(Parent):
        def __init__(self):
            super().__init__()

    line = Parent.__init__.__code__.co_firstlineno
    with pytest.raises(SketchError, match=f":{line}: __init__"), play(lambda: Child()):
        pass


def test_a_helper_of_an_imported_mode_sketch_is_told_of_the_marker(failure, tmp_path):
    helper, sketch = "def show(): circle(1, 1, 1)\n", "import kite\ndef draw(): kite.show()"
    (tmp_path / "kite.py").write_text(helper)
    marker = explanation(failure(sketch)).split("`")[1]
    (tmp_path / "kite.py").write_text(f"{marker}\n{helper}")
    with play(tmp_path / "mine.py") as stage:
        stage.step()
        assert stage.is_running


@pytest.mark.parametrize("load", ["load_image('leaf.png')", "load_font('leaf.vlw')"])
def test_loading_too_early_prints_nothing_of_javas(tmp_path, load):
    (tmp_path / "mine.py").write_text(f"import py5\nleaf = py5.{load}\ndef draw(): pass")
    result = python("-m", "sketches", "snap", "mine.py", "out.png", cwd=tmp_path)
    assert_refused(result, "to setup()")
    assert len(result.stderr.splitlines()) == 3


@pytest.mark.parametrize("name", ["Tiny.java", "tiny.pde"])
def test_a_java_file_is_called_that(tmp_path, name):
    (tmp_path / name).write_text("// a note\nvoid draw() { background(0); }\n")
    assert_refused(python("-m", "sketches", "run", tmp_path / name), "is Java", "docs/from-java.md")


@pytest.mark.parametrize(
    "load", ["self.load_image(%r)", "sketches.load_image(self, %r)", "open(%r)"]
)
def test_a_file_whose_name_differs_in_case_is_pointed_out(failure, tmp_path, load):
    (tmp_path / "Art").mkdir()
    (tmp_path / "Art/Fox.PNG").touch()
    if (tmp_path / "art/fox.png").exists():
        pytest.skip("this file system ignores capitals")
    error = failure("import sketches; " + in_a_class(f"def draw(self): {load % 'art/fox.png'}"))
    assert 'write "Art/Fox.PNG"' in explanation(error)


def picture(kind):
    content = io.BytesIO()
    Image.new("RGB", (4, 4)).save(content, kind)
    return content.getvalue()


@pytest.mark.parametrize(
    ("files", "load", "words"),
    [
        ({"fox.png": picture("WEBP")}, "self.load_image('fox.png')", "really a WebP"),
        ({"fox.png": picture("WEBP")}, "sketches.load_image(self, 'fox.png')", "really a WebP"),
        ({"data/fox.png": ""}, "self.load_image('fox.png')", "it is empty"),
        ({"fox.png": "<html>"}, "self.load_image('fox.png')", "is not what its name says"),
        ({"fox.svg": "<svg/>"}, "self.load_image('fox.svg')", "use load_shape()"),
        ({"fox.png": picture("PNG")}, "self.load_shape('fox.png')", "use load_image()"),
        ({"data/title.ttf": "font"}, "self.load_font('title.ttf')", "reads only"),
        ({"fox.png.png": ""}, "self.load_image('fox.png')", '"fox.png.png". Did you mean'),
        ({"data/fox.jpg": ""}, "self.load_image('fox.png')", 'fox.jpg". Did you mean'),
        ({"art/fox.png": ""}, "sketches.load_image(self, 'fox.png')", '"art/fox.png"'),
        ({"scores.txt": ""}, "open('score.txt')", '"scores.txt"'),
        ({"fox.txt": "", "box.png": ""}, "self.load_image('fox.png')", "check its name"),
        ({"ball.py": "class Ball: 1"}, "ball = Ball()", "add `from ball import Ball`"),
        (
            {"cat.py": "import mouse\nclass Cat: 1", "mouse.py": "from cat import Cat"},
            "import cat",
            "cat.py and mouse.py import each other",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_files_beside_a_sketch_are_looked_at(failure, tmp_path, files, load, words):
    write(tmp_path, files)
    error = failure("import sketches; " + in_a_class(f"def draw(self): {load}"))
    assert words in explanation(error)


def test_a_name_that_is_like_a_builtin_gets_no_guess(failure):
    assert "Fix:" not in explanation(failure(in_a_class("def draw(self): Ball()")))


def test_code_that_does_nothing_is_warned_of(tmp_path):
    write(tmp_path, {"mine.py": in_a_class("def draw(self): self.no_stroke")})
    with pytest.warns(SketchWarning, match="to call it, add"), play(tmp_path / "mine.py"):
        pass
