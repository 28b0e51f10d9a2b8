"""Write the files that are about the whole class, once every student has a row."""

import zipfile

from sketches.homework import files
from sketches.homework.kit import Kit
from sketches.teacher.lms.download import Download
from sketches.teacher.lms.gradebook import Upload
from sketches.teacher.marking import grades_csv, pages
from sketches.teacher.marking.out_folder import OutFolder
from sketches.teacher.marking.row import NO_WORK, NOT_GRADED, OK, Row

Doubts = list[tuple[str, str]]  # A student or a file, and what to look at.

_OPENINGS = {NOT_GRADED: "Not graded. ", NO_WORK: "0, as no work was found. "}


def doubts(download: Download, rows: list[Row], upload: Upload | None) -> Doubts:
    """Return all that a teacher should look at before uploading, the missing grades first."""
    unusual = sorted((row for row in rows if row.status != OK), key=lambda r: r.total is not None)
    found = [
        (row.student.name, _OPENINGS.get(row.status, "") + " ".join(row.remarks)) for row in unusual
    ]
    found += [(name, "It belongs to no student, and was not graded.") for name in download.strays]
    return found + (upload.doubts if upload else [])


def write_all(
    out: OutFolder, kit: Kit, rows: list[Row], upload: Upload | None, to_look_at: Doubts
) -> None:
    """Write grades.csv, upload.csv, report.html and, for Moodle, feedback.zip."""
    out.write("grades.csv", grades_csv.content(kit.assignment, rows))
    if upload is not None:
        out.write("upload.csv", upload.content)
    with out.replacing("report.html") as path, path.open("wb") as file:
        file.writelines(pages.report(kit, rows, to_look_at, out))
    if for_moodle := [row for row in rows if row.student.moodle_folder and row.outcome]:
        with out.replacing("feedback.zip") as path, zipfile.ZipFile(path, "w") as archive:
            for row in for_moodle:
                page = (out.path / "feedback" / f"{row.stem}.html").read_bytes()
                files.add_to_zip(archive, f"{row.student.moodle_folder}/feedback.html", page)
    out.remove_stale()
