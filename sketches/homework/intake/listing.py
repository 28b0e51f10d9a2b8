"""List the files in a folder or a zip, zips in zips included. No zip is unpacked on the disk."""

from __future__ import annotations

import bz2
import contextlib
import copy
import functools
import lzma
import os
import re
import tempfile
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from sketches.errors import SketchError, problem
from sketches.homework.model import limits

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)

_CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules", "Thumbs.db", "desktop.ini"}
_VENV_MARK = "pyvenv.cfg"
# A student may have made the venv in the very folder of their work, so only these parts of it go.
_VENV_PARTS = {"bin", "Scripts", "lib", "Lib", "lib64", "include", "Include", "share", "etc"}
_VENV_PARTS |= {_VENV_MARK}
_UTF8_NAMES = 0x800
_CHUNK = 4096  # zipfile unpacks all of an LZMA chunk at once, so a large one could fill the memory.


class DamagedZipError(SketchError):
    """A zip that a student made cannot be read."""


class UnopenedError(SketchError):
    """The work may be right, but it is past a limit or in a form that we do not read."""


class Entry(NamedTuple):
    """A file, or with no `open` a folder."""

    path: PurePosixPath
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None
    is_students_zip: bool = False  # Whether it is in a zip that the student made.

    def chunks(self, most: int) -> Iterator[bytes]:
        """Yield the content, up to a little past `most` bytes, whatever size a zip claims."""
        assert self.open is not None
        try:
            with self.open() as file:
                while most >= 0 and (chunk := file.read(_CHUNK)):
                    most -= len(chunk)
                    yield chunk
        except (OSError, *ZIP_ERRORS) as error:
            is_machines = isinstance(error, OSError) and error.errno is not None
            raise _unreadable(self.path, error, self.is_students_zip and not is_machines) from None

    def read(self, most: int) -> bytes:
        """Return the content, up to a little past `most` bytes."""
        return b"".join(self.chunks(most))


@contextlib.contextmanager
def listed(path: Path) -> Iterator[list[Entry]]:
    """List a folder, or a zip's own entries."""
    with contextlib.ExitStack() as stack:
        try:
            if path.is_dir():
                entries = list(_walk(path, PurePosixPath()))
            else:
                entries = _zip_entries(stack.enter_context(zipfile.ZipFile(path)), PurePosixPath())
        except OSError as error:
            raise problem(f"Cannot read {path}: {error.strerror}.", "check the path.") from None
        except ZIP_ERRORS as error:
            cause = f"{path} is not a folder, or a zip that can be read ({error})."
            raise problem(cause, "download it again, or unpack it.") from None
        yield entries


def of_file(path: Path) -> Entry:
    """Return the entry of one file."""
    return Entry(PurePosixPath(_normal(path.name)), 0, functools.partial(_open_file, path))


class Unzipper:
    """Puts the entries of one student's zips in their place, within the limits."""

    def __init__(self, stack: contextlib.ExitStack) -> None:
        self.damaged: list[str] = []  # The reason for each zip that was passed over.
        self._stack = stack
        self._zips = self._bytes = self._entries = 0

    def expand(self, entries: list[Entry], depth: int = 1) -> Iterator[Entry]:
        """Yield the entries, with each zip as a folder."""
        for entry in entries:
            if entry.open is None or entry.path.suffix.lower() != ".zip":
                yield entry
                continue
            self._zips += 1
            _require(depth <= limits.DEEPEST_ZIP, f"are more than {limits.DEEPEST_ZIP} deep")
            _require(self._zips <= limits.MOST_ZIPS, f"are more than {limits.MOST_ZIPS}")
            try:
                inside = self._open(entry)
            except DamagedZipError as error:
                self.damaged.append(str(error))
            else:
                yield from self.expand(inside, depth + 1)

    def _open(self, entry: Entry) -> list[Entry]:
        too_large = f"come to more than {limits.MOST_ZIPPED_BYTES // 10**6} MB"
        _require(self._bytes + entry.size <= limits.MOST_ZIPPED_BYTES, too_large)
        try:
            file = self._stack.enter_context(tempfile.SpooledTemporaryFile(5_000_000))  # noqa: SIM115
            for chunk in entry.chunks(limits.MOST_ZIPPED_BYTES - self._bytes):
                self._bytes += file.write(chunk)
            _require(self._bytes <= limits.MOST_ZIPPED_BYTES, too_large)
            file.flush()
        except OSError as error:
            cause = f"Cannot write a temporary copy of {entry.path}: {error.strerror}."
            raise problem(cause, "make room on the disk.") from None
        try:
            self._entries += _count_entries(file)
            _require(self._entries <= limits.MOST_ENTRIES, f"hold over {limits.MOST_ENTRIES} files")
            archive = zipfile.ZipFile(file)
        except SketchError:
            raise
        except (OSError, *ZIP_ERRORS) as error:
            raise _unreadable(entry.path, error, is_students=True) from None
        return [inner._replace(is_students_zip=True) for inner in _zip_entries(archive, entry.path)]


