"""One run of an assignment's checks on one piece of work, in as many workers as it takes."""

import base64
import math
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import NamedTuple

from sketches.errors import problem
from sketches.homework.feedback import blame, near_misses
from sketches.homework.model import limits
from sketches.homework.model.assignment import Step
from sketches.homework.model.check_suite import CHECKS, CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.model.results import Failure, Kind, Outcome, Screenshot, Share
from sketches.homework.model.student_source import StudentSource
from sketches.homework.running import messages
from sketches.homework.running.messages import CheckStarted, ChecksUnusable, DemoStarted
from sketches.homework.running.supervisor import Worker
from sketches.source.definitions import Definition

_MOST_REFUSALS = 3  # That are told of.
_MOST_IF_MENDED = 2 / 3  # Of a step's points, if its constructor had to be mended.


@dataclass(frozen=True)
class Settings:
    """What to run, and what to bring back."""

    seconds: float = limits.SECONDS
    steps: Sequence[Step] | None = None  # In their order. None is all, and then the whole program.
    hidden: bool = False  # Run the hidden checks too.
    demo: bool = False  # Bring back the window after the demo.
    details: bool = True  # Bring back pictures and warnings with a failure.
    stop_at_first: bool = False  # Run nothing after a failure.
    record: bool = False  # The work is the solution: bring back its pictures.
    skipped: frozenset[str] = frozenset()  # Checks that need not run.
    deadline: float = math.inf  # By `time.monotonic`. Checks that are left then count as failed.


class Trial(NamedTuple):
    """How the failed checks of one step went inside the solution."""

    passed: dict[str, str]  # For each of them, the run in which it passed, in words.
    failed_alike: set[str]  # These failed there just as they do in the work itself.
    mended: dict[str, str]  # Like `passed`, for the runs with a mended constructor.
    culprits: dict[str, Definition]  # For a check, the method that the solution's would mend.


Trials = Mapping[str, Trial]  # By a step's id.


def completed(suite: CheckSuite, work: Files) -> Files:
    """Return work with the assignment's data, and the starter's files where it lacks one."""
    package = suite.assignment.package
    blank = {f"{package}/{name}": text.encode() for name, text in suite.blank.items()}
    supplied = {name.casefold(): name for name in blank | suite.data}
    # Wolf.py and wolf.py would be one file on Windows and macOS.
    theirs = {
        name: text for name, text in work.items() if supplied.get(name.casefold(), name) == name
    }
    files = {f"{package}/__init__.py": b""} | blank | theirs | suite.data
    folders = {str(parent).casefold() for name in files for parent in PurePosixPath(name).parents}
    return {name: content for name, content in files.items() if name.casefold() not in folders}


def _points(
    step: Step, checks: Collection[str], lost: Collection[str], free: Collection[str]
) -> float:
    """A `free` check passes with nothing written. It earns nothing, but costs its share if lost."""
    earned = sum(name not in lost and name not in free for name in checks)
    if not checks or (lost and not step.partial):
        return 0.0
    return round(step.points * earned / (earned + len(lost)), 2) if lost else step.points


