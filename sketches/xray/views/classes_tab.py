"""The Classes tab: a live diagram, over the call tree from which a call is picked to light it."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable

from sketches.widgets.paint import Box
from sketches.xray.model.call_tree import Call
from sketches.xray.model.class_tree import Node, class_tree
from sketches.xray.model.inspector import class_chain, parents_of
from sketches.xray.model.scope import is_py5s
from sketches.xray.views import layout
from sketches.xray.views.dispatch_tab import TreeView
from sketches.xray.views.graphics import (
    AMBER,
    BLUE,
    CARD,
    GREEN,
    GREY,
    MIST,
    PURPLE,
    SHADE,
    SMALL,
    TEXT,
    YELLOW,
    Font,
    PanelGraphics,
    grown,
)
from sketches.xray.views.list_view import draw_scroll_bar
from sketches.xray.views.selection import Selection

_ROW_HEIGHT = 1.65
_INDENT = 1.7
_NAME = Font("bold")
_PATH = 0xFFD97706


class ClassesTab:
    """The diagram takes the height that it needs, up to most of the tab."""

    def __init__(self, graphics: PanelGraphics, selection: Selection, tree: TreeView) -> None:
        self.diagram = ClassDiagram(graphics, selection.pick_class)
        self.nodes: list[Node] = []
        self.cards = (self.diagram, tree.card)
        self._graphics, self._selection, self._tree = graphics, selection, tree
        self._found_for: object = None

    def draw(self, area: Box) -> None:
        """Draw the diagram and the tree."""
        selection, call = self._selection, self._selection.call
        moment = (int(time.monotonic()), selection.record, call)
        if moment != self._found_for:
            self._found_for, also = moment, call.receiver_class if call else None
            self.nodes = class_tree(selection.journal.take_census(), also)
        height = min(self.diagram.height_for(self.nodes), 0.64 * area.height)
        upper, lower = layout.split_down(area, height, self._graphics.em)
        if self._graphics.needs_drawing(self, upper):
            self._graphics.wipe(area)
        self.diagram.draw(self.nodes, type(selection.journal.sketch), call, upper)
        self._tree.draw(lower)


class ClassDiagram:
    """One class a row, indented under its parent."""

    def __init__(self, graphics: PanelGraphics, on_pick: Callable[[type], None]) -> None:
        self.places: dict[type, Box] = {}
        self.overflows = False
        self._on_pick = on_pick
        self.box = Box(0, 0, 1, 1)
        self.top = 0
        self.lit: list[type] = []  # From the object's class up to the owner of the method.
        self._graphics = graphics
        self._call: Call | None = None

    def height_for(self, nodes: list[Node]) -> float:
        """Return the height that shows every class."""
        return (len(nodes) * _ROW_HEIGHT + 0.7) * self._graphics.em

    def mouse_pressed(self) -> None:
        """Pick the class under the mouse."""
        processing = self._graphics.processing
        for owner, place in self.places.items():
            if place.is_under_mouse(processing) and self.box.is_under_mouse(processing):
                self._on_pick(owner)

    def draw(self, nodes: list[Node], sketch_class: type, call: Call | None, box: Box) -> None:
        """Draw the tree, with the path of a call lit."""
        graphics, self.box, self.lit = self._graphics, box, _path_of(call)
        capacity = max(1, int((box.height / graphics.em - 0.6) / _ROW_HEIGHT))
        if call is not self._call and self.lit:
            lowest = [node.owner for node in nodes].index(self.lit[0])
            self.top = min(lowest, max(self.top, lowest - capacity + 1))
        self._call, self.top = call, max(0, min(self.top, len(nodes) - capacity))
        if not graphics.needs_drawing(self, (nodes, call, box, self.top)):
            return
        graphics.wipe(box)
        graphics.box(box, CARD)
        self.places = places = {n.owner: self._place(n, row) for row, n in enumerate(nodes)}
        self.overflows = len(nodes) > capacity
        in_view = grown(box, 0, -0.3 * graphics.em)._replace(
            height=capacity * _ROW_HEIGHT * graphics.em
        )
        graphics.processing.clip(*in_view)  # Arrows go on to classes that are out of view.
        for node in sorted(nodes, key=lambda node: node.owner in self.lit[:-1]):
            if node.parent is not None:
                self._draw_parent_arrow(places[node.owner], places[node.parent], node.owner)
            for other in parents_of(node.owner)[1:]:
                self._draw_other_parent_arrow(places[node.owner], places[other], places.values())
        self._draw_processing_arrow(
            [places[n.owner] for n in nodes if n.has_processing], places[sketch_class]
        )
        for node in nodes[self.top : self.top + capacity]:
            self._draw_class(node, places[node.owner], is_the_sketchs=node.owner is sketch_class)
        graphics.processing.no_clip()
        draw_scroll_bar(graphics, box, self.top, capacity, len(nodes))

    def _place(self, node: Node, row: int) -> Box:
        em = self._graphics.em
        x = self.box.x + (0.6 + _INDENT * node.depth) * em
        y = self.box.y + (0.5 + _ROW_HEIGHT * (row - self.top)) * em
        return Box(
            round(x),
            round(y),
            round(self._graphics.width(_title(node), _NAME) + em),
            round(1.3 * em),
        )

    def _draw_parent_arrow(self, child: Box, parent: Box, owner: type) -> None:
        """Draw UML's line with a hollow head, which reads "is a"."""
        processing, em = self._graphics.processing, self._graphics.em
        is_lit = owner in self.lit[:-1]
        x, tip, y = parent.x + 0.7 * em, parent.y + parent.height, child.centre[1]
        processing.stroke(_PATH if is_lit else MIST)
        processing.stroke_weight(em / (5 if is_lit else 11))
        processing.line(child.x, y, x, y)
        processing.line(x, y, x, tip + 0.5 * em)
        processing.fill(AMBER if is_lit else CARD)
        processing.triangle(
            x, tip + 1, x - 0.3 * em, tip + 0.55 * em, x + 0.3 * em, tip + 0.55 * em
        )

    def _draw_other_parent_arrow(self, child: Box, parent: Box, places: Iterable[Box]) -> None:
        """Draw the same to a second parent, such as an interface, round the right of the boxes."""
        processing, em = self._graphics.processing, self._graphics.em
        top, bottom = sorted((child.y, parent.y))
        x = max(box.x + box.width for box in places if top <= box.y <= bottom) + 1.1 * em
        start, end = child.centre[1] + 0.3 * em, parent.centre[1] + 0.3 * em
        tip = parent.x + parent.width + 1
        processing.stroke(PURPLE)
        processing.stroke_weight(em / 11)
        processing.line(child.x + child.width, start, x, start)
        processing.line(x, start, x, end)
        processing.line(x, end, tip, end)
        processing.fill(CARD)
        back = tip + 0.55 * em
        processing.triangle(tip, end, back, end - 0.3 * em, back, end + 0.3 * em)

    def _draw_processing_arrow(self, holders: list[Box], sketch: Box) -> None:
        """Draw a line from each holder to the right edge. They join, and end at the sketch."""
        if not holders:
            return
        graphics, processing, em = self._graphics, self._graphics.processing, self._graphics.em
        edge = self.box.x + self.box.width - em
        tip, target = sketch.x + sketch.width + 2, sketch.centre[1]
        processing.stroke(GREEN)
        processing.stroke_weight(em / 10)
        for holder in holders:
            processing.line(holder.x + holder.width, holder.centre[1], edge, holder.centre[1])
            processing.line(edge, holder.centre[1], edge, target)
        processing.line(edge, target, tip + 0.3 * em, target)
        processing.fill(GREEN)
        processing.triangle(
            tip, target, tip + 0.6 * em, target - 0.3 * em, tip + 0.6 * em, target + 0.3 * em
        )
        for place, text in [(sketch, "the one sketch"), *((h, "processing") for h in holders)]:
            width = graphics.width(text, SMALL) + 0.6 * em
            label = place._replace(x=edge - 0.6 * em - width, width=width)
            graphics.box(label, CARD)
            graphics.label(text, label, SMALL, GREEN)

    def _draw_class(self, node: Node, place: Box, *, is_the_sketchs: bool) -> None:
        graphics, call = self._graphics, self._call
        if node.owner in self.lit:
            graphics.box(
                place, AMBER if node.owner is self.lit[-1] else YELLOW, _PATH, round_by=0.25
            )
        else:
            graphics.box(place, SHADE, GREEN if is_the_sketchs else MIST, round_by=0.25)
        graphics.label(_title(node), place, _NAME, BLUE if node.instances else TEXT)
        if call is not None and node.owner in self.lit:
            is_owner, note = node.owner is self.lit[-1], _note(call, node.owner)
            x = place.x + place.width + 0.8 * graphics.em
            is_crowded = node.has_processing or is_the_sketchs
            room = self.box.x + self.box.width - x - (8.6 if is_crowded else 1.4) * graphics.em
            width = min(room, graphics.width(note, _NAME) + 0.6 * graphics.em)
            graphics.box(place._replace(x=x, width=width), CARD)
            graphics.label(
                note, place._replace(x=x, width=width), _NAME, _PATH if is_owner else GREY
            )


def _title(node: Node) -> str:
    name = f"py5.{node.owner.__name__}" if is_py5s(node.owner) else node.owner.__name__
    return f"{name}  \N{MULTIPLICATION SIGN}{node.instances}" if node.instances else name


def _note(call: Call, owner: type) -> str:
    method = call.code.co_name
    if owner is call.owner:
        return f"this {method} ran"
    return "goes on with super()" if method in vars(owner) else f"has no {method}"


def _path_of(call: Call | None) -> list[type]:
    """Return the classes in which Python looked for a method, until it found it."""
    if call is None or call.owner is None or call.receiver_class is None:
        return []
    order = class_chain(call.receiver_class)
    return order[: order.index(call.owner) + 1] if call.owner in order else []
