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
import tempfile
from collections.abc import Iterator
from pathlib import Path

from sketches.startup.plain_paths import is_plain, plain

_PREFIX = "papplet-scratch-"  # The owner's process id comes next.

_folders: dict[str, Path] = {}  # By parent.


@functools.cache
def folder() -> Path:
    """Return this process's folder."""
    return folder_in(tempfile.gettempdir())


def folder_in(parent: str) -> Path:
    """Return this process's folder under a parent, and make it at the first call."""
    if parent not in _folders:
        _sweep(Path(parent))
        made = tempfile.mkdtemp(prefix=f"{_PREFIX}{os.getpid()}-", dir=parent)
        _folders[parent] = plain(Path(made))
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
        shutil.rmtree(own, ignore_errors=True)


def _sweep(parent: Path) -> None:
    """Remove the folders whose owners have ended."""
    with contextlib.suppress(OSError):
        for other in parent.glob(f"{_PREFIX}*-*"):
            import psutil  # Not at the top: it is slow, and there is seldom anything to sweep.

            owner = other.name.removeprefix(_PREFIX).partition("-")[0]
            if owner.isdecimal() and not psutil.pid_exists(int(owner)):
                shutil.rmtree(other, ignore_errors=True)
