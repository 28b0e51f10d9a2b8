"""A live plot of the populations."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING

from sketches.widgets.paint import EDGE, FAINT, WHITE, Box, Pen

if TYPE_CHECKING:  # Only the type hints need this, so it is skipped when the program runs.
    import py5

# A colour is written 0xAARRGGBB, as in Processing.
COLOURS = {"rabbits": 0xFF1F6FC0, "wolves": 0xFF3B2A20, "carrots": 0xFFC85A00}


class Plot:
    """A line for each of rabbits, wolves and carrots. The oldest points drop off its left."""

    STEPS_PER_POINT = 40
    MOST_POINTS = 200

    def __init__(self, processing: py5.Sketch, box: Box) -> None:
        """Make an empty plot that fills a box."""
        self.processing = processing
        self.box = box
        self.points: deque[dict[str, int]] = deque(maxlen=Plot.MOST_POINTS)  # Each is a census.
        # Long lines are slow to draw. So they are drawn on a picture, which is used for each
        # frame until the points change.
        self._picture = processing.create_graphics(int(box.width), int(box.height))
        self._points_in_picture: list[dict[str, int]] | None = None
        self._top_count = 0  # This is the count that the top of the box stands for.

    def draw(self, census: dict[str, int]) -> None:
        """Draw the lines, and below them the numbers of the latest census."""
        if self._points_in_picture != list(self.points):
            self._redraw_picture()
        processing, box = self.processing, self.box
        x, y = box.centre
        processing.image(self._picture, x, y)  # type: ignore[call-overload]
        Pen(12, colour=FAINT).write(processing, str(self._top_count), box.x + 4, box.y + 10)
        y = box.y + box.height + 22
        for name, colour in COLOURS.items():
            Pen(16, colour=colour, bold=True).write(processing, f"{census[name]} {name}", box.x, y)
            y += 24
        Pen(14, colour=FAINT).write(processing, f"step {census['step']:,}", box.x, y)

    def _redraw_picture(self) -> None:
        """Draw the frame and the three lines on the picture."""
        self._points_in_picture = list(self.points)
        highest = max((point[name] for point in self.points for name in COLOURS), default=0)
        self._top_count = (highest // 20 + 1) * 20  # This is the next multiple of 20.
        with self._picture.begin_draw():
            self._picture.background(WHITE)
            self._picture.no_fill()
            self._picture.stroke(EDGE)
            self._picture.stroke_weight(1)
            self._picture.rect(0, 0, self.box.width - 1, self.box.height - 1)
            self._picture.stroke_weight(1.5)
            for name, colour in COLOURS.items():
                self._picture.stroke(colour)
                self._draw_line([point[name] for point in self.points])

    def _draw_line(self, counts: list[int]) -> None:
        """Draw one population's line on the picture."""
        x_per_point = (self.box.width - 2) / Plot.MOST_POINTS
        y_per_count = (self.box.height - 4) / self._top_count
        bottom = self.box.height - 2
        with self._picture.begin_shape():
            for index, count in enumerate(counts):
                self._picture.vertex(1 + index * x_per_point, bottom - count * y_per_count)
