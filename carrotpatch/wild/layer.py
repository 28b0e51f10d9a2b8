"""Draw a batch of pictures. If it is much like the last batch, draw one kept copy of it all."""

from typing import Any

# A Java image, then its left, top, width and height.
Stamp = tuple[Any, int, int, int, int]

_WORTH_KEEPING = 200  # Fewer stamps than this cost less than one picture of the whole window.
_WORTH_MENDING = 12  # More changes than this are likely to be all over the window.


class Layer:
    """In the plain patch nothing moves unless it is dragged, so most frames repeat the last."""

    def __init__(self, applet: Any) -> None:
        self._applet = applet
        self._last: list[Stamp] = []
        self._picture: Any = None  # What _last looks like.

    def draw(self, stamps: list[Stamp]) -> None:
        """Draw these stamps in order."""
        canvas = self._applet.g.g2
        if len(stamps) < _WORTH_KEEPING:
            _draw_each(canvas, stamps)
            return
        changed, self._last = _difference(self._last, stamps), stamps
        if len(changed) > _WORTH_MENDING:
            self._picture = None
            _draw_each(canvas, stamps)
            return
        if self._picture is None:
            self._picture = clear_picture(self._applet.pixelWidth, self._applet.pixelHeight)
            changed = stamps
        if changed:
            self._mend(changed)
        canvas.drawImage(self._picture, 0, 0, self._applet.width, self._applet.height, None)

    def _mend(self, changed: list[Stamp]) -> None:
        """Wipe the box around the stamps that came or went, and draw again whatever touches it."""
        import jpype

        left = min(x for _, x, _, _, _ in changed)
        top = min(y for _, _, y, _, _ in changed)
        right = max(x + width for _, x, _, width, _ in changed)
        bottom = max(y + height for _, _, y, _, height in changed)
        touching = [
            (picture, x, y, width, height)
            for picture, x, y, width, height in self._last
            if left - width < x < right and top - height < y < bottom
        ]
        sheet = self._picture.createGraphics()
        sheet.setRenderingHints(self._applet.g.g2.getRenderingHints())
        density = float(self._applet.g.pixelDensity)
        sheet.scale(density, density)
        sheet.setClip(left, top, right - left, bottom - top)
        sheet.setBackground(jpype.JClass("java.awt.Color")(0, 0, 0, 0))
        sheet.clearRect(left, top, right - left, bottom - top)
        _draw_each(sheet, touching)
        sheet.dispose()


def _difference(old: list[Stamp], new: list[Stamp]) -> list[Stamp]:
    """Give what is left of both lists without the start and the end that they share."""
    if old == new:
        return []
    start, end, shorter = 0, 0, min(len(old), len(new))
    while start < shorter and old[start] == new[start]:
        start += 1
    while start + end < shorter and old[-1 - end] == new[-1 - end]:
        end += 1
    return old[start : len(old) - end] + new[start : len(new) - end]


def clear_picture(width: int, height: int) -> Any:
    """Make a transparent Java image."""
    import jpype

    kind = jpype.JClass("java.awt.image.BufferedImage")
    return kind(width, height, kind.TYPE_INT_ARGB)


def _draw_each(canvas: Any, stamps: list[Stamp]) -> None:
    draw = canvas.drawImage
    for picture, left, top, width, height in stamps:
        draw(picture, left, top, width, height, None)
