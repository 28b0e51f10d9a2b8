"""Check one piece of work. A grader, who has the solution, goes on to follow-through marks."""

import contextlib
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sketches.errors import problem
from sketches.homework.intake import submission as submissions
from sketches.homework.intake.submission import Submission
from sketches.homework.model.assignment import Step
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.model.results import Failure, Outcome, Result
from sketches.homework.running import side_by_side
from sketches.homework.running.follow_through import FollowThrough
from sketches.homework.running.run import Run, Settings
from sketches.homework.running.supervisor import Worker

_NEARLY = 0.9  # Work with this share of the marks is played beside the solution.


def check(suite: CheckSuite, work: Files, settings: Settings) -> Outcome:
    """Check work in a process of its own. A SketchError means a fault of this machine."""
    with contextlib.closing(Worker(suite)) as worker:
        return check_in(worker, work, settings)


def check_in(worker: Worker, work: Files, settings: Settings) -> Outcome:
    """Check work in a worker that may be running already."""
    outcome = _scored(worker, work, settings)
    is_whole = settings.steps is None and time.monotonic() < settings.deadline
    is_nearly_right = outcome.score >= _NEARLY * outcome.most and not outcome.run_failure
    if (
        is_whole
        and is_nearly_right
        and (found := side_by_side.compare(worker, work, settings.seconds))
    ):
        outcome.remarks.append(f"{found.sentence} That costs no points.")
        outcome.difference = found.pictures
    return outcome


def _scored(worker: Worker, work: Files, settings: Settings) -> Outcome:
    suite = worker.suite
    run = Run(worker, work, settings).finish()
    if suite.solution is None or not run.failures:
        return run.outcome()
    marks = FollowThrough(run) if suite.assignment.follow_through else None
    outcome = run.outcome(marks.trials if marks else None)
    lost = [result for result in outcome.results if result.needs_work]
    own = [result.step for result in lost if not (result.blocked_by or result.is_unwritten)]
    has_crashed = run.has_crashed or (marks is not None and marks.has_crashed)
    if has_crashed or (own and _solution_fails(run, own)):
        # Either this machine is at fault, or the student's code has damaged the worker.
        worker.close()
        if reason := _solution_fails(run, run.steps):
            cause = f"The solution fails on this machine too, so the work has no grade: {reason}."
            raise problem(cause, "free some memory or lift its limit, and run `doctor`.")
        if marks is not None and not has_crashed:
            outcome = run.outcome(FollowThrough(run, in_fresh_workers=True).trials)
    if marks is not None and (before := run.outcome().score) < outcome.score:
        outcome.score_without_trials = before
    return outcome


def _solution_fails(run: Run, steps: list[Step]) -> str:
    """Return what goes wrong when the solution runs these steps here and now, or ""."""
    assert run.suite.solution is not None
    passed = [name for name, has_passed in run.passed.items() if has_passed]
    control = run.again(run.suite.solution, steps, skipped=passed, is_control=True)
    failures = [*control.broken.values(), *control.failures.values()]
    return failures[0].happened if failures else ""


def no_work(suite: CheckSuite, reason: str) -> Outcome:
    """Return the outcome for a student who has handed in nothing to check."""
    failure = Failure(reason)
    first, *others = suite.assignment.checked_steps
    blocked = [Result(step, failure, (first.number,)) for step in others]
    return Outcome([Result(first, failure), *blocked])


class Choice(NamedTuple):
    """The copy that counts."""

    outcome: Outcome
    files: Files  # These are empty if no work was found.
    remark: str = ""  # What was chosen, if there was a choice.
    left_out: Sequence[str] = ()  # A sentence on the files that could not be kept, if any.


def best_copy(
    submission: Submission, suite: CheckSuite, check_copy: Callable[[Files], Outcome]
) -> Choice:
    """Return the copy with the most points. Among equals, the likeliest wins."""
    if not submission.candidates:
        return Choice(no_work(suite, submissions.nothing_found(submission, suite)), {})
    outcomes = []
    for candidate in submission.candidates:
        outcomes.append(check_copy(candidate.files))
        if outcomes[-1].passed:
            break
    best = max(range(len(outcomes)), key=lambda index: outcomes[index].score)
    chosen, count = submission.candidates[best], len(submission.candidates)
    remark = ""
    if count > 1:
        remark = f"Checked {chosen.label}, the best of {count} copies."
    elif chosen.is_merged:
        remark = f"Checked {chosen.label}."
    return Choice(outcomes[best], chosen.files, remark, submissions.about_left_out(chosen))
