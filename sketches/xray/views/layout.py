"""Share out the window. The sketch's side is on the left, and the tabs are on the right."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from sketches.widgets.paint import Box

NOWHERE = Box(-2, -2, 1, 1)
GAP = 0.55  # Between the parts, in ems.
_MARGIN = 0.65  # Around each side of the window. The mark of the keys is drawn in it.
_SMALL_GAP = 0.28  # Between two buttons or lamps.
_LEFT_SHARE = 0.44  # Of the width. Code needs the rest.
_LEAST_BENCH, _MOST_BENCH = 7.9, 15.0  # Its height, which holds four to nine lines and the prompt.
BUTTON_HEIGHT, LAMP_HEIGHT, LAMPS_A_ROW = 1.8, 1.45, 3


class Parts(NamedTuple):
    """The large parts of the window, and the size of its text."""

    em: float
    lamps: Box
    canvas: Box
    controls: Box
    bench: Box
    tabs: Box
    status: Box


def parts(size: tuple[int, int], zoom: float, canvas: tuple[int, int] | None, events: int) -> Parts:
    """Lay out a window. At a zoom of 1 it is 78 ems by 42 or more, whatever its size."""
    width, height = size
    em = max(9.0, min(width / (78 if canvas else 32), height / 42) * zoom)
    gap = round(_MARGIN * em)
    status = Box(gap, height - round(1.5 * em), width - 2 * gap, round(1.4 * em))
    whole = Box(gap, gap, width - 2 * gap, status.y - gap - round(GAP * em))
    left, tabs = split_across(whole, _LEFT_SHARE * whole.width, 1.6 * em)
    lamp_rows = -(-events // LAMPS_A_ROW)
    lamps_height = (BUTTON_HEIGHT + lamp_rows * (LAMP_HEIGHT + _SMALL_GAP)) * em
    lamps, rest = split_down(left if canvas else whole, lamps_height, 1.3 * em)
    controls_height = (2 * BUTTON_HEIGHT + _SMALL_GAP) * em
    if canvas is None:  # Such a sketch runs on a thread of its own, so it has no bench.
        controls, tabs = split_down(rest, controls_height, em)
        return Parts(em, lamps, NOWHERE, controls, NOWHERE, tabs, status)
    most = rest.height - controls_height - (_LEAST_BENCH + 2.3 * GAP) * em
    wanted = max(rest.width * canvas[1] / canvas[0], most - (_MOST_BENCH - _LEAST_BENCH) * em)
    stage, rest = split_down(rest, max(em, min(most, wanted)), 1.3 * em)
    return Parts(em, lamps, stage, *split_down(rest, controls_height, em), tabs, status)


def flow(widths: Sequence[float], area: Box, height: float, em: float, rows: int = 1) -> list[Box]:
    """Set boxes in rows, from the top of an area. Each row is stretched to the area's width."""
    gap, boxes = round(_SMALL_GAP * em), []
    per_row = max(1, -(-len(widths) // max(1, rows)))
    for number, start in enumerate(range(0, len(widths), per_row)):
        row = widths[start : start + per_row]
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
