"""What earlier runs showed of each student, and so what the teacher's marks were given for."""

import contextlib
import html
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import cattrs

from sketches.errors import SketchError, problem
from sketches.homework.model.assignment import Assignment
from sketches.teacher.lms import names
from sketches.teacher.lms.student import Student
from sketches.teacher.lms.table import Table
from sketches.teacher.marking.marks import Adjustment, Marks, from_text
from sketches.teacher.marking.out_folder import OutFolder
from sketches.teacher.marking.row import Row

NAME = "history"


class Score(NamedTuple):
    """What the checks gave for a step. That is None if they did not judge it."""

    points: float | None
    most: float

    def __str__(self) -> str:
        points = "no score" if self.points is None else f"{round(self.points, 2):g}"
        return f"{points} out of {self.most:g}"


class Move(NamedTuple):
    """A grade that a regrade has changed."""

    name: str
    before: float
    after: float

    @property
    def is_up(self) -> bool:
        """Whether the grade has risen."""
        return self.after > self.before

    def __str__(self) -> str:
        return f"{self.name}, from {round(self.before, 2):g} to {round(self.after, 2):g}"


@dataclass
class Record:
    """One student's past."""

    id: str
    names: list[str] = field(default_factory=list)
    # These four are as they were last shown.
    work: str | None = None
    scores: dict[str, Score] = field(default_factory=dict)  # By a step's id.
    total: float | None = None
    marks: dict[str, str] = field(default_factory=dict)
    marked_work: str | None = None  # What was shown when any mark was last changed.
    marked_scores: dict[str, tuple[float, Score]] = field(default_factory=dict)  # With each mark.
    clashes: list[str] = field(default_factory=list)  # Between `review` and a spreadsheet.
    accepted: list[str] = field(default_factory=list)  # The work and remarks that were looked at.


@dataclass
class _Stored:
    title: str
    step_titles: list[str]
    records: dict[str, Record]


class History:
    """The past of an --out folder. It refuses an assignment that is not the folder's own."""

    def __init__(self, out: OutFolder, assignment: Assignment, students: list[Student]) -> None:
        stored = out.stored(NAME)
        before = cattrs.structure(stored, _Stored) if stored else _of_an_older_release(out)
        step_titles = [step.title for step in assignment.steps]
        kept = set(before.step_titles) & set(step_titles)
        if before.title not in ("", assignment.title) or 2 * len(kept) < len(before.step_titles):
            cause = f"{out.path} has the grades of another assignment, {before.title!r}."
            fix = (
                "give --out a new folder. If this is the same assignment with other titles, "
                "copy marks.csv into the new folder first."
            )
            raise problem(f"{cause} Nothing was changed.", fix)
        self._stored = _Stored(assignment.title, step_titles, before.records)
        self._records = before.records
        self._id_counts = Counter(names.key(student.id) for student in students)

    @property
    def known(self) -> set[tuple[str, str]]:
        """Each name and id that a student has had here."""
        return {
            (names.key(name), names.key(record.id))
            for record in self._records.values()
            for name in record.names
        }

    def identity(self, student: Student) -> str:
        """Return what stays the same for a student from run to run."""
        is_shared = self._id_counts[names.key(student.id)] > 1
        return _identity(student.name, student.id, is_shared=is_shared)

    def record(self, student: Student) -> Record:
        """Return a student's past, which is empty for a new student."""
        record = self._records.setdefault(self.identity(student), Record(student.id))
        if student.name not in record.names:
            record.names.append(student.name)
        return record

    def move(self, row: Row) -> Move | None:
        """Return how the checks have changed a grade since it was last shown, if they have."""
        record, scores = self.record(row.student), _scores(row)
        if row.outcome is None or scores == record.scores:
            return None
        if record.total is not None and row.total is not None:
            move = Move(row.student.shown_name, record.total, row.total)
        elif any(score.points is not None for score in record.scores.values()):
            move = Move(row.student.shown_name, _sum(record.scores), _sum(scores))
        else:
            return None
        return move if round(move.after - move.before, 2) else None

    def note(self, row: Row) -> None:
        """Remember a row as it is now shown, and give it a warning for each outdated mark."""
        record, scores = self.record(row.student), _scores(row)
        if record.marks != row.marks.texts():
            record.marks, record.marked_work = row.marks.texts(), record.work or row.work
        given = {}
        for step_id, mark in row.marks.points.items():
            earlier = record.marked_scores.get(step_id)
            shown = record.scores.get(step_id, scores[step_id])
            given[step_id] = earlier if earlier and earlier[0] == mark else (mark, shown)
        record.marked_scores = given
        row.mark_warnings = list(record.clashes)
        row.is_accepted = record.accepted == [row.work, *row.remarks]
        if row.outcome is None:
            return
        record.work, record.scores, record.total = row.work, scores, row.total
        if record.marks and record.marked_work not in ("", row.work):
            row.mark_warnings.append("The work has changed since it was marked by hand.")
        for step in row.assignment.steps:
            if step.id in given and given[step.id][1] != scores[step.id]:
                mark, shown = given[step.id]
                row.mark_warnings.append(
                    f"You gave {mark:g} for step {step.number} when the checks gave {shown}. "
                    f"They now give {scores[step.id]}."
                )

    def note_unseen(self, student: Student, marks: Marks) -> None:
        """Remember marks that were changed from afar, and so do not vouch for newer work."""
        record = self.record(student)
        if record.marks and record.marked_work != record.work:
            record.marks = marks.texts()

    def restore(self, student: Student, earlier: Record) -> None:
        """Take back `accept`."""
        record = self.record(student)
        record.accepted, record.marked_work = earlier.accepted, earlier.marked_work
        record.marked_scores, record.clashes = earlier.marked_scores, earlier.clashes

    def accept(self, row: Row) -> None:
        """Note that the teacher has looked at a row, and stands by its marks."""
        record = self.record(row.student)
        record.accepted, record.marked_work = [row.work, *row.remarks], row.work
        record.marked_scores, record.clashes = {}, []
        self.note(row)

    def store(self, out: OutFolder) -> None:
        """Keep all that for the next run."""
        out.store(NAME, cattrs.unstructure(self._stored))


