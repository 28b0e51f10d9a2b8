"""The steps that a window and a headless run share: make the sketch, check it, start it."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from sketches import hook_check, py5_internals
from sketches.artwork import sketch_folder
from sketches.errors import problem
from sketches.py5_internals import Callback
from sketches.startup import desktop

if TYPE_CHECKING:
    import py5

SketchT = TypeVar("SketchT", bound="py5.Sketch")

# Is called in the place of every hook, with the hook's name and a function that runs it.
Guard = Callable[[str, Callable[[], object]], None]

# Is handed a sketch before it starts, and gives a guard of its own. The X-ray is one.
Watcher = Callable[["py5.Sketch"], Guard]

FRAME_HOOKS = ("predraw_update", "pre_draw", "draw", "post_draw")

# These get a callback even if the sketch has none, so that a guard sees each frame and the end.
_ALWAYS_CALLED = ("settings", "setup", "draw", "exiting")


def make_sketch(target: Callable[[], SketchT]) -> SketchT:
    """Make a sketch from its class or from a function, and check its hooks."""
    import py5

    fix = "pass a subclass of py5.Sketch, or a function that returns a new sketch."
    if not callable(target):
        raise problem(f"An object of type {type(target).__name__} cannot make a sketch.", fix)
    is_class = isinstance(target, type) and issubclass(target, py5.Sketch)
    if is_class:  # First, because a faulty __init__ may well crash.
        hook_check.check_class(target)  # type: ignore[arg-type]
    sketch = target()
    if not isinstance(sketch, py5.Sketch):
        raise problem(f"An object of type {type(sketch).__name__} is not a sketch.", fix)
    if not is_class:
        hook_check.check_class(type(sketch))
    hook_check.check_instance(sketch)
    if not sketch.is_ready:
        raise problem("This sketch has run already, and a sketch runs only once.", fix)
    return sketch


def defines_hook(sketch: py5.Sketch, name: str) -> bool:
    """Say whether the sketch has a method for this hook."""
    return hasattr(type(sketch), name) or name in vars(sketch)


def start(
    sketch: py5.Sketch,
    guard: Guard,
    *,
    has_window: bool,
    watcher: Watcher | None = None,
    is_main: bool = True,
) -> None:
    """Start the sketch, with each call of a hook going through the guard and then the watcher."""
    desktop.check_fonts()
    if watcher is not None:
        guard = _chained(guard, watcher(sketch))
    callbacks = {}
    for name in py5_internals.hook_arguments():
        if defines_hook(sketch, name):
            callbacks[name] = _guarded(name, getattr(sketch, name), guard)
        elif name in _ALWAYS_CALLED:
            callbacks[name] = _guarded(name, lambda: None, guard)
    options = [f"--sketch-path={sketch_folder(type(sketch))}"]
    # The option --disable-awt would set this for good, but a window may follow a headless run.
    py5_internals.applet_field("disableAWT").setBoolean(None, not has_window)
    py5_internals.start(sketch, callbacks, options, owns_event_loop=has_window and is_main)


def _chained(outer: Guard, inner: Guard) -> Guard:
    return lambda name, hook: outer(name, lambda: inner(name, hook))


def _guarded(name: str, hook: Callback, guard: Guard) -> Callback:
    @functools.wraps(hook)  # py5 reads the signature, to see whether the hook wants the event.
    def callback(*event: object) -> None:
        guard(name, functools.partial(hook, *event))

    return callback
