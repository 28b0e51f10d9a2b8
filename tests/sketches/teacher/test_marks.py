"""The teacher has the last word, and never loses it."""

import csv
import io
import json
import random
import shutil
import time

import pytest

from sketches.teacher.authoring import assignment_folder, proof
from sketches.teacher.lms.student import Student
from sketches.teacher.marking import out_folder
from sketches.teacher.marking.marks import MarksFile
from tests.commands import ROOT, python
from tests.sketches.homework_tools import edited, fish_tank, ours, write
from tests.sketches.teacher.classes import GRADEBOOKS, RED, RIGHT
from tests.sketches.teacher.test_grade import contents, start_grading, table
from tests.sketches.teacher.test_gradebook import SAVED

STYLE = '\n[[step]]\nid = "style"\ntitle = "Style"\npoints = 25\nmanual = true\n'
WORK = {"leeann_101_1_fish.py": RIGHT, "díazzoë_102_2_fish.py": RED}
MARKS = """\
student,id,1. Swimming,2. Drawing,3. Style,adjust,comment
díazzoë,102,,30.5,20,-10%,"Red, not ""orange"" <b>"
leeann,101,,,25,+3,
"""


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marks")
    files = fish_tank()
    write(folder / "hw", files | {"assignment.toml": files["assignment.toml"] + STYLE})
    write(folder / "class", WORK)
    write(folder, {"export.csv": GRADEBOOKS["Canvas"].format("", "", "").replace("20.00", "125")})
    grade(folder)
    return folder


@pytest.fixture
def home(graded_once, tmp_path):
    return shutil.copytree(graded_once, tmp_path / "home")


def grade(home, status=0):
    command = (
        "-m",
        "sketches",
        "grade",
        "hw",
        "class",
        "--out",
        "out",
        "--gradebook",
        "export.csv",
    )
    result = python(*command, cwd=home)
    assert result.returncode == status, result.stderr
    return result.stdout + result.stderr


def totals(home):
    return {row["student"]: (row["total"], row["status"]) for row in table(home / "out/grades.csv")}


def test_nothing_is_uploaded_until_a_manual_step_is_marked(graded_once):
    assert set(totals(graded_once).values()) == {("", "needs your marks")}
    assert len((graded_once / "out/upload.csv").read_text("utf-8").splitlines()) == 2
    header = MARKS.splitlines()[0]
    written = (graded_once / "out/marks.csv").read_text("utf-8-sig").splitlines()
    assert written == [header, "díazzoë,102,,,,,", "leeann,101,,,,,"]


def test_check_and_gradescope_show_a_manual_step_as_such(graded_once):
    arguments = ("check", "out/sources/leeann_101", "--assignment", "hw", "--json", "r.json")
    result = python("-m", "sketches", *arguments, cwd=graded_once)
    assert result.returncode == 0 and "Marked by hand, for 25 more points" in result.stdout
    last = json.loads((graded_once / "r.json").read_text())["tests"][-1]
    assert last["name"] == "Style" and "score" not in last


@pytest.mark.parametrize("saved", ["as exported", "by a German Excel", "as Unicode text"])
def test_marks_reach_every_output_and_the_file_is_left_alone(home, saved):
    content = SAVED[saved](MARKS)
    write(home, {"out/marks.csv": content})
    assert "(0 checked anew)" in grade(home)
    assert totals(home) == {"díazzoë": ("81.45", "ok"), "leeann": ("128", "ok")}
    assert (home / "out/upload.csv").read_text("utf-8").endswith(",A,81.45\n")
    page = (home / "out/feedback/díazzoë_102.html").read_text("utf-8")
    assert (
        "81.45 / 125" in page and "Red, not &#34;orange&#34; &lt;b&gt;" in page and "-10%" in page
    )
    assert (home / "out/marks.csv").read_bytes() == content


