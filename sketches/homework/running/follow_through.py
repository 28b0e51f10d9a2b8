"""Follow-through marks, so that one slip is charged once.

A check that fails is tried again inside the solution: first with only its step's methods from the
student, and then with the student's whole classes for that step. It earns its share if it passes in
either trial. No step's marks depend on another's, so one more mistake cannot raise the total.

Of a trial, only whether each check passed is kept. So no line of the solution reaches a student.
"""

import operator

from sketches.homework.model.assignment import Step
from sketches.homework.model.results import Failure
from sketches.homework.model.student_source import StudentSource
from sketches.homework.running import grafting
from sketches.homework.running.run import Run, Trial


class FollowThrough:
    """Tries each failed step of a finished run. `Run.outcome` turns the trials into marks."""

    def __init__(self, run: Run, *, in_fresh_workers: bool = False) -> None:
        self._run, self._in_fresh_workers = run, in_fresh_workers
        self._source = StudentSource(run.suite, run.work)
        self._graft = grafting.Grafter(run.suite, self._source)
        self.has_crashed = False
        failed = [step for step in run.steps if step.id in run.failures]
        self.trials = {step.id: self._try(step) for step in failed if self._can_try(step)}

    def _can_try(self, step: Step) -> bool:
        """If a step's checks all pass with it blank, a trial would credit the solution's code."""
        checks = self._run.checks(step).keys()
        is_covered = not checks or not checks <= self._run.suite.passed_when_blank
        return bool(step.parts) and is_covered and self._source.has_begun(step)

    def _try(self, step: Step) -> Trial:
        run, found = self._run, Trial(set(), set())
        settled = {name for name, passed in run.checks(step).items() if passed}
        for program in self._graft.programs(step):
            if self._in_fresh_workers:
                run.worker.close()
            trial = run.again(program, [step], skipped=settled)
            self.has_crashed |= trial.has_crashed
            run.collected = run.collected or trial.collected  # The work may have stopped even that.
            if trial.broken:
                continue
            found.passed.update(name for name, passed in trial.passed.items() if passed)
            alike = (
                n for n, failure in trial.failed.items() if _is_alike(failure, run.failed.get(n))
            )
            found.failed_alike.update(alike)
            settled |= found.passed | found.failed_alike
            if settled >= run.checks(step).keys() or (found.failed_alike and not step.partial):
                break
        return found


def _is_alike(first: Failure, second: Failure | None) -> bool:
    words = operator.attrgetter("expected", "happened")
    return second is not None and words(first) == words(second)
