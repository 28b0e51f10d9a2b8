"""The top of the panel: each hook with its count, lit when it has just been called."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, NamedTuple

from sketches.runtime import internals
from sketches.runtime.hooks import FRAME_HOOKS
from sketches.widgets.paint import Box, Pen, panel
from sketches.xray.list_view import BACK, CARD, GREY, LINE, TEXT, YELLOW
from sketches.xray.probe import Probe

if TYPE_CHECKING:
    import py5

_STAGES = ("settings", "setup", "draw")
_USUAL_EVENTS = (
    "mouse_pressed",
    "mouse_released",
    "mouse_dragged",
    "mouse_moved",
    "mouse_clicked",
    "key_pressed",
    "key_released",
    "key_typed",
)
_LIT_SECONDS = 0.6


class Lamp(NamedTuple):
    """How one hook looks now."""

    is_defined: bool
    calls: int
    is_lit: bool


class Lifecycle:
    """A row for settings, setup and draw, and rows of four for the events."""

    def __init__(self, processing: py5.Sketch, probe: Probe, x: int, y: int, width: int) -> None:
        self.processing = processing
        self._probe = probe
        self._drawn: dict[str, Lamp] = {}
        self._boxes = {}
        step = (width + 40) // 3
        for index, name in enumerate(_STAGES):
            self._boxes[name] = Box(x + index * step, y, step - 40, 42)
        usual = (*_STAGES, *FRAME_HOOKS, *_USUAL_EVENTS, "exiting")
        others = [name for name in internals.hook_arguments() if name not in usual]
        events = [*_USUAL_EVENTS, *(name for name in others if probe.program.hook(name))]
        step = (width + 6) // 4
        for index, name in enumerate(events):
            self._boxes[name] = Box(x + index % 4 * step, y + 50 + index // 4 * 36, step - 6, 30)
        self.bottom = max(box.y + box.height for box in self._boxes.values())

    def lamp(self, name: str) -> Lamp:
        """Give the state of one hook."""
        probe = self._probe
        if not probe.program.hook(name):
            return Lamp(False, 0, False)
        is_lit = time.monotonic() - probe.last_called.get(name, -_LIT_SECONDS) < _LIT_SECONDS
        return Lamp(True, probe.counts[name], is_lit)

    def draw(self) -> None:
        """Draw the lamps that have changed."""
        if not self._drawn:
            for name in _STAGES[1:]:
                box = self._boxes[name]
                Pen(24, GREY, align="centre").write(self.processing, "→", box.x - 20, box.centre[1])
        for name, box in self._boxes.items():
            lamp = self.lamp(name)
            if lamp != self._drawn.get(name):
                self._drawn[name] = lamp
                self._draw_lamp(name, lamp, box)

    def _draw_lamp(self, name: str, lamp: Lamp, box: Box) -> None:
        processing, size, y = self.processing, 21 if name in _STAGES else 16, box.centre[1]
        fill = YELLOW if lamp.is_lit else CARD if lamp.is_defined else BACK
        panel(processing, Box(box.x - 2, box.y - 2, box.width + 4, box.height + 4), BACK, None, 0)
        panel(processing, box, fill, GREY if lamp.is_defined else LINE, 6, 1)
        count = f"{lamp.calls:,}" if lamp.is_defined else ""
        used = Pen(size, TEXT, True, "right").write(processing, count, box.x + box.width - 8, y)
        pen = Pen(size, TEXT if lamp.is_defined else 0xFF98A1AD)
        pen.write(processing, name, box.x + 8, y, box.width - used - 20)
