"""Read whose a file is from its name, for each system that puts the student there."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from sketches.teacher.lms.student import Student

CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE = "Canvas", "Moodle", "Blackboard", "Brightspace"

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"


class Claim(NamedTuple):
    """What the name of a file or folder at the top of a download says."""

    student: Student
    name: str  # The file's own name. For a folder that the system made, this is empty.
    time: str = ""


def _canvas(name: str) -> Claim | None:
    """lastfirst[_LATE]_USERID_ATTACHMENTID_file, or ..._USERID_text.html"""
    found = re.fullmatch(
        r"(?:(?P<name>(?!anon_|LATE_anon_)[^A-Z\s.]*?)_)?(?P<late>LATE_)?(?P<id>\d+|anon_[^\W_]+)"
        r"_(?:\d+_(?P<file>.+)|(?P<page>(?:text|link)\.html))",
        name,
    )
    if found is None or (found["name"] is None and not found["id"].startswith("anon_")):
        return None
    student = Student(found["name"] or found["id"], found["id"], is_late=bool(found["late"]))
    return Claim(student, found["file"] or found["page"])


def _moodle(name: str) -> Claim | None:
    """Full Name_PARTICIPANTID_assignsubmission_file[_[file]]"""
    found = re.fullmatch(r"((.*?)_(\d+))_assignsubmission_[a-z0-9]+(?:_(.*))?", name, re.DOTALL)
    if found is None:
        return None
    student = Student(found[2], found[3], moodle_folder=f"{found[1]}_assignsubmission_file_")
    return Claim(student, found[4] or "")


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
    names: list[str], receipts: Callable[[str], str]
) -> dict[str, Callable[[str], Claim | None]]:
    """Return each system's reader of a name. The more particular patterns come first."""
    title = re.escape(_blackboard_title(names, receipts))
    return {
        MOODLE: _moodle,
        BLACKBOARD: lambda name: _blackboard(name, title),
        BRIGHTSPACE: _brightspace,
        CANVAS: _canvas,
    }


def _blackboard_title(names: list[str], read: Callable[[str], str]) -> str:
    """Return the title at the start of every name. It and a username may both have a _ in them."""
    pattern = re.compile(r"(.+_.+?)_[^\W\d_]+_\d{4}(?:-\d\d){5}(_.+|\.txt)")
    found = [match for match in map(pattern.fullmatch, names) if match]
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
