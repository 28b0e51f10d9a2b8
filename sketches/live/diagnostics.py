"""What has gone wrong in a live sketch, and the pause that waits for it to be mended."""

import enum
import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from sketches.runtime.applet import Applet
from sketches.runtime.hooks import HookCall, Observer, Proceed
from sketches.runtime.program import Program

__tracebackhide__ = True

_CANNOT_BE_TRIED_AGAIN = ("settings", "setup", "exiting")


class Effect(enum.Enum):
    """What a problem has done to the sketch, in words for the user."""

    NONE = "The sketch runs, but this looks like a slip."
    OLD_CODE_RUNS = "The old code is still running. Save a fix to take in the new."
    PAUSED = "The sketch is paused. Save a fix to carry on."
    CHECK_FAILED = "The check failed. Step back and forth through the lines that it ran."
    ENDED = "The sketch has stopped. Save a fix to start it again."


class Diagnostic(NamedTuple):
    """Something for the user to mend: an error, or with no `error` a warning."""

    effect: Effect
    explanation: str
    error: BaseException | None = None


class PauseOnError(Observer):
    """Catches what a hook raises. It then `is_holding`, and no hook is called.

    No hook runs while another thread has `lock`, either.
    """

    def __init__(self, on_error: Callable[[Exception], None]) -> None:
        self.is_holding = False
        self.lock = threading.RLock()
        self._on_error = on_error

    def attach(self, program: Program[Any]) -> None:
        self._applet = Applet(program.sketch)
        self.is_holding = False

    def around(self, call: HookCall, proceed: Proceed) -> None:
        if call.name in _CANNOT_BE_TRIED_AGAIN:
            proceed(call)
        elif not self.is_holding:
            try:
                with self.lock:
                    proceed(call)
            except Exception as error:
                self.is_holding = True
                self._applet.undo_pushes()
                self._on_error(error)
        elif call.name == "draw":
            self._applet.uncount_frame()
