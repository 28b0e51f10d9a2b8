"""Fill one column of a learning system's own export. No student is matched by a guess."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from sketches.errors import problem
from sketches.homework.assignment import Assignment
from sketches.teacher.lms import columns, layouts
from sketches.teacher.lms.columns import Column, Person
from sketches.teacher.lms.download import GITHUB, PLAIN, Download
from sketches.teacher.lms.student import Student
from sketches.teacher.lms.table import Table

_EXCUSED = ("ex", "excused", "exempt")
_SHARES_IDS = (layouts.CANVAS, layouts.MOODLE, layouts.BLACKBOARD)  # With its own download.


@dataclass
class Upload:
    """A filled gradebook."""

    content: bytes
    summary: str
    doubts: list[tuple[str, str]] = field(default_factory=list)  # Whose cell is untouched, and why.


class Gradebook:
    """An export, the column to fill, and the row of each student who is known for certain."""

    def __init__(
        self, path: Path, title: str | None, assignment: Assignment, download: Download
    ) -> None:
        self._table = Table(path)
        contents = columns.contents(self._table)
        if contents is None:
            cause = f"{path} is not a gradebook of Canvas, Moodle, Blackboard or Brightspace."
            fix = "give the system's own export. From Moodle, that is the grading worksheet."
            raise problem(cause, fix)
        self.system, self._people = contents.system, contents.people
        self._column = self._choose(contents.columns, title, assignment.title, path)
        self._points = assignment.points
        self._most = columns.number(self._column.most) if self._column.most else self._points
        if not self._most:
            cause = f"The maximum of {self._column.title!r} in {path} is {self._column.most!r}."
            raise problem(cause, "write its points there as a plain number above 0, such as 1000.")
        self._layout = download.layout
        self._unmatched: dict[Student, str] = {}
        self._rows = self._match(download)
        if not self._rows:
            fix = "export the same course and assignment, with the students' names and ids."
            raise problem(f"No student of the download is in {path}.", fix)

    def fill(self, totals: dict[Student, float | None]) -> Upload:
        """Return the export with these totals in it. None leaves a cell as it is."""
        doubts = [(student.name, reason) for student, reason in self._unmatched.items()]
        filled = replaced = 0
        for student, person in self._rows.items():
            total, before = totals[student], self._table.row(person.row)[self._column.position]
            if before.casefold() in _EXCUSED:
                doubts.append((student.name, f"The gradebook says {before}, and that was kept."))
            elif total is not None:
                grade = self._written(total)
                self._table.put(person.row, self._column.position, grade)
                filled += 1
                replaced += columns.number(before) not in (None, columns.number(grade))
        for person in self._people:
            if person not in self._rows.values():
                name = person.name or person.id or ", ".join(person.keys)
                doubts.append(
                    (name, "The gradebook's row was matched to no work, and is as it was.")
                )
        if self._layout == GITHUB:
            same = "Each was matched to an equal login, which is right only if they are the same."
            doubts.insert(0, ("GitHub usernames", same))
        if not self._column.most:
            unscaled = f"The export states no maximum, so the grades are out of {self._points:g}."
            doubts.insert(0, (self._column.title, unscaled))
        summary = f"{filled} grades in {self.system}'s column {self._column.title!r}"
        summary += f", scaled to {self._most:g}" if self._most != self._points else ""
        summary += f", {replaced} of them over another grade" if replaced else ""
        return Upload(self._table.content(), summary, doubts)

    def _written(self, total: float) -> str:
        assert self._most is not None
        text = f"{total * self._most / self._points:.2f}".rstrip("0").removesuffix(".")
        mark = re.search(r"([.,])\d+$", self._column.most)
        has_comma = mark[1] == "," if mark else self._table.separator == ";"
        return text.replace(".", ",") if has_comma else text

    def _choose(self, found: list[Column], title: str | None, own: str, path: Path) -> Column:
        header = self._table.row(0)
        fitting = [
            c for c in found if _plain(title or own) in map(_plain, (c.title, header[c.position]))
        ]
        if title is None and not fitting and self.system == layouts.MOODLE:
            fitting = found  # A worksheet is for one assignment.
        if title is None and not fitting and len(found) == 1:
            # One that has grades already may well be another assignment's.
            cells = (self._table.row(person.row)[found[0].position] for person in self._people)
            fitting = [] if any(columns.number(cell) is not None for cell in cells) else found
        if len(fitting) != 1:
            cause = (
                f"{path} has {'several columns' if fitting else 'no column'} for {title or own!r}."
            )
            choices = ", ".join(f'"{header[column.position]}"' for column in fitting or found)
            fix = f"add --column with one of {choices}." if found else "add one, and export again."
            raise problem(cause, fix)
        return fitting[0]

    def _match(self, download: Download) -> dict[Student, Person]:
        """Return the pairs in which each side has no other possible partner."""
        fits = {
            student: [one for one in self._people if self._is(student, one, download.layout)]
            for student in download.students
        }
        claims = Counter(person for people in fits.values() for person in people)
        rows = {}
        for student, people in fits.items():
            if not people:
                self._unmatched[student] = "The gradebook has no row that is certainly theirs."
            elif len(people) > 1 or claims[people[0]] > 1:
                self._unmatched[student] = "The gradebook cannot tell them from another student."
            else:
                rows[student] = people[0]
        return rows

    def _is(self, student: Student, person: Person, layout: str) -> bool:
        if layout == self.system and layout in _SHARES_IDS:
            return _key(student.id) == _key(person.id)
        if set(map(_key, student.keys)) & set(map(_key, person.keys)):
            return True
        # Where a download gives a number or a login, a name alone is not enough.
        has_only_a_name = layout == PLAIN or not student.keys
        return has_only_a_name and bool(person.name) and _plain(student.name) == _plain(person.name)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _key(text: str) -> str:
    """A spreadsheet drops the zeros at the start of a number, and a script may add .0 to it."""
    digits = re.fullmatch(r"0*(\d+)(\.0)?", text)
    return digits[1] if digits else _plain(text)
