"""A class's marks: the ledger in the store, and what it means for each student."""

import copy
import difflib
import hashlib
import itertools
import json
import secrets
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime, timedelta

from sketches.homework.model.assignment import Assignment
from sketches.teacher.lms.student import Student
from sketches.teacher.marking import graded_class, ledger, marks
from sketches.teacher.marking.graded_class import Move
from sketches.teacher.marking.ledger import EVERYONE, Change, Edit, Entry, Ledger, Version
from sketches.teacher.marking.marks import (
    ADJUST,
    COMMENT,
    COMMENTS,
    GIVEN,
    LOOKED,
    STEP,
    Comment,
    Marks,
    Pin,
)
from sketches.teacher.marking.row import Row
from sketches.teacher.marking.storage.out_folder import OutFolder
from sketches.teacher.marking.storage.store import Store


@dataclass
class Person:
    """Someone who is in the class, or once was."""

    id: str
    names: list[str] = field(default_factory=list)
    number: int = 0  # It never changes, and says nothing of the name.
    # The rest is as it was last shown.
    work: str = ""
    scores: dict[str, str] = field(default_factory=dict)
    score: float | None = None
    total: float | None = None


class Markbook:
    """It remembers each fact that it has seen. If the store is swapped, it puts them back."""

    def __init__(self, marker: str) -> None:
        self.marker = marker
        self.ledger = Ledger()
        self.people: dict[str, Person] = {}
        self.comments: dict[str, Comment] = {}  # By field, in the order of this marker's keys.
        self._folder_id: object = None
        self._last_fact: object = None
        self._kept: dict[str, str] = {}
        self._unsaved: dict[str, str] = {}

    def read(self, store: Store, *, anew: bool = False) -> bool:
        """Catch up with a store. Return whether it had changed since the last `commit`."""
        self.store = store
        if store.last_fact() == self._last_fact and not anew:
            return False
        if self._folder_id != (folder_id := store.get("about")["id"]):  # It was begun afresh.
            self._folder_id, self._kept, self.comments = folder_id, {}, {}
        store.add_facts(self._kept)
        self._kept, self._unsaved, self._last_fact = store.facts(), {}, None
        self.use(Ledger(map(ledger.decoded, self._kept.values())))
        self.people = {who: Person(**rest) for who, rest in store.all_of("person").items()}
        return True

    def enrol(
        self, store: Store, assignment: Assignment, students: dict[str, Student]
    ) -> list[str]:
        """Make a store this class's. Return the students who are new to it."""
        about = store.get("about") or {"id": secrets.token_hex(6), "columns": {}}
        about["columns"] |= {title: name for name, title in marks.titles(assignment).items()}
        steps = [step.title for step in assignment.steps]
        store.put("about", about | {"title": assignment.title, "steps": steps})
        self.read(store, anew=True)
        count = max((person.number for person in self.people.values()), default=0)
        new = [who for who in students if who not in self.people or not self.people[who].number]
        for number, who in enumerate(sorted(new, key=_scrambled), count + 1):
            self.people.setdefault(who, Person(students[who].id)).number = number
        for who, student in students.items():
            person = self.people[who]
            person.names = [*(name for name in person.names if name != student.name), student.name]
            store.put(f"person {who}", asdict(person))
        return new

    def add(self, fact: Change | Version) -> None:
        """Add a fact to the ledger, and to the store's next commit."""
        self._unsaved[fact.id], self._last_fact = ledger.encoded(fact), None
        self.store.add_facts({fact.id: self._unsaved[fact.id]})
        self.ledger.add(fact)
        if isinstance(fact, Change):
            self.use(self.ledger)

    def commit(self, out: OutFolder, files: Mapping[str, bytes | None]) -> None:
        """Commit the store, with these files. If that fails, the next `read` starts again."""
        self.store.put(f"keys {self.marker}", list(self.comments))
        out.publish(files)
        self._kept |= self._unsaved
        self._unsaved, self._last_fact = {}, self.store.last_fact()

    def change(self, edits: Iterable[Edit], *, file: str = "", undoes: str = "") -> Change:
        """Return a change of this marker's. It has not been added."""
        latest = max((change.time for change in self.ledger.changes.values()), default="")
        time = datetime.now(UTC)
        if latest:  # Another marker's clock may be ahead.
            time = max(time, datetime.fromisoformat(latest) + timedelta(microseconds=1))
        written = time.isoformat(timespec="microseconds")
        return Change(secrets.token_hex(6), self.marker, written, tuple(edits), file, undoes)

    def edits(self, version: Version, name: str, text: str, origin: str | None) -> list[Edit]:
        """Return the edits that give one of a version's columns this text."""
        if name != COMMENTS:
            return [version.edit(name, text, origin)] if text != version.texts.get(name, "") else []
        had = {name: _comment(text) for name, text in version.texts.items() if _is_given(name)}
        wanted = {comment.unpinned: comment for comment in marks.joined(marks.read_comments(text))}
        edits = [version.edit(name, "", origin) for name in had if had[name].unpinned not in wanted]
        # A row that is read again must find the same comment, though it may have been edited since.
        known = {
            _comment(edit.value).unpinned: edit.field
            for _, edit in self.ledger.entries(version.student)
            if _is_given(edit.field) and edit.value and edit.origin == origin
        } | {comment.unpinned: name for name, comment in had.items()}
        for shared, comment in wanted.items():
            if comment not in marks.joined(list(had.values())):
                name = known.get(shared) or self.field_for(shared)
                if name not in self.comments:
                    edits.append(Edit(EVERYONE, name, str(shared), origin=origin))
                edits.append(version.edit(name, str(comment), origin))
        return edits

    def field_for(self, comment: Comment) -> str:
        """Return a comment's field. Two markers who make the same new one get the same field."""
        name = next(
            (name for name, other in self.comments.items() if other.gist == comment.gist), ""
        )
        seed = comment.gist
        while not name or self.comments.get(name, comment).gist != comment.gist:
            seed = name = GIVEN + _scrambled(seed)
        return name

    def apply_to(self, row: Row) -> None:
        """Give a row its marks, who gave them, and a warning for each that is in doubt."""
        heads = self.ledger.heads(row.identity)
        values = {name: head[-1].edit.value for name, head in heads.items() if head[-1].edit.value}
        steps = [step for step in row.assignment.steps if marks.field_of(step) in values]
        row.marks = Marks(
            {step.id: float(values[marks.field_of(step)]) for step in steps},
            marks.read_adjustment(values.get(ADJUST, "")),
            values.get(COMMENT, ""),
            {name: self._given(row, name, heads[name]) for name in values if _is_given(name)},
        )
        row.given_by = {name: heads[name][-1].change.signature for name in values}
        row.is_accepted = any(
            edit.work == row.work and set(row.remarks) <= set(json.loads(edit.value))
            for _, edit in heads.get(LOOKED, [])
        )
        row.doubts = dict(self._doubts(row, heads))
        seen = self.ledger.seen(row.identity)
        row.version = Version(row.identity, row.work, row.scores, seen, row.marks.texts())
        row.number = self.people[row.identity].number

    def note(self, row: Row) -> None:
        """Keep a row as it is about to be shown."""
        if row.version.id not in self.ledger.versions:
            self.add(row.version)
        person = self.people[row.identity]
        if row.outcome is not None:
            person.work, person.scores, person.total = row.work, row.scores, row.total
            person.score = row.outcome.score
        self.store.put(f"person {row.identity}", asdict(person))

    def move(self, row: Row) -> Move | None:
        """Return how the checks have changed a grade since it was last shown. Ask before `note`."""
        person = self.people[row.identity]
        if row.outcome is None or (row.scores, row.outcome.score) == (person.scores, person.score):
            return None
        pairs = (person.total, row.total), (person.score, row.outcome.score)
        for before, after in pairs:
            if before is not None and after is not None:
                has_moved = round(after - before, 2)
                return Move(row.student.shown_name, before, after) if has_moved else None
        return None

    def is_disputed(self, name: str) -> bool:
        """Return whether two markers have changed a comment for everyone in different ways."""
        return len({_comment(edit.value).gist for _, edit in self._shared.get(name, [])}) > 1

    def is_offered(self, name: str) -> bool:
        """Return whether a comment was made, and its making has not been undone."""
        return name in self._shared

    def copy(self) -> "Markbook":
        """Return a markbook on which a change can be tried, with `use`."""
        return copy.copy(self)

    def has_marks(self, student: str) -> bool:
        """Return whether anything counts for someone, who may have left the class."""
        heads = self.ledger.heads(student)
        return any(heads[name][-1].edit.value for name in heads if name != LOOKED)

    def use(self, its_ledger: Ledger) -> None:
        """Take the comments from a ledger. One whose making was undone keeps its key and words."""
        self.ledger = its_ledger
        texts = {edit.field: edit.value for _, edit in reversed(self.ledger.entries(EVERYONE))}
        self._shared = self.ledger.heads(EVERYONE)
        texts |= {name: heads[-1].edit.value for name, heads in self._shared.items()}
        made = [edit.field for _, edit in self.ledger.entries(EVERYONE)]
        keys = [*self.comments, *(self.store.get(f"keys {self.marker}") or []), *made]
        self.comments = {name: _comment(texts[name]) for name in keys if name in texts}

    def _given(self, row: Row, name: str, heads: list[Entry]) -> Comment:
        """Return a comment as it is now, with each pin on the line that it has moved to."""
        pins = {
            moved
            for _, edit in heads
            for comment in marks.read_comments(edit.value)
            for pin in comment.pins
            if (moved := self._followed(pin, edit.work, row.work))
        }
        return self.comments[name]._replace(pins=tuple(sorted(pins)))

    def _followed(self, pin: Pin, then: str, now: str) -> Pin | None:
        if then == now:
            return pin
        old, new = (graded_class.lines_of(self.store, work, pin.file) for work in (then, now))
        for before, after, size in difflib.SequenceMatcher(None, old, new).get_matching_blocks():
            if before < pin.line <= before + size:
                return Pin(pin.file, pin.line + after - before)
        return None

    def _doubts(self, row: Row, heads: dict[str, list[Entry]]) -> Iterator[tuple[str, str]]:
        """Yield each field that a marker should look at again, with the reason."""
        titles, scores = marks.titles(row.assignment), row.scores
        live = self.ledger.live(row.identity)
        vouched = {seen for _, edit in live if edit.work == row.work for seen in edit.seen}
        shares = [heads[name][-1] for name, given in row.marks.given.items() if given.worth.percent]
        for first, second in itertools.combinations(shares, 2):
            knew = first.change.id in second.edit.seen or second.change.id in first.edit.seen
            if not knew and first.change is not second.change:
                both = " and ".join(f"{e.value!r} ({c.signature})" for c, e in (first, second))
                yield (
                    second.edit.field,
                    f"Two markers each gave a percentage, and both count: {both}.",
                )
        for name, entries in heads.items():
            if name == LOOKED:
                continue
            (change, edit), title = entries[-1], repr(titles.get(name, COMMENTS))
            values = {bool(e.value) if _is_given(name) else e.value for _, e in entries}
            if len(values) > 1:
                yield name, f"For {title}, {_both(entries)}"
            elif edit.value and self.is_disputed(name):
                yield name, f"For everyone with this comment, {_both(self._shared[name])}"
            elif edit.value and name.startswith(STEP) and name not in titles:
                step = f"the step {name.removeprefix(STEP)!r}, which the assignment no longer has"
                yield name, f"{edit.value} was given for {step}."
            elif edit.value and row.outcome and edit.score not in ("", scores.get(name)):
                then = f"{edit.value} was given for {title} when the checks gave {edit.score}."
                yield name, f"{then} They now give {scores[name]}."
            is_for_other_work = edit.work not in ("", row.work) and change.id not in vouched
            if edit.value and row.outcome and is_for_other_work:
                yield LOOKED, "The work has changed since it was marked by hand."


def _both(entries: list[Entry]) -> str:
    gave = [f"{repr(e.value) if e.value else 'nothing'} ({c.signature})" for c, e in entries]
    return f"the markers gave {' and '.join(gave)}. The last of these counts for now."


def _scrambled(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


def _is_given(name: str) -> bool:
    return name.startswith(GIVEN)


def _comment(text: str) -> Comment:
    return marks.joined(marks.read_comments(text))[0]
