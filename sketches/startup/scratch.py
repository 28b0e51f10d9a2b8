"""One folder for the temporary files of Java and py5, which is removed at the end.

Left alone, py5 leaves an empty folder behind at each launch. Java unpacks Processing's font, and
deletes it only in a slow shutdown that we skip.
"""

import contextlib
import functools
import shutil
import tempfile
from collections.abc import Iterator


@functools.cache
def _folder() -> str:
    return tempfile.mkdtemp(prefix="papplet-scratch-")


def java_options() -> list[str]:
    """Give the options that send Java's files there, unless Java might misread the path."""
    return [f"-Djava.io.tmpdir={_folder()}"] if _folder().isascii() else []


@contextlib.contextmanager
def used_by_python() -> Iterator[None]:
    """Send there whatever `tempfile` makes in this block."""
    original, tempfile.tempdir = tempfile.tempdir, _folder()
    try:
        yield
    finally:
        tempfile.tempdir = original


def remove() -> None:
    """Remove the folder. Windows keeps a file that Java still has open."""
    shutil.rmtree(_folder(), ignore_errors=True)
