"""The Problem tab: an explanation, the line, its local variables, and the calls that led there."""

from __future__ import annotations

import os

from sketches.explain.crash import users_steps
from sketches.explain.exceptions import summary
from sketches.live.diagnostics import Diagnostic
from sketches.widgets.paint import Box
from sketches.xray.model.call_tree import Call
from sketches.xray.views import layout
from sketches.xray.views.call_rows import chain_rows, source_rows
from sketches.xray.views.graphics import GREEN, RED, TEXT, PanelGraphics
from sketches.xray.views.list_view import ListView
from sketches.xray.views.rows import Row, heading, remark
from sketches.xray.views.selection import Selection

_MOST_CALLS = 8


class ProblemTab:
    """A click on a call shows that call's source and variables. At first it is the innermost."""

    def __init__(self, graphics: PanelGraphics, selection: Selection, problem: Diagnostic) -> None:
        self.problem = problem
        self.explanation, self.source = ListView(graphics), ListView(graphics)
        self.cards = (self.explanation, self.source)
        self._graphics, self._selection = graphics, selection
        steps = users_steps(problem.error)[-_MOST_CALLS:] if problem.error else []
        self._frames = {
            call: step.tb_frame
            for step in steps
            for call in selection.journal.tracer.chain([(step.tb_frame, step.tb_lineno)])
        }
        self._shown: Call | None = None
        selection.pick_call(next(reversed(self._frames), None))

    def draw(self, area: Box) -> None:
        """Draw the explanation and, if an exception came from the sketch's code, its source."""
        rows = self._explanation_rows()
        if not self._frames:
            self.explanation.draw(rows, area)
            return
        calls = list(self._frames)
        call = self._selection.call if self._selection.call in self._frames else calls[-1]
        rows += [heading("The calls that led there"), *chain_rows(calls, self._selection)]
        rows.append(heading(f"Local variables of {call.name}"))
        frame = self._frames[call]
        variables = {} if frame.f_locals is frame.f_globals else frame.f_locals
        for name, value in variables.items():
            text = self._selection.journal.formatter.describe(value)
            rows.append(Row(((f"{name} = ", TEXT), (text, GREEN))))
        height = min(self.explanation.height_for(rows, area), 0.72 * area.height)
        upper, lower = layout.split_down(area, height, self._graphics.em)
        if self._graphics.needs_drawing(self, upper):
            self._graphics.wipe(area)
        self.explanation.draw(rows, upper)
        source = source_rows(call.code, call.line)
        if call is not self._shown:
            self._shown = call
            self.source.reveal(source, lower)
        self.source.draw(source, lower)

    def _explanation_rows(self) -> list[Row]:
        problem = self.problem
        text = problem.explanation.replace(f"{self._selection.journal.program.folder}{os.sep}", "")
        if text.startswith("Traceback") and problem.error and self._frames:
            text = summary(problem.error)  # The calls are shown below.
        rows = [heading(problem.effect.value, RED)]
        for line in text.splitlines():
            rows.append(remark(line, GREEN if line.startswith("Fix:") else TEXT))
        return rows
