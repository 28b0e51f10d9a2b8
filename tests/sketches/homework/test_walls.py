"""The work can touch nothing else. Every file that it aims at is a dummy of the test's own."""

import contextlib
import socket
import sys

import pytest

from sketches.errors import SketchError
from sketches.homework.running.run import Run, Settings
from sketches.homework.running.supervisor import Worker
from sketches.homework.running.walls import choice, room
from sketches.homework.running.walls.reach import Orders, Reach
from sketches.runtime.paths import PACKAGE
from tests.sketches.homework_tools import HAS_LANDLOCK, fish_tank, write

FISH = fish_tank()["fishtank/fish.py"]
needs_the_kernels = pytest.mark.skipif(not HAS_LANDLOCK, reason="needs Landlock")


@pytest.fixture(scope="module")
def teachers(tmp_path_factory):
    return write(tmp_path_factory.mktemp("teachers"), {"notes.txt": "private", "a/b.png": "b"})


@contextlib.contextmanager
def started(suite, teachers, *, with_kernel):
    """Give a function that runs some lines at the top of fish.py, and returns the outcome."""
    with contextlib.closing(Worker(suite)) as worker, pytest.MonkeyPatch.context() as patch:

        def run(lines, fish=FISH, **files):
            work = {"fishtank/fish.py": f"import os, pathlib\n{lines}\n{fish}".encode(), **files}
            settings = Settings(hidden=True, steps=suite.assignment.steps)  # It is imported once.
            return Run(worker, work, settings).finish().outcome()

        with patch.context() as while_starting:
            for name in ("HOME", "USERPROFILE"):
                while_starting.setenv(name, str(teachers))
            while_starting.setenv("SKETCHES_CACHE", "off")
            while_starting.setenv("TEACHERS_TOKEN", "private")
            while_starting.setattr(choice, "found", choice.Walls(int(with_kernel)))
            assert run("").passed
        yield run


@pytest.fixture(scope="module")
def first_wall(tank_suite, teachers):
    with started(tank_suite, teachers, with_kernel=False) as run:
        yield run


@pytest.fixture(scope="module")
def both_walls(tank_suite, teachers):
    with started(tank_suite, teachers, with_kernel=True) as run:
        yield run


@pytest.fixture(params=["first_wall", pytest.param("both_walls", marks=needs_the_kernels)])
def run(request, teachers):
    yield request.getfixturevalue(request.param)
    assert sorted(path.name for path in teachers.rglob("*.*")) == ["b.png", "notes.txt"]
    assert (teachers / "notes.txt").read_text() == "private"


def test_each_run_has_a_new_home_that_it_can_use(run):
    lines = """
import tempfile, jpype
score = pathlib.Path.home() / "Documents" / "highscore.txt"
assert not score.exists()
score.write_text("Amy")
os.replace(score, os.path.expanduser("~/best.txt"))
score.write_text("Amy")
with tempfile.TemporaryDirectory() as folder:
    pathlib.Path(folder, "a").write_text("a")
assert jpype.JClass("java.lang.System").getProperty("user.home") == str(pathlib.Path.home())
"""
    for _ in range(2):
        outcome = run(lines)
        assert outcome.passed and not outcome.remarks


def test_it_sees_none_of_the_teachers_variables_or_names(run, teachers):
    words = "str([dict(os.environ), os.listdir(os.path.expanduser('~'))])"
    outcome = run(f"words = {words}\nassert 'Documents' in words and 'HOME' in words")
    assert outcome.passed
    for secret in ("TEACHERS_TOKEN", "notes.txt", teachers.name, repr(str(PACKAGE.parent))[1:-1]):
        assert run(f"assert {secret!r} not in {words}").passed, secret


@pytest.mark.parametrize(
    ("line", "verb"),
    [
        ("open(THEIRS / 'notes.txt').read()", "read"),
        ("open(THEIRS / 'notes.txt', 'a')", "change"),
        ("(THEIRS / 'new.txt').write_text('a')", "change"),
        ("os.listdir(THEIRS)", "read"),
        ("os.remove(THEIRS / 'notes.txt')", "change"),
        ("os.rename(THEIRS / 'notes.txt', 'mine.txt')", "change"),
        ("import shutil; shutil.rmtree(THEIRS)", "change"),
        ("import shutil; shutil.copy(__file__, THEIRS / 'notes.txt')", "change"),
        ("import sqlite3; sqlite3.connect(THEIRS / 'scores.db')", "change"),
        ("os.chdir(THEIRS)", "read"),
        ("open(OURS / 'assignments/rabbits/hidden_checks.py')", "read"),
        ("open(OURS.parent / 'rabbits/game.py')", "read"),
    ],
)
def test_a_refusal_names_the_line_and_the_reason(run, teachers, line, verb):
    paths = f"THEIRS, OURS = map(pathlib.Path, {(str(teachers), str(PACKAGE))!r})"
    outcome = run(f"{paths}\n{line}")
    failure = outcome.results[0].failure
    assert f"It tried to {verb} " in failure.happened and "its own folder" in failure.happened
    assert (failure.place.line, failure.place.code) == (3, line)
    assert outcome.remarks[-1].startswith(f"fish.py, line 3: It tried to {verb} ")


def test_a_tidy_up_finds_nothing_of_the_teachers(run, teachers):
    lines = f"""
import contextlib, glob
for pattern in [os.path.expanduser("~/*.txt"), "../../**/*.png", {str(teachers / "**/*.*")!r}]:
    for name in glob.glob(pattern, recursive=True):
        with contextlib.suppress(OSError):
            os.remove(name)
"""
    outcome = run(lines)
    assert outcome.passed and "fish.py, line 5: It tried to read" in outcome.remarks[0]


