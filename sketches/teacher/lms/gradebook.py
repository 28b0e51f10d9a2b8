"""Make the file that a learning system imports, from its own export. No match is a guess."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from sketches.errors import problem
from sketches.homework.model.assignment import Assignment
from sketches.teacher.lms import columns, groups, layouts, names
from sketches.teacher.lms.columns import Column, Person
from sketches.teacher.lms.download import GITHUB, PLAIN, Download
from sketches.teacher.lms.student import Student
from sketches.teacher.lms.table import Table

_EXCUSED = ("ex", "excused", "exempt")
_CAPPED = (
    "Their total is over the maximum. Brightspace will lower it to the maximum, unless you tick "
    "Can Exceed for the grade item."
)
_SHARES_IDS = (layouts.CANVAS, layouts.MOODLE, layouts.BLACKBOARD)  # With its own download.


@dataclass
class Upload:
    """A filled gradebook."""

    content: bytes
    summary: str
    warnings: list[tuple[str, str]]  # Whose cell is untouched, and why.


class Gradebook:
    """An export, the column to fill, and the row of each student who is known for certain.

    With Moodle's worksheet, the download's groups are replaced by their members.
    """

    def __init__(
        self, path: Path, title: str | None, assignment: Assignment, download: Download
    ) -> None:
        self._table = Table(path)
        self.export, self.asked_column = self._table.as_read, title
        contents = columns.contents(self._table)
        if contents is None:
            cause = f"{path} is not a gradebook of Canvas, Moodle, Blackboard or Brightspace."
            fix = "give the system's own export. From Moodle, that is the grading worksheet."
            raise problem(cause, fix)
        self.system, self._people, self._contents = contents.system, contents.people, contents
        self._column = self._choose(contents.columns, title, assignment.title, path)
        self._points = assignment.points
        self._most = columns.number(self._column.most) if self._column.most else self._points
        if not self._most:
            cause = f"The maximum of {self._column.title!r} in {path} is {self._column.most!r}."
            raise problem(cause, "write its points there as a plain number above 0, such as 1000.")
        self._layout = download.layout
        self._unmatched: dict[Student, str] = {}
        has_groups = any(student.group for student in download.students)
        if download.layout == self.system == layouts.MOODLE and not has_groups:
            groups.from_moodles_worksheet(download, self._table, contents)
        elif download.layout == layouts.CANVAS:
            self._require_students_names(download)
        self._rows = self._match(download)
        for student, person in self._rows.items():
            student.submitted = student.submitted or person.submitted
            student.gradebook_keys = tuple(person.keys)
            student.gradebook_name = (
                "" if "?" in person.name else person.name
            )  # As Excel spoils it.
        if not self._rows:
            fix = "export the same course and assignment, with the students' names and ids."
            raise problem(f"No student of the download is in {path}.", fix)

    def fill(self, totals: dict[Student, float | None]) -> Upload:
        """Return the export with these totals in it. None leaves a cell as it is."""
        warnings = [(student.shown_name, reason) for student, reason in self._unmatched.items()]
        table, filled, replaced = self._table.copy(), [], 0
        for student, person in self._rows.items():
            total, before = totals[student], self._table.row(person.row)[self._column.position]
            if total is None:
                continue
            if reason := self._why_not(person, before, total):
                warnings.append((student.shown_name, f"{reason} No grade was written."))
            else:
                grade = self._written(total)
                table.put(person.row, self._column.position, grade)
                filled.append(person.row)
                replaced += columns.number(before) not in (None, columns.number(grade))
                if self.system == layouts.BRIGHTSPACE and total > self._points:
                    warnings.append((student.shown_name, _CAPPED))
        matched = set(self._rows.values())
        for person in self._people:
            if person not in matched:
                name = person.name or ", ".join(person.keys) or self._table.row(person.row)[0]
                warnings.append(
                    (name, "The gradebook's row was matched to no work, and is as it was.")
                )
        if self._layout == GITHUB:
            same = "Each was matched to an equal login, which is right only if they are the same."
            warnings.insert(0, ("GitHub usernames", same))
        if not self._column.most:
            unscaled = f"The export states no maximum, so the grades are out of {self._points:g}."
            warnings.insert(0, (self._column.title, unscaled))
        count = "1 grade" if len(filled) == 1 else f"{len(filled)} grades"
        summary = f"{count} in {self.system}'s column {self._column.title!r}"
        summary += f", scaled to {self._most:g}" if self._most != self._points else ""
        summary += f", {replaced} of them over another grade" if replaced else ""
        # Any other grade of the export would undo what has been entered since. Moodle's has none,
        # and Moodle itself passes over a row that has changed.
        if self.system != layouts.MOODLE:
            kept = sorted({*self._contents.identifying, self._column.position})
            table.keep([*self._contents.headings, *filled], kept)
        if self.system in (layouts.CANVAS, layouts.MOODLE):
            table.use_utf8()
        return Upload(table.content(), summary, warnings)

    def _why_not(self, person: Person, before: str, total: float) -> str:
        """Return why a cell must not be filled, or why the system would not take it."""
        if before.casefold() in _EXCUSED:
            return f"The gradebook says {before}."
        if self.system == layouts.CANVAS and before.casefold() == "n/a":
            return "The gradebook says N/A: Canvas has not given them this assignment."
        if person.is_locked:
            return "Moodle says that their grade cannot be changed."
        if self.system == layouts.MOODLE and total > self._points:
            return f"Their total of {total:g} is over the maximum, which Moodle refuses."
        return ""

    def _require_students_names(self, download: Download) -> None:
        """Refuse a download of Canvas's that is anonymous, or that looks like that of groups."""
        if all(student.id.startswith("anon_") for student in download.students):
            cause = "This download is anonymous, and no export says whose each piece of work is."
            fix = "leave out --gradebook, or turn off anonymous grading and download it again."
            raise problem(cause, fix)
        people = {
            names.key(person.id): person for person in self._people if self.system == layouts.CANVAS
        }
        known = [
            student for student in download.students if student.id in people and not student.group
        ]
        odd = [
            student.name
            for student in known
            if not names.agree(student.name, people[student.id].name)
        ]
        if len(odd) > len(download.students) / 2:
            cause = f"This looks like a download of groups: no student is named {odd[0]!r}."
            raise problem(cause, groups.WHERE_TO_GET_IT)

    def _written(self, total: float) -> str:
        assert self._most is not None
        text = f"{total * self._most / self._points:.2f}".rstrip("0").removesuffix(".")
        mark = re.search(r"([.,])\d+$", self._column.most)
        has_comma = mark[1] == "," if mark else self._table.separator == ";"
        return text.replace(".", ",") if has_comma else text

    def _choose(self, found: list[Column], title: str | None, own: str, path: Path) -> Column:
        header = self._table.row(0)
        fitting = [
            c
            for c in found
            if names.plain(title or own) in map(names.plain, (c.title, header[c.position]))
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
        possible = self._sharing_a_key(download.students)
        fits = {
            student: [person for person in people if self._is(student, person, download.layout)]
            for student, people in possible.items()
        }
        claims = Counter(person for people in fits.values() for person in people)
        rows = {}
        for student, people in fits.items():
            namesakes = [
                p.name for p in possible[student] if self._has_id(student, p, download.layout)
            ]
            if not people and namesakes:
                cause = f"Their id is that of {namesakes[0]} in the gradebook, but not their name."
                self._unmatched[student] = f"{cause} For a group in Canvas, add --groups FILE."
            elif not people:
                self._unmatched[student] = "The gradebook has no row that is certainly theirs."
            elif len(people) > 1 or claims[people[0]] > 1:
                self._unmatched[student] = "The gradebook cannot tell them from another student."
            else:
                rows[student] = people[0]
        return rows

    def _sharing_a_key(self, students: list[Student]) -> dict[Student, list[Person]]:
        """Return the few people whom each student may be, so that not every pair is compared."""
        index = defaultdict(set)
        for person in self._people:
            for key in (person.name, person.id, *person.keys):
                index[names.key(key)].add(person)
        index.pop("", None)
        return {
            student: sorted(
                {
                    person
                    for key in (student.name, student.id, *student.keys)
                    for person in index[names.key(key)]
                }
            )
            for student in students
        }

    def _has_id(self, student: Student, person: Person, layout: str) -> bool:
        if student.group == student.name and student.remark:  # The id is a group's.
            return False
        if layout == self.system and layout in _SHARES_IDS:
            return names.key(student.id) == names.key(person.id)
        return not set(map(names.key, student.keys)).isdisjoint(map(names.key, person.keys))

    def _is(self, student: Student, person: Person, layout: str) -> bool:
        if self._has_id(student, person, layout):
            # A download may have only a login for a name, or under blind marking "Participant".
            identifier = names.letters(self._table.row(person.row)[0])
            is_blind = identifier == names.letters(student.name + person.id)
            has_no_name = is_blind or student.name in (student.id, *student.keys)
            return has_no_name or names.agree(student.name, person.name)
        if layout == self.system and layout in _SHARES_IDS:
            return False
        # Where a download gives a number or a login, a name alone is not enough.
        has_only_a_name = layout == PLAIN or not student.keys
        is_namesake = bool(person.name) and names.plain(student.name) == names.plain(person.name)
        return has_only_a_name and is_namesake
