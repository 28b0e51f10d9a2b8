"""Notice what other programs do to the files in --out that can hold marks, and take it in."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from sketches.errors import SketchError, problem
from sketches.teacher.lms.student import Student
from sketches.teacher.marking.handing_back import Warnings
from sketches.teacher.marking.inbox import Inbox, take_in_store
from sketches.teacher.marking.ledger import Change
from sketches.teacher.marking.markbook import Markbook
from sketches.teacher.marking.marks_file import FILE, VERSION, MarksFile
from sketches.teacher.marking.row import Row
from sketches.teacher.marking.storage import store
from sketches.teacher.marking.storage.out_folder import VIEWS
from sketches.teacher.marking.storage.store import Store

_FROM_EARLIER = (
    "It was saved from an earlier version. The marks that were given since then are kept. "
    "Open it again before you change one of those."
)


class Watcher:
    """Its `inbox` is set once the class is known."""

    inbox: Inbox

    def __init__(self, path: Path, markbook: Markbook, taken: list[Change], news: Warnings) -> None:
        """What there is to tell is added to `taken` and `news`."""
        self.path, self._markbook, self.taken, self.news = path, markbook, taken, news
        self.faults: dict[str, str] = {}  # Why a file cannot be read, by its name.
        self._seen: dict[Path, object] = {}  # How each file was when it was last read.
        self._sheet: MarksFile | None = None
        self._stale_rows: set[str] = set()  # The students whose rows in marks.csv are old.

    def forget(self) -> None:
        """Have every file read again."""
        self._seen = {}

    def warnings(self, present: set[str]) -> Warnings:
        """Return what a teacher should know of the files, given who is in the class."""
        found = list(self.faults.items())
        if self._sheet:
            found += [(FILE, text) for text in self._sheet.warnings]
            for who in filter(self._markbook.has_marks, self._sheet.lines.keys() - present):
                name = self._markbook.people[who].names[-1]
                found.append((name, "They have marks, but are not in this download."))
        return found

    def take_in_stores(self, ours: Store, *, with_class: bool, is_strict: bool) -> None:
        """Take in each copy of the store that lies beside it, such as a sync tool's."""
        for path in self.path.glob("*.sqlite"):
            if path.name != store.FILE and self._is_new(path):
                with self._noting_faults(path, is_strict=is_strict):
                    take_in_store(ours, path, with_class=with_class)

    def read_sheets(self, *, is_strict: bool = True, is_a_trial: bool = False) -> bool:
        """Take in marks.csv and its copies. Return whether any of them has been saved anew."""
        paths = [path for path in {self.path / FILE, *sheets_in(self.path)} if self._is_new(path)]
        for path in sorted(paths):
            with self._noting_faults(path, is_strict=is_strict):
                is_there = path.is_file() and path.stat().st_size
                file = self.inbox.read(path) if is_there else None
                self._sheet = file if path.name == FILE else self._sheet
                if file and path.name == FILE and self.inbox.is_from_earlier(file):
                    self.news.append((FILE, _FROM_EARLIER))
                if file and (change := self.inbox.change_in(file, path.name)):
                    if path.name != FILE and VERSION not in file.columns:
                        cause = (
                            f"{path} has marks, and may be a copy of {FILE}. Nothing was changed."
                        )
                        raise problem(
                            cause, "move it out of the folder. `merge` can take it in from there."
                        )
                    if not is_a_trial:
                        self._markbook.add(change)
                        self.taken.append(change)
        return bool(paths)

    def _is_new(self, path: Path) -> bool:
        """Return whether a file has changed, or gone, since this was last asked."""
        now: object = None
        with contextlib.suppress(OSError):
            status = path.stat()
            now = (
                path.read_bytes()
                if path.suffix != ".sqlite"
                else (status.st_mtime_ns, status.st_size)
            )
        is_new, self._seen[path] = self._seen.get(path, ()) != now, now
        return is_new

    @contextlib.contextmanager
    def _noting_faults(self, path: Path, *, is_strict: bool) -> Iterator[None]:
        """A file that cannot be read stops a command as it starts, but not one that is running."""
        self.faults.pop(path.name, None)
        try:
            yield
        except SketchError as error:
            if is_strict:
                raise
            self.faults[path.name] = " ".join(str(error).split())

    def mind_the_names(self, students: dict[str, Student], before: dict[str, list[str]]) -> None:
        """Refuse to leave marks behind under a name that a newcomer may have had."""
        lines = self._sheet.lines if self._sheet else {}
        newcomers = [
            s.name for who, s in students.items() if who not in before and who not in lines
        ]
        for who in (who for who in lines if who in before and any(lines[who].cells.values())):
            if self._sheet and newcomers and who not in students:
                cause = f"{before[who][-1]!r} has marks, and has left as {newcomers[0]!r} joins."
                fix = (
                    "if they are one student, give the row the new name and id. "
                    "Otherwise delete the row. Its marks are kept."
                )
                raise self._sheet.bad_cell(lines[who].number, "student", cause, fix)
            if who in students and students[who].name != before[who][-1]:
                renamed = f"They have the marks of {before[who][-1]}, since the id is the same."
                self.news.append((students[who].shown_name, renamed))

    def write_sheet(self, rows: list[Row], changed: set[str]) -> None:
        """One that cannot be read or written is left as it is. An old one can do no harm."""
        path, self._stale_rows = self.path / FILE, self._stale_rows | changed
        if FILE not in self.faults:
            try:
                self._sheet = self.inbox.write(path, self._sheet, rows, self._stale_rows)
                self._seen[path], self._stale_rows = self._sheet.table.as_read, set()
                self._markbook.store.commit()
            except (SketchError, OSError):
                self.news.append(
                    (FILE, "Another program is using it, so it lacks the latest marks.")
                )


def sheets_in(folder: Path) -> list[Path]:
    """Return each file that has marks.csv's name, or a name that begins so, or its last column."""
    return [
        path
        for path in folder.glob("*.csv")
        if path.name not in VIEWS
        and (
            path.name.lower().startswith("marks")
            or VERSION.encode() in path.read_bytes().replace(b"\0", b"")
        )
    ]
