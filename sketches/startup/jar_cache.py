"""Copy jars to a folder with an ASCII path, for installs under a name such as José.

With any other path, JPype uses a class loader of its own, and Processing's `load_image` dies.
Java runs whatever is in the copies, so only this user may write to their folder, and each copy
is compared with its original at every launch.
"""

import atexit
import hashlib
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from sketches.errors import problem


def ascii_copies(jars: list[Path]) -> list[Path]:
    """Give the same jars, with a copy in the place of each one whose path is not ASCII."""
    if all(str(jar).isascii() for jar in jars):
        return jars
    for folder in _private_folders():
        try:
            return [jar if str(jar).isascii() else _copy(jar, folder) for jar in jars]
        except OSError:
            continue  # Full or read-only: try the next.
    raise problem(
        "Java's libraries are installed under a path with non-ASCII letters, and there is no "
        "folder with a plain path to copy them to.",
        "set TMPDIR to a folder that you can write to, with only ASCII letters in its path.",
    )


def _copy(jar: Path, folder: Path) -> Path:
    content = jar.read_bytes()
    # Each version has its own folder, so no running sketch has its jar replaced by another.
    name = jar.name if jar.name.isascii() else "library.jar"
    copy = folder / hashlib.sha256(content).hexdigest()[:16] / name
    if not copy.is_file() or copy.read_bytes() != content:
        copy.parent.mkdir(mode=0o700, exist_ok=True)
        partial = copy.with_suffix(f".{os.getpid()}")
        partial.write_bytes(content)
        partial.replace(copy)
    return copy


def _private_folders() -> Iterator[Path]:
    """Yield ASCII folders that only this user can write: the cache, then ones for this run."""
    import platformdirs  # Only an install under such a path needs it.

    cache = platformdirs.user_cache_path("papplet-classroom", appauthor=False)
    if str(cache).isascii() and _claim(cache):
        yield cache
    # The user's own folders usually have the user's name in them, so shared ones are tried too.
    for parent in (tempfile.gettempdir(), platformdirs.site_cache_dir(), "/tmp"):
        if parent.isascii():
            try:
                folder = Path(tempfile.mkdtemp(prefix="papplet-classroom-", dir=parent))
            except OSError:
                continue
            atexit.register(shutil.rmtree, folder, ignore_errors=True)
            yield folder


def _claim(folder: Path) -> bool:
    """Make the folder, and say whether it is this user's alone."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.lstat()
    except OSError:
        return False
    if sys.platform == "win32":
        return True  # A user's cache folder is private already.
    is_shared = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid() and not is_shared
