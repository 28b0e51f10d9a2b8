"""One student's grade, as the table and the report show it."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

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


class _Scores(NamedTuple):
    by_step: dict[str, float]
    failed: set[str]
    score: float
    deduction: float
    does_run: bool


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

    @functools.cached_property
    def _checks(self) -> "_Scores":
        """A page asks for every row's total. A row's outcome never changes, so this is kept."""
        if (outcome := self.outcome) is None:
            return _Scores({}, set(), 0, 0, does_run=True)
        failed = {result.step.id for result in outcome.results if not result.passed}
        by_step = {result.step.id: result.score for result in outcome.results}
        return _Scores(by_step, failed, outcome.score, outcome.deduction, not outcome.run_failure)

    @property
    def scores(self) -> dict[str, str]:
        """What the checks gave for each step, in words, by the step's field."""
        given = {step: f"{round(score, 2):g}" for step, score in self._checks.by_step.items()}
        steps = self.assignment.steps
        return {field_of(s): f"{given.get(s.id, 'no score')} out of {s.points:g}" for s in steps}

    def points(self, step: Step) -> float | None:
        """Return the teacher's mark for a step, or else the checks', if there is either."""
        return self.marks.points.get(step.id, self._checks.by_step.get(step.id))

    @property
    def deduction(self) -> float:
        """What the checks hold back of the steps' points, unless the teacher has overruled them."""
        checks = self._checks
        if not checks.deduction or (checks.does_run and checks.failed <= self.marks.points.keys()):
            return 0
        now = sum(self.marks.points.get(step, score) for step, score in checks.by_step.items())
        return min(checks.deduction, max(0, now - checks.score))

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
