"""Grade a class: each layout, our own failures, and being stopped."""

import csv
import errno
import os
import random
import signal
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import psutil
import pytest

from sketches.cli import main
from sketches.homework.running.walls.room import Room
from tests.commands import assert_refused, environment, python, wait_for
from tests.sketches.homework_tools import write, write_zip, zipped
from tests.sketches.teacher.classes import DOWNLOADS, GRADEBOOKS, RED, RIGHT, ZIP


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("out")


@pytest.fixture
def grade(tank, tank_suite, monkeypatch, capsys):
    """Run the command in this process, and return (status, output)."""

    def grade(*arguments):
        monkeypatch.setattr(sys, "argv", ["sketches", "grade", str(tank), *map(str, arguments)])
        try:
            status = main.main()
        except SystemExit as request:
            status = request.code
        return status, capsys.readouterr().out

    return grade


@pytest.fixture
def keeping_results(monkeypatch):
    """Let the classes of many tests share their few results."""
    monkeypatch.setattr("sketches.teacher.marking.storage.store.Store.drop_unused", lambda *_: None)


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.mark.parametrize("is_zipped", [False, True], ids=["unpacked", "zipped"])
@pytest.mark.parametrize("layout", DOWNLOADS)
def test_each_layout(tmp_path, grade, out, keeping_results, layout, is_zipped):
    files, rows = DOWNLOADS[layout]
    path = write_zip(tmp_path / "a.zip", files) if is_zipped else write(tmp_path / "a", files)
    status, output = grade(path, "--out", out)
    assert status == 0 and f"Layout: {layout.partition(',')[0]}." in output
    found = table(out / "grades.csv")
    assert [(row["student"], row["id"], row["late"], row["total"]) for row in found] == rows
    assert list(found[0])[2:8] == ["2. Drawing", "total", "notes", "id", "late", "status"]


def test_moodle_from_download_to_upload(tmp_path, grade, out, keeping_results):
    path = write_zip(tmp_path / "a.zip", DOWNLOADS["Moodle"][0] | {"stray.pdf": ""})
    write(tmp_path, {"export.csv": GRADEBOOKS["Moodle"].format("", "", "")})
    status, output = grade(path, "--out", out, "--gradebook", tmp_path / "export.csv")
    assert status == 0 and "\n  stray.pdf: " in output and "\n  Di Ra: " in output
    write(tmp_path, {"wanted.csv": GRADEBOOKS["Moodle"].format(20, 8, 20)})
    assert table(out / "upload.csv") == table(tmp_path / "wanted.csv")
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        page = archive.read("Zoë Díaz_102_assignsubmission_file_/feedback.html")
    assert page == (out / "feedback/Zoë_Díaz_102.html").read_bytes() and b"40 / 100" in page
    tank = out / "sources/Ann_Lee_101/fishtank/tank.py"  # She handed in fish.py alone.
    assert python("-m", "sketches", "snap", tank, tmp_path / "a.png").returncode == 0


def test_choices_are_graded_at_their_best_and_listed(tmp_path, grade, out, keeping_results):
    lzma = bytearray(zipped({"fish.py": RIGHT}, method=zipfile.ZIP_LZMA))
    lzma[50:90] = bytes(range(40))
    files = {
        "=1+1/a.zip": zipped({"fish.py": RED}),
        "=1+1/b.zip": ZIP,
        "Bo.zip": bytes(lzma),
        "Cy/work.7z": "",
        "di.py": RIGHT,
        "Ed/a.zip": zipped({"fish.py": f"import nowhere\n{RIGHT}"}),
        "Ed/b.zip": zipped({"fish.py": RED}),
    }
    status, output = grade(write(tmp_path, files), "--out", out)
    assert "2 of 5 could not be graded" in status
    assert [(r["student"], r["total"], r["status"]) for r in table(out / "grades.csv")] == [
        ("'=1+1", "100", "best of several"),
        ("Bo", "0", "no work found"),
        ("Cy", "", "not graded"),
        ("di.py", "", "not graded"),
        ("Ed", "95", "look"),
    ]
    assert len(output.partition("Look at these:\n")[2].splitlines()) == 5


def _no_room(*arguments, **options):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("fault", ["temporary folder", "folder", "worker", "killed", "full"])
def test_our_failure_is_an_empty_total_and_never_a_zero(tmp_path, grade, monkeypatch, fault):
    code = {
        "killed": "import os; os.kill(os.getpid(), 9)",
        "full": f"raise OSError({errno.ENOSPC}, 'No space')",
    }
    if fault == "killed" and sys.platform == "win32":
        code[fault] = code["full"]  # Windows has no killer of processes that use much memory.
    folder = write(
        tmp_path / "class", {"Ann/fish.py": RIGHT.replace("self.x += 2", code.get(fault, ""))}
    )
    if fault == "temporary folder":
        monkeypatch.setattr(tempfile, "mkdtemp", _no_room)
    elif fault == "folder":
        scan = os.scandir
        monkeypatch.setattr("os.scandir", lambda p: _no_room() if "Ann" in str(p) else scan(p))
    elif fault == "worker":
        usual, broken = Room.variables, {"JAVA_TOOL_OPTIONS": "-XX:+NoSuchOption"}
        monkeypatch.setattr(Room, "variables", lambda room: usual(room) | broken)
    status, output = grade(folder, "--csv", tmp_path / "grades.csv")
    [row] = table(tmp_path / "grades.csv")
    assert (row["total"], row["1. Swimming"], row["status"]) == ("", "", "not graded")
    assert (
        "1 of 1 could not be graded" in status and "Fix:" in row["notes"] and row["notes"] in output
    )


