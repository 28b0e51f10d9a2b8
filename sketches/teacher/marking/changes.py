"""Put changes into words, for the list of changes and for a command's output."""

from collections import defaultdict
from collections.abc import Mapping

from sketches.homework.model.assignment import Assignment
from sketches.teacher.marking import marks
from sketches.teacher.marking.graded_class import GradedClass
from sketches.teacher.marking.ledger import EVERYONE, Change, Edit
from sketches.teacher.marking.marks import GIVEN, LOOKED


def in_lines(change: Change, assignment: Assignment, names: Mapping[str, str]) -> list[str]:
    """Return a line for each edit. `names` has the name of each student who is in the class."""
    edits = [edit for edit in change.edits if edit.student != EVERYONE] or change.edits
    return [f"{_whose(edit, names)}, {_title(edit, assignment)}{_value(edit)}" for edit in edits]


def in_short(change: Change, assignment: Assignment, names: Mapping[str, str]) -> str:
    """Return a few words, such as "2. Drawing for Ann Lee"."""
    edits = [edit for edit in change.edits if edit.student != EVERYONE] or change.edits
    count, first = len({edit.student for edit in edits}), edits[0]
    who = _whose(first, names) if count == 1 else f"{count} students"
    if change.file:
        return f"the marks from {change.file} for {who}"
    if first.field == LOOKED:
        return f"you have looked at {who}"
    is_given = first.field.startswith(GIVEN) and first.value
    title = (
        repr(marks.read_comments(first.value)[0].text) if is_given else _title(first, assignment)
    )
    return f"{title} for {who}"


def print_changes(changes: list[Change], graded: GradedClass) -> None:
    """Print each edit of some changes that were taken in, under whom or what it came from."""
    names = {row.identity: row.student.shown_name for row in graded.rows}
    by_source: dict[str, list[str]] = defaultdict(list)
    for change in sorted(changes, key=lambda change: change.time):
        lines = in_lines(change, graded.suite.assignment, names) or ["An earlier change, undone"]
        by_source[change.file or change.marker] += lines
    for source, lines in by_source.items():
        print(f"\nTaken in from {source}:", *lines, sep="\n  ")
    if changes:
        print("To undo any of these, open Changes in `review`.\n")


def print_warnings(warnings: list[tuple[str, str]]) -> None:
    """Print what a teacher should look at, if there is anything."""
    if warnings:
        lines = (f"  {who}: {what}" for who, what in dict.fromkeys(warnings))
        print("\nLook at these:", *lines, sep="\n")


def _whose(edit: Edit, names: Mapping[str, str]) -> str:
    if edit.student == EVERYONE:
        return "all who have it"
    return names.get(edit.student, "a student who has left")


def _title(edit: Edit, assignment: Assignment) -> str:
    if edit.field.startswith(GIVEN):
        return "a comment" if edit.value else "one comment less"
    return marks.titles(assignment).get(edit.field, edit.field)


def _value(edit: Edit) -> str:
    if edit.field == LOOKED or (edit.field.startswith(GIVEN) and not edit.value):
        return ""
    return f": {' '.join(edit.value.split()) or 'emptied'}"
