"""The call tree of the picked record, on a card."""

from __future__ import annotations

import functools

from sketches.widgets.paint import Box
from sketches.xray.model.call_tree import RAISED, Call, walk
from sketches.xray.model.records import Record
from sketches.xray.model.tracer import DEEPEST
from sketches.xray.views.call_rows import call_pieces
from sketches.xray.views.ink import Ink
from sketches.xray.views.list_view import ListView
from sketches.xray.views.picks import Picks
from sketches.xray.views.rows import Row, heading


class TreeView:
    """A click picks a call and opens it. A second click closes it."""

    def __init__(self, ink: Ink, picks: Picks) -> None:
        self.card = ListView(ink)
        self._picks = picks
        self._record: Record | None = None
        self._is_open: dict[Call, bool] = {}  # As the user has set it.
        self._open_levels = 1

    def draw(self, box: Box) -> None:
        """Draw the tree."""
        if self._picks.record is not self._record:
            self._record, self._is_open, self.card.top = self._picks.record, {}, 0
        if not self._is_open:  # After a click, the rows must hold still.
            self._open_levels = self._levels_that_fit(box)
        self.card.draw(self._rows(), box)

    def _levels_that_fit(self, box: Box) -> int:
        """Return how many levels to open. At least three show, as overrides are often there."""
        depths = sorted(depth for depth, _ in walk(self._picks.record.calls))
        left_out = depths[self.card.capacity(box) - 1 :]
        return max(2, left_out[0] - 1) if left_out else DEEPEST

    def _rows(self) -> list[Row]:
        rows = [heading(self._picks.record.title)]
        for depth, call in walk(self._picks.record.calls, self._shows_inside):
            is_open = self._shows_inside(call, depth)
            pieces = call_pieces(call, depth, has_more=bool(call.children) and not is_open)
            rows.append(Row(pieces, functools.partial(self._click, call), call is self._picks.call))
        return rows

    def _shows_inside(self, call: Call, depth: int) -> bool:
        return self._is_open.get(call, depth < self._open_levels or call.result == RAISED)

    def _click(self, call: Call) -> None:
        self._is_open[call] = call is not self._picks.call
        self._picks.pick_call(call if self._is_open[call] else None)
