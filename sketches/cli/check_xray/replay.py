"""Run a failed check once more, and open the X-ray where it stops."""

from __future__ import annotations

import contextlib
import io
import sys
from typing import TYPE_CHECKING, Any

from sketches.cli.check_xray.direct_calls import DirectCalls
from sketches.cli.check_xray.launch import Showing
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
from sketches.xray.model.journal import Record
from sketches.xray.model.probe import Probe
from sketches.xray.model.recording import name_of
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

    @property
    def is_broken(self) -> bool:
        """It counts as broken until the user lets it go on."""
        return self.hosted is None or self.problem is not None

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

    keeps_system_fonts = True  # Its code needs letters of one width.

    def __init__(self, live: LiveSketch, probe: Probe, showing: Showing) -> None:
        super().__init__(live, probe)
        self._pictures, self._methods = showing.pictures, showing.methods

    def setup(self) -> None:
        super().setup()
        self.panel.follow()
        stepper = self.panel.controls.stepper
        if stepper.purpose is None and (place := self._last_line_of_the_students()):
            stepper.show(*place)

    def _last_line_of_the_students(self) -> tuple[Record, int] | None:
        """Return the last line that ran in the likeliest method, or else the last line of all."""
        places = [
            (name_of(moment.code), record, number)
            for record in self._probe.journal.records
            for number, moment in enumerate(record.recording.moments)
        ][::-1]
        likely = (place for method in self._methods for place in places if place[0] == method)
        return next((place[1:] for place in (*likely, *places)), None)

    def keep_picture(self, content: bytes) -> str:
        """Leave the picture for `launch`."""
        save_numbered(self._pictures / "xray.png", content)
        return "The picture will be saved when you close this window."


def show(showing: Showing) -> None:
    """Run the step's checks, and open the window at the first that fails."""
    with play.watched_by(Probe(package=showing.request.assignment.package)) as watcher:
        replay = _Replay(showing, watcher)
        replay.replay()
    print(replay.ending)


class _Replay(Job):
    """A job that is its own channel. It opens the window when a check fails, before any tidying."""

    def __init__(self, showing: Showing, watcher: play.Watcher[Probe]) -> None:
        channel: Any = self
        super().__init__(showing.request, channel)
        self.ending = "Run once more, the check passed. Does the code depend on chance or time?"
        self._watcher, self._showing = watcher, showing
        self._calls = DirectCalls(watcher, showing.request.assignment.package)
        self._out, self._err = sys.stdout, sys.stderr

    def replay(self) -> None:
        """Run the checks as a worker would, with pytest's own report hidden."""
        with contextlib.redirect_stdout(io.StringIO()):
            try:
                self.run(Plugin(self))
            finally:
                sys.settrace(None)

    def describe(self, error: BaseException) -> Failure:
        """Keep the exception too, for its calls and their variables."""
        self._error = error
        return super().describe(error)

    def tell(self, event: messages.Event) -> None:
        """Forget the sketch of the check before, and show that of one which fails."""
        if isinstance(event, messages.CheckStarted):
            self._watcher.stage = None
            is_wanted = self._showing.check in (event.name, "")
            self._watcher.observer.traces_every_frame = is_wanted
            sys.settrace(self._calls if is_wanted else None)
        elif isinstance(event, messages.CheckFailed | messages.ChecksUnusable):
            sys.settrace(None)
            self.ending = "The check that failed used no sketch, so the X-ray has nothing to show."
            if self._watcher.stage is not None:
                self._show(self._watcher.stage, self._watcher.observer)
                self.ending = "The X-ray has closed."

    def _show(self, stage: Stage[Any], probe: Probe) -> None:
        self._calls.draw_the_scene(self._error)
        probe.is_paused = True
        held = HeldSketch(stage, self._showing.advice, self._error)
        window = Window(from_target(lambda: _WalledWindow(held, probe, self._showing)))
        with (
            contextlib.redirect_stdout(self._out),
            contextlib.redirect_stderr(self._err),
            contextlib.suppress(SystemExit),  # The command's status is that of the step.
        ):
            window.open()
            window.wait()
