"""What a teacher can do on the review page. Each action returns the words that report it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sketches.errors import SketchError, problem
from sketches.teacher.marking import marks
from sketches.teacher.marking.marks import ADJUST, COMMENTS, Adjustment, Comment
from sketches.teacher.marking.row import Row
from sketches.teacher.review.desk import Acceptance, Desk


@dataclass
class Request:
    """What the page sends. Each action uses a few of the fields."""

    action: str
    students: list[str]  # The names of their pages. The student on the screen is the first.
    name: str = ""  # Of a field of the marks.
    text: str = ""
    seen: dict[str, str] = field(default_factory=dict)  # What the page had there, by student.
    points: str = ""
    place: tuple[str, int] = ("", 0)
    comment: Comment | None = None


class Answer(NamedTuple):
    """What the page is told."""

    message: str
    student: str = ""  # Whose page to show next, if not the same.


class ClashError(SketchError):
    """A field has been changed elsewhere since the page showed it."""


def _set_field(desk: Desk, rows: list[Row], request: Request) -> Answer:
    titles = marks.titles(rows[0].assignment)
    if request.name not in titles:
        raise problem("The assignment no longer has that step.", "load the page again.")
    for row in rows:
        now = row.marks.text(request.name)
        if now != request.seen.get(row.stem, ""):
            raise ClashError(
                f"Another tab or a spreadsheet has changed this to {now!r} for "
                f"{row.student.shown_name}.\nFix: press Enter in the box to save yours over it, "
                "or Esc to keep that."
            )
    what = f"{titles[request.name]} for {_who(rows)}"
    return _change(desk, what, request.name, {row.stem: request.text for row in rows})


def _adjust_all(desk: Desk, rows: list[Row], request: Request) -> Answer:
    """Add to each student's adjustment, so that none is lost."""
    more = marks.read_adjustment(request.text, rows[0].assignment)
    if more == Adjustment():
        raise problem("That would change nothing.", "write it like -5, +3 or -10%.")
    texts = {}
    for row in rows:
        percent, points = row.marks.adjust
        texts[row.stem] = str(Adjustment(percent + more.percent, points + more.points))
    return _change(desk, f"{more} for {_who(rows)}", ADJUST, texts, is_seen=False)


def _add_comment(desk: Desk, rows: list[Row], request: Request) -> Answer:
    comment = Comment(*(request.comment or _typed_comment(rows[0], request))[:2], *request.place)

    def added(comments: tuple[Comment, ...]) -> list[Comment]:
        return [*(other for other in comments if other.unpinned != comment.unpinned), comment]

    return _change_comments(desk, rows, f"{comment.text!r} for {_who(rows)}", added)


def _remove_comment(desk: Desk, rows: list[Row], request: Request) -> Answer:
    def removed(comments: tuple[Comment, ...]) -> list[Comment]:
        return [other for other in comments if other.unpinned != request.comment]

    return _change_comments(desk, rows, f"one comment less for {_who(rows)}", removed)


def _edit_comment(desk: Desk, rows: list[Row], request: Request) -> Answer:
    """Change a comment for everyone who has it."""
    old, new = request.comment, _typed_comment(rows[0], request)
    if old not in desk.comments:
        raise problem("That comment has been changed in another tab.", "load the page again.")
    having = [
        row
        for row in desk.graded.rows
        if any(given.unpinned == old for given in row.marks.comments)
    ]

    def edited(comments: tuple[Comment, ...]) -> list[Comment]:
        others = [given for given in comments if given.unpinned == old or given.unpinned != new]
        return [
            Comment(new.points, new.text, *given[2:]) if given.unpinned == old else given
            for given in others
        ]

    what = f"{new.text!r} for {_who(having)}"
    answer = _change_comments(desk, having, what, edited, is_seen=False)
    desk.comments = list(dict.fromkeys(new if given == old else given for given in desk.comments))
    return answer


def _accept(desk: Desk, rows: list[Row], request: Request) -> Answer:
    history = desk.markbook.history
    records = {row.student: replace(history.record(row.student)) for row in rows}
    desk.acceptances.append(Acceptance(desk.markbook.next_to_undo, records))
    for row in rows:
        history.accept(row)
    history.store(desk.out)
    desk.follow(row.student for row in rows)
    return Answer(f"Saved: you have looked at {_who(rows)}.")


def _undo(desk: Desk, rows: list[Row], request: Request) -> Answer:
    comments, given = list(desk.comments), _given_comments(desk)
    if desk.acceptances and desk.acceptances[-1].after == desk.markbook.next_to_undo:
        records = desk.acceptances.pop().records
        for student, record in records.items():
            desk.markbook.history.restore(student, record)
        what, students = "that you have looked", list(records)
    else:
        what, students = desk.markbook.undo()
    changed = desk.follow_unseen(students)
    gone, back = given - _given_comments(desk), desk.comments[len(comments) :]
    if len(gone) == len(back) == 1:  # An edit was undone, so the old comment gets its key again.
        desk.comments = [back[0] if comment in gone else comment for comment in comments]
    is_elsewhere = changed and not any(row is rows[0] for row in changed)
    return Answer(f"Undone: {what}.", changed[0].stem if is_elsewhere else "")


ACTIONS: dict[str, Callable[[Desk, list[Row], Request], Answer]] = {
    "set": _set_field,
    "adjust all": _adjust_all,
    "add comment": _add_comment,
    "remove comment": _remove_comment,
    "edit comment": _edit_comment,
    "accept": _accept,
    "undo": _undo,
}


def _given_comments(desk: Desk) -> set[Comment]:
    return {comment.unpinned for row in desk.graded.rows for comment in row.marks.comments}


def _typed_comment(row: Row, request: Request) -> Comment:
    if not request.text.strip():
        raise problem("The comment has no text.", "say what the points are for.")
    return Comment(
        marks.read_points(request.points, row.assignment), " ".join(request.text.split())
    )


def _change_comments(
    desk: Desk,
    rows: list[Row],
    what: str,
    changed: Callable[[tuple[Comment, ...]], list[Comment]],
    *,
    is_seen: bool = True,
) -> Answer:
    texts = {row.stem: "\n".join(map(str, changed(row.marks.comments))) for row in rows}
    return _change(desk, what, COMMENTS, texts, is_seen=is_seen)


def _change(
    desk: Desk, what: str, name: str, texts: dict[str, str], *, is_seen: bool = True
) -> Answer:
    by_student = {desk.row(stem).student: text for stem, text in texts.items()}
    follow = desk.follow if is_seen else desk.follow_unseen
    follow(desk.markbook.change(what, name, by_student))
    return Answer(f"Saved: {what}.")


def _who(rows: list[Row]) -> str:
    return rows[0].student.shown_name if len(rows) == 1 else f"{len(rows)} students"
