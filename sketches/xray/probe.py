"""Stand between Processing and a sketch: count its hooks, trace them, and hold back frames."""

from __future__ import annotations

import functools
import time
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from sketches.runtime import internals
from sketches.runtime.hooks import FRAME_HOOKS, HookCall, Observer, Proceed
from sketches.runtime.program import Program
from sketches.xray.call_tree import Call, as_lines, fold_into
from sketches.xray.tracer import trace
from sketches.xray.values import Scope

if TYPE_CHECKING:
    import py5

HISTORY = 50
SLOW_MOTION = 15  # One frame in this many is drawn.

# A click or a key is several events. The first of each group that the sketch defines begins a new
# record, and later events join it, or a press's tree would be gone as soon as the button came up.
_GESTURES = (
    ("mouse_pressed", "mouse_released", "mouse_clicked"),
    ("key_pressed", "key_typed", "key_released"),
    ("mouse_wheel",),
)


@dataclass(eq=False)
class Record:
    """The call trees of the start, of one click or key, or of one stepped frame."""

    title: str
    calls: list[Call] = field(default_factory=list)


class Probe(Observer):
    """What the X-ray knows. The sketch's thread writes it, and the panel's reads it."""

    program: Program[Any]
    sketch: py5.Sketch
    scope: Scope

    def __init__(self, *, prints: bool = False) -> None:
        self.counts: Counter[str] = Counter()
        self.last_called: dict[str, float] = {}
        self.records: deque[Record] = deque(maxlen=HISTORY)
        self.is_paused = False
        self.is_slow = False
        self._prints = prints
        self._steps_asked = 0
        self._steps_taken = 0
        self._ticks = 0
        self._beginners: set[str] = set()

    def attach(self, program: Program[Any]) -> None:
        self.program, self.sketch = program, program.sketch
        self.scope = Scope(type(self.sketch))
        for gesture in _GESTURES:
            self._beginners.update([name for name in gesture if program.hook(name)][:1])

    def toggle_pause(self) -> None:
        """Pause, or go on."""
        self.is_paused = not self.is_paused

    def toggle_slow(self) -> None:
        """Switch slow motion on or off."""
        self.is_slow = not self.is_slow

    def step(self) -> None:
        """Pause, and then draw and trace one frame."""
        self.is_paused = True
        self._steps_asked += 1
        self.sketch.redraw()  # In case it has called no_loop().

    def around(self, call: HookCall, proceed: Proceed) -> None:
        name, hook = call.name, functools.partial(proceed, call)
        if name == "draw":
            self._on_draw(hook)
        elif name in FRAME_HOOKS:
            if not self._is_held():
                hook()
        elif self.program.hook(name):
            self._trace(name, hook, begins=name in self._beginners)

    def _on_draw(self, hook: Callable[[], object]) -> None:
        self._ticks += 1
        if self._steps_taken < self._steps_asked:
            self._steps_taken += 1
            self._trace("draw", hook, begins=True)
        elif self._is_held():
            internals.applet(self.sketch).frameCount -= 1  # A frame held back is no frame.
        else:
            self._count("draw")
            hook()

    def _is_held(self) -> bool:
        # After no_loop(), frames come only on request, and slow motion must not drop one.
        is_skipped = self.is_slow and self._ticks % SLOW_MOTION != 0
        return self.is_paused or (is_skipped and internals.applet(self.sketch).isLooping())

    def _count(self, name: str) -> None:
        self.counts[name] += 1
        self.last_called[name] = time.monotonic()

    def _trace(self, name: str, hook: Callable[[], object], *, begins: bool) -> None:
        self._count(name)
        title = self._title(name)
        calls: list[Call] = []
        try:
            trace(hook, self.scope, calls)
        finally:
            if self._prints:
                print(f"--- {title}", *as_lines(calls), sep="\n", flush=True)
            if begins or not self.records:
                self.records.append(Record(title if begins else "the start", calls))
            else:
                for call in calls:
                    fold_into(self.records[-1].calls, call)

    def _title(self, name: str) -> str:
        sketch = self.sketch
        if name.startswith("mouse"):
            return f"{name} at ({sketch.mouse_x}, {sketch.mouse_y})"
        if name.startswith("key"):
            key = f"code {sketch.key_code}" if sketch.key == sketch.CODED else repr(sketch.key)
            return f"{name} {key}"
        return f"draw, frame {sketch.frame_count}" if name == "draw" else name
