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
STATUSES = (UNMARKED, LOOK, NOT_GRADED, NO_WORK, CHOSEN, OK)
WAITING = (UNMARKED, LOOK, NOT_GRADED)  # For the teacher.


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
    mark_warnings: list[str] = field(default_factory=list)  # Why a mark may be out of date.
    is_accepted: bool = False  # Whether the teacher has looked at the finding.

    def points(self, step: Step) -> float | None:
        """Return the teacher's mark for a step, or else the checks', if there is either."""
        result = self.outcome and self.outcome.result_of(step)
        return self.marks.points.get(step.id, result.score if result else None)

    @property
    def deduction(self) -> float:
        """What the checks hold back of the steps' points, unless the teacher has overruled them."""
        if self.outcome is None:
            return 0
        failed = {result.step.id for result in self.outcome.results if not result.passed}
        is_overruled = self.outcome.run_failure is None and failed <= self.marks.points.keys()
        now = sum(self.points(result.step) or 0 for result in self.outcome.results)
        above_the_most = max(0, now - self.outcome.score)
        return 0 if is_overruled else min(self.outcome.deduction, above_the_most)

    @property
    def total(self) -> float | None:
        """The grade, once every step has points."""
        points = [self.points(step) for step in self.assignment.steps]
        known = [mark for mark in points if mark is not None]
        if len(known) < len(points):
            return None
        return self.marks.adjusted(sum(known) - self.deduction)

    @property
    def status(self) -> str:
        """What a teacher should know first about this row."""
        if self.total is None:
            return UNMARKED if self.outcome else NOT_GRADED
        if self.mark_warnings:
            return LOOK
        if self.finding in (LOOK, NOT_GRADED):
            return OK if self.is_accepted else LOOK
        return self.finding

    def has_failed(self, step: Step) -> bool:
        """Return whether the checks found fault with a step of work that was handed in."""
        result = self.outcome and self.outcome.result_of(step)
        return bool(self.key and result and result.needs_work)
