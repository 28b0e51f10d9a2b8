"""Run a failed check once more, and open the X-ray where it stops."""

from __future__ import annotations

import contextlib
import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sketches.cli.check_xray.launch import Showing
from sketches.homework.feedback.call_history import CallHistory
from sketches.homework.model.results import Failure
from sketches.homework.running import messages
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
from sketches.saving import save_numbered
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


class _WalledWindow(XRayWindow):
    """An X-ray that cannot write in the user's folder."""

    def __init__(self, live: LiveSketch, probe: Probe, pictures: Path) -> None:
        super().__init__(live, probe)
        self._pictures = pictures

    def keep_picture(self, content: bytes) -> str:
        """Leave the picture for `launch`."""
        save_numbered(self._pictures / "xray.png", content)
        return "The picture will be saved when you close this window."


def show(showing: Showing) -> None:
    """Run the step's checks, and open the window at the first that fails."""
    with play.watched_by(Probe()) as watcher:
        replay = _Replay(showing, watcher)
        replay.replay()
    print(replay.ending)


class _Replay(Job):
    """A job that is its own channel. It opens the window when a check fails, before any tidying."""

    def __init__(self, showing: Showing, watcher: play.Watcher[Probe]) -> None:
        channel: Any = self
        super().__init__(showing.request, channel)
        self.ending = "Run once more, the check passed. Does the code depend on chance or time?"
        self._watcher, self._advice, self._pictures = watcher, showing.advice, showing.pictures
        self._history = CallHistory(self.request.folder, ValueFormatter().describe)
        self._out, self._err = sys.stdout, sys.stderr

    def replay(self) -> None:
        """Run the checks as a worker would, with pytest's own report hidden."""
        with contextlib.redirect_stdout(io.StringIO()), self._history.recording():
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
        window = Window(from_target(lambda: _WalledWindow(held, probe, self._pictures)))
        with (
            contextlib.redirect_stdout(self._out),
            contextlib.redirect_stderr(self._err),
            contextlib.suppress(SystemExit),  # The command's status is that of the step.
        ):
            window.open()
            window.wait()
