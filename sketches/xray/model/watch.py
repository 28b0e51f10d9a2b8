"""Find what a single line changes, quickly enough to ask after every line."""

from __future__ import annotations

import sys
from collections import deque
from types import FrameType, FunctionType, ModuleType
from typing import TYPE_CHECKING, Any

from sketches.xray.model.call_tree import receiver_of
from sketches.xray.model.changes import DEEPEST_COPIED, LARGEST_COPIED, Change, Snapshot
from sketches.xray.model.scope import Scope
from sketches.xray.model.values import (
    CONTAINERS,
    ValueFormatter,
    container_kind,
    fields_of,
    is_vector,
    items_of,
    length_of,
)

if TYPE_CHECKING:
    import py5

_MOST_WATCHED = 12
_PLAIN = (int, float, str, bool, type(None))


class Watch:
    """It looks only at what the line can easily reach."""

    def __init__(self, sketch: py5.Sketch, scope: Scope, formatter: ValueFormatter) -> None:
        self.formatter, self.is_own = formatter, scope.has_frame
        self._sketch, self._scope = sketch, scope
        self._subjects: dict[int, object] = {}
        self._known: dict[int, tuple[list[object], Snapshot]] = {}
        self.mouse = (int(sketch.mouse_x), int(sketch.mouse_y))

    def name_of(self, subject: object) -> str:
        """Return an object in words, or "" for None. One that is new gets its number."""
        if subject is None:
            return ""
        self.formatter.meet([subject])
        return self.formatter.describe(subject)

    def look_from(self, frame: FrameType) -> None:
        """Watch the sketch, a frame's file, and the objects and classes that are close to it."""
        names = frame.f_globals
        near = [*frame.f_locals.values(), *map(names.get, frame.f_code.co_names)]
        near += fields_of(receiver_of(frame)).values()
        near = [value for value in near if type(value) not in _PLAIN]
        own = [value for value in near if self._scope.has_object(value)][:_MOST_WATCHED]
        files = [module for module in self._scope.hook_modules if vars(module) is names]
        file = files[0] if files else sys.modules.get(names["__name__"])
        before = self._subjects
        self._subjects = {id(s): s for s in (self._sketch, file, *own) if s is not None}
        for key in self._subjects.keys() - before.keys():
            self._update(self._subjects[key])  # What happened to it meanwhile is not this line's.

    def changes(self) -> list[Change]:
        """Return what has changed since this was last asked."""
        return [change for subject in self._subjects.values() for change in self._update(subject)]

    def variables_in(self, frame: FrameType) -> tuple[dict[str, str], dict[str, str]]:
        """Return a frame's local variables in words, and then the fields of its `self`."""
        variables = {} if frame.f_locals is frame.f_globals else frame.f_locals
        words = {n: self.formatter.describe(v) for n, v in variables.items() if n != "__class__"}
        holder = receiver_of(frame)
        if holder is None:  # A plain function's state is in its file's globals.
            files = (s for s in self._subjects.values() if isinstance(s, ModuleType))
            holder = next((file for file in files if vars(file) is frame.f_globals), None)
        known = self._known.get(id(holder))
        return words, known[1].in_words(holder, self.formatter) if known else {}

    def _update(self, subject: object) -> list[Change]:
        marks: list[object] = []
        for name, value in fields_of(subject).items():
            if type(value) is not FunctionType and name[:2] != "__":
                _mark(value, marks)
        old_marks, before = self._known.get(id(subject), (None, None))
        if marks == old_marks:
            return []
        now = Snapshot([subject], self._sketch, self.formatter)
        self._known[id(subject)] = (marks, now)
        return list(now.changes_since(before, self.formatter)) if before else []


def _mark(value: Any, marks: list[object], depth: int = DEEPEST_COPIED) -> None:
    """Add what tells a value from another to a list, far more quickly than a Snapshot would."""
    marks.append(id(value))
    if type(value) in _PLAIN:
        return
    if is_vector(value):
        marks.extend(value)
    elif depth and container_kind(value) in (list, set, deque, dict):
        items = [item for _, item in items_of(value, LARGEST_COPIED)]
        marks.append(length_of(value))
        if items and isinstance(items[0], CONTAINERS):
            for item in items:
                _mark(item, marks, depth - 1)
        else:
            marks += map(id, items)
