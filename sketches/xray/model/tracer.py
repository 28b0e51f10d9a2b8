"""Record the calls that a hook makes, with Python's profiling hook."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from sketches.xray.model.call_tree import RAISED, Call, fold_into, has_returned, receiver_of
from sketches.xray.model.scope import Scope
from sketches.xray.model.values import ValueFormatter

__tracebackhide__ = True

DEEPEST = 24  # Deeper calls, as in a long recursion, are left out.

Listener = Callable[[FrameType, str], None]


class Tracer:
    """Turns the frames of a sketch's own code into calls."""

    def __init__(self, scope: Scope, formatter: ValueFormatter) -> None:
        self._scope, self._describer = scope, formatter

    def trace(
        self, hook: Callable[[], object], roots: list[Call], listener: Listener | None = None
    ) -> None:
        """Run a hook, and add the tree of its calls to `roots`, even if it raises an exception.

        Python has only one profiling hook, so a listener is told of its events from here.
        """
        stack: list[tuple[FrameType, Call]] = []

        def on_event(frame: FrameType, event: str, value: object) -> None:
            if callable(previous):
                previous(frame, event, value)
            if listener is not None:
                listener(frame, event)
            if event == "call" and len(stack) < DEEPEST and self.shows(frame):
                call = Call.of_frame(frame)
                call.is_super = bool(stack) and _is_super_call(frame, stack[-1][0])
                stack.append((frame, call))
            elif event == "return" and stack and stack[-1][0] is frame:
                _, call = stack.pop()
                call.result = self._describer.describe(value) if has_returned(frame) else RAISED
                self._name_receiver(call, frame)  # Only now, as `__init__` may have set a label.
                fold_into(stack[-1][1].children if stack else roots, call)

        previous: Any = sys.getprofile()
        sys.setprofile(on_event)
        try:
            hook()
        finally:
            sys.setprofile(previous)

    def shows(self, frame: FrameType) -> bool:
        """Leave out libraries, and code with no name of its own: comprehensions and the like."""
        code = frame.f_code
        is_generated = code.co_name.startswith("__") and code.co_filename.startswith("<")
        return not (code.co_name.startswith("<") or is_generated) and self._scope.has_frame(frame)

    def _name_receiver(self, call: Call, frame: FrameType) -> None:
        if (receiver := receiver_of(frame)) is not None:
            call.receivers = [self._describer.describe(receiver)]


def _is_super_call(frame: FrameType, caller: FrameType) -> bool:
    """Return whether a method has called another of its own name, on its own object."""
    inner, outer = frame.f_code, caller.f_code
    if inner.co_name != outer.co_name or inner is outer:
        return False
    return receiver_of(frame) is not None and receiver_of(frame) is receiver_of(caller)
