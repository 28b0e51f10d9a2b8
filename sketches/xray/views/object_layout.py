"""Place the boxes of the Objects tab in three columns: the sketch, its objects, and the classes.

Each column is in the order of the arrows that reach it, so few of them cross. An arrow within a
column goes round its side, and one from a class to the sketch goes over the top.
"""

from __future__ import annotations

from typing import NamedTuple

from sketches.widgets.paint import Box
from sketches.xray.model.object_graph import Field, Kind, ObjectBox
from sketches.xray.views.graphics import GREEN, GREY, TEXT, PanelGraphics
from sketches.xray.views.rows import Piece, Row, wrap

_LINE, _PADDING, _GUTTER, _LANE = 1.2, 0.3, 1.9, 0.38  # In ems.
_MOST_LANES = 4

Point = tuple[float, float]


class Cell(NamedTuple):
    """One line of a title or of a field."""

    pieces: list[Piece]
    box: Box
    is_changed: bool = False


class Placed(NamedTuple):
    """A box, and where its parts are."""

    model: ObjectBox
    box: Box
    title: list[Cell]
    cells: list[Cell]
    starts: list[tuple[object, float]]  # The target of each of its arrows, and its height.


class Arrow(NamedTuple):
    """A line through some points, with its head at the last."""

    source: ObjectBox
    target: ObjectBox
    points: list[Point]


class ObjectLayout:
    """A box shows at most `most_values` of its plain fields, unless they have changed."""

    def __init__(
        self,
        graphics: PanelGraphics,
        boxes: list[ObjectBox],
        width: float,
        most_values: int,
        picked: object,
    ) -> None:
        self._graphics, self._line = graphics, round(_LINE * graphics.em)
        em, columns = graphics.em, [column for column in _columns(boxes) if column]
        fields = {b.key: _shown(b, 99 if b.key == picked else most_values) for b in boxes}
        room = width - (len(columns) - 1) * _GUTTER * em - (_MOST_LANES + 3) * _LANE * em
        wanted = [max(self._natural_width(box) for box in column) for column in columns]
        widths = [round(width) for width in _shared_out(room, wanted)]
        heights = [
            sum(
                self._place(box, fields[box.key], Box(0, 0, across, 0)).box.height for box in column
            )
            for column, across in zip(columns, widths, strict=True)
        ]
        sums = zip(heights, columns, strict=True)
        self.height = 0.8 * em + max((h + 0.45 * em * len(column) for h, column in sums), default=0)
        self.placed: list[Placed] = []
        x = 2 * _LANE * em
        for column, across, height in zip(columns, widths, heights, strict=True):
            # A short column is spread out, so that its arrows are not steep.
            y, gap = 0.8 * em, min((self.height - 0.8 * em - height) / len(column), 6 * em)
            for model in column:
                box = Box(round(x), round(y), across, 0)
                self.placed.append(self._place(model, fields[model.key], box))
                y += self.placed[-1].box.height + gap
            x += across + _GUTTER * em + (room - sum(widths)) / len(columns)
        self.arrows = self._route()

    def _natural_width(self, box: ObjectBox) -> float:
        """Numbers count as long, so that a column holds still while they change."""
        texts = [
            Row(tuple(_pieces(f._replace(text=f.text and f"{f.text:5}")))).text for f in box.fields
        ]
        longest = max(map(self._graphics.code_width, [box.title, *texts]))
        return longest + (2 * _PADDING + 0.3) * self._graphics.em

    def _place(self, model: ObjectBox, fields: list[Field], box: Box) -> Placed:
        padding = _PADDING * self._graphics.em
        line = Box(box.x + padding, box.y + 1, box.width - 2 * padding, self._line)
        title = self._cells([(model.title, TEXT)], line)
        cells: list[Cell] = []
        starts = [(model.up, title[-1].box.centre[1] + self._line / 5)] if model.up else []
        for field in fields:
            line = line._replace(y=(cells or title)[-1].box.y + self._line)
            cells += self._cells(_pieces(field), line, field.is_changed)
            if field.target is not None:
                starts.append((field.target, line.centre[1]))
        bottom = (cells or title)[-1].box.y + self._line + 2
        return Placed(model, box._replace(height=bottom - box.y), title, cells, starts)

    def _cells(self, pieces: list[Piece], box: Box, is_changed: bool = False) -> list[Cell]:
        lines = wrap(Row(tuple(pieces), hang=1), box.width, self._graphics.code_width)
        return [
            Cell(line, box._replace(y=box.y + number * self._line), is_changed)
            for number, line in enumerate(lines)
        ]

    def _route(self) -> list[Arrow]:
        by_key, lane = {one.model.key: one for one in self.placed}, _LANE * self._graphics.em
        lefts = sorted({one.box.x for one in self.placed})
        arrows, lanes = [], dict[float, list[object]]()
        for source in self.placed:
            for target, y in ((by_key[key], y) for key, y in source.starts if key in by_key):
                a, b, end_y = source.box, target.box, target.title[0].box.centre[1] - self._line / 5
                distance = lefts.index(b.x) - lefts.index(a.x)
                if distance == 0:
                    taken = lanes.setdefault(a.x, [])
                    taken += [] if target.model.key in taken else [target.model.key]
                    out = lane * (2 + taken.index(target.model.key) % (_MOST_LANES - 1))
                    edge, x = (
                        (a.x, a.x - 2 * lane)
                        if a.x == lefts[0]
                        else (a.x + a.width, a.x + a.width + out)
                    )
                    points = [(edge, y), (x, y), (x, end_y), (edge, end_y)]
                elif distance == -1:  # All the arrows back to one box share a line.
                    x = a.x - 2.6 * lane
                    points = [(a.x, y), (x, y), (x, end_y), (b.x + b.width, end_y)]
                elif distance == 1:
                    points = [(a.x + a.width, y), (b.x - 1.6 * lane, end_y), (b.x, end_y)]
                else:
                    edge = a.x + a.width
                    x = edge + (_MOST_LANES + 1) * lane
                    down = b.centre[0] if b.y < 2 * self._graphics.em else b.x + b.width + 3 * lane
                    last = (
                        [(down, b.y)]
                        if down == b.centre[0]
                        else [(down, end_y), (b.x + b.width, end_y)]
                    )
                    points = [(edge, y), (x, y), (x, 0), (down, 0), *last]
                arrows.append(Arrow(source.model, target.model, points))
        return arrows


