"""All of the X-ray's window but the sketch's picture: where each part goes, and its drawing."""

from __future__ import annotations

import enum
import time
from typing import TYPE_CHECKING

from sketches.live.diagnostics import Effect
from sketches.live.live_sketch import LiveSketch
from sketches.widgets.paint import Box
from sketches.xray.controls import Controls
from sketches.xray.model.probe import Probe
from sketches.xray.stepper import Purpose
from sketches.xray.views import layout
from sketches.xray.views.graphics import AMBER, CARD, CORAL, PanelGraphics
from sketches.xray.views.layout import NOWHERE, Parts
from sketches.xray.views.lifecycle import Lifecycle
from sketches.xray.views.status_line import StatusLine

if TYPE_CHECKING:
    import py5

_SECONDS_BETWEEN_DRAWINGS = 1 / 8  # Enough for the eye, and it leaves the processor to the sketch.
_MISSED = "No recorded line painted that point. It may be left from setup or an earlier frame."
_ZOOMS = (0.8, 0.9, 1.0, 1.15, 1.3, 1.5)
_ENLARGEMENTS = (1.8, 1.6, 1.45, 1.3, 1.15)  # A tab that is alone takes the largest that fits.


class Side(enum.Enum):
    """One of the window's two halves."""

    CANVAS = enum.auto()
    TABS = enum.auto()


