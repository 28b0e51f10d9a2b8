"""Tell what the student's methods returned during a check, and which line last set each field."""

import contextlib
import linecache
import re
import sys
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

_MOST_CALLS, _MOST_FIELDS = 5, 3


class _Return(NamedTuple):
    words: str
    receiver: object
    names: tuple[str, ...]  # Those that its code mentions.


class CallHistory:
    """Follows each line of the files in a folder, on the calling thread."""

    def __init__(self, folder: Path, describe: Callable[[object], str]) -> None:
        self._folder, self._describe = str(folder), describe
        self.clear()

    def clear(self) -> None:
        """Forget all that has happened so far."""
        self._returns: deque[_Return] = deque(maxlen=_MOST_CALLS)
        self._fields: dict[int, tuple[object, dict[str, object]]] = {}  # By an object's id.
        self._setters: dict[tuple[int, str], str] = {}

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        """Follow the code that runs in a block."""
        previous = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(previous)

    def lines(self, failure: str) -> list[str]:
        """Return the last calls, and the setters of the fields that they or a failure name."""
        named = set(re.findall(r"\w+", failure))
        read = [
            (id(call.receiver), name) for call in list(self._returns)[-2:] for name in call.names
        ]
        wanted = [*(key for key in self._setters if key[1] in named), *read]
        setters = dict.fromkeys(self._setters[key] for key in wanted if key in self._setters)
        calls = [f"Called: {call.words}" for call in self._returns]
        return calls + [f"Field: {words}" for words in list(setters)[-_MOST_FIELDS:]]

    def _on_call(self, frame: FrameType, event: str, value: object) -> Any:
        code = frame.f_code
        if not self._is_students(frame) or code.co_name.startswith("<"):
            return None
        this, line = frame.f_locals.get("self"), frame.f_lineno
        given = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
        arguments = ", ".join(self._describe(frame.f_locals[name]) for name in given)

        def on_line(frame: FrameType, event: str, value: object) -> Any:
            nonlocal line
            self._note_changes(this, frame, line)
            line = frame.f_lineno
            if event == "return" and not self._is_students(frame.f_back):
                words = f"{code.co_qualname}({arguments}) returned {self._describe(value)}"
                self._returns.append(_Return(words, this, code.co_names))
            return on_line

        self._note_changes(this, None, line)
        return on_line

    def _note_changes(self, this: object, frame: FrameType | None, line: int) -> None:
        """Put the fields that have changed down to a line. With no frame, another has set them."""
        fields = dict(getattr(this, "__dict__", {}))
        _, before = self._fields.get(id(this), (this, {}))
        self._fields[id(this)] = (this, fields)
        for name in (n for n in fields if n not in before or before[n] is not fields[n]):
            self._setters.pop((id(this), name), None)
            if frame is not None:
                words = f"{name} became {self._describe(fields[name])} at {_place(frame, line)}"
                if frame.f_back and self._is_students(frame.f_back):
                    words += f", called from {_place(frame.f_back, frame.f_back.f_lineno)}"
                self._setters[id(this), name] = words

    def _is_students(self, frame: FrameType | None) -> bool:
        return frame is not None and frame.f_code.co_filename.startswith(self._folder)


def _place(frame: FrameType, line: int) -> str:
    file = frame.f_code.co_filename
    return f"{Path(file).name}, line {line} ({linecache.getline(file, line).strip()})"
