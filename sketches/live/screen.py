"""Place a host's window on the screen."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, NamedTuple

import jpype

from sketches.runners.stage import SCREEN
from sketches.runtime.applet import Applet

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


def whole_area() -> Area:
    """Return the whole of the main screen."""
    if (device := _main_screen()) is None:
        return Area(0, 0, *SCREEN)
    box = device.getDefaultConfiguration().getBounds()
    return Area(int(box.x), int(box.y), int(box.width), int(box.height))


def size_in_pixels() -> tuple[int, int]:
    """Return the main screen's own pixels. A dense screen has more of them than units."""
    device, area = _main_screen(), whole_area()
    density = device.getDefaultConfiguration().getDefaultTransform().getScaleX() if device else 1
    return round(area.width * density), round(area.height * density)


def _main_screen() -> Any:
    environment = jpype.JClass("java.awt.GraphicsEnvironment")
    if environment.isHeadless():
        return None
    return environment.getLocalGraphicsEnvironment().getDefaultScreenDevice()


def fill_the_screen(host: py5.Sketch) -> None:
    """Take the border off a window, and let it cover the main screen."""
    if (frame := Applet(host).frame) is not None:
        frame.dispose()
        frame.setUndecorated(True)
        frame.setResizable(True)
        frame.setBounds(*whole_area())
        frame.setVisible(True)
        # That is enough on Windows, where the next call would hide the window behind any dialog.
        if sys.platform != "win32":
            _main_screen().setFullScreenWindow(frame)


def leave_the_full_screen(host: py5.Sketch, size: tuple[int, int]) -> None:
    """Give a window its border back, and a canvas of this size."""
    if (frame := Applet(host).frame) is not None:
        _main_screen().setFullScreenWindow(None)
        frame.dispose()
        frame.setUndecorated(False)
        centre(host, size, usable_area())
        frame.setVisible(True)


def centre(host: py5.Sketch, size: tuple[int, int], area: Area) -> None:
    """Give a window's canvas a size, and put the window in the middle of an area."""
    host.window_resize(*size)
    spare_width, spare_height = (max(0, a - b) for a, b in zip(area.canvas_size, size, strict=True))
    host.window_move(area.x + spare_width // 2, area.y + spare_height // 2)


def make_resizable(host: py5.Sketch) -> None:
    """Let the user resize a window, and put it in the middle of the screen."""
    size, frame = (host.width, host.height), Applet(host).frame
    # Under X11, Java loses track of the border if this is done to a window that is showing.
    is_remade = frame is not None and sys.platform == "linux"
    if is_remade:
        frame.dispose()
    host.window_resizable(True)
    centre(host, size, usable_area())
    if is_remade:
        host.get_surface().set_visible(True)


def pull_onto_the_screen(host: py5.Sketch) -> None:
    """Move a window that reaches past an edge of the screen."""
    frame, area = Applet(host).frame, usable_area()
    if frame is not None:
        box = frame.getBounds()
        x = max(area.x, min(box.x, area.x + area.width - box.width))
        y = max(area.y, min(box.y, area.y + area.height - box.height))
        if (x, y) != (box.x, box.y):
            host.window_move(x, y)


def make_room_beside(neighbour: py5.Sketch, least_width: int) -> Area:
    """Move a window to the screen's left edge, and return the area that is clear of it.

    On a screen that is too narrow the two overlap, which is better than a window that is cut off.
    """
    screen = usable_area()
    top = screen.y + max(_TITLE_BAR, (screen.height - neighbour.height) // 2)
    neighbour.window_move(screen.x + _GAP, top)
    width = max(least_width, screen.width - neighbour.width - 2 * _GAP)
    return screen._replace(x=screen.x + screen.width - width, width=width)
