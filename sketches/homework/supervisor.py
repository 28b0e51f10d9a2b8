"""Run one worker process, pass on its events, and stop it when it stalls."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_SECONDS_TO_START = 180


def worker_events(folder: Path, job: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Give the worker's events. The last is always "ended", with a reason if it was early."""
    (folder / "job.json").write_text(json.dumps(job), encoding="utf-8")
    (folder / "pytest.ini").write_text("[pytest]\n", encoding="utf-8")
    deadline = time.monotonic() + _SECONDS_TO_START
    with (folder / "events.jsonl").open("w+b") as events, _worker(folder) as process:
        unread = b""
        while True:
            status = process.poll()
            *lines, unread = (unread + events.read()).split(b"\n")
            for line in lines:
                deadline = time.monotonic() + job["seconds"]
                yield json.loads(line)
            if status is not None:
                yield {"event": "ended", "reason": f"It ended Python, with status {status}"}
                return
            if time.monotonic() > deadline:
                reason = f"It was still running after {job['seconds']:g} seconds"
                reason += f"{_where_stuck(folder, job['assignment'])}. Is there an endless loop?"
                yield {"event": "ended", "reason": reason, "stalled": True}
                return
            time.sleep(0.02)


@contextlib.contextmanager
def _worker(folder: Path) -> Iterator[subprocess.Popen[bytes]]:
    unwanted = ("DISPLAY", "PYTEST_ADDOPTS", "PYTEST_PLUGINS")
    environment = {name: value for name, value in os.environ.items() if name not in unwanted}
    environment |= {
        "PYTHONPATH": str(Path(__file__).parents[2]),  # This very copy of sketches.
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTHONIOENCODING": "utf-8:replace",
        "TMPDIR": str(folder),  # A worker is killed, so it cannot clear up after itself.
    }
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "sketches.homework.worker", str(folder)],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        yield process
    finally:
        if sys.platform != "win32":  # With it, whatever it started.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()


def _where_stuck(folder: Path, package: str) -> str:
    frames = (folder / "stuck.txt").read_text(encoding="utf-8", errors="replace")
    found = re.search(rf'{folder.name}[/\\]{package}[/\\]([^"]+)", line (\d+)', frames)
    return f" ({found[1]}, line {found[2]})" if found else ""
