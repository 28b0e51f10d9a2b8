"""Keep what a student's code prints, in streams that behave like a terminal's."""

import contextlib
import io
import sys
from collections.abc import Callable, Iterator
from typing import Any

_MOST_BYTES = 100_000  # Of the start, and again of the end.

_transcripts: list[bytearray] = []


class _Sink(io.RawIOBase):
    """Adds what is written to each open transcript."""

    name = "<stdout>"

    def writable(self) -> bool:
        return True

    def write(self, content: Any) -> int:
        for transcript in _transcripts:
            transcript += content
            if len(transcript) > 3 * _MOST_BYTES:
                del transcript[_MOST_BYTES:-_MOST_BYTES]
        return len(content)

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stay open, since a stream that a student has wrapped around this one may close it."""


def new_stream() -> io.TextIOWrapper:
    """Return a stream to put in the place of `sys.stdout`."""
    return io.TextIOWrapper(_Sink(), "utf-8", "replace", newline="\n", write_through=True)


def as_text(transcript: bytearray) -> str:
    """Return what has been printed so far."""
    return bytes(transcript).decode(errors="replace")


@contextlib.contextmanager
def transcript() -> Iterator[bytearray]:
    """Keep what is written to our streams in this block."""
    kept = bytearray()
    _transcripts.append(kept)
    try:
        yield kept
    finally:
        _transcripts.pop()


def printed_by(call: Callable[[], object]) -> list[str]:
    """Return the lines that a call prints."""
    with (
        transcript() as kept,
        contextlib.redirect_stdout(new_stream()),
        contextlib.redirect_stderr(io.StringIO()),
    ):
        call()
        sys.stdout.flush()
    return as_text(kept).splitlines()
