"""The teacher has the last word, and never loses it."""

import csv
import io
import json
import re
import shutil
import zipfile

import pytest

from sketches import SketchError
from sketches.homework.model.results import Failure, Outcome, Result
from sketches.teacher.authoring import assignment_folder, proof
from sketches.teacher.lms.download import Download
from sketches.teacher.lms.student import Student
from sketches.teacher.marking.desk import Desk
from sketches.teacher.marking.graded_class import GradedClass
from sketches.teacher.marking.marks import Adjustment, Comment, Marks, Pin
from sketches.teacher.marking.row import Row
from sketches.teacher.marking.storage import out_folder
from tests.commands import ROOT, assert_refused, python
from tests.sketches.homework_tools import edited, fish_tank, ours, write
from tests.sketches.teacher.classes import GRADEBOOKS, RED, RIGHT, ZIP
from tests.sketches.teacher.desks import Marker
from tests.sketches.teacher.test_grade import contents, table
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


GRADE = ["grade", "hw", "class", "--out", "out", "--gradebook", "export.csv"]


def grade(home, status=0):
    result = python("-m", "sketches", *GRADE, cwd=home)
    assert result.returncode == status, result.stderr
    return result.stdout + result.stderr


def totals(home):
    return {row["student"]: (row["total"], row["status"]) for row in table(home / "out/grades.csv")}


def test_nothing_is_uploaded_until_a_manual_step_is_marked(graded_once):
    assert set(totals(graded_once).values()) == {("", "needs your marks")}
    assert len((graded_once / "out/upload.csv").read_text("utf-8").splitlines()) == 2
    rows = table(graded_once / "out/marks.csv")
    assert list(rows[0]) == [
        *MARKS.splitlines()[0].split(","),
        "comments with points",
        "row version",
    ]
    assert [list(row.values())[:-1] for row in rows] == [
        [*student, *[""] * 6] for student in (("díazzoë", "102"), ("leeann", "101"))
    ]


def test_check_and_gradescope_show_a_manual_step_as_such(graded_once):
    arguments = ("check", "out/sources/leeann_101", "--assignment", "hw", "--json", "r.json")
    result = python("-m", "sketches", *arguments, cwd=graded_once)
    assert result.returncode == 0 and "Marked by hand, for 25 more points" in result.stdout
    last = json.loads((graded_once / "r.json").read_text())["tests"][-1]
    assert last["name"] == "Style" and "score" not in last


@pytest.mark.parametrize("saved", ["as exported", "by a German Excel", "as Unicode text"])
def test_marks_reach_every_output(home, saved):
    content = SAVED[saved](MARKS)
    write(home, {"out/marks.csv": content})
    output = grade(home)
    assert "(0 checked anew)" in output and "Zoë Díaz, 2. Drawing: 30.5" in output
    assert totals(home) == {"díazzoë": ("81.45", "look"), "leeann": ("128", "ok")}
    assert (home / "out/upload.csv").read_text("utf-8").endswith(",A,81.45\n")
    page = (home / "out/feedback/díazzoë_102.html").read_text("utf-8")
    assert (
        "81.45 / 125" in page
        and "Red, not &#34;orange&#34; &lt;b&gt;" in page
        and "off 10%" in page
    )


@pytest.mark.long
def test_marks_survive_a_changed_check_a_new_step_a_late_student_and_changed_work(home):
    write(home, {"out/marks.csv": SAVED["by Excel"](MARKS.replace("comment", "comment,mine"))})
    grade(home)
    before = list(csv.reader(io.StringIO((home / "out/marks.csv").read_text("utf-8-sig"))))
    toml = (home / "hw/assignment.toml").read_text()
    bonus = STYLE.replace("style", "bonus").replace("Style", "Bonus").replace("25", "0")
    write(home / "hw", edited(fish_tank(), ("checks.py", "step(10)", "step(9)")))
    write(home / "hw", {"assignment.toml": toml.replace(STYLE, bonus + STYLE)})
    write(home / "class", {"王伟_LATE_103_3_fish.py": RIGHT, "díazzoë_102_2_fish.py": RIGHT})
    assert re.search("Zoë Díaz: .*The work has changed since it was marked", grade(home))
    after = list(csv.reader(io.StringIO((home / "out/marks.csv").read_text("utf-8-sig"))))
    assert [row[2:4] + row[5:8] for row in after[:3]] == [row[2:4] + row[5:8] for row in before]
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
        ("leeann,101", "wubo,101", "A3"),
        ("leeann,101", "leeann,110", "A3"),
    ],
)
def test_a_bad_value_names_its_cell_and_changes_nothing(home, old, new, cell):
    write(home, {"out/marks.csv": MARKS.replace(old, new)})
    before = contents(home)
    assert f"marks.csv, cell {cell}: " in grade(home, status=1) and contents(home) == before


