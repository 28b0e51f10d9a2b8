"""A sketch that cannot draw on a stage, and so keeps a window of its own beside its host's."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import Any

from sketches.errors import problem
from sketches.explain import user_files
from sketches.runners.window import Window
from sketches.runtime import internals
from sketches.runtime.hooks import Observer
from sketches.runtime.program import Program
from sketches.source import syntax

__tracebackhide__ = True

_OTHER_RENDERERS = ("P2D", "P3D", "FX2D")
_SECONDS_TO_CLOSE = 3


def needs_own_window(program: Program[Any]) -> bool:
    """Return whether a sketch's files name a renderer that only a real window has."""
    nodes = syntax.nodes_in(user_files.files_of(program))
    return any(syntax.last_name(node) in _OTHER_RENDERERS for _, node in nodes)


class OwnWindow(Window):
    """It has the methods of a HostedSketch. But Processing supplies its frames and its events."""

    title = None
    frame_rate = 30.0

    def __init__(self, program: Program[Any], observers: Sequence[Observer]) -> None:
        super().__init__(program, observers)
        self._errors: list[BaseException] = []

    @staticmethod
    def started(program: Program[Any], observers: Sequence[Observer]) -> OwnWindow:
        """Open the window, and wait for `setup` to end."""
        window = OwnWindow(program, observers)
        window._start()
        while window._animation_thread is None:
            if program.sketch.is_ready or internals.has_java_crashed():
                raise problem("Processing could not start the sketch.", "see its message above.")
            time.sleep(0.02)
        return window

    @property
    def is_running(self) -> bool:
        """False once the sketch has ended."""
        return not (self._errors or self._closed.is_set())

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
        sketch = self.program.sketch
        if not self._closed.is_set():
            sketch.loop()  # A sketch that is not looping would close on this thread.
            sketch.exit_sketch()
        deadline = time.monotonic() + _SECONDS_TO_CLOSE
        while not internals.has_shut_down(sketch) and time.monotonic() < deadline:
            time.sleep(0.01)
        if self._errors:
            raise self._errors[0]

    def _on_error(self, error: BaseException) -> None:
        self._errors.append(error)  # The host explains it, once it has closed this window.
