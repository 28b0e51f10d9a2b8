"""A system's own export comes back with one column filled, and nothing that could undo others."""

import codecs
import csv
import io
import re

import pytest

from sketches import SketchError
from sketches.homework.intake.listing import listed
from sketches.teacher.authoring import assignment_folder
from sketches.teacher.lms import download
from sketches.teacher.lms.gradebook import Gradebook
from tests.sketches.homework_tools import write
from tests.sketches.teacher.classes import DOWNLOADS, GRADEBOOKS

EMPTY = {system: text.format("", "", "") for system, text in GRADEBOOKS.items()}


@pytest.fixture
def fill(tmp_path, tank):
    """fill(layout, export) gives Zoë 42.5 of 100, and the others 100."""
    assignment = assignment_folder.read(tank).assignment

    def fill(layout, export, column=None, more=(), most=100):
        folder = write(tmp_path / layout, DOWNLOADS.get(layout, [{}])[0] | dict(more))
        with listed(folder) as entries:
            found = download.read(entries, folder, assignment)
        path = write(tmp_path, {"export.csv": export}) / "export.csv"
        totals = {one: 42.5 if "zo" in one.name.lower() else most for one in found.students}
        return Gradebook(path, column, assignment, found).fill(totals)

    return fill


def grades_in(upload):
    """Return each grade that the upload would set, by first name."""
    encoding = (
        "utf-16"
        if b"\0" in upload.content
        else "utf-8-sig"
        if b"\xeb" not in upload.content
        else "cp1252"
    )
    text = upload.content.decode(encoding).removeprefix("sep=;\r\n")
    header, *rows = csv.reader(
        io.StringIO(text), delimiter=max(",;\t", key=text.split("\n")[0].count)
    )
    [column] = [
        i
        for i, title in enumerate(header)
        if title == "Grade" or "Fish Tank" in title or "HW" in title
    ]
    numbered = {"#0071": "Ann", "#0072": "Zoë", "#0073": "Bo", "#0075": "Di"}
    texts = [" ".join(numbered.get(cell, cell) for cell in row) for row in rows]
    found = zip(map(re.compile("Ann|Zoë|Bo|Di|Cy").search, texts), rows, strict=True)
    return {name[0]: row[column].replace(",", ".") for name, row in found if name and row[column]}


def through_excel(text, separator):
    """Excel drops needless quotes and leading zeros. With a ; it also has decimal commas."""

    def cell(value):
        value = value.lstrip("0") if value.isdecimal() else value
        is_decimal = separator == ";" and re.fullmatch(r"\d+\.\d+", value)
        return value.replace(".", ",") if is_decimal else value

    output = io.StringIO()
    rows = csv.reader(io.StringIO(text))
    csv.writer(output, delimiter=separator).writerows([map(cell, row) for row in rows])
    return output.getvalue()


