"""Run a worker process, pass on its events, and stop it when it stalls."""

from __future__ import annotations

import compileall
import contextlib
import functools
import importlib.util
import os
import pickle
import queue
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

import psutil

from sketches.errors import SketchError, problem
from sketches.homework.model import files
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.model.limits import MOST_MEMORY, SECONDS_IN_A_KNOWN_LOOP
from sketches.homework.model.results import Failure, as_endless
from sketches.homework.running import messages, process_group
from sketches.homework.running.messages import Event, Request
from sketches.homework.running.walls import choice
from sketches.homework.running.walls.reach import Orders
from sketches.homework.running.walls.room import Room

stopping = threading.Event()  # Set this to end the workers of every thread.

_SECONDS_TO_START = 180
_TICK = 0.2
_LEAST_FREE_BYTES = 5_000_000
_KILLED = (-9, -15)  # By SIGKILL and SIGTERM, which come from outside.
_DOCTOR = "run `python -m sketches doctor`."


class Worker:
    """A process with Java in it, which is started when it is needed and again after it has ended.

    A SketchError from here is always a fault of this machine, never the student's.
    """

    def __init__(self, suite: CheckSuite) -> None:
        self.suite = suite
        self._stack: contextlib.ExitStack | None = None

    def close(self) -> None:
        """End the process, and remove its folder."""
        if self._stack is not None:
            stack, self._stack = self._stack, None
            stack.close()

    def use_pictures(self, pictures: Files) -> None:
        """Take on the solution's pictures, once they have been made."""
        self.suite = replace(self.suite, pictures=pictures)
        if self._stack is not None:
            try:
                files.write(pictures, self._room.checks / "pictures")
            except OSError:
                self.close()  # Starting again writes them, or says why it cannot.

    def run(
        self, work: Files, request: Request, seconds: float, loops: Collection[str]
    ) -> Iterator[Event]:
        """Yield a job's events. The last is `Finished` or `Ended`.

        `loops` are the chains of calls that have used up the time limit once already.
        """
        is_finished = False
        try:
            if self._stack is None:
                choice.start_inside_walls(self._start)
            home = self._room.new_home(work)
            self._send(replace(request, folder=home / "work", checks=self._room.checks))
            for event in self._follow(seconds, loops):
                if isinstance(event, messages.CheckFailed | messages.FileBroken | messages.Ended):
                    self._require_room()
                is_finished = isinstance(event, messages.Finished)
                yield event
            shutil.rmtree(home, ignore_errors=True)
        except (OSError, psutil.Error) as error:
            fix = "make room on the disk, or set TMPDIR to a folder that you can write to."
            raise problem(f"The checks could not be run: {error}.", fix) from None
        finally:
            if not is_finished:
                self.close()

    def _start(self, uses_kernel: bool) -> int:
        """Start the process, and return the version of the kernel's wall around it."""
        self.close()
        stack = self._stack = contextlib.ExitStack()
        temporary = tempfile.TemporaryDirectory(prefix="check-", ignore_cleanup_errors=True)
        self._folder = Path(stack.enter_context(temporary)).resolve()
        self._room = room = Room(self._folder, self.suite.checks_package)
        orders = room.orders(uses_kernel=uses_kernel)
        _compile_libraries()
        self._process = room.start("sketches.homework.running.worker")
        stack.callback(_end, self._process)
        with contextlib.suppress(OSError):  # If it has ended already, that is told below.
            self._send(orders)
        self._events: queue.Queue[Event] = queue.Queue()
        pipes = (self._process.stdout, self._events)
        threading.Thread(target=_read_events, args=pipes, daemon=True).start()
        ticks = (self._next_event() for _ in range(int(_SECONDS_TO_START / _TICK)))
        event = next(filter(None, ticks), None)
        if not isinstance(event, messages.Ready):
            raise problem("The process that runs the checks would not start.", _DOCTOR)
        # In a venv on Windows, the process that was started is only a launcher of this one.
        self._running = psutil.Process(event.pid)
        stack.enter_context(process_group.killed_on_exit(event.pid, self._folder))
        return event.landlock

    def _send(self, request: Orders | Request | messages.WhereAreYou) -> None:
        assert self._process.stdin is not None
        self._process.stdin.write(pickle.dumps(request))
        self._process.stdin.flush()

    def _next_event(self) -> Event | None:
        if stopping.is_set():
            raise KeyboardInterrupt
        try:
            event = self._events.get(timeout=_TICK)
        except queue.Empty:  # A process that the student started may be holding the pipe open.
            return None if self._process.poll() is None else messages.Closed()
        if isinstance(event, messages.Unfit):
            raise SketchError(event.reason)
        return event

    def _follow(self, seconds: float, loops: Collection[str]) -> Iterator[Event]:
        clock = _FairClock(self._running)
        while True:
            event = self._next_event()
            if event is None:
                failure = self._excess(clock.read(), seconds, loops)
            elif isinstance(event, messages.Closed):
                failure = self._why_it_ended()
            else:
                yield event
                if isinstance(event, messages.Finished):
                    return
                clock, failure = _FairClock(self._running), None
            if failure is not None:
                yield messages.Ended(failure)
                return

    def _excess(self, used: float, seconds: float, loops: Collection[str]) -> Failure | None:
        """Return a failure if the student's code has had its time or its memory."""
        with contextlib.suppress(psutil.Error):
            if self._running.memory_info().rss > MOST_MEMORY:
                return Failure("It ran out of memory")
        if used < (min(seconds, SECONDS_IN_A_KNOWN_LOOP) if loops else seconds):
            return None
        failure = self._where_it_is()
        if used < seconds and failure.calls not in loops:
            return None
        return as_endless(failure, seconds)

    def _where_it_is(self) -> Failure:
        with contextlib.suppress(OSError):
            self._send(messages.WhereAreYou())
        others, failure = [], Failure("")
        for event in filter(None, (self._next_event() for _ in range(10))):
            if isinstance(event, messages.Position):
                failure = event.failure
                break
            others.append(event)
        self._events.queue.extendleft(reversed(others))
        return failure

    def _why_it_ended(self) -> Failure:
        try:
            status = self._process.wait(2)
        except subprocess.TimeoutExpired:
            return Failure("It closed the files of the checks")
        if status in _KILLED:
            cause = "The system killed the process that runs the checks, as when memory is short."
            raise problem(cause, "close other programs, or give a smaller number to --jobs.")
        if status == 1:  # At the limit on memory, Java may end the process before it can report.
            return Failure("It ran out of memory, or ended Python with status 1")
        return Failure(f"It ended Python, with status {status}")

    def _require_room(self) -> None:
        """On a full disk, Java fails in ways that look like the student's."""
        if shutil.disk_usage(self._folder.parent).free < _LEAST_FREE_BYTES:
            raise problem(f"The disk of {self._folder.parent} is full.", "make room on it.")


