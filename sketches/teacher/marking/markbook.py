"""The teacher's marks for a class: marks.csv, kept in step with its journal and its history."""

from collections import defaultdict
from dataclasses import replace

from sketches.errors import problem
from sketches.homework.model.assignment import Assignment
from sketches.teacher.lms.student import Student
from sketches.teacher.marking import marks, marks_file
from sketches.teacher.marking.history import History, Move
from sketches.teacher.marking.journal import Cell, Change, Journal
from sketches.teacher.marking.marks import BadMarkError
from sketches.teacher.marking.marks_file import FILE, MarksFile
from sketches.teacher.marking.out_folder import KEPT, OutFolder
from sketches.teacher.marking.row import Row


class Markbook:
    """Opening one reads the marks, adds new students, and puts back what a spreadsheet missed."""

    def __init__(self, out: OutFolder, assignment: Assignment, students: list[Student]) -> None:
        self.history = History(out, assignment, students)
        self._assignment, self._titles = assignment, marks.titles(assignment)
        self._students = {self.history.identity(student): student for student in students}
        self._journal = Journal(out.path / KEPT / "changes.jsonl")
        if not (out.path / FILE).exists():
            marks_file.create(out.path / FILE, assignment, self._journal.last_number)
        self.file = MarksFile(out.path / FILE, assignment, students, self.history.known)
        self.warnings = list(self.file.warnings)
        self.notice = self._put_back_missed_changes()
        if self.notice:
            self.warnings.append((FILE, self.notice))
        self.history.store(out)
        self.file.save(self._journal.last_number)

    def moves(self, rows: list[Row]) -> list[Move]:
        """Return the grades that new results have changed. Ask before `apply_to`."""
        marked = (replace(row, marks=self.file.marks[row.student]) for row in rows)
        return [move for row in marked if (move := self.history.move(row))]

    def apply_to(self, rows: list[Row]) -> None:
        """Give some rows their marks."""
        for row in rows:
            row.marks = self.file.marks[row.student]
            self.history.note(row)

    def change(self, what: str, name: str, texts: dict[Student, str]) -> list[Student]:
        """Change a field for all of some students or none, safely on the disk. Return for whom."""
        cells = []
        for student, text in texts.items():
            given = self.file.marks[student]
            before, after = (
                given.text(name),
                given.with_text(name, text, self._assignment).text(name),
            )
            if after != before:
                cells.append(Cell(self.history.identity(student), name, before, after))
        return self._make(Change(self._journal.last_number + 1, what, cells)) if cells else []

    @property
    def next_to_undo(self) -> Change | None:
        """The change that `undo` would take back."""
        return self._journal.to_undo()

    def undo(self) -> tuple[str, list[Student]]:
        """Take back the latest change. Return what it was, and who is affected."""
        change = self.next_to_undo
        if change is None:
            raise problem("There is nothing to undo.", "type the mark that you want.")
        cells = [
            Cell(cell.student, cell.field, cell.after, cell.before)
            for cell in change.cells
            if self._text(cell) == cell.after
        ]
        what = change.what
        if len(cells) < len(change.cells):
            what += ", except where the mark has been changed in a spreadsheet since"
        return what, self._make(Change(self._journal.last_number + 1, what, cells, change.number))

    def _make(self, change: Change) -> list[Student]:
        """After a SketchError, this markbook is ahead of the file, and must be opened again."""
        for cell in change.cells:
            self.file.put(self._students[cell.student], cell.field, cell.after)
        with self._journal.adding(change):
            self.file.save(change.number)
        return list(dict.fromkeys(self._students[cell.student] for cell in change.cells))

    def _text(self, cell: Cell) -> str | None:
        """Return what a cell has now, or None if its student or its step has gone."""
        if cell.student not in self._students or cell.field not in self._titles:
            return None
        return self.file.marks[self._students[cell.student]].text(cell.field)

    def _put_back_missed_changes(self) -> str:
        """Merge the journal into a file that was opened before some changes, and saved after."""
        missed = defaultdict(list)
        for change in self._journal.changes:
            if change.number > self.file.last_change:
                for cell in change.cells:
                    missed[cell.student, cell.field].append(cell)
        put_back = clashes = 0
        for cells in missed.values():
            first, last, now = cells[0], cells[-1], self._text(cells[0])
            if now in (None, last.after):
                continue
            student = self._students[first.student]
            try:
                if now == first.before:
                    self.file.put(student, first.field, last.after)
                    put_back += 1
                    continue
            except BadMarkError:  # The step has fewer points now.
                pass
            clashes += 1
            clash = (
                f"For {self._titles[first.field]!r}, you typed {last.after!r} in the browser, and "
                f"{now!r} in a spreadsheet. The spreadsheet's counts."
            )
            record = self.history.record(student)
            record.clashes = list(dict.fromkeys([*record.clashes, clash]))
        if not (put_back or clashes):
            return ""
        notice = f"{FILE} was saved from a copy that lacked your latest marks from the browser."
        notice += f" Marks that were put back: {put_back}." if put_back else ""
        notice += f" Marks that differ, and have the status look: {clashes}." if clashes else ""
        return notice