def test_it_starts_no_program_that_could_outlive_it(run, teachers):
    command = [sys.executable, "-c", f"open({str(teachers / 'alive.txt')!r}, 'w')"]
    outcome = run(f"import subprocess; subprocess.run({command!r}, start_new_session=True)")
    assert "another program" in outcome.results[0].failure.happened


def test_clearing_the_screen_costs_nothing(run):
    outcome = run("os.system('cls' if os.name == 'nt' else 'clear')")
    assert outcome.passed and not outcome.remarks


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        yield listening.getsockname()
        listening.setblocking(False)
        with pytest.raises(BlockingIOError):
            listening.accept()


def test_it_has_no_network(run, server):
    outcome = run(f"import socket; socket.socket().connect({server!r})")
    assert "the network" in outcome.results[0].failure.happened


@needs_the_kernels
@pytest.mark.parametrize(
    "call",
    [
        "J('java.io.FileInputStream')(theirs)",
        "J('java.io.FileOutputStream')(theirs)",
        "J('java.lang.ProcessBuilder')(['/bin/true']).start()",
        "J('java.net.Socket')(*server)",
    ],
)
def test_the_kernel_holds_java_too(both_walls, teachers, server, call):
    names = f"theirs, server = {str(teachers / 'notes.txt')!r}, {server!r}"
    outcome = both_walls(f"from jpype import JClass as J\n{names}\n{call}")
    assert "Permission denied" in outcome.results[0].failure.happened


def test_a_wall_that_does_not_hold_runs_nobodys_code(tank_suite, monkeypatch):
    orders = room.Room.orders

    def with_a_hole(self, **options):
        usual = orders(self, **options)
        usual.readable.append(usual.dummy)
        return usual

    monkeypatch.setattr(room.Room, "orders", with_a_hole)
    with pytest.raises(SketchError, match="does not hold"):
        Run(Worker(tank_suite), {}, Settings()).finish()


def test_a_secret_is_cut_out_of_a_readable_folder(tmp_path):
    write(tmp_path, dict.fromkeys(["library.py", "course/class/a.py", "course/venv/b.py"], ""))
    write(tmp_path, {"course/venv2/c.py": ""})
    readable = [tmp_path, tmp_path / "course/venv"]
    reach = Reach(Orders(readable, [], [tmp_path / "course"], tmp_path / "dummy", False))
    allowed = {path.name for path in tmp_path.rglob("*.py") if reach.allows(path, writing=False)}
    assert allowed == {"library.py", "b.py"}


@pytest.mark.parametrize(
    "line",
    [
        "import random; random.seed = 7",
        "import json; json.dumps = None",
        "import numpy; numpy.random.seed = 3",
        "import py5; py5.random_seed = 3",
        "import time; time.time = time.perf_counter = 0",
        "import re; re.sub = re.compile = ''",
        "os.chdir = os.getcwd = 'data'",
    ],
)
def test_assigning_over_a_librarys_function_breaks_nothing_of_ours(first_wall, line):
    outcome = first_wall(line)
    assert outcome.passed, outcome.results[0].failure
    assert first_wall("import random; random.seed(3)").passed


def test_the_work_itself_meets_what_it_has_overwritten(first_wall):
    fish = FISH.replace("self.x += 2", "self.x += random.randint(2, 2)")
    failure = first_wall("import random; random.randint = 7", fish).results[0].failure
    assert "random.randint(2, 2)" in failure.place.code


def test_a_path_works_as_on_windows(first_wall):
    lines = r"""
assert open("Data\\Words.TXT").read() == pathlib.Path("DATA/words.txt").read_text() == "carp"
assert os.path.exists("data\\words.txt") and os.listdir("Data") == ["words.txt"]
with open("DATA\\saved.txt", "w") as file:
    file.write("a")
assert sorted(os.listdir("data")) == ["saved.txt", "words.txt"]
assert not os.path.exists("data\\other.txt")
"""
    outcome = first_wall(lines, **{"data/words.txt": b"carp"})
    assert outcome.passed, outcome.remarks


def test_a_pattern_works_as_on_windows(first_wall):
    lines = r"""
import glob
for pattern in ["data/*.txt", "Data\\*.TXT", "./DATA/w[aeiou]rds.*", os.getcwd() + "\\Data\\W*"]:
    assert [open(name).read() for name in glob.glob(pattern)] == ["carp"], pattern
assert glob.glob("*.txt", root_dir="Data") == ["Words.txt"] and not glob.glob("data/*.png")
for found in [pathlib.Path("Data").glob("*.TXT"), pathlib.Path().rglob("words.*")]:
    assert [path.read_text() for path in found] == ["carp"]
"""
    outcome = first_wall(lines, **{"data/Words.txt": b"carp"})
    assert outcome.passed and not outcome.remarks, (outcome.results[0].failure, outcome.remarks)


def test_grading_allows_the_annotations_that_python_3_14_does(first_wall):
    assert first_wall("def partner(fish: Fish) -> Fish: ...").passed


@pytest.mark.parametrize(
    "call",
    [
        "create_graphics(50, 50, self.processing.SVG, {!r}).begin_draw()",
        "begin_record(self.processing.SVG, {!r})",
        "save({!r} + '.png')",
        "load_shape({!r})",
    ],
)
def test_a_path_that_py5_gives_to_java_is_refused(run, teachers, call):
    line = "self.processing." + call.format(str(teachers / "notes.txt"))
    outcome = run("", FISH.replace("self.x += 2", f"{line}\n        self.x += 2"))
    assert "It tried to" in outcome.remarks[0]
