"""The module `py5` of an editor's page.

No real py5 has tried this code first, as it has for a page that only plays. So this one refuses
what py5 would refuse, in the way that `explain` knows, and names what only a page lacks.
"""

import functools
import inspect
import sys
from collections.abc import Callable
from types import FrameType, FunctionType, ModuleType
from typing import Any

from sketches.runtime import launches, setup_split
from sketches.web.browser import bridge, start
from sketches.web.browser.bridge import NotInAPageError
from sketches.web.browser.sketch import Sketch

# py5 refuses these on a sketch that has no window. A page's sketch already refuses to draw then.
_NEED_A_WINDOW = (
    *("alpha", "red", "green", "blue", "hue", "saturation", "brightness", "color_mode"),
    *("arc", "begin_shape", "begin_closed_shape", "clear", "copy", "get_pixels", "set_pixels"),
    *("load_pixels", "update_pixels", "load_np_pixels", "update_np_pixels", "save", "save_frame"),
    *("bezier_point", "bezier_tangent", "curve_point", "curve_tangent", "curve_tightness"),
    *("ellipse_mode", "image_mode", "rect_mode", "text_leading", "cursor", "no_cursor"),
    *("frame_rate", "window_move", "window_resizable", "window_resize", "window_title"),
)

current: Sketch  # The sketch that `py5.rect` and its like act on.


def install() -> None:
    """Make the module."""
    global current
    _pass_for_py5()
    additions = {
        "is_ready": property(lambda sketch: "_py5_player" not in vars(sketch)),
        "run_sketch": _run_sketch,
    }
    for name in set(setup_split.SETTINGS_ONLY) & set(dir(Sketch)):
        additions[name] = _only_in_settings(getattr(Sketch, name))
    additions |= {name: _only_with_a_window(getattr(Sketch, name)) for name in _NEED_A_WINDOW}
    for name, member in additions.items():
        setattr(Sketch, name, member)
    for kind in start.CLASSES:
        for name in set(bridge.settings["members"][kind.__name__]) - set(dir(kind)):
            setattr(kind, name, _Lacking(name))
    current = Sketch()
    py5 = sys.modules["py5"] = ModuleType("py5")
    for name in (name for name in dir(Sketch) if name[0] != "_" and name not in start.CHANGING):
        if not isinstance(inspect.getattr_static(Sketch, name), _Lacking | property):
            member = getattr(Sketch, name)
            vars(py5)[name] = _forwarded(name) if callable(member) else member
    vars(py5).update({kind.__name__: kind for kind in start.CLASSES})
    vars(py5).update(
        run_sketch=_run_functions, get_current_sketch=lambda: current, __getattr__=_look_up
    )


def lack_in(error: BaseException | None) -> str:
    """Return what a page lacks, if that is the cause of an exception. Otherwise return ""."""
    on_a_desktop = (*sys.stdlib_module_names, *bridge.settings["libraries"])
    if isinstance(error, ModuleNotFoundError) and str(error.name).split(".")[0] in on_a_desktop:
        return str(NotInAPageError(f"The module {error.name}"))
    if error is None or isinstance(error, NotInAPageError):
        return str(error or "")
    return lack_in(error.__cause__ or error.__context__)


class _Lacking:
    """A member of py5's that a page has not. An object's own field of that name still works."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> object:
        raise NotInAPageError(f"py5's {self._name}")


def _pass_for_py5() -> None:
    """`explain` tells py5's frames and classes by their modules, and Java's errors by name."""
    for name, module in list(sys.modules.items()):
        if name.startswith("sketches.web.browser."):
            new_name = vars(module)["__name__"] = f"py5.{name.rpartition('.')[2]}"
            sys.modules[new_name] = module
            classes = [one for one in vars(module).values() if isinstance(one, type)]
            for kind in (one for one in classes if one.__module__ == name):
                kind.__module__ = new_name
    for kind in (parent for one in start.CLASSES for parent in one.__mro__):
        for member in vars(kind).values():
            if isinstance(member, FunctionType):
                member.__module__ = kind.__module__
    bridge.opening = "No matching overloads: "
    bridge.ProcessingError.__name__ = "java.lang.Throwable"


def _forwarded(name: str) -> Callable[..., object]:
    def forward(*args: object, **options: object) -> object:
        return getattr(current, name)(*args, **options)

    forward.__module__, forward.__name__, forward.__qualname__ = "py5", name, name
    return forward


def _look_up(name: str) -> object:
    if name in start.CHANGING:
        return getattr(current, name)
    if name in bridge.settings["py5_names"]:
        raise NotInAPageError(f"py5's {name}")
    raise AttributeError(f"py5 has nothing named {name}.")


def _only_in_settings(method: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(method)
    def call(self: Sketch, *args: object, **options: object) -> None:
        is_early = self._py5_has_canvas and self is current and _opens_setup(sys._getframe(2))
        if not (is_early or ("_py5_player" in vars(self) and not self._py5_has_canvas)):
            raise RuntimeError(f"{method.__name__}() can be called only in settings().")
        method(self, *args, **options)

    return call


def _only_with_a_window(method: Callable[..., object]) -> Callable[..., object]:
    @functools.wraps(method)
    def call(self: Sketch, *args: object, **options: object) -> object:
        self._py5_need_canvas()
        return method(self, *args, **options)

    return call


def _opens_setup(caller: FrameType) -> bool:
    """Return whether py5 would have moved a line from the function `setup` to `settings`."""
    if caller.f_code.co_name != "setup" or "settings" in caller.f_globals:
        return False
    first, last = setup_split.cutoffs(inspect.getsource(caller.f_code))
    return first <= caller.f_lineno - caller.f_code.co_firstlineno < last


def _run_sketch(sketch: Any, block: bool | None = None, **options: object) -> None:
    from sketches.runtime.program import from_target

    _launch(from_target(lambda: sketch))


def _run_functions(block: bool | None = None, **options: Any) -> None:
    from pathlib import Path

    from sketches.runtime.program import Program

    names = options.get("sketch_functions") or sys._getframe(1).f_globals
    hooks = {name: names[name] for name in bridge.settings["hooks"] if callable(names.get(name))}
    _launch(Program[Any](current, Path.cwd(), hooks))


def _launch(program: Any) -> None:
    if (launcher := launches.current_launcher()) is None:
        raise NotInAPageError("A second window")
    launcher(launches.Launch(program))
