"""A grade reaches its own student and their group, and never anybody else."""

import csv
import io
import random
import sys
import unicodedata
from pathlib import Path, PurePosixPath

import pytest

from sketches import SketchError
from sketches.homework.intake.listing import Entry, listed
from sketches.teacher.authoring import assignment_folder
from sketches.teacher.lms import download, groups, names
from sketches.teacher.lms.gradebook import Gradebook
from tests.sketches.homework_tools import write, write_zip

PEOPLE = [(first, last) for first in ("Ann", "Bo", "Zoë", "Di") for last in ("Lee", "Wu", "Díaz")]
GROUPS = ["Otters", "Herons", "Team 1", "Team 11", "Ann Lee", "otters!"]


@pytest.fixture(scope="module")
def assignment(tank):
    return assignment_folder.read(tank).assignment


def uploaded(assignment, folder, files, export, roster=None):
    """Each file's size is its grade. Return the grades of the upload, by id."""
    entries = [Entry(PurePosixPath(name), size, io.BytesIO) for name, size in files.items()]
    write(folder, {"export.csv": export, "roster.csv": roster or ""})
    members = groups.read_canvas_roster(folder / "roster.csv") if roster else {}
    found = download.read(entries, Path("download.zip"), assignment, groups.senders(members))
    if roster:
        groups.from_canvas_roster(found, members)
    book = Gradebook(folder / "export.csv", None, assignment, found)
    upload = book.fill({one: one.newest_first()[0][0].size for one in found.students})
    rows = csv.DictReader(io.StringIO(upload.content.decode()))
    grades = {
        r.get("ID", r.get("Identifier")): r.get("Grade", r.get("Fish Tank (8)")) for r in rows
    }
    return {int(key.split()[-1]): int(grade) for key, grade in grades.items() if key and grade}


def moodle(members, has_groups=True):
    header = f"Identifier,Full name,Email address,Status,{'Group,' * has_groups}Grade,Maximum grade"
    rows = (
        f"Participant {n},{first} {last},{n}@x.test,Submitted,{f'{group},' * has_groups},100"
        for n, ((first, last), group) in members.items()
    )
    return "\n".join([header, *rows])


def canvas(members):
    rows = [f'"{last}, {first}",{n},A,' for n, ((first, last), _) in members.items()]
    export = "\n".join(["Student,ID,Section,Fish Tank (8)", "Points Possible,,,100", *rows])
    rows = [f'"{last}, {first}",{n},{group}' for n, ((first, last), group) in members.items()]
    return export, "\n".join(["name,canvas_user_id,group_name", *rows])


MEMBERS = dict(
    zip(
        range(11, 15),
        zip(PEOPLE[1:], ["Otters", "Otters", "Herons", "Herons"], strict=False),
        strict=True,
    )
)
BOTH = {11: 90, 12: 90, 13: 20, 14: 20}


@pytest.mark.parametrize("ids", [(71, 72), (13, 12)], ids=["apart", "colliding"])
def test_moodles_groups(assignment, tmp_path, ids):
    folders = [
        f"{name}_{n}_assignsubmission_file/a.py" for name, n in zip(GROUPS, ids, strict=False)
    ]
    files = dict(zip(folders, (90, 20), strict=True))
    assert uploaded(assignment, tmp_path, files, moodle(MEMBERS)) == BOTH
    translated = moodle(MEMBERS).replace("Group", "Gruppe")
    assert uploaded(assignment, tmp_path, files, translated) == BOTH


def test_canvass_groups_need_the_roster(assignment, tmp_path):
    files = {"otters_11_9001_a.py": 90, "herons_13_9002_a.py": 20}
    export, roster = canvas(MEMBERS)
    with pytest.raises(SketchError, match="add --groups FILE"):
        uploaded(assignment, tmp_path, files, export)
    assert uploaded(assignment, tmp_path, files, export, roster) == BOTH
    with pytest.raises(SketchError, match="lacks one of the columns"):
        uploaded(assignment, tmp_path, files, export, export)


