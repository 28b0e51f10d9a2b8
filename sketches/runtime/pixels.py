"""Move a picture between Java's canvases, NumPy and Pillow."""

from typing import Any

import jpype
import numpy
from numpy.typing import NDArray
from PIL import Image

from sketches.runtime import internals

Pixels = NDArray[numpy.uint32]  # Rows of colours, each written 0xAARRGGBB.


def read(graphics: Any, size: tuple[int, int] | None = None) -> Pixels:
    """Return a copy of a Java2D canvas, or of its top left part. It must not be changed."""
    image = internals.canvas_image(graphics)
    width, height = size or (image.getWidth(), image.getHeight())
    rows = _storage(image)[: min(height, image.getHeight()) * image.getWidth()]
    colours = numpy.asarray(memoryview(rows)).view(numpy.uint32)
    return colours.reshape(-1, image.getWidth())[:, :width]


def erase(graphics: Any) -> None:
    """Make a Java2D canvas transparent, whatever its style and its clip."""
    colours = _storage(internals.canvas_image(graphics))
    jpype.JClass("java.util.Arrays").fill(colours, jpype.JInt(0))


class JavaImage:
    """An opaque BufferedImage that can be filled quickly, through memory that Java shares."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.shape = shape
        height, width = shape
        kind = jpype.JClass("java.awt.image.BufferedImage")
        self.image = kind(width, height, kind.TYPE_INT_RGB)
        memory = jpype.JClass("java.nio.ByteBuffer").allocateDirect(4 * width * height)
        self._shared = memory.order(jpype.JClass("java.nio.ByteOrder").nativeOrder()).asIntBuffer()

    def fill(self, pixels: Pixels) -> None:
        """Take on these pixels, which must have its shape."""
        numpy.asarray(memoryview(self._shared)).view(numpy.uint32)[:] = pixels.ravel()
        self._shared.get(0, _storage(self.image))


def to_pillow_image(pixels: Pixels) -> Image.Image:
    """Return the pixels as an image that can be saved."""
    height, width = pixels.shape
    return Image.frombytes("RGB", (width, height), pixels.astype("<u4").tobytes(), "raw", "BGRX")


def bounds(is_set: NDArray[numpy.bool_]) -> tuple[slice, slice] | None:
    """Return the rows and the columns of the smallest box around the true cells, if any."""
    rows = numpy.flatnonzero(is_set.any(axis=1))
    if not rows.size:
        return None
    band = slice(int(rows[0]), int(rows[-1]) + 1)
    columns = numpy.flatnonzero(is_set[band].any(axis=0))
    return band, slice(int(columns[0]), int(columns[-1]) + 1)


def _storage(image: Any) -> Any:
    return image.getRaster().getDataBuffer().getData()
