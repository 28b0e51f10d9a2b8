"""Submissions as they really come."""

import csv
import sys

import pytest

from sketches import SketchError
from sketches.homework import submission
from sketches.homework.assignment import load
from sketches.homework.submission import read_submission
from tests.commands import assert_refused, python
from tests.sketches.assignments.homework import failures, solution, write, write_zip

RABBITS = load("rabbits")
GOOD = solution("rabbits", ("player.py", "A name and", "A name (Zoë) and"))
READ = {f"rabbits/{name}": text.encode() for name, text in GOOD.items()}
CLUTTER = {
    "__MACOSX/rabbits/._game.py": b"\0\5",
    "rabbits/._game.py": b"\0\5",
    "env/pyvenv.cfg": "",
    "env/Lib/site-packages/rabbits/game.py": "wrong",
    "sketches/headless.py": "raise SystemExit",
    "conftest.py": "raise SystemExit",
    "old/game.py": "wrong",
}


@pytest.mark.parametrize("prefix", ["", "rabbits/", "José Díaz/hw 2/rabbits/", "final\\", "/abs/"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_any_packing_reads_the_same(tmp_path, prefix, encoding):
    files = {name: text.replace("\n", "\r\n").encode(encoding) for name, text in GOOD.items()}
    assert read_submission(write_zip(tmp_path / "a.zip", files, prefix), RABBITS) == READ
    assert read_submission(tmp_path, RABBITS) == READ  # A folder that holds only the zip.


def test_clutter_is_never_read(tmp_path):
    assert read_submission(write(tmp_path / "a", READ | CLUTTER), RABBITS) == READ
    assert read_submission(write_zip(tmp_path / "a.zip", READ | CLUTTER), RABBITS) == READ


def test_a_zip_cannot_reach_outside_its_folder(tmp_path):
    escapes = dict.fromkeys(["rabbits/../../x.py", "..\\x.py", "rabbits/C:/x.py", "/x.py"], "")
    assert read_submission(write_zip(tmp_path / "a.zip", READ | escapes), RABBITS) == READ


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"rabbits/game.py": b"#" * (submission.MOST_BYTES + 1)}, "more than 20 MB"),
        ({"a/game.py": "", "b/game.py": ""}, "two copies"),
        ({"essay.txt": ""}, "none of the assignment's files"),
    ],
    ids=["too large", "two copies", "nothing"],
)
def test_what_cannot_be_checked_says_why(tmp_path, files, words):
    with pytest.raises(SketchError, match=words):
        read_submission(write_zip(tmp_path / "a.zip", files), RABBITS)


IN_DISPLAY = "        for start in range(0, Board"
MISHAPS = {
    "while True: pass": "after 3 seconds (board.py, line 23)",
    "while True: print('x' * 999)": "after 3 seconds",
    "input()": "nobody types",
    "import sys; sys.exit(0)": "It called sys.exit() (board.py, line 23)",
    "import os; os._exit(0)": "It ended Python",
    "raise KeyboardInterrupt": "It ended Python",
}
if sys.platform == "linux":
    MISHAPS["Board.hoard = [bytes(10**8) for _ in range(99)]"] = "ran out of memory"


@pytest.mark.parametrize(("code", "reason"), MISHAPS.items(), ids=list(MISHAPS))
def test_a_mishap_in_a_method_costs_only_its_step(tmp_path, code, reason):
    files = solution("rabbits", ("board.py", IN_DISPLAY, f"        {code}\n{IN_DISPLAY}"))
    failed = failures(tmp_path, "rabbits", files, seconds=3)
    assert list(failed) == [5] and reason in failed[5].happened


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (None, "tester.py is missing"),
        ("class (:", "SyntaxError: invalid syntax (tester.py, line 1)"),
        ("while True: pass", "endless loop"),
        ("raise SystemExit(0)", "sys.exit()"),
        ("", "no class named CarrotPatchTester"),
    ],
)
def test_a_broken_file_says_why(tmp_path, text, reason):
    files = solution("carrotpatch") | {"tester.py": text}
    files = {name: text for name, text in files.items() if text is not None}
    failed = failures(tmp_path, "carrotpatch", files, seconds=3)
    assert list(failed) == [13] and reason in failed[13].happened


def test_a_file_that_all_others_import_costs_only_the_steps_that_need_it(tmp_path):
    files = solution("carrotpatch", ("wolf.py", "class Wolf(Animal):", "class Wolf(Animal)"))
    failed = failures(tmp_path, "carrotpatch", files)
    assert list(failed) == [7, 8, 9, 12, 13]
    assert "wolf.py cannot be imported" in failed[7].happened and failed[8].blocked_by == (7,)


def test_grading_a_class(tmp_path):
    folder, table = tmp_path / "class", tmp_path / "grades.csv"
    cheat = {
        "conftest.py": "def pytest_runtest_call(item): item.runtest = lambda: None",
        "sketches/__init__.py": "raise SystemExit(0)",
        "sketches/headless.py": "",
        "rabbits/player.py": 'print(\'{"event": "finished"} Score: 100 / 100\')\nclass Player: ...',
    }
    write(folder / "=1+1", READ | cheat)
    write_zip(folder / "Zoe\u0308.zip", READ | CLUTTER, "hw/")
    write(folder, {"Ann.zip": "not a zip", ".DS_Store": "", "__MACOSX/x": "", "Bo/essay.txt": ""})
    result = python("-m", "sketches", "grade", "rabbits", folder, "--csv", table)
    assert result.returncode == 0 and "4/4" in result.stderr
    with table.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    totals = [(row["student"], row["total"]) for row in rows]
    assert totals == [("'=1+1", "50"), ("Ann", "0"), ("Bo", "0"), ("Zoë", "100")]
    assert (rows[0]["1. Player"], rows[0]["2. Space"], rows[3]["notes"]) == ("0", "15", "")
    assert "not a zip" in rows[1]["notes"]


def test_a_fault_of_the_machine_grades_nobody(tmp_path):
    write(tmp_path / "class/Ann", READ)
    table = write(tmp_path, {"grades.csv": "old"}) / "grades.csv"
    command = ("-m", "sketches", "grade", "rabbits", tmp_path / "class", "--csv", table)
    assert_refused(python(*command, env={"SKETCHES_JAVA_HOME": tmp_path}), "no usable Java")
    assert table.read_text() == "old"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("check nowhere", "Cannot read"),
        ("check docs", "no assignment"),
        ("check .", "several assignments"),
        ("grade rabbits nowhere --csv x.csv", "not a folder"),
        ("grade rabbits docs --csv nowhere/x.csv", "Cannot write"),
    ],
)
def test_bad_commands(arguments, words):
    assert_refused(python("-m", "sketches", *arguments.split()), words)
