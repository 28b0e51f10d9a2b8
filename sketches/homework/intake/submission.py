"""Find a student's work in what they handed in, however it was packed.

Every file in the package and beside it is kept, but for known clutter such as a venv, a conftest.py
or a copy of `sketches`.
"""

from __future__ import annotations

import ast
import contextlib
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from sketches.errors import problem
from sketches.homework.intake import listing
from sketches.homework.intake.listing import DamagedZipError, Entry, UnopenedError, Unzipper
from sketches.homework.model import check_suite, limits
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.source import definitions, syntax
from sketches.source.decoding import decode_source

_BESIDE = ("images", "data")
_OURS = {"check-pictures", "requirements.txt", "results.json", "HANDOUT.md", "pytest.ini"}
_OURS |= {"conftest.py", "hand-in.zip"}
_LIBRARIES = {"py5", "sketches", *sys.stdlib_module_names}
_OTHER_ARCHIVES = {".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz"}
# A course site or a browser adds this to the name of a file that it has seen before.
# From the eighth time on, Canvas adds a UUID.
_UUID = r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}"
_COPY_NUMBER = re.compile(rf"(?:-{_UUID}|[- ]\d+| ?\(\d+\))+(?=\.py$)")
_IMPORT = re.compile(r"^[ \t]*(?:from|import) .*", re.MULTILINE)
# A name that every system can give to a file.
_PORTABLE = re.compile(
    r'(?!(con|prn|aux|nul|com\d|lpt\d)\b)[^<>:"|?*\\\x00-\x1f]{1,80}(?<![ .])', re.I
)


@dataclass
class Candidate:
    """One copy of the work."""

    label: str  # Where it was found.
    files: Files  # As PACKAGE/....py in UTF-8, and data such as images/....
    is_merged: bool = False  # Whether files from more than one place make it up.
    left_out: list[str] = field(default_factory=list)  # Too large, or with an unusable name.


@dataclass
class Submission:
    """What was found in all that one student handed in."""

    candidates: list[Candidate]  # The likeliest first.
    remarks: list[str] = field(default_factory=list)  # What a teacher should look at.


def find(entries: list[Entry], suite: CheckSuite) -> Submission:
    """Return each copy of the work. A SketchError means that we cannot tell what is there."""
    with contextlib.ExitStack() as stack:
        unzipper = Unzipper(stack)
        files = _without_tools([entry for entry in unzipper.expand(entries) if entry.open])
        reader = _Reader(suite, _in_their_subfolders(files, suite))
        copies: list[Candidate] = []
        for folder in reader.folders:
            try:
                copies += reader.copies_in(folder)
            except DamagedZipError as error:
                unzipper.damaged.append(str(error))
    worked_on = [copy for copy in copies if not _is_untouched(copy, suite)]
    unopened = [str(entry.path) for entry in files if entry.path.suffix.lower() in _OTHER_ARCHIVES]
    if unopened and not worked_on:
        raise UnopenedError(f"{unopened[0]} is not a zip, so it was not opened.\nFix: unpack it.")
    remarks = [*unzipper.damaged, *(f"{name} was not opened." for name in unopened)]
    candidates = _merged(worked_on or copies[:1], suite)
    if len(candidates) > limits.MOST_CANDIDATES:
        remarks.append(f"Only {limits.MOST_CANDIDATES} of {len(candidates)} copies were checked.")
    return Submission(candidates[: limits.MOST_CANDIDATES], remarks)


def in_starter(folder: Path, suite: CheckSuite) -> Candidate:
    """Return the work to hand in. Backups of it stay behind, be they zips or folders."""
    package = suite.assignment.package
    with listing.listed(folder) as entries:
        own = [entry for entry in entries if entry.open and entry.path.suffix.lower() != ".zip"]
        copies = find(own, suite).candidates
    if not copies:
        raise problem(f"There is no work in {folder / package}.", "put your files back there.")
    return min(copies, key=lambda copy: not copy.label.startswith(f"{package}/"))


def nothing_found(submission: Submission, suite: CheckSuite) -> str:
    """Return the reason why there is nothing to check."""
    some = ", ".join(sorted(suite.assignment.student_files)[:3])
    reason = f"What was handed in has none of the assignment's files, such as {some}."
    return f"No work was found. {' '.join(submission.remarks) or reason}"


def lacking(candidate: Candidate, suite: CheckSuite) -> set[str]:
    """Return the files with steps in them that a copy does not have."""
    package = suite.assignment.package
    return {f"{package}/{file}" for file in suite.assignment.student_files} - set(candidate.files)


