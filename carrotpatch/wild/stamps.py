"""Draw each text once, and after that stamp its picture. Text is most of a crowd's drawing time."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

from carrotpatch.wild.layer import Layer, Stamp, clear_picture
from sketches.runtime import internals

if TYPE_CHECKING:
    import py5

_MOST_TEXTS = 8192
_SHEET_HEIGHT = 40


class Stamps:
    """Collects pictures, and at flush() hands them straight to Java, past py5 and Processing.

    A kept stamp has its left and top measured from its centre.
    """

    def __init__(self, processing: py5.Sketch) -> None:
        self._applet = internals.applet(processing)
        self._of_image = functools.cache(self._copy)
        self._of_text = functools.lru_cache(_MOST_TEXTS)(self._render)
        self._layer = Layer(self._applet)
        self._waiting: list[Stamp] = []

    def image(self, image: py5.Py5Image, x: int, y: int, is_mirrored: bool = False) -> int:
        """Draw an image by its centre. Give its height, which is slow to ask of Java."""
        picture, left, top, width, height = self._of_image(image, is_mirrored)
        self._waiting.append((picture, x + left, y + top, width, height))
        return height

    def text(self, text: str, x: int, y: int) -> None:
        """Do what `processing.text(text, x, y)` does, in black."""
        if text:
            picture, left, top, width, height = self._of_text(text)
            self._waiting.append((picture, x + left, y + top, width, height))

    def flush(self) -> None:
        """Draw all that has been collected."""
        self._layer.draw(self._waiting)
        self._waiting = []

    def _copy(self, image: py5.Py5Image, is_mirrored: bool) -> Stamp:
        width, height = int(image.width), int(image.height)
        picture = _java_picture(internals.java_image(image), 0, height)
        if is_mirrored:
            original, picture = picture, clear_picture(width, height)
            picture.createGraphics().drawImage(original, width, 0, -width, height, None)
        return picture, -(width // 2), -(height // 2), width, height

    def _render(self, text: str) -> Stamp:
        """Write the text on a clear sheet, and keep only the rows that have ink."""
        import jpype
        import numpy

        style = self._applet.g.getStyle()
        half = int(self._applet.textWidth(jpype.JString(text))) // 2 + 2
        sheet = self._applet.createGraphics(2 * half, _SHEET_HEIGHT)
        sheet.beginDraw()
        sheet.textFont(style.textFont, style.textSize)
        sheet.textAlign(style.textAlign, style.textAlignY)
        sheet.fill(0)
        sheet.text(jpype.JString(text), float(half), _SHEET_HEIGHT / 2)
        sheet.endDraw()

        density = int(sheet.pixelDensity)
        rows = numpy.asarray(numpy.reshape(sheet.pixels, (_SHEET_HEIGHT, -1)).any(axis=1))
        top, height = int(rows.argmax()), _SHEET_HEIGHT - int(rows.argmax() + rows[::-1].argmax())
        picture = _java_picture(sheet, top * density, height * density)
        return picture, -half, top - _SHEET_HEIGHT // 2, 2 * half, height


def _java_picture(image: Any, top: int, height: int) -> Any:
    """Copy some rows of a PImage to a BufferedImage."""
    width = int(image.pixelWidth)
    picture = clear_picture(width, height)
    picture.setRGB(0, 0, width, height, image.pixels, top * width, width)
    return picture
