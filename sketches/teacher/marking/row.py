"""One student's grade, as the table and the report show it."""

from dataclasses import dataclass, field

from sketches.homework.model.assignment import Assignment, Step
from sketches.homework.model.results import Outcome
from sketches.teacher.lms.student import Student
from sketches.teacher.marking.marks import Marks

OK = "ok"
CHOSEN = "best of several"
LOOK = "look"
NO_WORK = "no work found"
NOT_GRADED = "not graded"
UNMARKED = "needs your marks"


@dataclass
class Row:
    """A grade. Its outcome has no pictures, so that a whole class fits in little memory."""

    assignment: Assignment
    student: Student
    stem: str  # The name of the student's pages and folder, which is safe on every system.
    marks: Marks = field(default_factory=Marks)
    finding: str = NOT_GRADED  # The status, leaving the teacher's marks aside.
    outcome: Outcome | None = None  # None if the fault is ours, or the run has not got here.
    remarks: list[str] = field(default_factory=list)  # What the finding is about.
    key: str = ""  # Under which the whole outcome is stored.
    work: str = ""  # A hash of the files that were graded.

    def points(self, step: Step) -> float | None:
        """Return the teacher's mark for a step, or else the checks', if there is either."""
        result = self.outcome and self.outcome.result_of(step)
        return self.marks.points.get(step.id, result.score if result else None)

    @property
    def total(self) -> float | None:
        """The grade, once every step has points."""
        points = [self.points(step) for step in self.assignment.steps]
        known = [mark for mark in points if mark is not None]
        deduction = self.outcome.deduction if self.outcome else 0
        return self.marks.adjusted(sum(known) - deduction) if len(known) == len(points) else None

    @property
    def status(self) -> str:
        """What a teacher should know first about this row."""
        if self.outcome is None:
            return NOT_GRADED if self.total is None else LOOK
        return UNMARKED if self.total is None else self.finding
