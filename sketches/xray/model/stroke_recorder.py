"""Find out which pixels each drawing call of one frame paints.

Comparing the canvas before and after a call is not enough, because most calls paint the same
colours as in the frame before. So Processing is asked to repeat each call on a transparent sheet,
as it does for `begin_record`. The sketch's own canvas is only read.
"""

from __future__ import annotations

import traceback
from types import FrameType
from typing import TYPE_CHECKING, Self

import numpy

from sketches.runtime import pixels
from sketches.runtime.applet import Applet
from sketches.xray.model.call_tree import Call, receiver_of
from sketches.xray.model.painting import Painting, Stroke
from sketches.xray.model.tracer import Tracer
from sketches.xray.model.values import ValueFormatter

if TYPE_CHECKING:
    import py5

MOST_STROKES = 2000
_MOST_PIXELS = 40_000_000  # In the boxes of all strokes together.
_LEAST_ALPHA = 64  # What is painted more faintly, such as a shadow, hides nothing.

_SHAPES = ("arc", "circle", "ellipse", "quad", "rect", "square", "triangle", "shape", "end_shape")
_LINES = ("bezier", "curve", "line", "lines", "point", "points")
_PICTURES = ("background", "clear", "image", "text", "apply_filter", "blend", "copy")
_PIXELS = ("set_pixels", "set_np_pixels", "update_pixels", "update_np_pixels")
_DRAWING_METHODS = frozenset(_SHAPES + _LINES + _PICTURES + _PIXELS)


class StrokeRecorder:
    """Stands around a hook, and is told of Python's profiling events within it."""

    def __init__(self, sketch: py5.Sketch, tracer: Tracer, formatter: ValueFormatter) -> None:
        self._sketch, self._tracer, self._describer = sketch, tracer, formatter
        self._applet = Applet(sketch)
        self._canvas = pixels.read(self._applet.graphics)
        self.painting = Painting(self._canvas, self._applet.density)
        self._drawing: FrameType | None = None  # That of the py5 method that is running.
        self._depth = 0  # How many of the sketch's own calls are under way.
        self._pixel_count = 0

    def __enter__(self) -> Self:
        self._sheet = self._applet.begin_copying()
        return self

    def __exit__(self, *exception: object) -> None:
        self._applet.end_copying(self._sheet)
        if self._is_full:
            self._add_stroke("the rest of the frame, which is too long to record", [])

    def on_event(self, frame: FrameType, event: str) -> None:
        """Add a stroke whenever one of py5's drawing methods returns."""
        if event not in ("call", "return") or self._is_full:
            return
        if self._drawing is not None:
            if event == "return" and frame is self._drawing:
                self._drawing = None
                self._add_stroke(self._text_of(frame), self._chain_to(frame))
        elif frame.f_code.co_name in _DRAWING_METHODS and self._is_py5s(frame):
            self._drawing = frame
        elif self._tracer.shows(frame):
            self._depth += 1 if event == "call" else -1
            if event == "return" and self._depth <= 1 and self._has_painted():
                chain = self._chain_to(frame)
                chain[-1].line = None  # Only the method is known.
                self._add_stroke("drawing that went straight to Java", chain)

    @property
    def _is_full(self) -> bool:
        return len(self.painting.strokes) >= MOST_STROKES or self._pixel_count > _MOST_PIXELS

    def _is_py5s(self, frame: FrameType) -> bool:
        is_in_py5 = frame.f_globals.get("__name__", "").startswith("py5.")
        return is_in_py5 and self._is_sketchs(frame)

    def _is_sketchs(self, frame: FrameType) -> bool:
        return receiver_of(frame) is self._sketch

    def _has_painted(self) -> bool:
        """Return whether anything has been painted since the last stroke."""
        is_same = numpy.array_equal(self._canvas, pixels.read(self._applet.graphics))
        return not is_same or bool(pixels.read(self._sheet).any())

    def _add_stroke(self, text: str, chain: list[Call]) -> None:
        before, self._canvas = self._canvas, pixels.read(self._applet.graphics)
        sheet = pixels.read(self._sheet)
        pixels.erase(self._sheet)
        is_painted = (sheet != 0) | (self._canvas != before)
        box = pixels.bounds(is_painted)
        inside = box or (slice(0), slice(0))
        touched, alpha = is_painted[inside].copy(), sheet[inside] >> 24
        claimed = (alpha >= _LEAST_ALPHA) | (touched & (alpha == 0))
        if text.startswith("text("):
            claimed[:] = True  # Nobody should have to hit the line of a letter.
        self._pixel_count += touched.size
        colours = self._canvas[inside][touched]
        self.painting.add(Stroke(text, chain, box, touched, colours, self._transform()), claimed)

    def _transform(self) -> str:
        """Return calls that add up to the transform in force, or "" if there is none."""
        x, y, degrees, across, down = (round(n, 2) + 0 for n in self._applet.transform)
        calls = {
            f"translate({x:g}, {y:g})": (x, y) != (0, 0),
            f"rotate(radians({degrees:g}))": degrees != 0,
            f"scale({across:g}, {down:g})": (across, down) != (1, 1),
        }
        return ", ".join(call for call, has_effect in calls.items() if has_effect)

    def _text_of(self, frame: FrameType) -> str:
        code, variables = frame.f_code, frame.f_locals
        named = [variables[name] for name in code.co_varnames[1 : code.co_argcount]]
        arguments = map(self._describer.describe, [*named, *variables.get("args", ())])
        return f"{code.co_name}({', '.join(arguments)})"

    def _chain_to(self, frame: FrameType) -> list[Call]:
        """Return the sketch's calls from its hook down to a frame."""
        places = []
        for caller, line in traceback.walk_stack(frame):
            if caller.f_code is Tracer.trace.__code__:
                break
            # A sketch's own `image` only stands before py5's, so its caller is what draws.
            is_override = caller.f_code.co_name in _DRAWING_METHODS and caller is not frame
            if self._tracer.is_own(caller) and not (is_override and self._is_sketchs(caller)):
                places.append((caller, line))
        return self._tracer.chain(reversed(places))
