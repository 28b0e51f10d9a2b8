"""A class that is being graded or marked. Its files follow each change, whoever has made it."""

import contextlib
import getpass
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

from sketches.errors import problem
from sketches.homework.model.assignment import Assignment
from sketches.teacher.lms.gradebook import Upload
from sketches.teacher.lms.student import Student
from sketches.teacher.marking import graded_class, handing_back, older_folders
from sketches.teacher.marking.graded_class import GradedClass
from sketches.teacher.marking.handing_back import Warnings
from sketches.teacher.marking.inbox import Inbox, require_same_assignment, take_in_store
from sketches.teacher.marking.ledger import EVERYONE, Change
from sketches.teacher.marking.markbook import Markbook
from sketches.teacher.marking.marks_file import FILE
from sketches.teacher.marking.row import Row
from sketches.teacher.marking.storage import out_folder, store
from sketches.teacher.marking.storage.out_folder import ELSEWHERE, VIEW_FOLDERS, VIEWS, OutFolder
from sketches.teacher.marking.watcher import Watcher, sheets_in

_AT_ONCE = 10  # The most students whose pages are written while a marker waits.


class Desk:
    """Use it inside `with desk.turn():`, which keeps out other requests and other programs."""

    out: OutFolder
    graded: GradedClass

    def __init__(self, path: Path, marker: str | None = None) -> None:
        self.path, self.markbook = path, Markbook(marker or getpass.getuser())
        self.taken: list[Change] = []  # From spreadsheets. Whoever tells of these empties it.
        self.news: Warnings = []  # Likewise.
        self.unwritten: dict[str, str] = {}  # Why a view is out of date, by its name.
        self.upload: Upload | None = None
        self.watcher = Watcher(path, self.markbook, self.taken, self.news)
        self._lock = threading.Lock()
        self._run: list[object] | None = None  # The run of `grade` that `graded` is from.
        self._behind: dict[str, Row] = {}  # The students whose pages have yet to be written.
        self._lacks_summaries = True
        self._upload_warnings: Warnings | None = None

    @contextlib.contextmanager
    def turn(self, patience: float = 1) -> Iterator[None]:
        """Have the folder for a block, with all that others have changed in it taken in."""
        if not ((self.path / store.FILE).is_file() or older_folders.is_one(self.path)):
            if self._run is None:
                raise problem(
                    f"{self.path} is not a folder that `grade` wrote.", "give its --out folder."
                )
            cause = f"{self.path / store.FILE} has been moved, renamed or deleted."
            raise problem(cause, "put it back, or run `review` on the folder's new place.")
        with self._lock, out_folder.opened(self.path, patience) as self.out:
            older_folders.take_over(self.out, self.markbook)
            self._take_in()
            yield

    @contextlib.contextmanager
    def grading(self, assignment: Assignment, students: list[Student]) -> Iterator[None]:
        """Have the folder for a run of `grade`. What would stop `finish` stops the run now."""
        taken = [self.path / name for name in VIEWS + VIEW_FOLDERS if (self.path / name).exists()]
        has_marks = (self.path / FILE).exists() or any(self.path.glob("*.sqlite"))
        if taken and not (has_marks or older_folders.is_one(self.path)):
            raise problem(f"{taken[0]} exists, and no run of `grade` wrote it.", ELSEWHERE)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise problem(f"Cannot write {self.path}: {error.strerror}.", ELSEWHERE) from None
        by_identity = dict(zip(graded_class.identities(students), students, strict=True))
        with out_folder.opened(self.path) as self.out:
            older_folders.take_over(self.out, self.markbook, assignment, by_identity)
            if about := self.out.store.get("about"):
                steps = [step.title for step in assignment.steps]
                require_same_assignment(about, assignment.title, steps, self.path)
            before = self.out.store.all_of("person")
            self.markbook.enrol(self.out.store, assignment, by_identity)
            self.watcher.take_in_stores(self.out.store, with_class=False, is_strict=True)
            self.markbook.enrol(self.out.store, assignment, by_identity)
            self.watcher.inbox = Inbox(self.markbook, assignment, by_identity)
            self.watcher.read_sheets(is_a_trial=True)
            self.watcher.mind_the_names(by_identity, {who: before[who]["names"] for who in before})
            yield

    def finish(self, graded: GradedClass) -> None:
        """Store a run of `grade`, and write every file."""
        self.graded, markbook = graded, self.markbook
        self.watcher.forget()
        for row in graded.rows:
            person = markbook.people[row.identity]
            person.work, person.scores = person.work or row.work, person.scores or row.scores
        self.watcher.read_sheets()  # A spreadsheet may have saved during the checks.
        for row in graded.rows:
            markbook.apply_to(row)
        graded.moves = list(filter(None, map(markbook.move, graded.rows)))
        graded.keep(self.out.store)
        self._run = self.out.store.get("run")
        self.write_every_file()
        self.out.remove_stale()
        for kind in ("outcome", "colours"):
            self.out.store.drop_unused(kind)
        self.out.store.commit()

    def record(self, change: Change) -> None:
        """Put a change safely on the disk, and in the files that students get."""
        self.markbook.add(change)
        self._settle(self.reached_by(change))

    def reached_by(self, change: Change) -> list[Row]:
        """Return the students whose marks a change is about."""
        edits = self.markbook.ledger.changes.get(change.undoes, change).edits
        students = {edit.student for edit in edits}
        shared = {edit.field for edit in edits if edit.student == EVERYONE}
        return [
            r for r in self.graded.rows if r.identity in students or shared & r.marks.given.keys()
        ]

    def merge(self, paths: Iterable[Path]) -> list[Change]:
        """Take in other copies of the folder, of its store or of marks.csv. Return what was new."""
        known, files = set(self.markbook.ledger.changes), []
        for path in paths:
            is_a_copy = (path / store.FILE).is_file() or (path / FILE).is_file()
            if not (is_a_copy or (path.is_file() and path.suffix.lower() in (".csv", ".sqlite"))):
                fix = f"give a copy of the folder of grades, or its {store.FILE} or {FILE}."
                raise problem(f"{path} has no marks to take in. Nothing was changed.", fix)
            if older_folders.is_one(path):
                cause = f"{path} is from an older release. Nothing was changed."
                raise problem(cause, "run `review` or `grade` on it once, and then merge it.")
            files += [*path.glob("*.sqlite"), *sheets_in(path)] if is_a_copy else [path]
        for path in files:
            if path.suffix == ".sqlite" and path.resolve() != (self.path / store.FILE).resolve():
                take_in_store(self.out.store, path, with_class=False)
        self.markbook.read(self.out.store, anew=True)
        for path in (path for path in files if path.suffix != ".sqlite"):
            if change := self.watcher.inbox.change_in(self.watcher.inbox.read(path), str(path)):
                self.markbook.add(change)
        self._settle(self.graded.rows)
        return [
            change for name, change in self.markbook.ledger.changes.items() if name not in known
        ]

    def write_the_rest(self, *, is_in_a_hurry: bool = False) -> None:
        """Write the files that take too long to write at each change. In a hurry, write a few."""
        for identity in list(self._behind)[: _AT_ONCE if is_in_a_hurry else None]:
            row = self._behind.pop(identity)
            pages = handing_back.student_files(self.graded, row, self.out.store, with_review=True)
            self.out.publish(pages, self._basis(row))
        if self._lacks_summaries and not self._behind:
            self._note_faults()
            self.out.publish(handing_back.summaries(self.graded, self.out, self.warnings()))
            self._lacks_summaries = False
        self._note_faults()

    def write_every_file(self) -> None:
        """Try once more any file that another program was holding, and write the rest."""
        self._settle(self.graded.rows, is_thorough=True)
        self.write_the_rest()

    def warnings(self) -> Warnings:
        """Return all that a teacher should look at before uploading."""
        found = [
            *self.unwritten.items(),
            *self.watcher.warnings({row.identity for row in self.graded.rows}),
        ]
        return found + handing_back.warnings(self.graded.download, self.graded.rows, self.upload)

    def _take_in(self) -> None:
        """Read again what `grade`, a spreadsheet, another `review` or a sync tool has written."""
        if not self.out.store.get("about"):
            graded_class.load(self.out.store)  # This says what to do.
        if self.out.store.get("run") != self._run:
            self.watcher.forget()
        self.watcher.take_in_stores(self.out.store, with_class=True, is_strict=self._run is None)
        run = self.out.store.get("run")
        has_changed = self.markbook.read(self.out.store, anew=run != self._run)
        if run != self._run or run is None:
            self.graded, self._behind = graded_class.load(self.out.store), {}
            students = {row.identity: row.student for row in self.graded.rows}
            self.watcher.inbox = Inbox(self.markbook, self.graded.suite.assignment, students)
            if self._run and run < self._run:
                older = "It is now a copy from before the last `grade`. No mark is lost."
                self.news.append((store.FILE, older))
        is_first, self._run = self._run is None, run
        if self.watcher.read_sheets(is_strict=is_first) or has_changed:
            self._settle(self.graded.rows, is_thorough=has_changed)

    def _settle(self, rows: list[Row], *, is_thorough: bool = False) -> None:
        """Bring some rows up to date, and commit. Each file is then up to date too, or is gone."""
        markbook, changed = self.markbook, []
        for row in rows:
            before = self._basis(row)
            markbook.apply_to(row)
            markbook.note(row)
            names, basis = handing_back.student_file_names(row), self._basis(row)
            is_current = (
                all(self.out.is_current(n, basis) for n in names)
                if is_thorough
                else basis == before
            )
            changed += [] if is_current else [row]
        self._behind |= {row.identity: row for row in changed}
        files, self.upload = handing_back.grades(self.graded)
        files |= dict.fromkeys(handing_back.SUMMARIES)
        for row in changed:
            files |= dict.fromkeys(handing_back.student_file_names(row))
            if len(changed) <= _AT_ONCE:
                files |= handing_back.student_files(
                    self.graded, row, self.out.store, with_review=False
                )
        markbook.commit(self.out, files)
        self._lacks_summaries = True
        self._note_faults()
        self.watcher.write_sheet(self.graded.rows, {row.identity for row in rows})
        warnings = self.upload.warnings if self.upload else []
        if self._upload_warnings is not None:
            self.news += [warning for warning in warnings if warning not in self._upload_warnings]
        self._upload_warnings = warnings

    def _note_faults(self) -> None:
        self.news += handing_back.set_aside(self.out)
        self.out.set_aside = []
        self.unwritten = {n: why for n, why in (self.unwritten | self.out.faults).items() if why}

    def _basis(self, row: Row) -> str:
        """Return a text that changes with anything that a student's pages show."""
        return str([self._run and self._run[1], row.version.id, row.doubts, row.is_accepted])
