"""The students whom the filter shows, and the way from one to the next."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from sketches.teacher.lms import names
from sketches.teacher.marking.row import WAITING, Row


class Filter(NamedTuple):
    """What the page's filter asks for. An empty field lets everyone through."""

    name: str = ""
    step: str = ""  # The id of a step that has failed.
    status: str = ""
    late: str = ""  # "yes" or "no"

    @classmethod
    def from_query(cls, query: Mapping[str, str]) -> "Filter":
        """Return the filter in a page's address."""
        return cls(*(query.get(name, "") for name in cls._fields))

    @property
    def query(self) -> str:
        """The end of an address that keeps this filter."""
        asked = {name: value for name, value in self._asdict().items() if value}
        return f"?{urlencode(asked)}" if asked else ""

    def shows(self, row: Row) -> bool:
        """Return whether a student passes the filter."""
        student = row.student
        if self.name:
            theirs = names.letters(
                f"{student.shown_name} {student.name} {student.id} {student.group}"
            )
            if not all(names.letters(word) in theirs for word in self.name.split()):
                return False
        if self.step and not any(
            step.id == self.step and row.has_failed(step) for step in row.assignment.steps
        ):
            return False
        if self.status and self.status != row.status:
            return False
        return not self.late or bool(student.is_late) == (self.late == "yes")


class Selection:
    """The students who are shown, as seen from one of them, who may no longer pass the filter."""

    def __init__(self, rows: list[Row], current: Row, wanted: Filter) -> None:
        self.shown = [row for row in rows if wanted.shows(row)]
        stems = {row.stem: number for number, row in enumerate(self.shown, 1)}
        index = next(index for index, row in enumerate(rows) if row is current)
        others = [row for row in rows[index + 1 :] + rows[:index] if row.stem in stems]
        self.following, self.previous = (others[0], others[-1]) if others else (current, current)
        self.waiting = [row for row in others if row.status in WAITING]
        self.position = f"Not among the {len(self.shown)} shown"
        if current.stem in stems:
            self.position = f"{stems[current.stem]} of {len(self.shown)}"
