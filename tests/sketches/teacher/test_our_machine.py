"""What this machine lacks is never the student's fault. Each file here is a dummy of our own."""

import inspect
import io
import pickle
import re
import sqlite3
import sys
import zipfile

import py5
import pytest

from sketches.errors import SketchError
from sketches.homework.model import limits
from sketches.homework.running.run import Settings
from sketches.homework.running.walls import java_paths
from sketches.teacher import newer_python
from sketches.teacher.marking.class_run import reasons_to_look
from tests.commands import python
from tests.sketches.homework_tools import fish_tank, found_in, graded, write
from tests.sketches.teacher.test_work_alone import grade

FISH = {name[9:]: text for name, text in fish_tank().items() if name.startswith("fishtank/")}


def swimming(line, top=""):
    """Return the finished fish.py, with a line added to `swim`, and some at the top."""
    return f"{top}\n" + FISH["fish.py"].replace("self.x += 2", f"{line}\n        self.x += 2")


def own_files():
    database = sqlite3.connect(":memory:")
    database.execute("create table scores (best)")
    return {
        "settings.ini": "[fish]\nspeed = 2\n",
        "fishtank/scores.pkl": pickle.dumps([3]),
        "scores.db": database.serialize(),
        "levels/one.toml": "speed = 2\n",
        "BEST": "1",
    }


READS_THEM = swimming(
    "assert ini['fish']['speed'] == '2' and best == [3] and level == {'speed': 2}",
    """import configparser, pickle, sqlite3, tomllib
ini = configparser.ConfigParser()
ini.read("settings.ini")
best = pickle.load(open("fishtank/scores.pkl", "rb"))
level = tomllib.load(open("levels/one.toml", "rb"))
sqlite3.connect("scores.db").execute("select * from scores").fetchall(), open("BEST")""",
)


def test_a_file_of_any_kind_is_kept(tank, tank_suite, tmp_path):
    write(tmp_path / "class/amy", own_files())
    [row] = grade(tank, tmp_path, {"amy": READS_THEM}).values()
    assert (row["total"], row["status"]) == ("100", "ok")


@pytest.mark.long
def test_pack_keeps_them_too_and_names_what_it_leaves_out(tank, tmp_path):
    assert python("-m", "sketches", "new", tank, tmp_path).returncode == 0
    write(tmp_path, own_files() | {"fishtank/fish.py": READS_THEM, ".venv/pyvenv.cfg": ""})
    write(tmp_path, {"film.mov": bytes(limits.MOST_BYTES + 1)})
    output = python("-m", "sketches", "pack", tmp_path).stdout
    assert "Score: 100 / 100" in output and re.search(r"left out.*film\.mov", output)
    names = zipfile.ZipFile(io.BytesIO((tmp_path / "hand-in.zip").read_bytes())).namelist()
    assert {name for name in names if not name.endswith(".py")} == own_files().keys()


def test_a_file_that_is_left_out_is_named(tank_suite, tmp_path):
    files = {"fishtank/fish.py": FISH["fish.py"], "film.mov": bytes(limits.MOST_BYTES + 1)}
    [copy] = found_in(write(tmp_path, files), tank_suite).candidates
    assert copy.left_out == ["film.mov"]


@pytest.mark.parametrize(
    ("top", "line"),
    [
        ("import os; os.chdir(os.path.dirname(__file__))", "open('speed.txt').read()"),
        ("from multiprocessing.pool import ThreadPool", "ThreadPool(2).map(abs, [1, -2])"),
        ("import subprocess", "subprocess.call('clear', shell=True)"),
        ("import subprocess", "subprocess.run(['clear'], check=True)"),
        ("import platform", "platform.platform()"),
        ("import os, getpass", "os.getlogin(), getpass.getuser()"),
    ],
)
def test_what_works_on_a_laptop_works_here(worker_for, top, line):
    files = FISH | {"fish.py": swimming(line, top), "speed.txt": "2"}
    outcome = graded(worker_for("tank"), files)
    assert (outcome.score, reasons_to_look(outcome)) == (100, [])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("import tkinter; tkinter.Tk()", "fish.py, line 12 opens a window of tkinter's"),
        pytest.param(
            "import itertools; itertools.batched('ab', 1)",
            "uses itertools.batched, which needs Python 3.12",
            marks=[pytest.mark.skip("this Python has it")] * (sys.version_info >= (3, 12)),
        ),
    ],
)
def test_work_that_wants_a_screen_or_a_newer_python_gets_no_total(tank_suite, line, words):
    with pytest.raises(SketchError, match=words):
        newer_python.check(tank_suite, {"fishtank/fish.py": swimming(line).encode()}, Settings())


def test_a_misspelt_library_function_is_the_students_own_mistake(tank_suite):
    work = {"fishtank/fish.py": swimming("import itertools; itertools.bached").encode()}
    assert newer_python.check(tank_suite, work, Settings()).score < 100


def test_a_sound_library_is_told_to_use_no_device(worker_for):
    line = "import os; assert os.environ['SDL_AUDIODRIVER'] == 'dummy'"
    assert graded(worker_for("tank"), FISH | {"fish.py": swimming(line)}).score == 100


def test_each_py5_call_that_gives_java_a_path_is_shown_to_the_wall():
    """py5's other calls with a path use Python's own files, which the wall sees anyway."""
    takes_a_path = re.compile(r"^    \w*(?:path|filename|file_name)\w*: (?:str|Union)", re.M)
    found = set()
    for owner in (py5.Sketch, py5.Py5Graphics):
        for name, method in inspect.getmembers(owner, inspect.isfunction):
            text = inspect.getdoc(method) or ""
            if takes_a_path.search(re.sub(r"(?m)^", "    ", text)):
                found.add(name)
    in_python = {"save", "save_frame", "request_image", "select_folder", "select_input"}
    in_python |= {"select_output", "sketch_path"}
    kinds = ("bytes", "json", "pickle", "strings")
    in_python |= {f"{verb}_{kind}" for verb in ("load", "save") for kind in kinds}
    assert len(found) > 10
    assert found - in_python <= java_paths.READS.keys() | java_paths.WRITES.keys()
