"""One student's grade, as the table and the report show it."""

from dataclasses import dataclass, field

from sketches.homework.results import Outcome
from sketches.teacher.lms.student import Student

OK = "ok"
CHOSEN = "best of several"
DOUBTFUL = "look"
NO_WORK = "no work found"
NOT_GRADED = "not graded"


@dataclass
class Row:
    """A grade. Its outcome has no pictures, so that a whole class fits in little memory."""

    student: Student
    stem: str  # The name of the student's page and folder, which is safe on every system.
    status: str = NOT_GRADED
    outcome: Outcome | None = None  # None if the fault is ours, or the run has not got here.
    remarks: list[str] = field(default_factory=list)  # What the status is about.
    key: str = ""  # Under which the whole outcome is stored.

    @property
    def total(self) -> float | None:
        """The points, if there is a grade."""
        return None if self.outcome is None else self.outcome.score
