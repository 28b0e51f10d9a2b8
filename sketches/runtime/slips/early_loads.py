"""Keep Java from printing its stack when a file is loaded too early. py5 raises an error too."""

import functools
from collections.abc import Callable
from typing import Any

import py5

from sketches.runtime import internals, java_output

__tracebackhide__ = True


def silence_java() -> None:
    """Wrap the two methods under which Java prints that."""
    for name in ("load_image", "load_font"):
        setattr(py5.Sketch, name, _quiet_before_start(getattr(py5.Sketch, name)))


def _quiet_before_start(load: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(load)
    def quiet(sketch: py5.Sketch, *args: Any, **kwargs: Any) -> Any:
        if internals.has_started(sketch):
            return load(sketch, *args, **kwargs)
        with java_output.dropped():
            return load(sketch, *args, **kwargs)

    return quiet
