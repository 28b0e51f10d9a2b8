"""Copy jars to a folder with an ASCII path, for installs under a name such as José.

With any other path, JPype uses a class loader of its own, and Processing's `load_image` dies.
Java runs whatever is in the copies, so only this user may write to their folder, and each copy
is compared with its original at every launch.
"""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from sketches.errors import problem
from sketches.saving import write_whole
from sketches.startup import cache, scratch
from sketches.startup.plain_paths import is_plain, plain


def ascii_copies(jars: list[Path]) -> list[Path]:
    """Return the same jars, with a copy in the place of each one that has no ASCII path."""
    jars = [plain(jar.parent) / jar.name for jar in jars]
    if all(map(is_plain, jars)):
        return jars
    for folder in _private_folders():
        try:
            return [jar if is_plain(jar) else _copy(jar, folder) for jar in jars]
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
        write_whole(copy, content)
    return copy


def _private_folders() -> Iterator[Path]:
    """Yield ASCII folders that only this user can write: the cache, then ones for this run."""
    if folder := cache.folder_for_java():
        yield folder
    # The user's own folders usually have the user's name in them, so shared ones are tried too.
    for parent in (tempfile.gettempdir(), os.environ.get("PROGRAMDATA", "/tmp")):
        if is_plain(plain(Path(parent))):
            with contextlib.suppress(OSError):
                yield scratch.folder_in(parent)
