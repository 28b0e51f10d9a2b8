"""Let a hosted sketch draw with as many pixels as the screen has, in its own coordinates."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import jpype
import numpy
from PIL import Image

from sketches.runtime import artwork, internals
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
_GREY = 204  # Processing's first background.


class SharpCanvas(Observer):
    """Gives the sketch a larger picture, and scales all that it draws to fit that.

    When a sketch first works with its canvas's pixels, it gets its plain canvas back for good.
    """

    hooks = ("setup", "draw")

    def __init__(self, screen_size: Callable[[], tuple[int, int]]) -> None:
        self._screen_size = screen_size  # In pixels.
        self._scale: float | None = None  # The pixels to one of the sketch's units, while sharp.
        hints = jpype.JClass("java.awt.RenderingHints")
        self._interpolation = hints.KEY_INTERPOLATION
        self._smooth = hints.VALUE_INTERPOLATION_BILINEAR
        self._nearest = hints.VALUE_INTERPOLATION_NEAREST_NEIGHBOR

    def attach(self, program: Program[Any]) -> None:
        self._sketch, self._scale = program.sketch, None
        self._twins: WeakKeyDictionary[py5.Py5Image, py5.Py5Image] = WeakKeyDictionary()

    def around(self, call: HookCall, proceed: Proceed) -> None:
        if call.name == "setup":
            self._enlarge()
        if self._scale:
            self._reset_matrix()
            self._graphics.g2.setRenderingHint(self._interpolation, self._smooth)
        proceed(call)

    def picture(self) -> tuple[Any, tuple[int, int]]:
        """Return Java's image of the canvas, and the size of the part of it that is in use."""
        applet = Applet(self._sketch)
        (width, height), scale = applet.canvas_size, self._scale or applet.density
        return internals.canvas_image(applet.graphics), (
            round(width * scale),
            round(height * scale),
        )

    def _enlarge(self) -> None:
        sketch, applet = self._sketch, Applet(self._sketch)
        self._graphics, self._plain_density = applet.graphics, applet.density
        scale = min(a / b for a, b in zip(self._screen_size(), applet.canvas_size, strict=True))
        if scale <= applet.density:
            return
        # Processing allows only whole densities. So the picture may be larger than what is used.
        self._scale, self._graphics.pixelDensity = scale, math.ceil(scale)
        self._graphics.beginDraw()
        self._graphics.background(_GREY)
        stand_ins: dict[str, Callable[..., object]] = {
            name: functools.partial(self._on_the_plain_canvas, name)
            for name in _NEED_THE_PLAIN_CANVAS
        }
        stand_ins.update(image=self._image, background=self._background)
        stand_ins.update(reset_matrix=self._reset_matrix)
        for name, stand_in in stand_ins.items():
            vars(sketch).setdefault(name, stand_in)

    def _call(self, name: str, *args: Any, **more: Any) -> Any:
        return getattr(type(self._sketch), name)(self._sketch, *args, **more)

    def _reset_matrix(self) -> None:
        self._graphics.resetMatrix()
        if self._scale:
            rest = self._scale / math.ceil(self._scale)
            self._graphics.g2.scale(rest, rest)

    def _on_the_plain_canvas(self, name: str, *args: Any, **more: Any) -> Any:
        if self._scale:
            graphics, (large, size) = self._graphics, self.picture()
            transform, shrink = graphics.g2.getTransform(), self._plain_density / self._scale
            self._scale, graphics.pixelDensity = None, self._plain_density
            graphics.beginDraw()
            graphics.g2.drawImage(large, 0, 0, graphics.width, graphics.height, 0, 0, *size, None)
            graphics.g2.setTransform(type(transform).getScaleInstance(shrink, shrink))
            graphics.g2.transform(transform)
        return self._call(name, *args, **more)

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
