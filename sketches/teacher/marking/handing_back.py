"""Write the files that follow from the results and the marks."""

from collections import Counter, defaultdict
from pathlib import PurePosixPath

from sketches.homework.model import files
from sketches.homework.model.check_suite import WINDOW
from sketches.teacher.lms.download import Download
from sketches.teacher.lms.gradebook import Upload
from sketches.teacher.marking import grades_csv, marks_file, pages
from sketches.teacher.marking.graded_class import GradedClass
from sketches.teacher.marking.out_folder import SET_ASIDE, OutFolder
from sketches.teacher.marking.pages import StudentPages
from sketches.teacher.marking.row import NOT_GRADED, OK, UNMARKED, Row

FEEDBACK_ZIP = "feedback.zip"

Warnings = list[tuple[str, str]]  # A student or a file, and what to look at.

_READABLE = (".html", ".zip", ".py", ".txt")  # What feedback can be named as, and still be opened.


def warnings(download: Download, rows: list[Row], upload: Upload | None) -> Warnings:
    """Return all that a teacher should look at before uploading, the missing grades first."""
    found = []
    if unmarked := sum(row.status == UNMARKED for row in rows):
        waiting = f"{unmarked} of {len(rows)} have no total until you mark their manual steps."
        found.append(("Your marks", waiting))
    for row in sorted(rows, key=lambda row: row.status != NOT_GRADED):
        sentences = ["Not graded."] if row.status == NOT_GRADED else []
        if row.status == NOT_GRADED or not (row.finding == OK or row.is_accepted):
            sentences += row.remarks
        if sentences or row.mark_warnings:
            found.append((row.student.shown_name, " ".join(sentences + row.mark_warnings)))
    found += [(name, "It belongs to no student, and was not graded.") for name in download.strays]
    return found + not_handed_back(rows, upload)


def not_handed_back(rows: list[Row], upload: Upload | None) -> Warnings:
    """Return what the upload and the zip of feedback lack, and why."""
    found = []
    for name, members in _by_feedback_name(rows).items():
        if reason := _why_no_feedback(name, members):
            who = members[0].student.group or members[0].student.shown_name
            found.append((who, f"{reason}, so {FEEDBACK_ZIP} has no page for them."))
    return found + (upload.warnings if upload else [])


def write_feedback(out: OutFolder, row: Row, their_pages: StudentPages) -> None:
    """Write a student's own page, unless there is nothing to tell them yet."""
    if row.outcome is not None or row.total is not None:
        out.write(f"feedback/{row.stem}.html", their_pages.feedback())
    else:
        out.remove(f"feedback/{row.stem}.html")
    if row.student.feedback_name.endswith((".py", ".txt")):
        out.write(f"feedback/{row.stem}.txt", their_pages.feedback("feedback.txt"))


def write_review(out: OutFolder, rows: list[Row], index: int, their_pages: StudentPages) -> None:
    """Write the teacher's page on a student, for reading without `review`."""
    page = their_pages.review(
        position=f"{index + 1} of {len(rows)}",
        previous=rows[index - 1],
        following=rows[(index + 1) % len(rows)],
        live=None,
    )
    out.write(f"review/{rows[index].stem}.html", page)


def write_grades(out: OutFolder, graded: GradedClass) -> Upload | None:
    """Write upload.csv and grades.csv."""
    upload = None
    if graded.gradebook is not None:
        upload = graded.gradebook.fill({row.student: row.total for row in graded.rows})
        out.write("upload.csv", upload.content)
    out.write("grades.csv", grades_csv.content(graded.suite.assignment, graded.rows))
    return upload


def write_all(out: OutFolder, graded: GradedClass, about_marks: Warnings) -> Upload | None:
    """Write every file that the marks have a part in."""
    upload = write_grades(out, graded)
    for index, row in enumerate(graded.rows):
        their_pages = StudentPages(graded, row, out)
        write_feedback(out, row, their_pages)
        write_review(out, graded.rows, index, their_pages)
    write_summaries(out, graded, about_marks + warnings(graded.download, graded.rows, upload))
    return upload


def write_summaries(out: OutFolder, graded: GradedClass, to_look_at: Warnings) -> None:
    """Write the report, the projector's page, and the zip of feedback for Canvas or Moodle."""
    if WINDOW in graded.suite.pictures:
        out.write("review/solution.png", graded.suite.pictures[WINDOW])
    counts = Counter(row.student.shown_name for row in graded.rows)
    by_name = {row.student.shown_name: row for row in graded.rows}
    linked = [(who, what, by_name[who] if counts[who] == 1 else None) for who, what in to_look_at]
    report = pages.class_page("report.html", graded, out, warnings=linked, moves=graded.moves)
    out.write("report.html", report)
    out.write("projector.html", pages.class_page("projector.html", graded, out, cards=graded.cards))
    to_send = {
        name: _feedback_as(name, members[0], out)
        for name, members in _by_feedback_name(graded.rows).items()
        if not _why_no_feedback(name, members)
    }
    if to_send:
        out.write(FEEDBACK_ZIP, files.zipped(to_send))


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
    if any(row.marks != members[0].marks for row in members):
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
