"""Give each member of a group the work that a download has under the group's name."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from sketches.errors import problem
from sketches.teacher.lms import layouts, names
from sketches.teacher.lms.columns import Contents
from sketches.teacher.lms.download import Download
from sketches.teacher.lms.student import Student
from sketches.teacher.lms.table import Table

Members = dict[str, list[tuple[str, str]]]  # Each member's name and id, by the group's name.

_ROSTER_COLUMNS = ("canvas_user_id", "group_name")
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
            by_letters = _by_letters(members)
            found = {
                student: by_letters.get(names.letters(student.name), [])
                for student in download.students
            }
            _replace(download, found, members)
            return


def read_canvas_roster(path: Path) -> Members:
    """Return the groups in the roster of a group set."""
    table = Table(path)
    rows = [table.row(number) for number in range(len(table))]
    for number, row in enumerate(rows):  # There may be a title above the header.
        header = [title.casefold() for title in row]
        if set(_ROSTER_COLUMNS) <= set(header):
            name_title = "name" if "name" in header else header[0]  # Canvas translates this one.
            people = [dict(zip_longest(header, row, fillvalue="")) for row in rows[number + 1 :]]
            return _members(people, name_title, path)
    raise problem(f"{path} lacks one of the columns {', '.join(_ROSTER_COLUMNS)}.", WHERE_TO_GET_IT)


def _members(people: list[dict[str, str]], name_title: str, path: Path) -> Members:
    members: Members = defaultdict(list)
    spellings: dict[str, str] = {}  # By Canvas's id of the group, or else by its plain name.
    for person in people:
        written, group_id = " ".join(person["group_name"].split()), person.get("canvas_group_id")
        if not (written and person["canvas_user_id"]):
            continue
        group = spellings.setdefault(group_id or names.plain(written), written)
        if group != written and not (group_id and names.plain(group) == names.plain(written)):
            cause = f"{path} has the groups {group!r} and {written!r}, which may be the same."
            raise problem(cause, "spell the name in one way, or download the roster again.")
        last, _, first = " ".join(person[name_title].split()).partition(", ")
        member = (f"{first} {last}".strip(), names.key(person["canvas_user_id"]))
        if member not in members[group]:
            members[group].append(member)
    return members


def senders(roster: Members) -> set[tuple[str, str]]:
    """Return each name and id that Canvas may put on a group's files."""
    return {(names.letters(group), user_id) for group in roster for _, user_id in roster[group]}


def from_canvas_roster(download: Download, members: Members) -> None:
    """Put the members in each group's place. Canvas names the group, with one member's id."""
    if download.layout != layouts.CANVAS:
        cause = f"--groups is for a download of Canvas's, and this one is {download.layout}."
        raise problem(cause, "leave it out. Moodle's worksheet names the groups itself.")
    found, by_letters = {}, _by_letters(members)
    for student in download.students:
        named = by_letters.get(names.letters(student.name), [])
        own = [group for group in named if any(student.id == id_ for _, id_ in members[group])]
        if own:
            found[student] = own
    if not found:
        cause = "No group of the roster is in the download."
        raise problem(cause, "give --groups this assignment's group set.")
    _replace(download, found, members)


def _by_letters(members: Members) -> dict[str, list[str]]:
    """Return the groups by as much of their names as gets into a download."""
    groups = defaultdict(list)
    for group in filter(None, members):
        groups[names.letters(group)].append(group)
    return dict(groups)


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
