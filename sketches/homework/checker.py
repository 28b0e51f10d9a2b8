"""Check one piece of work. A grader, who has the solution, goes on to follow-through marks."""

import contextlib

from sketches.errors import problem
from sketches.homework.assignment import Step
from sketches.homework.files import Files
from sketches.homework.follow_through import FollowThrough
from sketches.homework.kit import Kit
from sketches.homework.results import Outcome
from sketches.homework.run import Run, Settings
from sketches.homework.supervisor import Worker


def check(kit: Kit, work: Files, settings: Settings) -> Outcome:
    """Check work in a process of its own. A SketchError means a fault of this machine."""
    with contextlib.closing(Worker(kit)) as worker:
        return check_in(worker, work, settings)


def check_in(worker: Worker, work: Files, settings: Settings) -> Outcome:
    """Check work in a worker that may be running already."""
    kit = worker.kit
    run = Run(worker, work, settings).finish()
    if kit.solution is None or not run.failures:
        return run.outcome()
    marks = FollowThrough(run) if kit.assignment.follow_through else None
    results = run.outcome(marks.sound if marks else ()).results
    lost = [one for one in results if one.failure and not (marks and one.step.id in marks.sound)]
    own = [one.step for one in lost if not (one.blocked_by or one.is_unwritten)]
    has_crashed = run.has_crashed or (marks is not None and marks.has_crashed)
    if has_crashed or (own and _solution_fails(run, own)):
        # Either this machine is at fault, or the student's code has damaged the worker.
        worker.close()
        if reason := _solution_fails(run, run.steps):
            cause = f"The solution fails on this machine too, so the work has no grade: {reason}."
            raise problem(cause, "free some memory or lift its limit, and run `doctor`.")
        if marks is not None and not has_crashed:
            marks = FollowThrough(run, in_fresh_workers=True)
    return marks.outcome() if marks else run.outcome()


def _solution_fails(run: Run, steps: list[Step]) -> str:
    """Return what goes wrong when the solution runs these steps here and now, or ""."""
    assert run.kit.solution is not None
    control = run.again(run.kit.solution, steps, with_data=False)
    failures = [*control.broken.values(), *control.failures.values()]
    return failures[0].happened if failures else ""
