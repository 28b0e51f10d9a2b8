"""Take in marks from spreadsheets and from other copies, and keep marks.csv current."""

import contextlib
import itertools
from collections.abc import Collection
from pathlib import Path
from typing import Any

from sketches.errors import problem
from sketches.homework.model.assignment import Assignment
from sketches.saving import save
from sketches.teacher.lms.student import Student
from sketches.teacher.marking import marks
from sketches.teacher.marking.ledger import Change, Edit, Version
from sketches.teacher.marking.markbook import Markbook
from sketches.teacher.marking.marks import BadMarkError
from sketches.teacher.marking.marks_file import VERSION, Line, MarksFile, is_same
from sketches.teacher.marking.row import Row
from sketches.teacher.marking.storage import store
from sketches.teacher.marking.storage.store import Store


def require_same_assignment(
    about: dict[str, Any], title: str, steps: list[str], path: Path
) -> None:
    """Refuse to mix two assignments' marks. They differ by title, or by most steps' titles."""
    if about["title"] != title or 2 * len(set(about["steps"]) & set(steps)) < len(about["steps"]):
        cause = f"{path} has the grades of another assignment, {about['title']!r}."
        fix = (
            "give each assignment a folder of its own. If this is the same assignment with other "
            "titles, copy marks.csv into a new folder, and grade into that."
        )
        raise problem(f"{cause} Nothing was changed.", fix)


def take_in_store(ours: Store, path: Path, *, with_class: bool) -> None:
    """Add another copy's marks. `with_class` also takes its run of `grade`, if that is later."""
    with store.opened(path, 3, writes=False) as theirs:
        about = ours.get("about")
        require_same_assignment(theirs.get("about"), about["title"], about["steps"], path)
        is_later = with_class and (theirs.get("run") or [0])[0] > (ours.get("run") or [0])[0]
        ours.take_in(theirs, ["person", "source", "keys", *(["outcome"] if is_later else [])])
        for name in ("about", "class", "run") if is_later else ():
            ours.put(name, theirs.get(name))


class Inbox:
    """Reads a class's spreadsheets. What differs from a row's own version becomes a change."""

    def __init__(
        self, markbook: Markbook, assignment: Assignment, students: dict[str, Student]
    ) -> None:
        self._markbook, self._assignment, self._students = markbook, assignment, students
        self._titles = marks.titles(assignment)

    def read(self, path: Path, content: bytes | None = None) -> MarksFile:
        """Return a file, with its rows matched."""
        markbook, now = self._markbook, {title: name for name, title in self._titles.items()}
        file = MarksFile(path, markbook.store.get("about")["columns"] | now, content)
        owners = {name: version.student for name, version in markbook.ledger.versions.items()}
        file.match(markbook.people, self._students, owners)
        return file

    def change_in(self, file: MarksFile, name: str) -> Change | None:
        """Return what a file changes. A file that is read again changes nothing."""
        edits = [edit for student in file.lines for edit in self._edits(file, student)]
        return self._markbook.change(dict.fromkeys(edits), file=name) if edits else None

    def is_from_earlier(self, file: MarksFile) -> bool:
        """Return whether some row was written before its student's latest change."""
        ledger = self._markbook.ledger
        versions = (ledger.versions.get(line.version) for line in file.lines.values())
        return any(
            v.seen != ledger.seen(v.student) for v in versions if v and v.student in self._students
        )

    def _edits(self, file: MarksFile, student: str) -> list[Edit]:
        ledger, line, edits = self._markbook.ledger, file.lines[student], []
        version = ledger.versions.get(line.version)
        if version is None or version.student != student:  # Then only its filled cells count.
            person = self._markbook.people[student]
            version = Version(student, person.work, person.scores, (), {})
        taken = {e[:3] for _, e in ledger.entries(student) if e.origin == line.version}
        for name, cell in line.cells.items():
            shown = version.texts.get(name, "")
            is_as_shown = cell == shown or (
                "?" in cell and not shown.isascii() and is_same(cell, shown)
            )
            if name in self._titles and not is_as_shown and (student, name, cell) not in taken:
                text = self._checked(file, line, name)
                edits += self._markbook.edits(version, name, text, line.version)
        return [edit for edit in edits if edit[:3] not in taken]

    def _checked(self, file: MarksFile, line: Line, name: str) -> str:
        file.require_known_letters(line.number, name, line.cells[name])
        try:
            return marks.checked(name, line.cells[name], self._assignment)
        except BadMarkError as error:
            raise file.bad_cell(line.number, name, error.cause, error.fix) from None

    def write(
        self, path: Path, file: MarksFile | None, rows: list[Row], changed: Collection[str]
    ) -> MarksFile:
        """Bring marks.csv up to date for the `changed` students, and return it.

        A file that lacks rows may still be being saved. So it stays, under another name.
        """
        on_disk = None
        with (
            contextlib.suppress(FileNotFoundError),
            path.open("r+b") as opened,
        ):  # Excel forbids it.
            on_disk = opened.read()
        if (on_disk or None) != (file and file.table.as_read):
            raise problem(f"Another program has just saved {path}.", "try again.")
        titles = {"student": "student", "id": "id"}
        titles |= {"group": "group"} if any(row.student.group for row in rows) else {}
        if on_disk is not None and (file is None or self._lacks_rows(file)):
            names = (path.with_stem(f"marks-{number}") for number in itertools.count(1))
            path.rename(next(name for name in names if not name.exists()))
            on_disk = None
        if file is None or not file.lines:
            file, changed = self.read(path, b"student\r\n"), self._markbook.people
            for who, person in self._markbook.people.items():
                if who not in self._students and self._markbook.has_marks(who):
                    file.put_titles(titles)
                    file.put(
                        who,
                        {
                            "student": marks.as_text(person.names[-1]),
                            "id": marks.as_text(person.id),
                        },
                    )
        file.put_titles(titles | self._titles | {VERSION: VERSION})
        for row in rows:
            if row.identity in changed or row.identity not in file.lines:
                student, texts = row.student, row.version.texts
                cells = {"student": student.name, "id": student.id, "group": student.group}
                cells |= {name: texts.get(name, "") for name in self._titles}
                cells = {name: marks.as_cell(name, text) for name, text in cells.items()}
                file.put(row.identity, cells | {VERSION: row.version.id})
        file.table.use_utf8(has_mark=True)  # Excel needs the mark.
        if (content := file.table.content()) != on_disk:
            save(path, content)
        file.table.as_read = content
        self._markbook.store.put("rows", list(self._students))
        return file

    def _lacks_rows(self, file: MarksFile) -> bool:
        written = set(self._markbook.store.get("rows") or []) & self._students.keys()
        return not written <= file.lines.keys()
