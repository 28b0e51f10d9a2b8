"""A bar of buttons."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from sketches.widgets.paint import Box
from sketches.xray.views import layout
from sketches.xray.views.graphics import (
    CARD,
    DUSK,
    LABEL,
    MIST,
    NIGHT,
    SKY,
    SLATE,
    PanelGraphics,
    grown,
)


class Button(NamedTuple):
    """A label, the key that stands for a click on it, and what either does."""

    label: str
    key: str | int  # A character, or the code of a key that types none. A letter needs Alt.
    action: Callable[[], None]
    is_on: Callable[[], bool] = lambda: False
    is_enabled: Callable[[], bool] = lambda: True
    colour: int = SKY  # While it is on.


class ButtonBar:
    """Buttons in their order."""

    def __init__(self, graphics: PanelGraphics, buttons: list[Button]) -> None:
        self.buttons = buttons
        self.boxes: list[Box] = []
        self._graphics = graphics

    def arrange(self, area: Box, *, at_bottom: bool = False, rows: int = 1) -> Box:
        """Take the top or the bottom of an area, and return the rest."""
        em = self._graphics.em
        widths = [self._graphics.width(button.label, LABEL) + 0.7 * em for button in self.buttons]
        self.boxes = layout.flow(widths, area, layout.BUTTON_HEIGHT * em, em, rows)
        rest = layout.below(self.boxes, area, layout.GAP * em)
        if not at_bottom:
            return rest
        drop = rest.height + round(layout.GAP * em)
        self.boxes = [box._replace(y=box.y + drop) for box in self.boxes]
        return rest._replace(y=area.y)

    def mouse_pressed(self) -> None:
        """Press the button under the mouse."""
        for button, box in zip(self.buttons, self.boxes, strict=True):
            if box.is_under_mouse(self._graphics.processing) and button.is_enabled():
                button.action()

    def key_pressed(self, key: str | int) -> None:
        """Press the button that a key stands for."""
        for button in self.buttons:
            if button.key == key and button.is_enabled():
                button.action()

    def draw(self) -> None:
        """Draw the buttons."""
        for button, box in zip(self.buttons, self.boxes, strict=True):
            if button.is_on():
                fill, colour = button.colour, NIGHT
            else:
                fill, colour = (SLATE, CARD) if button.is_enabled() else (DUSK, MIST)
            if self._graphics.needs_drawing(box, (button.label, fill)):
                self._graphics.wipe(box)
                self._graphics.box(box, fill)
                self._graphics.label(button.label, grown(box, -2), LABEL, colour)