class _FairClock:
    """Counts a process's time, leaving out its waits for a core, so that load costs no points."""

    def __init__(self, process: psutil.Process) -> None:
        self._process = process
        self._used = 0.0
        self._last: tuple[float, float] | None = None

    def read(self) -> float:
        now, working, is_queued = time.monotonic(), 0.0, False
        with contextlib.suppress(psutil.Error):
            working = sum(self._process.cpu_times()[:2])
            # Other systems call a sleeping process running too.
            is_queued = psutil.LINUX and self._process.status() == psutil.STATUS_RUNNING
        if self._last is not None:
            passed, worked = min(now - self._last[0], 5 * _TICK), working - self._last[1]
            is_sleeping = worked < 0.04 * passed and not is_queued
            self._used += passed if is_sleeping else min(passed, worked)
        self._last = now, working
        return self._used


@functools.cache
def _compile_libraries() -> None:
    """A worker cannot keep what it compiles, so each would compile py5 anew after uv's install."""
    specs = filter(None, map(importlib.util.find_spec, ("py5", "py5_tools", "sketches")))
    for spec in specs:
        folder = Path(str(spec.origin)).parent
        if os.access(folder, os.W_OK):
            compileall.compile_dir(folder, quiet=2)


def _read_events(pipe: IO[bytes], events: queue.Queue[Event]) -> None:
    with pipe, contextlib.suppress(ValueError, TypeError, KeyError, ExceptionGroup):
        for line in pipe:
            events.put(messages.decoded(line))
    events.put(messages.Closed())


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
    assert process.stdin is not None
    with contextlib.suppress(OSError):
        process.stdin.close()
