"""A new kind of GUIListener. The sketch's list takes it as it takes a button or an animal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from typing_extensions import override

from carrotpatch.gui_listener import GUIListener
from sketches.widgets.paint import ACCENT, WHITE, Box, Pen, panel

if TYPE_CHECKING:  # Only the type hints need this, so it is skipped when the program runs.
    import py5

TRACK_COLOUR = 0xFFDDD0B8


class Slider(GUIListener):
    """A `value` from 0 to `most`, which is set by dragging a knob."""

    NOTCHES = 40  # The knob moves in this many equal steps.

    def __init__(
        self, processing: py5.Sketch, title: str, *, value: float, most: float, x: int, y: int
    ) -> None:
        """Make a slider whose track starts at (x, y), with the title above it."""
        self.processing = processing
        self.title = title
        self.value = value
        self.most = most
        self.track = Box(x, y, width=180, height=6)
        self._is_dragging = False

    @override
    def draw(self) -> None:
        """Follow a drag, and draw the title, the track, its filled part and the knob."""
        if self._is_dragging:
            self._follow_mouse()
        x, y, width, height = self.track
        filled = width * self.value / self.most
        Pen(15).write(self.processing, f"{self.title}: {self.value:g}", x - 6, y - 19)
        panel(self.processing, self.track, fill=TRACK_COLOUR, edge=None, radius=3)
        panel(self.processing, Box(x, y, filled, height), fill=ACCENT, edge=None, radius=3)
        knob = Box(x + filled - 6, y - 6, width=12, height=18)
        panel(self.processing, knob, fill=WHITE, edge=ACCENT, radius=4)

    @override
    def is_mouse_over(self) -> bool:
        """Return whether the mouse is on the track, or close to it."""
        around = Box(self.track.x - 8, self.track.y - 10, width=self.track.width + 16, height=26)
        return around.is_under_mouse(self.processing)

    @override
    def mouse_pressed(self) -> None:
        """Start a drag, if the mouse is over this slider."""
        self._is_dragging = self.is_mouse_over()

    @override
    def mouse_released(self) -> None:
        """End a drag. The mouse may have moved since the last frame, so catch up first."""
        if self._is_dragging:
            self._follow_mouse()
        self._is_dragging = False

    def _follow_mouse(self) -> None:
        """Set the value to the notch that is nearest to the mouse."""
        fraction = (self.processing.mouse_x - self.track.x) / self.track.width
        notch = round(min(max(fraction, 0), 1) * Slider.NOTCHES)
        self.value = notch * self.most / Slider.NOTCHES
