"""The students whom the filter shows, and the way from one to the next."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import urlencode

from sketches.teacher.lms import names
from sketches.teacher.lms.student import Student
from sketches.teacher.marking.row import Row


class Filter(NamedTuple):
    """What the page's filter asks for. An empty field lets everyone through."""

    name: str = ""
    step: str = ""  # The id of a step that has failed.
    status: str = ""
    late: str = ""  # "yes" or "no"
    share: str = ""  # Such as "2 of 3".

    @classmethod
    def from_query(cls, query: Mapping[str, str]) -> "Filter":
        """Return the filter in a page's address."""
        return cls(*(query.get(name, "") for name in cls._fields))

    @property
    def query(self) -> str:
        """The end of an address that keeps this filter."""
        asked = {name: value for name, value in self._asdict().items() if value}
        return f"?{urlencode(asked)}" if asked else ""

    def _shows(self, row: Row) -> bool:
        """Return whether a student passes the filter."""
        student = row.student
        if self.name:
            known_as = [student.shown_name, student.name, student.id, student.group, *student.keys]
            theirs = names.letters(" ".join([*known_as, *student.gradebook_keys]))
            if not all(names.letters(word) in theirs for word in self.name.split()):
                return False
        if self.step and not any(
            step.id == self.step and row.has_failed(step) for step in row.assignment.steps
        ):
            return False
        if self.status and self.status != row.status:
            return False
        return not self.late or bool(student.is_late) == (self.late == "yes")

    def shown(self, rows: list[Row]) -> list[Row]:
        """Return those who pass the filter. A group is never split between two shares."""
        if not self.share:
            return [row for row in rows if self._shows(row)]
        found = re.fullmatch(r"\s*(\d{1,3})\s*(?:of|/)\s*(\d{1,3})\s*", self.share)
        part, parts = map(int, found.groups()) if found else (0, 1)
        turns: dict[str, int] = {}  # Latecomers have higher numbers, so nobody's share changes.
        for row in sorted(rows, key=lambda row: row.number):
            turns.setdefault(row.student.group or row.identity, len(turns))
        theirs = (
            r for r in rows if turns[r.student.group or r.identity] % (parts or 1) + 1 == part
        )
        return [row for row in theirs if self._shows(row)]


class Selection:
    """The students who are shown, as seen from one of them, who may no longer pass the filter."""

    def __init__(self, rows: list[Row], current: Row, wanted: Filter) -> None:
        self.shown = wanted.shown(rows)
        stems = {row.stem: number for number, row in enumerate(self.shown, 1)}
        index = next(index for index, row in enumerate(rows) if row is current)
        in_turn = rows[index + 1 :] + rows[:index]
        others = [row for row in in_turn if row.stem in stems]
        self.following, self.previous = (others[0], others[-1]) if others else (current, current)
        self.waiting = [row for row in others if row.is_waiting]
        self.waiting_elsewhere = [r for r in in_turn if r.stem not in stems and r.is_waiting]
        self.position = f"Not among the {len(self.shown)} shown"
        if current.stem in stems:
            self.position = f"{stems[current.stem]} of {len(self.shown)}"


def disguised(rows: list[Row]) -> list[Row]:
    """Return the class under numbers, in an order that says nothing of the names."""
    groups: dict[str, str] = {"": ""}
    hidden = []
    for row in sorted(rows, key=lambda row: row.number):
        group = groups.setdefault(row.student.group, f"Group {len(groups)}")
        student = Student(f"Student {row.number}", is_late=row.student.is_late, group=group)
        hidden.append(replace(row, student=student, stem=f"student-{row.number}"))
    return hidden
