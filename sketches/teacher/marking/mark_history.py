"""Remember which version of a student's work the teacher's marks were given for."""

from dataclasses import asdict

from sketches.teacher.marking.marks import Marks
from sketches.teacher.marking.out_folder import OutFolder
from sketches.teacher.marking.row import Row

_NAME = "marked"


class MarkHistory:
    """A mark is for the work that the run before it showed. Changing it marks that work anew."""

    def __init__(self, out: OutFolder | None) -> None:
        self._before = (out and out.stored(_NAME)) or {}
        self._now = dict(self._before)

    def has_changed_since_marked(self, row: Row) -> bool:
        """Note a student's work and marks, and return whether the marks are for other work."""
        name, marks = f"{row.student.name} {row.student.id}", asdict(row.marks)
        before = self._before.get(name, {"shown": row.work, "marks": None})
        marked = before["marked"] if before["marks"] == marks else before["shown"]
        self._now[name] = {"shown": row.work, "marks": marks, "marked": marked}
        return row.marks != Marks() and marked != row.work

    def store(self, out: OutFolder) -> None:
        """Keep all that for the next run."""
        out.store(_NAME, self._now)
