"""Each hook with its count, lit when it has just been called."""

from __future__ import annotations

import time
from typing import NamedTuple

from sketches.runtime import internals
from sketches.runtime.hooks import FRAME_HOOKS
from sketches.widgets.paint import Box
from sketches.xray.model.probe import Probe
from sketches.xray.views import layout
from sketches.xray.views.graphics import (
    AMBER,
    CARD,
    DUSK,
    MIST,
    NIGHT,
    SLATE,
    Font,
    PanelGraphics,
    grown,
)

_STAGES = ("settings", "setup", "draw")
_LIT_SECONDS = 0.6
_STAGE_FONT = Font("plain", 1.1)


class Lamp(NamedTuple):
    """How one hook looks now."""

    is_defined: bool
    calls: int
    is_lit: bool


class Lifecycle:
    """A row for settings, setup and draw, and rows for the events under it."""

    def __init__(self, graphics: PanelGraphics, probe: Probe) -> None:
        self._graphics, self._probe = graphics, probe
        self._boxes: dict[str, Box] = {}
        self._arrows: list[Box] = []

    @property
    def boxes(self) -> list[Box]:
        """The room that the lamps and the arrows between them take."""
        return [*self._boxes.values(), *self._arrows]

    def events(self) -> tuple[str, ...]:
        """Return the event hooks that the sketch defines, those of the mouse first."""
        names = internals.hook_arguments().keys() - {*_STAGES, *FRAME_HOOKS, "exiting"}
        defined = filter(self._probe.program.hook, names)
        return tuple(sorted(defined, key=lambda name: (not name.startswith("mouse"), name)))

    def lamp(self, name: str) -> Lamp:
        """Return the state of one hook."""
        probe = self._probe
        if not probe.is_written(name):
            return Lamp(False, 0, False)
        is_lit = time.monotonic() - probe.last_called.get(name, -_LIT_SECONDS) < _LIT_SECONDS
        return Lamp(True, probe.counts[name], is_lit)

    def arrange(self, area: Box) -> None:
        """Take an area."""
        em, events = self._graphics.em, self.events()
        top_row = layout.flow([5, 1, 5, 1, 6], area, layout.BUTTON_HEIGHT * em, em)
        self._arrows = top_row[1::2]
        area, rows = layout.below(top_row, area, 0.3 * em), -(-len(events) // layout.LAMPS_A_ROW)
        lamps = layout.flow([1] * len(events), area, layout.LAMP_HEIGHT * em, em, rows)
        self._boxes = dict(zip((*_STAGES, *events), top_row[::2] + lamps, strict=True))

    def draw(self) -> None:
        """Draw the lamps."""
        if self._graphics.needs_drawing(self, self._arrows):
            for box in self._arrows:
                self._graphics.label("→", box, _STAGE_FONT, MIST)
        for name, box in self._boxes.items():
            lamp = self.lamp(name)
            if self._graphics.needs_drawing(name, lamp):
                self._draw_lamp(name, lamp, box)

    def _draw_lamp(self, name: str, lamp: Lamp, box: Box) -> None:
        graphics, font = self._graphics, _STAGE_FONT if name in _STAGES else Font("plain")
        fill, colour = (SLATE, CARD) if lamp.is_defined else (DUSK, MIST)
        if lamp.is_lit:
            fill, colour = AMBER, NIGHT
        graphics.wipe(box)
        graphics.box(box, fill)
        inside = grown(box, -0.45 * graphics.em, 0)
        count, bold = f"{lamp.calls:,}" if lamp.is_defined else "", font._replace(face="bold")
        graphics.label(count, inside, bold, colour, align=1)
        room = inside.width - graphics.width(count, bold) - 0.3 * graphics.em
        graphics.label(name, inside._replace(width=room), font, colour, align=0)