def filled(candidate: Candidate, other: Candidate) -> Candidate:
    """Return a copy with the files that it lacks taken from another."""
    label = f"{candidate.label} with {other.label}"
    return Candidate(label, other.files | candidate.files, True, candidate.left_out)


def about_left_out(candidate: Candidate) -> list[str]:
    """Return a sentence that names the files which could not be kept, if there are any."""
    names = ", ".join(candidate.left_out[:5]) + (" and more" if candidate.left_out[5:] else "")
    why = f"past {limits.MOST_BYTES // 10**6} MB in all, or with a name that some systems forbid"
    return [f"These files were left out, as {why}: {names}."] if names else []


def _without_tools(files: list[Entry]) -> list[Entry]:
    """Leave out a starter's checks, and the copy of `sketches` that older starters have."""
    marks = ("sketches/headless.py", f"{check_suite.FOLDER}/{check_suite.INDEX}")
    tools = {entry.path.parent for entry in files if any(map(entry.path.match, marks))}
    return [entry for entry in files if tools.isdisjoint(entry.path.parents)]


def _in_their_subfolders(files: list[Entry], suite: CheckSuite) -> list[Entry]:
    """Put a loose plant.py back at parts/plant.py, since an upload of files drops the folders."""
    paths = [PurePosixPath(file) for file in suite.files]
    counts = Counter(path.name for path in paths)
    homes = {p.name: p.parent for p in paths if p.parent.name and counts[p.name] == 1}
    homes.pop("__init__.py", None)
    folders = {entry.path.parent for entry in files}

    def placed(entry: Entry) -> Entry:
        folder, name = entry.path.parent, entry.path.name
        home = homes.get(_COPY_NUMBER.sub("", name))
        if home is None or folder.name in (suite.assignment.package, home.name):
            return entry
        return entry if folder / home in folders else entry._replace(path=folder / home / name)

    return [placed(entry) for entry in files]


def _is_untouched(copy: Candidate, suite: CheckSuite) -> bool:
    """Return whether a copy's classes and functions are the starter's, in the steps' files."""
    paths = {f"{suite.assignment.package}/{file}": file for file in suite.assignment.student_files}
    theirs = {file: copy.files[path].decode() for path, file in paths.items() if path in copy.files}
    return bool(theirs) and all(
        _defined(theirs[f]) == _defined(suite.blank.get(f, "")) for f in theirs
    )


def _defined(source: str) -> list[str]:
    nodes = syntax.parse(source).body
    return [ast.dump(n) for n in nodes if isinstance(n, ast.ClassDef | definitions.Function)]


def _merged(copies: list[Candidate], suite: CheckSuite) -> list[Candidate]:
    """Return the distinct ways to make up the work, as when a corrected file lies beside a zip."""
    found: list[Candidate] = []
    for copy in copies:
        helpful = [other for other in copies if _completes(other, copy, suite)]
        ways = [filled(copy, other) for other in helpful[: limits.MOST_CANDIDATES]]
        for way in ways or [copy]:
            for other in helpful:
                way = filled(way, other) if _completes(other, way, suite) else way
            if all(way.files != earlier.files for earlier in found):
                found.append(way)
    return found


def _completes(other: Candidate, copy: Candidate, suite: CheckSuite) -> bool:
    """Return whether another copy has a step's file, or a helper, that this one needs."""
    if lacking(copy, suite) - lacking(other, suite):
        return True
    source = b"\n".join(text for name, text in copy.files.items() if name.endswith(".py"))
    imported = re.findall(r"\w+", " ".join(_IMPORT.findall(source.decode())))
    extra = (PurePosixPath(name) for name in other.files.keys() - copy.files.keys())
    supplied = {PurePosixPath(suite.assignment.package, file) for file in suite.files}
    return any(path.suffix == ".py" and path.stem in imported for path in set(extra) - supplied)


