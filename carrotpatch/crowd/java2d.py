"""Every call that the crowd makes to Java2D or to Processing's own fields, bypassing py5.

A new release of py5 or Processing could break this file, but no other file in this folder.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import jpype
import numpy

from sketches.runtime.internals import applet, java_image

if TYPE_CHECKING:
    import py5

_LARGEST = 1100  # A wider or higher image or text gets no picture.


@dataclass(slots=True)
class Picture:
    """What one drawing call paints, without its transparent border."""

    java_image: Any
    left: int  # The left and top are measured from the call's x and y.
    top: int
    width: int
    height: int
    # Processing rounds the other way for what crosses the window's left edge or its top.
    least_x: float = -math.inf
    least_y: float = -math.inf


class Canvas:
    """The sketch's window. It lets Processing draw a picture once, and then copies that."""

    def __init__(self, processing: py5.Sketch) -> None:
        """Wrap a sketch that has been given its size."""
        self._applet = applet(processing)
        self._normal_blending = jpype.JClass("java.awt.AlphaComposite").SrcOver
        self._scaling = jpype.JClass("java.awt.geom.AffineTransform").getScaleInstance

    def styles(self) -> tuple[object, object] | None:
        """Return all that decides how an image looks, and all that decides how a text does.

        Return None if a copied picture might look different: under a transform or a blend mode,
        with another renderer, or while a recording is made.
        """
        graphics = self._applet.g
        window = getattr(graphics, "g2", None)
        if window is None or self._applet.recorder is not None:
            return None
        self._density = density = int(
            self._applet.sketchPixelDensity()
        )  # This is 2 on a dense screen.
        is_transformed = not window.getTransform().equals(self._scaling(density, density))
        if is_transformed or window.getComposite() != self._normal_blending:
            return None
        # This lasts for one frame. After that it draws nothing, and returns False.
        self._draw_image: Callable[..., bool] = window.drawImage
        style = graphics.getStyle()
        if not style.fill:  # Processing then writes text in a colour that no style holds.
            return None
        of_images = (style.imageMode, style.tint, style.tintColor)
        font = (style.textFont, window.getFont(), style.textSize, style.textMode)
        of_texts = (font, style.textAlign, style.textAlignY, style.fillColor)
        return of_images, of_texts

    def draw(self, picture: Picture, x: int, y: int) -> bool:
        """Copy a picture to the window, or return False if it would not be exact there."""
        if x < picture.least_x or y < picture.least_y:
            return False
        left, top = x + picture.left, y + picture.top
        if self._density == 1:  # The size can then be left out, which makes the call quicker.
            return self._draw_image(picture.java_image, left, top, None)
        return self._draw_image(picture.java_image, left, top, picture.width, picture.height, None)

    def picture_of_image(self, image: py5.Py5Image) -> Picture | None:
        """Return a picture of what `image(image, x, y)` would draw now."""
        width, height, source = int(image.width), int(image.height), java_image(image)
        picture = self._picture(lambda page, x, y: page.image(source, x, y), width, height)
        if picture is not None:  # Only the half of an odd length needs rounding.
            picture.least_x = width / 2 if width % 2 else -math.inf
            picture.least_y = height / 2 if height % 2 else -math.inf
        return picture

    def picture_of_text(self, text: str) -> Picture | None:
        """Return a picture of what `text(text, x, y)` would draw now."""
        if "\n" in text:  # It would also depend on the leading.
            return None
        words, size = jpype.JString(text), int(self._applet.g.getStyle().textSize)
        width, height = int(self._applet.textWidth(words)) + size, 2 * size
        picture = self._picture(lambda page, x, y: page.text(words, x, y), width, height)
        if picture is not None:
            picture.least_x, picture.least_y = size // 2 - picture.left, height
        return picture

    def _picture(self, draw: Callable[..., object], across: int, down: int) -> Picture | None:
        """Draw in the middle of a page that reaches this far each way, and keep what has ink."""
        if not (0 < across <= _LARGEST and 0 < down <= _LARGEST):
            return None
        page, density = self._applet.createGraphics(2 * across, 2 * down), self._density
        page.beginDraw()
        page.style(self._applet.g.getStyle())
        page.g2.setFont(self._applet.g.g2.getFont())
        page.g2.setRenderingHints(self._applet.g.g2.getRenderingHints())
        draw(page, float(across), float(down))
        page.endDraw()
        alpha = (numpy.asarray(page.pixels) >> 24 & 255).reshape(2 * down * density, -1)
        rows, columns = (numpy.flatnonzero(alpha.any(axis)) // density for axis in (1, 0))
        if rows.size == 0:
            return None
        left, top = int(columns[0]), int(rows[0])
        width, height = int(columns[-1]) + 1 - left, int(rows[-1]) + 1 - top

        # Java copies an opaque image, which is several times quicker than blending one.
        is_opaque = (alpha == 255).sum() == width * height * density**2
        images = jpype.JClass("java.awt.image.BufferedImage")
        kind = images.TYPE_INT_RGB if is_opaque else images.TYPE_INT_ARGB_PRE
        image, row = images(width * density, height * density, kind), alpha.shape[1]
        start = (top * row + left) * density
        image.setRGB(0, 0, width * density, height * density, page.pixels, start, row)
        return Picture(image, left - across, top - down, width, height)


def change_detector(image: py5.Py5Image) -> Callable[[], bool]:
    """Return a function that says whether an image has changed since Processing last drew it."""
    is_modified: Callable[[], bool] = java_image(image).isModified
    return is_modified
