"""The Painter tab, and the replay of one recorded frame: who drew a point, and in what order."""

from __future__ import annotations

import enum
import time

from sketches.runtime.pixels import Pixels
from sketches.widgets.paint import Box
from sketches.xray.model.painting import Painting, Stroke
from sketches.xray.model.probe import Probe
from sketches.xray.views import layout
from sketches.xray.views.call_rows import chain_rows, line_row, place_of
from sketches.xray.views.graphics import PURPLE, PanelGraphics
from sketches.xray.views.inspector_tab import fact_rows
from sketches.xray.views.list_view import ListView
from sketches.xray.views.rows import Row, heading, remark
from sketches.xray.views.selection import Selection

_SECONDS_A_STROKE = 0.4
_SECONDS_A_FRAME = 12.0  # A frame of many strokes is played faster, so as to end in this time.

_MISSED = (
    "No call of this frame painted that point. It is left from setup, from an event or from an "
    "earlier frame."
)


class ReplayMode(enum.Enum):
    """What the canvas is being used for."""

    OFF = enum.auto()
    ASKING = enum.auto()
    PAINTING = enum.auto()


class FrameReplay:
    """While it is on, the canvas shows its `picture`, and no click reaches the sketch."""

    def __init__(self, probe: Probe, selection: Selection) -> None:
        self.mode = ReplayMode.OFF
        self.painting: Painting | None = None
        self.number: int | None = None  # That of the stroke that is shown.
        self.picture: Pixels | None = None
        self.has_missed = False  # Whether no stroke painted the point that was picked.
        self._probe, self._selection = probe, selection
        self._playing_since: float | None = None

    @property
    def stroke(self) -> Stroke | None:
        """The stroke that is shown."""
        if self.painting is None or self.number is None:
            return None
        return self.painting.strokes[self.number]

    def switch(self, mode: ReplayMode) -> None:
        """Change the mode. `follow` takes up the frame, once it has been recorded."""
        self.mode, self.has_missed = mode, False
        self.painting = self.number = self.picture = self._playing_since = None

    def follow(self) -> None:
        """Take up a newly recorded frame, and play on."""
        if self.mode is not ReplayMode.OFF and self._probe.painting not in (None, self.painting):
            self.painting = self._probe.painting
            if self.mode is ReplayMode.PAINTING:
                self._playing_since = time.monotonic()
        if self.painting and self.painting.strokes and self._playing_since is not None:
            count = len(self.painting.strokes)
            pace = min(_SECONDS_A_STROKE, _SECONDS_A_FRAME / count)
            self._show(min(count - 1, int((time.monotonic() - self._playing_since) / pace)))

    def ask(self, x: int, y: int) -> None:
        """Show the stroke that painted a point of the sketch."""
        if self.painting is not None:
            self.mode, self.number, self._playing_since = ReplayMode.ASKING, None, None
            number = self.painting.painter_at(x, y)
            self.has_missed, self.picture = number is None, None
            if number is not None:
                self._show(number)

    def can_go(self, steps: int) -> bool:
        """Return whether there is an earlier (-1) or a later (+1) stroke."""
        return bool(self.painting and 0 <= self._neighbour(steps) < len(self.painting.strokes))

    def go(self, steps: int) -> None:
        """Stop playing, and show an earlier or a later stroke."""
        self._playing_since = None
        if self.can_go(steps):
            self._show(self._neighbour(steps))

    def _neighbour(self, steps: int) -> int:
        return (-1 if self.number is None else self.number) + steps

    def _show(self, number: int) -> None:
        if self.painting is None or number == self.number:
            return
        self.number, self.has_missed = number, False
        is_asking = self.mode is ReplayMode.ASKING
        self.picture = (self.painting.spotlight if is_asking else self.painting.up_to)(number)
        chain = self.painting.strokes[number].chain
        # The object that drew it is the innermost that there is. A plain function has none.
        with_objects = [call for call in chain if call.find_receiver() is not None]
        self._selection.pick_call(next(reversed(with_objects or chain), None))


class PainterTab:
    """Shows the replay's stroke."""

    def __init__(self, graphics: PanelGraphics, selection: Selection, replay: FrameReplay) -> None:
        self.chain = ListView(graphics)
        self.facts = ListView(graphics)
        self.cards = (self.chain, self.facts)
        self._graphics, self._selection, self._replay = graphics, selection, replay

    def draw(self, area: Box) -> None:
        """Draw both cards."""
        upper, lower = layout.split_down(area, 0.54 * area.height, self._graphics.em)
        self.chain.draw(self._rows(), upper)
        self.facts.draw(fact_rows(self._selection) if self._replay.stroke else [], lower)

    def _rows(self) -> list[Row]:
        replay = self._replay
        if replay.painting is None:
            return [heading("Recording a frame")]
        count = len(replay.painting.strokes)
        if replay.stroke is None or replay.number is None:
            hint = _MISSED if replay.has_missed else "Click a point on the canvas."
            return [heading(f"This frame has {count} drawing calls"), remark(hint)]
        chain = replay.stroke.chain
        rows = [heading(f"Drawing call {replay.number + 1} of {count}")]
        rows.append(Row(((replay.stroke.text, PURPLE),)))
        if replay.stroke.transform:
            rows += [heading("The transform in force"), Row(((replay.stroke.transform, PURPLE),))]
        if chain and chain[-1].line:
            rows += [heading(f"Its line, {place_of(chain[-1])}"), line_row(chain[-1])]
        if chain:
            rows += [heading("The calls that led to it"), *chain_rows(chain, self._selection)]
        return rows
