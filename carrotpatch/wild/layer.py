"""Draw a batch of pictures. If it is the same batch as last time, draw one kept copy of it all."""

from typing import Any

# A Java image, then its left, top, width and height.
Stamp = tuple[Any, int, int, int, int]

_WORTH_KEEPING = 200  # Fewer stamps than this cost less than one picture of the whole window.


class Layer:
    """In the plain patch nothing moves unless it is dragged, so most frames repeat the last."""

    def __init__(self, applet: Any) -> None:
        self._applet = applet
        self._last: list[Stamp] = []
        self._picture: Any = None

    def draw(self, stamps: list[Stamp]) -> None:
        """Draw these stamps in order."""
        canvas = self._applet.g.g2
        if len(stamps) < _WORTH_KEEPING:
            _draw_each(canvas, stamps)
        elif stamps != self._last:
            self._last, self._picture = stamps, None
            _draw_each(canvas, stamps)
        else:
            if self._picture is None:
                self._picture = self._keep(stamps)
            canvas.drawImage(self._picture, 0, 0, self._applet.width, self._applet.height, None)

    def _keep(self, stamps: list[Stamp]) -> Any:
        picture = clear_picture(self._applet.pixelWidth, self._applet.pixelHeight)
        sheet = picture.createGraphics()
        sheet.setRenderingHints(self._applet.g.g2.getRenderingHints())
        density = float(self._applet.g.pixelDensity)
        sheet.scale(density, density)
        _draw_each(sheet, stamps)
        sheet.dispose()
        return picture


def clear_picture(width: int, height: int) -> Any:
    """Make a transparent Java image."""
    import jpype

    kind = jpype.JClass("java.awt.image.BufferedImage")
    return kind(width, height, kind.TYPE_INT_ARGB)


def _draw_each(canvas: Any, stamps: list[Stamp]) -> None:
    draw = canvas.drawImage
    for picture, left, top, width, height in stamps:
        draw(picture, left, top, width, height, None)
