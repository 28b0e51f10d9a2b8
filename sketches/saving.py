"""Write a file whole or not at all."""

import contextlib
import os
import shutil
from pathlib import Path

from sketches.errors import problem

_FIX = "choose a file in a folder that exists, and that you can write to."


def check_writable(path: Path) -> None:
    """Raise a SketchError now, and not after long work, if the file cannot be saved."""
    if path.is_dir():
        raise problem(f"{path} is a folder.", _FIX)
    if not path.parent.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise problem(f"Cannot write {path}.", _FIX)


def save(path: Path, content: bytes) -> None:
    """Replace a file in one step. After a failure, which is a SketchError, it is as it was."""
    check_writable(path)
    target = path.resolve()  # Through a link, not over it.
    partial = target.with_name(f".saving-{os.getpid()}")
    try:
        if path.exists() and not path.is_file():  # Such as /dev/stdout.
            path.write_bytes(content)
            return
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        with contextlib.suppress(OSError):
            partial.unlink()
        raise problem(f"Cannot write {path}: {error.strerror}.", _FIX) from None
