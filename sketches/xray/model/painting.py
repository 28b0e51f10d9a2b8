"""What some code painted, as the drawing calls that did it."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from sketches.runtime.pixels import Pixels

_NOBODY = -1
_REACH = 2  # A pick may miss a thin line by this many pixels.
_BLANK = 0xFFF4F5F7
_FRAME = 0xFFFF2D78


class Stroke(NamedTuple):
    """One drawing call, and what it did to the canvas."""

    text: str  # Such as "circle(240, 160, 60)".
    box: tuple[slice, slice] | None  # Its rows and columns, or None if it painted nothing.
    touched: NDArray[numpy.bool_]  # Which pixels of the box it painted.
    colours: Pixels  # The colour of each of those afterwards.
    transform: str  # Such as "translate(40, 0), rotate(radians(90))".


class Painting:
    """The strokes of a frame in their order, and which of them is on top at each pixel."""

    def __init__(self, before: Pixels, density: float, *, is_a_frame: bool) -> None:
        self.strokes: list[Stroke] = []
        self.shape, self._is_a_frame = before.shape, is_a_frame
        self._before = before
        self._density = density  # Pixels to one of the sketch's units.
        self._painters = numpy.full(before.shape, _NOBODY, numpy.int16)

    def add(self, stroke: Stroke, claimed: NDArray[numpy.bool_]) -> None:
        """Add a stroke. It is the painter where it `claimed`, and where it alone has painted."""
        if stroke.box is not None:
            painters = self._painters[stroke.box]
            painters[claimed | (stroke.touched & (painters == _NOBODY))] = len(self.strokes)
        self.strokes.append(stroke)

    def painter_at(self, x: int, y: int) -> int | None:
        """Return the number of the stroke that shows at a point, or None if no stroke does."""
        x, y, reach = (int((number + 0.5) * self._density) for number in (x, y, _REACH))
        near = self._painters[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1]
        latest = int(near.max(initial=_NOBODY))
        return None if latest == _NOBODY else latest

    def after(self, strokes: range) -> Pixels:
        """Return the canvas after some strokes, with those framed.

        A frame paints over the one before, which would hide its progress. So what it has yet to
        paint is blank.
        """
        picture = self._before.copy()
        if self._is_a_frame and strokes.stop:
            picture[self._painters != _NOBODY] = _BLANK
        self._replay(picture, strokes.stop)
        for number in strokes[-3:]:
            self._framed(picture, number)
        return picture

    def spotlight(self, number: int) -> Pixels:
        """Return the finished canvas, dimmed but for what shows of one stroke."""
        picture = self._before.copy()
        self._replay(picture, len(self.strokes))
        dimmed = (picture >> 1) & numpy.uint32(0x7F7F7F)  # Half of red, of green and of blue.
        return self._framed(numpy.where(self._painters == number, picture, dimmed), number)

    def _replay(self, picture: Pixels, count: int) -> None:
        for stroke in self.strokes[:count]:
            if stroke.box is not None:
                picture[stroke.box][stroke.touched] = stroke.colours

    def _framed(self, picture: Pixels, number: int) -> Pixels:
        box = self.strokes[number].box
        if box is not None:
            edge = math.ceil(3 * self._density)
            rows, columns = (slice(max(0, s.start - 2 * edge), s.stop + 2 * edge) for s in box)
            around = picture[rows, columns]
            around[:edge] = around[-edge:] = around[:, :edge] = around[:, -edge:] = _FRAME
        return picture


def with_the_mouse(picture: Pixels, x: float, y: float, radius: float) -> Pixels:
    """Return a picture with a ring and a dot at a point."""
    rows, columns = numpy.ogrid[: picture.shape[0], : picture.shape[1]]
    far = numpy.hypot((rows - y).astype("f4"), (columns - x).astype("f4")) / radius
    picture = numpy.where((abs(far - 1) < 0.17) | (far < 0.22), numpy.uint32(0xFFFFFFFF), picture)
    return numpy.where((abs(far - 1) < 0.1) | (far < 0.15), numpy.uint32(_FRAME), picture)