def test_marks_follow_a_student_whose_name_has_changed(home):
    write(home, {"out/marks.csv": MARKS})
    (home / "class/leeann_101_1_fish.py").rename(home / "class/smithann_101_1_fish.py")
    write(home, {"export.csv": (home / "export.csv").read_text("utf-8").replace("Lee", "Smith")})
    assert "Ann Smith: They have the marks of leeann" in grade(home)
    assert '"Smith, Ann",101,0071,ann,A,128' in (home / "out/upload.csv").read_text("utf-8")


def test_the_marks_of_a_student_who_has_left_are_kept(home):
    write(home, {"out/marks.csv": MARKS})
    (home / "class/leeann_101_1_fish.py").unlink()
    assert "leeann: They have marks, but are not in this download" in grade(home)
    (home / "out/marks.csv").unlink()
    write(home / "class", WORK)
    grade(home)
    assert totals(home)["leeann"] == ("128", "ok")


@pytest.mark.parametrize("release", [None, "b2fd68b", "ee04c37", "04c07c3"])
def test_another_assignment_is_refused_and_changes_nothing(home, release):
    if release:
        shutil.rmtree(home / "out")
        shutil.unpack_archive(ROOT / f"tests/promises/{release}/graded.zip", home)
    toml = home / "hw/assignment.toml"
    toml.write_text(toml.read_text().replace("Fish Tank", "Fish Tank 2"))
    before = contents(home / "out")
    result = python("-m", "sketches", *GRADE[:5], cwd=home)
    assert_refused(result, "another assignment, 'Fish Tank'")
    assert contents(home / "out") == before


def test_a_regrade_says_what_moved_and_which_marks_are_out_of_date(home):
    write(home, {"out/marks.csv": MARKS})
    grade(home)
    toml = (home / "hw/assignment.toml").read_text()
    write(home, {"hw/assignment.toml": toml.replace("= 40", "= 35").replace("= 60", "= 65")})
    output = grade(home)
    assert "Went down since the last run:\n  Zoë Díaz, from 81.45 to 76.95" in output
    assert "Went up" not in output
    stale = "for '2. Drawing' when the checks gave 0 out of 60. They now give 0 out of 65."
    assert stale in output and stale in grade(home)
    assert totals(home) == {"díazzoë": ("76.95", "look"), "leeann": ("128", "ok")}
    assert stale not in (home / "out/feedback/díazzoë_102.html").read_text("utf-8")


@pytest.mark.parametrize("call", ["os.fsync", "pathlib.Path.replace"])
def test_marks_survive_a_kill_while_their_file_is_written(home, call):
    write(home, {"out/marks.csv": MARKS, "class/wubo_103_1_fish.py": RIGHT})
    code = f"""
import os, pathlib, sys
from sketches.cli.main import main
usual = {call}
def killed(*arguments):
    if any(pathlib.Path("out").glob(".saving-*")):
        os._exit(9)
    return usual(*arguments)
{call} = killed
main()"""
    assert python("-c", code, *GRADE, cwd=home).returncode == 9
    assert (home / "out/marks.csv").read_text("utf-8") == MARKS
    grade(home)
    assert totals(home)["díazzoë"][0] == "81.45" and not (home / "out/replaced").exists()


@pytest.mark.parametrize(("mark", "total"), [(60, 95), (57, 95), (20, 60)])
def test_a_program_that_does_not_run_is_capped_and_not_fined(tank_suite, mark, total):
    assignment = tank_suite.assignment
    outcome = Outcome([Result(step) for step in assignment.steps], run_failure=Failure("No main."))
    row = Row(assignment, None, "ann", Marks({"draw": mark}), outcome=outcome)
    assert row.total == total


@pytest.mark.parametrize("written", ["-10% +3", "-10% and +3"])
def test_two_adjustments_are_saved_so_that_no_spreadsheet_adds_them(tmp_path, written):
    marks = marks_of(tmp_path, Student("ann"), f"student,adjust\nann,{written}\n")
    assert marks.adjust == Adjustment(-10, 3)
    assert table(tmp_path / "marks.csv")[0]["adjust"] == "'-10% +3"


def test_canvas_gets_feedback_of_the_kind_that_it_will_name_it_as(home):
    write(home, {"out/marks.csv": f"{MARKS}wubo,103,,,5,,\n", "class/wubo_103_7_hw.zip": ZIP})
    grade(home)
    with zipfile.ZipFile(home / "out/feedback.zip") as archive:
        names = ["102_2_feedback.py", "101_1_feedback.py", "103_7_feedback.zip"]
        assert archive.namelist() == [f"feedback_{name}" for name in names]
        text, _, packed = map(archive.read, archive.namelist())
    assert all(line.startswith("#") for line in text.decode().splitlines() if line)
    for words in ("for Zoë Díaz", "81.45 / 125", "took off 10%", '"orange" <b>', "Look at"):
        assert words in text.decode()
    assert b"105 / 125" in zipfile.ZipFile(io.BytesIO(packed)).read("feedback.html")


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
    assert totals(tmp_path) == {"díazzoë": ("40", "look"), "leeann": ("100", "ok")}
    assert b"55,by hand" in (tmp_path / "out/replaced/1/grades.csv").read_bytes()


