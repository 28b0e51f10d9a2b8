"""Every call that the crowd makes to Java2D or to Processing's own fields, bypassing py5.

A new release of py5 or Processing could break this file, but no other file in this folder.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import jpype
import numpy

from carrotpatch.crowd.picture import Picture, Stamp
from sketches.runtime.internals import applet, java_image

if TYPE_CHECKING:
    import py5

_TEXT_SHEET_HEIGHT = 40


class Canvas:
    """The sketch's window, and the pictures that can be drawn in it with no scaling."""

    def __init__(self, processing: py5.Sketch) -> None:
        """Wrap a sketch that has been given its size."""
        self._applet = applet(processing)
        self.width, self.height = int(self._applet.width), int(self._applet.height)
        self._density = int(self._applet.g.pixelDensity)  # This is 2 on a dense screen.

    def picture_of_image(self, image: py5.Py5Image) -> Picture:
        """Return a picture that looks like an image which is drawn by its centre."""
        width, height = int(image.width), int(image.height)
        scaled = self.new_sheet(width, height)
        self._paint(image, scaled, left=0, top=0)
        pixels = scaled.getRaster().getDataBuffer().getData()
        return self._trimmed(pixels, width, height)

    def backdrop_of(self, image: py5.Py5Image, x: int, y: int) -> Any:
        """Return an opaque sheet of the window's size, with an image centred on (x, y).

        Java copies an opaque sheet, which is several times quicker than blending an image.
        """
        sheet = self.new_sheet(self.width, self.height, is_opaque=True)
        self._paint(image, sheet, left=x - image.width // 2, top=y - image.height // 2)
        return sheet

    def picture_of_text(self, text: str) -> Picture:
        """Return a picture of a black text, in the sketch's present font and alignment."""
        style = self._applet.g.getStyle()
        half_width = int(self._applet.textWidth(jpype.JString(text))) // 2 + 2
        half_height = _TEXT_SHEET_HEIGHT // 2
        page = self._applet.createGraphics(2 * half_width, 2 * half_height)
        page.beginDraw()
        page.textFont(style.textFont, style.textSize)
        page.textAlign(style.textAlign, style.textAlignY)
        page.fill(0)
        page.text(jpype.JString(text), float(half_width), float(half_height))
        page.endDraw()
        return self._trimmed(page.pixels, 2 * half_width, 2 * half_height)

    def new_sheet(self, width: int, height: int, *, is_opaque: bool = False) -> Any:
        """Return an empty Java image, at the screen's density."""
        return _new_image(width * self._density, height * self._density, is_opaque=is_opaque)

    def draw_stamps(self, stamps: list[Stamp]) -> None:
        """Draw stamps in the window."""
        self._draw(self._applet.g.g2, stamps)

    def draw_sheet(self, sheet: Any) -> None:
        """Draw a sheet over the whole window."""
        self._applet.g.g2.drawImage(sheet, 0, 0, self.width, self.height, None)

    def redraw_box(self, sheet: Any, box: tuple[int, int, int, int], stamps: list[Stamp]) -> None:
        """Wipe a sheet's box (left, top, width, height), and draw stamps inside it."""
        graphics = self._graphics_of(sheet)
        graphics.setClip(*box)
        graphics.setBackground(jpype.JClass("java.awt.Color")(0, 0, 0, 0))
        graphics.clearRect(*box)
        self._draw(graphics, stamps)
        graphics.dispose()

    def _draw(self, graphics: Any, stamps: list[Stamp]) -> None:
        """Draw stamps with a Java Graphics2D."""
        draw_image = graphics.drawImage
        if self._density == 1:  # The size can then be left out, which makes each call quicker.
            for image, left, top, _, _ in stamps:
                draw_image(image, left, top, None)
        else:
            for image, left, top, width, height in stamps:
                draw_image(image, left, top, width, height, None)

    def _paint(self, image: py5.Py5Image, sheet: Any, *, left: int, top: int) -> None:
        """Draw an image on a sheet, scaled to the screen's density."""
        source = java_image(image)
        original = _new_image(source.pixelWidth, source.pixelHeight, is_opaque=False)
        _fill(original, source.pixels, start=0, row_length=source.pixelWidth)
        graphics = self._graphics_of(sheet)
        graphics.drawImage(original, left, top, image.width, image.height, None)
        graphics.dispose()

    def _graphics_of(self, sheet: Any) -> Any:
        """Return a Graphics2D that draws on a sheet just as the sketch draws in its window."""
        graphics = sheet.createGraphics()
        graphics.setRenderingHints(self._applet.g.g2.getRenderingHints())
        graphics.scale(float(self._density), float(self._density))
        return graphics

    def _trimmed(self, pixels: Any, width: int, height: int) -> Picture:
        """Return a picture of the part of a centred sheet's pixels that has ink."""
        density = self._density
        alpha = (numpy.asarray(pixels) >> 24 & 255).reshape(height, density, width, density)
        has_ink = alpha.max(axis=(1, 3)) > 0
        rows, columns = numpy.nonzero(has_ink) if has_ink.any() else ([0], [0])
        left, right = int(numpy.min(columns)), int(numpy.max(columns)) + 1
        top, bottom = int(numpy.min(rows)), int(numpy.max(rows)) + 1

        image = self.new_sheet(right - left, bottom - top)
        row_length = width * density
        _fill(image, pixels, start=(top * row_length + left) * density, row_length=row_length)
        return Picture(image, left - width // 2, top - height // 2, right - left, bottom - top)


def _fill(image: Any, pixels: Any, *, start: int, row_length: int) -> None:
    """Fill a Java image from a Java array of pixels."""
    image.setRGB(0, 0, image.getWidth(), image.getHeight(), pixels, start, row_length)


def _new_image(width: int, height: int, *, is_opaque: bool) -> Any:
    """Return a Java image that is all black if it is opaque, and otherwise all transparent."""
    buffered_image = jpype.JClass("java.awt.image.BufferedImage")
    kind = buffered_image.TYPE_INT_RGB if is_opaque else buffered_image.TYPE_INT_ARGB
    return buffered_image(width, height, kind)
