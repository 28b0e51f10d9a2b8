"""The Objects tab: a live diagram of boxes and arrows."""

from __future__ import annotations

import time
from collections.abc import Callable

from sketches.widgets.paint import Box
from sketches.xray.model.object_graph import Kind, ObjectBox, ObjectGraph
from sketches.xray.views.graphics import (
    AMBER,
    BLUE,
    CARD,
    GREEN,
    MIST,
    PURPLE,
    SHADE,
    YELLOW,
    PanelGraphics,
    grown,
)
from sketches.xray.views.list_view import draw_scroll_bar
from sketches.xray.views.object_layout import FONT, Arrow, Cell, ObjectLayout, Placed
from sketches.xray.views.selection import Selection

_LOOKS_A_SECOND = 3  # Searching a crowd more often would slow the sketch.
_SIZES = (1, 0.92, 0.84, 0.76, 0.7)  # The diagram shrinks so far before it needs scrolling.
_TITLE_COLOURS = {
    Kind.SKETCH: 0xFFBFE8C8,
    Kind.OBJECT: 0xFFCFE3FB,
    Kind.CROWD: 0xFFCFE3FB,
    Kind.CLASS: 0xFFE9DBF7,
}
_ARROW_COLOURS = {Kind.SKETCH: GREEN, Kind.CLASS: PURPLE}


class ObjectsTab:
    """What the picked click, key or step has changed is yellow. It is its own one card."""

    def __init__(
        self, graphics: PanelGraphics, selection: Selection, open_inspector: Callable[[], None]
    ) -> None:
        self.cards = (self,)
        self.box = Box(0, 0, 1, 1)
        self.top = 0  # The ems that have been scrolled out of view.
        self.overflows = False
        self.boxes: list[ObjectBox] = []
        self.layout = ObjectLayout(graphics, [], 1)
        self.origin = (0.0, 0.0)  # Where the layout's corner is in the window.
        self._graphics, self._selection, self._open_inspector = graphics, selection, open_inspector
        self._found_for: object = None

    def mouse_pressed(self) -> None:
        """Open the Inspector on the box under the mouse."""
        (x, y), processing = self.origin, self._graphics.processing
        if self.box.is_under_mouse(processing):
            for model, box, *_ in self.layout.placed:
                is_hit = box._replace(x=box.x + x, y=box.y + y).is_under_mouse(processing)
                if is_hit and model.find_subject and (subject := model.find_subject()) is not None:
                    self._selection.pick_subject(subject)
                    self._open_inspector()

    def draw(self, area: Box) -> None:
        """Draw the objects as they are, or as they were after the picked record."""
        self._look()
        graphics, self.box = self._graphics, area
        if not graphics.needs_drawing(self, (self.boxes, area, self.top)):
            return
        inside, usual_em = grown(area, -0.6 * graphics.em, -0.4 * graphics.em), graphics.em
        for size in _SIZES:
            graphics.em = size * usual_em
            self.layout = ObjectLayout(graphics, self.boxes, inside.width)
            if self.layout.height <= inside.height:
                break
        self.overflows = size < 1
        self._draw_layout(area, inside)
        graphics.em = usual_em

    def _draw_layout(self, area: Box, inside: Box) -> None:
        graphics, processing = self._graphics, self._graphics.processing
        capacity = int(inside.height / graphics.em)
        total = int(self.layout.height / graphics.em + 0.6)
        self.top = max(0, min(self.top, total - capacity))
        self.origin = (round(inside.x), round(inside.y - self.top * graphics.em))
        graphics.wipe(area)
        graphics.box(area, CARD)
        processing.clip(*grown(area, -2))
        processing.push_matrix()
        processing.translate(*self.origin)
        for placed in self.layout.placed:
            top = placed.box.y + self.origin[1]
            if top + placed.box.height > area.y and top < area.y + area.height:
                self._draw_box(placed)
        for arrow in reversed(self.layout.arrows):
            self._draw_arrow(arrow)
        processing.pop_matrix()
        processing.no_clip()
        draw_scroll_bar(graphics, area, self.top, capacity, total)

    def _look(self) -> None:
        selection, record = self._selection, self._selection.record
        moment = (int(time.monotonic() * _LOOKS_A_SECOND), record, id(record.objects))
        if selection.is_looking_back:
            self._found_for, self.boxes = None, record.objects
        elif moment != self._found_for:
            graph = ObjectGraph(
                selection.journal.take_census(), selection.journal.formatter, record.places
            )
            self._found_for, self.boxes = moment, graph.boxes

    def _draw_box(self, placed: Placed) -> None:
        graphics, (model, box, title, cells) = self._graphics, placed
        colour = AMBER if model.is_changed else _TITLE_COLOURS.get(model.kind, SHADE)
        graphics.box(
            box._replace(height=len(title) * title[0].box.height + 1), colour, round_by=0.2
        )
        for cell in (*title, *cells):
            self._write(cell)
        graphics.box(box, None, GREEN if model.kind is Kind.SKETCH else MIST, round_by=0.2)

    def _write(self, cell: Cell) -> None:
        graphics, (x, y) = self._graphics, (cell.box.x, cell.box.centre[1])
        top = cell.box.y + self.origin[1] - self.box.y
        if not 0 <= top <= self.box.height - cell.box.height:
            return  # It is scrolled out of view, wholly or in part.
        if cell.is_changed:
            graphics.box(grown(cell.box._replace(x=x - 2), -1, 0), YELLOW, round_by=0.12)
        for text, colour in cell.pieces:
            if text.strip():
                graphics.write(text, x, y, FONT, colour)
            x += graphics.code_width(text, FONT)

    def _draw_arrow(self, arrow: Arrow) -> None:
        processing, em, (x, y) = self._graphics.processing, self._graphics.em, arrow.tip
        is_to_the_sketch = arrow.target.kind is Kind.SKETCH
        colour = _ARROW_COLOURS.get(arrow.target.kind, BLUE)
        back = x + (0.55 * em if arrow.lane > x else -0.55 * em)
        heights = [y, *(start_y for _, start_y in arrow.starts)]
        processing.stroke(colour)
        processing.stroke_weight(em / (7 if is_to_the_sketch else 12))
        processing.fill(colour)
        for start in arrow.starts:
            processing.line(*start, arrow.lane, start[1])
            processing.circle(*start, 0.3 * em)
        processing.line(arrow.lane, min(heights), arrow.lane, max(heights))
        processing.line(arrow.lane, y, back, y)
        processing.no_stroke()
        processing.triangle(x, y, back, y - 0.28 * em, back, y + 0.28 * em)
