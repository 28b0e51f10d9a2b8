"""The list of changes to the marks, which only grows, and what follows from it.

Each edit names the changes that its marker had seen. So two copies are merged by putting their
lists together, in any order: an edit replaces those that it has seen, and no others.
"""

import functools
import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sketches.teacher.marking.marks import GIVEN

EVERYONE = ""  # In place of a student, for the words and points that a comment has for all.


class Edit(NamedTuple):
    """A new value for one field of one student's marks."""

    student: str
    field: str
    value: str
    seen: tuple[str, ...] = ()  # The ids of the student's changes that the marker knew.
    work: str = ""  # A hash of the work that the marker saw, or "" if they saw none.
    score: str = ""  # For a step, what the checks gave then.
    origin: str | None = None  # For an edit in a spreadsheet, the version that its row named.


@dataclass(frozen=True)
class Change:
    """What one action did."""

    id: str
    marker: str
    time: str  # In ISO format. It is later than that of every change which was known.
    edits: tuple[Edit, ...]
    file: str = ""  # The spreadsheet that it came from, if any.
    undoes: str = ""  # The id of the change that it takes back.

    @property
    def signature(self) -> str:
        """Who made it, and when."""
        time = datetime.fromisoformat(self.time).astimezone()
        return f"{self.file or self.marker}, {time.day} {time:%b %H:%M}"


@dataclass(frozen=True)
class Version:
    """One student as a marker is shown them, on the page or in a row of marks.csv."""

    student: str
    work: str
    scores: dict[str, str]  # What the checks gave, by a step's field.
    seen: tuple[str, ...]
    texts: dict[str, str]  # The marks, by field.

    @functools.cached_property
    def id(self) -> str:
        """A name that follows from the content. Its letter keeps it from passing for a number."""
        content = [self.student, self.work, self.scores, self.seen, self.texts]
        return "v" + hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]

    def edit(self, field: str, value: str, origin: str | None = None) -> Edit:
        """Return the edit of someone who is looking at this version."""
        score = self.scores.get(field, "")
        return Edit(self.student, field, value, self.seen, self.work, score, origin)


class Entry(NamedTuple):
    """An edit, with the change that it is part of."""

    change: Change
    edit: Edit


def encoded(fact: Change | Version) -> str:
    """Return the JSON that `decoded` reads."""
    return json.dumps({name: getattr(fact, name) for name in fact.__dataclass_fields__})


def decoded(text: str) -> Change | Version:
    """Return a fact from the store."""
    fields = json.loads(text)
    if "edits" not in fields:
        return Version(**fields | {"seen": tuple(fields["seen"])})
    return Change(**fields | {"edits": tuple(Edit(*edit) for edit in fields["edits"])})


class Ledger:
    """Changes and versions, with an index by student."""

    def __init__(self, facts: Iterable[Change | Version] = ()) -> None:
        self.changes: dict[str, Change] = {}
        self.versions: dict[str, Version] = {}
        self.undone: set[str] = set()
        self._entries: dict[str, list[Entry]] = defaultdict(list)
        for fact in facts:
            self.add(fact)

    def add(self, fact: Change | Version) -> None:
        """Take in one more fact."""
        if isinstance(fact, Version):
            self.versions[fact.id] = fact
        else:
            self.changes[fact.id] = fact
            self.undone.add(fact.undoes)
            for edit in fact.edits:
                self._entries[edit.student].append(Entry(fact, edit))

    def entries(self, student: str) -> list[Entry]:
        """Return all that was ever written for a student, the oldest first."""
        return sorted(
            self._entries[student], key=lambda entry: (entry.change.time, entry.change.id)
        )

    def seen(self, student: str) -> tuple[str, ...]:
        """Return the id of each change for a student."""
        return tuple(sorted({change.id for change, _ in self._entries[student]}))

    def live(self, student: str) -> list[Entry]:
        """Return a student's entries, but for those that have been undone."""
        return [
            entry
            for entry in self.entries(student)
            if entry.change.id not in self.undone and not self._is_an_echo(entry.edit)
        ]

    def heads(self, student: str) -> dict[str, list[Entry]]:
        """Return each field's entries that nobody has replaced. The last is the one that counts.

        There are several where two markers did not know of each other. A mark then goes before
        an emptied field, and otherwise the later one counts.
        """
        live, heads = self.live(student), defaultdict(list)
        replaced = {(edit.field, seen) for _, edit in live for seen in edit.seen}
        for change, edit in live:
            if (edit.field, change.id) not in replaced:
                heads[edit.field].append(Entry(change, edit))
        return {field: sorted(heads[field], key=lambda e: bool(e.edit.value)) for field in heads}

    def _is_an_echo(self, edit: Edit) -> bool:
        """Return whether a row only showed another copy's mark, which has since come itself."""
        version = self.versions.get(edit.origin or "")
        if version is None or edit.student not in (version.student, EVERYONE):
            return False
        if edit.field.startswith(GIVEN):
            return edit.value in version.texts.values()
        return edit.value == version.texts.get(edit.field)
