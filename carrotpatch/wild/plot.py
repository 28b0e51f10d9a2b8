"""A live plot of the populations."""

from __future__ import annotations

import statistics
from collections import deque
from typing import TYPE_CHECKING

from sketches.widgets.paint import EDGE, FAINT, WHITE, Box, Pen

if TYPE_CHECKING:  # Only the type hints need this, so it is skipped when the program runs.
    import py5

# A colour is written 0xAARRGGBB, as in Processing.
COLOURS = {"carrots": 0xFFD96B00, "rabbits": 0xFF1F6FC0, "wolves": 0xFF3B2A20, "birds": 0xFFB0308F}
GRID = 0xFFE6DECF


class Plot:
    """A line for each kind. The lines always fill the box, and their oldest points drop off."""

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
        """Draw the lines with their scales, and below them the numbers of the latest census."""
        if self._points_in_picture != list(self.points):
            self._redraw_picture()
        processing, box = self.processing, self.box
        x, y = box.centre
        processing.image(self._picture, x, y)  # type: ignore[call-overload]
        scale, bottom = Pen(12, colour=FAINT, align="right"), box.y + box.height
        for count, height in ((self._top_count, box.y), (self._top_count // 2, y), (0, bottom)):
            scale.write(processing, str(count), box.x - 3, height)
        first_step = self.points[0]["step"] if self.points else 0
        scale.write(
            processing,
            f"steps {first_step:,} to {census['step']:,}",
            box.x + box.width,
            bottom + 12,
        )
        y = bottom + 38
        for name, colour in COLOURS.items():
            Pen(16, colour=colour, bold=True).write(processing, f"{census[name]} {name}", box.x, y)
            y += 22

    def _redraw_picture(self) -> None:
        """Draw the grid, the frame and the lines on the picture."""
        self._points_in_picture = list(self.points)
        highest = max((point[name] for point in self.points for name in COLOURS), default=0)
        self._top_count = (highest // 20 + 1) * 20  # This is the next multiple of 20.
        width, height = self.box.width, self.box.height
        with self._picture.begin_draw():
            self._picture.background(WHITE)
            self._picture.no_fill()
            self._picture.stroke_weight(1)
            self._picture.stroke(GRID)
            for quarter in (1, 2, 3):
                self._picture.line(0, height * quarter // 4, width, height * quarter // 4)
            self._picture.stroke(EDGE)
            self._picture.rect(0, 0, width - 1, height - 1)
            self._picture.stroke_weight(2)
            for name, colour in COLOURS.items():
                self._picture.stroke(colour)
                self._draw_line([point[name] for point in self.points])

    def _draw_line(self, counts: list[int]) -> None:
        """Draw one population's line on the picture. Each point is the mean of its last three."""
        x_per_point = (self.box.width - 2) / max(1, len(counts) - 1)
        y_per_count = (self.box.height - 4) / self._top_count
        bottom = self.box.height - 2
        with self._picture.begin_shape():
            for index in range(len(counts)):
                count = statistics.fmean(counts[max(0, index - 2) : index + 1])
                self._picture.vertex(1 + index * x_per_point, bottom - count * y_per_count)
