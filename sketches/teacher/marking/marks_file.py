"""A spreadsheet of marks. Each row names the version that it was written from.

The teacher's own rows, columns and order are kept.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from sketches.errors import SketchError, problem
from sketches.source.decoding import ENCODINGS
from sketches.teacher.lms import names
from sketches.teacher.lms.table import Table
from sketches.teacher.marking import marks
from sketches.teacher.marking.markbook import Person

FILE = "marks.csv"
VERSION = "row version"

_VERSION_LENGTH = 13
_STEP_TITLE = re.compile(r"\d+\. ?(.*)")
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d+")
_ANY_BYTES = "latin_1"  # With this, a cell can be named even if its letters cannot be read.
_ABOUT_THE_STUDENT = ("student", "id", "group", VERSION)


class Line(NamedTuple):
    """A student's row."""

    number: int
    version: str
    cells: dict[str, str]  # The marks, by field.


class MarksFile:
    """The file, with each row matched to a student. A SketchError names the cell at fault.

    `titles` has the field for each title that a column of marks has, or once had.
    """

    def __init__(self, path: Path, titles: Mapping[str, str], content: bytes | None = None) -> None:
        self.path = path
        self.table = Table(path, [*ENCODINGS, _ANY_BYTES], content)
        self.lines: dict[str, Line] = {}  # By a student's identity.
        self.warnings: list[str] = []
        self._titles = {title: title for title in _ABOUT_THE_STUDENT} | dict(titles)
        self._width = max(map(self.table.length, range(len(self.table))))
        self.columns: dict[str, int] = {}  # By field.
        rows = (map(names.plain, self.table.row(number)) for number in range(len(self.table)))
        self._header = next((number for number, row in enumerate(rows) if "student" in row), -1)
        if self._header < 0:
            fix = "put the titles back, or delete the file. No mark is lost with it."
            raise problem(f"{path} has no column named student.", fix)
        self._find_columns()

    def match(
        self, people: Mapping[str, Person], present: Collection[str], owners: Mapping[str, str]
    ) -> None:
        """Find whose each row is. `owners` has the student of each version that is known."""
        by_key = defaultdict(list)
        for who, person in people.items():
            for key in {names.key(text) for text in (person.id, *person.names)} - {""}:
                by_key[key].append(who)
        strangers = []
        for number in range(self._header + 1, len(self.table)):
            row = self._row(number)
            cells = {name: marks.from_text(row[column]) for name, column in self.columns.items()}
            name, written_id, _, version = (cells.pop(title, "") for title in _ABOUT_THE_STUDENT)
            fits = _who_fits(name, written_id, people, by_key)
            fits = [who for who in fits if who in present] or fits
            fits = [who for who in fits if who == owners.get(version)] or fits
            is_short = self.table.length(number) < self.table.length(self._header)
            is_open_ended = number == len(self.table) - 1 and not self.table.is_ended
            lacks_its_version = fits and len(version) < _VERSION_LENGTH
            if VERSION in self.columns and is_open_ended and (is_short or lacks_its_version):
                self.table.pop()  # It is half saved.
            elif len(fits) == 1 and fits[0] not in self.lines:
                self.lines[fits[0]] = Line(number, version, cells)
            elif fits and (any(cells.values()) or version):
                cause = f"This row for {name!r} fits several students, or they have two rows."
                fix = "keep one row a student, with the name and id that grades.csv has."
                raise self.bad_cell(number, "student", cause, fix)
            elif any(cells.values()):
                strangers.append((number, name, bool(written_id or version)))
        last = max((line.number for line in self.lines.values()), default=len(self.table))
        is_whole = VERSION in self.columns or set(present) <= self.lines.keys()
        for number, name, is_a_student in strangers:
            if is_a_student or number < last or not is_whole:
                cause = f"These marks for {name!r} fit nobody in the download."
                fix = "give the row the name and id that grades.csv has, or delete the row."
                raise self.bad_cell(number, "student", cause, fix)
            self.warnings.append(
                f"Its row {number + 1}, {name!r}, is no student's, and changes no grade."
            )

    def require_known_letters(self, number: int, name: str, text: str) -> None:
        """No program can tell the encodings of Windows apart in a short text."""
        if not (text.isascii() or self.table.encoding.startswith("utf")):
            cause = "The file is not in UTF-8, so the letters in this cell cannot be told for sure."
            raise self.bad_cell(number, name, cause, "open it, and save as CSV UTF-8.")

    def put_titles(self, titles: Mapping[str, str]) -> None:
        """Give each field a column, under the title that it has now."""
        for name, title in titles.items():
            if name not in self.columns:
                self.columns[name], self._width = self._width, self._width + 1
            self.table.put(self._header, self.columns[name], title)

    def put(self, student: str, cells: Mapping[str, str]) -> None:
        """Fill in some cells of a student's row, which is added if there is none."""
        if student not in self.lines:
            self.lines[student] = Line(len(self.table), "", {})
            self.table.append([""] * self._width)
        for name in cells.keys() & self.columns.keys():
            self.table.put(self.lines[student].number, self.columns[name], cells[name])

    def bad_cell(self, row: int, column: int | str, cause: str, fix: str) -> SketchError:
        """Return an error that names a cell, by its column's number or field."""
        first, second = divmod(self.columns[column] if isinstance(column, str) else column, 26)
        letters = (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + second)
        return problem(f"{self.path}, cell {letters}{row + 1}: {cause} Nothing was changed.", fix)

    def _row(self, number: int) -> list[str]:
        return (self.table.row(number) + [""] * self._width)[: self._width]

    def _find_columns(self) -> None:
        """Find each of our columns. A step goes by its title, not its number."""
        header = self._row(self._header)
        if {"total", "status", "as handed in"} <= set(header):
            raise problem(f"{self.path} is a table of grades, and not of marks.", f"give a {FILE}.")
        rows = [self._row(number) for number in range(self._header + 1, len(self.table))]
        for column, written in enumerate(header):
            fits = {name for title, name in self._titles.items() if is_same(written, title)} or {
                name
                for title, name in self._titles.items()
                if is_same(_bare(written), _bare(title))
            }
            if len(fits) == 1 and not fits & self.columns.keys():
                self.columns[fits.pop()] = column
            elif not any(row[column] for row in rows):
                continue
            elif fits or not written or _STEP_TITLE.fullmatch(written):
                cause = f"{written!r} is no step's title, or is there twice."
                fix = "give it a step's title as grades.csv has it, or a title with no number."
                raise self.bad_cell(self._header, column, cause, fix)
            else:
                self.warnings.append(f"Its column {written!r} is your own, and changes no grade.")


def _who_fits(
    name: str, written_id: str, people: Mapping[str, Person], by_key: Mapping[str, list[str]]
) -> list[str]:
    """Return whom a row may be for. A spreadsheet may have spoilt the name or the id."""
    has_id = bool(written_id) and not _ROUNDED_ID.fullmatch(written_id)
    key = names.key(written_id if has_id else name)
    possible = list(people) if "?" in key else by_key.get(key, [])
    possible = [who for who in possible if not has_id or is_same(written_id, people[who].id)]
    exact = [who for who in possible if name in map(str.strip, people[who].names)]
    exact = [who for who in exact if people[who].id == written_id] or exact
    return exact or [who for who in possible if any(is_same(name, n) for n in people[who].names)]


def _bare(title: str) -> str:
    found = _STEP_TITLE.fullmatch(title)
    return found[1] if found else title


def is_same(written: str, ours: str) -> bool:
    """A spreadsheet drops a number's first zeros, and writes ? for a letter that it cannot save."""
    if "?" not in written:
        return names.key(written) == names.key(ours)
    pattern = re.escape(names.plain(written)).replace(r"\?", r"(?:\?|[^\0-\x7f])")
    return re.fullmatch(pattern, names.plain(ours)) is not None
