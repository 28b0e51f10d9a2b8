"""Make the files that follow from the results and the marks."""

from collections import defaultdict
from pathlib import PurePosixPath

from sketches.homework.model import files
from sketches.homework.model.check_suite import WINDOW
from sketches.teacher.lms.download import Download
from sketches.teacher.lms.gradebook import Upload
from sketches.teacher.marking import grades_csv, marks_file, pages
from sketches.teacher.marking.graded_class import GradedClass
from sketches.teacher.marking.pages import StudentPages
from sketches.teacher.marking.row import NOT_GRADED, UNMARKED, Row
from sketches.teacher.marking.storage.out_folder import SET_ASIDE, OutFolder
from sketches.teacher.marking.storage.store import Store

FEEDBACK_ZIP = "feedback.zip"
SUMMARIES = ("report.html", "projector.html", FEEDBACK_ZIP)

Warnings = list[tuple[str, str]]  # A student or a file, and what to look at.
Views = dict[str, bytes | None]  # By name. None stands for a file that must not be there.

_READABLE = (".html", ".zip", ".py", ".txt")  # What feedback can be named as, and still be opened.


def warnings(download: Download, rows: list[Row], upload: Upload | None) -> Warnings:
    """Return all that a teacher should look at before uploading, the missing grades first."""
    found = []
    if unmarked := sum(row.status == UNMARKED for row in rows):
        waiting = f"{unmarked} of {len(rows)} have no total until you mark their manual steps."
        found.append(("Your marks", waiting))
    for row in sorted(rows, key=lambda row: row.status != NOT_GRADED):
        sentences = ["Not graded."] if row.status == NOT_GRADED else []
        if sentences := sentences + row.to_look_at:
            found.append((row.student.shown_name, " ".join(sentences)))
    found += [(name, "It belongs to no student, and was not graded.") for name in download.strays]
    for name, members in _by_feedback_name(rows).items():
        if reason := _why_no_feedback(name, members):
            who = members[0].student.group or members[0].student.shown_name
            found.append((who, f"{reason}, so {FEEDBACK_ZIP} has no page for them."))
    return found + (upload.warnings if upload else [])


def student_file_names(row: Row) -> list[str]:
    """Return the names of the teacher's page on a student, and of the student's own."""
    names = [f"review/{row.stem}.html", f"feedback/{row.stem}.html"]
    is_text = row.student.feedback_name.endswith((".py", ".txt"))
    return names + ([f"feedback/{row.stem}.txt"] if is_text else [])


def student_files(graded: GradedClass, row: Row, store: Store, *, with_review: bool) -> Views:
    """Return a student's feedback, if there is anything to tell them, and their review page."""
    their_pages, rows = StudentPages(graded, row, store), graded.rows
    review, *feedback = student_file_names(row)
    views: Views = dict.fromkeys(feedback)
    if row.outcome is not None or row.total is not None:
        views = {name: their_pages.feedback(PurePosixPath(name).suffix) for name in feedback}
    if with_review:
        index = next(index for index, other in enumerate(rows) if other is row)
        views[review] = their_pages.review(
            position=f"{index + 1} of {len(rows)}",
            previous=rows[index - 1],
            following=rows[(index + 1) % len(rows)],
            live=None,
        )
    return views


def grades(graded: GradedClass) -> tuple[Views, Upload | None]:
    """Return grades.csv and upload.csv, and what there is to say of the upload."""
    totals = {row.student: row.total for row in graded.rows}
    upload = graded.gradebook.fill(totals) if graded.gradebook else None
    table = grades_csv.content(graded.suite.assignment, graded.rows)
    return {"grades.csv": table, "upload.csv": upload.content if upload else None}, upload


def summaries(graded: GradedClass, out: OutFolder, to_look_at: Warnings) -> Views:
    """Return the report, the projector's page, and the zip of feedback for Canvas or Moodle."""
    by_name = {row.student.shown_name: row for row in graded.rows}
    linked = [(who, what, by_name.get(who)) for who, what in to_look_at]
    to_send = {
        name: _feedback_as(name, members[0], out)
        for name, members in _by_feedback_name(graded.rows).items()
        if not _why_no_feedback(name, members)
    }
    return {
        "review/solution.png": graded.suite.pictures.get(WINDOW),
        "report.html": pages.class_page(
            "report.html", graded, out.store, warnings=linked, moves=graded.moves
        ),
        "projector.html": pages.class_page("projector.html", graded, out.store, cards=graded.cards),
        FEEDBACK_ZIP: files.zipped(to_send) if to_send else None,
    }


def set_aside(out: OutFolder) -> Warnings:
    """Return a word on the files that a teacher may have changed, and that had to make way."""
    if not out.set_aside:
        return []
    first, *others = sorted(out.set_aside, key=lambda name: (not name.endswith("grades.csv"), name))
    also = f" So are {len(others)} other files, in {SET_ASIDE}/." if others else ""
    advice = f"Give marks with `review`, or in {marks_file.FILE}."
    return [(first, f"You may have changed this, so it is kept.{also} {advice}")]


def _by_feedback_name(rows: list[Row]) -> dict[str, list[Row]]:
    """Canvas and Moodle take one page for a whole group."""
    sharing = defaultdict(list)
    for row in rows:
        if row.student.feedback_name:
            sharing[row.student.feedback_name].append(row)
    return {
        name: members
        for name, members in sharing.items()
        if any(row.total is not None for row in members)
    }


def _why_no_feedback(name: str, members: list[Row]) -> str:
    if any(row.marks.texts() != members[0].marks.texts() for row in members):
        return "The members' marks differ"
    if not name.endswith(_READABLE):
        return f"Canvas would name their feedback as a {PurePosixPath(name).suffix} file"
    return ""


def _feedback_as(name: str, row: Row, out: OutFolder) -> bytes:
    """Canvas gives feedback the name of the student's own file, so it must be of that kind."""
    if name.endswith((".py", ".txt")):
        return (out.path / f"feedback/{row.stem}.txt").read_bytes()
    page = (out.path / f"feedback/{row.stem}.html").read_bytes()
    return files.zipped({"feedback.html": page}) if name.endswith(".zip") else page
