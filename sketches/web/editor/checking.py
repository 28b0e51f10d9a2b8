"""Check the work with the desktop's own jobs, which here run in this very process."""

import contextlib
import functools
import io
import os
import shutil
import signal
import sys
import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from pathlib import Path
from types import FrameType
from typing import Any
from unittest import mock

import pytest

from sketches.errors import problem
from sketches.homework.feedback import wording
from sketches.homework.intake import submission
from sketches.homework.model import check_suite, files, limits
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.model.results import Failure, Result, as_endless
from sketches.homework.running import checker, messages
from sketches.homework.running.messages import Event
from sketches.homework.running.run import Settings, completed
from sketches.homework.running.worker import nobody_types, random_seeds
from sketches.homework.running.worker.job import PYTEST_OPTIONS, Job
from sketches.homework.running.worker.plugin import Plugin
from sketches.runtime import paths
from sketches.web.browser import bridge
from sketches.web.browser.lettering import DEFAULT_FONT, Py5Font
from sketches.web.browser.sketch import FOLDER, Sketch
from sketches.web.editor import STARTER
from sketches.web.editor.library_of_py5 import lack_in

_CHECKS = Path("/room/checks")
_SECONDS_TO_UNWIND, _SECONDS_FOR_OURS = 1, 60


@functools.cache
def suite() -> CheckSuite:
    """Return the homework's suite. The first call makes this worker draw as a grader's does."""
    start, create_font = Sketch.__init__, Sketch.create_font

    def seeded(sketch: Sketch) -> None:
        start(sketch)
        sketch.random_seed(random_seeds.next_seed())

    def one_font(sketch: Sketch, name: str, size: float, *more: Any) -> Py5Font:
        font = create_font(sketch, name, size, *more)
        return font if name.lower().endswith((".ttf", ".otf")) else Py5Font(DEFAULT_FONT, size)

    members = {"__init__": seeded, "create_font": one_font, "os_noise_seed": lambda *args: None}
    for name, member in members.items():
        setattr(Sketch, name, member)
    random_seeds.install()
    nobody_types.install()
    sys.dont_write_bytecode = False  # pytest then rewrites the checks only once.
    loaded = check_suite.load(STARTER)
    files.write(loaded.checks_package, _CHECKS)
    return loaded


def warm_up() -> None:
    """Do all that does not depend on the work, while the student reads."""
    checks = suite()
    request = messages.Request(checks.assignment, checks.blank)
    list(_Worker(checks).run(completed(checks, {}), request, limits.SECONDS, ()))


def check(number: int) -> dict[str, object]:
    """Check one step, or all if the number is 0. Return what `check` would print, in pieces."""
    assignment, worker = suite().assignment, _Worker(suite())
    work = submission.in_starter(Path(FOLDER), suite())
    settings = Settings(steps=[assignment.step(number)] if number else None)
    outcome = checker.check_in(worker, work.files, settings)  # type: ignore[arg-type]
    outcome.results[:] = [r for r in outcome.results if r.step.id not in worker.unchecked_steps]
    notes = submission.about_left_out(work) + list(dict.fromkeys(worker.notes))
    notes += wording.unjudged(outcome, follows_through=assignment.follow_through)
    notes += wording.about_hidden_checks(suite().hidden_count)
    by_hand = [step for step in assignment.steps if step.manual and not number]
    rows = [_row(r) for r in [*outcome.results, wording.whole_program(outcome)] if r]
    rows += [
        {"number": step.number, "title": step.title, "score": wording.about_a_manual_step(step)}
        for step in by_hand
    ]
    lines, first = wording.closing_lines(outcome, notes), wording.first_to_fix(outcome)
    advice = [lines.pop()] if first else []
    return {
        "rows": rows,
        "score": lines.pop(),
        "notes": advice + lines,
        "fixFirst": first and first.step.number,
        "text": wording.checklist(outcome, {}, notes, by_hand),
    }


def test(file: str) -> str:
    """Run the tests in one of the work's files, and print what pytest says."""
    with contextlib.chdir(FOLDER), mock.patch.object(sys, "path", [FOLDER, *sys.path]):
        try:
            pytest.main([file, *PYTEST_OPTIONS, "--tb=short", "--color=no", "-q", "--rootdir=."])
        finally:
            paths.forget_modules(lambda module: paths.file_of(module).startswith(f"{FOLDER}/"))
    return ""


def _row(result: Result) -> dict[str, object]:
    failure, pointer = result.failure, wording.pointer(result)
    place = failure.place if failure and not pointer else None
    return {
        "number": result.step.number,
        "title": result.step.title,
        "score": f"{result.score:g} / {result.step.points:g}" if result.step.number else "",
        "state": "failed" if result.needs_work else "passed",
        "pointer": pointer,
        "advice": list(wording.advice_parts(result).items()),
        "picture": failure.picture if failure and not pointer else "",
        "place": [place.file, place.line] if place else None,
    }


