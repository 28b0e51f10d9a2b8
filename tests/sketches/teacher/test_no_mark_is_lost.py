"""Whatever happens to the files, the marks stay. Bob's checks give 60 and Cy's 40."""

import shutil

import pytest

from sketches import SketchError
from sketches.teacher.marking.marks import Pin
from tests.commands import assert_refused, python
from tests.sketches.homework_tools import write, write_zip
from tests.sketches.teacher.classes import RED, RIGHT
from tests.sketches.teacher.desks import CLASS, DRAW, SWIM, Marker, rows_of, totals, with_cell
from tests.sketches.teacher.desks import grade as grade_with

MARKED = {"Ann": 100, "Bob": 90, "Cy": 60}


@pytest.fixture
def grade(tank_suite, tmp_path):
    return lambda works=CLASS, out=tmp_path / "out": grade_with(out, tank_suite, works)


@pytest.fixture
def out(tmp_path, grade):
    grade()
    return tmp_path / "out"


@pytest.fixture
def marker(out):
    marker = Marker(out)
    marker.set("Bob", "step swim", "30")
    marker.set("Cy", "step draw", "20")
    return marker


@pytest.fixture(params=["grade", "a running review"])
def read_again(request, grade, marker):
    return grade if request.param == "grade" else marker.poll


def edit(path, *cell, start=None):
    path.write_bytes(with_cell(start or path.read_bytes(), *cell))


@pytest.mark.parametrize("new_name", ["../marks.csv", "week 3.csv"])
def test_a_renamed_or_moved_file(out, read_again, new_name):
    (out / "marks.csv").rename(out / new_name)
    read_again()
    assert totals(out) == MARKED and rows_of((out / "marks.csv").read_bytes())[1][SWIM] == "30"


def test_a_deleted_row_changes_nothing_and_an_emptied_cell_clears_a_mark(out, read_again):
    edit(out / "marks.csv", "Bob", None, "")
    read_again()
    assert totals(out) == MARKED
    edit(out / "marks.csv", "Bob", SWIM, "")
    read_again()
    assert totals(out) == MARKED | {"Bob": 60}


def test_a_slow_save_that_is_read_at_any_byte(out, marker):
    for mark, cut in enumerate(range(0, (out / "marks.csv").stat().st_size, 7), 21):
        content = with_cell((out / "marks.csv").read_bytes(), "Cy", DRAW, str(mark))
        with (out / "marks.csv").open("wb", buffering=0) as file:
            file.write(content[:cut])
            marker.poll()
            assert totals(out) == MARKED | {"Cy": 39 + mark}, content[:cut]
            file.write(content[cut:])
        marker.poll()
        assert totals(out) == MARKED | {"Cy": 40 + mark}, content[:cut]
        assert not marker.desk.warnings()


def test_two_assistants_copies_that_are_put_back_in_turn(out, grade):
    blank = (out / "marks.csv").read_bytes()
    for cell in [("Bob", SWIM, "30"), ("Cy", DRAW, "20"), ("Bob", SWIM, "30")]:
        edit(out / "marks.csv", *cell, start=blank)
        desk = grade()
    assert totals(out) == MARKED and not desk.taken and not desk.warnings()
    assert "earlier version" in str(desk.news)


def test_a_conflicted_copy_counts_once_and_can_be_undone(out, marker, read_again):
    copy = out / "marks (Sam's conflicted copy).csv"
    edit(copy, "Ann", "comments with points", "[-10%] Late", start=(out / "marks.csv").read_bytes())
    read_again()
    assert totals(out) == MARKED | {"Ann": 90}
    [name] = marker.row("Ann").marks.given
    marker.do("edit comment", "Ann", name=name, text="Very late", points="-20%")
    Marker(out)
    assert totals(out) == MARKED | {"Ann": 80}
    [change] = (c for c in marker.desk.markbook.ledger.changes.values() if c.file == copy.name)
    marker.do("undo", name=change.id)
    Marker(out)
    assert totals(out) == MARKED


def test_a_copy_with_no_versions_stops_the_run_until_it_is_merged(out, grade, marker):
    write(out, {"marks (old).csv": "student,id,adjust\nAnn,101,-5\n"})
    with pytest.raises(SketchError, match=r"marks \(old\).csv has marks"):
        grade()
    marker.merge((out / "marks (old).csv").rename(out.with_name("old.csv")))
    assert totals(out) == MARKED | {"Ann": 95}
    with pytest.raises(SketchError, match="table of grades"):
        marker.merge(out / "grades.csv")


