"""The figures of a class, for the report and the projector."""

import statistics
from typing import NamedTuple

from sketches.homework.feedback import wording
from sketches.homework.model.assignment import Assignment, Step
from sketches.homework.model.results import Failure, Result
from sketches.teacher.marking.row import Row

_BANDS = 10


class Band(NamedTuple):
    """The students in a tenth of the marks, or with full marks."""

    lowest: float
    rows: list[Row]


class PassRate(NamedTuple):
    """How a step went, among those for whom it was judged."""

    step: Step
    passed: int
    failed: list[Row]

    @property
    def judged(self) -> int:
        """Missing work does not count, nor does a step that only waits for another."""
        return self.passed + len(self.failed)


class Group(NamedTuple):
    """The students who fail one check in the same way."""

    result: Result  # The first student's.
    failure: Failure
    rows: list[Row]


class Summary:
    """Everything that is counted."""

    def __init__(self, assignment: Assignment, rows: list[Row]) -> None:
        self.rows = rows
        self.totals = [row.total for row in rows if row.total is not None]
        self.median = statistics.median(self.totals) if self.totals else 0
        most = assignment.points
        self.bands = [Band(most * band / _BANDS, []) for band in range(_BANDS + 1)]
        for row in rows:
            if row.total is not None:
                self.bands[min(_BANDS, int(round(row.total * _BANDS / most, 6)))].rows.append(row)
        self.with_work = [row for row in rows if row.outcome is not None and row.key]
        self.rates = [self._rate(step) for step in assignment.checked_steps]
        self.groups = self._groups()

    def shared_windows(self) -> list[tuple[Row, int]]:
        """Return a row and a count for each wrong window that different people's work drew."""
        windows: dict[str, list[Row]] = {}
        for row in self.with_work:
            if (
                row.outcome
                and row.outcome.window.fingerprint
                and not row.outcome.window.is_the_solutions
            ):
                windows.setdefault(row.outcome.window.fingerprint, []).append(row)
        shared = [rows for rows in windows.values() if len({row.work for row in rows}) > 1]
        return sorted(((rows[0], len(rows)) for rows in shared), key=lambda pair: -pair[1])

    def _rate(self, step: Step) -> PassRate:
        passed, failed = 0, []
        for row in self.with_work:
            result = row.outcome and row.outcome.result_of(step)
            if step.id in row.marks.points:
                passed += row.marks.points[step.id] == step.points
                failed += [row] if row.marks.points[step.id] < step.points else []
            elif result and not result.needs_work:
                passed += 1
            elif result and (not result.blocked_by or result.passed_alone is False):
                failed.append(row)
        return PassRate(step, passed, failed)

    def _groups(self) -> list[Group]:
        """Group each step's own failures, whatever their lines, with the largest group first."""
        found: dict[tuple[int, str, str], Group] = {}
        for row in self.with_work:
            if row.outcome:
                for result in row.outcome.results:
                    if result.failure is not None and not wording.pointer(result):
                        alike = (
                            result.step.number,
                            result.failure.expected,
                            result.failure.happened,
                        )
                        found.setdefault(alike, Group(result, result.failure, [])).rows.append(row)
        return sorted(
            found.values(), key=lambda group: (-len(group.rows), group.result.step.number)
        )
