"""What a saved change does to a running sketch."""

import ast
import gc
import time
import weakref

import pytest

from sketches.live.diagnostics import Effect
from sketches.live.edits import NeedsRestartError, compare
from tests.sketches.live.editing import watched
from tests.sketches.runtime.files import MODES, with_draw

ANIMALS = """\
    from __future__ import annotations
    SIZE = 10
    HALF = SIZE / 2

    def noise(): return "grr"

    class Animal:
        count = 0
        def __init__(self):
            self.x = 0
            Animal.count += 1
        def act(self): self.x += 1
        @property
        def speed(self): return 1
        @staticmethod
        def kind(): return "animal"

    class Wolf(Animal):
        def act(self): self.x += 100
        def howl(self): return "ow"
"""
MAIN = """\
    import py5
    from zoo.animals import SIZE, Wolf, noise

    class Zoo(py5.Sketch):
        def settings(self):
            self.size(200, 140)
        def setup(self):
            self.wolf = Wolf()
            self.button = self.wolf.howl
            self.later = lambda: "soon"
        def draw(self):
            self.background(255, 0, 0)
            self.seen = (noise(), SIZE)
        def key_pressed(self):
            self.wolf.act()

    Zoo().run_sketch()
"""


@pytest.fixture
def zoo(tmp_path):
    package = {"zoo/animals": ANIMALS, "zoo/__init__": ""}
    with watched(tmp_path, main=MAIN, **package) as editor:
        yield editor


def test_objects_take_new_methods_and_keep_their_fields(zoo):
    wolf, file = zoo.sketch.wolf, "zoo/animals.py"

    def x_after_a_key():
        zoo.stage.type("k")
        assert zoo.sketch.wolf is wolf
        return wolf.x

    assert x_after_a_key() == 100
    assert zoo.edit("+= 100", "+= 200", file) == "Reloaded Wolf.act."
    assert x_after_a_key() == 300
    zoo.edit("self.x += 200", "super().act(); self.x += 10", file)
    assert x_after_a_key() == 311
    added = "self.fresh()\n    def fresh(self, n=1) -> Unknown: super().act(); self.x += n"
    zoo.edit("super().act(); self.x += 10", added, file)
    assert x_after_a_key() == 313
    zoo.edit("return 1", "return 2", file)
    zoo.edit('"animal"', '"beast"', file)
    zoo.edit('"ow"', '"awoo"', file)
    assert (wolf.speed, wolf.kind(), zoo.sketch.button(), wolf.count) == (2, "beast", "awoo", 1)


def test_a_constant_follows_its_imports_unless_the_start_used_it(zoo):
    assert zoo.edit("SIZE = 10", "SIZE = 30", "zoo/animals.py").endswith("used it to start.")
    assert zoo.sketch.seen == ("grr", 30) and zoo.sketch.wolf.act.__globals__["HALF"] == 15
    zoo.edit("HALF = SIZE / 2", "", "zoo/animals.py")
    assert zoo.edit("SIZE = 30", "SIZE = 40", "zoo/animals.py") == "Reloaded SIZE."
    assert zoo.sketch.seen == ("grr", 40)


def test_a_new_hook_and_moved_lines(zoo):
    sketch = zoo.sketch
    zoo.edit("import py5\n", "import py5\n\n\n# Moved.\n")
    zoo.edit("    def draw", "    def mouse_pressed(self): self.hit = self.mouse_x\n    def draw")
    zoo.stage.click(30, 40)
    assert zoo.sketch is sketch and sketch.hit == 30
    assert (sketch.later.__code__.co_firstlineno, sketch.draw.__code__.co_firstlineno) == (13, 15)


@pytest.mark.long
def test_a_restart_runs_every_file_anew_and_frees_the_old_sketch(zoo):
    old = weakref.ref(zoo.sketch)
    assert zoo.edit("self.x = 0", "self.x = 5", "zoo/animals.py").endswith("__init__ changed.")
    assert (zoo.sketch.wolf.x, zoo.sketch.wolf.count) == (5, 1)
    zoo.edit("self.x = 5", "self.x = 6", "zoo/animals.py")  # The same size, in the same second.
    zoo.edit("200, 140", "320, 160")
    zoo.stage.step()
    assert zoo.sketch.wolf.x == 6 and zoo.stage.screenshot().size == (320, 160)
    zoo.edit("+= 100", "+= 1", "zoo/animals.py")
    zoo.stage.type("k")
    gc.collect()
    assert zoo.sketch.wolf.x == 7 and old() is None


def test_an_editor_that_saves_by_renaming_and_with_windows_habits(zoo):
    file, draft = zoo.folder / "main.py", zoo.folder / "main.py~"
    text = file.read_text().replace("255, 0, 0", "0, 0, 255").replace("\n", "\r\n")
    draft.write_bytes(text.encode("utf-8-sig"))
    for vanish in (lambda: file.write_bytes(b""), file.unlink):
        vanish()
        for _ in range(4):
            time.sleep(0.04)
            zoo.stage.step()
    draft.replace(file)
    assert zoo.wait() == "Reloaded Zoo.draw."
    assert zoo.stage.screenshot().getpixel((5, 5)) == (0, 0, 255)


