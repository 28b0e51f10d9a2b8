"""Catch what a hook raises, and hold the sketch still until it has been mended."""

import threading
from collections.abc import Callable
from typing import Any

from sketches.runtime.applet import Applet
from sketches.runtime.hooks import HookCall, Observer, Proceed
from sketches.runtime.program import Program

__tracebackhide__ = True

_CANNOT_BE_TRIED_AGAIN = ("settings", "setup", "exiting")


class SafetyNet(Observer):
    """While it `is_holding`, no hook is called. No hook runs while another thread has `lock`."""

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
