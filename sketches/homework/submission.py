"""Find a student's package in a folder or a zip, however it was packed.

Nothing is unpacked. Only the package's source and images are read, so a stray venv costs nothing,
and a conftest.py or a copy of `sketches` is never run.
"""

import contextlib
import functools
import os
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from sketches.errors import SketchError, problem
from sketches.homework import assignment as assignments
from sketches.homework.assignment import Assignment
from sketches.runtime.source import decode_source

MOST_BYTES = 20_000_000  # Of source and images, unpacked.
LARGEST_ZIP = 500_000_000

_Listing = dict[PurePosixPath, Callable[[], bytes]]
_JUNK = ("__MACOSX", "__pycache__", "site-packages")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def read_submission(path: Path, assignment: Assignment) -> dict[str, bytes]:
    """Give the files to check, as NAME/....py in UTF-8 and images/..., or raise a SketchError."""
    with _listed(path) as listing:
        folder = _package_folder(listing, assignment)
        if folder is None:
            expected = ", ".join(sorted(assignment.student_files)[:3])
            raise problem(
                f"{path.name or path} has none of the assignment's files ({expected}, ...).",
                f"hand in the {assignment.name} folder, or a zip of it.",
            )
        files, size = {}, 0
        for name, read in listing.items():
            if name.suffix == ".py" and name.is_relative_to(folder):
                target = f"{assignment.name}/{name.relative_to(folder)}"
            elif name.suffix.lower() in _PICTURES and name.parent == folder.parent / "images":
                target = f"images/{name.name}"
            else:
                continue
            content = read()
            if (size := size + len(content)) > MOST_BYTES:
                cause = f"Its source and images come to more than {MOST_BYTES // 10**6} MB."
                raise problem(cause, "leave out what the program does not need.")
            files[target] = decode_source(content).encode() if name.suffix == ".py" else content
        return files


def guess_assignment(path: Path) -> Assignment:
    """Give the one assignment that a submission has files of."""
    with _listed(path) as listing:
        known = map(assignments.load, assignments.NAMES)
        found = [one for one in known if _package_folder(listing, one) is not None]
    if len(found) != 1:
        raise problem(
            f"{path} holds {'several assignments' if found else 'no assignment'}.",
            "give the folder that `python -m sketches new` wrote, or add --assignment NAME.",
        )
    return found[0]


def _package_folder(listing: _Listing, assignment: Assignment) -> PurePosixPath | None:
    """Prefer the folder with the package's name, then with the most of its files, then the top."""
    counts: dict[PurePosixPath, int] = defaultdict(int)
    for name in listing:
        if name.name in assignment.student_files:
            counts[name.parent] += 1
    ranks = {f: (f.name == assignment.name, count, -len(f.parts)) for f, count in counts.items()}
    best = [folder for folder in ranks if ranks[folder] == max(ranks.values())]
    if len(best) > 1:
        raise problem(f"There are two copies: {best[0]} and {best[1]}.", "remove one of them.")
    return best[0] if best else None


@contextlib.contextmanager
def _listed(path: Path) -> Iterator[_Listing]:
    try:
        with contextlib.ExitStack() as stack:
            listing = _list_folder(path) if path.is_dir() else _list_zip(path, stack)
            zips = [name for name in listing if name.suffix.lower() == ".zip"]
            has_source = any(name.suffix == ".py" for name in listing)
            if path.is_dir() and len(zips) == 1 and not has_source:  # As course sites export them.
                listing = _list_zip(path / zips[0], stack)
            # A copy of sketches has folders with the assignments' names.
            tools = [name.parent for name in listing if name.match("sketches/headless.py")]
            yield {
                name: listing[name]
                for name in sorted(listing)
                if not any(name.is_relative_to(folder) for folder in tools)
            }
    except SketchError:
        raise
    except OSError as error:
        raise problem(
            f"Cannot read {path}: {error.strerror or error}.", "check the path."
        ) from None
    except _ZIP_ERRORS as error:
        cause = f"{path.name} is not a zip that can be read ({error})."
        raise problem(cause, "hand in a folder, or zip it again with no password.") from None


def _is_wanted(part: str) -> bool:
    """Leave out clutter, and with it `..` and `C:`, which would lead out of the folder."""
    return part not in _JUNK and not part.startswith(".") and ":" not in part and len(part) < 120


def _list_folder(top: Path) -> _Listing:
    def read(path: Path) -> bytes:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)

    listing: _Listing = {}
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = filter(_is_wanted, subfolders)
        for path in (Path(folder, name) for name in names if _is_wanted(name)):
            if path.is_file() and not path.is_symlink():
                listing[PurePosixPath(*path.relative_to(top).parts)] = functools.partial(read, path)
    return listing


def _list_zip(path: Path, stack: contextlib.ExitStack) -> _Listing:
    if path.stat().st_size > LARGEST_ZIP:
        raise problem(
            f"{path.name} is over {LARGEST_ZIP // 10**6} MB.", "leave the venv out of it."
        )
    archive = stack.enter_context(zipfile.ZipFile(path))

    def read(entry: zipfile.ZipInfo) -> bytes:
        with archive.open(entry) as file:
            return file.read(MOST_BYTES + 1)

    listing: _Listing = {}
    for entry in archive.infolist():
        name = PurePosixPath(entry.filename.replace("\\", "/").lstrip("/"))
        if not entry.is_dir() and all(map(_is_wanted, name.parts)):
            listing[name] = functools.partial(read, entry)
    return listing
