"""The Objects tab: a live diagram of boxes and arrows."""

from __future__ import annotations

import itertools
import math
import time
from collections.abc import Callable

from sketches.widgets.paint import Box
from sketches.xray.model.folding import folded, shallow, way_from
from sketches.xray.model.object_graph import Kind, ObjectBox, ObjectGraph
from sketches.xray.views.graphics import (
    AMBER,
    BLUE,
    CARD,
    CODE,
    GREEN,
    PURPLE,
    SHADE,
    YELLOW,
    PanelGraphics,
    grown,
)
from sketches.xray.views.list_view import draw_scroll_bar
from sketches.xray.views.object_layout import Arrow, Cell, ObjectLayout, Placed
from sketches.xray.views.selection import Selection

_LOOKS_A_SECOND = 3  # With a crowd it is one, since searching more often would slow the sketch.
_MOST_VALUES = (99, 6, 4, 3, 2, 1, 0)  # Boxes show fewer fields before the diagram needs scrolling.
_FADED = 0xC8FFFFFF
_TITLE_COLOURS = {
    Kind.SKETCH: 0xFFBFE8C8,
    Kind.OBJECT: 0xFFCFE3FB,
    Kind.CROWD: 0xFFCFE3FB,
    Kind.CLASS: 0xFFE9DBF7,
}
_ARROW_COLOURS = {Kind.SKETCH: GREEN, Kind.CLASS: PURPLE}