class Panel:
    """The lamps, the controls, the tabs and the status line."""

    def __init__(self, processing: py5.Sketch, live: LiveSketch, probe: Probe) -> None:
        self.graphics = PanelGraphics(processing)
        self.lifecycle = Lifecycle(self.graphics, probe)
        self.controls = Controls(self.graphics, live, probe, earlier=None)
        self.status_line = StatusLine(self.graphics)
        self.zoom = 1.0
        self.alone: Side | None = None  # The side that has the whole window, if one has.
        self.stage = Box(0, 0, 1, 1)  # The room for the sketch's canvas.
        self._live, self._probe = live, probe
        self._arranged_for: object = None
        self._next_drawing = 0.0

    def follow(self) -> None:
        """Catch up with the sketch, which may have started again."""
        if self.controls.selection.journal is not self._probe.journal:
            self.controls = Controls(self.graphics, self._live, self._probe, self.controls)
        self.controls.follow()
        if self.alone is Side.CANVAS and self.controls.stepper.moment is not None:
            self.alone = None  # Or the line could not be seen.

    def change_zoom(self, steps: int) -> None:
        """Make the text larger (+1) or smaller (-1), or set it back (0)."""
        index = max(0, min(_ZOOMS.index(self.zoom) + steps, len(_ZOOMS) - 1))
        self.zoom = _ZOOMS[index] if steps else 1.0

    def arrange(self, wipes: int, size: tuple[int, int], hosted_size: tuple[int, int]) -> bool:
        """Lay out and clear the window, if anything has changed. Return whether it has."""
        tabs, selection = self.controls.tabs, self.controls.selection
        wish: list[object] = [wipes, size, hosted_size, self.zoom, self.alone, self.controls]
        wish += [self._live.has_own_window, self.lifecycle.events()]
        can_grow = self.alone is Side.TABS and tabs.open is not tabs.code
        if self.alone is Side.TABS:
            wish += [
                tabs.open,
                can_grow and (selection.record, selection.call, id(selection.subject)),
            ]
        if wish == self._arranged_for:
            return False
        self._arranged_for = wish
        for enlargement in _ENLARGEMENTS if can_grow else ():
            self._lay_out(self.parts(size, hosted_size, enlargement))
            tabs.draw()
            if not any(card.overflows for card in tabs.open.cards):
                return True
        self._lay_out(self.parts(size, hosted_size, 1.3 if self.alone is Side.TABS else 1))
        return True

    def parts(self, size: tuple[int, int], hosted_size: tuple[int, int], more: float = 1) -> Parts:
        """Return where each part belongs in a window of this size."""
        canvas = None if self._live.has_own_window else hosted_size
        parts = layout.parts(size, self.zoom * more, canvas, len(self.lifecycle.events()))
        if self.alone is None:
            return parts
        whole = parts.lamps._replace(
            width=parts.status.width, height=parts.status.y - 2 * parts.lamps.y
        )
        canvas_box, tabs = (whole, NOWHERE) if self.alone is Side.CANVAS else (NOWHERE, whole)
        return parts._replace(canvas=canvas_box, tabs=tabs, bench=NOWHERE)

    def _lay_out(self, parts: Parts) -> None:
        self.graphics.em, self.stage, self._tabs_side = parts.em, parts.canvas, parts.tabs
        self.controls.bench_line.box, self.status_line.box = parts.bench, parts.status
        self.lifecycle.arrange(parts.lamps)
        self.controls.bar.arrange(parts.controls, rows=2)
        self.controls.tabs.arrange(parts.tabs)
        self.graphics.wipe_all()
        self.hurry()

    @property
    def shows_canvas(self) -> bool:
        """Whether the sketch's picture has a place in the window."""
        return self.alone is not Side.TABS and not self._live.has_own_window

    @property
    def _is_slow(self) -> bool:
        """Whether the sketch's frames are so slow that it needs all the time that it can get."""
        return self._probe.frame_seconds > 0.01 and not self._probe.is_paused

    def hurry(self) -> None:
        """Draw at the next frame, because the user is waiting to see something."""
        self._next_drawing = 0.0

    def draw(self, canvas: Box, *, has_keys: bool) -> None:
        """Draw the parts that have changed, a few times a second."""
        is_due = time.monotonic() >= self._next_drawing
        if self.alone is None and (is_due or not self._is_slow):
            self.lifecycle.draw()  # If frames are quick, the count agrees with the canvas in each.
        if not is_due:
            return
        self._next_drawing = (
            time.monotonic() + (3 if self._is_slow else 1) * _SECONDS_BETWEEN_DRAWINGS
        )
        if self.alone is None:
            self.controls.bar.draw()
        if self.alone is not Side.CANVAS:
            self.controls.tabs.draw()
        if self._live.has_own_window:
            self.status_line.draw(*self.status())
            return
        bench = self.controls.bench_line
        if self.alone is None:
            bench.draw()
        keys = "Space, arrows and Esc go to the X-ray" if has_keys else "Keys go to the sketch"
        self.status_line.draw(*self.status(), "Esc leaves the bench" if bench.has_keys else keys)
        if self.alone is None and self.graphics.needs_drawing("keys", (has_keys, bench.has_keys)):
            self.status_line.mark(canvas, has_keys=not (has_keys or bench.has_keys))
            self.status_line.mark(self._tabs_side, has_keys=has_keys and not bench.has_keys)

    def status(self) -> tuple[str, int]:
        """Return what most needs saying, and its colour."""
        live, controls = self._live, self.controls
        stepper = controls.stepper
        if stepper.purpose is Purpose.ASKING:
            return (
                _MISSED
                if stepper.has_missed
                else "Click a point to see who drew it. Esc goes back.",
                AMBER,
            )
        if live.problem is not None and (live.is_broken or not controls.selection.is_looking_back):
            return live.problem.effect.value, AMBER if live.problem.effect is Effect.NONE else CORAL
        if stepper.purpose is not None and controls.tabs.label != "Code":
            return (
                "The canvas is at one line. This tab shows how it was after them all.",
                AMBER,
            )
        if stepper.purpose is not None:
            return "This is a recording. The marked line has just run. Esc goes back.", AMBER
        if controls.selection.is_looking_back:
            title = controls.selection.record.title
            return f"This is how it was after {title}. Esc goes back.", AMBER
        if self._probe.is_paused and controls.unseen_at == self._probe.counts["draw"]:
            return f"{live.news} The sketch is paused, so click Next frame to see that.", AMBER
        if self.alone is not None and not live.news:
            return "F9 brings back the rest.", CARD
        return live.news, CARD