class _TimeIsUp(BaseException):
    """Ends a loop of the work's."""


class _Lack(Failure):
    """What failed needs something that a page does not have."""


class _Worker:
    """Does for a job what the supervisor and the channel do on a desktop."""

    def __init__(self, suite: CheckSuite) -> None:
        self.suite = suite
        self.describe_now: Callable[[], Failure] = lambda: Failure("")
        self.notes: list[str] = []
        self.unchecked_steps: set[str] = set()  # A page can run none of their checks.
        self._left_out: set[str] = set()  # The checks that it cannot run.
        self._collected: dict[str, str] = {}

    def run(
        self, work: Files, request: messages.Request, seconds: float, loops: Collection[str]
    ) -> Iterator[Event]:
        """Do a whole job, and then yield its events."""
        os.chdir("/")
        shutil.rmtree(FOLDER, ignore_errors=True)
        files.write(work, Path(FOLDER))
        self._events: list[Event] = []
        self._seconds, self._loops, self.has_ended = seconds, loops, False
        job = _Job(replace(request, folder=Path(FOLDER), checks=_CHECKS), self)  # type: ignore[arg-type]
        usual = signal.signal(signal.SIGINT, self._look_at_the_clock)
        try:
            self._start_the_clock()
            with contextlib.redirect_stdout(io.StringIO()):  # pytest's own report is not wanted.
                job.run(_Plugin(job))
        finally:
            bridge.page.allow(_SECONDS_FOR_OURS)
            signal.signal(signal.SIGINT, usual)
        for event in self._events:
            if isinstance(failure := getattr(event, "failure", None), _Lack):
                at = f"{failure.place}: " if failure.place else ""
                if not isinstance(event, messages.DemoFailed):
                    cause = f"This page cannot check your work. {at}{failure.happened}"
                    raise problem(cause, "do without it, or hand in your work unchecked.")
                self.notes.append(f"The whole program was not tried. {at}{failure.happened}")
            else:
                yield event

    def tell(self, event: Event) -> None:
        """Take an event from the job. Each one starts the clock again."""
        if isinstance(event, messages.Collected):
            self._collected = event.steps
            event = self._runnable()
        elif isinstance(event, messages.CheckStarted):
            self._current = event
            bridge.page.tell("progress", self._number_of(event.step))
        if not self.has_ended:
            self._events.append(event)
            self._start_the_clock()

    def leave_out_the_check(self, lack: str) -> None:
        """Let the check that is running count neither way."""
        self._left_out.add(self._current.name)
        self.tell(self._runnable())
        what = f"Step {self._number_of(self._current.step)} has a check that a page cannot run."
        self.notes.append(f"{what} {lack} That check is not counted here, but grading runs it.")

    def _runnable(self) -> messages.Collected:
        kept = {name: step for name, step in self._collected.items() if name not in self._left_out}
        self.unchecked_steps = set(self._collected.values()) - set(kept.values())
        unchecked = {n: s for n, s in self._collected.items() if s in self.unchecked_steps}
        return messages.Collected(kept | unchecked)  # A run needs a check for each step.

    def _number_of(self, step_id: str) -> int:
        return next(step.number for step in self.suite.assignment.steps if step.id == step_id)

    def _start_the_clock(self) -> None:
        self._began = time.monotonic()
        bridge.page.allow(limits.SECONDS_IN_A_KNOWN_LOOP if self._loops else self._seconds)

    def _look_at_the_clock(self, number: int, frame: FrameType | None) -> None:
        bridge.page.stopTheClock()
        left, failure = self._began + self._seconds - time.monotonic(), self.describe_now()
        if left > 0 and failure.calls not in self._loops and not self.has_ended:
            bridge.page.allow(min(left, 1))
            return
        self.tell(messages.Ended(as_endless(failure, self._seconds)))
        self.has_ended = True
        bridge.page.allow(_SECONDS_TO_UNWIND, True)
        raise _TimeIsUp


class _Job(Job):
    """Once its time is up it starts nothing more, as a process that has been ended would not."""

    channel: Any

    def describe(self, error: BaseException) -> Failure:
        failure = super().describe(error)
        return _Lack(lack, places=failure.places) if (lack := lack_in(error)) else failure

    def end_if_unsafe(self, error: BaseException) -> None:
        """Do nothing. A page that has run out of memory starts a new worker."""

    def _run_whole_program(self, file: str) -> None:
        if not self.channel.has_ended:
            super()._run_whole_program(file)


class _Plugin(Plugin):
    """Leaves out a check that a page cannot run."""

    _job: _Job

    def _run(self, item: pytest.Function) -> None:
        if not self._job.channel.has_ended:
            super()._run(item)

    def _report(self, item: pytest.Function, error: BaseException) -> None:
        if lack := lack_in(error):
            self._job.channel.leave_out_the_check(lack)
        elif not self._job.channel.has_ended:
            super()._report(item, error)
