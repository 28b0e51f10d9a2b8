"""One student's grade, as the table and the report show it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from sketches.homework.model.assignment import Assignment, Step
from sketches.homework.model.results import Outcome
from sketches.teacher.lms.student import Student
from sketches.teacher.marking.ledger import Version
from sketches.teacher.marking.marks import Marks, field_of

OK = "ok"
CHOSEN = "best of several"
LOOK = "look"
NO_WORK = "no work found"
NOT_GRADED = "not graded"
UNMARKED = "needs your marks"
STATUSES = (UNMARKED, LOOK, NOT_GRADED, NO_WORK, CHOSEN, OK)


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
    identity: str = ""  # What stays the same for the student from run to run.
    # The markbook fills in the next five, with the marks.
    number: int = 0
    version: Version = field(default_factory=lambda: Version("", "", {}, (), {}))
    given_by: dict[str, str] = field(default_factory=dict)  # Who and when, by field.
    doubts: dict[str, str] = field(default_factory=dict)  # Why a mark may be wrong, by field.
    is_accepted: bool = False  # Whether a marker has looked at the finding.
    hide: Callable[[str], str] = str  # Takes names out of a text, for `review --hide-names`.

    @property
    def scores(self) -> dict[str, str]:
        """What the checks gave for each step, in words, by the step's field."""
        given = (
            {r.step.id: f"{round(r.score, 2):g}" for r in self.outcome.results}
            if self.outcome
            else {}
        )
        steps = self.assignment.steps
        return {field_of(s): f"{given.get(s.id, 'no score')} out of {s.points:g}" for s in steps}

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
        return None if None in map(self.points, self.assignment.steps) else self.total_so_far

    @property
    def total_so_far(self) -> float:
        """The total, with nothing for a step that has no points yet."""
        points = (self.points(step) or 0 for step in self.assignment.steps)
        return self.marks.adjusted(sum(points) - self.deduction)

    @property
    def status(self) -> str:
        """What a teacher should know first about this row."""
        if self.total is None:
            return UNMARKED if self.outcome else NOT_GRADED
        if self.doubts:
            return LOOK
        if self.finding in (LOOK, NOT_GRADED):
            return OK if self.is_accepted else LOOK
        return self.finding

    @property
    def to_look_at(self) -> list[str]:
        """The sentences that no marker has dealt with yet."""
        is_dealt_with = self.finding == OK or (self.is_accepted and self.status != NOT_GRADED)
        return [*self.doubts.values(), *([] if is_dealt_with else self.remarks)]

    @property
    def is_waiting(self) -> bool:
        """Whether a marker has something to do here."""
        is_unseen = self.finding == NO_WORK and not self.is_accepted
        return is_unseen or self.status in (UNMARKED, LOOK, NOT_GRADED)

    def has_failed(self, step: Step) -> bool:
        """Return whether the checks found fault with a step of work that was handed in."""
        result = self.outcome and self.outcome.result_of(step)
        return bool(self.key and result and result.needs_work)