SAVED = {
    "as exported": lambda text: text.encode(),
    "with a BOM and no last line end": lambda text: text.rstrip().encode("utf-8-sig"),
    "by Excel": lambda text: through_excel(text, ",").encode("cp1252"),
    "by a German Excel": lambda text: f"sep=;\r\n{through_excel(text, ';')};;;\r\n".encode(
        "cp1252"
    ),
    "as Unicode text": lambda text: through_excel(text, "\t").encode("utf-16"),
    "big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("system", GRADEBOOKS)
def test_each_gradebook_is_filled_and_scaled(fill, system, saved):
    upload = fill(system, SAVED[saved](EMPTY[system]))
    assert grades_in(upload) == {"Ann": "20", "Zoë": "8.5", "Bo": "20"}
    if system in ("Canvas", "Moodle"):  # They take UTF-8, and no tabs.
        assert "Zoë" in upload.content.decode() and b"\t" not in upload.content
    assert {name for name, _ in upload.warnings} - {"oxcy"} == {"Di Ra"}
    assert "3 grades" in upload.summary and "scaled to 20" in upload.summary


def test_a_translated_worksheet(fill):
    header = "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Geändert,Kommentar"
    text = GRADEBOOKS["Moodle"].replace("Participant ", "Teilnehmer/in").replace("20.00", '"20,00"')
    text = f"{header}\n{text.partition(chr(10))[2]}"
    filled = fill("Moodle", text.format("", "", "")).content.decode()
    wanted = text.format(20, '"8,5"', 20)
    assert list(csv.reader(filled.splitlines())) == list(csv.reader(wanted.splitlines()))


@pytest.mark.parametrize(
    ("layout", "system", "grades"),
    [
        ("Gradescope", "Canvas", ("20", "8.5", "")),  # Bo has only an address, which Canvas lacks.
        ("Gradescope", "Moodle", ("20", "8.5", "20")),
        ("plain", "Canvas", ("20", "8.5", "20")),
    ],
)
def test_another_systems_gradebook_goes_by_what_both_know(fill, layout, system, grades):
    wanted = {
        name: grade for name, grade in zip(("Ann", "Zoë", "Bo"), grades, strict=True) if grade
    }
    assert grades_in(fill(layout, EMPTY[system])) == wanted


def test_one_systems_own_numbers_mean_nothing_in_another(fill):
    with pytest.raises(SketchError, match="No student of the download"):
        fill("Canvas", EMPTY["Moodle"])


@pytest.mark.parametrize("side", ["download", "gradebook"])
def test_two_students_of_one_name_are_listed_and_never_guessed(fill, side):
    twin = {"9-46138 - Ann Lee - Oct 9, 2026 919 PM - fish.py": ""} if side == "download" else {}
    text = GRADEBOOKS["Brightspace"] + ("" if twin else "#0079,Lee,Ann,,#\n")
    upload = fill("Brightspace", text.format("", "", ""), more=twin)
    assert grades_in(upload) == {"Zoë": "8.5", "Bo": "20"}
    assert ("Ann Lee", "The gradebook cannot tell them from another student.") in upload.warnings


def test_an_excuse_is_kept_and_a_replaced_grade_is_counted(fill):
    upload = fill("Canvas", GRADEBOOKS["Canvas"].format("EX", "3", "20.00"))
    assert grades_in(upload) == {"Zoë": "8.5", "Bo": "20"}
    assert "1 of them over another grade" in upload.summary


def test_a_column_with_no_maximum_is_not_scaled_and_says_so(fill):
    upload = fill("Brightspace", EMPTY["Brightspace"].replace("MaxPoints:20 ", ""))
    assert b",42.5,#" in upload.content and "states no maximum" in upload.warnings[0][1]


def test_the_column_is_never_guessed(fill):
    export = EMPTY["Canvas"].replace("Fish Tank", "HW 3")
    with pytest.raises(SketchError, match=r'--column with one of "Quiz \(7\)", "HW 3 \(8\)"'):
        fill("Canvas", export)
    assert grades_in(fill("Canvas", export, "hw 3"))["Zoë"] == "8.5"


@pytest.mark.parametrize(
    ("export", "words"),
    [
        ("", "is empty"),
        (b"PK\3\4\0\0", "not a CSV file"),
        ("name,grade\nAnn,1\n", "not a gradebook of"),
        (EMPTY["Canvas"].replace('"Wu, Bo"', '"Wu, Bo'), "stray quote"),
        (EMPTY["Canvas"].replace("5.00,20.00", "5.00,0.00"), "The maximum of"),
        (EMPTY["Blackboard"].replace("Pts: 20", "Pts: 1,000"), "is '1,000'"),
    ],
    ids=["empty", "xlsx", "unknown", "quote", "no points", "one or a thousand"],
)
def test_a_bad_export_is_refused(fill, export, words):
    with pytest.raises(SketchError, match=words):
        fill("Canvas", export)


def test_canvas_gets_no_cell_that_could_undo_a_later_grade(fill):
    upload = fill("Canvas", GRADEBOOKS["Canvas"].format("", "N/A", ""))
    assert upload.content.decode().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Fish Tank (8)",
        "    Points Possible,,,,,20.00",
        '"Lee, Ann",101,0071,ann,A,20',
        '"Wu, Bo",103,0073,bo,A,20',
    ]
    assert upload.summary.startswith("2 grades") and "N/A" in dict(upload.warnings)["Zoë Díaz"]


def test_an_anonymous_download_gets_advice_that_can_help(fill):
    with pytest.raises(SketchError, match="turn off anonymous grading"):
        fill("Canvas, anonymous", EMPTY["Canvas"])


def test_a_locked_grade_is_not_counted(fill):
    text = EMPTY["Moodle"].replace('"Maximum Grade",', '"Maximum Grade",Grade can be changed,')
    upload = fill("Moodle", text.replace("20.00,", "20.00,Yes,").replace("Yes", "No", 1))
    assert grades_in(upload) == {"Zoë": "8.5", "Bo": "20"} and upload.summary.startswith("2 grades")


def test_moodles_marking_workflow_does_not_hide_a_locked_grade(fill):
    more = '"Maximum Grade",Marking workflow state,Grade can be changed,'
    text = (
        EMPTY["Moodle"].replace('"Maximum Grade",', more).replace("20.00,", "20.00,In review,Yes,")
    )
    upload = fill("Moodle", text.replace("In review,Yes", "Released,No", 1))
    assert grades_in(upload) == {"Zoë": "8.5", "Bo": "20"}
    assert "cannot be changed" in dict(upload.warnings)["Ann Lee"]


def test_brightspace_gets_no_names_and_a_total_over_the_maximum_is_listed(fill):
    upload = fill("Brightspace", EMPTY["Brightspace"], most=110)
    assert upload.content.decode().splitlines()[1] == "#0071,22,#"
    assert "Can Exceed" in dict(upload.warnings)["Ann Lee"]


def test_a_worksheet_with_a_scale_is_called_that(fill):
    with pytest.raises(SketchError, match="on a scale of words"):
        fill(
            "Moodle",
            EMPTY["Moodle"].replace("Maximum Grade", "Scale").replace("20.00", '"No\nYes"'),
        )


def test_a_blind_worksheet_goes_by_participant(fill):
    rows = "".join(f"Participant {n},Submitted for grading,,20.00,Yes\n" for n in (7, 8))
    export = f"Identifier,Status,Grade,Maximum grade,Grade can be changed\n{rows}"
    upload = fill("blind", export, more={"Participant_7_assignsubmission_file/fish.py": ""})
    assert b"7,Submitted for grading,20," in upload.content
    assert [name for name, _ in upload.warnings] == ["Participant 8"]


def test_brightspace_with_a_number_before_the_name(fill):
    upload = fill(
        "Brightspace",
        EMPTY["Brightspace"],
        more={"4-46138 - 0075 - Di Ra- Oct 9, 2026 919 PM - fish.py": ""},
    )
    assert grades_in(upload)["Di"] == "20"
