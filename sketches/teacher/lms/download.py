"""Tell the layout of a class's download, and sort its files by student."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import yaml

from sketches.errors import SketchError, problem
from sketches.homework.intake.listing import Entry, listed
from sketches.homework.model.assignment import Assignment
from sketches.source.decoding import decode_source
from sketches.teacher.lms import layouts
from sketches.teacher.lms.student import Student

GRADESCOPE, GITHUB, PLAIN = "Gradescope", "GitHub Classroom", "plain"

_METADATA = "submission_metadata.yml"
_LARGEST_METADATA = 50_000_000
_CODE = (".py", ".zip")
_NOT_WORK = re.compile(r"index\.html|.*\.(csv|xlsx?)", re.IGNORECASE)

_Top = dict[str, list[Entry]]  # Each name at the top, with its own entry and those below it.


@dataclass
class Download:
    """A class's work."""

    layout: str
    students: list[Student]
    strays: list[str]  # Names that belong to no student.

    def sort(self) -> None:
        """Put the students in order of name."""
        self.students.sort(key=lambda student: (student.name.casefold(), student.name, student.id))


def read(
    entries: list[Entry],
    path: Path,
    assignment: Assignment,
    group_members: Collection[tuple[str, str]] = (),
) -> Download:
    """Return the students in the entries of a folder or a zip, sorted by name.

    From Canvas's roster, `group_members` has the letters of a group's name with each member's id.
    """
    top, home = _by_top_name(entries), path.resolve().name.removesuffix(".zip")
    download = _known_layout(top, home, group_members)
    while download is None and (inner := _inside_wrapper(top, assignment, is_zip=path.is_file())):
        top, home = inner, next(iter(top))
        download = _known_layout(top, home, group_members)
    download = download or _plain(top, path, assignment)
    if not download.students:
        fix = "give a learning system's download, or a folder with a subfolder or zip a student."
        raise problem(f"{path} has no submissions.", fix)
    download.sort()
    return download


def _by_top_name(entries: list[Entry]) -> _Top:
    top = defaultdict(list)
    for entry in entries:
        if len(entry.path.parts) > 1 or not _NOT_WORK.fullmatch(entry.path.name) or _is_sent(entry):
            top[entry.path.parts[0]].append(entry)
    return dict(top)


def _is_sent(entry: Entry) -> bool:
    """Return whether a table at the top is a student's file, and not the teacher's gradebook."""
    return any(read(entry.path.name) for read in layouts.readers([], str).values())


def _is_folder(entries: list[Entry]) -> bool:
    return entries[0].open is None or len(entries[0].path.parts) > 1


def _moved(entries: list[Entry], name: str) -> list[Entry]:
    """Return the entries with another first part to their paths, or with none."""
    renamed = (entry._replace(path=PurePosixPath(name, *entry.path.parts[1:])) for entry in entries)
    return [entry for entry in renamed if entry.path.parts]


def _inside_wrapper(top: _Top, assignment: Assignment, *, is_zip: bool) -> _Top | None:
    """Return what is in the only folder, unless that is the work of the only student."""
    if len(top) != 1 or not _is_folder(entries := next(iter(top.values()))):
        return None
    inner = _by_top_name(_moved(entries, ""))
    if _known_layout(inner, next(iter(top))):
        return inner
    is_work = assignment.package in inner or any(name.endswith(".py") for name in inner)
    with_code = [files for files in inner.values() if any(e.path.suffix in _CODE for e in files)]
    return inner if not is_work and (is_zip or len(with_code) > 2) else None


def _known_layout(
    top: _Top, home: str, group_members: Collection[tuple[str, str]] = ()
) -> Download | None:
    if _METADATA in top or (top and all(re.fullmatch(r"submission_\d+", name) for name in top)):
        return _gradescope(top)

    def start_of(name: str) -> str:
        return "" if _is_folder(top[name]) else decode_source(top[name][0].read(2000))

    for layout, reader in layouts.readers(list(top), start_of, group_members).items():
        claims = {name: claim for name in top if (claim := reader(name))}
        if layout == layouts.CANVAS:  # Canvas makes no folders, but a teacher may unpack its zips.
            is_canvas = any(not _is_folder(top[name]) for name in claims)
            claims = claims if is_canvas and not _looks_dated(claims) else {}
        if claims and len(claims) >= len(top) / 2:
            students: dict[str, Student] = {}
            for name, claim in claims.items():
                student = students.setdefault(claim.student.id, claim.student)
                if claim.time > max(student.attempts, default=""):
                    student.submitted = claim.student.submitted
                student.feedback_name = min(
                    student.feedback_name, claim.student.feedback_name, key=_feedback_rank
                )
                # Attempts with no known order stay apart, as folders of one attempt.
                folder = name.removesuffix(claim.name).rstrip(" -") if claim.student.remark else ""
                moved = _moved(top[name], str(PurePosixPath(folder, claim.name)))
                student.attempts.setdefault(claim.time, []).extend(moved)
            return Download(layout, list(students.values()), sorted(top.keys() - claims.keys()))
    return _github(top, home)


