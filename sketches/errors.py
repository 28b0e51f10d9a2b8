"""Problems that a user can fix, and how a command reports them."""

import contextlib
import os
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

INTERRUPTED = 130  # The exit status that shells expect after Ctrl+C.


class SketchError(RuntimeError):
    """A problem whose message gives the cause and the fix, so that it needs no traceback."""


def problem(cause: str, fix: str) -> SketchError:
    """Make a SketchError in the usual two-line form."""
    return SketchError(f"{cause}\nFix: {fix}")


@contextlib.contextmanager
def friendly_errors() -> Iterator[None]:
    """Decorate a command's `main`, so that a SketchError or Ctrl+C ends it with no traceback."""
    try:
        yield
    except SketchError as error:
        sys.exit(str(error))
    except BrokenPipeError:  # As after `| head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def report(error: BaseException) -> None:
    """Print an exception from a user's code, starting at the first frame that is theirs."""
    if isinstance(error, SketchError):
        print(error, file=sys.stderr)
        return
    frames = error.__traceback__
    while frames and _is_ours(frames.tb_frame.f_code.co_filename):
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)
    if str(error).startswith("cannot load image file"):  # py5's own load_image()
        print(
            "Fix: put a whole image there. A relative path starts at the sketch's folder.",
            file=sys.stderr,
        )


def _is_ours(file_name: str) -> bool:
    return file_name.startswith("<frozen") or Path(file_name).parent == Path(__file__).parent
