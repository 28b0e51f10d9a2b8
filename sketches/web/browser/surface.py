"""A canvas's state: its style, its transform and its clip."""

import math
from collections.abc import Callable
from typing import Any

from sketches.web.browser import bridge, constants
from sketches.web.browser.bridge import NotInAPageError, ProcessingError
from sketches.web.browser.constants import BASELINE, CENTER, CORNER, CORNERS, LEFT, RADIUS, RGB

Box = tuple[float, float, float, float]  # Left, top, right and bottom.


class Block:
    """What a method returns so that it can begin a `with` block."""

    def __init__(self, end: Callable[[], object]) -> None:
        self._end = end

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        self._end()


class Style:
    """The part of a style that Python needs. canvas.js keeps the colours and the strokes."""

    colour_mode, colour_most = RGB, (255.0, 255.0, 255.0, 255.0)
    rect_mode, ellipse_mode, image_mode = CORNER, CENTER, CORNER
    text_align, text_align_y = LEFT, BASELINE
    font: Any = None
    text_size, text_leading = 12.0, 14.0


class Surface:
    """What a sketch and a Py5Graphics both have. A sketch's own names must not hide any of it."""

    _py5_has_canvas = True

    def _py5_need_canvas(self) -> None:
        if not self._py5_has_canvas:
            raise RuntimeError("Nothing can be drawn or loaded before setup().")

    def _open_surface(self, number: int) -> None:
        self._py5_number = number  # The page's number for this canvas.
        self._py5_style, self._py5_styles = Style(), list[Style]()
        self._py5_matrices = 0

    def _py5_send(self, *command: object) -> None:
        if bridge.target is not self:
            self._py5_need_canvas()
            bridge.target = self
            bridge.commands += ("use", self._py5_number)
        bridge.commands += command

    def translate(self, x: float, y: float) -> None:
        self._py5_send("transform", 1, 0, 0, 1, x, y)

    def rotate(self, angle: float) -> None:
        cos, sin = (math.cos(angle), math.sin(angle)) if math.isfinite(angle) else (0, 0)
        self._py5_send("transform", cos, sin, -sin, cos, 0, 0)

    def scale(self, x: float, y: float | None = None) -> None:
        self._py5_send("transform", x, 0, 0, x if y is None else y, 0, 0)

    def shear_x(self, angle: float) -> None:
        self._py5_send("transform", 1, 0, math.tan(angle), 1, 0, 0)

    def shear_y(self, angle: float) -> None:
        self._py5_send("transform", 1, math.tan(angle), 0, 1, 0, 0)

    def reset_matrix(self) -> None:
        self._py5_send("resetMatrix")

    def push_matrix(self) -> Block:
        if self._py5_matrices == 32:
            raise ProcessingError("push_matrix() cannot be used more than 32 times with no pop.")
        self._py5_matrices += 1
        self._py5_send("pushMatrix")
        return Block(self.pop_matrix)

    def pop_matrix(self) -> None:
        if not self._py5_matrices:
            raise ProcessingError("This pop_matrix() has no push_matrix() before it.")
        self._py5_matrices -= 1
        self._py5_send("popMatrix")

    def push_style(self) -> Block:
        kept = Style()
        vars(kept).update(vars(self._py5_style))
        self._py5_styles.append(kept)
        self._py5_send("pushStyle")
        return Block(self.pop_style)

    def pop_style(self) -> None:
        if not self._py5_styles:
            raise ProcessingError("This pop_style() has no push_style() before it.")
        self._py5_style = self._py5_styles.pop()
        self._py5_send("popStyle")

    def push(self) -> Block:
        self.push_style()
        self.push_matrix()
        return Block(self.pop)

    def pop(self) -> None:
        self.pop_style()
        self.pop_matrix()

    def stroke_weight(self, weight: float) -> None:
        if weight < 0:
            raise ValueError("A stroke's weight cannot be negative.")
        self._py5_send("set", "weight", weight)

    def stroke_cap(self, cap: int) -> None:
        self._py5_send("set", "cap", constants.CAPS.get(cap, "butt"))

    def stroke_join(self, join: int) -> None:
        self._py5_send("set", "join", constants.JOINS.get(join, "bevel"))

    def blend_mode(self, mode: int) -> None:
        if mode not in constants.BLENDS:
            raise NotInAPageError("That blend mode")
        self._py5_send("set", "blend", constants.BLENDS[mode])

    def rect_mode(self, mode: int) -> None:
        self._py5_style.rect_mode = mode

    def ellipse_mode(self, mode: int) -> None:
        self._py5_style.ellipse_mode = mode

    def image_mode(self, mode: int) -> None:
        if mode not in (CORNER, CORNERS, CENTER):
            raise RuntimeError("image_mode() takes only CORNER, CORNERS or CENTER.")
        self._py5_style.image_mode = mode

    def clip(self, a: float, b: float, c: float, d: float) -> None:
        self._py5_send("clip", *box_of(self._py5_style.image_mode, a, b, c, d))

    def no_clip(self) -> None:
        self._py5_send("noClip")


def box_of(mode: int, a: float, b: float, c: float, d: float) -> Box:
    """Return the box that four numbers stand for in a mode such as CENTER."""
    if mode == CORNER:
        c, d = a + c, b + d
    elif mode == RADIUS:
        a, b, c, d = a - c, b - d, a + c, b + d
    elif mode == CENTER:
        a, b, c, d = a - c / 2, b - d / 2, a + c / 2, b + d / 2
    if a > c:
        a, c = c, a
    return (a, d, c, b) if b > d else (a, b, c, d)