def test_an_exception_pauses_a_syntax_error_does_not_and_a_fix_carries_on(zoo, capsys):
    sketch, live = zoo.sketch, zoo.live

    def is_moving():
        before = sketch.frame_count
        zoo.stage.step(3)
        return sketch.frame_count > before

    zoo.edit("(noise(), SIZE)", "(noise(), SIZE")
    assert live.problem.effect is Effect.OLD_CODE_RUNS and is_moving()
    assert "main.py" in capsys.readouterr().err
    zoo.edit("(noise(), SIZE", "self.push_matrix(), nois()")
    assert live.problem.effect is Effect.PAUSED and not is_moving()
    assert "noise" in live.problem.explanation and "main.py:13" in live.problem.explanation
    assert zoo.stage.screenshot().getpixel((2, 138)) == (140, 29, 24)  # The notice.
    zoo.edit("self.push_matrix(), nois()", "noise()")
    assert live.problem is None and is_moving() and zoo.sketch is sketch
    assert zoo.stage.screenshot().getpixel((2, 138)) == (255, 0, 0)


def test_a_failed_start_waits_for_a_fix(zoo):
    zoo.edit("= Wolf()", "= Wolf(1 / 0)")
    assert zoo.live.problem.effect is Effect.ENDED and zoo.stage.is_running
    (zoo.folder / "helper.py").write_text("ONE = one\n")
    zoo.edit("self.wolf = Wolf(1 / 0)", "import helper; self.wolf = Wolf()")
    assert "helper.py" in zoo.live.problem.explanation
    zoo.edit("one", "1", "helper.py")
    assert zoo.live.problem is None and zoo.sketch.seen == ("grr", 10)


def test_a_misnamed_hook_is_pointed_out_at_once(zoo):
    zoo.edit("def draw", "def Draw")
    zoo.stage.step(2)
    assert zoo.live.problem.effect is Effect.NONE and "Draw" in zoo.live.problem.explanation


@pytest.mark.parametrize("mode", ["class", "module", "imported"])
def test_every_mode_keeps_its_variables(tmp_path, mode):
    with watched(tmp_path, main=with_draw(MODES[mode])) as editor:
        editor.stage.click(10, 20)
        assert "plant" in editor.edit("mouse_y))", "mouse_y + 1))")
        start = (
            "    def mouse_released(self): self." if mode == "class" else "def mouse_released(): "
        )
        hook = start.partition("released")[0] + "pressed"
        editor.edit(hook, f"{start}plant()\n{hook}")
        editor.stage.click(10, 20)
        assert editor.globals["clicks"] == [(10, 20), (10, 21), (10, 21)]
        assert editor.edit("255, 0, 0", "0, 255, 0").endswith("setup changed.")
        assert editor.globals["clicks"] == []
        assert editor.stage.screenshot().getpixel((5, 5)) == (0, 255, 0)


def test_with_no_draw_any_change_restarts(tmp_path):
    with watched(tmp_path, main=MODES["module"]) as editor:
        assert "no draw" in editor.edit("mouse_y))", "mouse_y + 1))")


def test_static_mode_starts_again(tmp_path):
    with watched(tmp_path, main=MODES["static"]) as editor:
        editor.edit("width + 55, 0, 0", "0, 0, 255")
        assert editor.stage.screenshot().getpixel((5, 5)) == (0, 0, 255)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("class A: pass", "class A(B): pass", "the first line of A"),
        ("@dataclass\nclass A: x: int", "@dataclass\nclass A: x: int; y: int", "A.y is new"),
        ("seed(1)", "seed(2)", "outside any function"),
        ("N = [1]", "N = [2]", "not a plain constant"),
        ("@cache\ndef f(): return 1", "@cache\ndef f(): return 2", "has a decorator"),
        ("class A:\n def __init__(self): pass", "class A: pass", "A.__init__ is gone"),
    ],
)
def test_what_else_needs_a_restart(old, new, reason):
    with pytest.raises(NeedsRestartError, match=reason):
        compare(ast.parse(old), ast.parse(new))


def test_comments_and_layout_change_nothing():
    old, new = "x=0\ndef setup(): f(1,2)", '"""Hi."""\nx = 0  # Here.\ndef setup():\n    f(1, 2)'
    assert compare(ast.parse(old), ast.parse(new)).names == []


def test_a_restart_gives_back_the_function_that_a_slip_overwrote(tmp_path):
    source = "import py5\ndef setup(): py5.frame_rate = 30\ndef draw(): pass\n"
    with watched(tmp_path, main=source) as editor:
        editor.edit("frame_rate = 30", "frame_rate(30)")
        assert editor.live.problem is None and not editor.live.is_broken
