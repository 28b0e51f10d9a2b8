"""A button with round corners."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sketches.widgets.paint import ACCENT, ACCENT_DARK, WHITE, Box, Pen, panel

if TYPE_CHECKING:
    import py5


class PushButton:
    """A labelled button. The sketch asks `is_mouse_over()` in its own `mouse_pressed`."""

    def __init__(
        self, processing: py5.Sketch, label: str, x: float, y: float, width: float, height: float
    ) -> None:
        """Make a button with its top left corner at (x, y)."""
        self.processing = processing
        self.label = label
        self.box = Box(x, y, width, height)

    def is_mouse_over(self) -> bool:
        """Return whether the mouse is over the button."""
        return self.box.is_under_mouse(self.processing)

    def draw(self) -> None:
        """Draw the button, darker under the mouse."""
        fill = ACCENT_DARK if self.is_mouse_over() else ACCENT
        panel(self.processing, self.box, fill=fill, edge=ACCENT_DARK, radius=self.box.height / 4)
        pen = Pen(int(self.box.height * 0.44), colour=WHITE, bold=True, align="centre")
        pen.write(self.processing, self.label, *self.box.centre, room=self.box.width - 12)
