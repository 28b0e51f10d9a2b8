"""The wild patch's controls. Each is one more GUIListener in the sketch's list."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from typing_extensions import override

from carrotpatch.button import Button
from carrotpatch.gui_listener import GUIListener
from sketches.widgets.paint import ACCENT, WHITE, Box, Pen, panel

if TYPE_CHECKING:
    import py5


class ActionButton(Button):
    """A button that is given the function to call."""

    def __init__(self, label: str, x: int, y: int, action: Callable[[], None]) -> None:
        super().__init__(label, x, y)
        self._action = action

    @override
    def mouse_pressed(self) -> None:
        if self.is_mouse_over():
            self._action()


class Slider(GUIListener):
    """A `value` from 0 to `most`, set by dragging a knob."""

    def __init__(
        self, processing: py5.Sketch, title: str, value: float, most: float, x: int, y: int
    ) -> None:
        self.processing = processing
        self.title = title
        self.value = value
        self.most = most
        self.track = Box(x, y + 16, 130, 6)
        self._is_dragging = False

    @override
    def draw(self) -> None:
        self._follow_mouse()
        x, y, width, _ = self.track
        knob = width * self.value / self.most
        Pen(13).write(self.processing, f"{self.title}: {self.value:g}", x - 4, y - 16, width + 16)
        panel(self.processing, self.track, 0xFFDDD0B8, None, 3)
        panel(self.processing, self.track._replace(width=knob), ACCENT, None, 3)
        panel(self.processing, Box(x + knob - 6, y - 6, 12, 18), WHITE, ACCENT, 4)

    @override
    def is_mouse_over(self) -> bool:
        x, y, width, _ = self.track
        return Box(x - 8, y - 10, width + 16, 26).is_under_mouse(self.processing)

    @override
    def mouse_pressed(self) -> None:
        self._is_dragging = self.is_mouse_over()

    @override
    def mouse_released(self) -> None:
        self._follow_mouse()
        self._is_dragging = False

    def _follow_mouse(self) -> None:
        if self._is_dragging:
            part = min(max((self.processing.mouse_x - self.track.x) / self.track.width, 0), 1)
            self.value = round(part * 40) * self.most / 40
