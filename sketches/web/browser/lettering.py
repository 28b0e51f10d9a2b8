"""Text, placed as Processing places it."""

import functools
import math
from typing import Any

from sketches.web.browser import bridge
from sketches.web.browser.constants import BASELINE, BOTTOM, CENTER, RIGHT, TOP
from sketches.web.browser.surface import Surface, box_of

DEFAULT_FONT = "ProcessingSans"  # As the page knows it.

_LEADING = 1.275
_ALIGNMENTS = {CENTER: "center", RIGHT: "right"}


class Py5Font:
    """A font at a size. Processing takes its ascent and descent from a d and a p, in pixels."""

    def __init__(self, family: str, size: float) -> None:
        self._family, self._size = family, size
        extents: list[float] = bridge.page.extents(family)
        self._ascent, self._descent = (round(share * size) / size for share in extents)
        self._is_kerned = False  # Processing kerns a font once it has been given another size.

    def ascent(self) -> float:
        return self._ascent

    def descent(self) -> float:
        return self._descent

    def width(self, c: str) -> float:
        return round(_width(c, self._family, self._size, False)) / self._size


@functools.lru_cache(maxsize=4096)
def _width(line: str, family: str, size: float, is_kerned: bool) -> float:
    return float(bridge.page.width(line, family, size, is_kerned))


class Lettering(Surface):
    """The methods that write and measure text."""

    @property
    def _py5_font(self) -> Py5Font:
        if self._py5_style.font is None:
            self.text_size(12)
        font: Py5Font = self._py5_style.font
        return font

    def pop_style(self) -> None:
        """As in Processing, the first font stays, even if it was made after the push."""
        inner = self._py5_style
        super().pop_style()
        if self._py5_style.font is None and inner.font is not None:
            self.text_font(inner.font, inner.text_size)
            self.text_leading(inner.text_leading)

    def text_font(self, font: Py5Font, size: float | None = None) -> None:
        self._py5_style.font = font
        self.text_size(font._size if size is None else size)

    def text_size(self, size: float) -> None:
        style = self._py5_style
        style.text_size = size = size if size > 0 else 12
        style.font = font = style.font or Py5Font(DEFAULT_FONT, size)
        style.text_leading = (font._ascent + font._descent) * size * _LEADING
        font._is_kerned |= size != font._size
        self._py5_send("font", font._family, size, font._is_kerned)

    def text_leading(self, leading: float) -> None:
        self._py5_style.text_leading = leading

    def text_align(self, across: int, down: int = BASELINE) -> None:
        self._py5_style.text_align, self._py5_style.text_align_y = across, down
        self._py5_send("set", "align", _ALIGNMENTS.get(across, "left"))

    def text_ascent(self) -> float:
        return self._py5_font._ascent * self._py5_style.text_size

    def text_descent(self) -> float:
        return self._py5_font._descent * self._py5_style.text_size

    def text_width(self, text: Any, *part: int) -> float:
        text = "".join(text[slice(*part)]) if part else text
        font, size = self._py5_font, self._py5_style.text_size
        return max(_width(line, font._family, size, font._is_kerned) for line in text.split("\n"))

    def text(self, text: Any, x: float, y: float, *corner: float) -> None:
        text = bridge.plain(text)
        if isinstance(text, list | tuple):  # Then come the first and the last of its letters.
            text, (x, y), corner = "".join(text[int(x) : int(y)]), corner, ()
        if not isinstance(text, str):
            text = str(int(text)) if isinstance(text, int) else f"{text: .3f}"
        style, font, lines = self._py5_style, self._py5_font, text.split("\n")
        if len(corner) == 2:
            x, y, lines = self._py5_boxed(lines, x, y, *corner)
        elif style.text_align_y == CENTER:
            y += (font._ascent * style.text_size - (len(lines) - 1) * style.text_leading) / 2
        elif style.text_align_y == TOP:
            y += self.text_ascent()
        elif style.text_align_y == BOTTOM:
            y -= self.text_descent() + (len(lines) - 1) * style.text_leading
        for line in lines:
            self._py5_send("text", line, x, y)
            y += style.text_leading

    def _py5_boxed(self, paragraphs: list[str], *numbers: float) -> tuple[float, float, list[str]]:
        """Return where the first line of a text in a box goes, and the lines that fit."""
        style, ascent, descent = self._py5_style, self.text_ascent(), self.text_descent()
        left, top, right, bottom = box_of(style.rect_mode, *numbers)
        lines = [line for text in paragraphs for line in self._py5_wrapped(text, right - left)]
        leading = style.text_leading or 1e-6  # With a leading of 0, any number of lines fit.
        room = 1 + math.floor((bottom - top - ascent - descent) / leading)
        lines = lines[: max(0, room)]
        lower_lines = style.text_leading * (len(lines) - 1)
        xs = {CENTER: (left + right) / 2, RIGHT: right}
        ys = {
            CENTER: (top + bottom + ascent - lower_lines) / 2,
            BOTTOM: bottom - descent - lower_lines,
        }
        return xs.get(style.text_align, left), ys.get(style.text_align_y, top + ascent), lines

    def _py5_wrapped(self, text: str, room: float) -> list[str]:
        lines: list[str] = []
        while self.text_width(text) >= room and len(text) > 1:
            ends = range(len(text) - 1, 0, -1)
            fitting = next((end for end in ends if self.text_width(text[:end]) < room), 1)
            space = text.rfind(" ", 1, fitting + 1)
            end = space if space > 0 else fitting
            lines.append(text[:end])
            text = text[end:].lstrip(" ")
        return [*lines, text]
