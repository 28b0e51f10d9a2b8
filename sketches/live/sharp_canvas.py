"""Let a hosted sketch draw with as many pixels as the screen has, in its own coordinates."""

from __future__ import annotations

import contextlib
import functools
import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import jpype
import numpy
from PIL import Image

from sketches.runtime import artwork, internals, pixels
from sketches.runtime.applet import Applet
from sketches.runtime.hooks import HookCall, Observer, Proceed
from sketches.runtime.program import Program

if TYPE_CHECKING:
    import py5

__tracebackhide__ = True

# These would show a sketch that its canvas has other pixels, or another transform, than it thinks.
_NEED_THE_PLAIN_CANVAS = (
    *(
        "load_pixels",
        "load_np_pixels",
        "get_np_pixels",
        "set_np_pixels",
        "get_pixels",
        "set_pixels",
    ),
    *("copy", "blend", "apply_filter", "to_pil", "save", "save_frame", "get_graphics"),
    *("get_matrix", "set_matrix", "print_matrix", "screen_x", "screen_y", "window_resize"),
)


_scales: WeakKeyDictionary[py5.Sketch, float] = WeakKeyDictionary()


def scale_of(sketch: py5.Sketch) -> float:
    """Return the pixels to one of a sketch's units."""
    return _scales.get(sketch) or Applet(sketch).density


def picture_of(sketch: py5.Sketch) -> tuple[Any, tuple[int, int]]:
    """Return Java's image of a sketch's canvas, and the size of the part of it that is in use."""
    return internals.canvas_image(Applet(sketch).graphics), size_of(sketch)


def size_of(sketch: py5.Sketch) -> tuple[int, int]:
    """Return the size, in pixels, of the part of a sketch's canvas that is in use."""
    (width, height), scale = Applet(sketch).canvas_size, scale_of(sketch)
    return round(width * scale), round(height * scale)


def read(sketch: py5.Sketch, sheet: Any = None) -> pixels.Pixels:
    """Return that part of the canvas, or of a sheet that is like it."""
    return pixels.read(Applet(sketch).graphics if sheet is None else sheet, size_of(sketch))


@contextlib.contextmanager
def open_for_drawing(sketch: py5.Sketch) -> Iterator[None]:
    """Let a block draw between two frames. Processing would drop all that it draws."""
    applet = Applet(sketch)
    applet.graphics.beginDraw()
    rest = scale_of(sketch) / applet.density
    applet.graphics.g2.scale(rest, rest)
    try:
        yield
    finally:
        applet.graphics.endDraw()


