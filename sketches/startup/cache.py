"""The folder for files that make later launches quicker. Java runs what is in them."""

import os
import stat
import sys
from pathlib import Path

import platformdirs

from sketches.startup.plain_paths import is_plain, plain

VARIABLE = "SKETCHES_CACHE"


def folder() -> Path | None:
    """Return the cache, unless it is off or others can write to it."""
    chosen = os.environ.get(VARIABLE)
    if chosen == "off":
        return None
    path = Path(chosen or platformdirs.user_cache_dir("papplet-classroom", appauthor=False))
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = path.lstat()
    except OSError:
        return None
    return path.absolute() if _is_private(status) else None


def folder_for_java() -> Path | None:
    """Return the cache, spelt in ASCII as Java needs it, or None if it cannot be."""
    path = folder()
    return plain(path) if path and is_plain(plain(path)) else None


def _is_private(status: os.stat_result) -> bool:
    if sys.platform == "win32":
        return True  # A user's cache folder is private already.
    is_shared = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid() and not is_shared
