"""A bar of drop-down menus along the top of a sketch."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sketches.widgets.paint import ACCENT, EDGE, FAINT, INK, PAPER, WHITE, Box, Pen, panel

if TYPE_CHECKING:
    import py5

_PEN = Pen(14)
_ROW_HEIGHT = 26


@dataclass(frozen=True)
class MenuItem:
    """A line in a menu, and the function that a click on it calls."""

    label: str
    action: Callable[[], object]
    shortcut: str = ""  # Only shown. The sketch's key_pressed makes it work.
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
        """Give the place of each title."""
        boxes, x = {}, 4.0
        for title in self.menus:
            boxes[title] = Box(x, 0, _PEN.measure(self.processing, title) + 22, MenuBar.HEIGHT)
            x += boxes[title].width
        return boxes

    def item_boxes(self) -> list[tuple[MenuItem, Box]]:
        """Give each item of the open menu with its place."""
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
        """Open, close or choose. Say whether the press was used up, as any is by an open menu."""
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
        panel(processing, Box(-1, -1, processing.width + 2, MenuBar.HEIGHT + 1), PAPER, EDGE, 0, 1)
        for title, box in self.title_boxes().items():
            self._draw_line(
                title, box, 11, title == self.open_title or box.is_under_mouse(processing)
            )
        lines = self.item_boxes()
        if lines:
            x, y, width, _ = lines[0][1]
            sheet = Box(x, y - 4, width, _ROW_HEIGHT * len(lines) + 8)
            panel(processing, sheet._replace(x=x + 3, y=y - 1), 0x40000000, None, 5)
            panel(processing, sheet, PAPER, EDGE, 4, 1)
        for item, box in lines:
            is_lit = item.is_enabled() and box.is_under_mouse(processing)
            self._draw_line(item.label, box, 26, is_lit, INK if item.is_enabled() else 0xFFB5A99C)
            middle = box.centre[1]
            pen = Pen(12, WHITE if is_lit else FAINT, align="right")
            pen.write(processing, item.shortcut, box.x + box.width - 10, middle)
            if item.is_ticked():
                panel(processing, Box(box.x + 9, middle - 4, 8, 8), WHITE if is_lit else INK, None)

    def _draw_line(self, text: str, box: Box, indent: int, is_lit: bool, colour: int = INK) -> None:
        if is_lit:
            panel(self.processing, box, ACCENT, None, 3)
        pen = _PEN._replace(colour=WHITE if is_lit else colour)
        pen.write(self.processing, text, box.x + indent, box.centre[1])