@pytest.mark.parametrize(
    "changed",
    [
        lambda roster: roster.replace("name,", "nombre,", 1),
        lambda roster: f"Project groups,,\n\n{roster}",
        lambda roster: roster.replace("Team 1", "Team\N{NO-BREAK SPACE}1", 1),
        lambda roster: roster.replace("Team ", "Team_"),
    ],
    ids=["translated", "with a title", "no-break space", "Team_1"],
)
def test_a_roster_as_it_really_comes(assignment, tmp_path, changed):
    export, roster = canvas(MEMBERS)
    roster = changed(roster.replace("Otters", "Team 1").replace("Herons", "Team 2"))
    team = "team_" if "Team_" in roster else "team"
    files = {f"{team}1_11_9001_hand-in.zip": 90, f"{team}2_LATE_13_9002_hand-in.zip": 20}
    assert uploaded(assignment, tmp_path, files, export, roster) == BOTH


def test_groups_that_differ_only_in_case_go_by_their_id_or_are_refused(assignment, tmp_path):
    files = {"otters_11_9001_a.py": 90, "herons_13_9002_a.py": 20}
    export, roster = canvas(MEMBERS)
    roster = roster.replace("Otters", "otters", 1)
    with pytest.raises(SketchError, match="'otters' and 'Otters', which may be the same"):
        uploaded(assignment, tmp_path, files, export, roster)
    with_ids = roster.replace("_name", "_name,canvas_group_id").replace("tters", "tters,1")
    assert uploaded(assignment, tmp_path, files, export, with_ids) == BOTH
    with pytest.raises(SketchError, match=r"'Otters\.' and 'Otters', which may be the same"):
        uploaded(assignment, tmp_path, files, export, with_ids.replace("otters", "Otters."))


def test_no_grade_ever_goes_to_another_student(assignment, tmp_path):
    chance, written = random.Random(24), 0
    for _ in range(400):
        ids = chance.sample(range(1, 9), chance.randint(2, 7))
        members = {n: (chance.choice(PEOPLE), chance.choice(GROUPS)) for n in ids}
        is_canvas, is_grouped = chance.random() < 0.5, chance.random() < 0.6
        files, right = {}, {}
        teams = {group: [n for n in ids if members[n][1] == group] for _, group in members.values()}
        senders = teams if is_grouped else {n: [n] for n in ids}
        group_ids = chance.sample(range(1, 9), len(senders))
        for grade, (sender, team) in enumerate(senders.items(), 1):
            first, last = members[team[0]][0]
            number = group_ids[grade - 1] if is_grouped and not is_canvas else chance.choice(team)
            if not is_grouped and chance.random() < 0.2:  # From another course, with the same id.
                first, last = chance.choice([one for one in PEOPLE if one != (first, last)])
                team = []
            if is_canvas:
                name = names.letters(sender if is_grouped else last + first)
                files[f"{name}_{number}_90{grade}_a.py"] = grade
            else:
                name = sender if is_grouped else f"{first} {last}"
                files[f"{name}_{number}_assignsubmission_file/a.py"] = grade
            right |= dict.fromkeys(team, grade)
        export, roster = canvas(members) if is_canvas else (moodle(members, is_grouped), None)
        roster = roster if is_grouped and chance.random() < 0.8 else None
        try:
            grades = uploaded(assignment, tmp_path, files, export, roster)
        except SketchError:
            continue
        assert grades.items() <= right.items(), (files, export)
        written += len(grades)
    assert written > 1000


@pytest.mark.parametrize(
    ("in_download", "in_table", "is_same"),
    [
        ("leeann", "Ann Lee", True),
        ("quilladle", "Adèle Quill", True),
        ("oneilmaryjo", "Mary-Jo O'Neil", True),
        ("Ann Lee", "Ann Marie Lee", True),
        ("nguyễnbo", "Bo Nguy?n", True),
        ("王伟", "??", True),
        ("Ann Lee", "Bo Lee", False),
        ("otters", "Ann Lee", False),
        ("王伟", "李娜", False),
    ],
)
def test_names(in_download, in_table, is_same):
    assert names.agree(in_download, in_table) == is_same


def students_in(path, assignment):
    with listed(path) as entries:
        return [one.name for one in download.read(entries, path, assignment).students]


def test_names_that_differ_only_in_unicode_form_stay_apart(assignment, tmp_path):
    files = {f"{unicodedata.normalize(form, 'Zoë')}/fish.py": form for form in ("NFC", "NFD")}
    assert students_in(write_zip(tmp_path / "a.zip", files), assignment) == ["Zoë (1)", "Zoë (2)"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_latin_1_folder_name_is_read(assignment, tmp_path):
    write(tmp_path, {"Zo\udceb/fish.py": "", "Jos\udce9/fish.py": "", "Zoë/fish.py": ""})
    assert students_in(tmp_path, assignment) == ["José", "Zoë (1)", "Zoë (2)"]
