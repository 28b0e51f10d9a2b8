"""Draw a batch of stamps, reusing as much as possible of the batch before it."""

from typing import Any

from carrotpatch.crowd.java2d import Canvas
from carrotpatch.crowd.picture import Stamp

_LARGE_BATCH = 200  # A smaller batch is quicker to draw than a sheet of the window's size.
_MOST_CHANGES = 12  # More changed stamps than this are likely to be all over the window.


class Layer:
    """A kept drawing of the whole crowd.

    A plain animal stays still unless it is dragged, so most frames repeat the one before. While
    many animals move, the kept drawing is no help, and the stamps go straight to the window.
    """

    def __init__(self, canvas: Canvas) -> None:
        """Make a layer that has drawn nothing yet."""
        self._canvas = canvas
        self._stamps: list[Stamp] = []  # This is the last large batch.
        self._sheet: Any = None  # This is a drawing of that batch, or None.

    def draw(self, stamps: list[Stamp]) -> None:
        """Draw these stamps in order."""
        canvas = self._canvas
        if len(stamps) < _LARGE_BATCH:
            canvas.draw_stamps(stamps)
            return
        changed = _difference(self._stamps, stamps)
        self._stamps = stamps
        if len(changed) > _MOST_CHANGES:
            self._sheet = None
            canvas.draw_stamps(stamps)
            return
        if self._sheet is None:
            self._sheet = canvas.new_sheet(canvas.width, canvas.height)
            self._redraw(0, 0, canvas.width, canvas.height)
        elif changed:
            self._redraw(
                left=min(x for _, x, _, _, _ in changed),
                top=min(y for _, _, y, _, _ in changed),
                right=max(x + width for _, x, _, width, _ in changed),
                bottom=max(y + height for _, _, y, _, height in changed),
            )
        canvas.draw_sheet(self._sheet)

    def _redraw(self, left: int, top: int, right: int, bottom: int) -> None:
        """Draw one box of the sheet again, with all the stamps that touch it."""
        touching = [
            (image, x, y, width, height)
            for image, x, y, width, height in self._stamps
            if left - width < x < right and top - height < y < bottom
        ]
        box = (left, top, right - left, bottom - top)
        self._canvas.redraw_box(self._sheet, box, touching)


def _difference(old: list[Stamp], new: list[Stamp]) -> list[Stamp]:
    """Return what is left of both lists without the start and the end that they share."""
    if old == new:
        return []
    start, end, shorter = 0, 0, min(len(old), len(new))
    while start < shorter and old[start] == new[start]:
        start += 1
    while start + end < shorter and old[-1 - end] == new[-1 - end]:
        end += 1
    return old[start : len(old) - end] + new[start : len(new) - end]
