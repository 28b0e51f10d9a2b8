"""Put what went wrong in the student's code into words, with its lines."""

import ast
import base64
import contextlib
import errno
import io
import linecache
import re
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import FrameType, ModuleType

import psutil
import pytest
from PIL import Image

from sketches.errors import NOT_FOUND, SketchError
from sketches.explain import exceptions, line_values
from sketches.homework.checking.expectations import MismatchError, PictureError
from sketches.homework.model.results import Failure, Kind, Place
from sketches.homework.running.walls.python_wall import RefusedError
from sketches.homework.running.worker.class_specs import MissingNameError
from sketches.homework.running.worker.student_import import MissingLibraryError
from sketches.source import syntax

_MOST_LINES, _MOST_LETTERS, _MOST_PLACES = 12, 600, 20
_LEAST_SPARE_BYTES = 150_000_000


class FailureDescriber:
    """Describes failures in one package, with nothing in the words that differs from run to run."""

    def __init__(self, package_folder: Path, checks_folder: Path) -> None:
        self._package = package_folder
        self._checks = checks_folder
        self._short = {package_folder.parent: ".", Path.home(): "~", checks_folder.parent: "."}

    def place(self, file: str, line: int | None, function: str = "") -> Place | None:
        """Return the place of a line, if it is the student's."""
        if not Path(file).is_relative_to(self._package):
            return None
        inside = Path(file).relative_to(self._package).as_posix()
        return Place(inside, line or 1, function, self.tidy(line_values.code_at(file, line or 1)))

    def places(self, frames: Iterable[tuple[FrameType, int]]) -> list[Place]:
        """Return the student's lines among some frames."""
        found: dict[tuple[str, int], Place] = {}
        for frame, line in frames:
            code = frame.f_code
            if (code.co_filename, line) in found or len(found) == _MOST_PLACES:
                continue
            if place := self.place(code.co_filename, line, code.co_qualname):
                with contextlib.suppress(Exception):  # Another thread may be changing a value.
                    place = place._replace(values=self.tidy(line_values.values_at(frame, line)))
                found[code.co_filename, line] = place
        return list(found.values())

    def failure(self, error: BaseException) -> Failure:
        """Return the failure that an exception stands for."""
        places = self.places(reversed(list(traceback.walk_tb(error.__traceback__))))
        if isinstance(error, MismatchError):
            happened, expected = self.tidy(error.happened), self.tidy(error.expected)
            kind = Kind.PICTURE if isinstance(error, PictureError) else Kind.VALUE
            return Failure(happened, expected=expected, hint=error.hint, kind=kind)
        if isinstance(error, AssertionError) and not places and (line := self.checks_line(error)):
            return self._plain_assert(error, linecache.getline(*line).strip())
        if isinstance(error, pytest.fail.Exception) and not places:
            if missed := re.match(r"DID NOT RAISE (?:<class ')?([\w.]+)(?:'>)?$", str(error)):
                return Failure(
                    "It raised nothing", expected=f"it to raise {missed[1]}", kind=Kind.VALUE
                )
            return Failure(self.tidy(str(error)), expected="the check to pass", kind=Kind.VALUE)
        failure = Failure(self._in_their_terms(error), places=places)
        if places:
            failure.kind, name = _kind_of(error)
            failure.name = self.tidy(name).removeprefix("./")
        if isinstance(error, MissingNameError) and error.name:
            return Failure(failure.happened, missing=error.name)
        if isinstance(error, SyntaxError):
            failure.places[:0] = filter(None, [self.place(error.filename or "", error.lineno)])
        slip = None if isinstance(error, RefusedError) else exceptions.diagnose(error)
        if slip is not None and (place := self.place(slip.file, slip.line)):
            failure.happened, failure.hint = slip.cause, slip.fix[0].upper() + slip.fix[1:]
            if place[:2] not in [other[:2] for other in failure.places]:
                failure.places.insert(0, place)
            failure.hint_at = next(other for other in failure.places if other[:2] == place[:2])[:2]
        failure.happened = self.tidy(failure.happened)
        if places and (file := getattr(error, NOT_FOUND, None)):
            failure.kind, failure.name = Kind.NO_FILE, self.tidy(file).removeprefix("./")
        return failure

    def checks_line(self, error: BaseException) -> tuple[str, int] | None:
        """Return the last line of the checks that an exception passed through."""
        lines = [(f.f_code.co_filename, n) for f, n in traceback.walk_tb(error.__traceback__)]
        return next(
            (line for line in lines[::-1] if Path(line[0]).is_relative_to(self._checks)), None
        )

    def tidy(self, text: str) -> str:
        """Return a text of a readable length, with no temporary folder and no addresses."""
        for folder, short in self._short.items():
            for written in (str(folder), repr(str(folder))[1:-1]):
                text = text.replace(written, short)
        text = re.sub(r" at 0x[0-9a-fA-F]+", "", text.strip("\n"))
        text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]", "?", text.replace("\r\n", "\n"))
        lines = text.split("\n")
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES // 2 : -_MOST_LINES // 2] = ["..."]
        text = "\n".join(lines)
        return text if len(text) <= _MOST_LETTERS else f"{text[:_MOST_LETTERS]}..."

    def _in_their_terms(self, error: BaseException) -> str:
        """A check may make a subclass of the student's class. They know only their own by name."""
        if isinstance(error, AttributeError) and error.name:
            lineage = type(error.obj).__mro__
            theirs = [c for c in lineage if c.__module__.partition(".")[0] == self._package.name]
            if theirs and theirs[0] is not lineage[0]:
                return (
                    f"AttributeError: {theirs[0].__name__!r} object has no attribute {error.name!r}"
                )
        return _summary(error)

    def _plain_assert(self, error: AssertionError, source: str) -> Failure:
        """pytest has put the values into the message, after the check's own words if it has any."""
        words, _, values = f"\n{error}".partition("\nassert ")
        expected = source.removeprefix("assert ").removesuffix(f', "{words.strip()}"')
        values = re.sub(r"\s*(Use -v to get more diff|\.\.\.Full output truncated.*)", "", values)
        happened = f"This was false: {values}" if values else "It was not so"
        return Failure(
            self.tidy(happened), expected=expected, hint=self.tidy(words), kind=Kind.VALUE
        )


