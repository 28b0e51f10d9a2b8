"""Each change that `review` has made to the marks, in order.

It serves Undo. It also tells which changes a spreadsheet has missed: marks.csv names the last
change that it has, so a copy that was opened earlier names an earlier one.
"""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sketches.errors import problem


class Cell(NamedTuple):
    """One field of one student's marks, before and after a change."""

    student: str  # As `History.identity` gives it.
    field: str
    before: str
    after: str


class Change(NamedTuple):
    """What one action of the teacher's did."""

    number: int
    what: str
    cells: list[Cell]
    undoes: int = 0  # The number of the change that it takes back.


class Journal:
    """A file with a line of JSON for each change."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.changes: list[Change] = []
        for line in path.read_bytes().splitlines() if path.exists() else []:
            with contextlib.suppress(ValueError):  # A kill may have cut a line short.
                number, what, cells, undoes = json.loads(line)
                self.changes.append(Change(number, what, [Cell(*cell) for cell in cells], undoes))

    @property
    def last_number(self) -> int:
        """The number of the latest change, or 0."""
        return self.changes[-1].number if self.changes else 0

    @contextlib.contextmanager
    def adding(self, change: Change) -> Iterator[None]:
        """Put a change safely on the disk, and take it off again if the block fails."""
        try:
            with self._path.open("ab") as file:
                size = file.tell()
                try:
                    file.write(f"\n{json.dumps(change)}".encode())
                    file.flush()
                    os.fsync(file.fileno())
                    yield
                except Exception:
                    file.truncate(size)
                    raise
        except OSError as error:
            cause = f"Cannot write {self._path}: {error.strerror}."
            raise problem(cause, "make room on the disk, and try again.") from None
        self.changes.append(change)

    def to_undo(self) -> Change | None:
        """Return the latest change that has not been taken back."""
        undone = {change.undoes for change in self.changes}
        left = (c for c in reversed(self.changes) if not c.undoes and c.number not in undone)
        return next(left, None)
