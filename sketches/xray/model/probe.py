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
from sketches.xray.model.painting import Painting
from sketches.xray.model.stroke_recorder import StrokeRecorder

__tracebackhide__ = True

SLOW_MOTION = 15  # One frame in this many is drawn.


class Probe(Observer):
    """It outlasts a restart, and so do Pause and Slow. All that it has seen is then forgotten."""

    def __init__(self, *, prints: bool = False) -> None:
        self.is_paused = False
        self.is_slow = False
        self._prints = prints
        self._wants_painting = False

    def attach(self, program: Program[Any]) -> None:
        self.program, self.sketch = program, program.sketch
        self.journal = Journal(program, prints=self._prints)
        self.counts: Counter[str] = Counter()
        self.last_called: dict[str, float] = {}
        self.painting: Painting | None = None  # That of the latest frame, if it was recorded.
        self._steps_asked = self._steps_taken = self._ticks = 0

    def step(self) -> None:
        """Pause, and then draw and trace one frame."""
        self.is_paused = True
        self._steps_asked += 1
        self.sketch.redraw()  # In case it has called no_loop().

    def record_painting(self) -> None:
        """Step, and record each drawing call. With no `draw`, record the next `setup` instead."""
        self._wants_painting = True
        self.step()

    def around(self, call: HookCall, proceed: Proceed) -> None:
        name, hook = call.name, functools.partial(proceed, call)
        if name in FRAME_HOOKS and name != "draw":
            if not self._is_held():
                hook()
        elif not self.program.hook(name):
            return
        elif name == "draw":
            self._draw(hook)
        else:
            self._trace(name, hook)

    def _draw(self, hook: Callable[[], object]) -> None:
        self._ticks += 1
        is_stepped = self._steps_taken < self._steps_asked
        if not is_stepped and self._is_held():
            Applet(self.sketch).uncount_frame()
            return
        self.painting = None
        with self.journal.drawing():
            if is_stepped:
                self._steps_taken += 1
                self._trace("draw", hook)
            else:
                self._count("draw")
                hook()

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
        if self._wants_painting and name in ("setup", "draw"):
            self._wants_painting = False
            with StrokeRecorder(
                self.sketch, self.journal.tracer, self.journal.formatter
            ) as recorder:
                self.journal.trace(name, hook, recorder.on_event)
            self.painting = recorder.painting
        else:
            self.journal.trace(name, hook)