def _identity(name: str, student_id: str, *, is_shared: bool = False) -> str:
    return names.key(student_id) if student_id and not is_shared else f"{name} {student_id}"


def _scores(row: Row) -> dict[str, Score]:
    scores = {step.id: Score(None, float(step.points)) for step in row.assignment.steps}
    for result in row.outcome.results if row.outcome else []:
        scores[result.step.id] = Score(float(result.score), float(result.step.points))
    if row.outcome and row.outcome.deduction:
        scores[""] = Score(-row.outcome.deduction, 0.0)
    return scores


def _sum(scores: dict[str, Score]) -> float:
    return sum(score.points or 0 for score in scores.values())


def _of_an_older_release(out: OutFolder) -> _Stored:
    """Read the past from what versions 1 and 2 of the folder have. A new folder has none of it."""
    stored = _Stored("", [], {})

    def record_of(name: str, student_id: str) -> Record:
        record = stored.records.setdefault(_identity(name, student_id), Record(student_id))
        record.names.append(name)
        return record

    for key, past in (out.stored("marked") or {}).items():
        name, _, student_id = key.rpartition(" ")
        record = record_of(name, student_id)
        if record.work is None or _older_marks(past["marks"]).texts():
            record.work, record.marked_work = past["shown"], past["marked"]
            record.marks = _older_marks(past["marks"]).texts()
    with contextlib.suppress(OSError):
        page = (out.path / "report.html").read_text("utf-8", "replace")
        stored.title = html.unescape(
            "".join(re.findall("<title>(.*): the class</title>", page)[:1])
        )
    with contextlib.suppress(SketchError, KeyError):  # The teacher may have changed the table.
        table = Table(out.path / "grades.csv")
        header = table.row(0)
        stored.step_titles = re.findall(r"^\d+\. (.+)$", "\n".join(header), re.MULTILINE)
        for number in range(1, len(table)):
            cells = dict(zip(header, map(from_text, table.row(number)), strict=False))
            with contextlib.suppress(ValueError):
                record_of(cells["student"], cells["id"]).total = float(cells["total"])
    return stored


def _older_marks(marks: dict[str, Any]) -> Marks:
    adjust = (
        Adjustment(marks["adjust"], 0) if marks["is_percent"] else Adjustment(0, marks["adjust"])
    )
    return Marks(marks["points"], adjust, marks["comment"])
