"""The worker's two pipes: a line of JSON for each request, and one for each event."""

import json
import os
import queue
import threading
from collections.abc import Callable
from typing import Any


class Channel:
    """Takes over the standard streams, so that nothing a student prints can pass for an event."""

    def __init__(self) -> None:
        self.describe_now: Callable[[], dict[str, Any]] = dict  # Answers "where are you?".
        self._requests = os.fdopen(os.dup(0), "rb")
        self._events = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)
        self._jobs: queue.Queue[dict[str, Any]] = queue.Queue()
        self._lock = threading.Lock()
        threading.Thread(target=self._listen, daemon=True).start()

    def tell(self, event: str, **details: object) -> None:
        """Send an event."""
        line = json.dumps({"event": event, **details}).encode()
        with self._lock:
            self._events.write(line + b"\n")
            self._events.flush()

    def next_job(self) -> dict[str, Any]:
        """Wait for a job."""
        return self._jobs.get()

    def _listen(self) -> None:
        for line in self._requests:
            request = json.loads(line)
            if request == "where":
                self.tell("where", **self.describe_now())
            else:
                self._jobs.put(request)
        os._exit(1)  # The supervisor has gone.
