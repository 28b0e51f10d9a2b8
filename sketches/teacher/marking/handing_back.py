"""Write the files that are about the whole class, once every student has a row."""

from collections import defaultdict

from sketches.homework.model import files
from sketches.homework.model.check_suite import WINDOW, CheckSuite
from sketches.teacher.lms.download import Download
from sketches.teacher.lms.gradebook import Upload
from sketches.teacher.marking import grades_csv, marks, pages
from sketches.teacher.marking.out_folder import SET_ASIDE, OutFolder
from sketches.teacher.marking.row import NOT_GRADED, OK, UNMARKED, Row

Warnings = list[tuple[str, str]]  # A student or a file, and what to look at.


def warnings(download: Download, rows: list[Row], upload: Upload | None) -> Warnings:
    """Return all that a teacher should look at before uploading, the missing grades first."""
    unusual = sorted(
        (row for row in rows if row.finding != OK), key=lambda row: row.status != NOT_GRADED
    )
    found = [
        (
            row.student.name,
            ("Not graded. " if row.status == NOT_GRADED else "") + " ".join(row.remarks),
        )
        for row in unusual
    ]
    if unmarked := sum(row.status == UNMARKED for row in rows):
        waiting = (
            f"{unmarked} of {len(rows)} have no total until you mark their manual steps there."
        )
        found.insert(0, (marks.FILE, waiting))
    found += [(name, "It belongs to no student, and was not graded.") for name in download.strays]
    for members in _by_moodle_folder(rows).values():
        if any(row.marks != members[0].marks for row in members):
            reason = "Its members' marks differ, so feedback.zip has no page for it."
            found.append((members[0].student.group, reason))
    return found + (upload.warnings if upload else [])


def write_all(
    out: OutFolder, suite: CheckSuite, rows: list[Row], upload: Upload | None, to_look_at: Warnings
) -> None:
    """Write grades.csv, upload.csv, the report's pages and, for Moodle, feedback.zip."""
    out.write("grades.csv", grades_csv.content(suite.assignment, rows))
    if upload is not None:
        out.write("upload.csv", upload.content)
    if WINDOW in suite.pictures:
        out.write("review/solution.png", suite.pictures[WINDOW])
    out.write("report.html", b"".join(pages.report(suite, rows, to_look_at, out)))
    out.write("projector.html", b"".join(pages.projector(suite, rows, out)))
    for_moodle = {
        f"{folder}/feedback.html": (out.path / "feedback" / f"{row.stem}.html").read_bytes()
        for folder, [row, *others] in _by_moodle_folder(rows).items()
        if all(other.marks == row.marks for other in others)
    }
    if for_moodle:
        out.write("feedback.zip", files.zipped(for_moodle))
    out.remove_stale()


def set_aside(out: OutFolder) -> Warnings:
    """Return a word on the files that a teacher may have changed, and that had to make way."""
    if not out.set_aside:
        return []
    first, *others = sorted(out.set_aside, key=lambda name: (not name.endswith("grades.csv"), name))
    also = f" So are {len(others)} other files, in {SET_ASIDE}/." if others else ""
    return [(first, f"You may have changed this, so it is kept.{also} Marks go in {marks.FILE}.")]


def _by_moodle_folder(rows: list[Row]) -> dict[str, list[Row]]:
    """Moodle gives a group's folder to each of its members."""
    folders = defaultdict(list)
    for row in rows:
        if row.student.moodle_folder:
            folders[row.student.moodle_folder].append(row)
    return {name: them for name, them in folders.items() if any(r.total is not None for r in them)}
