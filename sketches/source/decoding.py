"""Turn a user's file into text."""

import contextlib
import importlib.util
import linecache
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sketches.errors import problem

ENCODINGS = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252")
PORT_IT = "write it in Python, in a .py file. docs/from-java.md has the names side by side."


class Text(NamedTuple):
    """What some bytes say, and the encoding that they say it in."""

    text: str
    encoding: str


def decode(content: bytes, encodings: Sequence[str] = ENCODINGS) -> Text:
    """Return the text of a file as people save it. A file that is no text gets a "\\0" in it."""
    import charset_normalizer  # Not at the top: most sketches start without it.

    # Source and moves look like noise to it, so the threshold is high. A short UTF-8 text is valid
    # Windows-1252 too, and may be ranked second.
    readings = charset_normalizer.from_bytes(
        content, cp_isolation=list(encodings), threshold=3, preemptive_behaviour=False
    )
    best = max(readings, key=lambda reading: reading.encoding == "utf_8", default=None)
    return Text("\0", "utf_8") if best is None else Text(str(best), best.encoding)


def decode_source(content: bytes) -> str:
    """Return source as Python reads it or, if Python would refuse it, as its editor saved it."""
    if b"\0" not in content:
        with contextlib.suppress(SyntaxError, UnicodeError, LookupError):
            return importlib.util.decode_source(content)
    return decode(content).text.replace("\r\n", "\n").replace("\r", "\n")


def read_source(path: Path) -> str:
    """Return a file's source, and keep its lines for tracebacks, whatever its encoding."""
    fix = "give a .py file with a py5 sketch, or a name from `python -m sketches list`."
    try:
        source = decode_source(path.read_bytes())
    except OSError as error:
        raise problem(f"Cannot read {path}: {error.strerror}.", fix) from None
    if path.suffix.lower() in (".java", ".pde"):
        raise problem(f"{path} is Java, and py5 runs Python.", PORT_IT)
    if "\0" in source:
        raise problem(f"{path} is not a text file.", fix)
    lines = [f"{line}\n" for line in source.removesuffix("\n").split("\n")]
    linecache.cache[str(path)] = (len(source), None, lines, str(path))
    return source