def _feedback_rank(name: str) -> tuple[bool, ...]:
    """Canvas names the feedback after a file that was handed in. A zip can hold a whole page."""
    return not name.endswith(".zip"), not name.endswith(".py"), not name


def _looks_dated(claims: dict[str, layouts.Claim]) -> bool:
    """ann_2026_10_hw.zip and bo_2026_10_hw.zip have Canvas's form, but one id for two names."""
    students = {(claim.student.id, claim.student.name) for claim in claims.values()}
    return len(students) > len({student_id for student_id, _ in students})


def _gradescope(top: _Top) -> Download:
    folders = {name: entries for name, entries in top.items() if _is_folder(entries)}
    metadata = _metadata(top[_METADATA][0]) if _METADATA in top else {}
    students = []
    for name in sorted(folders.keys() | metadata.keys()):
        people = metadata.get(name) or [{":name": name}]
        for person in people:  # Each member of a group gets the group's grade.
            keys = tuple(filter(None, (person.get(":sid", ""), person.get(":email", ""))))
            student = Student(person.get(":name") or name, next(iter(keys), ""), keys)
            student.submitted = person.get(":created_at", "")
            if len(people) > 1:
                student.group = " & ".join(member.get(":name") or name for member in people)
            if name in folders:
                student.attempts[""] = _moved(folders[name], "")
            if name not in metadata:
                student.remark = f"{_METADATA} does not say whose this is."
            students.append(student)
    return Download(GRADESCOPE, students, sorted(top.keys() - folders.keys() - {_METADATA}))


def _metadata(entry: Entry) -> dict[str, list[dict[str, str]]]:
    """Return each folder's submitters. BaseLoader builds no objects, and keeps an id's zeros."""
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        table = yaml.load(decode_source(entry.read(_LARGEST_METADATA)), loader)
        return {
            name: [
                {k: v for k, v in [*it.items(), *submitter.items()] if isinstance(v, str)}
                for submitter in it[":submitters"]
            ]
            for name, it in table.items()
        }
    except (yaml.YAMLError, AttributeError, KeyError, TypeError):
        raise problem(f"{_METADATA} cannot be read.", "export the submissions again.") from None


def _github(top: _Top, home: str) -> Download | None:
    """slug-submissions/slug-username. An older tool ends the outer name in a date."""
    found = re.match(r"(.+-)(submissions|\d\d-\d\d-\d{4}-)", home)
    claimed = [
        name for name in top if found and name.startswith(found[1]) and _is_folder(top[name])
    ]
    if found is None or not claimed or len(claimed) < len(top) / 2:
        return None
    logins = {name: name.removeprefix(found[1]) for name in claimed}
    students = [
        Student(login, login, (login,), attempts={"": _moved(top[name], "")})
        for name, login in logins.items()
    ]
    return Download(GITHUB, students, sorted(top.keys() - logins.keys()))


def _is_a_download(path: Path) -> bool:
    with contextlib.suppress(SketchError), listed(path) as entries:
        top = _by_top_name(entries)
        inner = _by_top_name(_moved(entries, "")) if len(top) == 1 else {}
        return bool(_known_layout(top, path.stem) or _known_layout(inner, next(iter(top), "")))
    return False


def _plain(top: _Top, path: Path, assignment: Assignment) -> Download:
    """A folder or a zip for each student. Any other file still gets a row."""
    loose = [name for name in top if name.endswith(tuple(assignment.student_files))]
    if loose or assignment.package in top:
        cause = (
            f"{path} has {(loose or [assignment.package])[0]} at its top, in no student's folder."
        )
        fix = "give each student a folder. For one student's work, use `python -m sketches check`."
        raise problem(cause, fix)
    students: dict[str, Student] = {}
    for name, entries in top.items():
        is_zip = not _is_folder(entries) and name.lower().endswith(".zip")
        if is_zip and len(top) == 1 and path.is_dir() and _is_a_download(path / name):
            raise problem(f"{path / name} is a whole class's download.", "give that zip itself.")
        own = name[:-4] if is_zip else name  # A zip and its unpacked folder are one student.
        student = students.setdefault(own, Student(own, keys=(own,)))
        student.attempts.setdefault("", []).extend(entries)
    return Download(PLAIN, list(students.values()), [])
