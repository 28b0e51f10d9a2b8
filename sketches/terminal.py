"""Keep a command's input and output from failing on a letter that the locale lacks."""

import io
import sys


def accept_any_text() -> None:
    """Read and print UTF-8, and pass any other bytes through from input to output unchanged."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
