"""What the user has picked. The tabs share it, so what is picked in one shows in the others."""

from __future__ import annotations

from collections.abc import Callable
from types import ModuleType

from sketches.xray.model import inspector
from sketches.xray.model.bench import Bench
from sketches.xray.model.call_tree import Call
from sketches.xray.model.journal import Record
from sketches.xray.model.probe import Probe


class Selection:
    """A record, a call, and an object, class or module."""

    def __init__(self, probe: Probe, fill_bench: Callable[[str, list[str]], None]) -> None:
        self.journal = probe.journal
        self.bench = Bench(self.journal)
        self._fill_bench = fill_bench
        self.record: Record = self.journal.records[-1]
        self.is_looking_back = False  # Whether the canvas is shown as it was at `record`.
        self.call: Call | None = None
        self.subject: object = (probe.program.functions and probe.program.module) or probe.sketch
        self.previous_subject: object = None
        self._newest = self.record

    def follow_journal(self) -> None:
        """Go to the newest record, if there is a new one."""
        if self.journal.records[-1] is not self._newest:
            self._newest = self.record = self.journal.records[-1]
            self.call, self.is_looking_back = None, False

    def can_go(self, steps: int) -> bool:
        """Return whether there is anything earlier (-1) or later (+1) to show."""
        return self.is_looking_back if steps > 0 else self.record is not self.journal.records[0]

    def go(self, steps: int) -> None:
        """Show an earlier or a later record. After the newest comes the present."""
        records = list(self.journal.records)
        index = records.index(self.record) + steps if self.record in records else 0
        self.is_looking_back = index < len(records)
        self.record, self.call = records[max(0, min(index, len(records) - 1))], None

    def look_at(self, record: Record) -> None:
        """Show a record, and the objects as they were after it."""
        self.follow_journal()
        self.record, self.is_looking_back = record, True

    def stop_looking_back(self) -> None:
        """Return to the newest record, and to the live canvas."""
        if self.is_looking_back:
            self.record, self.call, self.is_looking_back = self._newest, None, False

    def pick_call(self, call: Call | None) -> None:
        """Pick a call, and the object that it ran on."""
        self.call = call
        if call is not None and (receiver := call.find_receiver()) is not None:
            self.pick_subject(receiver)
            self.previous_subject = None

    def pick_subject(self, subject: object) -> None:
        """Pick an object. The one before it is kept, to compare the two."""
        self.previous_subject = None if subject is self.subject else self.subject
        self.subject = subject

    def pick_method(self, method: inspector.Method) -> None:
        """Put a call of one of the subject's methods on the bench."""
        subject, name, parameters = self.subject, method.name, method.parameters
        owner = self.bench.name_of(subject) or self.journal.formatter.name(subject)
        if name == "__init__":
            self._fill_bench(inspector.class_of(subject).__name__, parameters)
        elif isinstance(subject, ModuleType) and subject in self.journal.scope.hook_modules:
            self._fill_bench(name, parameters)
        elif isinstance(subject, type) and method.needs_an_object:
            self._fill_bench(f"{owner}.{name}", ["self", *parameters])
        else:
            self._fill_bench(f"{owner}.{name}", parameters)

    def pick_class(self, owner: type) -> None:
        """Put the making of a new object on the bench."""
        self._fill_bench(owner.__name__, inspector.constructor_parameters(owner))
