"""Stand between Processing and a sketch: count its hooks, trace them, and hold back frames."""

from __future__ import annotations

import functools
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from sketches.runtime.applet import Applet
from sketches.runtime.hooks import FRAME_HOOKS, HookCall, Observer, Proceed
from sketches.runtime.program import Program
from sketches.xray.model.journal import Journal
from sketches.xray.model.recording import lighter, tracing
from sketches.xray.model.scope import Scope

__tracebackhide__ = True

SLOW_MOTION = 15  # One frame in this many is drawn.
_QUICK_FRAME = 0.004  # In seconds.


class Probe(Observer):
    """It outlasts a restart, and so do Pause and Slow. All that it has seen is then forgotten."""

    def __init__(
        self, *, prints: bool = False, keeps_lines: bool = True, package: str = ""
    ) -> None:
        """With a `package`, only that is shown, and not the checks' own sketch or helpers."""
        self._package = package
        self.keeps_lines = keeps_lines
        self.traces_every_frame = False
        self.paints_setup = False  # Whether all its drawing is recorded, as a frame's is.
        self.lit_file = ""  # The file whose lines are noted as frames run, if any.
        self.is_paused = False
        self.is_slow = False
        self._prints = prints
        self.frame_seconds = self.lighting_gap = self._next_lighting = 0.0

    def attach(self, program: Program[Any]) -> None:
        self.program, self.sketch = program, program.sketch
        self.journal = Journal(
            Scope(program, self._package),
            program,
            prints=self._prints,
            keeps_lines=self.keeps_lines,
        )
        self.journal.paints_setup = self.paints_setup
        self.counts: Counter[str] = Counter()
        self.last_called: dict[str, float] = {}
        self._steps_asked = self._steps_taken = self._ticks = 0

    def step(self) -> None:
        """Pause, and then draw and trace one frame."""
        self.is_paused = True
        self._steps_asked += 1
        self.sketch.redraw()  # In case it has called no_loop().

    @property
    def is_stepping(self) -> bool:
        """Whether a frame that was asked for has yet to be drawn."""
        return self._steps_taken < self._steps_asked and bool(self.program.hook("draw"))

    def around(self, call: HookCall, proceed: Proceed) -> None:
        name, hook = call.name, functools.partial(proceed, call)
        if name in FRAME_HOOKS and name != "draw":
            if not self._is_held():
                hook()
        elif self.program.hook(name):
            self._draw(hook) if name == "draw" else self._trace(name, hook)
        if name == "key_pressed" and self.keeps_lines:
            self.sketch.intercept_escape()  # Or one Esc too many would end the lecture.

    def _draw(self, hook: Callable[[], object]) -> None:
        self._ticks += 1
        is_stepped = self._steps_taken < self._steps_asked
        if not is_stepped and self._is_held():
            Applet(self.sketch).uncount_frame()
            return
        with self.journal.drawing():
            if is_stepped or self.traces_every_frame:
                self._steps_taken += is_stepped
                self._trace("draw", hook)
            elif self.lit_file and time.monotonic() > self._next_lighting:
                self._light(hook)
            else:
                self._count("draw")
                began = time.monotonic()
                hook()
                self.frame_seconds = time.monotonic() - began

    def _light(self, hook: Callable[[], object]) -> None:
        """Note the lines of a frame. That slows it, so of slow frames only a few are followed."""
        self._count("draw")
        began = time.monotonic()
        with tracing(lighter(self.journal.lit, self.lit_file)):
            hook()
        self.frame_seconds = time.monotonic() - began
        self.lighting_gap = 30 * max(0, self.frame_seconds - _QUICK_FRAME)
        self._next_lighting = began + self.lighting_gap

    def _is_held(self) -> bool:
        # After no_loop(), frames come only on request, and slow motion must not drop one.
        is_skipped = self.is_slow and self._ticks % SLOW_MOTION != 0
        return self.is_paused or (is_skipped and Applet(self.sketch).is_looping)

    def is_written(self, name: str) -> bool:
        """Return whether the user wrote a hook. py5 makes a `settings` out of `setup`'s size()."""
        written = (
            vars(self.program.module) if self.program.functions and self.program.module else {}
        )
        if name in ("settings", "setup") and "setup" in written:
            return name in written
        return bool(self.program.hook(name))

    def _count(self, name: str) -> None:
        if name == "settings" and self.is_written("setup") and not self.program.hook("setup"):
            name = "setup"  # All of it has become `settings`.
        self.counts[name] += 1
        self.last_called[name] = time.monotonic()

    def _trace(self, name: str, hook: Callable[[], object]) -> None:
        self._count(name)
        self.journal.trace(name, hook)
