"""What checks are written with, and how their failures are put into words."""

from __future__ import annotations

import contextlib
import io
import reprlib
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from sketches.errors import SketchError

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 160
_SHORT.maxlist = _SHORT.maxtuple = 20


class MismatchError(AssertionError):
    """The student's code gave a wrong result."""

    def __init__(self, expected: str, happened: str, hint: str) -> None:
        super().__init__(f"Expected {expected}, but {happened}")
        self.expected, self.happened, self.hint = expected, happened, hint


def expect(what: str, got: object, wanted: object, hint: str = "") -> None:
    """Fail the check unless the two are equal. With no hint, the step's own is shown."""
    if got != wanted:
        raise MismatchError(
            f"{what} to be {_SHORT.repr(wanted)}", f"It was {_SHORT.repr(got)}", hint
        )


def expect_error(
    kind: type[Exception], what: str, call: Callable[..., object], *args: object
) -> None:
    """Fail the check unless the call raises this kind of exception."""
    shown = f"{what}({', '.join(map(_SHORT.repr, args))}) to raise {kind.__name__}"
    try:
        call(*args)
    except kind:
        return
    except Exception as error:
        raise MismatchError(shown, f"It raised {type(error).__name__}", "") from None
    raise MismatchError(shown, "It raised nothing", "")


class _Ends(io.StringIO):
    """Keeps the start and the end of what is printed, however much that is."""

    def write(self, text: str) -> int:
        super().write(text)
        if self.tell() > 300_000:
            kept = self.getvalue()
            self.truncate(self.seek(100_000))
            super().write(kept[-100_000:])
        return len(text)


def printed_by(call: Callable[[], object]) -> list[str]:
    """Give the lines that a call prints."""
    with contextlib.redirect_stdout(_Ends()) as output:
        call()
    return output.getvalue().splitlines()


@contextlib.contextmanager
def drawing_calls(sketch: Any, *names: str) -> Iterator[list[tuple[Any, ...]]]:
    """Note (name, *arguments) for each call of these drawing methods, which still draw."""
    calls: list[tuple[Any, ...]] = []

    def spy(name: str) -> Callable[..., object]:
        def call(*args: object) -> object:
            calls.append((name, *args))
            return getattr(type(sketch), name)(sketch, *args)

        return call

    vars(sketch).update({name: spy(name) for name in names})
    try:
        yield calls
    finally:
        for name in names:
            delattr(sketch, name)


def drawn_texts(stage: Any) -> list[tuple[str, float, float]]:
    """Draw a frame, and give (text, x, y) for each text in it."""
    with drawing_calls(stage.sketch, "text") as calls:
        stage.step()
    return [(str(call[1]), call[2], call[3]) for call in calls]


def explain(error: BaseException, folder: Path) -> str:
    """Say what an exception was, and at which line of the package in this folder."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames]
    message = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        message = f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, SystemExit):
        message = "It called sys.exit()"
    elif isinstance(error, MemoryError):
        message = "It ran out of memory"
    elif isinstance(error, SketchError):
        message = " ".join(str(error).replace(str(folder.parent), ".").split())
    theirs = [(file, line) for file, line in places if Path(file).is_relative_to(folder)]
    where = f" ({Path(theirs[-1][0]).name}, line {theirs[-1][1]})" if theirs else ""
    return message[:400] + where
