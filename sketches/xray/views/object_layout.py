"""Place the boxes of the Objects tab in two columns, with every arrow in the gap between them.

So no arrow can cross a box. The arrows to one box share a lane, and meet at one head.
"""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from sketches.widgets.paint import Box
from sketches.xray.model.object_graph import Field, Kind, ObjectBox
from sketches.xray.views.graphics import GREEN, TEXT, Font, PanelGraphics
from sketches.xray.views.rows import Piece, Row, wrap

FONT = Font("code", 0.8)
_LINE = 1.08  # In ems, as are the others.
_PADDING = 0.35
_LANE = 0.36
_BESIDE_LANES = 0.75
_LEFT_SHARE = 0.44
_MOST_LEAD = 12  # In lines. If the right column is longer by more, an object goes on the left.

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


class Arrow(NamedTuple):
    """All the arrows to one box. Each goes across to the lane, along it, and across to the tip."""

    target: ObjectBox
    starts: list[Point]
    lane: float
    tip: Point


class ObjectLayout:
    """Objects are on the right. The sketch, lists, modules and classes are on the left."""

    def __init__(self, graphics: PanelGraphics, boxes: list[ObjectBox], width: float) -> None:
        self._graphics, self.em = graphics, graphics.em
        self._line = 2 * round(_LINE * graphics.em / 2)
        self._starts: dict[object, list[Point]] = defaultdict(list)
        targets = {field.target for box in boxes for field in box.fields} - {None}
        gap = (2 * _BESIDE_LANES + _LANE * min(len(targets), 14)) * graphics.em
        self._left = round((width - gap) * _LEFT_SHARE)
        self._right = round(self._left + gap)
        self.placed: list[Placed] = []
        # The columns are out of step, or two lines at one height would look like one arrow.
        bottoms = {False: 0.0, True: self._line / 4}
        is_all_left = not any(box.kind is Kind.OBJECT for box in boxes)
        for box in boxes:
            is_right = box.kind in (Kind.OBJECT, Kind.CROWD)
            is_right &= bottoms[True] < bottoms[False] + _MOST_LEAD * self._line
            is_right |= is_all_left and box.kind is Kind.CONTAINER
            x, across = (self._right, width - self._right) if is_right else (0, self._left)
            placed = self._place(box, Box(x, round(bottoms[is_right]), across, 0), is_right)
            bottoms[is_right] += placed.box.height - 3 + self._line / 2
            self.placed.append(placed)
        self.height = max(bottoms.values())
        self.arrows = self._route()

    def _place(self, model: ObjectBox, box: Box, is_right: bool) -> Placed:
        padding = _PADDING * self._graphics.em
        left, room = box.x + padding, box.width - 2 * padding
        title = self._cells([(model.title, TEXT)], Box(left, box.y + 1, room, self._line))
        cells: list[Cell] = []
        x, y = left, title[-1].box.y + self._line
        for field in sorted(model.fields, key=lambda field: field.target is None):
            pieces = _pieces(field)
            # Widths go in steps, so that the fields hold still while their numbers change.
            step = room / max(1, round(room / (5 * self._graphics.em)))
            wanted = self._width("".join(text for text, _ in pieces) + "  ")
            width = room if field.target else min(room, (wanted // step + 1) * step)
            if x > left and x + width > left + room + 1:
                x, y = left, y + self._line
            lines = self._cells(pieces, Box(x, y, width, self._line), field.is_changed)
            if field.target is not None:
                if not is_right:  # The name stands next to its arrow.
                    lines = [self._flush_right(line) for line in lines]
                edge = box.x if is_right else box.x + box.width
                self._starts[field.target].append((edge, lines[0].box.centre[1]))
            cells += lines
            x, y = x + width, lines[-1].box.y
        bottom = (cells or title)[-1].box.y + self._line + 2
        return Placed(model, box._replace(height=bottom - box.y), title, cells)

    def _cells(self, pieces: list[Piece], box: Box, is_changed: bool = False) -> list[Cell]:
        lines = wrap(Row(tuple(pieces), hang=1), box.width, self._width)
        return [
            Cell(line, box._replace(y=box.y + number * self._line), is_changed)
            for number, line in enumerate(lines)
        ]

    def _flush_right(self, cell: Cell) -> Cell:
        width = self._width("".join(text for text, _ in cell.pieces) + " ")
        spare = max(0, cell.box.width - width)
        box = cell.box._replace(x=cell.box.x + spare, width=cell.box.width - spare)
        return cell._replace(box=box)

    def _width(self, text: str) -> float:
        return self._graphics.code_width(text, FONT)

    def _route(self) -> list[Arrow]:
        """Give each target a lane, in an order in which those from one list do not cross."""

        def order(target: Placed) -> tuple[bool, bool, float]:
            is_upward = (
                target.box.y < min(y for _, y in self._starts[target.model.key]) - self._line
            )
            return target.box.x > 0, is_upward, target.box.y if is_upward else -target.box.y

        targets = sorted(
            (placed for placed in self.placed if placed.model.key in self._starts), key=order
        )
        targets.sort(key=lambda placed: placed.model.kind is not Kind.SKETCH)
        beside = _BESIDE_LANES * self._graphics.em
        pitch = (self._right - self._left - 2 * beside) / max(1, len(targets))
        arrows = []
        for number, (model, box, title, _) in enumerate(targets):
            tip = (box.x if box.x > 0 else box.width, title[0].box.centre[1])
            lane = round(self._left + beside + (number + 0.5) * pitch)
            arrows.append(Arrow(model, self._starts[model.key], lane, tip))
        return arrows


def _pieces(field: Field) -> list[Piece]:
    name = f"{field.name} " if field.name and field.text else field.name
    if not (name or field.text):
        name = " "  # An empty field still takes a row.
    return [(name, TEXT), (field.text, GREEN)]
