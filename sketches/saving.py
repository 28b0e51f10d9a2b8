"""Write a file whole or not at all."""

import contextlib
import itertools
import os
import shutil
import time
from pathlib import Path

from sketches.errors import problem

_FIX = "choose a file in a folder that exists, and that you can write to."
_PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5)  # In seconds, between tries to replace a file.


def check_writable(path: Path) -> None:
    """Raise a SketchError now, and not after long work, if the file cannot be saved."""
    if path.is_dir():
        raise problem(f"{path} is a folder.", _FIX)
    if not path.parent.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise problem(f"Cannot write {path}.", _FIX)


def save(path: Path, content: bytes) -> None:
    """Replace a user's file, safely on the disk. After a SketchError, it is as it was."""
    check_writable(path)
    try:
        if path.exists() and not path.is_file():  # Such as /dev/stdout.
            path.write_bytes(content)
        else:
            write_whole(path.resolve(), content, flushes=True)  # Through a link, not over it.
    except OSError as error:
        raise problem(
            f"Cannot write {path}: {error.strerror}.", f"close it in other programs, or {_FIX}"
        ) from None


def save_numbered(path: Path, content: bytes) -> Path:
    """Save under the first free name, such as a-2.png for a.png, and return that name."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(1))
    free = next(file for file in numbered if not file.exists())
    save(free, content)
    return free


def write_whole(
    path: Path, content: bytes, *, by_way_of: Path | None = None, flushes: bool = False
) -> None:
    """Write a file under another name, beside it or in another folder, and then rename it."""
    partial = (by_way_of or path.parent) / f".saving-{os.getpid()}"
    try:
        with partial.open("wb") as file:
            file.write(content)
            if flushes:
                file.flush()
                os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, partial)
        _replace(partial, path)
    except OSError:
        with contextlib.suppress(OSError):
            partial.unlink()
        raise


def _replace(new: Path, path: Path) -> None:
    """On Windows, a virus scanner holds each new file for a moment, and that refuses a rename."""
    for pause in _PAUSES:
        try:
            new.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    new.replace(path)
