"""DIR/marks.csv, which is the teacher's. We read it, and only ever add to it."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sketches.errors import SketchError, problem
from sketches.homework.model.assignment import Assignment, Step
from sketches.saving import save
from sketches.teacher.lms import columns, names
from sketches.teacher.lms.student import Student
from sketches.teacher.lms.table import Table

FILE = "marks.csv"

_STEP_TITLE = re.compile(r"\d+\. ?(.*)")


@dataclass
class Marks:
    """What the teacher has written for one student."""

    points: dict[str, float] = field(default_factory=dict)  # By a step's id.
    adjust: float = 0
    is_percent: bool = False  # Whether `adjust` is a share of the points earned.
    comment: str = ""

    @property
    def adjust_text(self) -> str:
        """Such as "-10%", or "" for none."""
        return f"{self.adjust:+g}{'%' if self.is_percent else ''}" if self.adjust else ""

    def adjusted(self, points: float) -> float:
        """Return a total after the adjustment. It is never below 0."""
        change = points * self.adjust / 100 if self.is_percent else self.adjust
        return round(max(0, points + change), 6)


def heading(step: Step) -> str:
    """Return the title of a step's column."""
    return f"{step.number}. {step.title}"


def as_text(text: str) -> str:
    """Keep a spreadsheet from running a text as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


class MarksFile:
    """The file, read and checked. A SketchError names the cell at fault."""

    def __init__(self, path: Path, assignment: Assignment, students: list[Student]) -> None:
        self._path, self._assignment = path, assignment
        self._titles = ["student", "id", *map(heading, assignment.steps), "adjust", "comment"]
        self.marks = {student: Marks() for student in students}
        self.warnings: list[tuple[str, str]] = []
        self._new = list(students)
        self._table = Table(path) if path.exists() else None
        if self._table is not None:
            self._header = self._table.row(0)
            self._columns = self._find_columns(self._table)
            self._read_rows(self._table)

    def add_what_is_new(self) -> None:
        """Give each new student a row, and each new step a column. Else leave the file alone."""
        if self._table is None:
            text = io.StringIO()
            empty = [""] * (len(self._titles) - 2)
            rows = ([as_text(student.name), as_text(student.id), *empty] for student in self._new)
            csv.writer(text).writerows([self._titles, *rows])
            save(self._path, text.getvalue().encode("utf-8-sig"))  # Excel needs the BOM.
            return
        lacking = [title for title in self._titles if title not in self._columns]
        if not (lacking or self._new):
            return
        width = max(len(self._table.row(number)) for number in range(len(self._table)))
        for title in lacking:
            self._columns[title] = width
            self._table.put(0, width, title)
            width += 1
        for student in self._new:
            cells = [""] * width
            cells[self._columns["student"]] = as_text(student.name)
            cells[self._columns["id"]] = as_text(student.id)
            self._table.append(cells)
        self._table.use_utf8(has_mark=True)  # Another encoding may lack a new name's letters.
        save(self._path, self._table.content())

    def _find_columns(self, table: Table) -> dict[str, int]:
        """Return where each of our columns is. A step goes by its title, not its number."""
        found: dict[str, int] = {}
        if "student" not in map(names.plain, self._header):
            cause = f"The first row of {self._path} has no column named student."
            raise problem(
                cause, "take out any rows above the titles, or rename the file to start anew."
            )
        rows = [table.row(number) for number in range(1, len(table))]
        for column in range(max(map(len, [self._header, *rows]))):
            written = "".join(self._header[column : column + 1])
            fits = [title for title in self._titles if _is_same(written, title)]
            fits = fits or [
                title for title in self._titles if _is_same(_bare(written), _bare(title))
            ]
            if len(fits) == 1 and fits[0] not in found:
                found[fits[0]] = column
            elif any("".join(row[column : column + 1]) for row in rows):
                if fits or not written or _STEP_TITLE.fullmatch(written):
                    cause = f"{written!r} is no step's title, or is there twice."
                    fix = (
                        f"give it one of {', '.join(self._titles[2:])}, or a title with no number."
                    )
                    raise self._bad_cell(0, column, cause, fix)
                self.warnings.append(
                    (FILE, f"Its column {written!r} is your own, and changes no grade.")
                )
        return found

    def _read_rows(self, table: Table) -> None:
        seen: dict[Student, int] = {}
        for number in range(1, len(table)):
            row = table.row(number)
            cells = {title: row[column] for title, column in self._columns.items()}
            marks = self._marks_in(number, cells)
            fits = list(self._students_for(cells["student"], cells.get("id", "")))
            if marks == Marks():
                self._new = [
                    student for student in self._new if student not in fits[:1] or fits[1:]
                ]
            elif len(fits) == 1 and fits[0] not in seen:
                seen[fits[0]], self.marks[fits[0]] = number, marks
                self._new = [student for student in self._new if student is not fits[0]]
            elif fits:
                cause = f"These marks for {cells['student']!r} fit several students, or rows."
                fix = "keep one row a student, with the name and id that grades.csv has."
                raise self._bad_cell(number, self._columns["student"], cause, fix)
            else:
                unused = (
                    f"Row {number + 1} of {FILE} has marks, but is for nobody in this download."
                )
                self.warnings.append((cells["student"] or cells.get("id", ""), unused))

    def _students_for(self, name: str, written_id: str) -> Iterator[Student]:
        """Yield whom a row may be for. Excel may have spoilt the name's letters, or a long id."""
        name, written_id = (re.sub(r"^'(?=\s*[=+@-])", "", text) for text in (name, written_id))
        has_no_id = not written_id or re.fullmatch(r"\d([.,]\d+)?E\+\d+", written_id)
        with_id = [
            student
            for student in self.marks
            if has_no_id or names.key(student.id) == names.key(written_id)
        ]
        exact = [student for student in with_id if student.name.strip() == name]
        exact = [student for student in exact if student.id == written_id] or exact
        yield from exact or (student for student in with_id if _is_same(name, student.name))

    def _marks_in(self, number: int, cells: dict[str, str]) -> Marks:
        marks = Marks(comment=cells.get("comment", ""))
        for step in self._assignment.steps:
            if text := cells.get(heading(step)):
                points = _number(text)
                if points is None or points > step.points:
                    fix = (
                        f"write a number from 0 to {step.points:g}, or use adjust for extra credit."
                    )
                    raise self._bad_cell(
                        number, self._columns[heading(step)], f"{text!r} is not a mark.", fix
                    )
                marks.points[step.id] = points
        if text := cells.get("adjust"):
            found = re.fullmatch(r"'?=?([+\u2212\u2013-]?)\s*(.*?)\s*(%?)", text, re.DOTALL)
            amount = found and _number(found[2])
            if (
                not found
                or amount is None
                or amount > (100 if found[3] else self._assignment.points)
            ):
                fix = "write it like -5, +3 or -10%, and no more than the full marks."
                raise self._bad_cell(
                    number, self._columns["adjust"], f"{text!r} is not an adjustment.", fix
                )
            marks.adjust = amount if found[1] in ("", "+") else -amount
            marks.is_percent = bool(found[3] and amount)
        return marks

    def _bad_cell(self, row: int, column: int, cause: str, fix: str) -> SketchError:
        first, second = divmod(column, 26)
        letters = (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + second)
        return problem(f"{self._path}, cell {letters}{row + 1}: {cause} Nothing was changed.", fix)


def _number(text: str) -> float | None:
    return columns.number(f"0{text}" if text[:1] in (".", ",") else text)


def _bare(title: str) -> str:
    found = _STEP_TITLE.fullmatch(title)
    return found[1] if found else title


def _is_same(written: str, ours: str) -> bool:
    """Excel writes ? for a letter that its encoding lacks."""
    pattern = re.escape(names.plain(written)).replace(r"\?", r"(?:\?|[^\0-\x7f])")
    return re.fullmatch(pattern, names.plain(ours)) is not None
