"""One slip, in words."""

import linecache
from typing import NamedTuple

from sketches.errors import SketchError


class SlipError(SketchError):
    """A slip that keeps a sketch from starting."""

    slip_at: "Slip"


class Slip(NamedTuple):
    """Where a slip is, what it causes, and how to fix it."""

    file: str
    line: int
    cause: str
    fix: str

    @property
    def advice(self) -> str:
        """The cause and the fix, with no place."""
        return f"{self.cause}\nFix: {self.fix}"

    def __str__(self) -> str:
        source = linecache.getline(self.file, self.line).strip()
        shown = f"    {source}\n" if source else ""
        return f"{self.file}:{self.line}: {self.cause}\n{shown}Fix: {self.fix}"

    def as_warning(self) -> str:
        """Return the text for a slip that does not stop the sketch."""
        return str(self._replace(cause=f"Warning: {self.cause}"))

    def as_error(self) -> SketchError:
        """Return an exception for a slip that does."""
        error = SlipError(str(self))
        error.slip_at = self
        return error
