"""A message or a question in the middle of a sketch, over everything else."""

from __future__ import annotations

import threading
import webbrowser
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from sketches.widgets.paint import ACCENT, INK, WHITE, Box, Pen, panel
from sketches.widgets.push_button import PushButton

if TYPE_CHECKING:
    import py5

_PEN = Pen(14)
_LINK_COLOUR = 0xFF1558B0
_MARGIN = 22
_GAP = 7
_ROW_HEIGHT = 32


class Choice(NamedTuple):
    """An answer that a dialog offers, and the function that choosing it calls."""

    label: str
    action: Callable[[], object]


class Dialog:
    """A title, paragraphs, perhaps a link, and OK. While `is_open`, pass it every press.

    To ask a question, give it `rows`, which are a list to pick from, or more `buttons`. OK then
    reads Cancel. Enter and Esc always mean that button, so a stray key never agrees to anything.
    """

    def __init__(
        self,
        processing: py5.Sketch,
        title: str,
        paragraphs: Sequence[str],
        link: str = "",
        *,
        rows: Sequence[Choice] = (),
        buttons: Sequence[Choice] = (),
    ) -> None:
        """Make an open dialog that is as tall as its contents need."""
        self.processing = processing
        self.title = title
        self.link = link
        self.is_open = True

        width = min(440, processing.width - 20)
        self._room = width - 2 * _MARGIN
        self._lines = [_PEN.wrap(processing, text, self._room) for text in paragraphs]
        words = sum(len(lines) * _PEN.line_height + _GAP for lines in self._lines)
        rows_top = 54 + words + (_PEN.line_height if link else 0)
        height = rows_top + len(rows) * (_ROW_HEIGHT + _GAP) + 58
        x, y = (processing.width - width) // 2, (processing.height - height) // 2
        self.box = Box(x, y, width, height)
        link_width = min(self._room, _PEN.measure(processing, link))
        self.link_box = Box(x + _MARGIN, y + 54 + words, link_width, _PEN.line_height)

        self.rows: list[tuple[Choice, Box]] = []
        for index, choice in enumerate(rows):
            top = y + rows_top + index * (_ROW_HEIGHT + _GAP)
            self.rows.append((choice, Box(x + _MARGIN, top, self._room, _ROW_HEIGHT)))
        top = y + height - 50
        self.buttons = [
            (choice, PushButton(processing, choice.label, x + _MARGIN + 122 * index, top, 112, 34))
            for index, choice in enumerate(buttons)
        ]
        label = "Cancel" if rows or buttons else "OK"
        self.ok = PushButton(processing, label, x + width - _MARGIN - 84, top, 84, 34)

    def mouse_pressed(self) -> None:
        """Close at a button or a row, or follow the link. A press anywhere else does nothing."""
        for choice, box in self.rows + [(choice, button.box) for choice, button in self.buttons]:
            if box.is_under_mouse(self.processing):
                self.is_open = False
                choice.action()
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
        for choice, box in self.rows:
            self._draw_row(choice.label, box)
        for _, button in self.buttons:
            button.draw()
        self.ok.draw()

    def _draw_row(self, label: str, box: Box) -> None:
        is_lit = box.is_under_mouse(self.processing)
        panel(self.processing, box, fill=ACCENT if is_lit else WHITE, radius=6, weight=1)
        pen = _PEN._replace(colour=WHITE if is_lit else INK)
        pen.write(self.processing, label, box.x + 10, box.centre[1], room=box.width - 20)
