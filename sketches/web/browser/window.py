"""The calls that are about a window. Most of them mean nothing in a page, and do nothing."""

from typing import Any

from sketches.web.browser import bridge, constants
from sketches.web.browser.bridge import NotInAPageError
from sketches.web.browser.pixels import Py5Image


def _nothing(self: object, *args: object) -> None:
    pass


class Py5Surface:
    """What `get_surface` returns."""

    set_always_on_top = set_icon = set_location = set_resizable = set_visible = _nothing

    def set_title(self, title: str) -> None:
        bridge.page.tell("title", title)


class WindowCalls:
    """A page is always smooth, and always has the screen's density."""

    smooth = pixel_density = window_move = window_resizable = _nothing
    window_x = window_y = 0

    def get_surface(self) -> Py5Surface:
        return Py5Surface()

    def display_density(self, display: int = 1) -> int:
        return 1

    def window_title(self, title: str) -> None:
        bridge.page.tell("title", title)

    def cursor(self, kind: Any = 0, *spot: int) -> None:
        if isinstance(kind, Py5Image):
            bridge.flush()
            x, y = spot or (kind.width // 2, kind.height // 2)
            bridge.page.cursor(kind._py5_number, kind.width, kind.height, x, y)
        elif kind in constants.CURSORS:
            bridge.page.tell("cursor", constants.CURSORS[kind])
        else:
            raise NotInAPageError("That cursor")

    def no_cursor(self) -> None:
        bridge.page.tell("cursor", "none")
