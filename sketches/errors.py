"""Problems that a user can fix, and how a command reports them."""

import contextlib
import os
import sys
from collections.abc import Iterator

INTERRUPTED = 130  # The exit status that shells expect after Ctrl+C.
WORKING_FOLDER = "sketches_working_folder"  # On an exception, the folder in which it was raised.
NOT_FOUND = "not_found"  # An error's attribute with the name of a file that could not be loaded.


class SketchError(RuntimeError):
    """A problem whose message gives the cause and the fix, so that it needs no traceback."""


class SketchWarning(UserWarning):
    """A likely slip in a sketch that runs all the same. `play` issues these."""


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
