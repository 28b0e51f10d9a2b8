"""A live plot of the populations."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING

import numpy

from sketches.widgets.paint import FAINT, WHITE, Box, Pen, panel

if TYPE_CHECKING:
    import py5

EVERY = 25  # Steps between points.
POINTS = 320
_COLOURS = {"rabbits": 0xFF1F6FC0, "wolves": 0xFF3B2A20, "carrots": 0xFFC85A00}


class Plot:
    """A line for each of rabbits, wolves and carrots. The oldest points drop off its left."""

    def __init__(self, processing: py5.Sketch, box: Box) -> None:
        self.processing = processing
        self.box = box
        self.points: deque[dict[str, int]] = deque(maxlen=POINTS)

    def draw(self, now: dict[str, int]) -> None:
        """Draw the lines, and beside them the numbers as they are now."""
        processing, (x, y, width, height) = self.processing, self.box
        panel(processing, self.box, WHITE, radius=4, weight=1)
        highest = max((point[name] for point in self.points for name in _COLOURS), default=0)
        top = (highest // 20 + 1) * 20
        for row, (name, colour) in enumerate(_COLOURS.items()):
            text = f"{now[name]} {name}"
            Pen(14, colour, True).write(processing, text, x + width + 8, y + 14 + 24 * row, 98)
            with processing.push_style():
                processing.no_fill()
                processing.stroke(colour)
                processing.stroke_weight(1 if name == "carrots" else 2)
                xs = x + 1 + numpy.arange(len(self.points)) * (width - 2) / POINTS
                counts = numpy.array([point[name] for point in self.points])
                with processing.begin_shape():  # One call, as each call to Java takes time.
                    processing.vertices(
                        numpy.column_stack([xs, y + height - 2 - (height - 4) * counts / top])
                    )
        Pen(11, FAINT).write(processing, str(top), x + 4, y + 9)
        Pen(13, FAINT).write(processing, f"step {now['step']:,}", x + width + 8, y + 88, 98)
