"""The Classes tab: a live diagram, over the call tree from which a call is picked to light it."""

from __future__ import annotations

import time

from sketches.widgets.paint import Box
from sketches.xray.model.class_tree import Node, class_tree
from sketches.xray.views import layout
from sketches.xray.views.class_diagram import ClassDiagram
from sketches.xray.views.ink import Ink
from sketches.xray.views.picks import Picks
from sketches.xray.views.tree_view import TreeView


class ClassesTab:
    """The diagram takes the height that it needs, up to most of the tab."""

    def __init__(self, ink: Ink, picks: Picks, tree: TreeView) -> None:
        self.diagram = ClassDiagram(ink)
        self.nodes: list[Node] = []
        self.cards = (self.diagram, tree.card)
        self._ink, self._picks, self._tree = ink, picks, tree
        self._found_for: object = None

    def draw(self, area: Box) -> None:
        """Draw the diagram and the tree."""
        picks, call = self._picks, self._picks.call
        moment = (int(time.monotonic()), picks.record, call)
        if moment != self._found_for:
            self._found_for, also = moment, call.receiver_class if call else None
            self.nodes = class_tree(picks.journal.take_census(), also)
        height = min(self.diagram.height_for(self.nodes), 0.64 * area.height)
        upper, lower = layout.split_down(area, height, self._ink.em)
        if self._ink.needs_drawing(self, upper):
            self._ink.wipe(area)
        self.diagram.draw(self.nodes, type(picks.journal.sketch), call, upper)
        self._tree.draw(lower)
