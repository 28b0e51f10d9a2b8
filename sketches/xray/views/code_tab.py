"""The Code tab: the sketch's file with its running lines lit, or one line of a recording."""

from __future__ import annotations

import difflib
import functools
import inspect
import linecache
import os
import sys
import time
from pathlib import Path
from types import CodeType

from sketches.explain.exceptions import summary
from sketches.live.diagnostics import Diagnostic
from sketches.runtime import internals, paths
from sketches.widgets.paint import Box
from sketches.xray.model.probe import Probe
from sketches.xray.model.recording import MOST_LINES, Moment
from sketches.xray.stepper import Stepper
from sketches.xray.views import layout, moment_rows
from sketches.xray.views.graphics import BLUE, GREEN, PALE, RED, TEXT, YELLOW, PanelGraphics
from sketches.xray.views.list_view import ListView
from sketches.xray.views.rows import Row, heading, remark
from sketches.xray.views.selection import Selection
from sketches.xray.views.source_rows import source_rows

_LIT_SECONDS = 0.9
_BELOW_THE_CODE = 0.45  # The share of the room for the effects, the calls and the variables.


class CodeTab:
    """A `problem` is shown above the code, until it is mended or clicked."""

    def __init__(
        self, graphics: PanelGraphics, selection: Selection, stepper: Stepper, probe: Probe
    ) -> None:
        self.problem: Diagnostic | None = None
        self.notice, self.title, self.effects = (ListView(graphics) for _ in range(3))
        self.source, self.calls, self.facts = (ListView(graphics) for _ in range(3))
        self.cards: tuple[ListView, ...] = (self.source,)
        self.file = ""  # The one that is shown while the sketch runs.
        self._graphics, self._selection = graphics, selection
        self._stepper, self._probe = stepper, probe
        self._scrolled_for: object = None
        self._others: tuple[int, list[str]] = (0, [])  # For so many modules, the sketch's files.
        self._before = {file: linecache.getlines(file) for file in self._files()}
        self._saved = range(0)  # The indexes of the lines of `file` that the last save changed.

    def show_the_save(self) -> None:
        """Go to the lines that have just been changed."""
        before, self._before = self._before, {f: linecache.getlines(f) for f in self._files()}
        for file, lines in self._before.items():
            edits = difflib.SequenceMatcher(None, before.get(file, lines), lines).get_opcodes()
            for _, _, _, first, end in (edit for edit in edits[::-1] if edit[0] != "equal"):
                self.file, self._saved, self._scrolled_for = file, range(first, end), None

    def draw(self, area: Box) -> None:
        """Draw the cards that have something to show."""
        em, moment, whole = self._graphics.em, self._stepper.moment, area
        shown: dict[ListView, tuple[list[Row], Box]] = {}
        if self.problem is not None:
            rows = self._notice_rows(self.problem)
            height = min(self.notice.height_for(rows, area), 0.27 * area.height)
            box, area = layout.split_down(area, height, em)
            shown[self.notice] = rows, box
        box, area = layout.split_down(area, self.title.height_for([heading("")], area), em / 3)
        if moment is None:
            shown[self.source] = self._live_rows(area), area
            shown[self.title] = [self._live_title()], box
        else:
            shown[self.title] = [self._title_of(moment)], box
            area, lower = layout.split_down(area, (1 - _BELOW_THE_CODE) * area.height, em / 3)
            shown[self.source] = self._recorded_rows(moment, area), area
            shown |= self._below_the_code(moment, lower)
        self.cards = (self.source, *(card for card in shown if card is not self.source))
        if self._graphics.needs_drawing(self, [box for _, box in shown.values()]):
            self._graphics.wipe(whole)
            self._graphics.forget(*shown)
        for card, (rows, box) in shown.items():
            card.draw(rows, box)

    def _notice_rows(self, problem: Diagnostic) -> list[Row]:
        text = problem.explanation.replace(f"{self._probe.program.folder}{os.sep}", "")
        if text.startswith("Traceback") and problem.error and self._stepper.moment:
            text = summary(problem.error)  # The calls are shown below.
        rows = [
            remark(line, GREEN if line.startswith("Fix:") else RED) for line in text.splitlines()
        ]
        return [row._replace(on_click=lambda: setattr(self, "problem", None)) for row in rows]

    # While the sketch runs.

    def _hooks(self) -> dict[str, CodeType]:
        hooks = {name: self._probe.program.hook(name) for name in internals.hook_arguments()}
        found = {
            n: getattr(inspect.unwrap(hook), "__code__", None) for n, hook in hooks.items() if hook
        }
        return {name: code for name, code in found.items() if code and self._probe.is_written(name)}

    def _files(self) -> list[str]:
        """Return the file that has `draw`, and then the sketch's other files."""
        hooks, module = self._hooks(), self._probe.program.module
        codes = sorted(hooks.values(), key=lambda code: code is not hooks.get("draw"))
        scope, files = self._selection.journal.scope, [code.co_filename for code in codes]
        if self._others[0] != len(sys.modules):
            home = str(self._probe.program.folder)
            own = (
                m
                for name, m in sys.modules.copy().items()
                if name != "__main__" and scope.has_module(name)
            )
            self._others = (
                len(sys.modules),
                sorted(f for f in map(paths.file_of, own) if f.startswith(home)),
            )
        files += [*([str(module.__file__)] if module else []), *self._others[1]]
        files += [file for file, _ in tuple(self._lit)]
        return [file for file in dict.fromkeys(files) if linecache.getlines(file)] or [""]

    @property
    def _lit(self) -> dict[tuple[str, int], float]:
        return self._selection.journal.lit

    def _live_title(self) -> Row:
        files = self._files()
        following = (
            files[(files.index(self.file) + 1) % len(files)] if self.file in files else files[0]
        )
        more = "    Click for the next file" if files[1:] else ""
        pieces = (
            (Path(self.file).name or "The sketch's source is not in a file.", BLUE),
            (more, TEXT),
        )
        return Row(
            pieces, lambda: vars(self).update(file=following, _saved=range(0)), is_heading=True
        )

    def _live_rows(self, box: Box) -> list[Row]:
        file = self.file = self._probe.lit_file = self.file or self._files()[0]
        rows = list(source_rows("".join(linecache.getlines(file))))
        since = time.monotonic() - _LIT_SECONDS - self._probe.lighting_gap
        for number, row in enumerate(rows, 1):
            if ran_at := self._lit.get((file, number)):
                rows[number - 1] = row._replace(shade=YELLOW if ran_at > since else PALE)
        hooks = {n: c for n, c in self._hooks().items() if c.co_filename == file}
        for name, code in hooks.items():
            count = self._probe.counts[name]
            words = f"  called {'once' if count == 1 else f'{count:,} times'}"
            for index, row in enumerate(
                rows[code.co_firstlineno - 1 :][:3], code.co_firstlineno - 1
            ):
                if f"def {name}(" in row.text:
                    rows[index] = row._replace(pieces=(*row.pieces, (words, RED)))
        record = self._selection.record
        if hooks and self._scrolled_for != (file, record, box):
            ran = [call.code for call in record.calls[:1] if call.code in hooks.values()]
            is_the_start = not ran or ran[0].co_name in ("settings", "setup")
            code = hooks.get("draw", next(iter(hooks.values()))) if is_the_start else ran[0]
            if self._scrolled_for is None or is_the_start:
                first = min(code.co_firstlineno for code in hooks.values())
                self.source.top = self.source.line_count(rows[: max(0, first - 2)], box)
            self.source.bring_into_view(rows, box, _lines_of(code))
        if self._scrolled_for is None and self._saved.start:
            self.source.bring_into_view(
                rows, box, range(self._saved.start - 1, self._saved.stop + 2)
            )
        for index in self._saved[: max(0, len(rows) - self._saved.start)]:
            rows[index] = rows[index]._replace(pieces=(*rows[index].pieces, ("  just saved", RED)))
        self._scrolled_for = (file, record, box)
        return rows

    # At a line of a recording.

    def _title_of(self, moment: Moment) -> Row:
        record = self._selection.record
        count, place = len(record.recording.moments), (self._stepper.number or 0) + 1
        cut = f", cut at {MOST_LINES:,} lines" if record.recording.is_cut else ""
        pieces = [(Path(moment.code.co_filename).name, BLUE), (f"  {place} of {count}", TEXT)]
        return Row((*pieces, (cut, RED), (f"  {record.title}", TEXT)), is_heading=True)

    def _recorded_rows(self, moment: Moment, box: Box) -> list[Row]:
        lines = self._selection.record.recording.sources[moment.code.co_filename]
        rows = list(source_rows("".join(lines)))
        for index in range(len(rows))[moment.line - 1 : moment.line]:
            rows[index] = rows[index]._replace(is_picked=True)
        if self._scrolled_for != (moment, box):
            self._scrolled_for, self.effects.top, self.facts.top = (moment, box), 0, 0
            self.source.bring_into_view(rows, box, _lines_of(moment.code))
            self.source.bring_into_view(rows, box, range(max(0, moment.line - 2), moment.line + 2))
        return rows

    def _below_the_code(self, moment: Moment, box: Box) -> dict[ListView, tuple[list[Row], Box]]:
        record = self._selection.record
        em, two_lines = self._graphics.em, self.effects.height_for([remark("")] * 2, box)
        strip, box = layout.split_down(box, two_lines, em)
        left, right = layout.split_across(box, 0.52 * box.width, em)
        calls = moment_rows.calls(
            record.recording, moment, functools.partial(self._stepper.show, record)
        )
        while len(calls) > 4 and self.calls.line_count(calls, left) > self.calls.capacity(left):
            calls[-3:-1] = [remark("…")]  # Whoever made the first call stays in view.
        return {
            self.effects: (moment_rows.effects(record.recording, moment), strip),
            self.calls: (calls, left),
            self.facts: (moment_rows.variables(moment), right),
        }


def _lines_of(code: CodeType) -> range:
    """Return the indexes of a function's rows, and of the one above, which may be its class's."""
    last = max(line or 0 for _, _, line in code.co_lines())
    return range(max(0, code.co_firstlineno - 2), last)
