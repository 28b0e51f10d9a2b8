"""The colours, boxes and text that the widgets and the programs share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple
from weakref import WeakKeyDictionary

if TYPE_CHECKING:
    import py5

# A colour is written 0xAARRGGBB, as in Processing.
INK = 0xFF3B2A20
FAINT = 0xFF76655A
PAPER = 0xFFFFF9EC
WHITE = 0xFFFFFFFF
EDGE = 0xFF9A7854
ACCENT = 0xFF2F7A3F
ACCENT_DARK = 0xFF235C30
ALERT = 0xFFB3261E

_fonts: WeakKeyDictionary[py5.Sketch, dict[tuple[str, int], py5.Py5Font]] = WeakKeyDictionary()


class Box(NamedTuple):
    """A rectangle, by its top left corner and its size."""

    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        """The point in the middle."""
        return self.x + self.width / 2, self.y + self.height / 2

    def is_under_mouse(self, processing: py5.Sketch) -> bool:
        """Return whether the mouse is inside."""
        return (
            self.x <= processing.mouse_x < self.x + self.width
            and self.y <= processing.mouse_y < self.y + self.height
        )


def panel(
    processing: py5.Sketch,
    box: Box,
    fill: int = PAPER,
    edge: int | None = EDGE,
    radius: float = 12,
    weight: float = 2,
) -> None:
    """Draw a box with round corners."""
    with processing.push_style():
        processing.rect_mode(processing.CORNER)
        processing.fill(fill)
        if edge is None:
            processing.no_stroke()
        else:
            processing.stroke(edge)
            processing.stroke_weight(weight)
        processing.rect(box.x, box.y, box.width, box.height, radius)


class Pen(NamedTuple):
    """A way to write. Its font is the system's, which has every script that the system has."""

    size: int
    colour: int = INK
    bold: bool = False
    align: Literal["left", "centre", "right"] = "left"
    family: str = "SansSerif"

    def write(
        self, processing: py5.Sketch, text: str, x: float, y: float, room: float | None = None
    ) -> float:
        """Write a line with its middle at height y, shrunk to fit the room. Return its width."""
        pen = self._shrunk(processing, text, room) if room else self
        with processing.push_style():
            processing.text_font(pen.font(processing))
            width = processing.text_width(text)
            left = x - width * {"left": 0, "centre": 0.5, "right": 1}[self.align]
            processing.text_align(processing.LEFT, processing.BASELINE)
            processing.fill(self.colour)
            processing.text(text, left, y + pen.size * 0.36)
        return width

    def _shrunk(self, processing: py5.Sketch, text: str, room: float) -> Pen:
        """Return a pen that is small enough for a line to fit the room, but no smaller than 6."""
        pen = self
        while (width := pen.measure(processing, text)) > room and pen.size > 6:
            pen = pen._replace(size=min(pen.size - 1, max(6, int(pen.size * room / width))))
        return pen

    def paragraph(
        self, processing: py5.Sketch, text: str, x: float, y: float, room: float
    ) -> float:
        """Write text over as many lines as it needs. Return the y of the line after them."""
        for line in self.wrap(processing, text, room):
            self.write(processing, line, x, y, room)
            y += self.line_height
        return y

    @property
    def line_height(self) -> int:
        """The distance from one line of a paragraph to the next."""
        return round(self.size * 1.4)

    def wrap(self, processing: py5.Sketch, text: str, room: float) -> list[str]:
        """Break text at its spaces into lines that fit the room."""
        lines: list[str] = []
        for word in text.split():
            if lines and self.measure(processing, f"{lines[-1]} {word}") <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def measure(self, processing: py5.Sketch, text: str) -> float:
        """Return the width of a line."""
        with processing.push_style():
            processing.text_font(self.font(processing))
            return processing.text_width(text)

    def font(self, processing: py5.Sketch) -> py5.Py5Font:
        """Return this pen's font, which is made once for each sketch."""
        fonts = _fonts.setdefault(processing, {})
        key = (f"{self.family}.bold" if self.bold else self.family, self.size)
        if key not in fonts:
            fonts[key] = processing.create_font(*key)
        return fonts[key]
