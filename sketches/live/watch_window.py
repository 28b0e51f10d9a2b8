"""The window of --watch: the sketch alone, with a notice over it while something is wrong."""

import os
import textwrap

from sketches.live import screen
from sketches.live.diagnostics import Effect
from sketches.live.host import Host
from sketches.widgets.paint import Pen

_NOTICE_SIZE = (420, 240)  # For a sketch that has a window of its own.
_MARGIN = 10


class WatchWindow(Host):
    """It looks like the sketch's own window."""

    _arranged_for: object = None
    _painted: object = None

    def settings(self) -> None:
        self.size(*self.hosted_size)

    def paint(self) -> None:
        self._arrange()
        problem = self.live.problem
        if problem is not None and problem.effect is Effect.NONE:
            problem = None  # A warning goes to the terminal alone, as it does with no flag.
        look = (problem, self.wipes, self.hosted_size, self.is_full_screen)
        is_wiped = look != self._painted or self.live.has_own_window
        if is_wiped:
            self._painted = look
            self.background(24)
            self.viewport.fit(self.hosted_size, 0, 0, *self.applet.canvas_size)
        self._paint_the_sketch(is_wiped=is_wiped)
        if problem is not None:
            text = problem.explanation.replace(f"{self.live.program.folder}{os.sep}", "")
            self._write_notice(f"{problem.effect.value}\n{text}", 0xFF8C1D18)
        elif self.live.has_own_window:
            self._write_notice(f"Watching for saved changes.\n{self.live.news}", 0xFF282828)

    def _paint_the_sketch(self, *, is_wiped: bool) -> None:
        if self.picture is not None:
            self.viewport.show(self.picture)

    def _arrange(self) -> None:
        """Give the window the hosted sketch's size, whenever that changes."""
        wish = (self.hosted_size, self.live.has_own_window and self.live.hosted)
        if wish == self._arranged_for:
            return
        if self.live.has_own_window:
            area = screen.make_room_beside(self.live.program.sketch, _NOTICE_SIZE[0])
            screen.centre(self, _NOTICE_SIZE, area)
        elif self._arranged_for is None:
            screen.centre(self, self.hosted_size, screen.usable_area())
        else:
            self.window_resize(*self.hosted_size)
        self._arranged_for = wish

    def _write_notice(self, text: str, colour: int) -> None:
        """Write along the bottom edge, in lines that are broken to fit."""
        size = max(13, self.height // 46)
        line_height = round(1.3 * size)
        self.text_font(Pen(size, family="Monospaced").font(self))
        columns = max(10, int((self.width - 2 * _MARGIN) / self.text_width("m")))
        lines = [part for line in text.splitlines() for part in textwrap.wrap(line, columns)]
        top = max(0, self.height - line_height * len(lines) - 2 * _MARGIN)
        self.no_stroke()
        self.fill(colour)
        self.rect(0, top, self.width, self.height - top)
        self.fill(255)
        for index, line in enumerate(lines):
            self.text(line, _MARGIN, top + _MARGIN + size + line_height * index)
