"""Let harmless things work as on a student's laptop, inside the walls and with no terminal."""

import multiprocessing.context
import os
import subprocess
import threading
from collections.abc import Callable
from typing import Any

from sketches.homework.running.walls.python_wall import only_clears_the_screen


def install() -> None:
    """Replace the few functions that would need what a worker lacks."""
    patch = setattr
    patch(os, "getlogin", lambda: os.environ["USER"])
    # A pool of threads asks for locks that processes can share, and those are outside the walls.
    patch(multiprocessing.context.BaseContext, "Lock", lambda context: threading.Lock())
    patch(subprocess, "call", _unless_it_clears(subprocess.call, lambda command: 0))
    done = subprocess.CompletedProcess
    patch(subprocess, "run", _unless_it_clears(subprocess.run, lambda command: done(command, 0)))


def _unless_it_clears(start: Callable[..., Any], result: Callable[[Any], object]) -> Any:
    def call(args: Any, *more: Any, **options: Any) -> Any:
        return result(args) if only_clears_the_screen(args) else start(args, *more, **options)

    return call
