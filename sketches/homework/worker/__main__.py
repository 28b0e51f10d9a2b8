"""python -m sketches.homework.worker: start Java once, and then run each job that is sent."""

import builtins
import gc
import importlib
import os
import pdb
import re
import sys
from pathlib import Path
from typing import NoReturn

from sketches.errors import SketchError, problem
from sketches.homework.limits import EXTRA_MEMORY, JAVA_HEAP_MB, LARGEST_FILE
from sketches.homework.messages import Ready, Unfit
from sketches.homework.worker.channel import Channel
from sketches.startup import desktop


def _refuse_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() was called, but nobody types while the checks run")


def _refuse_breakpoint(**options: object) -> NoReturn:
    fix = "run `python -m pytest` to stop there, and take the line out before you hand in."
    raise problem("breakpoint() cannot stop these checks, since nobody types while they run.", fix)


def _set_limits() -> None:
    """Make runaway memory or writing an exception. Elsewhere, the supervisor ends the process."""
    if sys.platform == "linux":
        import resource

        used = int(re.findall(r"VmData:\s+(\d+)", Path("/proc/self/status").read_text())[0]) * 1024
        limits = {resource.RLIMIT_DATA: used + EXTRA_MEMORY, resource.RLIMIT_FSIZE: LARGEST_FILE}
        for kind, limit in limits.items():
            if resource.getrlimit(kind)[1] == resource.RLIM_INFINITY:
                resource.setrlimit(kind, (limit, resource.RLIM_INFINITY))


def main() -> NoReturn:
    """Serve the supervisor until it stops this process."""
    channel = Channel()
    gc.disable()  # Starting makes many objects and little garbage.
    try:  # A fault of this machine must not pass for the student's.
        desktop.check_fonts()
        importlib.import_module("py5_tools").add_options(f"-Xmx{JAVA_HEAP_MB}m")
        importlib.import_module("py5")
        from sketches.homework.worker import random_seeds
        from sketches.homework.worker.job import Job
    except Exception as error:
        channel.tell(Unfit(str(error) if isinstance(error, SketchError) else repr(error)))
        os._exit(1)
    gc.freeze()
    gc.enable()
    _set_limits()
    random_seeds.install()
    builtins.input = _refuse_input
    pdb.set_trace = _refuse_breakpoint  # breakpoint() calls this.
    channel.tell(Ready(os.getpid()))
    while True:
        Job(channel.next_request(), channel).run()


if __name__ == "__main__":
    main()
