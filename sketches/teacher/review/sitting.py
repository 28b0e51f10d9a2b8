"""One marker's sitting at the desk: the pages that they see, and the changes that they make."""

import time
from typing import NamedTuple

from sketches.errors import problem
from sketches.teacher.marking import changes, pages
from sketches.teacher.marking.anonymiser import hiding
from sketches.teacher.marking.desk import Desk
from sketches.teacher.marking.pages import StudentPages
from sketches.teacher.marking.row import STATUSES, Row
from sketches.teacher.review import actions
from sketches.teacher.review.selection import Filter, Selection, disguised

_IDLE_SECONDS = 3  # The files about the whole class are written after so long with no request.


class Answer(NamedTuple):
    """What the page is told."""

    message: str = ""
    student: str = ""  # Whose page to show next, if not the same.
    question: str = ""  # If there is one, nothing has been changed yet.


class Sitting:
    """Call its methods inside `with desk.turn():`."""

    def __init__(self, desk: Desk, *, hides_names: bool) -> None:
        self.desk, self.hides_names = desk, hides_names
        self._last_request = 0.0
        self._told: set[tuple[str, str]] = set()

    @property
    def is_idle(self) -> bool:
        """Whether the marker has asked for nothing in the last few seconds."""
        return time.monotonic() > self._last_request + _IDLE_SECONDS

    def rows(self) -> list[Row]:
        """Return the class as this marker knows it."""
        self._last_request, rows = time.monotonic(), self.desk.graded.rows
        return disguised(rows) if self.hides_names else rows

    def student_page(self, stem: str, wanted: Filter) -> bytes:
        """Return the page on which a student is marked."""
        desk, rows = self.desk, self.rows()
        [row] = _named(rows, [stem])
        selection, its_group = Selection(rows, row, wanted), row.student.group
        group = [
            row,
            *(r for r in rows if its_group and r.student.group == its_group and r is not row),
        ]
        in_use = {name for other in rows for name in other.marks.given}
        comments = enumerate(desk.markbook.comments.items(), 1)
        live = self._about(wanted, rows) | {
            "selection": selection,
            "group": group,
            "seen": [(member.stem, member.version.texts, member.version.id) for member in group],
            "comments": [
                (key, *c) for key, c in comments if c[0] in in_use or desk.markbook.is_offered(c[0])
            ],
            "notices": self.notices(),
        }
        real = next(real for real in desk.graded.rows if real.identity == row.identity)
        return StudentPages(desk.graded, real, desk.out.store).review(
            row if self.hides_names else None,
            position=selection.position,
            previous=selection.previous,
            following=selection.following,
            live=live,
        )

    def list_page(self, wanted: Filter, *, shows_changes: bool) -> bytes:
        """Return the list of changes, or else the page for a filter that nobody passes."""
        rows, ledger, assignment = (
            self.rows(),
            self.desk.markbook.ledger,
            self.desk.graded.suite.assignment,
        )
        names = _names(rows)
        listed = [
            (change, changes.in_lines(change, assignment, names), change.id in ledger.undone)
            for change in sorted(ledger.changes.values(), key=lambda c: c.time, reverse=True)
            if change.edits and shows_changes
        ]
        live = self._about(wanted, rows)
        return pages.render(
            "list.html",
            assignment=assignment,
            live=live,
            changes=listed,
            shows_changes=shows_changes,
        )

    def make_change(self, request: actions.Request) -> Answer:
        """Make a change. One that reaches students who are not in view is first a question."""
        desk, markbook, everyone = self.desk, self.desk.markbook, self.rows()
        rows, is_undo = _named(everyone, request.students), request.action == "undo"
        if is_undo:
            change = actions.undoing(markbook, request.name)
        else:
            change = markbook.change(actions.ACTIONS[request.action](markbook, rows, request))
            if not change.edits:
                return Answer("Nothing was changed: that is how it is already.")
        reached = [row.identity for row in desk.reached_by(change)]
        unseen = set(reached) - {row.identity for row in rows}
        what = markbook.ledger.changes.get(change.undoes, change)
        words = changes.in_short(what, desk.graded.suite.assignment, _names(everyone))
        if request.is_for_all or (unseen and reached[1:]):
            question = f"{'Undo' if is_undo else 'Save'} {words}? {actions.question(desk, change)}"
            if question != request.agreed:
                return Answer(question=question)
        desk.record(change)
        is_elsewhere = is_undo and rows and reached and rows[0].identity not in reached
        other = next(r.stem for r in everyone if r.identity == reached[0]) if is_elsewhere else ""
        return Answer(f"{'Undone' if is_undo else 'Saved'}: {words}.", other)

    def notices(self) -> list[str]:
        """Return what has happened in the folder that this marker has not been told yet."""
        desk, names = self.desk, _names(self.rows())
        found = [
            note
            for note in dict.fromkeys(
                [*desk.news, *desk.watcher.faults.items(), *desk.unwritten.items()]
            )
            if note not in self._told
        ]
        self._told = {*self._told, *found}
        notices = [f"{who}: {what}" for who, what in found]
        if notices and self.hides_names:
            notices = ["A note on the folder may have names in it. Run `grade` to read it."]
        for change in desk.taken:
            words = changes.in_short(change, desk.graded.suite.assignment, names)
            notices.append(f"Taken in: {words}. The page Changes lists them, and can undo them.")
        desk.news.clear()
        desk.taken.clear()
        return notices

    def _about(self, wanted: Filter, rows: list[Row]) -> dict[str, object]:
        return {
            "filter": wanted,
            "statuses": STATUSES,
            "knows_lateness": any(row.student.is_late is not None for row in rows),
            "hides_names": self.hides_names,
            "hide": hiding([row.student for row in self.desk.graded.rows])
            if self.hides_names
            else str,
            "marker": self.desk.markbook.marker,
        }


def _named(rows: list[Row], stems: list[str]) -> list[Row]:
    by_stem = {row.stem: row for row in rows}
    if missing := [stem for stem in stems if stem not in by_stem]:
        raise problem(f"The class has no student {missing[0]!r} now.", "open the first page again.")
    return [by_stem[stem] for stem in dict.fromkeys(stems)]


def _names(rows: list[Row]) -> dict[str, str]:
    return {row.identity: row.student.shown_name for row in rows}
