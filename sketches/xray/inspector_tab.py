"""The panel's Inspector tab: the sketch's objects, beside the facts about the picked one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sketches.widgets.paint import Box
from sketches.xray import inspector
from sketches.xray.list_view import BLUE, GREEN, GREY, PURPLE, RED, TEXT, ListView, Row
from sketches.xray.probe import Probe
from sketches.xray.values import describe

if TYPE_CHECKING:
    import py5

_LIST_WIDTH = 220
SEARCH_EVERY = 8  # Frames of the panel. Searching a crowd at every one would slow the sketch.


class InspectorTab:
    """Reads the picked object afresh at each frame, so that its fields are live."""

    def __init__(self, processing: py5.Sketch, probe: Probe, box: Box) -> None:
        self.objects = ListView(processing, box._replace(width=_LIST_WIDTH))
        left = _LIST_WIDTH + 8
        self.facts = ListView(processing, box._replace(x=box.x + left, width=box.width - left))
        self.views = (self.objects, self.facts)
        self.picked: object = probe.sketch
        self._probe = probe
        self._found: list[Row] = []

    def pick(self, subject: object) -> None:
        """Show this object. None changes nothing."""
        if subject is not None:
            self.picked, self.facts.top = subject, 0
            self._found = []

    def mouse_pressed(self) -> None:
        """Pick the object under the mouse."""
        self.pick(self.objects.subject_under_mouse())

    def draw(self) -> None:
        """Draw the list and the facts."""
        if not self._found or self.objects.processing.frame_count % SEARCH_EVERY == 0:
            found = inspector.find_objects(self._probe.sketch, self._probe.scope)
            self._found = [Row(((describe(value), TEXT),), value) for value in found]
        rows = [
            row._replace(is_picked=True) if row.subject is self.picked else row
            for row in self._found
        ]
        self.objects.draw(rows)
        self.facts.draw(self._fact_rows(is_held=any(row.is_picked for row in rows)))

    def _fact_rows(self, *, is_held: bool) -> list[Row]:
        value, sketch = self.picked, self._probe.sketch
        chain = " → ".join(owner.__name__ for owner in inspector.class_chain(value))
        note = inspector.processing_note(value, sketch)
        rows = [Row(((chain, BLUE),)), Row(((note, RED if "NOT" in note else GREEN),))]
        if not is_held:
            rows.append(Row((("It is not among the sketch's objects now.", RED),)))
        rows.append(Row((("Fields", GREY),)))
        for name, text in inspector.fields(value, sketch).items():
            rows.append(Row(((f" {name} = ", TEXT), (text, GREEN))))
        rows.append(Row((("Methods", GREY),)))
        for name, text in inspector.methods(value, sketch).items():
            colour = GREY if text.startswith("inherited") else BLUE if "new in" in text else PURPLE
            rows.append(Row(((f" {name:18} ", TEXT), (text, colour))))
        return rows
