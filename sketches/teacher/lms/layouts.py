"""Read whose a file is from its name, for each system that puts the student there."""

import re
from collections.abc import Callable, Collection
from datetime import datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from sketches.teacher.lms import names
from sketches.teacher.lms.student import Student

CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE = "Canvas", "Moodle", "Blackboard", "Brightspace"

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_CANVAS_REST = re.compile(
    r"(?P<late>LATE_)?(?P<id>\d+|anon_[^\W_]+)"
    r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)


class Claim(NamedTuple):
    """What the name of a file or folder at the top of a download says."""

    student: Student
    name: str  # The file's own name. For a folder that the system made, this is empty.
    time: str = ""


def _canvas(name: str, group_members: Collection[tuple[str, str]]) -> Claim | None:
    """lastfirst[_LATE]_USERID_ATTACHMENTID_file, or ..._USERID_text.html

    A group's name may end in a number, as Team_1 does. Only its members' ids tell where it ends.
    """
    readings = [
        _CANVAS_REST.fullmatch(name, start.end())
        for start in re.finditer(r"^(?=anon_|LATE_anon_)|_", name)
        if not re.search(r"[A-Z\s.]", name[: start.start()])
    ]
    claims = [_canvas_claim(name[: max(0, found.pos - 1)], found) for found in readings if found]
    for claim in claims:
        if (names.letters(claim.student.name), claim.student.id) in group_members:
            return claim
    return claims[0] if claims else None


def _canvas_claim(name: str, found: re.Match[str]) -> Claim:
    student = Student(name or found["id"], found["id"], is_late=bool(found["late"]))
    if found["file"]:
        # Canvas takes the first two numbers in a name for the user and the attachment.
        start = found["id"] if found["id"].startswith("anon_") else f"feedback_{found['id']}"
        suffix = PurePosixPath(found["file"]).suffix.lower()
        student.feedback_name = f"{start}_{found['attachment']}_feedback{suffix}"
    return Claim(student, found["file"] or found["page"])


def _moodle(name: str) -> Claim | None:
    """Full Name_PARTICIPANTID_assignsubmission_file[_[file]]"""
    found = re.fullmatch(r"((.*?)_(\d+))_assignsubmission_[a-z0-9]+(?:_(.*))?", name, re.DOTALL)
    if found is None:
        return None
    page = f"{found[1]}_assignsubmission_file_/feedback.html"
    return Claim(Student(found[2], found[3], feedback_name=page), found[4] or "")


def _blackboard(name: str, title: str) -> Claim | None:
    """Title_username_attempt_2026-10-01-21-15-03_file, and a receipt that ends in .txt"""
    pattern = rf"{title}_(.+?)_[^\W\d_]+_(\d{{4}}(?:-\d\d){{5}})(?:_(.+)|\.txt)"
    found = re.fullmatch(pattern, name)
    if found is None:
        return None
    return Claim(
        Student(found[1], found[1], keys=(found[1],), submitted=found[2]), found[3] or "", found[2]
    )


def _brightspace(name: str) -> Claim | None:
    """35244-46138[ - NUMBER] - Full Name - Oct 9, 2026 919 PM[ - file]"""
    found = re.fullmatch(
        r"(?P<id>\d+)-\d+ - (?:(?P<number>\S*\d\S*) - )?(?P<name>.+?) ?- "
        r"(?P<date>(?:(?! - ).)*?\b\d{4}\b.*?)(?: - (?P<file>.+))?",
        name,
    )
    if found is None:
        return None
    date, keys = found["date"], (found["number"],) if found["number"] else ()
    student = Student(found["name"].strip(), found["id"], keys, submitted=date)
    if (time := _brightspace_time(date)) is None:
        student.remark = f"The date {date!r} could not be read, so all attempts were compared."
    return Claim(student, found["file"] or "", time.isoformat() if time else "")


def _brightspace_time(text: str) -> datetime | None:
    """Read "Oct 9, 2026 919 PM" or "9 October, 2026 21_19". strptime would go by the locale."""
    pattern = r"(?:([a-z]+)\.? (\d+)|(\d+) ([a-z]+)\.?),? (\d{4}) (\d{1,2})[:_.]?(\d\d)\s*([ap]m)?"
    found = re.fullmatch(pattern, text.lower().strip())
    if found is None:
        return None
    hour = int(found[6])
    if found[8]:
        hour = hour % 12 + (12 if found[8] == "pm" else 0)
    try:
        month = _MONTHS.split().index((found[1] or found[4])[:3]) + 1
        return datetime(int(found[5]), month, int(found[2] or found[3]), hour, int(found[7]))
    except ValueError:
        return None


def readers(
    files: list[str],
    receipts: Callable[[str], str],
    group_members: Collection[tuple[str, str]] = (),
) -> dict[str, Callable[[str], Claim | None]]:
    """Return each system's reader of a name. The more particular patterns come first."""
    title = re.escape(_blackboard_title(files, receipts))
    return {
        MOODLE: _moodle,
        BLACKBOARD: lambda name: _blackboard(name, title),
        BRIGHTSPACE: _brightspace,
        CANVAS: lambda name: _canvas(name, group_members),
    }


def _blackboard_title(files: list[str], read: Callable[[str], str]) -> str:
    """Return the title at the start of every name. It and a username may both have a _ in them."""
    pattern = re.compile(r"(.+_.+?)_[^\W\d_]+_\d{4}(?:-\d\d){5}(_.+|\.txt)")
    found = [match for match in map(pattern.fullmatch, files) if match]
    for match in found[:20]:
        # A receipt begins "Name: Ann Lee (alee)".
        said = re.match(r"[^\n]*\((.+)\)\s*\n", read(match[0])) if match[2] == ".txt" else None
        if said and match[1].endswith(f"_{said[1]}"):
            return match[1].removesuffix(f"_{said[1]}")
    starts = [match[1].split("_")[:-1] for match in found]
    shared = 0
    while starts and all(
        len(start) > shared and start[shared] == starts[0][shared] for start in starts
    ):
        shared += 1
    return "_".join(starts[0][:shared]) if starts else ""
