"""The table of grades: a row a student, a column a step."""

import csv
import io

from sketches.homework.assignment import Assignment
from sketches.homework.results import Outcome
from sketches.teacher.marking.row import Row

_LATE = {True: "yes", False: "no", None: ""}


def content(assignment: Assignment, rows: list[Row]) -> bytes:
    """Return the CSV file."""
    output = io.StringIO()
    writer = csv.writer(output)
    steps = [f"{step.number}. {step.title}" for step in assignment.steps]
    writer.writerow(["student", *steps, "total", "notes", "id", "late", "status", "as handed in"])
    for row in rows:
        scores, notes = [""] * (len(steps) + 1), row.remarks
        if row.outcome is not None:
            scores = [f"{result.score:g}" for result in row.outcome.results] + [f"{row.total:g}"]
            notes = notes + _reasons(row.outcome) if row.key else notes
        student = row.student
        more = [" | ".join(notes), student.id, _LATE[student.is_late], row.status]
        before = f"{(row.outcome.handed_in or row.outcome).score:g}" if row.outcome else ""
        writer.writerow([_as_text(student.name), *scores, *map(_as_text, more), before])
    return output.getvalue().encode("utf-8-sig", "backslashreplace")  # Excel needs the BOM.


def _reasons(outcome: Outcome) -> list[str]:
    reasons: dict[str, list[str]] = {}
    for result in outcome.results:
        if (failure := result.failure) is not None:
            reason = (
                f"Expected {failure.expected}. " if failure.expected else ""
            ) + failure.summary
            if result.blocked_by:
                reason = f"needs step {result.blocked_by[0]}"
            if result.passed_alone:
                reason = "passed on its own"
            reasons.setdefault(reason, []).append(str(result.step.number))
    return [f"Step {', '.join(steps)}: {reason}" for reason, steps in reasons.items()]


def _as_text(text: str) -> str:
    """Keep a spreadsheet from running a text as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
