"""Run an assignment's checks on one piece of work."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from sketches.errors import problem
from sketches.homework import blame, limits, near_misses
from sketches.homework.assignment import Step
from sketches.homework.files import Files
from sketches.homework.kit import CHECKS, Kit
from sketches.homework.results import Failure, Outcome
from sketches.homework.supervisor import Event, Worker


@dataclass(frozen=True)
class Settings:
    """What to run, and what to bring back."""

    seconds: float = limits.SECONDS
    steps: Sequence[Step] | None = None  # In the order to run them. None means all.
    hidden: bool = False  # Run the hidden checks too.
    demo: bool = False  # Bring back the window after the demo.
    details: bool = True  # Bring back pictures and warnings with a failure.
    stop_at_first: bool = False  # Run nothing after a failure.
    record: bool = False  # The work is the solution: bring back its pictures.


def check(kit: Kit, work: Files, settings: Settings) -> Outcome:
    """Check work in a process of its own. A SketchError means a fault of this machine."""
    with contextlib.closing(Worker(kit)) as worker:
        return Run(worker, work, settings).finish().outcome()


def completed(kit: Kit, work: Files) -> Files:
    """Return work with the assignment's data, and the starter's files where it lacks one."""
    package = kit.assignment.package
    blank = {f"{package}/{name}": text.encode() for name, text in kit.blank.items()}
    supplied = {name.casefold(): name for name in blank | kit.data}
    # Wolf.py and wolf.py would be one file on Windows and macOS.
    theirs = {
        name: text for name, text in work.items() if supplied.get(name.casefold(), name) == name
    }
    files = {f"{package}/__init__.py": b""} | blank | theirs | kit.data
    folders = {str(parent).casefold() for name in files for parent in PurePosixPath(name).parents}
    return {name: content for name, content in files.items() if name.casefold() not in folders}


@dataclass
class Run:
    """The events so far. When the student's code ends a worker, another takes the steps left."""

    worker: Worker
    work: Files
    settings: Settings
    failures: dict[str, Failure] = field(default_factory=dict)  # By a step's id.
    broken: dict[str, Failure] = field(default_factory=dict)  # Why a file cannot be imported.
    others: list[Event] = field(default_factory=list)  # Pictures, and what a proof reads.

    def __post_init__(self) -> None:
        self._kit = self.worker.kit
        self._steps = list(self.settings.steps or self._kit.assignment.steps)
        self._waiting = [step.id for step in self._steps]
        self._wants_demo = self.settings.demo
        self._begun: set[str] = set()  # The steps that a check has been run for.
        self._loops: set[str] = set()
        self.broken = near_misses.missing_files(self._kit, self.work)

    def finish(self) -> "Run":
        """Run every step."""
        while self._waiting or self._wants_demo:
            self._use_one_worker()
            if self.settings.stop_at_first and (self.failures or self.broken):
                return self
        checked = self._begun | self.failures.keys()
        unchecked = [step.id for step in self._steps if step.id not in checked]
        if unchecked and not self.settings.record:  # A proof has its own words for this.
            cause = f"No check of {unchecked[0]!r} ran, so its points are unknown."
            raise problem(cause, "define every check, whatever the student's code holds.")
        return self

    def outcome(self) -> Outcome:
        """Return the results, each failure shown at the step that it belongs to."""
        outcome = blame.outcome(self._kit, self._steps, self.work, self.failures, self.broken)
        for event in self.others:
            if event["event"] == "unusable":
                outcome.remarks.append("One fault stops the checks' own file, so every step fails.")
            elif event["event"] == "window":
                outcome.window, outcome.is_like_solution = event["content"], event["is_alike"]
        return outcome

    def _use_one_worker(self) -> None:
        assignment, settings = self._kit.assignment, self.settings
        request = {
            "package": assignment.package,
            "sketch": assignment.sketch,
            "student_files": sorted(assignment.student_files),
            "blank": self._kit.blank,
            "written": [method for step in assignment.steps for method in step.write],
            "broken": sorted(self.broken),
            "steps": self._waiting,
            "hidden": settings.hidden and self._kit.has_hidden_checks,
            "demo": self._wants_demo,
            "details": settings.details,
            "stop_at_first": settings.stop_at_first,
            "record": settings.record,
        }
        current: Event | None = None  # The check or the demo that is running.
        importing: list[str] = []
        broken_before = len(self.broken)
        files = completed(self._kit, self.work)
        for event in self.worker.run(files, request, settings.seconds, self._loops):
            match event["event"]:
                case "importing":
                    importing.append(event["file"])
                case "imported":
                    importing.pop()
                case "broken":
                    self.broken.setdefault(event["file"], Failure.from_json(event["failure"]))
                case "check":
                    current = event
                    self._begun.add(event["step"])
                    self._waiting = self._waiting[self._waiting.index(event["step"]) :]
                case "demo":
                    current, self._waiting, self._wants_demo = event, [], False
                case "failed" if current is not None:
                    self._fail(current, Failure.from_json(event["failure"]))
                    self.others.append(current | event)
                case "unusable":
                    self._fail_all(event)
                    return
                case "finished":
                    self._waiting, self._wants_demo = [], False
                case "ended":
                    has_progressed = len(self.broken) > broken_before
                    failure = Failure.from_json(event["failure"])
                    self._note_end(failure, current, importing, has_progressed)
                case _:
                    self.others.append(event)

    def _fail(self, check: Event, failure: Failure) -> None:
        failure = replace(failure, did=check["did"], is_hidden=check["hidden"])
        self.failures.setdefault(check["step"], failure)

    def _fail_all(self, event: Event) -> None:
        """The checks' own file could not be imported."""
        failure = Failure.from_json(event["failure"])
        if not event["is_students"]:
            cause = f"{event['at']}: The checks cannot be imported. {failure.summary}"
            raise problem(cause, "mend that line, or install the library that it needs.")
        self.others.append(event)
        self.failures |= dict.fromkeys(self._waiting, failure)
        self._waiting, self._wants_demo = [], False

    def _note_end(
        self, failure: Failure, current: Event | None, importing: list[str], has_progressed: bool
    ) -> None:
        """Charge the end of a worker to the file or the check that it was in."""
        if failure.places:
            self._loops.add(failure.calls)
        blamed = next((file for file in reversed(importing) if file in self._kit.blank), None)
        if blamed is not None and blamed not in self.broken:
            self.broken[blamed] = failure
        elif current is not None and current["event"] == "demo":
            self.others.append({"event": "demo_failed", "failure": vars(failure)})
        elif current is not None:
            self._fail(current, failure)
            self._waiting.remove(current["step"])
        elif failure.places:  # The checks' own file calls the student's code as it is imported.
            self._fail_all(
                {"event": "unusable", "failure": vars(failure), "is_students": True, "at": CHECKS}
            )
        elif not has_progressed:
            cause = f"The checks could not start. {failure.happened}."
            raise problem(cause, "run `python -m sketches doctor`.")
