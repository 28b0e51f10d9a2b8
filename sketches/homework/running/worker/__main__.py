"""The worker process: start Java once, and then run each job that the supervisor sends."""

import gc
import os
import re
import sys
from pathlib import Path
from typing import NoReturn

from sketches.errors import SketchError, problem
from sketches.homework.model.limits import EXTRA_MEMORY, JAVA_HEAP_MB, LARGEST_FILE
from sketches.homework.running.messages import Ready, Unfit
from sketches.homework.running.walls import kernel_wall
from sketches.homework.running.worker import start
from sketches.homework.running.worker.channel import Channel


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
        orders = channel.orders()
        reach = start.build_kernel_wall(orders)
        channel.listen()
        start.start_java(f"-Xmx{JAVA_HEAP_MB}m")
        from sketches.homework.running.worker.job import Job
        from sketches.homework.running.worker.plugin import Plugin

        wall = start.build_python_wall(orders, reach)
    except Exception as error:
        unknown = problem(
            f"The checks cannot start: {error!r}.", "run `python -m sketches doctor`."
        )
        channel.tell(Unfit(str(error if isinstance(error, SketchError) else unknown)))
        os._exit(1)
    gc.freeze()
    gc.enable()
    _set_limits()
    channel.tell(Ready(os.getpid(), kernel_wall.version() if orders.uses_kernel else 0))
    while True:
        request = channel.next_request()
        start.move_into(request.folder.parent)
        job = Job(request, channel)
        wall.on_refusal = job.report_refusal
        job.run(Plugin(job))


if __name__ == "__main__":
    main()
