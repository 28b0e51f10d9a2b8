"""Make sure that a worker, and whatever it starts, ends with this process however that ends.

The worker cannot see to that itself: a student's code may be stuck where no Python thread runs.
"""

import contextlib
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

if sys.platform == "win32":
    import win32api
    import win32con
    import win32job

    # In a group of its own, a worker does not get the terminal's Ctrl+C.
    CREATION_FLAGS = subprocess.CREATE_NEW_PROCESS_GROUP

    @contextlib.contextmanager
    def killed_on_exit(pid: int, folder: Path) -> Iterator[None]:
        """Put a process in a job, which Windows ends when its last handle is closed."""
        job, kind = win32job.CreateJobObject(None, ""), win32job.JobObjectExtendedLimitInformation
        limits = win32job.QueryInformationJobObject(job, kind)
        limits["BasicLimitInformation"]["LimitFlags"] = win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        win32job.SetInformationJobObject(job, kind, limits)
        rights = win32con.PROCESS_SET_QUOTA | win32con.PROCESS_TERMINATE
        win32job.AssignProcessToJobObject(job, win32api.OpenProcess(rights, False, pid))
        try:
            yield
        finally:
            job.Close()

else:
    CREATION_FLAGS = 0

    @contextlib.contextmanager
    def killed_on_exit(pid: int, folder: Path) -> Iterator[None]:
        """Have a shell wait for a pipe of ours to close, and then end a group and its folder."""
        script = 'read line; kill -s KILL -- "-$0"; rm -rf "$1"'
        with subprocess.Popen(
            ["/bin/sh", "-c", script, str(pid), folder],
            stdin=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ):
            yield
