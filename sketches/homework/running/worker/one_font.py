"""Draw every font that is asked for by name in Processing's own, which each machine has."""

import functools
from typing import Any

import py5

from sketches.runtime import internals
from sketches.runtime.applet import Applet

_PROCESSINGS_OWN = "font/ProcessingSansPro-Regular.ttf"  # Inside core.jar.


def install() -> None:
    """Keep the system's fonts out of pictures. A font that comes as a file stays as it is."""
    create = py5.Sketch.create_font

    @functools.wraps(create)
    def create_font(sketch: py5.Sketch, *args: Any) -> Any:
        is_a_name = (
            args and isinstance(args[0], str) and not args[0].lower().endswith((".ttf", ".otf"))
        )
        if is_a_name and not hasattr(sketch, "keeps_system_fonts"):
            args = (_PROCESSINGS_OWN, *args[1:])
        return create(sketch, *args)

    py5.Sketch.create_font = create_font  # type: ignore[method-assign]
    _read_the_default_font_once()


def _read_the_default_font_once() -> None:
    """Processing reads its font's file for each sketch, and every check starts a new sketch."""
    set_size = py5.Sketch.text_size

    @functools.wraps(set_size)
    def text_size(sketch: py5.Sketch, *args: Any, **more: Any) -> Any:
        if len(args) == 1 and type(args[0]) in (int, float) and args[0] > 0:
            internals.give_default_font(Applet(sketch).graphics, _PROCESSINGS_OWN, args[0])
        return set_size(sketch, *args, **more)

    py5.Sketch.text_size = text_size  # type: ignore[method-assign]