def test_a_cell_that_is_cleared_after_review_was_killed(out, marker):
    edit(out / "marks.csv", "Bob", SWIM, "")
    Marker(out)
    assert totals(out) == MARKED | {"Bob": 60} and (out / "feedback/Bob.html").exists()


def test_undo_outlives_a_restart_and_reaches_a_student_who_has_left(out, marker, grade):
    assert "not in this download" in str(
        grade({"Ann": CLASS["Ann"], "Bob": CLASS["Bob"]}).warnings()
    )
    Marker(out).do("undo", "Ann")
    grade()
    assert totals(out) == MARKED | {"Cy": 40}


def test_marks_are_not_left_behind_when_one_student_leaves_as_another_joins(out, marker, grade):
    works = {"Ann": CLASS["Ann"], "Bob": CLASS["Bob"], "Di": CLASS["Cy"]}
    with pytest.raises(SketchError, match="'Cy' has marks, and has left as 'Di' joins"):
        grade(works)
    (out / "marks.csv").write_bytes((out / "marks.csv").read_bytes().replace(b"Cy,103", b"Di,104"))
    grade(works)
    assert totals(out) == {"Ann": 100, "Bob": 90, "Di": 60}


@pytest.mark.parametrize("separator", ",;")
def test_a_title_above_and_a_row_of_totals_below(out, read_again, separator):
    text = with_cell((out / "marks.csv").read_bytes(), "Ann", "adjust", "-5").decode("utf-8-sig")
    write(out, {"marks.csv": f"Week 3\r\n\r\n{text}Total,,130,180\r\n".replace(",", separator)})
    read_again()
    lines = (out / "marks.csv").read_text("utf-8-sig").splitlines()
    assert totals(out) == MARKED | {"Ann": 95} and lines[0] == "Week 3" and "130" in lines[-1]


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_name_that_the_locale_cannot_spell(tank, tank_suite, tmp_path, is_zipped):
    files = {"Müller/fish.py": RIGHT}
    download = write_zip(tmp_path / "a.zip", files) if is_zipped else write(tmp_path / "a", files)
    env = {"LC_ALL": "C", "PYTHONUTF8": 0, "PYTHONCOERCECLOCALE": 0}
    result = python("-m", "sketches", "grade", tank, download, "--out", tmp_path / "o", env=env)
    assert result.returncode == 0, result.stderr
    assert "100 / 100" in (tmp_path / "o/feedback/Müller.html").read_text("utf-8")


def test_a_folder_that_is_renamed_under_a_running_review(out, marker):
    out.rename(out.with_name("other"))
    with pytest.raises(SketchError, match="has been moved, renamed or deleted"):
        marker.poll()
    assert not out.exists()


@pytest.mark.parametrize("keeps_a_copy", [False, True])
def test_a_sync_tool_swaps_the_store(out, grade, keeps_a_copy):
    sams = shutil.copytree(out, out.with_name("sam"))
    Marker(sams, "Sam").set("Cy", "step draw", "20")
    grade(CLASS | {"Di": CLASS["Ann"]})
    marker = Marker(out)
    marker.set("Bob", "step swim", "30")
    if keeps_a_copy:
        (out / "class.sqlite").rename(out / "class (conflicted copy).sqlite")
    (sams / "class.sqlite").replace(out / "class.sqlite")
    if keeps_a_copy:
        marker = Marker(out)
    marker.poll()
    assert MARKED.items() <= totals(out).items()
    assert ("Di" in [row.stem for row in marker.desk.graded.rows]) == keeps_a_copy
    assert keeps_a_copy or "from before the last `grade`" in str(marker.desk.news)
    assert Marker(out).row("Bob").total == 90


def test_a_lost_store_is_made_again_from_marks_csv(out, marker, grade):
    (out / "class.sqlite").unlink()
    grade()
    assert totals(out) == MARKED


def test_a_row_that_comes_before_its_store_leaves_no_mark_of_its_own(out, marker):
    sams = shutil.copytree(out, out.with_name("sam"))
    sam = Marker(sams, "Sam")
    sam.set("Ann", "adjust", "-5")
    marker.merge(sams / "marks.csv")
    assert totals(out)["Ann"] == 95
    sam.do("undo", "Ann")
    marker.merge(sams)
    assert totals(out) == MARKED and not marker.desk.warnings()