class _Reader:
    """Reads each folder that holds some of the assignment's files."""

    def __init__(self, suite: CheckSuite, files: list[Entry]) -> None:
        self._suite = suite
        self._package = suite.assignment.package
        self._room = limits.MOST_BYTES * 2  # For all the copies together.
        self._below: dict[PurePosixPath, list[Entry]] = defaultdict(list)
        counts: dict[PurePosixPath, int] = defaultdict(int)
        wanted = [PurePosixPath(file.casefold()) for file in suite.assignment.student_files]
        for entry in files:
            plain = PurePosixPath(_COPY_NUMBER.sub("", str(entry.path)).casefold())
            for file in wanted:
                if plain.parts[-len(file.parts) :] == file.parts:
                    counts[entry.path.parents[len(file.parts) - 1]] += 1
            if entry.path.name not in _OURS and entry.path.suffix not in (".pyc", ".whl"):
                for parent in entry.path.parents:
                    self._below[parent].append(entry)
        if not counts:  # The files may be misnamed, in a folder that has the right name.
            counts = {folder: 0 for folder in self._below if folder.name == self._package}
        paths = {entry.path for entry in files if entry.path.suffix == ".py"}
        for path in paths:  # A corrected helper may lie beside the zip that has the old one.
            if counts.get(path.parent):
                for above in path.parent.parents:
                    if above / path.name in paths and not path.name.startswith("__"):
                        counts.setdefault(above, 0)
        # With both game.py and ui/game.py in the assignment, ui/ is no second copy.
        inner = {PurePosixPath(file).parent for file in suite.files if "/" in file}
        self.folders = sorted(
            counts.keys() - {folder / subfolder for folder in counts for subfolder in inner},
            key=lambda f: (-counts[f], f.name != self._package, len(f.parts), f),
        )

    def copies_in(self, folder: PurePosixPath) -> Iterator[Candidate]:
        """Yield the work in a folder. Beside `wolf.py`, a `wolf-1.py` makes a second copy."""
        files: Files = {}
        left_out = []
        for name, entry in self._entries(folder):
            is_portable = len(name) < 150 and all(map(_PORTABLE.fullmatch, name.split("/")))
            if is_portable and (content := self._read(entry, folder)) is not None:
                files[name] = content
            else:
                left_out.append(name)
        # By length first, so that wolf-10.py comes after wolf-9.py.
        numbered = sorted(filter(_COPY_NUMBER.search, files), key=lambda name: (len(name), name))
        newest = {_COPY_NUMBER.sub("", name): files.pop(name) for name in numbered}
        label = f"{folder}/" if folder.parts else "the loose files"
        yield Candidate(label, files | newest, left_out=left_out)
        if newest.keys() & files.keys():
            yield Candidate(
                f"{label} without its numbered copies", newest | files, left_out=left_out
            )

    def _entries(self, folder: PurePosixPath) -> Iterator[tuple[str, Entry]]:
        """Yield the source, and then the data from the smallest up, each with its new name."""
        others = {other for other in self.folders if folder in other.parents}
        named = {}
        if folder.name == self._package:  # The student may keep data in any folder beside it.
            for entry in self._below.get(folder.parent, ()):
                name = entry.path.relative_to(folder.parent)
                if name.parts[0] not in _OURS and set(self.folders).isdisjoint(entry.path.parents):
                    named[name] = entry
        for home in (folder.parent, folder):  # Beside the package, or among loose files.
            for beside in _BESIDE:
                for entry in self._below.get(home / beside, ()):
                    named[entry.path.relative_to(home)] = entry
        for entry in self._below[folder]:
            if others.isdisjoint(entry.path.parents):
                inside = entry.path.relative_to(folder)
                named[self._package / inside] = entry
                if folder.name != self._package and inside.suffix != ".py":
                    named.setdefault(inside, entry)  # A loose file may have lain in either place.
        for name in sorted(named, key=lambda n: (n.suffix != ".py", named[n].size, n)):
            if str(name) not in self._suite.data:
                yield str(name), named[name]

    def _read(self, entry: Entry, folder: PurePosixPath) -> bytes | None:
        """Return a file's content. Data past the limit is left out."""
        is_source = entry.path.suffix == ".py"
        most = self._room if is_source else self._room - limits.MOST_BYTES
        most = min(most, limits.MOST_BYTES)
        content = entry.read(most) if entry.size <= most else None
        if content is not None and len(content) <= most:
            self._room -= len(content)
            return self._renamed(decode_source(content), folder).encode() if is_source else content
        if is_source:
            cause = f"Its source comes to more than {limits.MOST_BYTES // 10**6} MB ({entry.path})."
            raise UnopenedError(f"{cause}\nFix: take out what the program does not need.")
        return None

    def _renamed(self, source: str, folder: PurePosixPath) -> str:
        """In a package that the student has renamed, give its imports the assignment's name."""
        old = re.escape(folder.name.removesuffix(".zip"))
        modules = "|".join(re.escape(re.split(r"[./]", file)[0]) for file in self._suite.files)
        imports_it = rf"^\s*(from|import) +{old}(\.({modules})\b| +import\b)"
        is_module = f"{folder.name}.py" in self._suite.files or folder.name in _LIBRARIES
        if not old or is_module or not re.search(imports_it, source, re.MULTILINE):
            return source
        return re.sub(rf"(?<![\w.]){old}(?=\.({modules})\b| +import\b)", self._package, source)
