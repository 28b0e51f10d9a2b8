"""Which walls work on this machine. The first worker of a command finds that out, by trying."""

import sys
import threading
from collections.abc import Callable
from typing import NamedTuple

from sketches.errors import SketchError
from sketches.homework.running.walls.kernel_wall import STOPS_TCP


class Walls(NamedTuple):
    """The walls inside which a real worker has started."""

    landlock: int  # The version of the kernel's wall, or 0 if Python's stands alone.
    fault: str = ""  # Why the kernel's is not used, on a system that might have had it.

    def __str__(self) -> str:
        if self.landlock:
            network = " and from TCP connections" if self.landlock >= STOPS_TCP else ""
            return f"Python's and the kernel's, which also keeps Java from your files{network}"
        reason = f". The kernel's failed its trial here: {self.fault}" if self.fault else ""
        return f"Python's alone, which stops accidents but does not hold Java{reason}"


def _tell_of_a_fault(walls: Walls) -> None:
    if walls.fault:
        print(f"Walls: {walls}.", flush=True)


tell: Callable[[Walls], None] = _tell_of_a_fault  # It is called once. A command may replace it.
found: Walls | None = None

_finding = threading.Lock()


def start_inside_walls(start: Callable[[bool], int]) -> None:
    """Start a worker. `start` is told whether to use the kernel's wall, and returns its version.

    Once that wall has worked, it is never given up: a later failure to start is an error.
    """
    global found
    with _finding:
        if found is None:
            found = _try_the_kernels(start) if sys.platform == "linux" else Walls(start(False))
            tell(found)
            return
    start(bool(found.landlock))


def _try_the_kernels(start: Callable[[bool], int]) -> Walls:
    try:
        return Walls(start(True))
    except SketchError as error:
        return Walls(start(False), fault=str(error).partition("\n")[0].rstrip("."))
