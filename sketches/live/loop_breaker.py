"""Get a thread out of the user's endless loop."""

import contextlib
import ctypes
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from sketches.errors import SketchError
from sketches.explain.crash import file_of, users_steps
from sketches.runtime.hooks import HookCall, Observer, Proceed

__tracebackhide__ = True

_SECONDS_BETWEEN_LOOKS = 0.25


class StuckError(SketchError):
    """Some code had to be stopped."""


class _Break(BaseException):
    """An `except Exception` in the loop does not catch this."""


class LoopBreaker(Observer):
    """Raises StuckError in a block that has run for some seconds, once there is a reason."""

    def __init__(self, seconds: float, why_to_stop: Callable[[float], str]) -> None:
        self.has_broken = False
        self._seconds, self._why_to_stop, self._words = seconds, why_to_stop, ""
        self._lock = threading.Lock()
        self._began: dict[int, float] = {}  # By thread.
        self._is_watching = False

    def around(self, call: HookCall, proceed: Proceed) -> None:
        with self.guarding():
            proceed(call)

    @contextlib.contextmanager
    def guarding(self) -> Iterator[None]:
        """Stand around a block that may never end."""
        thread = threading.get_ident()
        with self._lock:
            self._began[thread] = time.monotonic()
            if not self._is_watching:
                self._is_watching = True
                threading.Thread(target=self._watch, daemon=True).start()
        try:
            try:
                yield
            finally:
                with self._lock:
                    self._began.pop(thread, None)
        except _Break as request:
            self._began.pop(thread, None)
            steps = users_steps(request)[-1:]
            at = "".join(f"{Path(file_of(step)).name}:{step.tb_lineno}: " for step in steps)
            raise StuckError(at + self._words).with_traceback(request.__traceback__) from None

    def _watch(self) -> None:
        """Look now and then, for as long as some block is running."""
        while True:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            with self._lock:
                for thread, began in list(self._began.items()):
                    seconds = time.monotonic() - began
                    if seconds > self._seconds and (words := self._why_to_stop(seconds)):
                        self.has_broken, self._words = True, words
                        raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                        raise_in(ctypes.c_ulong(thread), ctypes.py_object(_Break))
                if not self._began:
                    self._is_watching = False
                    return
