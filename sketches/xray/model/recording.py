"""Record each line of the sketch's own code as it runs, so that it can be stepped through later."""

from __future__ import annotations

import contextlib
import linecache
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NamedTuple

from sketches.xray.model.call_tree import has_returned, receiver_of
from sketches.xray.model.changes import NOT_SET, Change
from sketches.xray.model.painting import Painting
from sketches.xray.model.watch import Watch

__tracebackhide__ = True

MOST_LINES = 3000  # For one click, key, frame or line of the bench.
PROCESSING = "Processing"

_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
_MOST_CHANGES = 8  # Of one line.

LitLines = dict[tuple[str, int], float]  # When each line of each file last ran.


class Caller(NamedTuple):
    """A call that is under way."""

    code: CodeType
    receiver: str  # Its `self`, in words, or "".
    made_at: int | None  # The number of the moment whose line made it, unless that was not ours.


@dataclass(eq=False)
class Moment:
    """A line that has just run. One that calls the sketch's own code is two moments: before that
    call, and after it.
    """

    calls: tuple[Caller, ...]  # The outermost comes first.
    line: int
    mouse: tuple[int, int]
    began_at: int | None = None  # For the second of two moments, the number of the first.
    variables: dict[str, str] = field(default_factory=dict)  # In words, as are the fields.
    fields: dict[str, str] = field(default_factory=dict)  # Those of `self`.
    changes: list[Change] = field(default_factory=list)
    strokes: range = range(0)  # The drawing calls that the line has made.
    outcome: str = ""  # Such as "returns True".

    @property
    def code(self) -> CodeType:
        """The function that the line is in."""
        return self.calls[-1].code


@dataclass(eq=False)
class Recording:
    """All the lines of one record."""

    origin: str = PROCESSING  # Who made the outermost call.
    moments: list[Moment] = field(default_factory=list)
    sources: dict[str, list[str]] = field(default_factory=dict)  # Each file, as it was then.
    painting: Painting | None = None
    line_count: int = 0
    is_cut: bool = False
    error: BaseException | None = None  # The latest exception, and where it was raised.
    raised_at: int = 0

    def first_of(self, code: CodeType, receiver: str = "") -> int | None:
        """Return the number of the first moment in a function, if it can be on this object."""
        found = [n for n, moment in enumerate(self.moments) if moment.code is code]
        on_it = (n for n in found if self.moments[n].calls[-1].receiver == receiver)
        return next(on_it, found[0] if found else None)

    def painter_of(self, stroke: int) -> int | None:
        """Return the number of the moment whose own line made a drawing call."""
        last = None if self.is_cut or not self.moments else len(self.moments) - 1
        return next((n for n, one in enumerate(self.moments) if one.strokes.stop > stroke), last)


