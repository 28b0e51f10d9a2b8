"""A graded class that is being marked. Its files follow each change, whoever has made it."""

import contextlib
import threading
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sketches.errors import SketchError, problem
from sketches.teacher.lms.student import Student
from sketches.teacher.marking import graded_class, handing_back, history, out_folder
from sketches.teacher.marking.graded_class import GradedClass
from sketches.teacher.marking.journal import Change
from sketches.teacher.marking.markbook import Markbook
from sketches.teacher.marking.marks import Comment
from sketches.teacher.marking.out_folder import KEPT, OutFolder
from sketches.teacher.marking.pages import StudentPages
from sketches.teacher.marking.row import Row

_IDLE_SECONDS = 3  # The files about the whole class are written after so long with no request.


class Acceptance(NamedTuple):
    """One press of K, for Undo."""

    after: Change | None  # What Undo would have taken back until then.
    records: dict[Student, history.Record]  # As they were before.


class Desk:
    """Use it inside `with desk.turn():`, which keeps out other requests and other programs."""

    out: OutFolder
    graded: GradedClass
    markbook: Markbook

    def __init__(self, path: Path) -> None:
        if not (path / KEPT).is_dir():
            raise problem(f"{path} is not a folder that `grade` wrote.", "give its --out folder.")
        self.path = path
        self.notices: list[str] = []  # For the next page that is shown.
        self.comments: list[Comment] = []  # Those that can be given again, each in a lasting place.
        self.acceptances: list[Acceptance] = []
        self._told: set[tuple[str, str]] = set()  # The warnings about the upload that were shown.
        self._lock = threading.Lock()
        self._versions: dict[str, int | None] = {}
        self._pages: tuple[Row, StudentPages] | None = None
        self._behind: set[str] = set()  # The students whose static review page is out of date.
        self._last_request = 0.0

    @contextlib.contextmanager
    def turn(self, patience: float = 1) -> Iterator[OutFolder]:
        """Have the folder for a block, with all that others have changed in it taken in."""
        with self._lock, out_folder.opened(self.path, patience) as out:
            self.out = out
            try:
                self._take_in_changes()
                yield out
            except SketchError:
                self._versions.pop(history.NAME, None)  # The markbook may be ahead of its file.
                raise
            finally:
                self.notices += [f"{who}: {what}" for who, what in handing_back.set_aside(out)]
            self._versions = self._versions_on_disk()

    def row(self, stem: str) -> Row:
        """Return the student whose pages have this name."""
        if stem not in self._indexes:
            raise problem(f"The class has no student {stem!r} now.", "open the first page again.")
        return self.graded.rows[self._indexes[stem]]

    def group_of(self, row: Row) -> list[Row]:
        """Return a student, and all who handed in the same work with them."""
        group = row.student.group
        return (
            [other for other in self.graded.rows if other.student.group == group]
            if group
            else [row]
        )

    def pages_of(self, row: Row) -> StudentPages:
        """Return a student's pages. Those of the student who is being marked are kept."""
        self._last_request = time.monotonic()
        if self._pages is None or self._pages[0] is not row:
            self._pages = row, StudentPages(self.graded, row, self.out)
        return self._pages[1]

    def follow(self, students: Iterable[Student]) -> list[Row]:
        """Write all that students get, after their marks have changed. Return their rows."""
        changed = set(students)
        rows = [row for row in self.graded.rows if row.student in changed]
        self.markbook.apply_to(rows)
        given = (comment.unpinned for row in rows for comment in row.marks.comments)
        self.comments = list(dict.fromkeys([*self.comments, *given]))
        self._behind |= {row.stem for row in rows}
        if rows:
            try:
                self.out.remove(handing_back.FEEDBACK_ZIP)  # An old one must never be handed back.
                for row in rows:
                    handing_back.write_feedback(self.out, row, self.pages_of(row))
                if upload := handing_back.write_grades(self.out, self.graded):
                    self._tell(upload.warnings, {row.student.shown_name for row in rows})
            except SketchError as error:
                self.notices.append(f"marks.csv has your marks, but other files lack them. {error}")
        return rows

    def follow_unseen(self, students: list[Student]) -> list[Row]:
        """Do as `follow`, after a change that was not made with each student's work in view."""
        for student in students:
            self.markbook.history.note_unseen(student, self.markbook.file.marks[student])
        self.markbook.history.store(self.out)
        return self.follow(students)

    def not_handed_back(self) -> handing_back.Warnings:
        """Return what the upload and the zip of feedback lack now."""
        with self.turn() as out:
            upload = handing_back.write_grades(out, self.graded)
            return handing_back.not_handed_back(self.graded.rows, upload)

    def catch_up(self, *, when_idle: bool = False) -> None:
        """Write the files that take too long to write at each change."""
        if when_idle and time.monotonic() < self._last_request + _IDLE_SECONDS:
            return
        with self.turn(patience=0 if when_idle else 1) as out:
            if not self._behind:
                return
            graded, upload = self.graded, handing_back.write_grades(out, self.graded)
            for stem in self._behind & self._indexes.keys():
                their_pages = StudentPages(graded, self.row(stem), out)
                handing_back.write_feedback(out, self.row(stem), their_pages)
                handing_back.write_review(out, graded.rows, self._indexes[stem], their_pages)
            warnings = handing_back.warnings(graded.download, graded.rows, upload)
            handing_back.write_summaries(out, graded, self.markbook.file.warnings + warnings)
            self.markbook.history.store(out)
            self._behind.clear()

    def _tell(self, warnings: handing_back.Warnings, changed: set[str]) -> None:
        """Give notice of each new warning about the students whose marks have changed."""
        for who, what in warnings:
            if who in changed and (who, what) not in self._told:
                self.notices.append(f"In upload.csv, {who}: {what}")
        self._told = set(warnings)

    def _take_in_changes(self) -> None:
        """Read again what `grade`, a spreadsheet or another `review` has written."""
        versions = self._versions_on_disk()
        is_regraded = versions[graded_class.NAME] != self._versions.get(graded_class.NAME, 0)
        if is_regraded:
            self.graded, self.acceptances = graded_class.load(self.out), []
            self._indexes = {row.stem: index for index, row in enumerate(self.graded.rows)}
        elif versions == self._versions and self.markbook.file.is_as_on_disk():
            return
        graded = self.graded
        self.markbook = Markbook(self.out, graded.suite.assignment, graded.download.students)
        if self.markbook.notice:
            self.notices.append(self.markbook.notice)
        marks = self.markbook.file.marks
        changed = [
            row.student
            for row in graded.rows
            if marks[row.student] != row.marks
            or marks[row.student].texts() != self.markbook.history.record(row.student).marks
        ]
        self.markbook.apply_to(graded.rows)
        self.follow(changed)
        self._versions = self._versions_on_disk()

    def _versions_on_disk(self) -> dict[str, int | None]:
        paths = {
            name: self.path / KEPT / f"{name}.json" for name in (graded_class.NAME, history.NAME)
        }
        return {
            name: path.stat().st_mtime_ns if path.exists() else None for name, path in paths.items()
        }
