"""Let a debugger follow a sketch into its hooks.

A debugger watches a thread through that thread's trace function. Hooks run on Java's threads, which
never get one, and Python forgets such a thread after each hook. So each hook has to set it anew.
"""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator
from types import ModuleType

__tracebackhide__ = True

Hook = Callable[..., object]


def traceable(hooks: dict[str, Hook]) -> dict[str, Hook]:
    """Return hooks that this thread's debugger can stop in. With none, they are the same hooks."""
    pydevd, trace = _running_pydevd(), threading.gettrace() or sys.gettrace()
    if pydevd is None and trace is None:
        return hooks

    def traced(hook: Hook) -> Hook:
        def call(*event: object) -> object:
            if pydevd is not None:
                pydevd.settrace(suspend=False, trace_only_current_thread=True)
            elif sys.gettrace() is None:
                sys.settrace(trace)
            return hook(*event)

        return call

    return {name: traced(hook) for name, hook in hooks.items()}


def _running_pydevd() -> ModuleType | None:
    """Return the debugger of VS Code and PyCharm, if it is in use. Jupyter merely imports it."""
    pydevd = sys.modules.get("pydevd")
    return pydevd if pydevd is not None and pydevd.get_global_debugger() else None


@contextlib.contextmanager
def unwatched() -> Iterator[None]:
    """Hide this thread while it waits for hooks, from a debugger that knows of no threads.

    Those of IDLE and Thonny, and pdb, would otherwise take its next line for the next step.
    """
    trace = None if _running_pydevd() or threading.gettrace() else sys.gettrace()
    if trace is not None:
        sys.settrace(None)
    try:
        yield
    finally:
        if trace is not None:
            sys.settrace(trace)
