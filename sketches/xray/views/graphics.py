"""The panel's colours, and its ways to write and to draw boxes."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Literal, NamedTuple

from sketches.widgets.paint import Box, Pen

if TYPE_CHECKING:
    import py5

# On the dark frame of the window.
NIGHT = 0xFF1B2230
SLATE = 0xFF343F55
DUSK = 0xFF252E40
MIST = 0xFF97A3B8
AMBER = 0xFFFFD24D
SKY = 0xFF6CC0FF
CORAL = 0xFFFF8F84

# On the white cards.
CARD = 0xFFFFFFFF
SHADE = 0xFFE4EAF3
TEXT = 0xFF17202B
GREY = 0xFF5F6A78
BLUE = 0xFF1450B4
GREEN = 0xFF146C2E
RED = 0xFFB3261E
PURPLE = 0xFF7B2CBF
ORANGE = 0xFFA34700
YELLOW = 0xFFFFE9A0
PALE = 0xFFE3F0FF

_FAMILIES = {"plain": "SansSerif", "bold": "SansSerif.bold", "code": "Monospaced"}
_SMALLEST = 7


class Font(NamedTuple):
    """A kind of lettering, and its size in ems."""

    face: Literal["plain", "bold", "code"]
    size: float = 1.0


CODE = Font("code")
LABEL = Font("bold", 0.9)
SMALL = Font("plain", 0.84)


class PanelGraphics:
    """Every length in the panel is a number of `em`s, so one number sets the size of it all."""

    def __init__(self, processing: py5.Sketch) -> None:
        self.processing = processing
        self.em = 16.0
        self._looks: dict[object, object] = {}
        self._width_of = functools.lru_cache(maxsize=4096)(self._measure)
        self._sum_of = functools.lru_cache(maxsize=4096)(self._add_up_letters)

    def needs_drawing(self, part: object, look: object) -> bool:
        """Return whether a part is to look other than it did when this was last asked."""
        is_new = part not in self._looks or self._looks[part] != look
        self._looks[part] = look
        return is_new

    def wipe_all(self) -> None:
        """Clear the window, so that every part is drawn again."""
        self.processing.background(NIGHT)
        self._looks.clear()

    def forget(self, *parts: object) -> None:
        """Let these parts be drawn again, because they have been painted over."""
        for part in parts:
            self._looks.pop(part, None)

    def box(
        self, box: Box, fill: int | None, edge: int | None = None, round_by: float = 0.35
    ) -> None:
        """Draw a box with round corners."""
        processing = self.processing
        processing.no_fill() if fill is None else processing.fill(fill)
        processing.no_stroke() if edge is None else processing.stroke(edge)
        processing.stroke_weight(max(1.0, self.em / 12))
        processing.rect(*box, round_by * self.em)

    def wipe(self, box: Box) -> None:
        """Paint a box, and the soft edge around it, in the window's own colour."""
        self.box(grown(box, 1), NIGHT, round_by=0)

    def width(self, text: str, font: Font) -> float:
        """Return the width of a line."""
        return self._width_of(text, self._pen(font))

    def code_width(self, text: str, font: Font = CODE) -> float:
        """Return the width of a line of code, from its letters, so that Java is seldom asked."""
        return self._sum_of(text, self._pen(font))

    def write(self, text: str, x: float, y: float, font: Font, colour: int) -> float:
        """Write a line that starts at x, with its middle at height y. Return where it ends."""
        pen = self._pen(font)
        self.processing.text_font(pen.font(self.processing))
        self.processing.fill(colour)
        self.processing.text(text, round(x), round(y + pen.size * 0.36))
        return x + self.width(text, font)

    def label(self, text: str, box: Box, font: Font, colour: int, align: float = 0.5) -> None:
        """Write a line in a box, smaller if it must be. `align` goes from 0, left, to 1, right."""
        while self.width(text, font) > box.width and self._pen(font).size > _SMALLEST:
            font = font._replace(size=font.size - 1 / self.em)
        spare = box.width - self.width(text, font)
        self.write(text, box.x + align * spare, box.centre[1], font, colour)

    def _pen(self, font: Font) -> Pen:
        return Pen(max(_SMALLEST, round(font.size * self.em)), family=_FAMILIES[font.face])

    def _measure(self, text: str, pen: Pen) -> float:
        return pen.measure(self.processing, text)

    def _add_up_letters(self, text: str, pen: Pen) -> float:
        return sum(self._width_of(letter, pen) for letter in text)


def grown(box: Box, across: float, down: float | None = None) -> Box:
    """Return a box with a margin around it. A negative margin makes it smaller."""
    down = across if down is None else down
    return Box(box.x - across, box.y - down, box.width + 2 * across, box.height + 2 * down)