class LineRecorder:
    """Python's tracing hook, for one call of a hook or one line of the bench."""

    def __init__(self, recording: Recording, watch: Watch, lit: LitLines) -> None:
        self._recording, self._watch, self._lit = recording, watch, lit
        self._moments = recording.moments
        self._stack: list[tuple[FrameType, Caller]] = []
        self._open: tuple[FrameType, Moment] | None = None  # Its line is running.

    @property
    def is_done(self) -> bool:
        """Whether no call is under way."""
        return not self._stack

    def on_call(self, frame: FrameType, event: str, value: object) -> Any:
        """Follow a function if it is the sketch's own."""
        if self._recording.is_cut or not is_followed(frame, self._watch.is_own):
            return None
        made_at = None
        if self._open is not None:
            moment = self._close()
            made_at = len(self._moments) - 1 if moment.began_at is None else moment.began_at
            if moment.began_at is not None:  # The line's last moment will stand for this one too.
                self._moments.pop()
            self._moments[made_at].outcome = self._moments[made_at].outcome or (
                f"calls {name_of(frame.f_code)}"
            )
        self._enter(frame, made_at)
        return self._on_event

    def note_crash(self, places: list[tuple[FrameType, int]], error: BaseException) -> None:
        """Make a moment of each call that an exception came through, from its traceback."""
        for frame, line in places:
            self._enter(frame, len(self._moments) - 1 if self._moments else None)
            self._begin(frame, line)
            self._close()
        self._note_error(error)

    def _enter(self, frame: FrameType, made_at: int | None) -> None:
        file = frame.f_code.co_filename
        if file not in self._recording.sources:
            self._recording.sources[file] = linecache.getlines(file)
        caller = Caller(frame.f_code, self._watch.name_of(receiver_of(frame)), made_at)
        self._stack.append((frame, caller))

    def _on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        recording = self._recording
        if recording.is_cut:
            return None
        if event == "line":
            self._close_if_open()
            recording.is_cut = recording.line_count == MOST_LINES
            if not recording.is_cut:
                recording.line_count += 1
                self._lit[frame.f_code.co_filename, frame.f_lineno] = time.monotonic()
                self._begin(frame, frame.f_lineno)
        elif event == "exception" and value[1] is not recording.error and self._open:
            self._note_error(value[1])
        elif event == "return":
            self._leave(frame, value)
        return self._on_event

    def _note_error(self, error: BaseException) -> None:
        if not isinstance(error, StopIteration | GeneratorExit):
            self._recording.error, self._recording.raised_at = error, len(self._moments) - 1
            self._moments[-1].outcome = f"raises {type(error).__name__}"

    def _leave(self, frame: FrameType, value: object) -> None:
        answer = self._watch.formatter.describe(value) if has_returned(frame) else ""
        if self._open is not None and answer not in ("", "None"):
            self._open[1].outcome = f"returns {answer}"
        self._close_if_open()
        _, (code, _, made_at) = self._stack.pop()
        if self._stack and made_at is not None:
            moment = self._begin(self._stack[-1][0], self._moments[made_at].line)
            moment.began_at = made_at
            result = f"returned {answer}" if answer else "has failed"
            moment.outcome = f"{name_of(code)} {'is done' if answer == 'None' else result}"

    def _begin(self, frame: FrameType, line: int) -> Moment:
        self._watch.look_from(frame)
        if frame.f_code.co_name == "__init__":  # It may have given the object its label.
            named = self._stack[-1][1]._replace(receiver=self._watch.name_of(receiver_of(frame)))
            self._stack[-1] = (frame, named)
        moment = Moment(tuple(caller for _, caller in self._stack), line, self._watch.mouse)
        moment.strokes = range(self._stroke_count(), self._stroke_count())
        self._moments.append(moment)
        self._open = (frame, moment)
        return moment

    def _close_if_open(self) -> None:
        if self._open is not None:
            self._close()

    def _close(self) -> Moment:
        assert self._open is not None
        (frame, moment), self._open = self._open, None
        moment.changes = self._watch.changes()[:_MOST_CHANGES]
        moment.variables, moment.fields = self._watch.variables_in(frame)
        moment.strokes = range(moment.strokes.start, self._stroke_count())
        if moment.began_at is not None:  # It shows all that the line did, with its calls.
            during = _net(c for one in self._moments[moment.began_at :] for c in one.changes)
            own = {change.path for change in moment.changes}
            during = [c for c in during if c.path in own or c.old != NOT_SET]  # Not a new object's.
            moment.changes = sorted(during, key=lambda c: c.path not in own)[:_MOST_CHANGES]
        return moment

    def _stroke_count(self) -> int:
        return len(self._recording.painting.strokes) if self._recording.painting else 0


def _net(changes: Iterator[Change]) -> list[Change]:
    """Return one change for each variable, from its first value to its last."""
    net: dict[str, Change] = {}
    for change in changes:
        net[change.path] = change._replace(old=net.get(change.path, change).old)
    return [change for change in net.values() if change.old != change.new]


def is_followed(frame: FrameType, is_own: Callable[[FrameType], bool]) -> bool:
    """A comprehension counts as part of its line, and generated code has no lines to show."""
    code = frame.f_code
    return is_own(frame) and not (code.co_name in _COMPREHENSIONS or code.co_filename[0] == "<")


def name_of(code: CodeType) -> str:
    """Return a function's name, as in "Rabbit.action"."""
    return code.co_qualname.rpartition("<locals>.")[2]


@contextlib.contextmanager
def tracing(on_call: Callable[[FrameType, str, object], Any]) -> Iterator[None]:
    """Be Python's tracing hook during a block. A debugger that has the hook keeps it."""
    previous = sys.gettrace()
    if previous is None or getattr(previous, "gives_way", False):
        sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)


def lighter(lit: LitLines, file: str) -> Callable[[FrameType, str, object], Any]:
    """Return a quick tracing hook, which only notes the lines of one file that run."""
    now = time.monotonic()

    def on_line(frame: FrameType, event: str, value: object) -> Any:
        lit[file, frame.f_lineno] = now
        return on_line

    return lambda frame, event, value: on_line if frame.f_code.co_filename == file else None
