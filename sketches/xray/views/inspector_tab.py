"""The Inspector tab: the sketch's objects, beside the facts about the picked one."""

from __future__ import annotations

import functools
import itertools
import time
from types import ModuleType

from sketches.widgets.paint import Box
from sketches.xray.model import inspector
from sketches.xray.model.census import variables_of
from sketches.xray.views import layout
from sketches.xray.views.graphics import BLUE, GREEN, GREY, PURPLE, RED, TEXT, PanelGraphics
from sketches.xray.views.list_view import ListView
from sketches.xray.views.rows import Row, heading, remark
from sketches.xray.views.selection import Selection

_SECONDS_BETWEEN_SEARCHES = 1.0  # Searching a crowd more often would slow the sketch.


class InspectorTab:
    """Picking two objects of one class, one after the other, shows them side by side."""

    def __init__(self, graphics: PanelGraphics, selection: Selection) -> None:
        self.subjects = ListView(graphics)
        self.facts = ListView(graphics)
        self.cards = (self.subjects, self.facts)
        self._graphics, self._selection = graphics, selection
        self._rows: list[Row] = []
        self._listed_for: object = None
        self._shown: object = None

    def draw(self, area: Box) -> None:
        """Draw the list and the facts."""
        selection = self._selection
        moment = (
            time.monotonic() // _SECONDS_BETWEEN_SEARCHES,
            selection.record,
            id(selection.subject),
        )
        if moment != self._listed_for:
            self._listed_for, self._rows = moment, self._search()
        longest = max(self._graphics.code_width(row.text) for row in self._rows)
        width = min(0.4 * area.width, max(9 * self._graphics.em, longest + 1.6 * self._graphics.em))
        left, right = layout.split_across(area, width, self._graphics.em)
        if self._graphics.needs_drawing(self, left):
            self._graphics.wipe(area)
        if self._shown is not selection.subject:
            self._shown, self.facts.top = selection.subject, 0
            self.subjects.reveal(self._rows, left)
        self.subjects.draw(self._rows, left)
        facts = _fact_rows(selection)
        if not any(row.is_picked for row in self._rows):
            facts.insert(1, remark("It is not among the sketch's objects now.", RED))
        self.facts.draw(facts, right)

    def _search(self) -> list[Row]:
        picked = self._selection.subject
        subjects = self._selection.journal.take_census().subjects
        if isinstance(picked, type | ModuleType) and all(picked is not s for s in subjects):
            subjects.append(picked)  # It is listed although it has no variables.
        return [self._row(subject) for subject in subjects]

    def _row(self, subject: object) -> Row:
        text = self._selection.journal.formatter.describe(subject)
        pick = functools.partial(self._selection.pick_subject, subject)
        colour = GREY if isinstance(subject, type) else TEXT
        return Row(((text, colour),), pick, subject is self._selection.subject)


def _fact_rows(selection: Selection) -> list[Row]:
    """Read the picked subject afresh, so that its fields are live."""
    subject, journal = selection.subject, selection.journal
    rows = [heading(journal.formatter.describe(subject), BLUE)]
    if not isinstance(subject, ModuleType):
        chain = inspector.class_chain(inspector.class_of(subject))
        parents = {owner: inspector.parents_of(owner) for owner in chain}
        if any(len(theirs) > 1 for theirs in parents.values()):
            for owner in filter(parents.get, chain):
                names = ", ".join(parent.__name__ for parent in parents[owner])
                rows.append(Row(((f"{owner.__name__} → {names}", BLUE),)))
        elif len(chain) > 1:
            rows.append(Row(((" → ".join(owner.__name__ for owner in chain), BLUE),)))
    note = inspector.processing_note(subject, journal.sketch, journal.formatter)
    rows.append(remark(note, RED if "NOT" in note else GREEN))
    is_comparable = type(selection.previous_subject) is type(subject) and _is_an_instance(subject)
    return (
        rows
        + (_comparison(selection) if is_comparable else _fields(selection))
        + _methods(selection)
    )


def _is_an_instance(subject: object) -> bool:
    return not isinstance(subject, type | ModuleType)


def _described_variables(subject: object, selection: Selection) -> dict[str, str]:
    variables = variables_of(subject, selection.journal.sketch)
    return {name: selection.journal.formatter.describe(value) for name, value in variables.items()}


def _fields(selection: Selection) -> list[Row]:
    subject = selection.subject
    title = "Class attributes" if isinstance(subject, type) else "Fields"
    rows = [heading("Global variables" if isinstance(subject, ModuleType) else title)]
    for name, text in _described_variables(subject, selection).items():
        rows.append(Row(((f"{name} = ", TEXT), (text, GREEN))))
    return rows


def _comparison(selection: Selection) -> list[Row]:
    """Return the fields of the last two picks side by side, with the differences in colour."""
    pair = (selection.previous_subject, selection.subject)
    first, second = (_described_variables(subject, selection) for subject in pair)
    titles = [selection.journal.formatter.name(subject) for subject in pair]
    names = list(first | second)
    name_width = max(map(len, ["Fields", *names])) + 1
    value_width = min(14, max(map(len, [titles[0], *first.values()])))
    rows = [heading(f"{'Fields':{name_width}}{titles[0]:{value_width}} {titles[1]}")]
    for name in names:
        one, other = first.get(name, "not set"), second.get(name, "not set")
        values = (f"{one:{value_width}} {other}", GREY if one == other else PURPLE)
        rows.append(Row(((f"{name:{name_width}}", TEXT), values)))
    return rows


def _methods(selection: Selection) -> list[Row]:
    """Return the methods under the classes that they come from. A click puts one on the bench."""
    rows, subject = [], selection.subject
    methods = inspector.methods(subject, selection.journal.sketch)
    for owner, theirs in itertools.groupby(methods, lambda method: method.owner):
        whose = "Methods of" if owner is inspector.class_of(subject) else "Inherited from"
        rows.append(heading(f"{whose} {owner.__name__}" if owner else "Functions"))
        for method in theirs:
            call = (f"{method.name}({', '.join(method.parameters)}) ", BLUE)
            pick = functools.partial(selection.pick_method, method)
            rows.append(Row((call, (method.note, PURPLE)), pick))
    return rows
