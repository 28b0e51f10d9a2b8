"""The worker process: start Java once, and then run each job that the supervisor sends."""

import builtins
import contextlib
import gc
import importlib
import os
import pdb
import re
import sys
import tempfile
from pathlib import Path
from typing import NoReturn

import jpype

from sketches.errors import SketchError, problem
from sketches.homework.model.limits import EXTRA_MEMORY, JAVA_HEAP_MB, LARGEST_FILE
from sketches.homework.running.messages import Ready, Unfit
from sketches.homework.running.walls import kernel_wall, room
from sketches.homework.running.walls.python_wall import PythonWall
from sketches.homework.running.walls.reach import Reach
from sketches.homework.running.worker.channel import Channel
from sketches.startup import class_archive, desktop

# uv installs these uncompiled, and inside the walls Python could not keep what it compiles.
_IMPORTED_FIRST = ("numpy.random", "PIL.Image", "pytest")
_JAVA_OPTIONS = (f"-Xmx{JAVA_HEAP_MB}m", "-Duser.language=en", "-Duser.country=US")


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


def _move_into(home: Path) -> None:
    """Make a folder the home, for Python and for Java."""
    os.environ.update(room.home_variables(home))
    tempfile.tempdir = None  # It is looked up again.
    jpype.JClass("java.lang.System").setProperty("user.home", str(home))


def _prove_wall(dummy: Path) -> None:
    """Raise a SketchError unless a file outside the walls is refused."""
    with contextlib.suppress(PermissionError):
        dummy.read_bytes()
        cause = "The wall around the checks does not hold on this system, so no work was run."
        raise problem(cause, "run the checks on another machine, and tell us of this one.")


def main() -> NoReturn:
    """Serve the supervisor until it stops this process."""
    channel = Channel()
    gc.disable()  # Starting makes many objects and little garbage.
    try:  # A fault of this machine must not pass for the student's.
        orders = channel.orders()
        for name in _IMPORTED_FIRST:
            importlib.import_module(name)
        reach = Reach(orders)
        if orders.uses_kernel:
            kernel_wall.build(reach)  # Before any thread starts.
            _prove_wall(orders.dummy)
        channel.listen()
        desktop.check_fonts()
        class_archive.may_build = False
        importlib.import_module("py5_tools").add_options(*_JAVA_OPTIONS)
        importlib.import_module("py5")
        from sketches.homework.running.worker import (
            kept_images,
            one_font,
            random_seeds,
            windows_paths,
        )
        from sketches.homework.running.worker.job import Job
        from sketches.homework.running.worker.plugin import Plugin

        wall = PythonWall(reach)
        _prove_wall(orders.dummy)
    except Exception as error:
        unknown = problem(
            f"The checks cannot start: {error!r}.", "run `python -m sketches doctor`."
        )
        channel.tell(Unfit(str(error if isinstance(error, SketchError) else unknown)))
        os._exit(1)
    gc.freeze()
    gc.enable()
    _set_limits()
    for name in room.FOR_STARTING:
        os.environ.pop(name, None)
    random_seeds.install()
    one_font.install()
    kept_images.install()
    if sys.platform != "win32":
        windows_paths.install(Path.home().parent)
    builtins.input = _refuse_input
    pdb.set_trace = _refuse_breakpoint  # breakpoint() calls this.
    channel.tell(Ready(os.getpid()))
    while True:
        request = channel.next_request()
        _move_into(request.folder.parent)
        job = Job(request, channel)
        wall.on_refusal = job.report_refusal
        job.run(Plugin(job))


if __name__ == "__main__":
    main()
