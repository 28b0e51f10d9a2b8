"""Keep several workers busy, and stop them all when the caller stops."""

import itertools
import os
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import TypeVar

from sketches.homework.running import supervisor

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")

_MOST_FOR_EACH_CORE = 4  # With many more, a worker that waits its turn could pass for one asleep.


def in_parallel(
    function: Callable[[ItemT], ResultT], items: Iterable[ItemT], jobs: int | None
) -> Generator[tuple[ItemT, ResultT], None, None]:
    """Yield each item with its result, as it arrives. Only a few are in memory at a time."""
    cores = os.cpu_count() or 1
    jobs = min(jobs or min(8, cores), _MOST_FOR_EACH_CORE * cores)
    waiting = iter(items)
    running: dict[Future[ResultT], ItemT] = {}
    pool = ThreadPoolExecutor(jobs)
    try:
        while True:
            for item in itertools.islice(waiting, jobs + 1 - len(running)):
                running[pool.submit(function, item)] = item
            if not running:
                return
            # With no timeout, Windows would not let Ctrl+C end the wait.
            for future in wait(running, timeout=0.5, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
    finally:
        supervisor.stopping.set()
        pool.shutdown(cancel_futures=True)
        supervisor.stopping.clear()