def _require(is_within_limit: bool, excess: str) -> None:
    if not is_within_limit:
        raise UnopenedError(f"The zips that were handed in {excess}.\nFix: unpack the work.")


def _count_entries(file: IO[bytes]) -> int:
    """Count the marks that begin a zip's entries, before zipfile keeps them all in memory."""
    file.seek(0)
    return sum(block.count(b"PK\1\2") for block in iter(lambda: file.read(1 << 20), b""))


def _unreadable(path: PurePosixPath, error: Exception, is_students: bool) -> SketchError:
    if isinstance(error, NotImplementedError):  # The zip is whole, and its method is new to Python.
        return UnopenedError(f"{path} is packed in a way that Python cannot read.\nFix: unpack it.")
    if is_students:
        words = "it has a password" if "password" in str(error) else str(error) or "it is cut short"
        return DamagedZipError(f"{path} is not a zip that can be read ({words}).")
    reason = error.strerror if isinstance(error, OSError) and error.strerror else error
    return problem(f"Cannot read {path}: {reason}.", "make it readable, or download it again.")


def _is_wanted(part: str, *, is_in_venv: bool) -> bool:
    """Leave out clutter, and with it `..`, which would lead out of the folder."""
    return not (part in _CLUTTER or part.startswith(".") or (is_in_venv and part in _VENV_PARTS))


def _normal(name: str) -> str:
    """macOS keeps an accent apart from its letter, and an old unzip leaves a name in Latin-1."""
    if re.search("[\udc80-\udcff]", name):
        name = os.fsencode(name).decode("cp1252", "replace")
    return unicodedata.normalize("NFC", name)


def _distinct(names: Iterable[str]) -> dict[str, str]:
    """Return each name's normal form. Two that would then be one get (1) and (2)."""
    alike = defaultdict(list)
    for name in sorted(set(names)):
        alike[_normal(name)].append(name)
    return {
        name: re.sub(r"(?=(\.\w+)?$)", f" ({number})", normal, count=1) if twins[1:] else normal
        for normal, twins in alike.items()
        for number, name in enumerate(twins, 1)
    }


def _walk(folder: Path, path: PurePosixPath) -> Iterator[Entry]:
    """Yield what is in a folder. A link is followed only at the top."""
    children = sorted(os.scandir(folder), key=lambda child: child.name)
    names = _distinct(child.name for child in children)
    for child in children:
        name = path / names[child.name]
        is_wanted = _is_wanted(child.name, is_in_venv=_VENV_MARK in names)
        if not is_wanted or (path.parts and child.is_symlink()):
            continue
        try:
            if child.is_dir():
                yield from [Entry(name), *_walk(Path(child), name)]
            elif child.is_file() or child.is_symlink():
                yield Entry(name, child.stat().st_size, functools.partial(_open_file, Path(child)))
        except OSError as error:  # It counts as a zip, so that reading the work comes upon it.
            yield Entry(name / "(unreadable).zip", 0, functools.partial(_raise, error))


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def _raise(error: OSError) -> IO[bytes]:
    raise error


def _zip_entries(archive: zipfile.ZipFile, folder: PurePosixPath) -> list[Entry]:
    members = [(_parts_of(info), info) for info in archive.infolist()]
    venvs = {parts[:-1] for parts, _ in members if parts[-1:] == (_VENV_MARK,)}
    wanted: list[tuple[tuple[str, ...], zipfile.ZipInfo]] = []
    children = defaultdict(set)
    for parts, info in members:
        if parts and all(
            _is_wanted(part, is_in_venv=parts[:depth] in venvs) for depth, part in enumerate(parts)
        ):
            wanted.append((parts, info))
            for depth, part in enumerate(parts):
                children[parts[:depth]].add(part)
    names = {parent: _distinct(inside) for parent, inside in children.items()}
    entries = []
    for parts, info in wanted:
        path = folder.joinpath(*(names[parts[:depth]][part] for depth, part in enumerate(parts)))
        is_folder = info.filename.endswith(("/", "\\"))
        opener = None if is_folder else functools.partial(_open_member, archive, info)
        entries.append(Entry(path, info.file_size, opener))
    return sorted(entries, key=lambda entry: entry.path)


def _parts_of(info: zipfile.ZipInfo) -> tuple[str, ...]:
    name = info.filename
    if not info.flag_bits & _UTF8_NAMES:  # macOS writes UTF-8, and does not say so.
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return PurePosixPath(name.replace("\\", "/").lstrip("/")).parts


def _open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.compress_type != zipfile.ZIP_BZIP2:
        return archive.open(info)
    # zipfile unpacks bzip2 with no limit, and a kilobyte can hold a gigabyte. BZ2File has one.
    packed = copy.copy(info)
    packed.compress_type, packed.file_size = zipfile.ZIP_STORED, info.compress_size
    del packed.CRC
    return bz2.BZ2File(archive.open(packed))
