"""Keep a command's input and output from failing on a letter that the locale lacks."""

import io
import os
import sys


def accept_any_text() -> None:
    """Read and print UTF-8, and pass any other bytes through from input to output unchanged."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")


def accept_any_file_name() -> None:
    """Start this command again in Python's UTF-8 mode, if the locale cannot spell every name."""
    if sys.getfilesystemencoding() != "utf-8" and os.name == "posix":
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
