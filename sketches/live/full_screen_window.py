"""The window of --full-screen: the sketch as large as the screen allows, and its hint."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sketches.errors import problem
from sketches.live import screen
from sketches.live.host import SWITCH_KEY
from sketches.live.live_sketch import LiveSketch
from sketches.live.own_window import needs_own_window
from sketches.live.project import Project
from sketches.live.sharp_canvas import SharpCanvas, picture_of
from sketches.live.watch_window import WatchWindow
from sketches.runtime.hooks import Observer
from sketches.runtime.program import Program
from sketches.widgets.paint import Pen

_OWN_HINT = f"{SWITCH_KEY} switches to a window."
_BRIGHT, _DIM = 0xFFE8ECF2, 0xFF8E98A8


class FullScreenWindow(WatchWindow):
    """F11 switches between the whole screen and a window that can be resized."""

    def __init__(
        self,
        program: Program[Any],
        project: Project | None,
        observers: Sequence[Observer] = (),
        hint: str = "",
    ) -> None:
        if needs_own_window(program):
            cause = "--full-screen cannot enlarge a sketch that draws with P2D or P3D."
            raise problem(cause, "call full_screen(P3D) in the sketch, in place of size().")
        canvas = SharpCanvas(lambda size: screen.size_in_pixels())
        super().__init__(LiveSketch(program, project, observers, outer=[canvas]))
        self.is_full_screen, self.copies_the_picture = True, False
        self._hint = hint
        self._latest: tuple[Any, tuple[int, int]] | None = None

    def settings(self) -> None:
        self.size(*screen.whole_area()[2:])

    def size_as_a_window(self) -> tuple[int, int]:
        room = screen.usable_area().canvas_size
        scale = 0.9 * min(a / b for a, b in zip(room, self.hosted_size, strict=True))
        return round(self.hosted_size[0] * scale), round(self.hosted_size[1] * scale)

    def _arrange(self) -> None:
        """Leave the window's size to the user."""

    def _paint_the_sketch(self, *, is_wiped: bool) -> None:
        if self.live.hosted is not None:
            self._latest = picture_of(self.live.program.sketch)
        if self._latest is not None:
            self.viewport.show_java_image(*self._latest)
        if is_wiped and self.is_full_screen:
            self._write_hint()

    def _write_hint(self) -> None:
        """Write in the left margin, if the canvas leaves one."""
        size = max(12, self.height // 44)
        x, room = size * 0.8, self.viewport.x - size * 1.6
        if room < 5 * size:
            return
        y = 2.0 * size
        for line in self._hint.splitlines():
            y = Pen(size, _BRIGHT).paragraph(self, line, x, y, room) + size
        Pen(round(size * 0.8), _DIM).paragraph(self, _OWN_HINT, x, self.height - 3 * size, room)
