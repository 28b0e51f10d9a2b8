"""What a marker can do on the review page. Each action returns the change that it would make."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from sketches.errors import SketchError, problem
from sketches.teacher.marking import marks
from sketches.teacher.marking.desk import Desk
from sketches.teacher.marking.ledger import EVERYONE, Change, Edit, Ledger, Version
from sketches.teacher.marking.markbook import Markbook
from sketches.teacher.marking.marks import ADJUST, COMMENTS, LOOKED, Comment, Pin
from sketches.teacher.marking.row import Row

_PLAIN_SIGNS = ("+", "-", "\N{MINUS SIGN}", "\N{EN DASH}")


@dataclass
class Request:
    """What the page sends. Each action uses a few of the fields."""

    action: str
    students: list[str]  # The names of their pages. The student on the screen is the first.
    name: str = ""  # Of a field of the marks, or the id of a change.
    text: str = ""
    seen: dict[str, str] = field(default_factory=dict)  # What the page had there, by student.
    versions: dict[str, str] = field(default_factory=dict)  # What the page showed, by student.
    points: str = ""
    place: Pin | None = None
    is_for_all: bool = False  # Whether these are all who are shown, and so are not in view.
    agreed: str = ""  # The question to which the marker has said yes.


class ClashError(SketchError):
    """A student's marks have been changed elsewhere since the page showed them."""


def _set_field(markbook: Markbook, rows: list[Row], request: Request) -> list[Edit]:
    if request.name not in marks.titles(rows[0].assignment).keys() - {COMMENTS}:
        raise problem("The assignment no longer has that step.", "load the page again.")
    for row in rows:
        if (now := row.marks.text(request.name)) != request.seen.get(row.stem, ""):
            raise ClashError(
                f"Another tab, marker or spreadsheet has changed this to {now!r} for "
                f"{row.student.shown_name}.\nFix: press Enter in the box to save yours over it, "
                "or Esc to keep that."
            )
    if request.name == ADJUST:
        _require_a_sign(request.text)
    text = marks.checked(request.name, request.text, rows[0].assignment)
    rows = [row for row in rows if text != row.marks.text(request.name)]
    return [_version(markbook, row, request).edit(request.name, text) for row in rows]


def _give_comment(markbook: Markbook, rows: list[Row], request: Request) -> list[Edit]:
    """Give a comment, or a new one. Someone who has it already gets only the new pin."""
    comment = markbook.comments.get(request.name) or _typed_comment(rows[0], request)
    name = request.name or markbook.field_for(comment)
    edits = [] if name in markbook.comments else [Edit(EVERYONE, name, str(comment))]
    for row in rows:
        had = row.marks.given.get(name)
        pins = {*(had.pins if had else ())} ^ {*filter(None, [request.place])}
        if had is None or request.place:
            given = comment._replace(pins=tuple(sorted(pins)))
            edits.append(_version(markbook, row, request).edit(name, str(given)))
    return edits


def _remove_comment(markbook: Markbook, rows: list[Row], request: Request) -> list[Edit]:
    having = [row for row in rows if request.name in row.marks.given]
    return [_version(markbook, row, request).edit(request.name, "") for row in having]


def _edit_comment(markbook: Markbook, rows: list[Row], request: Request) -> list[Edit]:
    """Change a comment for everyone who has it."""
    if request.name not in markbook.comments:
        raise problem("There is no such comment.", "load the page again.")
    text = str(_typed_comment(rows[0], request))
    return [Edit(EVERYONE, request.name, text, markbook.ledger.seen(EVERYONE))]


def _accept(markbook: Markbook, rows: list[Row], request: Request) -> list[Edit]:
    """Note that the marker has looked, and give again each mark that was in doubt."""
    edits = []
    for row in rows:
        if request.versions.get(row.stem, row.version.id) != row.version.id:
            raise ClashError(
                "The work or its marks have just changed.\nFix: look, and press K again."
            )
        edits.append(row.version.edit(LOOKED, json.dumps(row.remarks)))
        for name in row.doubts.keys() - {LOOKED}:
            edits.append(row.version.edit(name, row.marks.text(name)))
            if markbook.is_disputed(name):
                seen = markbook.ledger.seen(EVERYONE)
                edits.append(Edit(EVERYONE, name, str(markbook.comments[name]), seen))
    return list(dict.fromkeys(edits))


ACTIONS: dict[str, Callable[[Markbook, list[Row], Request], list[Edit]]] = {
    "set": _set_field,
    "give comment": _give_comment,
    "remove comment": _remove_comment,
    "edit comment": _edit_comment,
    "accept": _accept,
}


def undoing(markbook: Markbook, name: str) -> Change:
    """Return the change that takes back the one with this id, or else this marker's latest."""
    ledger = markbook.ledger
    left = [c for c in ledger.changes.values() if c.edits and c.id not in ledger.undone]
    left = [c for c in left if (c.id == name if name else c.marker == markbook.marker)]
    if not left:
        raise problem("There is nothing to undo.", "type the mark that you want.")
    return markbook.change([], undoes=max(left, key=lambda change: change.time).id)


def question(desk: Desk, change: Change) -> str:
    """Return what a change would do to the totals of the students whom it reaches."""
    rows, trial = desk.reached_by(change), desk.markbook.copy()
    trial.use(Ledger([*trial.ledger.changes.values(), *trial.ledger.versions.values(), change]))
    moves = []
    for row in rows:
        trial.apply_to(after := replace(row))
        moves.append(round(after.total_so_far - row.total_so_far, 2))
    parts = []
    for word, sizes in (
        ("lowers", [-m for m in moves if m < 0]),
        ("raises", [m for m in moves if m > 0]),
    ):
        if sizes:
            amount = (
                f"{max(sizes):g}" if len(set(sizes)) == 1 else f"{min(sizes):g} to {max(sizes):g}"
            )
            parts.append(
                f"{word} {_counted(len(sizes), 'total')} by {amount} point{'s' * (amount != '1')}"
            )
    effect = ", and ".join(parts) or "changes no total"
    return f"This reaches {_counted(len(rows), 'student')}, and {effect}."


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _version(markbook: Markbook, row: Row, request: Request) -> Version:
    """Return what the marker saw of a student, which may be older than what there is now."""
    if request.is_for_all:
        return replace(row.version, work="")
    shown = markbook.ledger.versions.get(request.versions.get(row.stem, ""))
    return shown if shown and shown.student == row.identity else row.version


def _typed_comment(row: Row, request: Request) -> Comment:
    if not request.text.strip():
        raise problem("The comment has no text.", "say what the points are for.")
    _require_a_sign(request.points)
    text = marks.checked(marks.COMMENT, " ".join(request.text.split()), row.assignment)
    worth = marks.read_adjustment(request.points, row.assignment.points)
    if all(worth):
        raise problem("A comment has either points or a percentage.", "write it like -2 or -10%.")
    return Comment(worth, text)


def _require_a_sign(text: str) -> None:
    text = text.strip()
    if text.strip("0%") and not text.startswith(_PLAIN_SIGNS):
        raise problem(
            f"{text!r} does not say which way it goes.",
            f"write -{text} to take it off, or +{text} to add it.",
        )
