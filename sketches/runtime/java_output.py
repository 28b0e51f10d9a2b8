"""Hold back what Java prints, where it would only mislead."""

from __future__ import annotations

import contextlib
import functools
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import jpype

from sketches.runtime import internals

if TYPE_CHECKING:
    import py5

__tracebackhide__ = True


@contextlib.contextmanager
def dropped(openings: tuple[str, ...] = ("",)) -> Iterator[None]:
    """Drop Java's error lines that start in one of these ways, or by default all of them."""
    system = jpype.JClass("java.lang.System")
    original, printed = system.err, jpype.JClass("java.io.ByteArrayOutputStream")()
    system.setErr(jpype.JClass("java.io.PrintStream")(printed, True, "UTF-8"))
    try:
        yield
    finally:
        system.setErr(original)
        for line in str(printed.toString("UTF-8")).splitlines():
            if not line.startswith(openings):
                print(line, file=sys.stderr)


def quieten_early_loads(sketch_class: type[py5.Sketch]) -> None:
    """Keep Java from printing its stack when a file is loaded too early. py5 raises an error."""
    for name in ("load_image", "load_font"):
        setattr(sketch_class, name, _quiet_before_start(getattr(sketch_class, name)))


def _quiet_before_start(load: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(load)
    def quiet(sketch: py5.Sketch, *args: Any, **kwargs: Any) -> Any:
        if internals.has_started(sketch):
            return load(sketch, *args, **kwargs)
        with dropped():
            return load(sketch, *args, **kwargs)

    return quiet
