"""The panel's Dispatch tab: a call tree, over the source of the picked call."""

from __future__ import annotations

import inspect
import textwrap
from pathlib import Path
from types import CodeType
from typing import TYPE_CHECKING

from sketches.widgets.paint import Box
from sketches.xray.call_tree import RAISED, Call, walk
from sketches.xray.list_view import BLUE, GREEN, GREY, PURPLE, RED, ROW_HEIGHT, TEXT, ListView, Row
from sketches.xray.probe import Probe, Record
from sketches.xray.tracer import DEEPEST

if TYPE_CHECKING:
    import py5


class DispatchTab:
    """Follows the newest record, until the user goes back to an earlier one."""

    def __init__(self, processing: py5.Sketch, probe: Probe, box: Box) -> None:
        split = int(box.height * 0.62) // ROW_HEIGHT * ROW_HEIGHT + 8
        self.tree = ListView(processing, box._replace(height=split))
        below = Box(box.x, box.y + split + 8, box.width, box.height - split - 8)
        self.source = ListView(processing, below)
        self.views = (self.tree, self.source)
        self.picked: Call | None = None
        self._probe = probe
        self._newest: Record | None = None
        self._record = Record("Nothing has been called yet.")
        self._is_open: dict[Call, bool] = {}
        self._depth = 0
        self._source: list[Row] = []

    def go(self, steps: int) -> None:
        """Show an earlier record (-1) or a later one (+1)."""
        records = list(self._probe.records)
        if self._record in records:
            index = records.index(self._record) + steps
            self._show(records[max(0, min(index, len(records) - 1))])

    def mouse_pressed(self) -> None:
        """Pick a call and open it. A second click on it closes it."""
        call = self.tree.subject_under_mouse()
        if isinstance(call, Call):
            is_open = any(row.subject in call.children for row in self.tree.rows)
            self._is_open[call] = not (is_open and call is self.picked)
            self.picked, self._source, self.source.top = call, _source_rows(call.code), 0

    def draw(self) -> None:
        """Draw the tree and the source."""
        if self._probe.records and self._probe.records[-1] is not self._newest:
            self._newest = self._probe.records[-1]
            self._show(self._newest)
        calls = self._record.calls
        if self.picked is None:  # Open as many levels as fit. After a pick, rows must hold still.
            depths = sorted(depth for depth, _ in walk(calls))[self.tree.capacity - 1 :]
            self._depth = max(1, depths[0] - 1) if depths else DEEPEST
        rows = [self._row(call, depth) for depth, call in walk(calls, self._shows_inside)]
        self.tree.draw([Row(((self._record.title, GREY),)), *rows])
        hint = [Row((("Pick a call to see its source.", GREY),))]
        self.source.draw(self._source if self.picked else hint)

    def _show(self, record: Record) -> None:
        self._record, self._is_open, self.picked, self.tree.top = record, {}, None, 0

    def _shows_inside(self, call: Call, depth: int) -> bool:
        return self._is_open.get(call, depth < self._depth)

    def _row(self, call: Call, depth: int) -> Row:
        owner, dot, method = call.name.rpartition(".")
        has_more = call.children and not self._shows_inside(call, depth)
        colour = RED if call.answer in ("False", RAISED) else GREEN
        pieces = (
            ("   " * depth, GREY),
            (owner + dot, BLUE),
            (method, TEXT),
            (" [+]" if has_more else "", GREY),
            (" super" if call.is_super else "", PURPLE),
            (f" → {call.answer}" if call.answer else "", colour),
            (f" \N{MULTIPLICATION SIGN}{call.count}" if call.count > 1 else "", PURPLE),
            (f"  {call.receiver}", GREY),
        )
        return Row(pieces, call, call is self.picked)


def _source_rows(code: CodeType) -> list[Row]:
    try:
        lines, first = inspect.getsourcelines(code)
    except OSError:
        return [Row((("Its source is not in a file.", GREY),))]
    rows = [Row(((f"{Path(code.co_filename).name}: {code.co_qualname}", BLUE),))]
    for number, line in enumerate(textwrap.dedent("".join(lines)).splitlines(), first):
        is_remark = line.lstrip().startswith(("#", '"""'))
        rows.append(
            Row(((f"{number:3} ", GREY), (line.expandtabs(4), GREEN if is_remark else TEXT)))
        )
    return rows
