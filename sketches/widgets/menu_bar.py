"""A bar of drop-down menus along the top of a sketch."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sketches.widgets.paint import ACCENT, FAINT, INK, WHITE, Box, Pen, panel

if TYPE_CHECKING:
    import py5

_PEN = Pen(14)
_ROW_HEIGHT = 26
_DISABLED = 0xFFB5A99C


@dataclass(frozen=True)
class MenuItem:
    """A line in a menu, and the function that a click on it calls."""

    label: str
    action: Callable[[], object]
    shortcut: str = ""  # The menu only shows this. The sketch's key_pressed must act on it.
    is_enabled: Callable[[], bool] = lambda: True
    is_ticked: Callable[[], bool] = lambda: False


class MenuBar:
    """Menus by their titles. Draw it last, and offer it each press first."""

    HEIGHT = 26

    def __init__(self, processing: py5.Sketch, menus: dict[str, list[MenuItem]]) -> None:
        """Make the bar, with every menu closed."""
        self.processing = processing
        self.menus = menus
        self.open_title: str | None = None

    def title_boxes(self) -> dict[str, Box]:
        """Return the place of each title."""
        boxes, x = {}, 4.0
        for title in self.menus:
            boxes[title] = Box(x, 0, _PEN.measure(self.processing, title) + 22, MenuBar.HEIGHT)
            x += boxes[title].width
        return boxes

    def item_boxes(self) -> list[tuple[MenuItem, Box]]:
        """Return each item of the open menu with its place."""
        if self.open_title is None:
            return []
        items = self.menus[self.open_title]
        texts = [f"{item.label}    {item.shortcut}" for item in items]
        width = max(_PEN.measure(self.processing, text) for text in texts) + 44
        x = min(self.title_boxes()[self.open_title].x, self.processing.width - width)
        return [
            (item, Box(x, MenuBar.HEIGHT + 4 + _ROW_HEIGHT * row, width, _ROW_HEIGHT))
            for row, item in enumerate(items)
        ]

    def close(self) -> None:
        """Close the open menu, if there is one."""
        self.open_title = None

    def mouse_pressed(self) -> bool:
        """Open a menu, close it or choose from it. Return whether the bar used the press.

        While a menu is open, the bar uses every press, wherever it is.
        """
        was_open = self.open_title
        for item, box in self.item_boxes():
            if box.is_under_mouse(self.processing):
                if item.is_enabled():
                    self.close()
                    item.action()
                return True
        self.close()
        for title, box in self.title_boxes().items():
            if box.is_under_mouse(self.processing):
                self.open_title = None if title == was_open else title
                return True
        return was_open is not None

    def draw(self) -> None:
        """Draw the bar, and the open menu over whatever is below."""
        processing = self.processing
        bar = Box(-1, -1, processing.width + 2, MenuBar.HEIGHT + 1)
        panel(processing, bar, radius=0, weight=1)
        for title, box in self.title_boxes().items():
            is_lit = title == self.open_title or box.is_under_mouse(processing)
            self._draw_line(title, box, indent=11, is_lit=is_lit)
        lines = self.item_boxes()
        if lines:
            x, y, width, _ = lines[0][1]
            sheet = Box(x, y - 4, width, _ROW_HEIGHT * len(lines) + 8)
            shadow = sheet._replace(x=x + 3, y=y - 1)
            panel(processing, shadow, fill=0x40000000, edge=None, radius=5)
            panel(processing, sheet, radius=4, weight=1)
        for item, box in lines:
            is_lit = item.is_enabled() and box.is_under_mouse(processing)
            colour = INK if item.is_enabled() else _DISABLED
            self._draw_line(item.label, box, indent=26, is_lit=is_lit, colour=colour)
            middle = box.centre[1]
            pen = Pen(12, colour=WHITE if is_lit else FAINT, align="right")
            pen.write(processing, item.shortcut, box.x + box.width - 10, middle)
            if item.is_ticked():
                tick = Box(box.x + 9, middle - 4, 8, 8)
                panel(processing, tick, fill=WHITE if is_lit else INK, edge=None)

    def _draw_line(
        self, text: str, box: Box, *, indent: int, is_lit: bool, colour: int = INK
    ) -> None:
        if is_lit:
            panel(self.processing, box, fill=ACCENT, edge=None, radius=3)
        pen = _PEN._replace(colour=WHITE if is_lit else colour)
        pen.write(self.processing, text, box.x + indent, box.centre[1])
