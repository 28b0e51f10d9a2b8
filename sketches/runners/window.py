"""Run a sketch in a window of its own."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from sketches.errors import INTERRUPTED, friendly_errors
from sketches.explain.exceptions import report
from sketches.explain.renderer import RendererCheck
from sketches.runners import macos
from sketches.runtime import debugging, hooks, internals
from sketches.runtime.applet import Applet
from sketches.runtime.hooks import After, ErrorGuard, Observer
from sketches.runtime.program import Program
from sketches.startup import desktop, scratch
from sketches.startup.java import find_java


class Window:
    """A sketch that Processing drives. An exception in a hook is explained, and closes it."""

    def __init__(self, program: Program[Any], observers: Sequence[Observer] = ()) -> None:
        self.program = program
        self._applet = Applet(program.sketch)
        self._observers = observers
        self._status: int | None = None  # None for as long as nothing has asked Python to exit.
        self._closed = threading.Event()
        self._animation_thread: Any = None
        self._closing_thread: Any = None

    def open(self) -> None:
        """Open the window. On macOS, the first one to open never returns."""
        desktop.check_window(find_java())
        if macos.needs_event_loop():
            macos.run_event_loop(debugging.traceable({"run": self._run_and_exit})["run"])
        self._start()

    def _start(self) -> None:
        guard = ErrorGuard(self._on_error)
        outer = [After("setup", self._begin), After("exiting", self._finish)]
        observers = [*outer, guard, *self._observers, RendererCheck()]
        hooks.start(self.program, observers, guard, has_window=True)

    @debugging.unwatched()
    def wait(self) -> None:
        """Wait for the window to close. Raise SystemExit if it failed or called `sys.exit`."""
        try:
            while not self._closed.wait(0.1):
                if self._has_died():
                    _exit_now(self._status or 1)
                if self._is_half_closed():
                    self._applet.exit()
        except KeyboardInterrupt:
            self._status = INTERRUPTED
            self.program.sketch.exit_sketch()
            if not self._closed.wait(1):  # A hook is stuck in an endless loop.
                _exit_now(INTERRUPTED)
        if self._closing_thread is not None:
            # It calls Python once more. If Python were shutting down by then, both would crash.
            self._closing_thread.join(500)
        if self._status is not None:
            sys.exit(self._status)

    def _run_and_exit(self) -> NoReturn:
        def start_and_wait() -> None:
            self._start()
            self.wait()

        run_and_exit(start_and_wait, self.program)

    def _on_error(self, error: BaseException) -> None:
        if isinstance(error, SystemExit):
            self._status = self._status or _status_of(error)
        else:
            report(error, self.program)
            self._status = 1
        self._close_if_failed()

    def _close_if_failed(self) -> None:
        applet = self._applet
        # During `settings` there is no window to close yet, and during `exiting` it is closing.
        if self._status is not None and applet.surface is not None and not applet.is_finished:
            applet.exit()

    def _has_died(self) -> bool:
        """Return whether Java gave up on the sketch. It has printed the reason itself."""
        sketch = self.program.sketch
        return bool(sketch.is_ready or (internals.has_java_crashed() and sketch.is_dead))

    def _is_half_closed(self) -> bool:
        """Return whether the animation thread ended without closing the window as asked.

        Processing's `exit` first tells that thread to stop, and then tells it to close the
        window. A thread that stops between the two leaves the job to a second `exit`.
        """
        if self._animation_thread is None or self._animation_thread.isAlive():
            return False
        is_asked = self._applet.is_exiting and not self._applet.is_animating
        return is_asked and not self._closed.is_set()

    def _begin(self) -> None:
        self._animation_thread = internals.java_thread()
        self._applet.give_canvas_the_keys()
        self._close_if_failed()

    def _finish(self) -> None:
        self._closing_thread = internals.java_thread()
        self._closed.set()


def run_and_exit(task: Callable[[], None], program: Program[Any] | None = None) -> NoReturn:
    """Do a task and end the process with its status, from a thread that is not the main."""
    try:
        with friendly_errors():
            task()
    except SystemExit as request:
        _exit_now(_status_of(request))
    except BaseException as error:
        report(error, program)
        _exit_now(1)
    _exit_now(0)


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
