"""DIR/marks.csv, which is the teacher's. Their own columns and order of rows are kept."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from sketches.errors import SketchError, problem
from sketches.homework.model.assignment import Assignment
from sketches.saving import save
from sketches.source.decoding import ENCODINGS
from sketches.teacher.lms import names
from sketches.teacher.lms.student import Student
from sketches.teacher.lms.table import Table
from sketches.teacher.marking import marks
from sketches.teacher.marking.marks import BadMarkError, Marks

FILE = "marks.csv"

_STEP_TITLE = re.compile(r"\d+\. ?(.*)")
_STAMP = "last change"  # The title of an empty column. It ends in a number of the journal's.
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d+")
_ANY_BYTES = "latin_1"  # With this, a cell can be named even if its letters cannot be read.


def create(path: Path, assignment: Assignment, last_change: int) -> None:
    """Write a file that has only its titles."""
    titles = [title for title in marks.titles(assignment).values() if title != marks.COMMENTS]
    stamp = [f"{_STAMP} {last_change}"] if last_change else []
    text = io.StringIO()
    csv.writer(text).writerow(["student", "id", *titles, *stamp])
    save(path, text.getvalue().encode("utf-8-sig"))


class MarksFile:
    """The file, read and checked. A SketchError names the cell at fault.

    `known` has the name and id of each student of an earlier run, as `names.key` gives them.
    """

    def __init__(
        self,
        path: Path,
        assignment: Assignment,
        students: list[Student],
        known: Collection[tuple[str, str]] = (),
    ) -> None:
        self.marks = {student: Marks() for student in students}
        self.warnings: list[tuple[str, str]] = []
        self.last_change = 0  # The latest change in the journal that the file has.
        self._path, self._assignment, self._known = path, assignment, known
        self._titles = {"student": "student", "id": "id", "group": "group"}
        self._titles |= marks.titles(assignment)
        self._table = Table(path, [*ENCODINGS, _ANY_BYTES])
        self._content, self._is_changed = self._table.as_read, False
        self._width = max(len(self._table.row(number)) for number in range(len(self._table)))
        self._columns: dict[str, int] = {}  # By a field's name.
        self._rows: dict[Student, int] = {}
        self._by_key = defaultdict(list)
        for student in students:
            for key in {names.key(student.id), names.key(student.name)} - {""}:
                self._by_key[key].append(student)
        self._find_columns()
        self._read_rows()
        self._add_what_is_new()

    def is_as_on_disk(self) -> bool:
        """Return whether no other program has saved the file since it was read."""
        return self._path.is_file() and self._path.read_bytes() == self._content

    def put(self, student: Student, name: str, text: str) -> None:
        """Change one field of a student's marks. `save` writes it."""
        self.marks[student] = self.marks[student].with_text(name, text, self._assignment)
        self._put(self._rows[student], name, marks.as_cell(name, self.marks[student].text(name)))

    def save(self, last_change: int) -> None:
        """Write the file, if anything in it has changed."""
        if last_change != self.last_change:
            self._put(0, _STAMP, f"{_STAMP} {last_change}")
        if self._is_changed:
            self._table.use_utf8(has_mark=True)  # Excel needs the mark.
            content = self._table.content()
            if not self.is_as_on_disk():
                raise problem(f"Another program has just saved {self._path}.", "try again.")
            save(self._path, content)
            self._content, self._is_changed, self.last_change = content, False, last_change

    def _put(self, row: int, name: str, text: str) -> None:
        if name not in self._columns:
            self._columns[name], self._width = self._width, self._width + 1
            for number in range(len(self._table)):
                title = self._titles.get(name, name) if number == 0 else ""
                self._table.put(number, self._columns[name], title)
        self._table.put(row, self._columns[name], text)
        self._is_changed = True

    def _add_what_is_new(self) -> None:
        """Give each new step a column, and each new student a row."""
        for name, title in self._titles.items():
            if name not in self._columns and name not in ("group", marks.COMMENTS):
                self._put(0, name, title)
        for student in self.marks:
            if student not in self._rows:
                self._rows[student] = row = len(self._table)
                self._table.append([""] * self._width)
                self._put(row, "student", marks.as_text(student.name))
                self._put(row, "id", marks.as_text(student.id))
                if student.group:
                    self._put(row, "group", marks.as_text(student.group))

    def _find_columns(self) -> None:
        """Find each of our columns. A step goes by its title, not its number."""
        header = self._table.row(0)
        if "student" not in map(names.plain, header):
            cause = f"The first row of {self._path} has no column named student."
            fix = "take out any rows above the titles, or rename the file to start anew."
            raise problem(cause, fix)
        rows = [self._table.row(number) for number in range(1, len(self._table))]
        for column in range(self._width):
            written = "".join(header[column : column + 1])
            fits = [name for name, title in self._titles.items() if _is_same(written, title)] or [
                name
                for name, title in self._titles.items()
                if _is_same(_bare(written), _bare(title))
            ]
            if stamp := re.fullmatch(rf"{_STAMP} (\d+)", names.plain(written)):
                self._columns[_STAMP], self.last_change = column, int(stamp[1])
            if len(fits) == 1 and fits[0] not in self._columns:
                self._columns[fits[0]] = column
                continue
            self._require_known_letters(0, column, written)
            if not any("".join(row[column : column + 1]) for row in rows):
                continue
            if fits or not written or _STEP_TITLE.fullmatch(written):
                ours = ", ".join(marks.titles(self._assignment).values())
                fix = f"give it one of {ours}, or a title with no number."
                raise self._bad_cell(
                    0, column, f"{written!r} is no step's title, or is there twice.", fix
                )
            self.warnings.append(
                (FILE, f"Its column {written!r} is your own, and changes no grade.")
            )

    def _read_rows(self) -> None:
        unplaced: list[tuple[int, str, str]] = []
        for number in range(1, len(self._table)):
            row = self._table.row(number)
            cells = {name: marks.from_text(row[column]) for name, column in self._columns.items()}
            name, written_id = cells["student"], cells.get("id", "")
            fits = self._students_for(name, written_id)
            ours = {text for student in fits for text in (student.name, student.id, student.group)}
            for column, cell in enumerate(row):
                if not any(
                    _is_same(marks.from_text(cell), text) for text in ours if not cell.isascii()
                ):
                    self._require_known_letters(number, column, cell)
            given = self._marks_in(number, cells)
            if given == Marks():
                if len(fits) == 1:
                    self._rows.setdefault(fits[0], number)
            elif len(fits) == 1 and self.marks[fits[0]] == Marks():
                self._rows[fits[0]], self.marks[fits[0]] = number, given
                self._guard_texts(number, given)
                if not _is_same(name, fits[0].name):
                    renamed = f"They have the marks in the row of {name}, since the id is the same."
                    self.warnings.append((fits[0].shown_name, renamed))
            elif fits:
                cause = f"These marks for {name!r} fit several students, or rows."
                fix = "keep one row a student, with the name and id that grades.csv has."
                raise self._bad_cell(number, self._columns["student"], cause, fix)
            else:
                unplaced.append((number, name, written_id))
        for number, name, written_id in unplaced:
            self._require_a_leaver(number, name, written_id)

    def _guard_texts(self, number: int, given: Marks) -> None:
        """Put back the ' that keeps a text from being a formula, since a spreadsheet drops it."""
        for name in {marks.ADJUST, marks.COMMENT} & self._columns.keys():
            if (cell := marks.as_cell(name, given.text(name))) != given.text(name):
                self._table.put(number, self._columns[name], cell)

    def _require_a_leaver(self, number: int, name: str, written_id: str) -> None:
        """Refuse marks that fit nobody, unless they can only be those of a student who has left."""
        was_here = written_id and (names.key(name), names.key(written_id)) in self._known
        if not was_here or len(self._rows) < len(self.marks):
            cause = f"These marks for {name!r} fit nobody in the download."
            fix = (
                "give the row the name and id that the student's files have now. "
                "If the student has left the class, delete the row."
            )
            raise self._bad_cell(number, self._columns["student"], cause, fix)
        self.warnings.append((name, f"They have marks in {FILE}, but are not in this download."))

    def _students_for(self, name: str, written_id: str) -> list[Student]:
        """Return whom a row may be for. A spreadsheet may have spoilt the name or the id."""
        has_id = bool(written_id) and not _ROUNDED_ID.fullmatch(written_id)
        key = names.key(written_id if has_id else name)
        possible = list(self.marks) if "?" in key else self._by_key.get(key, [])
        if has_id:
            possible = [student for student in possible if _is_same(written_id, student.id)]
        exact = [student for student in possible if student.name.strip() == name]
        exact = [student for student in exact if student.id == written_id] or exact
        alike = [student for student in possible if _is_same(name, student.name)]
        was_renamed = has_id and (names.key(name), key) in self._known
        return exact or alike or (possible if was_renamed else [])

    def _marks_in(self, number: int, cells: dict[str, str]) -> Marks:
        given = Marks()
        for name in marks.titles(self._assignment):
            try:
                if text := cells.get(name):
                    given = given.with_text(name, text, self._assignment)
            except BadMarkError as error:
                raise self._bad_cell(number, self._columns[name], error.cause, error.fix) from None
        return given

    def _require_known_letters(self, row: int, column: int, text: str) -> None:
        """No program can tell the encodings of Windows apart in a short text."""
        if not (text.isascii() or self._table.encoding.startswith("utf")):
            cause = "The file is not in UTF-8, so the letters in this cell cannot be told for sure."
            raise self._bad_cell(row, column, cause, "open it, and save as CSV UTF-8.")

    def _bad_cell(self, row: int, column: int, cause: str, fix: str) -> SketchError:
        first, second = divmod(column, 26)
        letters = (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + second)
        return problem(f"{self._path}, cell {letters}{row + 1}: {cause} Nothing was changed.", fix)


def _bare(title: str) -> str:
    found = _STEP_TITLE.fullmatch(title)
    return found[1] if found else title


def _is_same(written: str, ours: str) -> bool:
    """A spreadsheet drops a number's first zeros, and writes ? for a letter that it cannot save."""
    if "?" not in written:
        return names.key(written) == names.key(ours)
    pattern = re.escape(names.plain(written)).replace(r"\?", r"(?:\?|[^\0-\x7f])")
    return re.fullmatch(pattern, names.plain(ours)) is not None
