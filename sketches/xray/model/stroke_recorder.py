"""Find out which pixels each drawing call of a hook paints.

Comparing the canvas before and after a call is not enough, because most calls paint the same
colours as in the frame before. So Processing is asked to repeat each call on a transparent sheet,
as it does for `begin_record`. The sketch's own canvas is only read.
"""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator
from types import FrameType
from typing import TYPE_CHECKING, Any

import numpy

from sketches.live import sharp_canvas
from sketches.runtime import pixels
from sketches.runtime.applet import Applet
from sketches.xray.model.call_tree import receiver_of
from sketches.xray.model.painting import Painting, Stroke
from sketches.xray.model.recording import Recording
from sketches.xray.model.tracer import Tracer
from sketches.xray.model.values import ValueFormatter

if TYPE_CHECKING:
    import py5

MOST_STROKES = 2000
_MOST_OTHERS = 40  # Of any hook but `draw`, since each takes some milliseconds.
_MOST_PIXELS = 40_000_000  # In the boxes of all strokes together.
_LEAST_ALPHA = 64  # What is painted more faintly, such as a shadow, hides nothing.

_SHAPES = ("arc", "circle", "ellipse", "quad", "rect", "square", "triangle", "shape", "end_shape")
_LINES = ("bezier", "curve", "line", "lines", "point", "points")
_PICTURES = ("background", "clear", "image", "text", "apply_filter", "blend", "copy")
_PIXELS = ("set_pixels", "set_np_pixels", "update_pixels", "update_np_pixels")
_DRAWING_METHODS = frozenset(_SHAPES + _LINES + _PICTURES + _PIXELS)
# The sheet must see each of these too, or it would fail at the call that ends it.
_NEED_THE_SHEET = _DRAWING_METHODS | {
    "begin_shape",
    "begin_closed_shape",
    "push",
    "push_matrix",
    "push_style",
}


class StrokeRecorder:
    """Stands around a hook, and is told of Python's profiling events within it."""

    def __init__(
        self, sketch: py5.Sketch, tracer: Tracer, formatter: ValueFormatter, recording: Recording
    ) -> None:
        self._sketch, self._tracer, self._describer = sketch, tracer, formatter
        self._applet, self._recording = Applet(sketch), recording
        self._sheet: Any = None
        self._drawing: FrameType | None = None  # That of the py5 method that is running.
        self._depth = 0  # How many of the sketch's own calls are under way.
        self._pixel_count = 0

    @contextlib.contextmanager
    def recording(self, *, is_a_frame: bool) -> Iterator[None]:
        """Record a block. Unless it is a frame, recording begins only when it first draws."""
        self._is_a_frame = is_a_frame
        if is_a_frame:
            self._begin()
        try:
            yield
        finally:
            if self._sheet is not None:
                self._applet.end_copying(self._sheet)
                if self._is_full and self._has_painted():
                    self._add_stroke("the rest, which is too much to record")

    def on_event(self, frame: FrameType, event: str) -> None:
        """Add a stroke whenever one of py5's drawing methods returns."""
        if event not in ("call", "return") or self._is_full:
            return
        name = frame.f_code.co_name.lstrip("_")
        if self._drawing is not None:
            if event == "return" and frame is self._drawing:
                self._drawing = None
                self._add_stroke(self._text_of(frame))
        elif name in _NEED_THE_SHEET and self._is_py5s(frame):
            if self._sheet is None:
                self._begin()
            self._drawing = frame if name in _DRAWING_METHODS else None
        elif self._is_a_frame and self._tracer.shows(frame):
            self._depth += 1 if event == "call" else -1
            if event == "return" and self._depth <= 1 and self._has_painted():
                self._add_stroke("something, straight through Java")

    @property
    def _is_full(self) -> bool:
        most, painting = (
            MOST_STROKES if self._is_a_frame else _MOST_OTHERS,
            self._recording.painting,
        )
        return bool(painting and len(painting.strokes) >= most) or self._pixel_count > _MOST_PIXELS

    def _begin(self) -> None:
        self._canvas = sharp_canvas.read(self._sketch)
        scale = sharp_canvas.scale_of(self._sketch)
        fresh = Painting(self._canvas, scale, is_a_frame=self._is_a_frame)
        self._painting = self._recording.painting = self._recording.painting or fresh
        self._sheet = self._applet.begin_copying()

    def _is_py5s(self, frame: FrameType) -> bool:
        receiver, module = receiver_of(frame), frame.f_globals.get("__name__", "")
        is_a_stand_in = isinstance(receiver, sharp_canvas.SharpCanvas)
        return is_a_stand_in or (module.startswith("py5.") and receiver is self._sketch)

    def _has_painted(self) -> bool:
        """Return whether anything has been painted since the last stroke."""
        is_same = numpy.array_equal(self._canvas, sharp_canvas.read(self._sketch))
        return not is_same or bool(sharp_canvas.read(self._sketch, self._sheet).any())

    def _add_stroke(self, text: str) -> None:
        before, self._canvas = self._canvas, sharp_canvas.read(self._sketch)
        sheet = sharp_canvas.read(self._sketch, self._sheet)
        pixels.erase(self._sheet)
        if not sheet.shape == before.shape == self._painting.shape:  # The canvas has been resized.
            self._pixel_count, self._recording.painting = _MOST_PIXELS + 1, None
            return
        is_painted = (sheet != 0) | (self._canvas != before)
        box = pixels.bounds(is_painted)
        inside = box or (slice(0), slice(0))
        touched, alpha = is_painted[inside].copy(), sheet[inside] >> 24
        claimed = (alpha >= _LEAST_ALPHA) | (touched & (alpha == 0))
        if text.startswith("text("):
            claimed[:] = True  # Nobody should have to hit the line of a letter.
        self._pixel_count += touched.size
        colours = self._canvas[inside][touched]
        self._painting.add(Stroke(text, box, touched, colours, self._transform()), claimed)

    def _transform(self) -> str:
        """Return calls that add up to the transform in force, or "" if there is none."""
        x, y, degrees, across, down = self._applet.transform
        ours = sharp_canvas.scale_of(self._sketch) / self._applet.density
        x, y, across, down = (round(number / ours, 2) + 0 for number in (x, y, across, down))
        calls = {
            f"translate({x:g}, {y:g})": (x, y) != (0, 0),
            f"rotate({round(math.radians(degrees), 2):g})": round(degrees, 2) != 0,
            f"scale({across:g}, {down:g})": (across, down) != (1, 1),
        }
        return ", ".join(call for call, has_effect in calls.items() if has_effect)

    def _text_of(self, frame: FrameType) -> str:
        code, variables = frame.f_code, frame.f_locals
        named = [variables[name] for name in code.co_varnames[1 : code.co_argcount]]
        arguments = map(self._describer.describe, [*named, *variables.get("args", ())])
        return f"{code.co_name.lstrip('_')}({', '.join(arguments)})"
