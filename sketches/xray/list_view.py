"""Rows of coloured text that scroll, and the panel's colours."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from sketches.widgets.paint import Box, Pen, panel

if TYPE_CHECKING:
    import py5

BACK = 0xFFEEF1F5
CARD = 0xFFFFFFFF
LINE = 0xFFC3CAD4
TEXT = 0xFF17202B
GREY = 0xFF66707D
BLUE = 0xFF1450B4
GREEN = 0xFF146C2E
RED = 0xFFB3261E
PURPLE = 0xFF7B2CBF
YELLOW = 0xFFFFE58A

ROW_HEIGHT = 24
_PEN = Pen(17, family="Monospaced")


class Row(NamedTuple):
    """Pieces of (text, colour), and what a click on them picks."""

    pieces: tuple[tuple[str, int], ...]
    subject: object = None
    is_picked: bool = False


class ListView:
    """A card of rows. It draws only when they have changed, which keeps the panel cheap."""

    def __init__(self, processing: py5.Sketch, box: Box) -> None:
        self.processing = processing
        self.box = box
        self.capacity = int(box.height - 8) // ROW_HEIGHT
        self.rows: list[Row] = []
        self.top = 0
        self._drawn: object = None

    def forget(self) -> None:
        """Draw next time whatever the rows are, because something has painted over them."""
        self._drawn = None

    def scroll(self, rows: int) -> None:
        """Scroll, if the mouse is over this list."""
        if self.box.is_under_mouse(self.processing):
            self.top += rows

    def row_box(self, index: int) -> Box:
        """Give the place of a row."""
        y = self.box.y + 4 + ROW_HEIGHT * (index - self.top)
        return Box(self.box.x + 3, y, self.box.width - 14, ROW_HEIGHT)

    def subject_under_mouse(self) -> object:
        """Give what the row under the mouse stands for, or None."""
        for index in self._in_view():
            if self.row_box(index).is_under_mouse(self.processing):
                return self.rows[index].subject
        return None

    def draw(self, rows: list[Row]) -> None:
        """Show these rows."""
        self.rows = rows
        self.top = max(0, min(self.top, len(rows) - self.capacity))
        look = (self.top, len(rows), [(rows[i].pieces, rows[i].is_picked) for i in self._in_view()])
        if look == self._drawn:
            return
        self._drawn = look
        x, y, width, height = self.box
        panel(self.processing, Box(x - 2, y - 2, width + 4, height + 4), BACK, None, 0)
        panel(self.processing, self.box, CARD, LINE, 6, 1)
        for index in self._in_view():
            self._draw_row(rows[index], self.row_box(index))
        if len(rows) > self.capacity:
            length = max(16, (height - 8) * self.capacity / len(rows))
            start = (height - 8 - length) * self.top / (len(rows) - self.capacity)
            panel(self.processing, Box(x + width - 9, y + 4 + start, 5, length), GREY, None, 2)

    def _in_view(self) -> range:
        return range(self.top, min(len(self.rows), self.top + self.capacity))

    def _draw_row(self, row: Row, box: Box) -> None:
        if row.is_picked:
            panel(self.processing, box, YELLOW, None, 4)
        x, letter = box.x + 6, _PEN.measure(self.processing, "m")
        for text, colour in row.pieces:
            room = box.x + box.width - x
            fitting = int(room / letter)
            if text and fitting > 1:
                shown = text if len(text) <= fitting else text[: fitting - 1] + "…"
                pen = _PEN._replace(colour=colour)
                x += pen.write(self.processing, shown, x, box.centre[1], room)
