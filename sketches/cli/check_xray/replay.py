"""python -m sketches check DIR --step N --xray: run a failed check once more, and show it."""

from __future__ import annotations

import contextlib
import importlib
import io
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unittest import mock

from sketches.errors import problem
from sketches.homework.feedback import near_misses, wording
from sketches.homework.feedback.call_history import CallHistory
from sketches.homework.model import files
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.model.results import Failure, Result
from sketches.homework.running import messages
from sketches.homework.running.run import completed
from sketches.homework.running.worker import one_font, random_seeds
from sketches.homework.running.worker.job import Job
from sketches.homework.running.worker.plugin import Plugin
from sketches.live.diagnostics import Diagnostic, Effect
from sketches.live.hosted_sketch import HostedSketch
from sketches.live.live_sketch import LiveSketch
from sketches.runners import play
from sketches.runners.stage import Stage
from sketches.runners.window import Window
from sketches.runtime.applet import Applet
from sketches.runtime.pixels import Pixels
from sketches.runtime.program import from_target
from sketches.xray.model.probe import Probe
from sketches.xray.model.values import ValueFormatter
from sketches.xray.window import XRayWindow

if TYPE_CHECKING:
    import py5


class HeldSketch(LiveSketch):
    """A sketch as a failed check left it. Unless it has ended, it can be clicked and stepped on."""

    def __init__(self, stage: Stage[Any], advice: str, error: BaseException | None) -> None:
        super().__init__(stage.program, project=None)
        self.problem = Diagnostic(Effect.CHECK_FAILED, advice, error)
        self._hosted = HostedSketch(stage)

    def open(self, host: py5.Sketch) -> None:
        """Take over the stage, which has had its start."""
        self.hosted = self._hosted if self._hosted.is_running else None

    def picture(self) -> Pixels | None:
        """Return the canvas. One that has ended still has its last picture."""
        return self._hosted.picture() if Applet(self.program.sketch).graphics else None

    def restart(self, news: str = "") -> None:
        """Do nothing but say so: only the check can bring a sketch to this point."""
        self.announce("To start again, close this window and repeat the command.")

    def close(self) -> None:
        """Leave the stage to the check."""
        self.hosted = self.problem = None


def show_failure(suite: CheckSuite, work: Files, result: Result, *, hidden: bool) -> None:
    """Open the X-ray where a step's first failing check stops, or say why there is no such view."""
    if result.failure is None:
        print(f"Step {result.step.number} passes, so the X-ray has no failed check to show.")
        return
    if result.failure.was_stopped:
        cause = "The X-ray cannot show a check that had to be stopped, or that ended Python."
        raise problem(cause, "mend the line that is named above.")
    with _laid_out(suite, work) as (folder, checks), play.watched_by(Probe()) as watcher:
        request = messages.Request(
            assignment=suite.assignment,
            blank=suite.blank,
            broken=frozenset(near_misses.missing_files(suite, work)),
            steps=[result.step.id],
            done=frozenset(),
            hidden=hidden,
            demo=False,
            details=False,
            stop_at_first=True,
            record=False,
            folder=folder,
            checks=checks,
        )
        replay = _Replay(request, watcher, _message(result) or result.failure.summary)
        replay.replay()
    print(replay.ending)


def _message(result: Result) -> str:
    """Return the advice, without the lines of code that the Problem tab shows in its own way."""
    parts = wording.advice_parts(result).items()
    return "\n".join(f"{label}: {text}" for label, text in parts if label not in ("Line", "Calls"))


@contextlib.contextmanager
def _laid_out(suite: CheckSuite, work: Files) -> Iterator[tuple[Path, Path]]:
    """Write the work and the checks as a worker has them, so that the user's folder stays clean."""
    with tempfile.TemporaryDirectory(prefix="check-", ignore_cleanup_errors=True) as name:
        folder, checks = Path(name).resolve() / "work", Path(name).resolve() / "the_checks"
        files.write(suite.checks_package, checks)
        files.write(completed(suite, work), folder)
        importlib.invalidate_caches()
        yield folder, checks


class _Replay(Job):
    """A job that is its own channel. It opens the window when a check fails, before any tidying."""

    def __init__(self, request: messages.Request, watcher: play.Watcher[Probe], advice: str):
        channel: Any = self
        super().__init__(request, channel)
        self.ending = "Run once more, the check passed. Does the code depend on chance or time?"
        self._watcher, self._advice = watcher, advice
        self._history = CallHistory(request.folder, ValueFormatter().describe)
        self._out, self._err, self._working_folder = sys.stdout, sys.stderr, Path.cwd()

    def replay(self) -> None:
        """Run the checks as a worker would: nobody types, and pytest adds and says nothing."""
        random_seeds.install()
        one_font.install()
        with (
            contextlib.redirect_stdout(io.StringIO()),
            mock.patch("builtins.input", side_effect=EOFError),
            mock.patch.dict(os.environ, PYTEST_ADDOPTS="", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"),
            self._history.recording(),
        ):
            self.run(Plugin(self))

    def describe(self, error: BaseException) -> Failure:
        """Keep the exception too, for its calls and their variables."""
        self._error = error
        return super().describe(error)

    def tell(self, event: messages.Event) -> None:
        """Forget the sketch of the check before, and show that of one which fails."""
        if isinstance(event, messages.CheckStarted):
            self._watcher.stage = None
            self._history.clear()
        elif isinstance(event, messages.CheckFailed | messages.ChecksUnusable):
            sys.settrace(None)
            history = self._history.lines(event.failure.expected)
            self._advice = "\n".join([self._advice, *history])
            unseen = "The check that failed used no sketch, so the X-ray has nothing to show."
            self.ending = "\n".join([*history, unseen])
            if self._watcher.stage is not None:
                self._show(self._watcher.stage, self._watcher.observer)
                self.ending = "The X-ray has closed."

    def _show(self, stage: Stage[Any], probe: Probe) -> None:
        probe.is_paused = True
        held = HeldSketch(stage, self._advice, self._error)
        window = Window(from_target(lambda: XRayWindow(held, probe)))
        with (
            contextlib.redirect_stdout(self._out),
            contextlib.redirect_stderr(self._err),
            contextlib.chdir(self._working_folder),  # F12 saves its picture there.
            contextlib.suppress(SystemExit),  # The command's status is that of the step.
        ):
            window.open()
            window.wait()