def _columns(boxes: list[ObjectBox]) -> list[list[ObjectBox]]:
    """Go down the arrows from the sketch. A list stays in the column of the box that holds it."""
    by_key, columns = {box.key: box for box in boxes}, list[list[ObjectBox]](([], [], []))

    def visit(key: object, column: int) -> None:
        if key in by_key and by_key[key].kind is not Kind.CLASS:
            box = by_key.pop(key)
            column = {Kind.CONTAINER: column, Kind.SKETCH: 0, Kind.MODULE: 0}.get(box.kind, 1)
            columns[column].append(box)
            for field in box.fields:
                visit(field.target, column)

    def visit_class(key: object) -> None:
        """A class comes after the classes that extend it."""
        box = by_key.pop(key)
        heirs = [other.key for other in by_key.values() if other.up == key]
        for heir in sorted(heirs, key=first_use):
            visit_class(heir)
        columns[2].append(box)
        for field in box.fields:
            visit(field.target, 2)

    def first_use(key: object) -> int:
        below = {key}
        for _ in boxes:
            below |= {box.key for box in boxes if box.up in below}
        return next((n for n, box in enumerate(columns[1]) if box.key in below), len(boxes))

    for box in boxes:
        if box.kind is not Kind.CONTAINER:
            visit(box.key, 0)
    for key in sorted(
        (b.key for b in boxes if b.kind is Kind.CLASS and b.up is None), key=first_use
    ):
        visit_class(key)
    return columns


def _shared_out(room: float, wanted: list[float]) -> list[float]:
    """Give each column the width that it wants. If there is too little, the widest give way."""
    most = max(wanted, default=0)
    while sum(min(width, most) for width in wanted) > room and most > 1:
        most -= 3
    spare = (room - sum(min(width, most) for width in wanted)) / max(1, len(wanted))
    return [min(width, most) + min(spare, 0.1 * width) for width in wanted]


def _shown(box: ObjectBox, most_values: int) -> list[Field]:
    """Return a box's arrows, what has changed, and its first few other fields."""
    quiet = [f for f in box.fields if f.target is None and not f.is_changed]
    hidden = quiet[most_values:] if len(quiet) > most_values + 1 else []
    shown = [field for field in box.fields if not any(field is one for one in hidden)]
    return [*shown, Field("", f"… {len(hidden)} more")] if hidden else shown


def _pieces(field: Field) -> list[Piece]:
    if not field.name:
        return [(field.text or " ", GREY if field.text.startswith("…") else GREEN)]
    return [(f"{field.name} = " if field.text else field.name, TEXT), (field.text, GREEN)]