def test_marks_survive_a_changed_check_a_new_step_a_late_student_and_changed_work(home):
    write(home, {"out/marks.csv": SAVED["by Excel"](MARKS.replace("comment", "comment,mine"))})
    grade(home)
    before = list(csv.reader(io.StringIO((home / "out/marks.csv").read_text("cp1252"))))
    toml = (home / "hw/assignment.toml").read_text()
    bonus = STYLE.replace("style", "bonus").replace("Style", "Bonus").replace("25", "0")
    write(home / "hw", edited(fish_tank(), ("checks.py", "step(10)", "step(9)")))
    write(home / "hw", {"assignment.toml": toml.replace(STYLE, bonus + STYLE)})
    write(home / "class", {"王伟_LATE_103_3_fish.py": RIGHT, "díazzoë_102_2_fish.py": RIGHT})
    assert "díazzoë: The work has changed since it was marked" in grade(home)
    after = list(csv.reader(io.StringIO((home / "out/marks.csv").read_text("utf-8-sig"))))
    assert [row[: len(old)] for row, old in zip(after, before, strict=False)] == before
    assert (after[0][-1], after[-1][0]) == ("3. Bonus", "王伟")
    assert table(home / "out/grades.csv")[0]["4. Style"] == "20"
    assert "has changed" in grade(home)
    write(home, {"out/marks.csv": (home / "out/marks.csv").read_bytes().replace(b"30.5", b"")})
    assert "has changed" not in grade(home)


@pytest.mark.parametrize(
    ("old", "new", "cell"),
    [
        ("30.5", "thirty", "D2"),
        ("30.5", "61", "D2"),
        ("+3", "3 late", "F3"),
        ("3. Style", "3. Stile", "E1"),
        ("leeann,101", "díazzoë,102", "A3"),
    ],
)
def test_a_bad_value_names_its_cell_and_changes_nothing(home, old, new, cell):
    write(home, {"out/marks.csv": MARKS.replace(old, new)})
    before = contents(home)
    assert f"marks.csv, cell {cell}: " in grade(home, status=1) and contents(home) == before


def test_marks_for_nobody_are_kept_and_pointed_out(home):
    write(home, {"out/marks.csv": MARKS.replace("leeann,101", "wubo,101")})
    assert "wubo: Row 3 of marks.csv has marks, but is for nobody" in grade(home)
    assert totals(home)["leeann"][0] == "" and "wubo,101,,,25" in (
        home / "out/marks.csv"
    ).read_text("utf-8")


def test_marks_survive_a_kill_at_a_random_point(home):
    chance = random.Random(24)
    write(home, {"out/marks.csv": MARKS})
    for number in range(5):
        write(home / "class", {f"new{number}x_20{number}_1_fish.py": RIGHT})
        with start_grading(home / "hw", home / "class", "--out", home / "out") as grader:
            time.sleep(chance.uniform(0.2, 0.9))
            grader.kill()
        assert (home / "out/marks.csv").read_text("utf-8-sig").startswith(MARKS)
    grade(home)
    assert totals(home)["díazzoë"][0] == "81.45" and not (home / "out/replaced").exists()


def test_a_second_grader_is_refused(home):
    with out_folder.opened(home / "out"):
        assert "Another run of `grade`" in grade(home, status=1)


def test_an_output_that_the_teacher_changed_is_set_aside(home):
    write(home, {"out/grades.csv": "mine"})
    assert "replaced/1/grades.csv: You may have changed this" in grade(home)
    assert [path.read_text() for path in (home / "out/replaced").rglob("*.*")] == ["mine"]


def test_a_folder_of_b2fd68b_is_taken_up_and_nothing_in_it_is_lost(tmp_path):
    shutil.unpack_archive(ROOT / "tests/promises/b2fd68b/graded.zip", tmp_path)
    before = {
        data for path, data in contents(tmp_path / "out").items() if path.parts[0] != ".results"
    }
    proof.proved(assignment_folder.read(tmp_path / "hw"))
    grade(tmp_path)
    assert before <= set(contents(tmp_path / "out").values())
    assert totals(tmp_path) == {"díazzoë": ("40", "ok"), "leeann": ("100", "ok")}
    assert b"55,by hand" in (tmp_path / "out/replaced/1/grades.csv").read_bytes()


def test_a_folder_of_ee04c37_is_taken_up_with_its_marks(tmp_path):
    shutil.unpack_archive(ROOT / "tests/promises/ee04c37/graded.zip", tmp_path)
    marks = table(tmp_path / "out/marks.csv")
    grade(tmp_path)
    assert totals(tmp_path) == {"díazzoë": ("81.45", "ok"), "leeann": ("128", "ok")}
    assert table(tmp_path / "out/marks.csv") == marks
    assert not (tmp_path / "out/replaced").exists()


def test_an_apostrophe_that_a_spreadsheet_has_curled_still_names_the_student(tmp_path):
    file, ann = tmp_path / "marks.csv", Student("Ann O'Neil", "7")
    file.write_text("student,id,adjust\nAnn O\N{RIGHT SINGLE QUOTATION MARK}Neil,7,-2\n", "utf-8")
    assert MarksFile(file, ours("rabbits").assignment, [ann]).marks[ann].adjust == -2
