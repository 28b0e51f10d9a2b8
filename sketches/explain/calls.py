"""Diagnose a call of py5's that failed: at the wrong time, on the wrong sketch, or for a file."""

import inspect

from sketches.explain.crash import Crash, is_from_java, is_sketch, receiver_of
from sketches.explain.lint.sketch_slips import other_sketch_advice
from sketches.runtime import internals
from sketches.runtime.applet import Applet
from sketches.runtime.program import missing_super
from sketches.runtime.setup_split import SETTINGS_ONLY
from sketches.source.slip import Slip


def no_super_init(crash: Crash) -> Slip | None:
    """py5 was used by a sketch whose own `__init__` had not run."""
    for frame in crash.frames_below:
        sketch = receiver_of(frame)
        if is_sketch(sketch) and not internals.is_initialised(sketch):
            return missing_super(type(sketch))
    return None


def settings_call_elsewhere(crash: Crash) -> Slip | None:
    """`size()` and its like work only before the window opens."""
    name = crash.called_name
    if name not in SETTINGS_ONLY or not crash.frames_below or isinstance(crash.error, TypeError):
        return None
    if (
        crash.prefix == "py5."
        and crash.program is None
        and crash.frame.f_code.co_name == "<module>"
    ):
        fix = "put it in `def setup():`, and end the file with py5.run_sketch()."
    elif crash.is_static:
        fix = "move this line to the top of the file, outside any if, loop or function."
    elif crash.prefix.startswith("self."):
        fix = f"write self.{name}(...) in `def settings(self):`."
    else:
        fix = "move this line to the very start of setup(), or into `def settings():`."
    return crash.slip(f"{name}() works only just before the window opens.", fix)


def no_canvas_yet(crash: Crash) -> Slip | None:
    """Drawing or loading was asked of a sketch that has not started."""
    sketch = next(filter(is_sketch, map(receiver_of, crash.frames_below)), None)
    name = crash.called_name
    if sketch is None or name in (None, "run_sketch") or isinstance(crash.error, TypeError):
        return None
    if Applet(sketch).graphics is not None:
        return None
    is_class_running = crash.program is not None and crash.program.functions is None
    this = crash.frame.f_locals.get("self")
    held = inspect.getattr_static(this, "processing", None)
    has_another = is_sketch(this) or (is_sketch(held) and held is not sketch)
    if type(sketch).__module__ == "py5.sketch" and (is_class_running or has_another):
        return crash.slip(*other_sketch_advice(str(name)))
    if crash.is_static:
        cause = f"{name}() needs the window, and there is none until size() and its like have run."
        return crash.slip(cause, "move those calls above this line.")
    place = crash.frame.f_code.co_name
    when = "Code outside a function" if place == "<module>" else f"{place}()"
    cause = f"{name}() needs the window, and there is none yet. {when} runs before it opens."
    is_direct = place in ("<module>", "settings") or crash.prefix == "self."
    return crash.slip(cause, f"move {'this line' if is_direct else 'the call of it'} to setup().")


def unbalanced_push(crash: Crash) -> Slip | None:
    """Each `push_matrix()` needs its `pop_matrix()`, and likewise `push` and `push_style`."""
    name = crash.called_name or ""
    if not is_from_java(crash.error) or isinstance(crash.error, TypeError):
        return None
    if name in ("push", "push_matrix"):
        cause = f"{name}() has been called 32 times with no {name.replace('push', 'pop')}()."
        fix = (
            f"call {crash.prefix}{name.replace('push', 'pop')}() after the drawing that it is for."
        )
        return crash.slip(cause, fix)
    if name in ("pop", "pop_matrix", "pop_style"):
        push = name.replace("pop", "push")
        return crash.slip(
            f"{name}() has no {push}() to undo.", f"call {crash.prefix}{push}() first."
        )
    return None
