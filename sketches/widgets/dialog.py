"""A message in the middle of a sketch, over everything else."""

from __future__ import annotations

import threading
import webbrowser
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sketches.widgets.paint import Box, Pen, panel
from sketches.widgets.push_button import PushButton

if TYPE_CHECKING:
    import py5

_PEN = Pen(14)
_LINK_COLOUR = 0xFF1558B0
_MARGIN = 22
_GAP = 7


class Dialog:
    """A title, paragraphs, perhaps a link, and OK. While `is_open`, give it every press."""

    def __init__(
        self, processing: py5.Sketch, title: str, paragraphs: Sequence[str], link: str = ""
    ) -> None:
        """Make an open dialog that is as tall as its words need."""
        self.processing = processing
        self.title = title
        self.link = link
        self.is_open = True

        width = min(440, processing.width - 20)
        self._room = width - 2 * _MARGIN
        self._lines = [_PEN.wrap(processing, text, self._room) for text in paragraphs]
        words = sum(len(lines) * _PEN.line_height + _GAP for lines in self._lines)
        height = 54 + words + (_PEN.line_height if link else 0) + 58
        x, y = (processing.width - width) // 2, (processing.height - height) // 2
        self.box = Box(x, y, width, height)
        link_width = min(self._room, _PEN.measure(processing, link))
        self.link_box = Box(x + _MARGIN, y + 54 + words, link_width, _PEN.line_height)
        self.ok = PushButton(processing, "OK", x + width - _MARGIN - 84, y + height - 50, 84, 34)

    def mouse_pressed(self) -> None:
        """Close at OK, or follow the link. A press anywhere else does nothing."""
        if self.ok.is_mouse_over():
            self.is_open = False
        elif self.link_box.is_under_mouse(self.processing):
            # Some browsers return only when they are closed, which would freeze the sketch.
            threading.Thread(target=webbrowser.open, args=[self.link], daemon=True).start()

    def key_pressed(self) -> None:
        """Close at Esc or Enter."""
        self.processing.intercept_escape()
        if self.processing.key in ("\x1b", "\n"):
            self.is_open = False

    def draw(self) -> None:
        """Dim the sketch, and draw the dialog over it."""
        processing = self.processing
        window = Box(0, 0, processing.width, processing.height)
        panel(processing, window, fill=0x70000000, edge=None, radius=0)
        panel(processing, self.box)
        x, y = self.box.x + _MARGIN, self.box.y + 64
        Pen(19, bold=True).write(processing, self.title, x, self.box.y + 30, room=self._room)
        for lines in self._lines:
            for line in lines:
                _PEN.write(processing, line, x, y, room=self._room)
                y += _PEN.line_height
            y += _GAP
        if self.link:
            _PEN._replace(colour=_LINK_COLOUR).write(processing, self.link, x, y, room=self._room)
            thickness = 2 if self.link_box.is_under_mouse(processing) else 1
            underline = Box(x, y + 8, self.link_box.width, thickness)
            panel(processing, underline, fill=_LINK_COLOUR, edge=None, radius=0)
        self.ok.draw()