def _kind_of(error: BaseException) -> tuple[Kind, str]:
    """Return the kind of an exception in the student's code, and the name that it wanted."""
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    if isinstance(error, MemoryError) or "OutOfMemoryError" in type(error).__name__:
        return Kind.STOPPED, ""
    if type(error).__module__ == "_tkinter" and frame.f_code.co_qualname == "Tk.__init__":
        return Kind.NO_SCREEN, "tkinter"
    if isinstance(error, ModuleNotFoundError) and error.name:
        return Kind.NO_MODULE, error.name
    if isinstance(error, ImportError) and error.name in sys.stdlib_module_names:
        imports = (
            node
            for node in ast.walk(syntax.tree_of(frame.f_code.co_filename))
            if isinstance(node, ast.ImportFrom) and node.lineno == line
        )
        names = [alias.name for node in imports for alias in node.names]
        lacking = [name for name in names if not hasattr(sys.modules.get(str(error.name)), name)]
        return Kind.NO_NAME, f"{error.name}.{''.join(lacking[:1])}"
    if isinstance(error, AttributeError):
        owner = error.obj if isinstance(error.obj, ModuleType | type) else type(error.obj)
        home = owner.__name__ if isinstance(owner, ModuleType) else owner.__module__
        if home.partition(".")[0] in sys.stdlib_module_names:
            return Kind.NO_NAME, f"{owner.__name__}.{error.name}"
    if isinstance(error, FileNotFoundError) and error.filename:
        return Kind.NO_FILE, str(error.filename)
    return Kind.ERROR, ""


def _summary(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "It called sys.exit()"
    if isinstance(error, MemoryError) or "OutOfMemoryError" in type(error).__name__:
        return "It ran out of memory"
    if isinstance(error, SketchError | MissingNameError | RefusedError):
        return " ".join(str(error).split())
    try:
        return exceptions.summary(error).removesuffix(": ")
    except Exception:  # A student's own exception may have a broken __str__.
        return type(error).__name__


def machines_fault(error: BaseException) -> str | None:
    """Return the cause and the fix, if an exception is no fault of the student's."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"The disk is full ({error}).\nFix: make room."
    if _is_near_a_memory_cap():
        return "The checks came near this machine's limit on memory.\nFix: lift `ulimit -v`."
    return str(error) if isinstance(error, MissingLibraryError) else None


def _is_near_a_memory_cap() -> bool:
    """There Java fails now and then, in ways that look like the student's."""
    if sys.platform != "linux":
        return False
    process = psutil.Process()
    cap, _ = process.rlimit(psutil.RLIMIT_AS)
    return cap != psutil.RLIM_INFINITY and process.memory_info().vms > cap - _LEAST_SPARE_BYTES


def is_blank(picture: Image.Image) -> bool:
    """Return whether a picture is all of one colour, and so would show the student nothing."""
    return picture.getcolors(1) is not None


def encoded(picture: Image.Image, kind: str = "PNG") -> str:
    """Return a picture's file in base 64."""
    content = io.BytesIO()
    picture.save(content, kind, compress_level=3, quality=80)
    return base64.b64encode(content.getvalue()).decode()