def test_a_folder_of_ee04c37_is_taken_up_with_its_marks(tmp_path):
    shutil.unpack_archive(ROOT / "tests/promises/ee04c37/graded.zip", tmp_path)
    marks = table(tmp_path / "out/marks.csv")
    assert_refused(python("-m", "sketches", "review", "out", cwd=tmp_path), "older release")
    grade(tmp_path)
    assert totals(tmp_path) == {"díazzoë": ("81.45", "look"), "leeann": ("128", "ok")}
    for before, after in zip(marks, table(tmp_path / "out/marks.csv"), strict=True):
        assert before.items() <= after.items()
    assert [path.name for path in tmp_path.glob("out/replaced/*/*")] == [".results"]


@pytest.mark.parametrize("loses_marks_csv", [False, True])
@pytest.mark.parametrize("command", ["review", "grade"])
def test_a_folder_of_04c07c3_has_every_mark_pin_and_look(tmp_path, command, loses_marks_csv):
    """Zoë's last mark is in the journal alone. Ann has a clash, and Di has handed in again."""
    shutil.unpack_archive(ROOT / "tests/promises/04c07c3/graded.zip", tmp_path)
    before = table(tmp_path / "out/grades.csv")
    if loses_marks_csv:
        (tmp_path / "out/marks.csv").unlink()
    output = grade(tmp_path) if command == "grade" else Marker(tmp_path / "out") and ""
    after = table(tmp_path / "out/grades.csv")
    assert "Went" not in output and "Taken in" not in output
    blank = {"notes": "", "status": ""}
    assert [row | blank for row in after] == [row | blank for row in before]
    # Only pictures count against Zoë. That gives `look` once her work is graded again.
    zoes = "look" if command == "grade" else "ok"
    assert [row["status"] for row in after] == [zoes, "look", "look", "ok"]
    assert "'-1'" in after[1]["notes"] and "work has changed" in after[2]["notes"]
    page = (tmp_path / "out/feedback/díazzoë_102.html").read_text("utf-8")
    assert "<q><b>-2</b> <bdi>Name the colour" in page and "81.45 / 125" in page
    assert [path.name for path in tmp_path.glob("out/replaced/*/*")] == [".results"]


def marks_of(tmp_path, student, content):
    write(tmp_path, {"marks.csv": content})
    suite, desk = ours("rabbits").suite, Desk(tmp_path)
    row = Row(suite.assignment, student, "page")
    with desk.grading(suite.assignment, [student]):
        desk.finish(GradedClass(suite, Download("plain", [student], []), None, [row]))
    return row.marks


@pytest.mark.parametrize(
    ("student", "written"),
    [
        (Student("Ann O'Neil", "7"), "Ann O\N{RIGHT SINGLE QUOTATION MARK}Neil,7"),
        (Student("0412345", "0412345"), "412345,412345"),
        (Student("0412345"), "412345,"),
        (Student("Bo Nguyễn", "123456789012"), "Bo Nguy?n,1.23457E+11"),
    ],
)
def test_a_name_or_an_id_that_a_spreadsheet_has_changed(tmp_path, student, written):
    assert marks_of(tmp_path, student, f"student,id,adjust\n{written},-10%").adjusted(100) == 90


@pytest.mark.parametrize(
    ("encoding", "comment"),
    [
        ("cp1250", "Dobře, ale chybí řádek ť"),
        ("cp1251", "Хорошо"),
        ("gbk", "很好，亐但是少了一行"),  # noqa: RUF001
        ("mac_roman", "Très bien, ça"),
        ("cp1252", "Très bien"),
    ],
)
def test_a_comment_in_an_unknown_encoding_is_never_guessed(tmp_path, encoding, comment):
    content = f'student,id,comment\nann,7,"{comment}"\n'.encode(encoding)
    with pytest.raises(SketchError, match=r"(?s)cell C2: .*save as CSV UTF-8"):
        marks_of(tmp_path, Student("ann", "7"), content)


def test_each_form_of_a_mark(tmp_path):
    content = (
        "student,1. Player,adjust,comment,comments with points\n"
        "ann,2.125,'-10% +3,'- a list,\"[-2 in a b.py, line 3] Use [x]\n[+0] Good\"\n"
    )
    marks = marks_of(tmp_path, Student("ann"), content)
    assert (marks.points, marks.adjust, marks.comment) == ({"player": 2.125}, (-10, 3), "- a list")
    pinned = Comment(Adjustment(0, -2), "Use [x]", (Pin("a b.py", 3),))
    assert marks.comments == [pinned, Comment(Adjustment(), "Good")]
    assert marks.adjusted(102) == 93
