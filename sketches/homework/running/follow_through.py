"""Follow-through marks, so that one slip is charged once. docs/assignments.md has the rule.

A check that fails is tried again inside the solution, with some of the student's code in it. No
step's marks depend on another's. Of a trial, only whether each check passed is kept. So no line of
the solution reaches a student.
"""

import operator

from sketches.homework.feedback import ranking
from sketches.homework.model.assignment import Step
from sketches.homework.model.results import Failure
from sketches.homework.model.student_source import StudentSource
from sketches.homework.running import grafting
from sketches.homework.running.run import Run, Trial

_MOST_SUSPECTS = 4  # Of one step's methods, that are each tried as the solution's.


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
        run, found = self._run, Trial({}, set(), {}, {})
        settled = {name for name, passed in run.checks(step).items() if passed}
        for words, program in self._graft.programs(step):
            trial = self._trial(program, step, settled)
            found.passed.update(dict.fromkeys(_passed(trial), words))
            found.failed_alike.update(
                n for n, failure in trial.failed.items() if _is_alike(failure, run.failed.get(n))
            )
            settled |= found.passed.keys() | found.failed_alike
            if settled >= run.checks(step).keys() or (found.failed_alike and not step.partial):
                break
        if step.partial:
            self._try_mended_constructors(step, found)
        if lost := run.lost(step, found):
            self._find_culprit(step, lost[0], found)
        return found

    def _try_mended_constructors(self, step: Step, found: Trial) -> None:
        """Let the other methods earn their shares, if a constructor has stopped their checks."""
        run, lost = self._run, set(self._run.lost(step, found))
        if lost <= run.suite.passed_by_constructors:
            return
        raised_in = {
            place.function for n in lost if n in run.failed for place in run.failed[n].places
        }
        for words, program in self._graft.with_mended_constructors(step, raised_in):
            if left := lost - found.mended.keys():
                trial = self._trial(program, step, run.checks(step).keys() - left)
                found.mended.update(dict.fromkeys(_passed(trial), words))

    def _find_culprit(self, step: Step, check: str, found: Trial) -> None:
        """Look for the one method of the student's that keeps a check from passing."""
        run = self._run
        scores = ranking.suspicion(check, run.ran, run.failed)
        suspects = ranking.suspects(step, run.failed.get(check), self._source, scores)
        if len(suspects) == 1 and self._graft.is_all_that_differs(step, suspects[0]):
            found.culprits[check] = suspects[0]  # The rest is the solution, which passes.
            return
        for suspect in suspects[:_MOST_SUSPECTS]:
            program = self._graft.without(step, suspect)
            if check in _passed(self._trial(program, step, run.checks(step).keys() - {check})):
                found.culprits[check] = suspect
                return

    def _trial(self, program: dict[str, str], step: Step, skipped: set[str]) -> Run:
        run = self._run
        if self._in_fresh_workers:
            run.worker.close()
        trial = run.again(program, [step], skipped=skipped)
        self.has_crashed |= trial.has_crashed
        run.collected = run.collected or trial.collected  # The work may have stopped even that.
        if trial.broken:
            trial.passed, trial.failed = {}, {}
        return trial


def _passed(trial: Run) -> list[str]:
    return [name for name, has_passed in trial.passed.items() if has_passed]


def _is_alike(first: Failure, second: Failure | None) -> bool:
    words = operator.attrgetter("expected", "happened")
    return second is not None and words(first) == words(second)
