"""A folder for the temporary files of Java and py5, which does not outlive its process for long.

Left alone, py5 leaves an empty folder behind at each launch. Java unpacks Processing's font, and
deletes it only in a slow shutdown that we skip. A process that is killed cannot remove its folder,
and nor can any on Windows, where Java's open files are locked. So each launch removes those that
have no owner.
"""

import contextlib
import functools
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from sketches.startup.plain_paths import is_plain, plain

if sys.platform != "win32":
    import fcntl

_PREFIX = "papplet-scratch-"
_LOCK = "in-use"  # A file that the owner keeps open and locked. It is empty until it is locked.
_DAY = 24 * 60 * 60

_folders: dict[str, Path] = {}  # By parent.
_locks: list[int] = []


@functools.cache
def folder() -> Path:
    """Return this process's folder."""
    return folder_in(tempfile.gettempdir())


def folder_in(parent: str) -> Path:
    """Return this process's folder under a parent, and make it at the first call."""
    if parent not in _folders:
        _sweep(Path(parent))
        _folders[parent] = made = plain(Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent)))
        _locks.append(lock := os.open(made / _LOCK, os.O_WRONLY | os.O_CREAT))
        if sys.platform != "win32":
            with contextlib.suppress(OSError):  # On a drive with no locks, nobody can sweep.
                fcntl.flock(lock, fcntl.LOCK_EX)
        os.write(lock, b"locked")
    return _folders[parent]


def holds(path: Path) -> bool:
    """Return whether a path is in one of this process's folders."""
    return any(path.is_relative_to(own) for own in _folders.values())


def java_options() -> list[str]:
    """Return the options that send Java's files there, unless Java might misread the path."""
    return [f"-Djava.io.tmpdir={folder()}"] if is_plain(folder()) else []


@contextlib.contextmanager
def used_by_python() -> Iterator[None]:
    """Send there whatever `tempfile` makes in this block."""
    original, tempfile.tempdir = tempfile.tempdir, str(folder())
    try:
        yield
    finally:
        tempfile.tempdir = original


def remove() -> None:
    """Remove this process's folders, or as much of them as Windows allows."""
    for own in _folders.values():
        shutil.rmtree(own, ignore_errors=True)  # On Windows the lock stays too, as it is open.


def _sweep(parent: Path) -> None:
    with contextlib.suppress(OSError):
        for other in parent.glob(f"{_PREFIX}*"):
            with contextlib.suppress(OSError):  # It is in use, or is another user's.
                if not other.is_symlink() and _is_abandoned(other):
                    shutil.rmtree(other, ignore_errors=True)


def _is_abandoned(other: Path) -> bool:
    """Return whether a folder's owner has ended. An OSError means that it has not."""
    lock = other / _LOCK
    if not lock.is_file() or not lock.stat().st_size:
        return other.stat().st_mtime < time.time() - _DAY
    if sys.platform == "win32":
        lock.unlink()  # Windows refuses while the file is open.
    else:
        with lock.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    return True
