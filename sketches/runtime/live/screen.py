"""Place a host's window on the screen. With no display, as on a stage, nothing is placed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import jpype

from sketches.runtime import internals
from sketches.runtime.stage import SCREEN

if TYPE_CHECKING:
    import py5

# A window's border is known only once the window is up, so this much is left for it.
_SIDES, _TITLE_BAR = 16, 40
_GAP = 8


class Area(NamedTuple):
    """A part of the screen, in the units that windows are placed in."""

    x: int
    y: int
    width: int
    height: int

    @property
    def canvas_size(self) -> tuple[int, int]:
        """The size of a canvas whose window fits in this area."""
        return self.width - _SIDES, self.height - _TITLE_BAR


def usable_area() -> Area:
    """Return the main screen without its task bar, menu bar or dock."""
    environment = jpype.JClass("java.awt.GraphicsEnvironment")
    if environment.isHeadless():
        return Area(0, 0, *SCREEN)
    box = environment.getLocalGraphicsEnvironment().getMaximumWindowBounds()
    return Area(int(box.x), int(box.y), int(box.width), int(box.height))


def centre(host: py5.Sketch, size: tuple[int, int], area: Area) -> None:
    """Give a window's canvas a size, and put the window in the middle of an area."""
    host.window_resize(*size)
    frame = frame_of(host)
    if frame is not None:
        spare_width, spare_height = area.width - frame.getWidth(), area.height - frame.getHeight()
        host.window_move(area.x + max(0, spare_width // 2), area.y + max(0, spare_height // 2))


def make_room_beside(neighbour: py5.Sketch, least_width: int) -> Area:
    """Move a window to the screen's left edge, and return the area that is clear of it.

    On a screen that is too narrow the two overlap, which is better than a window that is cut off.
    """
    screen = usable_area()
    top = screen.y + max(_TITLE_BAR, (screen.height - neighbour.height) // 2)
    neighbour.window_move(screen.x + _GAP, top)
    width = max(least_width, screen.width - neighbour.width - 2 * _GAP)
    return screen._replace(x=screen.x + screen.width - width, width=width)


def frame_of(host: py5.Sketch) -> Any:
    """Return the Java window around a sketch's canvas, or None if there is none."""
    canvas = internals.applet(host).getSurface().getNative()
    return None if canvas is None else canvas.getFrame()
