"""Share out the window. The sketch's side is on the left, and the tabs are on the right."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from sketches.widgets.paint import Box

GAP = 0.55  # Between the parts, in ems.
_MARGIN = 0.65  # Around each side of the window. The mark of the keys is drawn in it.
_SMALL_GAP = 0.28  # Between two buttons or lamps.
_LEAST_SHARE, _MOST_SHARE = 0.512, 0.58  # Of the width, for the sketch's side.
_AROUND_THE_CANVAS = 9.0  # The height of the lamps and the controls.
BUTTON_HEIGHT = 1.9


class Columns(NamedTuple):
    """The large parts of the window, and the size of its text."""

    em: float
    left: Box
    right: Box  # With no canvas to show, it is the same as `left`.
    bench: Box
    status: Box


def columns(size: tuple[int, int], zoom: float, canvas: tuple[int, int] | None) -> Columns:
    """Lay out a window. At a zoom of 1 it is 79 ems by 42 or more, whatever its size."""
    width, height = size
    ems_across = 79 if canvas else 32
    em = max(9.0, min(width / ems_across, height / 42) * zoom)
    gap = round(_MARGIN * em)
    status = Box(gap, height - round(1.5 * em), width - 2 * gap, round(1.4 * em))
    whole = Box(gap, gap, width - 2 * gap, status.y - gap - round(GAP * em))
    if canvas is None:  # Such a sketch runs on a thread of its own, so it has no bench.
        return Columns(em, whole, whole, Box(-1, -1, 0, 0), status)
    bench = status._replace(y=status.y - round(2 * em), height=round(1.8 * em))
    whole = whole._replace(height=bench.y - gap - round(GAP * em))
    wanted = (whole.height - _AROUND_THE_CANVAS * em) * canvas[0] / canvas[1] / whole.width
    left = whole._replace(width=round(whole.width * min(max(wanted, _LEAST_SHARE), _MOST_SHARE)))
    used = left.width + round(1.5 * gap)
    right = whole._replace(x=left.x + used, width=whole.width - used)
    return Columns(em, left, right, bench, status)


def flow(widths: Sequence[float], area: Box, height: float, em: float) -> list[Box]:
    """Set boxes of at least these widths in as few rows as will do, from the top of an area.

    The rows are about equally long, and each is stretched to the area's width.
    """
    gap = round(_SMALL_GAP * em)
    for row_count in range(1, len(widths) + 1):
        per_row = -(-len(widths) // row_count)
        rows = [widths[start : start + per_row] for start in range(0, len(widths), per_row)]
        if all(sum(row) + gap * (len(row) - 1) <= area.width for row in rows):
            break
    boxes = []
    for number, row in enumerate(rows):
        stretch = (area.width - gap * (len(row) - 1)) / sum(row)
        x, y = area.x, area.y + number * (round(height) + gap)
        for width in row:
            boxes.append(Box(round(x), y, round(x + width * stretch) - round(x), round(height)))
            x += width * stretch + gap
    return boxes


def below(boxes: Sequence[Box], area: Box, gap: float) -> Box:
    """Return what is left of an area under some boxes."""
    top = max(box.y + box.height for box in boxes) + round(gap)
    return Box(area.x, top, area.width, max(1, area.y + area.height - top))


def split_down(area: Box, height: float, em: float) -> tuple[Box, Box]:
    """Return the top of an area, this high, and the rest."""
    upper = area._replace(height=round(height))
    return upper, below([upper], area, GAP * em)


def split_across(area: Box, width: float, em: float) -> tuple[Box, Box]:
    """Return the left of an area, this wide, and the rest."""
    used = round(width) + round(GAP * em)
    right = area._replace(x=area.x + used, width=area.width - used)
    return area._replace(width=round(width)), right
