"""Hold back what Java prints, where it would only mislead."""

import contextlib
import sys
from collections.abc import Iterator

import jpype


@contextlib.contextmanager
def dropped(openings: tuple[str, ...] = ("",)) -> Iterator[None]:
    """Drop Java's error lines that start in one of these ways, or by default all of them."""
    system = jpype.JClass("java.lang.System")
    original, printed = system.err, jpype.JClass("java.io.ByteArrayOutputStream")()
    system.setErr(jpype.JClass("java.io.PrintStream")(printed, True, "UTF-8"))
    try:
        yield
    finally:
        system.setErr(original)
        for line in str(printed.toString("UTF-8")).splitlines():
            if not line.startswith(openings):
                print(line, file=sys.stderr)
