"""The one path that every call of a hook takes: from Java, past each observer, to the sketch."""

from __future__ import annotations

import functools
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from sketches.runtime import debugging, internals, paths
from sketches.runtime.program import Program, argument_count
from sketches.startup import class_archive, desktop

__tracebackhide__ = True  # pytest then shows the sketch's own frames alone.

FRAME_HOOKS = ("predraw_update", "pre_draw", "draw", "post_draw")

# Java is told of every hook, so that an observer sees it and a reloaded sketch can gain it. These
# are the exceptions: they would cost each frame something, or need a library.
ONLY_IF_DEFINED = ("predraw_update", "pre_draw", "post_draw", "movie_event")


class HookCall(NamedTuple):
    """One call of a hook."""

    name: str
    event: object = None  # For a mouse or key hook.


Proceed = Callable[[HookCall], None]


class Observer:
    """Stands in the path of hook calls. It may watch a call, hold it back, or catch its error."""

    hooks: Collection[str] | None = None  # The hooks that it stands before. None means all.

    def attach(self, program: Program[Any]) -> None:
        """Take on the program, just before it starts."""

    def around(self, call: HookCall, proceed: Proceed) -> None:
        """Handle one call. `proceed(call)` passes it on towards the sketch."""
        proceed(call)


class After(Observer):
    """Does something each time that one hook has been called."""

    def __init__(self, hook: str, action: Callable[[], None]) -> None:
        self.hooks = (hook,)
        self._action = action

    def around(self, call: HookCall, proceed: Proceed) -> None:
        proceed(call)
        self._action()


class ErrorGuard(Observer):
    """Hands on what a hook raises, which would be lost if it crossed into Java.

    After an exception only `exiting` is called, since it may have work to save.
    """

    def __init__(self, on_error: Callable[[BaseException], None]) -> None:
        self.has_failed = False
        self._on_error = on_error
        self._is_set_up = False

    def around(self, call: HookCall, proceed: Proceed) -> None:
        if self.has_failed and call.name != "exiting":
            return
        try:
            proceed(call)
        except BaseException as error:
            self.fail(error)
        else:
            if not self._is_set_up:
                self._is_set_up = call.name == "setup"

    def fail(self, error: BaseException) -> None:
        """Note an exception. One that follows a failed `setup` would only echo it."""
        is_echo = self.has_failed and not self._is_set_up
        self.has_failed = True
        if not is_echo:
            self._on_error(error)


def start(
    program: Program[Any],
    observers: Sequence[Observer],
    guard: ErrorGuard,
    *,
    has_window: bool,
) -> None:
    """Start a program. The first observer is the outermost, and `guard` is one of them."""
    desktop.check_fonts()
    callbacks = callbacks_of(program, observers)
    # The option --disable-awt would set this for good, but a window may follow a headless run.
    internals.applet_field("disableAWT").setBoolean(None, not has_window)
    internals.start(
        program.sketch,
        debugging.traceable(callbacks),
        guard.fail,
        options=[f"--sketch-path={program.folder}", *program.py5_options],
        arguments=program.sketch_args,
    )
    class_archive.build_soon(has_window=has_window)


def callbacks_of(program: Program[Any], observers: Sequence[Observer]) -> dict[str, debugging.Hook]:
    """Attach the observers, and return what Processing is to call for each hook."""
    paths.set_folder(program.sketch, program.folder)
    for observer in observers:
        observer.attach(program)
    return {
        name: _callback(name, program, observers)
        for name in internals.hook_arguments()
        if name not in ONLY_IF_DEFINED or program.hook(name) is not None
    }


def _callback(
    name: str, program: Program[Any], observers: Sequence[Observer]
) -> Callable[..., None]:
    """Return the function that Java calls for a hook."""
    allowed = internals.hook_arguments()[name]
    # Reading a signature is slow, and a hook seldom changes.
    count_of = functools.lru_cache(maxsize=1, typed=True)(argument_count)

    def call_the_sketch(call: HookCall) -> None:
        hook = program.hook(name)
        # As in py5, a hook with the wrong arguments is never called.
        if hook is not None and (count := count_of(hook)) in allowed:
            hook(call.event) if count else hook()

    path: Proceed = call_the_sketch
    for observer in reversed(observers):
        if observer.hooks is None or name in observer.hooks:
            path = _past(observer, path)
    eventless = HookCall(name)  # It is made once, as every frame needs one.
    return lambda event=None: path(eventless if event is None else HookCall(name, event))


def _past(observer: Observer, proceed: Proceed) -> Proceed:
    return lambda call: observer.around(call, proceed)
