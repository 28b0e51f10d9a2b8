"""The Painter tab: one drawing call and the calls that led to it, over the object that made it."""

from __future__ import annotations

from sketches.widgets.paint import Box
from sketches.xray.views import layout
from sketches.xray.views.call_rows import chain_rows, line_row, place_of
from sketches.xray.views.easel import Easel
from sketches.xray.views.facts import fact_rows
from sketches.xray.views.ink import PURPLE, Ink
from sketches.xray.views.list_view import ListView
from sketches.xray.views.picks import Picks
from sketches.xray.views.rows import Row, heading, remark

_MISSED = (
    "No call of this frame painted that point. It is left from setup, from an event or from an "
    "earlier frame."
)


class PainterTab:
    """Shows the easel's stroke."""

    def __init__(self, ink: Ink, picks: Picks, easel: Easel) -> None:
        self.chain = ListView(ink)
        self.facts = ListView(ink)
        self.cards = (self.chain, self.facts)
        self._ink, self._picks, self._easel = ink, picks, easel

    def draw(self, area: Box) -> None:
        """Draw both cards."""
        upper, lower = layout.split_down(area, 0.54 * area.height, self._ink.em)
        self.chain.draw(self._rows(), upper)
        self.facts.draw(fact_rows(self._picks) if self._easel.stroke else [], lower)

    def _rows(self) -> list[Row]:
        easel = self._easel
        if easel.painting is None:
            return [heading("Recording a frame")]
        count = len(easel.painting.strokes)
        if easel.stroke is None or easel.number is None:
            hint = _MISSED if easel.has_missed else "Click a point on the canvas."
            return [heading(f"This frame has {count} drawing calls"), remark(hint)]
        chain = easel.stroke.chain
        rows = [heading(f"Drawing call {easel.number + 1} of {count}")]
        rows.append(Row(((easel.stroke.text, PURPLE),)))
        if easel.stroke.transform:
            rows += [heading("The transform in force"), Row(((easel.stroke.transform, PURPLE),))]
        if chain and chain[-1].line:
            rows += [heading(f"Its line, {place_of(chain[-1])}"), line_row(chain[-1])]
        if chain:
            rows += [heading("The calls that led to it"), *chain_rows(chain, self._picks)]
        return rows
