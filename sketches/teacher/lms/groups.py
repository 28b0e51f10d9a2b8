"""Give each member of a group the work that a download has under the group's name."""

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from sketches.errors import problem
from sketches.teacher.lms import layouts, names
from sketches.teacher.lms.columns import Contents
from sketches.teacher.lms.download import Download
from sketches.teacher.lms.student import Student
from sketches.teacher.lms.table import Table

Members = dict[str, list[tuple[str, str]]]  # Each member's name and id, by the group's name.

_ROSTER_COLUMNS = ("name", "canvas_user_id", "group_name")
WHERE_TO_GET_IT = (
    "add --groups FILE. In Canvas, open the group set under People, and choose Import and then "
    "Download Course Roster CSV."
)


def from_moodles_worksheet(download: Download, table: Table, contents: Contents) -> None:
    """Put the members in each group's place, if the worksheet is a group assignment's."""
    header, sent = table.row(0), {names.letters(student.name) for student in download.students}
    for column in range(2, contents.columns[0].position):
        members: Members = defaultdict(list)
        for person in contents.people:
            name = person.name or table.row(person.row)[0]
            members[table.row(person.row)[column]].append((name, person.id))
        # The title is translated, so the groups' names count too.
        if header[column].casefold() == "group" or sent & set(map(names.letters, members)) - {""}:
            _replace(
                download,
                {student: _named(student, members) for student in download.students},
                members,
            )
            return


def from_canvas_roster(download: Download, path: Path) -> None:
    """Put the members in each group's place. Canvas names the group, with one member's id."""
    if download.layout != layouts.CANVAS:
        cause = f"--groups is for a download of Canvas's, and this one is {download.layout}."
        raise problem(cause, "leave it out. Moodle's worksheet names the groups itself.")
    table = Table(path)
    header = [title.casefold() for title in table.row(0)]
    if not set(_ROSTER_COLUMNS) <= set(header):
        cause = f"{path} lacks one of the columns {', '.join(_ROSTER_COLUMNS)}."
        raise problem(cause, WHERE_TO_GET_IT)
    members: Members = defaultdict(list)
    for number in range(1, len(table)):
        name, user_id, group = (table.row(number)[header.index(title)] for title in _ROSTER_COLUMNS)
        last, _, first = name.partition(", ")
        member = (f"{first} {last}".strip(), names.key(user_id))
        if group and user_id and member not in members[group]:
            members[group].append(member)
    found = {}
    for student in download.students:
        groups = [
            group
            for group in members
            if student.id in (member_id for _, member_id in members[group])
        ]
        if own := [group for group in _named(student, members) if group in groups]:
            found[student] = own
    if not found:
        raise problem(
            f"No group of {path} is in the download.", "give this assignment's group set."
        )
    _replace(download, found, members)


def _named(student: Student, members: Members) -> list[str]:
    return [
        group for group in members if group and names.letters(group) == names.letters(student.name)
    ]


def _replace(download: Download, found: dict[Student, list[str]], members: Members) -> None:
    """A group stays as it is, and so is matched to nobody, unless it is known for certain."""
    claims = Counter(group for groups in found.values() for group in groups)
    counts = Counter(user_id for group in claims for _, user_id in members[group])
    students = [student for student in download.students if student not in found]
    for student, groups in found.items():
        people = members[groups[0]] if len(groups) == 1 and claims[groups[0]] == 1 else []
        if people and all(counts[user_id] == 1 for _, user_id in people):
            students += [replace(student, name=n, id=i, group=groups[0]) for n, i in people]
        else:
            remark = "This is a group's work, but it is not clear who is in that group."
            students.append(replace(student, group=student.name, remark=remark))
    download.students = students
    download.sort()
