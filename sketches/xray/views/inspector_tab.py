"""The Inspector tab: the sketch's objects, beside the facts about the picked one."""

from __future__ import annotations

import functools
import time
from types import ModuleType

from sketches.widgets.paint import Box
from sketches.xray.views import layout
from sketches.xray.views.facts import fact_rows
from sketches.xray.views.ink import GREY, RED, TEXT, Ink
from sketches.xray.views.list_view import ListView
from sketches.xray.views.picks import Picks
from sketches.xray.views.rows import Row, remark

_SECONDS_BETWEEN_SEARCHES = 1.0  # Searching a crowd more often would slow the sketch.


class InspectorTab:
    """Picking two objects of one class, one after the other, shows them side by side."""

    def __init__(self, ink: Ink, picks: Picks) -> None:
        self.subjects = ListView(ink)
        self.facts = ListView(ink)
        self.cards = (self.subjects, self.facts)
        self._ink, self._picks = ink, picks
        self._rows: list[Row] = []
        self._listed_for: object = None
        self._shown: object = None

    def draw(self, area: Box) -> None:
        """Draw the list and the facts."""
        picks = self._picks
        moment = (time.monotonic() // _SECONDS_BETWEEN_SEARCHES, picks.record, id(picks.subject))
        if moment != self._listed_for:
            self._listed_for, self._rows = moment, self._search()
        longest = max(self._ink.code_width(row.text) for row in self._rows)
        width = min(0.4 * area.width, max(9 * self._ink.em, longest + 1.6 * self._ink.em))
        left, right = layout.split_across(area, width, self._ink.em)
        if self._ink.needs_drawing(self, left):
            self._ink.wipe(area)
        if self._shown is not picks.subject:
            self._shown, self.facts.top = picks.subject, 0
            self.subjects.reveal(self._rows, left)
        self.subjects.draw(self._rows, left)
        facts = fact_rows(picks)
        if not any(row.is_picked for row in self._rows):
            facts.insert(1, remark("It is not among the sketch's objects now.", RED))
        self.facts.draw(facts, right)

    def _search(self) -> list[Row]:
        picked = self._picks.subject
        subjects = self._picks.journal.take_census().subjects
        if isinstance(picked, type | ModuleType) and all(picked is not s for s in subjects):
            subjects.append(picked)  # It is listed although it has no variables.
        return [self._row(subject) for subject in subjects]

    def _row(self, subject: object) -> Row:
        text = self._picks.journal.words.describe(subject)
        pick = functools.partial(self._picks.pick_subject, subject)
        colour = GREY if isinstance(subject, type) else TEXT
        return Row(((text, colour),), pick, subject is self._picks.subject)