class Run:
    """The events so far. When the student's code ends a worker, another takes the checks left."""

    def __init__(
        self, worker: Worker, work: Files, settings: Settings, loops: set[str] | None = None
    ) -> None:
        self.worker, self.work, self.settings = worker, work, settings
        self.suite = worker.suite
        self.steps = list(settings.steps or self.suite.assignment.checked_steps)
        self.loops = set() if loops is None else loops  # Chains of calls that have run out of time.
        self.failures: dict[str, Failure] = {}  # The first of each step, by the step's id.
        self.failed: dict[str, Failure] = {}  # For each check that has failed.
        self.ran: dict[str, set[str]] = {}  # The student's functions that each check ran.
        self.failed_at: dict[str, str] = {}  # Likewise, the line of the checks.
        self.broken = near_misses.missing_files(self.suite, work)  # Why a file cannot be imported.
        self.collected: dict[str, str] | None = None  # Each check's step.
        self.passed: dict[str, bool] = {}  # For each check that has run.
        self.refusals: list[str] = []
        self.pictures: Files = {}
        self.unusable: ChecksUnusable | None = None
        self.demo_failure: Failure | None = None
        self.has_a_main = True
        self.has_crashed = False  # Whether a worker has ended, other than for taking too long.
        self._window = Screenshot()
        self._waiting = [step.id for step in self.steps]
        is_whole = settings.steps is None and self.suite.assignment.sketch is not None
        self._wants_demo = is_whole

    def finish(self) -> "Run":
        """Run every step."""
        while self._waiting or self._wants_demo:
            if time.monotonic() > self.settings.deadline:
                self._give_up()
                break
            self._use_one_worker()
            if self.settings.stop_at_first and (self.failures or self.broken):
                return self
        unchecked = [s.id for s in self.steps if s.id not in self.failures and not self.checks(s)]
        if unchecked and not self.settings.record:  # A proof has its own words for this.
            cause = f"No check of {unchecked[0]!r} ran, so its points are unknown."
            raise problem(cause, "define every check, whatever the student's code holds.")
        return self

    def again(
        self,
        source: dict[str, str],
        steps: Sequence[Step],
        *,
        skipped: Collection[str] = (),
        is_control: bool = False,
    ) -> "Run":
        """Run some steps on other source in the same worker.

        A control run shows what the machine can do, so it has no added data and no deadline.
        """
        work = {
            name: content
            for name, content in self.work.items()
            if not is_control
            and not (name.endswith(".py") and name.startswith(f"{self.suite.assignment.package}/"))
        }
        work |= {
            f"{self.suite.assignment.package}/{n}": text.encode() for n, text in source.items()
        }
        settings = Settings(
            self.settings.seconds,
            steps,
            self.settings.hidden,
            details=False,
            skipped=frozenset(skipped),
        )
        if not is_control:
            settings = replace(settings, deadline=self.settings.deadline)
        return Run(self.worker, work, settings, self.loops).finish()

    def checks(self, step: Step) -> dict[str, bool]:
        """Return whether each of a step's checks passed."""
        names = (name for name, step_id in (self.collected or {}).items() if step_id == step.id)
        return {name: self.passed.get(name, False) for name in names}

    def outcome(self, trials: Trials | None = None) -> Outcome:
        """Return the results, each failure shown at its own step."""
        verdicts = {step.id: self._verdict(step, trials or {}) for step in self.steps}
        outcome = blame.outcome(self.suite, self.steps, self.work, verdicts, self.broken, self.ran)
        if self.unusable is not None:
            outcome.remarks.append("One fault stops the checks' own file, so every step fails.")
        outcome.remarks += list(dict.fromkeys(self.refusals))[:_MOST_REFUSALS]
        outcome.window = self._window
        outcome.run_failure = self._run_failure()
        failures = [
            *self.broken.values(),
            *self.failed.values(),
            *filter(None, [self.demo_failure]),
        ]
        wanting = {(f.kind, f.name): replace(f, picture="", printed="") for f in failures if f.name}
        outcome.causes, outcome.broken_files = list(wanting.values()), sorted(self.broken)
        outcome.fails_only_pictures = {failure.kind for failure in failures} == {Kind.PICTURE}
        return outcome

    def lost(self, step: Step, trial: Trial | None) -> list[str]:
        """Return the checks of a step that earn nothing. One that failed alike comes first."""
        checks = self.checks(step)
        lost = [n for n in checks if not checks[n] and not (trial and n in trial.passed)]
        return sorted(lost, key=lambda name: not (trial and name in trial.failed_alike))

    def _verdict(self, step: Step, trials: Trials) -> blame.Verdict:
        if step.id not in self.failures:
            return blame.Verdict([], step.points)
        trial, checks = trials.get(step.id), self.checks(step)
        lost = self.lost(step, trial)
        points = _points(step, checks, lost, self.suite.passed_when_blank)
        if trial and trial.mended:
            free = self.suite.passed_when_blank | self.suite.passed_by_constructors
            mended = _points(step, checks, set(lost) - trial.mended.keys(), free)
            mended = mended if checks.keys() - free else 0
            points = max(points, min(mended, round(_MOST_IF_MENDED * step.points, 2)))
        failures = [self.failed[name] for name in lost if name in self.failed] or [
            self.failures[step.id]
        ]
        if trial is None:
            return blame.Verdict(failures, points)
        shares = [
            Share(
                (name in self.failed and self.failed[name].did) or name,
                (trial.mended | trial.passed).get(name, ""),
            )
            for name in checks
            if not checks[name]
        ]
        is_own, culprit = (
            failures[0].check in trial.failed_alike,
            trial.culprits.get(failures[0].check),
        )
        return blame.Verdict(failures, points, bool(checks and not lost), is_own, culprit, shares)

    def _run_failure(self) -> Failure | None:
        """Return why the program does not work when it is run. Only its own lines count."""
        sketch = self.suite.assignment.sketch
        if self.demo_failure is not None and (
            self.demo_failure.places or self.demo_failure.was_stopped
        ):
            source = StudentSource(self.suite, self.work)
            return blame.with_supplied_lines_marked(self.demo_failure, source)
        if sketch is not None and self.suite.needs_a_main and not self.has_a_main:
            start = f"run({sketch.name})" if sketch.name else "py5.run_sketch()"
            hint = (
                f'End the file with `if __name__ == "__main__":` and, indented below it, `{start}`.'
            )
            return Failure(
                f"No window opens, because {sketch.file} never starts its sketch", hint=hint
            )
        return None

    def _use_one_worker(self) -> None:
        settings = self.settings
        request = messages.Request(
            assignment=self.suite.assignment,
            blank=self.suite.blank,
            broken=frozenset(self.broken),
            steps=self._waiting,
            done=settings.skipped.union(self.passed),
            hidden=settings.hidden and self.suite.has_hidden_checks,
            demo=self._wants_demo,
            window=settings.demo,
            details=settings.details,
            stop_at_first=settings.stop_at_first,
            record=settings.record,
            is_grading=settings.hidden and not settings.record,
        )
        current: CheckStarted | DemoStarted | None = None
        importing: list[str] = []
        broken_before = len(self.broken)
        files = completed(self.suite, self.work)
        for event in self.worker.run(files, request, settings.seconds, self.loops):
            match event:
                case messages.ImportStarted(file):
                    importing.append(file)
                case messages.ImportEnded():
                    importing.pop()
                case messages.FileBroken(file, failure):
                    self.broken.setdefault(file, failure)
                case messages.Collected(steps):
                    self.collected = steps
                case CheckStarted(name, step):
                    current, self.passed[name] = event, True
                    self._waiting = self._waiting[self._waiting.index(step) :]
                case messages.CheckFailed(failure, at) if isinstance(current, CheckStarted):
                    self._fail(current, failure)
                    self.failed_at.setdefault(current.step, at)
                case messages.CheckRan(functions) if isinstance(current, CheckStarted):
                    self.ran[current.name] = set(functions)
                case messages.NothingLaunched():
                    self.has_a_main = False
                case messages.Refused(remark):
                    self.refusals.append(remark)
                case messages.PictureTaken(name, content):
                    self.pictures[name] = base64.b64decode(content)
                case DemoStarted():
                    current, self._waiting, self._wants_demo = event, [], False
                case messages.DemoFailed(failure):
                    self.demo_failure = failure
                case messages.DemoWindow(window):
                    self._window = window
                case ChecksUnusable():
                    self._fail_all(event)
                    return
                case messages.Finished():
                    self._waiting, self._wants_demo = [], False
                case messages.Ended(failure):
                    self._note_end(failure, current, importing, len(self.broken) > broken_before)
            if isinstance(event, CheckStarted) and time.monotonic() > settings.deadline:
                del self.passed[event.name]
                return

    def _give_up(self) -> None:
        happened = "The time for all the checks was up before this step's had run"
        late = Failure(
            happened,
            hint="Mend the slow or endless loops first.",
            was_stopped=True,
            kind=Kind.STOPPED,
        )
        self.failures = dict.fromkeys(self._waiting, late) | self.failures
        self._waiting, self._wants_demo = [], False

    def _fail(self, check: CheckStarted, failure: Failure) -> None:
        self.passed[check.name] = False
        failure = replace(failure, check=check.name, did=check.did, is_hidden=check.is_hidden)
        self.failed[check.name] = failure
        self.failures.setdefault(check.step, failure)

    def _fail_all(self, event: ChecksUnusable) -> None:
        """The checks' own file could not be imported."""
        if not event.is_students:
            cause = f"{event.at}: The checks cannot be imported. {event.failure.summary}"
            raise problem(cause, "mend that line, or install the library that it needs.")
        self.unusable = event
        self.failures |= dict.fromkeys(self._waiting, event.failure)
        self._waiting, self._wants_demo = [], False

    def _note_end(
        self,
        failure: Failure,
        current: CheckStarted | DemoStarted | None,
        importing: list[str],
        has_progressed: bool,
    ) -> None:
        """Charge the end of a worker to the file or the check that it was in."""
        failure.was_stopped, failure.kind = True, Kind.STOPPED
        self.has_crashed |= not failure.places
        if failure.places:
            self.loops.add(failure.calls)
        blamed = next((file for file in reversed(importing) if file in self.suite.files), None)
        if blamed is not None and blamed not in self.broken:
            self.broken[blamed] = failure
            if isinstance(current, CheckStarted):  # It is run again, with the starter's file.
                del self.passed[current.name]
        elif isinstance(current, DemoStarted):
            self.demo_failure = failure
        elif current is not None:
            self._fail(current, failure)
            if not any(step.partial and step.id == current.step for step in self.steps):
                self._waiting.remove(current.step)
        elif failure.places:  # The checks' own file calls the student's code as it is imported.
            self._fail_all(ChecksUnusable(failure, CHECKS, is_students=True))
        elif not has_progressed:
            cause = f"The checks could not start. {failure.happened}."
            raise problem(cause, "run `python -m sketches doctor`.")
