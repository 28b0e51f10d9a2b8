"""Run a sketch in a window, and end the process when the window closes."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn

from sketches import launch, py5_internals
from sketches.errors import INTERRUPTED, friendly_errors, report
from sketches.startup import desktop, scratch
from sketches.startup.java import find_java
from sketches.terminal import accept_any_text

if TYPE_CHECKING:
    import py5


def run(target: Callable[[], py5.Sketch], *, xray: bool = False, trace: bool = False) -> NoReturn:
    """Open a Sketch subclass, or a function that returns a sketch, in a window.

    This never returns, because on macOS it could not. It exits with 0 when the window closes, or
    with 1 after printing what went wrong.
    """
    xray, trace = xray or "--xray" in sys.argv, trace or "--trace" in sys.argv
    with friendly_errors():
        window = _Window(launch.make_sketch(target))
        desktop.check_window(find_java())
        watcher = _make_xray(xray, trace) if xray or trace else None
        launch.start(window.sketch, window.guard, has_window=True, watcher=watcher)
        sys.exit(window.wait())


def _make_xray(has_panel: bool, prints: bool) -> launch.Watcher:
    from sketches.xray.beside import Beside
    from sketches.xray.probe import Probe

    accept_any_text()
    probe = Probe(prints=prints)
    return Beside(probe).attach if has_panel else probe.attach


class _Window:
    """Watches over a running sketch, and knows what its exit status will be."""

    def __init__(self, sketch: py5.Sketch) -> None:
        self.sketch = sketch
        self._status: int | None = None  # None for as long as all is well.
        self._is_set_up = False
        self._closed = threading.Event()
        self._closing_thread: Any = None

    def guard(self, name: str, hook: Callable[[], object]) -> None:
        """Run a hook. After an exception, run only `exiting`, which may have work to save."""
        if self._status is None or name == "exiting":
            try:
                hook()
                self._is_set_up |= name == "setup"
            except SystemExit as request:
                self._status = self._status or _status_of(request)
            except BaseException as error:
                if self._status is None or self._is_set_up:  # Or it only echoes setup's error.
                    report(error)
                self._status = 1
        if name == "exiting":
            self._finish()
        elif self._status is not None and name != "settings":  # In settings, nothing is open yet.
            self.sketch.exit_sketch()

    def wait(self) -> int:
        """Wait for the window to close, and give the exit status."""
        try:
            while not self._closed.wait(0.1):
                if self._has_died():
                    _exit_now(self._status or 1)
        except KeyboardInterrupt:
            self._status = INTERRUPTED
            self.sketch.exit_sketch()
            if not self._closed.wait(1):  # A hook is stuck in an endless loop.
                _exit_now(INTERRUPTED)
        if self._closing_thread is not None:
            # It calls Python once more. If Python were shutting down by then, both would crash.
            self._closing_thread.join(500)
        return self._status or 0

    def _has_died(self) -> bool:
        """Say whether Java gave up on the sketch. It has printed the reason itself."""
        crash = py5_internals.applet_field("uncaughtThrowable").get(None)
        return self.sketch.is_ready or (crash is not None and self.sketch.is_dead)

    def _finish(self) -> None:
        import jpype

        if sys.platform == "darwin":  # Java is about to end the process, always with 0.
            _exit_now(self._status or 0)
        self._closing_thread = jpype.JClass("java.lang.Thread").currentThread()
        self._closed.set()


def _exit_now(status: int) -> NoReturn:
    sys.stdout.flush()
    scratch.remove()
    os._exit(status)


def _status_of(request: SystemExit) -> int:
    """Do with `sys.exit(code)` what Python does."""
    if request.code is None or isinstance(request.code, int):
        return request.code or 0
    print(request.code, file=sys.stderr)
    return 1
