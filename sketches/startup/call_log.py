"""Note each function that runs while a sketch starts, so that live coding knows when to restart.

Python has run part of a program before it imports us. So any function that exists when a log begins
is taken to have run.
"""

import contextlib
import gc
import sys
import threading
from collections.abc import Iterator
from types import CodeType, FrameType, FunctionType

_LIVE_FLAGS = {"--watch", "--xray", "--full-screen"}


class CallLog:
    """The code that has run in any of its `watching` blocks, and in the threads that they began."""

    def __init__(self, *, is_late: bool) -> None:
        """`is_late` says that the user's code may have run already."""
        self.ran: dict[int, CodeType] = {}
        things = gc.get_objects() if is_late else []
        self.may_have_run = [thing.__code__ for thing in things if type(thing) is FunctionType]
        self._blocks = 0

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        """Note the calls of a block."""
        ran = self.ran

        def note(frame: FrameType, event: str, value: object) -> None:
            if event == "call":
                ran[id(frame.f_code)] = frame.f_code

        def note_in_a_thread(frame: FrameType, event: str, value: object) -> None:
            if self._blocks:
                note(frame, event, value)
            else:
                sys.setprofile(None)

        previous, for_threads = sys.getprofile(), threading.getprofile()
        self._blocks += 1
        threading.setprofile(note_in_a_thread)
        sys.setprofile(note)
        try:
            yield
        finally:
            sys.setprofile(previous)
            threading.setprofile(for_threads)
            self._blocks -= 1


_early_logs: list[CallLog] = []
_early_block = contextlib.ExitStack()


def start_early_log() -> None:
    """Begin a log now, if the command line asks for live coding."""
    if _LIVE_FLAGS.intersection(sys.argv):
        _early_logs.append(CallLog(is_late=True))
        _early_block.enter_context(_early_logs[0].watching())


def stop_early_log() -> CallLog | None:
    """End the log that began with the program, and return it if there is one."""
    _early_block.close()
    return _early_logs.pop() if _early_logs else None
