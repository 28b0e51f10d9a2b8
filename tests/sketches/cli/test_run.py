"""python -m sketches run FILE, and how a window ends."""

import re
import signal

import pytest
from PIL import Image

from sketches.headless import play
from sketches.runtime.script import Script
from tests.commands import assert_refused, module_code, python, starts_java, wait_for
from tests.sketches.runtime.files import MODES, in_a_class

SKETCH = """\
import py5

class Mine(py5.Sketch):
    name = "Zoë"

    def setup(self):
        self.window_title("Mine")

    def exiting(self):
        print("bye")
"""


@pytest.fixture
def file(tmp_path):
    def write(extra="", name="my sketch é.py"):
        text = SKETCH
        for method in re.findall(r"def (\w+)", extra):  # These take the place of the sketch's own.
            text = text.replace(f"def {method}(", f"def replaced_{method}(")
        (tmp_path / name).write_text(text + extra, encoding="utf-8")
        return tmp_path / name

    return write


def test_a_students_sketch_finds_the_files_beside_it(file, tmp_path, display):
    Image.new("RGB", (7, 7)).save(tmp_path / "fox.png")
    (tmp_path / "helper.py").write_text("NAME = 'fox.png'")
    path = file("""
    def draw(self):
        import helper
        print(self.load_image(helper.NAME).width)
        self.exit_sketch()

Mine().run_sketch()
""")
    result = python("-m", "sketches", "run", path, env={"DISPLAY": display})
    assert (result.returncode, result.stdout.split(), result.stderr) == (0, ["7", "bye"], "")


@pytest.mark.parametrize(("arguments", "flags"), [("", ["--trace"]), (", trace=True", [])])
def test_a_file_that_ends_with_sketches_run_can_be_traced(file, display, arguments, flags):
    ending = f"import sketches\nsketches.run(Mine{arguments})\n"
    path = file(f"    def setup(self): pass\n    def draw(self): self.exit_sketch()\n{ending}")
    result = python("-m", "sketches", "run", path, *flags, env={"DISPLAY": display})
    assert (result.returncode, result.stderr) == (0, "") and "Mine.setup" in result.stdout


@pytest.mark.parametrize("hook", ["settings", "setup", "draw", "exiting"])
def test_an_exception_prints_its_traceback_and_ends_with_1(file, display, hook):
    other = "unused" if hook == "draw" else "draw"
    path = file(f"    def {other}(self): self.exit_sketch()\n    def {hook}(self): 1 / 0\n")
    result = python("-m", "sketches", "run", path, env={"DISPLAY": display})
    assert result.returncode == 1
    assert result.stderr.splitlines()[1] == f'  File "{path}", line 12, in {hook}'
    assert result.stderr.count("ZeroDivisionError") == 1


@pytest.mark.parametrize("draw", ["pass", "self.no_loop()"])
def test_an_exception_in_an_event_ends_with_1(file, open_program, draw):
    path = file(f"    def draw(self): {draw}\n    def mouse_pressed(self): 1 / 0\n")
    program = open_program("-m", "sketches", "run", path)
    program.window("Mine").click(50, 50)
    assert program.process.wait(20) == 1
    assert "in mouse_pressed" in program.output and "bye" in program.output


def test_closing_a_still_sketch_ends_with_0(file, open_program):
    path = file("    def draw(self):\n        self.no_loop()\n        print('drawn', flush=True)")
    program = open_program("-m", "sketches", "run", path)
    wait_for(lambda: program.output, "the frame")
    program.window("Mine").close()
    assert (program.process.wait(20), program.output) == (0, "drawn\nbye\n")


def test_a_close_that_the_animation_thread_misses_still_ends_with_0(file, display):
    """These are the two steps of Processing's `exit`, with that thread ending between them."""
    path = file("""
    def draw(self):
        import jpype
        animation = jpype.JClass("java.lang.Thread").currentThread()
        self._instance.finished = True
        self.launch_thread(self.finish_closing, args=(animation,))

    def finish_closing(self, animation):
        from sketches.runtime import internals
        animation.join()
        internals.applet_field("exitCalled").setBoolean(self._instance, True)
""")
    result = python("-m", "sketches", "run", path, env={"DISPLAY": display}, timeout=40)
    assert (result.returncode, result.stdout, result.stderr) == (0, "bye\n", "")


def test_ctrl_c_closes_the_window_quietly(file, open_program):
    path = file("    def draw(self):\n        if self.frame_count == 9: print('on', flush=True)")
    program = open_program("-m", "sketches", "run", path)
    wait_for(lambda: program.output, "some frames")
    program.process.send_signal(signal.SIGINT)
    assert (program.process.wait(20), program.output) == (130, "on\nbye\n")


def test_ctrl_c_ends_an_endless_loop(file, open_program):
    path = file("    def draw(self):\n        print('on', flush=True)\n        while True: pass")
    program = open_program("-m", "sketches", "run", path)
    wait_for(lambda: program.output, "the loop")
    program.process.send_signal(signal.SIGINT)
    assert program.process.wait(20) == 130


def test_sys_exit_in_a_hook_gives_its_status(file, display):
    path = file("    def draw(self): raise SystemExit(3)")
    result = python("-m", "sketches", "run", path, env={"DISPLAY": display})
    assert (result.returncode, result.stderr) == (3, "")


