"""A sketch that cannot draw on a stage, and so keeps a window of its own beside its host's."""

from __future__ import annotations

import threading
import time
from collections.abc import Sequence
from typing import Any

from sketches.errors import problem
from sketches.runtime import hooks, internals
from sketches.runtime.hooks import After, ErrorGuard, Observer
from sketches.runtime.program import Program
from sketches.runtime.slips import reading
from sketches.runtime.slips.renderer import RendererCheck

__tracebackhide__ = True

_OTHER_RENDERERS = ("P2D", "P3D", "FX2D")
_SECONDS_TO_CLOSE = 3


def needs_own_window(program: Program[Any]) -> bool:
    """Return whether a sketch's files name a renderer that only a real window has."""
    nodes = reading.nodes_in(reading.files_of(program))
    return any(reading.last_name(node) in _OTHER_RENDERERS for _, node in nodes)


class Neighbour:
    """It has the methods of a Guest. But Processing supplies its frames and its events."""

    title = None
    frame_rate = 30.0

    def __init__(self, program: Program[Any], observers: Sequence[Observer]) -> None:
        self._program, self._observers = program, observers
        self._errors: list[BaseException] = []
        self._is_set_up, self._is_closed = threading.Event(), threading.Event()

    @property
    def is_running(self) -> bool:
        """False once the sketch has ended."""
        return not (self._errors or self._is_closed.is_set())

    def start(self) -> None:
        """Open the window, and wait for `setup` to end."""
        guard = ErrorGuard(self._errors.append)
        outer = [After("setup", self._is_set_up.set), After("exiting", self._is_closed.set)]
        observers = [*outer, guard, *self._observers, RendererCheck()]
        hooks.start(self._program, observers, guard, has_window=True)
        while not self._is_set_up.wait(0.05):
            if self._program.sketch.is_ready or internals.has_java_crashed():
                self._is_closed.set()
                raise problem("Processing could not start the sketch.", "see its message above.")

    def step(self) -> None:
        """Do nothing."""

    def post(self, event: Any) -> None:
        """Do nothing."""

    def set_focus(self, has_keys: bool) -> None:
        """Do nothing."""

    def picture(self) -> None:
        """Return None, since only the sketch's own thread may read an OpenGL canvas."""

    def close(self) -> None:
        """Close the window, and raise what ended the sketch, if anything did."""
        sketch = self._program.sketch
        if not self._is_closed.is_set():
            sketch.loop()  # A sketch that is not looping would close on this thread.
            sketch.exit_sketch()
        deadline = time.monotonic() + _SECONDS_TO_CLOSE
        while not internals.has_shut_down(sketch) and time.monotonic() < deadline:
            time.sleep(0.01)
        if self._errors:
            raise self._errors[0]
