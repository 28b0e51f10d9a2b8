"""The Dispatch tab: an event's call tree, over what it changed or over a picked call's source."""

from __future__ import annotations

from sketches.widgets.paint import Box
from sketches.xray.model.call_tree import walk
from sketches.xray.views import layout
from sketches.xray.views.call_rows import change_rows
from sketches.xray.views.ink import Ink
from sketches.xray.views.list_view import ListView
from sketches.xray.views.picks import Picks
from sketches.xray.views.source_rows import source_rows
from sketches.xray.views.tree_view import TreeView


class DispatchTab:
    """Two cards, one over the other. A short tree leaves more room for the lower one."""

    def __init__(self, ink: Ink, picks: Picks) -> None:
        self.tree = TreeView(ink, picks)
        self.details = ListView(ink)
        self.cards = (self.tree.card, self.details)
        self._ink, self._picks = ink, picks
        self._shown: object = None

    def draw(self, area: Box) -> None:
        """Draw both cards."""
        call, record = self._picks.call, self._picks.record
        is_short = len(list(walk(record.calls))) + 3 < self.tree.card.capacity(area) * 0.42
        height = (0.42 if is_short else 0.62) * area.height
        upper, lower = layout.split_down(area, height, self._ink.em)
        if self._ink.needs_drawing(self, upper):
            self._ink.wipe(area)
        self.tree.draw(upper)
        if self._shown is not (call or record):
            self._shown, self.details.top = call or record, 0
        self.details.draw(source_rows(call.code, call.line) if call else change_rows(record), lower)