def test_a_missing_image_gets_a_fix(file, display):
    path = file("    def draw(self): self.load_image('fox.png')")
    result = python("-m", "sketches", "run", path, env={"DISPLAY": display})
    assert result.returncode == 1
    assert "fox.png" in result.stderr and "Fix: " in result.stderr


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ("class Other(py5.Sketch): pass", "one of Mine, Other with --class"),
        ("del Mine", "has no sketch"),
        ("    def __init__(self): pass\nMine().run_sketch()", ".py:11: __init__() does not call"),
        ("\0", "not a text file"),
    ],
)
def test_a_faulty_file_is_refused_before_any_window(file, extra, words):
    assert_refused(python("-m", "sketches", "run", file(extra)), words)


def test_a_missing_file_is_refused():
    assert_refused(python("-m", "sketches", "run", "nowhere.py"), "nowhere.py")


def test_a_syntax_error_shows_only_the_students_line(file):
    result = python("-m", "sketches", "run", file("    def draw(self)"))
    assert result.returncode == 1
    assert result.stderr.count("File ") == 1 and "line 11" in result.stderr


def test_the_youngest_class_runs_unless_another_is_named(file):
    path = file("class Child(Mine): pass")
    for name, expected in [(None, "Child"), ("Mine", "Mine")]:
        with play(Script(path, class_name=name)) as stage:
            assert type(stage.sketch).__name__ == expected


def test_class_passes_over_the_main_block_and_the_launch(file):
    path = file("class Child(Mine): pass\nChild().run_sketch()\nassert __name__ != '__main__'")
    with play(Script(path, class_name="Mine")) as stage:
        assert type(stage.sketch).__name__ == "Mine"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(file, encoding):
    path = file()
    path.write_bytes(SKETCH.replace("\n", "\r\n").encode(encoding))
    with play(path) as stage:
        assert stage.sketch.name == "Zoë"


def test_help_starts_no_java():
    assert not starts_java(module_code("sketches", "--help"))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.long
def test_each_mode_opens_a_window_and_can_be_traced(tmp_path, open_program, mode):
    (tmp_path / "mine.py").write_text(MODES[mode])
    program = open_program("-m", "sketches", "run", tmp_path / "mine.py", "--trace")
    window = program.window("Sketch")
    wait_for(lambda: window.screenshot().getpixel((5, 5)) == (255, 0, 0), "the red canvas")
    assert window.screenshot().size == (200, 140)
    if mode != "static":
        window.click(30, 40)
        wait_for(lambda: "plant -> (30, 40)" in program.output, "the trace")
    window.close()
    assert program.process.wait(20) == 0 and "--- setup" in program.output


def test_the_file_runs_as_under_python(file, display):
    path = file("""
    def draw(self): self.exit_sketch()
    def mousePressed(self): pass

if __name__ == "__main__":
    import sys
    first = Mine()
    first.run_sketch()
    print(first.name, first.frame_count > 0, *sys.argv[1:])
    Mine().run_sketch(block=False)
""")
    result = python("-m", "sketches", "run", path, "--", "--level", "2", env={"DISPLAY": display})
    assert (result.returncode, result.stdout) == (0, "bye\nZoë True --level 2\nbye\n")
    assert ".py:13: Warning: py5 will never call mousePressed" in result.stderr


def test_an_exception_in_a_thread_closes_the_window(file, display):
    path = file("    def setup(self): self.launch_thread(lambda: 1 / 0)")
    result = python("-m", "sketches", "run", path, env={"DISPLAY": display})
    assert result.returncode == 1 and result.stderr.count("ZeroDivisionError") == 1


def test_a_file_with_a_standard_modules_name_runs_with_a_warning(file, tmp_path, display):
    file("    def draw(self): self.exit_sketch()\nimport random\nrandom.seed(1)", name="random.py")
    result = python("-m", "sketches", "run", "random.py", cwd=tmp_path, env={"DISPLAY": display})
    assert result.returncode == 0 and "rename the file" in result.stderr


def test_a_file_named_py5_is_refused(file, tmp_path):
    file(name="py5.py")
    assert_refused(python("-m", "sketches", "run", "py5.py", cwd=tmp_path), "rename the file")
    assert "rename the file" in python("-c", "import sketches, py5", cwd=tmp_path).stderr


def test_a_package_that_calls_sketches_run_gets_the_flags_for_nothing(file, tmp_path, display):
    (tmp_path / "tank").mkdir()
    (tmp_path / "tank/__init__.py").write_text("import sketches")
    file("    def draw(self): self.exit_sketch()", name="tank/mine.py")
    (tmp_path / "tank/__main__.py").write_text(
        "import sketches\nfrom .mine import Mine\nsketches.run(Mine)"
    )
    for command in (["tank"], ["sketches", "run", "tank"]):
        result = python("-m", *command, "--trace", cwd=tmp_path, env={"DISPLAY": display})
        assert (result.returncode, result.stderr) == (0, "") and "Mine.setup" in result.stdout


@pytest.mark.parametrize("launch", ["Mine().run_sketch()", "import sketches; sketches.run(Mine)"])
def test_a_flag_after_two_dashes_is_the_sketchs_own(tmp_path, display, launch):
    body = "def setup(self):\n    print(__import__('sys').argv[1:])\n    self.exit_sketch()"
    (tmp_path / "mine.py").write_text(in_a_class(body) + launch)
    command = ("-m", "sketches", "run", tmp_path / "mine.py", "--", "--trace")
    assert python(*command, env={"DISPLAY": display}).stdout == "['--trace']\n"
