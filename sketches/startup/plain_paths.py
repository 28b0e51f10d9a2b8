"""Spell a path in ASCII. Java starts with options and file names in the system's code page."""

import ctypes
import sys
from pathlib import Path


def plain(folder: Path) -> Path:
    """Return a folder's old-style short name, such as JOS~1, if its own is not ASCII.

    Only Windows has such names, and not on every drive. With none, the path is returned as it is.
    """
    if sys.platform == "win32" and not str(folder).isascii():
        short = ctypes.create_unicode_buffer(32768)
        if ctypes.windll.kernel32.GetShortPathNameW(str(folder), short, len(short)):
            return Path(short.value)
    return folder


def is_plain(path: Path) -> bool:
    """Return whether a path is all ASCII."""
    return str(path).isascii()


def foreign_letters(path: Path) -> str:
    """Return the letters of a path that Windows's code page lacks.

    Java cannot load a library from such a path, even by its short name.
    """
    if sys.platform == "win32":
        return "".join(c for c in str(path) if c.encode("mbcs", "ignore").decode("mbcs") != c)
    return ""
