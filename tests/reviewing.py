"""Run `python -m sketches review`, as a teacher does."""

import contextlib
import subprocess
import sys

from tests.commands import environment


@contextlib.contextmanager
def reviewing(folder, executable=sys.executable, flags=(), **variables):
    """Yield the server's process and the address that it prints. It is killed in the end."""
    command = [executable, "-m", "sketches", "review", folder.name, *flags]
    command += [] if "BROWSER" in variables else ["--no-browser"]
    with subprocess.Popen(
        command, cwd=folder.parent, env=environment(**variables), stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process, process.stdout.readline().split()[-1]
        finally:
            process.kill()