def test_a_machine_with_no_java_writes_nothing(tmp_path, tank):
    write(tmp_path, {"class/Ann/fish.py": RIGHT, "grades.csv": "old"})
    command = ("-m", "sketches", "grade", tank, "class", "--csv", "grades.csv")
    result = python(*command, cwd=tmp_path, env={"SKETCHES_JAVA_HOME": tmp_path})
    assert_refused(result, "no usable Java")
    assert (tmp_path / "grades.csv").read_text() == "old"


def start_grading(*arguments):
    command = [sys.executable, "-m", "sketches", "grade", *map(str, arguments)]
    return psutil.Popen(command, env=environment(), stdout=subprocess.PIPE, stderr=subprocess.PIPE)


@pytest.mark.long
def test_a_killed_run_ends_with_the_files_of_an_unbroken_one(tmp_path, tank, grade):
    works = {"Ann": RIGHT, "Bo": RED, "Cy": RIGHT.replace("+= 2", "= self.processing.random(9)")}
    folder = write(tmp_path / "class", {f"{name}/fish.py": text for name, text in works.items()})
    assert grade(folder, "--out", tmp_path / "whole")[0] == 0
    stopped = tmp_path / "stopped"
    least = random.Random(3).randrange(3, 8)
    with start_grading(tank, folder, "--out", stopped, "--jobs", 1) as grader:
        wait_for(lambda: len(list(stopped.rglob("*.*"))) > least, "some files")
        grader.kill()
    status, output = grade(folder, "--out", stopped)
    assert status == 0 and "(3 checked anew)" not in output
    store = {Path("class.sqlite"): b""}  # It has the time of the run.
    assert contents(stopped) | store == contents(tmp_path / "whole") | store

    write(folder, {"Ann/fish.py": RED})
    (folder / "Cy/fish.py").rename(folder / "Cy/essay.txt")
    write(stopped, {"sources/Cy/my notes.txt": "mine"})
    assert "(0 checked anew)" in grade(folder, "--out", stopped)[1]
    assert [row["total"] for row in table(stopped / "grades.csv")] == ["40", "40", "0"]
    assert [path.name for path in (stopped / "sources/Cy").iterdir()] == ["my notes.txt"]


STOPS = {"killed": psutil.Popen.kill}
if sys.platform != "win32":
    STOPS["Ctrl+C"] = lambda grader: grader.send_signal(signal.SIGINT)


@pytest.mark.parametrize("how", STOPS)
def test_no_worker_outlives_the_grader(tmp_path, tank, tank_suite, monkeypatch, how):
    """The student's code holds Python's lock, so that no thread of the worker can run."""
    stuck = "open('stuck', 'w'); sum(range(10**15))"
    write(tmp_path, {"class/Ann/fish.py": RIGHT.replace("self.x += 2", stuck), "temp/a": ""})
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))
    with start_grading(tank, tmp_path / "class", "--out", tmp_path / "out") as grader:
        wait_for(lambda: list(tmp_path.rglob("stuck")), "the student's loop")
        children = [
            one for one in grader.children(recursive=True) if "startup" not in str(one.cmdline())
        ]
        STOPS[how](grader)
        assert b"Traceback" not in grader.communicate(timeout=20)[1]

    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert len(children) >= 2
    wait_for(lambda: all(map(is_gone, children)), "the workers to end", seconds=10)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("nowhere --csv x.csv", "Cannot read"),
        ("class --csv nowhere/x.csv", "Cannot write"),
        ("class", "nowhere to write"),
        ("class --csv x.csv --gradebook e.csv", "add --out"),
        ("class --out o --column A", "add --gradebook"),
        ("class --out class", "the download itself"),
        ("class --out mine", "no run of `grade` wrote it"),
        ("class --out o --gradebook o/upload.csv", "would be replaced"),
        ("class/Ann --out o", "in no student's folder"),
        ("mine/grades.csv --out o", "not a folder, or a zip"),
        ("mine --out o", "no submissions"),
        ("downloads --out o", "give that zip itself"),
    ],
)
def test_bad_commands(tmp_path, grade, monkeypatch, arguments, words):
    monkeypatch.chdir(write(tmp_path, {"class/Ann/fish.py": RIGHT, "mine/grades.csv": "mine"}))
    write(tmp_path, {"downloads/a.zip": zipped(DOWNLOADS["Canvas"][0])})
    before = contents(tmp_path)
    status, _ = grade(*arguments.split())
    assert words in status and "Fix:" in status and contents(tmp_path) == before
