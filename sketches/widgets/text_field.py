"""A box to type one line in."""

from __future__ import annotations

import unicodedata
from typing import TYPE_CHECKING

from sketches.widgets.paint import ACCENT, ALERT, EDGE, INK, WHITE, Box, Pen, panel

if TYPE_CHECKING:
    import py5

_HIGH_SURROGATES = range(0xD800, 0xDC00)
_LOW_SURROGATES = range(0xDC00, 0xE000)


class TextField:
    """A labelled field for text in any script, with room for an `error` beside its label."""

    HEIGHT = 44

    def __init__(
        self,
        processing: py5.Sketch,
        label: str,
        x: float,
        y: float,
        width: float,
        max_length: int = 40,
    ) -> None:
        """Make an empty field with its top left corner at (x, y). The label goes above it."""
        self.processing = processing
        self.label = label
        self.box = Box(x, y, width, TextField.HEIGHT)
        self.max_length = max_length
        self.text = ""
        self.error = ""
        self.has_focus = False
        self._half = ""

    def is_mouse_over(self) -> bool:
        """Return whether the mouse is over the field."""
        return self.box.is_under_mouse(self.processing)

    def key_typed(self) -> None:
        """Take the sketch's key, if this field has the focus.

        Call this from `key_typed`: accents and input methods never reach `key_pressed`.
        """
        if not self.has_focus:
            return
        key = self._whole(str(self.processing.key))
        if key == "\b":
            self.text, self.error = self.text[:-1], ""
        elif key and key != "\uffff" and unicodedata.category(key) not in ("Cc", "Cs"):
            if len(self.text) < self.max_length:
                self.text, self.error = self.text + key, ""
            else:
                self.error = f"There is room for {self.max_length} characters."

    def _whole(self, key: str) -> str:
        """Return a whole character. Java sends an emoji or a rare Chinese one as two halves."""
        first, self._half = self._half, ""
        if ord(key) in _HIGH_SURROGATES:
            self._half = key
        elif first and ord(key) in _LOW_SURROGATES:
            return (first + key).encode("utf-16", "surrogatepass").decode("utf-16")
        return key

    def draw(self) -> None:
        """Draw the label, the error, and the text, which shrinks if it would not fit."""
        processing, box = self.processing, self.box
        width = Pen(18, bold=True).write(processing, self.label, box.x, box.y - 17)
        Pen(16, colour=ALERT).write(processing, self.error, box.x + width + 14, box.y - 16)
        edge = ALERT if self.error else ACCENT if self.has_focus else EDGE
        panel(processing, box, fill=WHITE, edge=edge, radius=8, weight=3 if self.has_focus else 1.5)
        width = Pen(22).write(processing, self.text, box.x + 12, box.centre[1], room=box.width - 26)
        if self.has_focus and processing.frame_count % 60 < 40:
            caret = Box(box.x + 13 + width, box.y + 10, 2, 24)
            panel(processing, caret, fill=INK, edge=None, radius=0)
