"""The table of grades: a row a student, a column a step."""

import csv
import io

from sketches.homework.model.assignment import Assignment
from sketches.homework.model.results import Outcome
from sketches.teacher.marking.marks import ADJUST, COMMENTS, as_cell, as_text, heading
from sketches.teacher.marking.row import Row

_LATE = {True: "yes", False: "no", None: ""}


def content(assignment: Assignment, rows: list[Row]) -> bytes:
    """Return the CSV file."""
    output = io.StringIO()
    writer = csv.writer(output)
    more = ["total", "notes", "id", "late", "status", "submitted", "as handed in"]
    more += ["adjust", "comment", COMMENTS, "group"]
    writer.writerow(["student", *map(heading, assignment.steps), *more])
    for row in rows:
        student, outcome = row.student, row.outcome
        scores = [*map(row.points, assignment.steps), row.total]
        notes = [*row.doubts.values(), *row.remarks] + (
            _reasons(outcome) if outcome and row.key else []
        )
        texts = [
            " | ".join(notes),
            student.id,
            _LATE[student.is_late],
            row.status,
            student.submitted,
        ]
        before = outcome.score_without_trials if outcome else None
        before = outcome.score if outcome and before is None else before
        cells = [
            as_text(student.name),
            *map(_number, scores),
            *map(as_text, texts),
            _number(before),
        ]
        adjust = as_cell(ADJUST, str(row.marks.adjust)).lstrip("+")
        last = [row.marks.comment, row.marks.text(COMMENTS), student.group]
        writer.writerow([*cells, adjust, *map(as_text, last)])
    return output.getvalue().encode("utf-8-sig", "backslashreplace")  # Excel needs the BOM.


def _number(points: float | None) -> str:
    return "" if points is None else f"{round(points, 3):g}"


def _reasons(outcome: Outcome) -> list[str]:
    reasons: dict[str, list[str]] = {}
    for result in outcome.results:
        if (failure := result.failure) is not None:
            reason = failure.in_a_line
            if result.blocked_by:
                reason = f"needs step {result.blocked_by[0]}"
            if result.passed_alone:
                reason = "passed on its own"
            reasons.setdefault(reason, []).append(str(result.step.number))
    return [f"Step {', '.join(steps)}: {reason}" for reason, steps in reasons.items()]
