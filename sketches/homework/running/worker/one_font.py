"""Draw every font that is asked for by name in Processing's own, which each machine has."""

import functools
from typing import Any

import py5

_PROCESSINGS_OWN = "font/ProcessingSansPro-Regular.ttf"  # Inside core.jar.


def install() -> None:
    """Keep the system's fonts out of pictures. A font that comes as a file stays as it is."""
    create = py5.Sketch.create_font

    @functools.wraps(create)
    def create_font(sketch: py5.Sketch, *args: Any) -> Any:
        if args and isinstance(args[0], str) and not args[0].lower().endswith((".ttf", ".otf")):
            args = (_PROCESSINGS_OWN, *args[1:])
        return create(sketch, *args)

    py5.Sketch.create_font = create_font  # type: ignore[method-assign]
