"""The worker's two pipes: one for requests, and one for events."""

import contextlib
import os
import pickle
import queue
import threading
from collections.abc import Callable

from sketches.homework.model.results import Failure
from sketches.homework.running.messages import Event, Position, Request
from sketches.homework.running.walls.reach import Orders


class Channel:
    """Takes over the standard streams, so that nothing a student prints can pass for an event."""

    def __init__(self) -> None:
        self.describe_now: Callable[[], Failure] = lambda: Failure("")  # Answers WhereAreYou.
        self._pipe = os.fdopen(os.dup(0), "rb")
        self._events = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)
        self._requests: queue.Queue[Request] = queue.Queue()
        self._lock = threading.Lock()

    def orders(self) -> Orders:
        """Wait for the supervisor's first message."""
        orders: Orders = pickle.load(self._pipe)
        return orders

    def listen(self) -> None:
        """Start the thread that takes all later messages."""
        threading.Thread(target=self._listen, daemon=True).start()

    def tell(self, event: Event) -> None:
        """Send an event."""
        line = event.encoded()
        with self._lock:
            self._events.write(line)
            self._events.flush()

    def next_request(self) -> Request:
        """Wait for a request."""
        return self._requests.get()

    def _listen(self) -> None:
        with contextlib.suppress(EOFError):
            while True:
                message = pickle.load(self._pipe)
                if isinstance(message, Request):
                    self._requests.put(message)
                else:
                    self.tell(Position(self.describe_now()))
        os._exit(1)  # The supervisor has gone.
