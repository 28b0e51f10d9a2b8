"""Shapes and curves. Each becomes a path, which canvas.js fills and strokes."""

import math
from collections.abc import Iterable, Sequence

from sketches.web.browser import constants
from sketches.web.browser.constants import CHORD, CLOSE, CORNERS, OPEN, PIE, POLYGON
from sketches.web.browser.surface import Block, Surface, box_of

Point = tuple[float, float]


class Shapes(Surface):
    """The methods that draw a shape."""

    _py5_tightness = 0.0
    _py5_kind = POLYGON

    def _py5_polygon(self, *points: Point) -> None:
        self._py5_send("begin")
        for point in points:
            self._py5_send("lineTo", *point)
        self._py5_send("close", "fill", "stroke")

    def point(self, x: float, y: float) -> None:
        self._py5_send("point", x, y)

    def line(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self._py5_send("begin", "lineTo", x1, y1, "lineTo", x2, y2, "stroke")

    def points(self, coordinates: Iterable[Sequence[float]]) -> None:
        for point in coordinates:
            self.point(*point)

    def lines(self, coordinates: Iterable[Sequence[float]]) -> None:
        for line in coordinates:
            self.line(*line)

    def triangle(self, *xy: float) -> None:
        self._py5_polygon(*zip(xy[::2], xy[1::2], strict=True))

    def quad(self, *xy: float) -> None:
        self._py5_polygon(*zip(xy[::2], xy[1::2], strict=True))

    def rect(self, a: float, b: float, c: float, d: float, *radii: float) -> None:
        left, top, right, bottom = box = box_of(self._py5_style.rect_mode, a, b, c, d)
        if not radii:
            self._py5_send("rect", *box)
            return
        most = min(right - left, bottom - top) / 2
        first, second, third, fourth = (min(radius, most) for radius in (radii * 4)[:4])
        send = self._py5_send
        send("begin", "lineTo", right - second, top, "quadTo", right, top, right, top + second)
        send("lineTo", right, bottom - third, "quadTo", right, bottom, right - third, bottom)
        send("lineTo", left + fourth, bottom, "quadTo", left, bottom, left, bottom - fourth)
        send("lineTo", left, top + first, "quadTo", left, top, left + first, top)
        send("close", "fill", "stroke")

    def square(self, x: float, y: float, extent: float) -> None:
        self._py5_send("rect", *box_of(self._py5_style.rect_mode, x, y, extent, extent))

    def ellipse(self, a: float, b: float, c: float, d: float) -> None:
        self._py5_send("ellipse", *box_of(self._py5_style.ellipse_mode, a, b, c, d))

    def circle(self, x: float, y: float, extent: float) -> None:
        self._py5_send("ellipse", *box_of(self._py5_style.ellipse_mode, x, y, extent, extent))

    def arc(
        self, a: float, b: float, c: float, d: float, start: float, stop: float, mode: int = 0
    ) -> None:
        size = (c - a, d - b) if self._py5_style.ellipse_mode == CORNERS else (c, d)
        if not stop > start or min(size) < 0:
            return
        left, top, right, bottom = box = box_of(self._py5_style.ellipse_mode, a, b, c, d)
        curve = ("begin", "arc", *box, start, min(stop, start + math.tau))
        wedge = ("lineTo", (left + right) / 2, (top + bottom) / 2, "close")
        self._py5_send(*curve, *(() if mode in (OPEN, CHORD) else wedge), "fill")
        self._py5_send(*curve, *{PIE: wedge, CHORD: ("close",)}.get(mode, ()), "stroke")

    def bezier(self, x: float, y: float, *rest: float) -> None:
        with self.begin_shape():
            self.vertex(x, y)
            self.bezier_vertex(*rest)

    def curve(self, x1: float, y1: float, *rest: float) -> None:
        with self.begin_shape():
            self.curve_vertices([(x1, y1), *zip(rest[::2], rest[1::2], strict=True)])

    def curve_tightness(self, tightness: float) -> None:
        self._py5_tightness = tightness

    def bezier_point(self, a: float, b: float, c: float, d: float, t: float) -> float:
        rest = 1 - t
        return a * rest**3 + 3 * b * t * rest**2 + 3 * c * t**2 * rest + d * t**3

    def bezier_tangent(self, a: float, b: float, c: float, d: float, t: float) -> float:
        return 3 * ((b - a) * (1 - t) ** 2 + 2 * (c - b) * t * (1 - t) + (d - c) * t**2)

    def curve_point(self, a: float, b: float, c: float, d: float, t: float) -> float:
        return self.bezier_point(b, *self._py5_controls(a, b, c, d), t)

    def curve_tangent(self, a: float, b: float, c: float, d: float, t: float) -> float:
        return self.bezier_tangent(b, *self._py5_controls(a, b, c, d), t)

    def _py5_controls(self, a: float, b: float, c: float, d: float) -> tuple[float, float, float]:
        """Return the rest of the Bezier curve that is the Catmull-Rom curve from b to c."""
        pull = (1 - self._py5_tightness) / 6
        return b + pull * (c - a), c - pull * (d - b), c

    def begin_shape(self, kind: int = POLYGON) -> Block:
        self._py5_kind = kind
        self._py5_path: list[object] = []  # A polygon's commands, which wait for end_shape().
        self._py5_holes: list[object] = []  # Those of its contours, which come after it.
        self._py5_vertices: list[Point] = []
        self._py5_curve: list[Point] = []
        return Block(self.end_shape)

    def begin_closed_shape(self, kind: int = POLYGON) -> Block:
        self.begin_shape(kind)
        return Block(lambda: self.end_shape(CLOSE))

    def end_shape(self, mode: int = OPEN) -> None:
        closing = ["close"] if mode == CLOSE else []
        if self._py5_path:
            self._py5_send("begin", *self._py5_path, *closing, *self._py5_holes, "fill", "stroke")
        self._py5_path, self._py5_holes = [], []

    def begin_contour(self) -> Block:
        self._py5_outline, self._py5_path = self._py5_path, []
        return Block(self.end_contour)

    def end_contour(self) -> None:
        if self._py5_path:
            self._py5_holes += ["lift", *self._py5_path, "close"]
        self._py5_path = self._py5_outline

    def vertex(self, x: float, y: float) -> None:
        kind, points, self._py5_curve = self._py5_kind, self._py5_vertices, []
        points.append((x, y))
        count = len(points)
        if kind == POLYGON:
            self._py5_path += ("lineTo", x, y)
        elif kind == constants.POINTS:
            self.point(x, y)
        elif kind == constants.LINES and count % 2 == 0:
            self.line(*points[-2], x, y)
        elif kind in (constants.TRIANGLE, constants.TRIANGLES) and count % 3 == 0:
            self._py5_polygon(*points[-3:])
        elif kind in (constants.QUAD, constants.QUADS) and count % 4 == 0:
            self._py5_polygon(*points[-4:])
        elif kind == constants.TRIANGLE_STRIP and count >= 3:
            self._py5_polygon(points[-2], points[-1], points[-3])
        elif kind == constants.TRIANGLE_FAN and count >= 3:
            self._py5_polygon(points[0], *points[-2:])
        elif kind == constants.QUAD_STRIP and count >= 4 and count % 2 == 0:
            self._py5_polygon(points[-4], points[-2], points[-1], points[-3])

    def vertices(self, coordinates: Iterable[Sequence[float]]) -> None:
        for point in coordinates:
            self.vertex(*point)

    def bezier_vertex(self, *xy: float) -> None:
        x2, y2, x3, y3, x4, y4 = xy  # The form with nine numbers is for P3D.
        self._py5_path += ("bezierTo", x2, y2, x3, y3, x4, y4)

    def quadratic_vertex(self, cx: float, cy: float, x: float, y: float) -> None:
        self._py5_path += ("quadTo", cx, cy, x, y)

    def curve_vertex(self, x: float, y: float) -> None:
        self._py5_curve.append((x, y))
        if len(self._py5_curve) >= 4:
            if not self._py5_path:
                self._py5_path += ("lineTo", *self._py5_curve[-3])
            xs, ys = (self._py5_controls(*axis) for axis in zip(*self._py5_curve[-4:], strict=True))
            self._py5_path += ("bezierTo", xs[0], ys[0], xs[1], ys[1], xs[2], ys[2])

    def curve_vertices(self, coordinates: Iterable[Sequence[float]]) -> None:
        for point in coordinates:
            self.curve_vertex(*point)
