"""Keep a command's input and output from failing on a letter that the terminal lacks."""

import codecs
import io
import sys


def accept_any_text() -> None:
    """Pass unknown bytes through from input to output, and escape what cannot be printed."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")
    if isinstance(sys.stdout, io.TextIOWrapper):
        codecs.register_error("pass_or_escape", _pass_or_escape)
        sys.stdout.reconfigure(errors="pass_or_escape")


def _pass_or_escape(error: UnicodeError) -> tuple[str | bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    try:
        return codecs.lookup_error("surrogateescape")(error)
    except UnicodeError:
        return codecs.backslashreplace_errors(error)
