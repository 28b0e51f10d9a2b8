"""Record the calls that one hook makes, with Python's profiling hook."""

import contextlib
import dis
import sys
import weakref
from collections.abc import Callable
from types import FrameType

from sketches.xray.call_tree import RAISED, Call, fold_into
from sketches.xray.values import Scope, describe

DEEPEST = 24  # Deeper calls, as in a long recursion, are left out.
_NORMAL_ENDS = ("RETURN", "YIELD", "RESUME")


def trace(hook: Callable[[], object], scope: Scope, roots: list[Call]) -> None:
    """Run a hook, and add the tree of its calls to `roots`, even if it raises an exception."""
    stack: list[tuple[FrameType, object, Call]] = []

    def on_event(frame: FrameType, event: str, value: object) -> None:
        if event == "call" and len(stack) < DEEPEST and _is_shown(frame, scope):
            stack.append(_begin(frame, stack[-1] if stack else None))
        elif event == "return" and stack and stack[-1][0] is frame:
            _, receiver, call = stack.pop()
            last_step = dis.opname[frame.f_code.co_code[frame.f_lasti]]
            call.result = describe(value) if last_step.startswith(_NORMAL_ENDS) else RAISED
            # After the call, because a constructor gives its object a label.
            call.receiver = "" if receiver is None else describe(receiver)
            if call.receiver == call.name.partition(".")[0]:
                call.receiver = ""  # It would only repeat the class's name.
            fold_into(stack[-1][2].children if stack else roots, call)

    previous = sys.getprofile()
    sys.setprofile(on_event)
    try:
        hook()
    finally:
        sys.setprofile(previous)


def _is_shown(frame: FrameType, scope: Scope) -> bool:
    """Leave out libraries, and code with no name of its own: comprehensions and the like."""
    code = frame.f_code
    is_generated = code.co_name.startswith("__") and code.co_filename.startswith("<")
    return not (code.co_name.startswith("<") or is_generated) and scope.has_module(
        frame.f_globals.get("__name__", "")
    )


def _begin(
    frame: FrameType, caller: tuple[FrameType, object, Call] | None
) -> tuple[FrameType, object, Call]:
    code = frame.f_code
    call = Call(code)
    receiver = frame.f_locals.get("self") if code.co_varnames[:1] == ("self",) else None
    if receiver is not None:
        with contextlib.suppress(TypeError):  # Not every object can be weakly referred to.
            call.find_receiver = weakref.ref(receiver)
        if caller is not None and caller[1] is receiver:
            outer = caller[2].code
            call.is_super = outer.co_name == code.co_name and outer is not code
    return frame, receiver, call