class SharpCanvas(Observer):
    """Gives the sketch a larger picture, and scales all that it draws to fit that.

    When a sketch first works with its canvas's pixels, it gets its plain canvas back for good.
    """

    hooks = ("setup", "draw")

    def __init__(self, room: Callable[[tuple[int, int]], tuple[int, int]]) -> None:
        self._room = room  # It gives the pixels that a canvas of some size may fill.
        self._scale: float | None = None  # The pixels to one of the sketch's units, while sharp.
        self._stays_plain = True
        hints = jpype.JClass("java.awt.RenderingHints")
        self._interpolation = hints.KEY_INTERPOLATION
        self._smooth = hints.VALUE_INTERPOLATION_BILINEAR
        self._nearest = hints.VALUE_INTERPOLATION_NEAREST_NEIGHBOR

    def attach(self, program: Program[Any]) -> None:
        self._sketch, self._scale, self._stays_plain = program.sketch, None, True
        self._twins: WeakKeyDictionary[py5.Py5Image, py5.Py5Image] = WeakKeyDictionary()

    def around(self, call: HookCall, proceed: Proceed) -> None:
        if call.name == "setup":
            self._begin()
        if self._scale:
            self._reset_matrix()
            self._graphics.g2.setRenderingHint(self._interpolation, self._smooth)
        proceed(call)

    def refit(self) -> None:
        """Between two frames, take on the size that there is room for now."""
        if not self._stays_plain and (scale := self._wanted_scale()) != self._scale:
            self._rescale(scale)

    def _wanted_scale(self) -> float | None:
        size = Applet(self._sketch).canvas_size
        scale = min(a / b for a, b in zip(self._room(size), size, strict=True))
        return scale if scale > self._plain_density else None

    def _begin(self) -> None:
        sketch, applet = self._sketch, Applet(self._sketch)
        self._graphics, self._plain_density = applet.graphics, applet.density
        self._stays_plain = applet.renderer != sketch.HIDDEN  # It has a window of its own.
        if self._stays_plain:
            return
        self.refit()
        for name in _NEED_THE_PLAIN_CANVAS:
            vars(sketch).setdefault(name, functools.partial(self._on_the_plain_canvas, name))

    def _call(self, name: str, *args: Any, **more: Any) -> Any:
        return getattr(type(self._sketch), name)(self._sketch, *args, **more)

    def _reset_matrix(self) -> None:
        self._graphics.resetMatrix()
        if self._scale:
            rest = self._scale / math.ceil(self._scale)
            self._graphics.g2.scale(rest, rest)

    def _on_the_plain_canvas(self, name: str, *args: Any, **more: Any) -> Any:
        self._stays_plain = True
        if self._scale:
            self._rescale(None)
        return self._call(name, *args, **more)

    def _rescale(self, scale: float | None) -> None:
        """Give the sketch another canvas, with its picture, style and transform as they were."""
        graphics, (old, size), before = (
            self._graphics,
            picture_of(self._sketch),
            scale_of(self._sketch),
        )
        transform, style = graphics.g2.getTransform(), graphics.getStyle()
        _scales.pop(self._sketch, None)
        _scales.update({self._sketch: scale} if scale else {})
        # Processing allows only whole densities. So the picture may be larger than what is used.
        self._scale, graphics.pixelDensity = scale, math.ceil(scale or self._plain_density)
        self._twins.clear()
        for name in ("image", "background", "reset_matrix"):
            vars(self._sketch).setdefault(name, getattr(self, f"_{name}"))
        internals.forget_canvas(graphics)
        graphics.beginDraw()
        graphics.style(style)
        scaling, factor = type(transform).getScaleInstance, scale_of(self._sketch) / before
        graphics.g2.setTransform(scaling(1, 1))
        graphics.g2.setRenderingHint(self._interpolation, self._smooth)
        graphics.g2.drawImage(old, 0, 0, *size_of(self._sketch), 0, 0, *size, None)
        graphics.g2.setTransform(scaling(factor, factor))
        graphics.g2.transform(transform)

    def _background(self, *args: Any) -> None:
        sketch = self._sketch
        if not (self._scale and len(args) == 1 and hasattr(args[0], "load_pixels")):
            self._call("background", *args)
            return
        with sketch.push():
            self._reset_matrix()
            sketch.image_mode(sketch.CORNER)
            sketch.no_tint()
            self._image(args[0], 0, 0)

    def _image(self, *args: Any, **more: Any) -> None:
        """Draw a loaded image from a twin that has the screen's own pixels. That is quick, too."""
        twin = self._twin_of(args[0]) if len(args) == 3 and self._scale else None
        if twin is None:
            self._call("image", *args, **more)
            return
        (image, x, y), graphics = args, self._graphics
        is_corners = graphics.getStyle().imageMode == self._sketch.CORNERS
        end = (x + image.width, y + image.height) if is_corners else (image.width, image.height)
        if math.isclose(graphics.g2.getTransform().getScaleX(), self._scale or 0, rel_tol=1e-4):
            graphics.g2.setRenderingHint(self._interpolation, self._nearest)
        self._call("image", twin, x, y, *end)
        graphics.g2.setRenderingHint(self._interpolation, self._smooth)

    def _twin_of(self, image: Any) -> py5.Py5Image | None:
        if image not in artwork.large_versions or self._scale is None:
            return None
        if internals.java_image(image).isModified():  # The sketch has painted on it.
            del artwork.large_versions[image]
            return None
        if image not in self._twins:
            size = (round(image.width * self._scale), round(image.height * self._scale))
            large = artwork.large_versions[image]().resize(size, Image.Resampling.LANCZOS)
            twin = self._sketch.create_image_from_numpy(numpy.asarray(large), bands="RGBA")
            self._twins[image] = twin
        return self._twins[image]