def test_the_command_merges_in_any_order_and_names_both_sides_of_a_difference(out):
    copies = [shutil.copytree(out, out.with_name(name)) for name in ("Sam", "Kim")]
    for copy, mark in zip(copies, ("30", "35"), strict=True):
        marker = Marker(copy, copy.name)
        marker.set("Bob", "step swim", mark)
        marker.do("give comment", "Ann", "Cy", text="Late", points="-10%", is_for_all=True)
    other = shutil.copytree(out, out.with_name("other"))
    first = python("-m", "sketches", "merge", out, *copies).stdout
    assert "Taken in from Sam:\n  Bob, 1. Swimming: 30" in first
    assert "Bob: For '1. Swimming', the markers gave '30' (Sam, " in first and "'35' (Kim" in first
    assert "no new marks" in python("-m", "sketches", "merge", out, *copies, out).stdout
    python("-m", "sketches", "merge", other, copies[1] / "class.sqlite", copies[0])
    assert (other / "grades.csv").read_bytes() == (out / "grades.csv").read_bytes()
    assert totals(out) == {"Ann": 90, "Bob": 95, "Cy": 36}
    marker = Marker(out)
    assert marker.row("Bob").status == "look"
    marker.do("accept", "Bob")
    marker.merge(*copies)
    assert (marker.row("Bob").status, marker.row("Bob").total) == ("ok", 95)
    assert_refused(python("-m", "sketches", "merge", out, out.parent), "has no marks")


def test_a_pin_follows_its_line_or_is_unpinned(out, marker, grade):
    lines = RIGHT.split("\n")
    swims, fills = (
        1 + next(n for n, line in enumerate(lines) if text in line) for text in ("+= 2", ".fill(")
    )
    marker.do("give comment", "Ann", text="Name it", points="-2", place=Pin("fish.py", swims))
    [name] = marker.row("Ann").marks.given
    marker.do("give comment", "Ann", name=name, place=Pin("fish.py", fills))
    assert [pin.line for pin in marker.row("Ann").marks.comments[0].pins] == [swims, fills]
    grade(CLASS | {"Ann": ("", "# More.\n" * 5 + RED)})
    row = marker.row("Ann")
    assert row.marks.comments[0].pins == (Pin("fish.py", swims + 5),)
    assert (row.total, row.status) == (98, "look")


def test_full_points_by_hand_are_not_called_the_place_to_start(out, marker):
    assert "Start with" in (out / "feedback/Bob.html").read_text("utf-8")
    marker.set("Bob", "step swim", "40")
    assert "Start with" not in (out / "feedback/Bob.html").read_text("utf-8")


def test_a_file_that_a_spreadsheet_holds_keeps_no_mark_from_being_saved(out, marker, monkeypatch):
    def held(usual):
        def call(path, *args, **options):
            if (
                path.name in ("grades.csv", "marks.csv")
                and args[:1] not in [("rb",)]
                and options.get("mode") != "rb"
            ):
                raise PermissionError(13, "Access is denied")
            return usual(path, *args, **options)

        return call

    with monkeypatch.context() as patch:
        for name in ("open", "unlink"):
            patch.setattr(type(out), name, held(getattr(type(out), name)))
        marker.set("Ann", "adjust", "-5")
        with marker.desk.turn():
            notices = " ".join(marker.sitting.notices())
    assert "grades.csv: It is out of date" in notices and "marks.csv: Another program" in notices
    with marker.desk.turn():
        marker.desk.write_every_file()
    assert totals(out) == MARKED | {"Ann": 95} and not marker.desk.unwritten
    assert rows_of((out / "marks.csv").read_bytes())[0]["adjust"] == "-5"


@pytest.mark.parametrize(
    ("words", "total", "status"), [("a day late.", 90, "ok"), ("Late", 80, "look")]
)
def test_two_markers_late_penalties_count_once_or_are_pointed_out(out, words, total, status):
    sams = shutil.copytree(out, out.with_name("sam"))
    Marker(sams, "Sam").do("give comment", "Ann", text=words, points="-10%")
    marker = Marker(out)
    marker.do("give comment", "Ann", text="A day late", points="-10%")
    marker.merge(sams)
    assert (marker.row("Ann").total, marker.row("Ann").status) == (total, status)
    marker.do("accept", "Ann")
    assert marker.row("Ann").status == "ok"