class ObjectsTab:
    """What the picked click, key or step has changed is yellow. It is its own one card."""

    def __init__(self, graphics: PanelGraphics, selection: Selection) -> None:
        self.cards = (self,)
        self.box = Box(0, 0, 1, 1)
        self.top = 0  # The ems that have been scrolled out of view.
        self.overflows = False
        self.boxes: list[ObjectBox] = []
        self.layout = ObjectLayout(graphics, [], 1, 0, None)
        self.picked: object = None  # The key of the box whose way is lit.
        self.way: list[object] = []
        self._opened: set[object] = set()
        self.origin = (0.0, 0.0)  # Where the layout's corner is in the window.
        self._graphics, self._selection = graphics, selection
        self._found_for: object = None

    def mouse_pressed(self) -> None:
        """Light the way from the box under the mouse, or unfold it. A click beside undoes both."""
        (x, y), processing = self.origin, self._graphics.processing
        if not self.box.is_under_mouse(processing):
            return
        placed = self.layout.placed
        hits = (
            m
            for m, box, *_ in placed
            if box._replace(x=box.x + x, y=box.y + y).is_under_mouse(processing)
        )
        hit = next(hits, None)
        if hit is None:
            self._opened, self.picked = set(), None
        elif hit.kind is Kind.CROWD and isinstance(hit.key, tuple):
            self._opened = self._opened | {hit.key}
        else:
            self._opened = self._opened | {hit.key}
            self.picked = None if hit.key == self.picked else hit.key
            if hit.find_subject and (subject := hit.find_subject()) is not None:
                self._selection.pick_subject(subject)

    def draw(self, area: Box) -> None:
        """Draw the objects as they are, or as they were after the picked record."""
        self._look()
        graphics, self.box = self._graphics, area
        if not graphics.needs_drawing(
            self, (self.boxes, area, self.top, self.picked, self._opened)
        ):
            return
        inside, boxes = (
            grown(area, -0.4 * graphics.em, -0.5 * graphics.em),
            folded(self.boxes, self._opened),
        )
        if ObjectLayout(graphics, boxes, inside.width, 0, None).height > inside.height:
            boxes = shallow(boxes, self._opened)
        for most in _MOST_VALUES:
            self.layout = ObjectLayout(graphics, boxes, inside.width, most, self.picked)
            if self.layout.height <= inside.height + 0.5 * graphics.em:
                break
        self.overflows = most != _MOST_VALUES[0]
        self.way = way_from(self.picked, boxes)
        self._draw_layout(area, inside)

    def _draw_layout(self, area: Box, inside: Box) -> None:
        graphics, processing = self._graphics, self._graphics.processing
        capacity = int(inside.height / graphics.em)
        total = int(self.layout.height / graphics.em - 0.5)
        self.top = max(0, min(self.top, total - capacity))
        self.origin = (round(inside.x), round(inside.y - self.top * graphics.em))
        graphics.wipe(area)
        graphics.box(area, CARD)
        processing.clip(*grown(area, -2))
        processing.push_matrix()
        processing.translate(*self.origin)
        self._draw_parts(lambda box: box.key not in self.way, lambda arrow: not self._is_lit(arrow))
        if self.way:
            graphics.box(
                area._replace(x=area.x - self.origin[0], y=area.y - self.origin[1]), _FADED
            )
            self._draw_parts(lambda box: box.key in self.way, self._is_lit)
        processing.pop_matrix()
        processing.no_clip()
        draw_scroll_bar(graphics, area, self.top, capacity, total)

    def _draw_parts(
        self, has_box: Callable[[ObjectBox], bool], has_arrow: Callable[[Arrow], bool]
    ) -> None:
        for placed in self.layout.placed:
            if has_box(placed.model):
                self._draw_box(placed)
        for arrow in filter(has_arrow, self.layout.arrows):
            self._draw_arrow(arrow)

    def _is_lit(self, arrow: Arrow) -> bool:
        source, target = arrow.source, arrow.target
        is_a_step = target.key == source.up or target.kind is Kind.SKETCH
        return is_a_step and source.key in self.way and target.key in self.way

    def _look(self) -> None:
        selection, record = self._selection, self._selection.record
        has_a_crowd = any(box.kind is Kind.CROWD for box in self.boxes)
        moment = (
            int(time.monotonic() * (1 if has_a_crowd else _LOOKS_A_SECOND)),
            record,
            id(record.objects),
        )
        if selection.is_looking_back:
            self._found_for, self.boxes = None, record.objects
        elif moment != self._found_for:
            graph = ObjectGraph(
                selection.journal.take_census(), selection.journal.formatter, record.places
            )
            self._found_for, self.boxes = moment, graph.boxes

    def _draw_box(self, placed: Placed) -> None:
        """An object has round corners, and a class has square ones."""
        graphics, (model, box, title, cells, _) = self._graphics, placed
        colour = AMBER if model.is_changed else _TITLE_COLOURS.get(model.kind, SHADE)
        round_by = 0 if model.kind in (Kind.CLASS, Kind.MODULE) else 0.55
        graphics.box(box, CARD, round_by=round_by)
        head = box._replace(height=len(title) * title[0].box.height + 2)
        graphics.box(head, colour, round_by=round_by)
        for cell in (*title, *cells):
            self._write(cell)
        graphics.box(box, None, _ARROW_COLOURS.get(model.kind, BLUE), round_by=round_by)

    def _write(self, cell: Cell) -> None:
        graphics, (x, y) = self._graphics, (cell.box.x, cell.box.centre[1])
        top = cell.box.y + self.origin[1] - self.box.y
        if not 0 <= top <= self.box.height - cell.box.height:
            return  # It is scrolled out of view, wholly or in part.
        if cell.is_changed:
            graphics.box(grown(cell.box._replace(x=x - 2), -1, 0), YELLOW, round_by=0.12)
        for text, colour in cell.pieces:
            if text.strip():
                graphics.write(text, x, y, CODE, colour)
            x += graphics.code_width(text)

    def _draw_arrow(self, arrow: Arrow) -> None:
        processing, em = self._graphics.processing, self._graphics.em
        *_, (before_x, before_y), (x, y) = arrow.points
        colour = _ARROW_COLOURS.get(arrow.target.kind, BLUE)
        processing.stroke(colour)
        processing.stroke_weight(em / (5 if self._is_lit(arrow) else 9))
        processing.fill(colour)
        processing.circle(*arrow.points[0], 0.25 * em)
        with processing.push_matrix():
            for start, end in itertools.pairwise(arrow.points[:-1]):
                processing.line(*start, *end)
            processing.translate(x, y)
            processing.rotate(math.atan2(y - before_y, x - before_x))
            processing.line(-math.dist((before_x, before_y), (x, y)), 0, -0.4 * em, 0)
            processing.no_stroke()
            processing.triangle(0, 0, -0.6 * em, -0.3 * em, -0.6 * em, 0.3 * em)
