"""Follow-through marks: a step that fails is tried again on its own, inside the solution.

Of a trial, only whether each check passed is kept. So no line of the solution reaches a student.
"""

import ast
import operator
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sketches.homework.model.assignment import Step
from sketches.homework.model.results import Failure, Outcome
from sketches.homework.model.student_source import StudentSource
from sketches.homework.running import grafting
from sketches.homework.running.run import Run
from sketches.source.definitions import Definition


class FollowThrough:
    """Tries each failed step of a finished run. `outcome` then gives the marks."""

    def __init__(self, run: Run, *, in_fresh_workers: bool = False) -> None:
        self._run, self._suite = run, run.suite
        self._in_fresh_workers = in_fresh_workers
        self._source = StudentSource(run.suite, run.work)
        self._points: dict[str, float] = {}  # The best of each step that was tried.
        self.passing_alone: set[str] = set()  # The steps that pass on their own.
        self._at_fault: set[str] = set()  # Those that fail on their own as they did before.
        self.has_crashed = False
        for step in run.steps:
            if step.id in run.failures and self._can_try(step):
                self._try(step)

    def outcome(self) -> Outcome:
        """Return the outcome with the marks. It is never less than as handed in."""
        handed_in = self._run.outcome()
        if not self._points:
            return handed_in
        points = {result.step.id: result.score for result in handed_in.results} | self._points
        failed = [result for result in handed_in.results if result.failure]
        failed.sort(key=lambda result: bool(result.blocked_by))
        carried = [result.step for result in failed if result.step.id in self.passing_alone]
        if len(carried) == sum(bool(result.step.parts) for result in failed) > 0:
            # Something is wrong, and it is in none of the steps that failed.
            gained = sum(points.values()) - handed_in.score
            if owner := self._charge_owner(carried[0]):
                points[owner.id] = round(max(0, owner.points - gained), 6)
        if round(sum(points.values()), 6) >= handed_in.most > handed_in.score:
            kept = next(result for result in failed if result.score < result.step.points)
            self.passing_alone.discard(kept.step.id)
            del self._points[kept.step.id]
            points[kept.step.id] = kept.score
        outcome = self._run.outcome(self.passing_alone, self._at_fault)
        for result in outcome.results:
            result.points = points[result.step.id]
            if result.step.id in self._points:
                result.passed_alone = result.step.id in self.passing_alone
        outcome.handed_in = handed_in.without_details()
        return outcome

    def _can_try(self, step: Step) -> bool:
        """A step's checks must notice its code there, or they would be crediting the solution's."""
        is_noticed = step.id not in self._suite.uncovered_steps
        return bool(step.parts) and is_noticed and self._source.has_begun(step)

    def _try(self, step: Step) -> None:
        self._points[step.id] = self._run.points(step)
        for number, trial in enumerate(self._trials(step.parts, step)):
            if number == 0 and _is_alike(trial.failures.get(step.id), self._run.failures[step.id]):
                self._at_fault.add(step.id)
            if trial.broken:
                continue
            share = trial.points(step, unearned=self._suite.passed_when_blank)
            self._points[step.id] = max(self._points[step.id], share)
            if step.id not in trial.failures:
                self.passing_alone.add(step.id)
                return

    def _charge_owner(self, failed: Step) -> Step | None:
        """Find a step that passes its own checks but makes another fail, and move the failure."""
        failures = self._run.failures
        passed = [step for step in self._run.steps if step.id not in failures and step.parts]
        passed.sort(key=lambda step: set(step.files).isdisjoint(failed.files))
        for step in passed:
            trials = self._trials([*failed.parts, *step.parts], failed)
            if all(trial.failures or trial.broken for trial in trials):
                failures[step.id] = _as_owners(failures[failed.id], failed)
                self._at_fault.add(step.id)
                return step
        return None

    def _trials(self, methods: Iterable[Definition], step: Step) -> Iterator[Run]:
        """Yield a run of a step's checks for each way to put the methods in the solution."""
        run = self._run
        own = {file: ast.unparse(tree) for file, tree in self._source.trees.items()}
        tried = []
        for program in grafting.programs(self._suite, self._source, methods):
            if program == own and not run.broken:
                yield run
            elif program not in tried:
                tried.append(program)
                if self._in_fresh_workers:
                    run.worker.close()
                trial = run.again(program, [step])
                self.has_crashed |= trial.has_crashed
                yield trial


def _is_alike(one: Failure | None, other: Failure) -> bool:
    words = operator.attrgetter("check", "expected", "happened")
    return one is not None and words(one) == words(other)


def _as_owners(failure: Failure, checked: Step) -> Failure:
    """Return another step's failure, to show at the step that causes it."""
    did = f"This step's own checks pass, but its code makes one of step {checked.number} fail."
    hint = "" if failure.expected else failure.hint
    return replace(failure, did=f"{did} {failure.did}".strip(), hint=hint)
