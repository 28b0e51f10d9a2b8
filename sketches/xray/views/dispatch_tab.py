"""The Dispatch tab: an event's call tree, over what it changed."""

from __future__ import annotations

import functools
from collections.abc import Callable

from sketches.widgets.paint import Box
from sketches.xray.model.call_tree import RAISED, Call, walk
from sketches.xray.model.journal import Record
from sketches.xray.model.tracer import DEEPEST
from sketches.xray.views import layout
from sketches.xray.views.call_rows import call_pieces, change_rows
from sketches.xray.views.graphics import PanelGraphics
from sketches.xray.views.list_view import ListView
from sketches.xray.views.rows import Row, heading
from sketches.xray.views.selection import Selection


class DispatchTab:
    """Two cards, one over the other. A short tree leaves more room for the lower one."""

    def __init__(
        self, graphics: PanelGraphics, selection: Selection, on_pick: Callable[[Call], None]
    ) -> None:
        self.tree = TreeView(graphics, selection, on_pick)
        self.details = ListView(graphics)
        self.cards = (self.tree.card, self.details)
        self._graphics, self._selection = graphics, selection
        self._shown: object = None

    def draw(self, area: Box) -> None:
        """Draw both cards."""
        record = self._selection.record
        is_short = len(list(walk(record.calls))) + 3 < self.tree.card.capacity(area) * 0.42
        height = (0.42 if is_short else 0.62) * area.height
        upper, lower = layout.split_down(area, height, self._graphics.em)
        if self._graphics.needs_drawing(self, upper):
            self._graphics.wipe(area)
        self.tree.draw(upper)
        if self._shown is not record:
            self._shown, self.details.top = record, 0
        self.details.draw(change_rows(record), lower)


class TreeView:
    """A click picks a call and opens it."""

    def __init__(
        self, graphics: PanelGraphics, selection: Selection, on_pick: Callable[[Call], None]
    ) -> None:
        self._on_pick = on_pick
        self.card = ListView(graphics)
        self._selection = selection
        self._record: Record | None = None
        self._is_open: dict[Call, bool] = {}  # As the user has set it.
        self._open_levels = 1

    def draw(self, box: Box) -> None:
        """Draw the tree."""
        if self._selection.record is not self._record:
            self._record, self._is_open, self.card.top = self._selection.record, {}, 0
        if not self._is_open:  # After a click, the rows must hold still.
            self._open_levels = self._levels_that_fit(box)
        self.card.draw(self._rows(), box)

    def _levels_that_fit(self, box: Box) -> int:
        """Return how many levels to open. At least three show, as overrides are often there."""
        depths = sorted(depth for depth, _ in walk(self._selection.record.calls))
        left_out = depths[self.card.capacity(box) - 1 :]
        return max(2, left_out[0] - 1) if left_out else DEEPEST

    def _rows(self) -> list[Row]:
        rows = [heading(self._selection.record.title)]
        for depth, call in walk(self._selection.record.calls, self._shows_inside):
            is_open = self._shows_inside(call, depth)
            pieces = call_pieces(call, depth, has_more=bool(call.children) and not is_open)
            rows.append(
                Row(pieces, functools.partial(self._click, call), call is self._selection.call)
            )
        return rows

    def _shows_inside(self, call: Call, depth: int) -> bool:
        return self._is_open.get(call, depth < self._open_levels or call.result == RAISED)

    def _click(self, call: Call) -> None:
        self._is_open[call] = True
        self._selection.pick_call(call)
        self._on_pick(call)
